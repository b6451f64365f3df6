//! Unpacking pixels from memory, and packing them into it (sections 3.6.4 and 4.3.2).

use super::layout::{Content, LUMINANCE, Layout, Packing, Pixel};
use super::store::PixelStore;
use super::transfer::Transfer;
use crate::Context;
use crate::api::{Sink, Source};
use crate::error::{Result, size};

/// An image's layout and its place in memory.
#[derive(Clone, Copy)]
pub struct Arrangement {
    pub layout: Layout,
    pub size: [usize; 3],
    /// The byte of its first pixel.
    pub start: usize,
    /// From there to the end of its last.
    pub len: usize,
    /// Of rows and of images.
    pub strides: [usize; 2],
    pub first_bit: usize,
    pub swaps_bytes: bool,
    pub is_lsb_first: bool,
}

/// Pixels to read. Those that its bytes lack are zero.
#[derive(Clone, Copy)]
pub struct Image<'a> {
    /// From the first pixel on.
    bytes: &'a [u8],
    arrangement: Arrangement,
}

impl Arrangement {
    /// A pixel's byte, counted from the first, and for a bitmap its bit.
    #[inline]
    fn locate(&self, [x, y, z]: [usize; 3]) -> (usize, u8) {
        let bit = self.first_bit + x * self.layout.bits();
        let mask = if self.is_lsb_first { 1 << (bit % 8) } else { 0x80 >> (bit % 8) };
        (z * self.strides[1] + y * self.strides[0] + bit / 8, mask)
    }

    fn swap(&self, bytes: &mut [u8]) {
        if self.swaps_bytes {
            bytes.chunks_mut(self.layout.kind.size()).for_each(<[u8]>::reverse);
        }
    }

    /// Writes all of an image, with its first pixel at `origin`.
    pub fn pack(
        &self,
        out: Sink,
        origin: [usize; 2],
        image: Image<'_>,
        transfer: Option<Transfer<'_>>,
    ) {
        let ([width, height, depth], layout) = (image.size(), &self.layout);
        let keeps_bytes = image.has_bytes(transfer)
            && layout.is_bytes(self.swaps_bytes)
            && !layout.channels.contains(&LUMINANCE);
        for (y, z) in
            (0..if width > 0 { depth } else { 0 }).flat_map(|z| (0..height).map(move |y| (y, z)))
        {
            if keeps_bytes {
                self.pack_bytes(out, [origin[0], origin[1] + y, z], image, [y, z]);
                continue;
            }
            for x in 0..width {
                let (pixel, (at, mask)) =
                    (image.pixel([x, y, z]), self.locate([origin[0] + x, origin[1] + y, z]));
                let pixel =
                    transfer.map_or(pixel, |transfer| transfer.apply(image.content(), pixel));
                if layout.packing == Packing::Bitmap {
                    out.write_bits(
                        self.start + at,
                        if pixel[0] as i64 & 1 != 0 { mask } else { 0 },
                        mask,
                    );
                } else {
                    let bytes = &mut layout.encode(pixel)[..layout.bits() / 8];
                    self.swap(bytes);
                    out.write(self.start + at, bytes);
                }
            }
        }
    }

    fn pack_bytes(
        &self,
        out: Sink,
        [left, top, layer]: [usize; 3],
        image: Image<'_>,
        [y, z]: [usize; 2],
    ) {
        const RUN: usize = 256;
        let (mut words, mut bytes, channels) = ([0; RUN], [0; 4 * RUN], self.layout.channels);
        for x in (0..image.size()[0]).step_by(RUN) {
            let words = &mut words[..RUN.min(image.size()[0] - x)];
            image.read_bytes([x, y, z], words);
            for (to, word) in bytes.chunks_exact_mut(channels.len()).zip(&*words) {
                to.iter_mut()
                    .zip(channels)
                    .for_each(|(to, &channel)| *to = word.to_ne_bytes()[channel % 4]);
            }
            out.write(
                self.start + self.locate([left + x, top, layer]).0,
                &bytes[..words.len() * channels.len()],
            );
        }
    }
}

impl<'a> Image<'a> {
    /// Pixels with no gaps between their rows.
    pub fn tight(bytes: &'a [u8], size: [usize; 3], layout: [u32; 2]) -> Result<Self> {
        Ok(Self { bytes, arrangement: PixelStore::TIGHT.arrange(size, 3, layout)? })
    }

