//! The caller's buffers.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use rastrum_core::format::{ChannelMasks, Depth16, Depth32F, DepthFormat, Rgb565};
use rastrum_core::{self as rs, Colours, SAMPLES};

use crate::caller::{Caller, Growing, choices};
use crate::status::{Result, Status};

/// How colours are stored.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Format {
    /// The bytes red, green, blue, alpha, aligned to four.
    Rgba8 = 0,
    /// The bytes blue, green, red, alpha, aligned to four.
    Bgra8 = 1,
    /// A `uint32_t` that reads 0x00RRGGBB.
    Xrgb8888 = 2,
    /// A `uint16_t` with red in its high five bits, green in six and blue in the low five.
    Rgb565 = 3,
}

/// The mask of a word's byte, by its place in memory.
const fn byte(place: usize) -> u32 {
    let mut bytes = [0; 4];
    bytes[place] = 0xff;
    u32::from_ne_bytes(bytes)
}

choices! {
    // One Rust format serves all of 32 bits, so that the pipeline is compiled once for them.
    Format => Option<ChannelMasks> {
        Rgba8 => ChannelMasks::new(byte(0), byte(1), byte(2), byte(3)),
        Bgra8 => ChannelMasks::new(byte(2), byte(1), byte(0), byte(3)),
        Xrgb8888 => ChannelMasks::new(0xff_0000, 0xff00, 0xff, 0),
        Rgb565 => None,
    }
}

/// Rows of pixels, from top to bottom.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Buffer {
    /// The first row, or null for no buffer.
    pub bytes: *mut c_void,
    /// How many bytes there are.
    pub len: usize,
    /// The bytes from one row to the next, or zero if there is no gap. Gaps are neither read nor
    /// written, so another thread may draw there.
    pub stride: usize,
}

/// Pixels, counted from the frame's top left.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Rect {
    /// The first column.
    pub x: i32,
    /// The first row.
    pub y: i32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

/// The buffers that draws write to, which must not overlap: a whole frame, or a strip of one.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Target {
    /// `sizeof (RastrumTarget)`.
    pub size: usize,
    /// The picture.
    pub colour: Buffer,
    /// Optional: a `float` for each pixel, or with RGB565 a `uint16_t`.
    pub depth: Buffer,
    /// Optional: a byte for each pixel.
    pub stencil: Buffer,
    /// Optional: colours for four samples of each pixel, which smooth edges. This buffer and those of
    /// depth and stencil then have `4 * height` rows. It needs 32-bit colours and a depth buffer.
    pub samples: Buffer,
    /// The columns of the buffers.
    pub width: u32,
    /// The rows of the picture.
    pub height: u32,
    /// For a strip, the columns of the whole frame.
    pub frame_width: u32,
    /// For a strip, the rows of the whole frame.
    pub frame_height: u32,
    /// For a strip, its first column in the frame.
    pub x: u32,
    /// For a strip, its first row in the frame.
    pub y: u32,
    /// That of `colour` and `samples`.
    pub format: MaybeUninit<Format>,
}

// SAFETY: it starts with its size, and holds numbers and raw pointers.
unsafe impl Growing for Target {}

/// Work on a target of any type.
pub(crate) trait TargetTask {
    fn run<C: Colours, D: DepthFormat>(self, target: &mut rs::Target<'_, C, D>) -> Result;
}

impl Caller<'_> {
    pub(crate) fn rect(self, own: *const Rect) -> Result<Option<rs::math::Rect>> {
        let own = (!own.is_null()).then(|| self.array(own)).transpose()?;
        Ok(own.map(|[Rect { x, y, width, height }]| rs::math::Rect::new(x, y, width, height)))
    }
}

