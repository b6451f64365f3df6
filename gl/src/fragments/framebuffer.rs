//! The buffers that a context draws into. Row zero of each is the picture's lowest.

#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::ptr::NonNull;
use core::slice;

use rastrum_core::format::{ChannelMasks, ColourFormat, Depth32F, DepthFormat, Rgb565, Stencil8};
use rastrum_core::math::{Rect, Rgba};
use rastrum_core::{Buffer, Colours, SAMPLES, Target};

use crate::error::{Error, Result};
use crate::heap;
use crate::limits::MAX_SIZE;
use crate::rasterization::pixels::Content;

/// How a pixel's colour lies in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PixelFormat {
    /// Four bytes, in this order.
    #[default]
    Rgba,
    /// Likewise.
    Bgra,
    /// Likewise.
    Argb,
    /// Likewise, with no alpha in the last.
    Bgrx,
    /// A `u16` with red in its high bits.
    Rgb565,
}

impl PixelFormat {
    /// The size of a pixel, which is also its alignment.
    pub const fn bytes(self) -> usize {
        if matches!(self, Self::Rgb565) { 2 } else { 4 }
    }

    /// The bits of red, green, blue and alpha.
    pub const fn bits(self) -> [u8; 4] {
        match self {
            Self::Rgb565 => [5, 6, 5, 0],
            Self::Bgrx => [8, 8, 8, 0],
            _ => [8; 4],
        }
    }

    /// The bytes of red, green, blue and alpha.
    fn places(self) -> Option<[usize; 4]> {
        match self {
            Self::Rgba => Some([0, 1, 2, 3]),
            Self::Bgra | Self::Bgrx => Some([2, 1, 0, 3]),
            Self::Argb => Some([1, 2, 3, 0]),
            Self::Rgb565 => None,
        }
    }

    fn masks(self) -> Option<ChannelMasks> {
        let [r, g, b, a] = self.places()?.map(|place| u32::from_le(0xff << (8 * place)));
        ChannelMasks::new(r, g, b, if self == Self::Bgrx { 0 } else { a })
    }
}

/// The buffers of a framebuffer. The default has RGBA, depth and stencil.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// That of the colours.
    pub format: PixelFormat,
    /// A float for each sample, which counts as 24 bits.
    pub has_depth: bool,
    /// A byte for each sample.
    pub has_stencil: bool,
    /// Four floats for each pixel, which count as 16 bits each.
    pub has_accumulation: bool,
    /// Four samples for each pixel, in place of one. The height is then at most 4096.
    pub has_samples: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            format: PixelFormat::Rgba,
            has_depth: true,
            has_stencil: true,
            has_accumulation: false,
            has_samples: false,
        }
    }
}

impl Config {
    pub(crate) fn has(self, content: Content) -> bool {
        match content {
            Content::Depth => self.has_depth,
            Content::Stencil => self.has_stencil,
            Content::DepthStencil => self.has_depth && self.has_stencil,
            Content::Colour | Content::ColourIndex => true,
        }
    }

    fn samples(self) -> usize {
        if self.has_samples { SAMPLES as usize } else { 1 }
    }
}

/// Colours that the caller keeps.
#[derive(Clone, Copy)]
struct Attachment {
    first: NonNull<u8>,
    /// In bytes.
    stride: usize,
    is_y_up: bool,
}

/// A picture, and the buffers beside it.
pub struct Framebuffer {
    config: Config,
    size: [u32; 2],
    attachment: Option<Attachment>,
    /// The colours, where there is no attachment.
    own_colours: Vec<u32>,
    samples: Vec<u32>,
    depths: Vec<f32>,
    stencils: Vec<u8>,
    accumulation: Vec<Rgba>,
}

/// Work on a target of any type.
pub(crate) trait TargetTask {
    fn run<C: Colours, D: DepthFormat>(self, target: &mut Target<'_, C, D>) -> Drawn;
}

pub(crate) type Drawn = core::result::Result<(), rastrum_core::Error>;

impl Framebuffer {
    /// One that has memory for its colours too. Each side is from 1 to [`MAX_SIZE`].
    pub fn new(config: Config, size: [u32; 2]) -> Result<Self> {
        let framebuffer = Self::without_pixels(config, size)?;
        let own_colours =
            heap::filled(0, ((size[0] * size[1]) as usize * config.format.bytes()).div_ceil(4))?;
        Ok(Self { own_colours, ..framebuffer })
    }

    /// One whose colours are yet to be [attached](Self::attach). Until then, nothing is drawn.
    pub fn without_pixels(config: Config, size @ [width, height]: [u32; 2]) -> Result<Self> {
        let fits = size.iter().all(|side| (1..=MAX_SIZE).contains(side))
            && height * config.samples() as u32 <= rastrum_core::MAX_SIZE;
        Error::InvalidValue.unless(fits)?;
        let pixels = (width * height) as usize;
        let samples = |is_there: bool| usize::from(is_there) * pixels * config.samples();
        Ok(Self {
            config,
            size,
            attachment: None,
            own_colours: Vec::new(),
            samples: heap::filled(0, samples(config.has_samples) * config.format.bytes() / 4)?,
            depths: heap::filled(1.0, samples(config.has_depth))?,
            stencils: heap::filled(0, samples(config.has_stencil))?,
            accumulation: heap::filled(
                Rgba::all(0.0),
                usize::from(config.has_accumulation) * pixels,
            )?,
        })
    }

    /// Draws the colours into the caller's memory. With `is_y_up`, its first row is the lowest.
    ///
    /// # Safety
    /// Rows of the framebuffer's width must start there, `row_length` pixels apart. They must be
    /// initialised, and nothing else may use them during a call of OpenGL.
    pub unsafe fn attach(&mut self, pixels: NonNull<u8>, row_length: usize, is_y_up: bool) {
        self.attachment = Some(Attachment {
            first: pixels,
            stride: row_length * self.config.format.bytes(),
            is_y_up,
        });
    }