    pub fn size(&self) -> [usize; 3] {
        self.arrangement.size
    }

    pub fn content(&self) -> Content {
        self.arrangement.layout.content
    }

    pub fn is_absent(&self) -> bool {
        self.bytes.is_empty()
    }

    pub fn pixel(&self, place: [usize; 3]) -> Pixel {
        let (layout, (at, mask)) = (&self.arrangement.layout, self.arrangement.locate(place));
        let Some(found) = self.bytes.get(at..at + layout.bits().div_ceil(8)) else {
            return [0.0; 4];
        };
        if layout.packing == Packing::Bitmap {
            return [f64::from(found[0] & mask != 0), 0.0, 0.0, 1.0];
        }
        let bytes = &mut [0; 16][..found.len()];
        bytes.copy_from_slice(found);
        self.arrangement.swap(bytes);
        layout.decode(bytes)
    }

    fn has_bytes(&self, transfer: Option<Transfer<'_>>) -> bool {
        self.arrangement.layout.is_bytes(self.arrangement.swaps_bytes)
            && transfer.is_none_or(|own| own.keeps_colours())
    }

    /// A run of pixels as RGBA8, or if they are depths as the bits of floats.
    pub fn read(&self, [x, y, z]: [usize; 3], transfer: Transfer<'_>, words: &mut [u32]) {
        if self.has_bytes(Some(transfer)) {
            return self.read_bytes([x, y, z], words);
        }
        for (step, word) in words.iter_mut().enumerate() {
            let pixel = transfer.apply(self.content(), self.pixel([x + step, y, z]));
            *word = match self.content() {
                Content::Depth | Content::DepthStencil => (pixel[0] as f32).to_bits(),
                _ => u32::from_ne_bytes(pixel.map(|own| (own * 255.0 + 0.5) as u8)),
            };
        }
    }

    fn read_bytes(&self, place: [usize; 3], words: &mut [u32]) {
        #[inline(always)]
        fn convert<const N: usize>(
            bytes: &[u8],
            words: &mut [u32],
            colour: impl Fn([u8; N]) -> [u8; 4],
        ) {
            words
                .iter_mut()
                .zip(bytes.as_chunks().0)
                .for_each(|(word, &own)| *word = u32::from_ne_bytes(colour(own)));
        }
        let bytes = self.bytes.get(self.arrangement.locate(place).0..).unwrap_or_default();
        match *self.arrangement.layout.channels {
            [0, 1, 2, 3] => convert(bytes, words, |own| own),
            [2, 1, 0, 3] => convert(bytes, words, |[b, g, r, a]| [r, g, b, a]),
            [0, 1, 2] => convert(bytes, words, |[r, g, b]| [r, g, b, 255]),
            [2, 1, 0] => convert(bytes, words, |[b, g, r]| [r, g, b, 255]),
            [LUMINANCE] => convert(bytes, words, |[grey]| [grey, grey, grey, 255]),
            [LUMINANCE, _] => convert(bytes, words, |[grey, a]| [grey, grey, grey, a]),
            ref channels => convert(bytes, words, |[own]| {
                core::array::from_fn(|at| if channels == [at] { own } else { [0, 0, 0, 255][at] })
            }),
        }
    }
}

impl Context {
    /// Runs or compiles a command that unpacks an image. An error in its arguments waits for the run.
    pub(crate) fn compile_image(
        &mut self,
        pixels: Source,
        [width, height, depth]: [i32; 3],
        dimensions: usize,
        layout: [u32; 2],
        command: impl Fn(&mut Self, Result<Image<'_>>) -> Result + Copy + 'static,
    ) -> Result {
        let arrange = || {
            self.stores.unpack.arrange(
                [size(width)?, size(height)?, size(depth)?],
                dimensions,
                layout,
            )
        };
        let arrangement = arrange();
        let bytes = arrangement.map_or(&[][..], |own| pixels.bytes(own.start, own.len));
        self.compile_with(bytes, move |context, bytes| {
            context.outside_primitive()?;
            command(context, arrangement.map(|arrangement| Image { bytes, arrangement }))
        })
    }
}