impl Target {
    pub(crate) fn run(&self, caller: Caller<'_>, task: impl TargetTask) -> Result {
        let (has_depth, has_samples) = (!self.depth.bytes.is_null(), !self.samples.bytes.is_null());
        match (caller.choice(self.format)?, has_depth, has_samples) {
            (Some(masks), false, false) if cfg!(feature = "colour32") => {
                self.finish(caller, self.picture(caller, masks)?, task)
            }
            (Some(masks), true, false) if cfg!(feature = "colour32") => {
                let depth = self.buffer(caller, Depth32F, self.depth)?;
                self.finish(caller, self.picture(caller, masks)?.with_depth(depth)?, task)
            }
            (Some(_), true, true) if cfg!(feature = "colour32") => {
                self.finish(caller, self.multisampled(caller)?, task)
            }
            (None, false, false) if cfg!(feature = "rgb565") => {
                self.finish(caller, self.picture(caller, Rgb565)?, task)
            }
            (None, true, false) if cfg!(feature = "rgb565") => {
                let depth = self.buffer(caller, Depth16, self.depth)?;
                self.finish(caller, self.picture(caller, Rgb565)?.with_depth(depth)?, task)
            }
            _ => Err(Status::Unsupported),
        }
    }

    fn multisampled<'a>(
        &self,
        caller: Caller<'a>,
    ) -> Result<rs::Target<'a, rs::Multisampled<rs::Buffer<'a, ChannelMasks>>, Depth32F>> {
        let masks = caller.choice(self.format)?.ok_or(Status::Unsupported)?;
        let samples = self.buffer(caller, masks, self.samples)?;
        let depth = self.buffer(caller, Depth32F, self.depth)?;
        Ok(self.picture(caller, masks)?.with_samples(samples)?.with_depth(depth)?)
    }

    fn picture<'a, F: rs::format::ColourFormat>(
        &self,
        caller: Caller<'a>,
        format: F,
    ) -> Result<rs::Target<'a, rs::Buffer<'a, F>>> {
        let whole = rs::Target::new(self.colour.view(caller, format, self.width, self.height)?);
        let or_own = |side, own| if side == 0 { own } else { side };
        let size = [or_own(self.frame_width, self.width), or_own(self.frame_height, self.height)];
        Ok(whole.window_of(size, [self.x, self.y])?)
    }

    /// One that has a row for each sample.
    fn buffer<'a, F: rs::format::Format>(
        &self,
        caller: Caller<'a>,
        format: F,
        buffer: Buffer,
    ) -> Result<rs::Buffer<'a, F>> {
        let samples = if self.samples.bytes.is_null() { 1 } else { SAMPLES };
        buffer.view(caller, format, self.width, self.height.saturating_mul(samples))
    }

    fn finish<'a, C: Colours, D: DepthFormat>(
        &self,
        caller: Caller<'a>,
        mut target: rs::Target<'a, C, D>,
        task: impl TargetTask,
    ) -> Result {
        if !self.stencil.bytes.is_null() {
            target =
                target.with_stencil(self.buffer(caller, rs::format::Stencil8, self.stencil)?)?;
        }
        task.run(&mut target)
    }
}

impl Buffer {
    fn view<'a, F: rs::format::Format>(
        self,
        caller: Caller<'a>,
        format: F,
        width: u32,
        height: u32,
    ) -> Result<rs::Buffer<'a, F>> {
        if self.bytes.is_null() {
            return Err(Status::NullPointer);
        }
        let row = (width as usize).saturating_mul(size_of::<F::Unit>());
        let stride = if self.stride == 0 { row } else { self.stride };
        let bytes = caller.raw_bytes(self.bytes, self.len)?;
        // SAFETY: the caller's word, which covers the rows. The gaps may be another thread's.
        Ok(unsafe { rs::Buffer::from_raw_bytes(format, bytes, width, height, stride) }?)
    }
}

/// Averages a target's samples into its picture, after the last `rastrum_draw`. A frame does this
/// itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rastrum_resolve(target: *const Target) -> Status {
    // SAFETY: C keeps the header's rules.
    let caller = unsafe { Caller::vouches() };
    Status::of(|| {
        caller.read(target)?.multisampled(caller)?.resolve::<f32>(rs::lanes::Simd::SCALAR);
        Ok(())
    })
}