    /// Its buffers.
    pub fn config(&self) -> Config {
        self.config
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size[0], self.size[1])
    }

    pub(crate) fn depths(&self) -> &[f32] {
        &self.depths
    }

    pub(crate) fn accumulation_rows(&mut self) -> impl Iterator<Item = &mut [Rgba]> {
        self.accumulation.chunks_mut(self.size[0] as usize)
    }

    fn row_bytes(&self) -> usize {
        self.size[0] as usize * self.config.format.bytes()
    }

    /// Where a pixel's first sample is.
    fn sample(&self, [x, y]: [usize; 2]) -> usize {
        y * self.config.samples() * self.size[0] as usize + x
    }

    /// Reads a run of pixels: RGBA8, or the first sample's depth or stencil value, or a word of both.
    pub(crate) fn read(&self, content: Content, [x, y]: [usize; 2], out: &mut [u8]) {
        let start = self.sample([x, y]);
        let row = match (content, self.attachment) {
            (Content::Depth, _) => {
                return out
                    .copy_from_slice(bytemuck::cast_slice(&self.depths[start..][..out.len() / 4]));
            }
            (Content::Stencil, _) => {
                return out.copy_from_slice(&self.stencils[start..][..out.len()]);
            }
            (Content::DepthStencil, _) => {
                let word = |at: usize| {
                    ((f64::from(self.depths[at]) * f64::from(0xff_ffff) + 0.5) as u32) << 8
                        | u32::from(self.stencils[at])
                };
                return out
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(start..)
                    .for_each(|(to, at)| *to = word(at).to_ne_bytes());
            }
            (_, None) => bytemuck::cast_slice(&self.own_colours)
                .get(y * self.row_bytes()..)
                .unwrap_or_default(),
            (_, Some(Attachment { first, stride, is_y_up })) => {
                let y = if is_y_up { y } else { self.size[1] as usize - 1 - y };
                // SAFETY: the promise of `attach`, for a row within the bounds.
                unsafe { slice::from_raw_parts(first.as_ptr().add(y * stride), self.row_bytes()) }
            }
        };
        let out = out.as_chunks_mut::<4>().0.iter_mut();
        let opaque = if self.config.format == PixelFormat::Bgrx { 255 } else { 0 };
        match self.config.format.places() {
            Some(places) => {
                out.zip(row.as_chunks::<4>().0.iter().skip(x)).for_each(|(to, from)| {
                    *to = places.map(|at| from[at % 4]);
                    to[3] |= opaque;
                })
            }
            None => out.zip(row.as_chunks().0.iter().skip(x)).for_each(|(to, &from)| {
                let level = |place: u32, greatest: u32| {
                    (((u32::from(u16::from_ne_bytes(from)) >> place & greatest) * 255
                        + greatest / 2)
                        / greatest) as u8
                };
                *to = [level(11, 31), level(5, 63), level(0, 31), 255];
            }),
        }
    }

    /// Sets all the samples of a pixel.
    pub(crate) fn write(&mut self, pixel: [usize; 2], depth: Option<f32>, stencil: u8, mask: u8) {
        for at in (self.sample(pixel)..).step_by(self.size[0] as usize).take(self.config.samples())
        {
            self.stencils[at] = self.stencils[at] & !mask | stencil & mask;
            depth.into_iter().for_each(|depth| self.depths[at] = depth);
        }
    }

    pub(crate) fn run(&mut self, task: impl TargetTask) -> Drawn {
        match self.config.format.masks() {
            Some(masks) => self.run_in(masks, task),
            None => self.run_in(Rgb565, task),
        }
    }

    fn run_in<F: ColourFormat>(&mut self, format: F, task: impl TargetTask) -> Drawn {
        let ([width, height], row_bytes) = (self.size, self.row_bytes());
        let colours = match self.attachment {
            None => Buffer::from_bytes(
                format,
                bytemuck::cast_slice_mut(&mut self.own_colours),
                width,
                height,
                row_bytes,
            )?,
            Some(Attachment { first, stride, is_y_up }) => {
                let bytes = NonNull::slice_from_raw_parts(
                    first,
                    (height as usize - 1) * stride + row_bytes,
                );
                // SAFETY: the promise of `attach`.
                let buffer =
                    unsafe { Buffer::from_raw_bytes(format, bytes, width, height, stride) }?;
                if is_y_up { buffer } else { buffer.upside_down() }
            }
        };
        let (target, rows) = (Target::new(colours), height * self.config.samples() as u32);
        let others =
            Others { depths: &mut self.depths, stencils: &mut self.stencils, size: [width, rows] };
        if !self.config.has_samples {
            return others.run(target, task);
        }
        let samples = Buffer::from_bytes(
            format,
            bytemuck::cast_slice_mut(&mut self.samples),
            width,
            rows,
            row_bytes,
        )?;
        others.run(target.with_samples(samples)?, task)
    }
}

/// The buffers that are not of colours. One that is empty is absent.
struct Others<'a> {
    depths: &'a mut [f32],
    stencils: &'a mut [u8],
    size: [u32; 2],
}

impl<'a> Others<'a> {
    fn run<C: Colours>(self, mut target: Target<'a, C>, task: impl TargetTask) -> Drawn {
        let [width, rows] = self.size;
        if !self.stencils.is_empty() {
            target = target.with_stencil(Buffer::new(Stencil8, self.stencils, width, rows)?)?;
        }
        match self.depths {
            [] => task.run(&mut target),
            depths => {
                task.run(&mut target.with_depth(Buffer::new(Depth32F, depths, width, rows)?)?)
            }
        }
    }
}
