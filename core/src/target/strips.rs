//! A frame cut into strips, for memory that cannot hold all of it.

use super::{Buffer, Target};
use crate::error::Error;
use crate::format::{ColourFormat, Format};
use crate::math::Rect;

/// The strips of a frame, from top to bottom. The last is shorter if the rows do not divide evenly.
///
/// Draw the whole scene into each, and the bytes are those of a whole frame. A [`Strip`] borrows
/// its memory only while it is drawn, so one buffer can go out by DMA while the next strip is drawn
/// into another. One depth buffer serves them all.
///
/// ```
/// use rastrum_core::format::{Depth16, Rgb565};
/// use rastrum_core::math::Rgba;
/// use rastrum_core::{Buffer, Clear, Strips};
///
/// const LEN: usize = Buffer::<Rgb565>::len_for(320, 32);
/// let (mut drawing, mut sending, mut depth) = (&mut [0; LEN], &mut [0; LEN], [0; LEN]);
/// # let mut sent = 0;
/// # let mut start_sending = |_, pixels: &[u16]| sent += pixels.len();
///
/// for strip in Strips::new([320, 240], 32)? {
///     let mut target =
///         strip.target(Rgb565, drawing)?.with_depth(strip.buffer(Depth16, &mut depth)?)?;
///     target.clear(Clear::to(Rgba::all(0.0)));
///     // Draw here, then wait until the strip before has gone out.
///     core::mem::swap(&mut drawing, &mut sending);
///     start_sending(strip.window(), &sending[..strip.len_for::<Rgb565>()]);
/// }
/// # assert_eq!(sent, 320 * 240);
/// # Ok::<(), rastrum_core::Error>(())
/// ```
#[doc(alias("bands", "line buffer"))]
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Strips {
    frame: [u32; 2],
    rows: u32,
    /// The pixels that no strip has had yet.
    rest: Rect,
}

impl Strips {
    /// Cuts a frame of `size` into strips of up to `rows` rows.
    pub const fn new(size: [u32; 2], rows: u32) -> Result<Self, Error> {
        let [width, height] = size;
        match (Error::check_size(width, height), Error::check_size(width, rows)) {
            (Err(error), _) | (_, Err(error)) => Err(error),
            _ => Ok(Self { frame: size, rows, rest: Rect::new(0, 0, width, height) }),
        }
    }

    /// Covers only `area`, to update a part of a display. The strips are as narrow as the area.
    #[must_use]
    #[inline]
    pub fn within(self, area: Rect) -> Self {
        Self { rest: self.rest.intersection(area), ..self }
    }
}

impl Iterator for Strips {
    type Item = Strip;

    #[inline]
    fn next(&mut self) -> Option<Strip> {
        if self.rest.is_empty() {
            return None;
        }
        let bottom = self.rest.top.saturating_add_unsigned(self.rows).min(self.rest.bottom);
        let window = Rect { bottom, ..self.rest };
        self.rest.top = bottom;
        Some(Strip { frame: self.frame, window })
    }
}

/// One of a frame's [`Strips`]. Its rows lie at the start of the memory that it is lent, with no
/// gap between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Strip {
    frame: [u32; 2],
    window: Rect,
}

impl Strip {
    /// The pixels of the frame that it holds.
    pub const fn window(&self) -> Rect {
        self.window
    }

    /// The number of elements that its pixels take.
    pub const fn len_for<F: Format>(&self) -> usize {
        Buffer::<F>::len_for(self.window.width(), self.window.height())
    }

    /// A target that draws this strip into `pixels`.
    pub fn target<'a, F: ColourFormat>(
        &self,
        format: F,
        pixels: &'a mut [F::Unit],
    ) -> Result<Target<'a, Buffer<'a, F>>, Error> {
        let origin = [self.window.left as u32, self.window.top as u32];
        Target::new(self.buffer(format, pixels)?).window_of(self.frame, origin)
    }

    /// A buffer of this strip's size, for [`Target::with_depth`].
    pub fn buffer<'a, F: Format>(
        &self,
        format: F,
        pixels: &'a mut [F::Unit],
    ) -> Result<Buffer<'a, F>, Error> {
        Buffer::new(format, pixels, self.window.width(), self.window.height())
    }
}
