//! Where pixels go: borrowed colour, depth and stencil buffers, and their formats.

mod access;
mod any_pixels;
mod any_target;
mod buffer;
mod colours;
#[cfg(feature = "embedded-graphics")]
mod display;
mod lend;
mod pixels;
mod row;
mod samples;
mod strips;
mod tiles;

pub(crate) use access::{Blocks, Words};
pub(crate) use any_pixels::{AnyColours, AnyPixels};
pub(crate) use any_target::{AnyTarget, SampleBuffers, TargetInfo};
pub use buffer::Buffer;
pub(crate) use buffer::check_extent;
pub use colours::Colours;
pub(crate) use colours::{Buffers, ColourList, Visitor};
pub(crate) use pixels::{Place, load_colours, store_colours};
pub use samples::Multisampled;
pub(crate) use samples::sample_rows;
pub use strips::{Strip, Strips};
pub(crate) use tiles::{Tile, Tiles};

use crate::error::Error;
use crate::format::{ColourFormat, DepthFormat, NoDepth, Stencil8};
use crate::math::Rect;

/// The buffers that draws write to, and their place in the frame.
///
/// A target is a whole frame, or a [window](Self::window_of) of a larger one. Either way each pixel
/// gets the same bytes.
///
/// ```
/// use rastrum_core::format::{Depth16, Rgb565};
/// use rastrum_core::{Buffer, Target};
///
/// let (mut colour, mut depth) = ([0; 320 * 16], [0; 320 * 16]);
/// let third_strip = Target::new(Buffer::new(Rgb565, &mut colour, 320, 16)?)
///     .with_depth(Buffer::new(Depth16, &mut depth, 320, 16)?)?
///     .window_of([320, 240], [0, 32])?;
/// assert_eq!(third_strip.window().bottom, 48);
/// # Ok::<(), rastrum_core::Error>(())
/// ```
#[doc(alias("framebuffer", "render target"))]
pub struct Target<'a, C, D: DepthFormat = NoDepth> {
    pub(crate) colours: C,
    pub(crate) depth: Buffer<'a, D>,
    /// Has no pixels if the target has no stencil.
    pub(crate) stencil: Buffer<'a, Stencil8>,
    window: Rect,
    frame: Rect,
}

impl<'a, F: ColourFormat> Target<'a, Buffer<'a, F>> {
    /// A whole frame with one colour buffer and no depth buffer.
    pub fn new(colour: Buffer<'a, F>) -> Self {
        Self::whole(colour.bounds(), colour, Buffer::absent(NoDepth))
    }
}

impl<F: ColourFormat, D: DepthFormat> Target<'_, Buffer<'_, F>, D> {
    /// The same colours and depths, under one lifetime and without the stencil.
    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> Target<'_, Buffer<'_, F>, D> {
        let (colours, depth) = (self.colours.reborrow(), self.depth.reborrow());
        let stencil = Buffer::absent(Stencil8);
        Target { colours, depth, stencil, window: self.window, frame: self.frame }
    }
}

impl<C: Buffers> Target<'_, C> {
    /// A whole frame with a tuple of two to four colour buffers of one size, as for a G-buffer. Each
    /// takes the shader's output that is in the same place of its own tuple.
    #[doc(alias("glDrawBuffers", "MRT", "with_colors"))]
    pub fn with_colours(colours: C) -> Result<Self, Error> {
        let bounds = colours.common_bounds().ok_or(Error::SizeMismatch)?;
        Ok(Self::whole(bounds, colours, Buffer::absent(NoDepth)))
    }
}

impl<'a, D: DepthFormat> Target<'a, (), D> {
    /// A whole frame with no colour buffer, as for a shadow map.
    pub fn depth_only(depth: Buffer<'a, D>) -> Self {
        Self::whole(depth.bounds(), (), depth)
    }
}

impl<'a, C: Colours> Target<'a, C> {
    /// Adds a depth buffer of the same size.
    pub fn with_depth<D: DepthFormat>(
        self,
        depth: Buffer<'a, D>,
    ) -> Result<Target<'a, C, D>, Error> {
        self.check_fit(depth.bounds())?;
        let Self { colours, stencil, window, frame, .. } = self;
        Ok(Target { colours, depth, stencil, window, frame })
    }
}

impl<'a, C: Colours, D: DepthFormat> Target<'a, C, D> {
    fn whole(frame: Rect, colours: C, depth: Buffer<'a, D>) -> Self {
        Self { colours, depth, stencil: Buffer::absent(Stencil8), window: frame, frame }
    }

    fn check_fit(&self, buffer: Rect) -> Result<(), Error> {
        if buffer == sample_rows(self.window.relative_to(self.window), C::SAMPLES) {
            Ok(())
        } else {
            Err(Error::SizeMismatch)
        }
    }

    /// Adds a stencil buffer of the same size.
    pub fn with_stencil(self, stencil: Buffer<'a, Stencil8>) -> Result<Self, Error> {
        self.check_fit(stencil.bounds())?;
        Ok(Self { stencil, ..self })
    }

    #[inline(always)]
    pub(crate) fn has_stencil(&self) -> bool {
        self.stencil.bounds().bottom > 0
    }

    /// Makes the buffers stand for the part of a frame of `size` that has `origin` as its top left
    /// pixel.
    pub fn window_of(mut self, size: [u32; 2], origin: [u32; 2]) -> Result<Self, Error> {
        Error::check_size(size[0], size[1])?;
        let (width, height) = (self.window.width(), self.window.height());
        if origin[0].saturating_add(width) > size[0] || origin[1].saturating_add(height) > size[1] {
            return Err(Error::WindowOutsideFrame);
        }
        self.frame = Rect::new(0, 0, size[0], size[1]);
        self.window = Rect::new(origin[0] as i32, origin[1] as i32, width, height);
        Ok(self)
    }

    /// The pixels of the frame that the buffers hold.
    pub fn window(&self) -> Rect {
        self.window
    }

    /// The whole frame.
    pub fn frame(&self) -> Rect {
        self.frame
    }

    /// The colour buffer.
    pub fn colour(&self) -> &C {
        &self.colours
    }

    /// The depth buffer.
    pub fn depth(&self) -> &Buffer<'a, D> {
        &self.depth
    }

    /// The stencil buffer, if there is one.
    pub fn stencil(&self) -> Option<&Buffer<'a, Stencil8>> {
        self.has_stencil().then_some(&self.stencil)
    }
}
