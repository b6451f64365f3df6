//! Targets with several samples in each pixel (OpenGL 3.3, section 3.3.1).

#![allow(unsafe_code)]

use super::colours::{Buffers, ColourList, Sealed, Visitor};
use super::{Buffer, Colours, Target};
use crate::error::Error;
use crate::format::{DepthFormat, Format};
use crate::limits::SAMPLES;
use crate::math::Rect;

/// The colour buffers of a target that has [samples](Target::with_samples).
pub struct Multisampled<C> {
    pub(super) samples: C,
    pub(super) resolved: C,
}

impl<C> Multisampled<C> {
    /// The buffers that draws write to.
    pub fn samples(&self) -> &C {
        &self.samples
    }

    /// The buffers that hold the picture.
    pub fn resolved(&self) -> &C {
        &self.resolved
    }
}

impl<'a, C: Buffers> Target<'a, C> {
    /// Smooths edges with four samples in each pixel. Coverage, depth and stencil are kept for each
    /// sample, and the fragment shader runs once for each pixel and primitive.
    ///
    /// Draws then go into `samples`, which is [`SAMPLES`] times as high: row `4 * y + s` has sample
    /// `s` of row `y`. So are the depth and stencil buffers, which are added afterwards. A frame of
    /// over 4096 rows therefore takes several [windows](Self::window_of).
    ///
    /// A [`Frame`](crate::Frame) averages the samples into the picture as it finishes each tile.
    /// After other draws, call [`resolve`](Target::resolve).
    ///
    /// ```
    /// use rastrum_core::format::{Depth16, Rgb565};
    /// use rastrum_core::{Buffer, SAMPLES, Target};
    ///
    /// let (mut picture, mut samples, mut depth) = ([0; 32 * 24], [0; 32 * 96], [0; 32 * 96]);
    /// let target = Target::new(Buffer::new(Rgb565, &mut picture, 32, 24)?)
    ///     .with_samples(Buffer::new(Rgb565, &mut samples, 32, 24 * SAMPLES)?)?
    ///     .with_depth(Buffer::new(Depth16, &mut depth, 32, 24 * SAMPLES)?)?;
    /// # Ok::<(), rastrum_core::Error>(())
    /// ```
    #[doc(alias("MSAA", "multisampling", "antialiasing"))]
    pub fn with_samples(self, samples: C) -> Result<Target<'a, Multisampled<C>>, Error> {
        let Self { colours: resolved, depth, stencil, window, frame } = self;
        let bounds = samples.common_bounds().ok_or(Error::SizeMismatch)?;
        let target =
            Target { colours: Multisampled { samples, resolved }, depth, stencil, window, frame };
        target.check_fit(bounds)?;
        if target.has_stencil() { Err(Error::SizeMismatch) } else { Ok(target) }
    }
}

impl<C: Colours, D: DepthFormat> Target<'_, C, D> {
    /// Lends one sample of every pixel, as a target whose buffers have one row for each row.
    #[inline(always)]
    pub(crate) fn with_sample<R>(&mut self, sample: usize, work: impl FnOnce(&mut Self) -> R) -> R {
        if C::SAMPLES == 1 {
            return work(self);
        }
        // SAFETY: this target is borrowed for as long as the other lives, and the closures of this
        // crate move no buffer out of it.
        let (colours, depth, stencil) = unsafe {
            (
                self.colours.alias_sample(sample),
                self.depth.alias_sample(sample),
                self.stencil.alias_sample(sample),
            )
        };
        work(&mut Self { colours, depth, stencil, ..*self })
    }
}

impl<F: Format> Buffer<'_, F> {
    /// A buffer for each sample.
    pub(super) fn into_samples(self) -> [Self; SAMPLES as usize] {
        // SAFETY: this buffer is used up, and they share no row.
        core::array::from_fn(|sample| unsafe { self.alias_sample(sample) })
    }
}

/// The part of a target's buffers that holds so many samples of some pixels.
#[inline(always)]
pub(crate) const fn sample_rows(pixels: Rect, samples: usize) -> Rect {
    let (top, bottom) =
        (pixels.top.saturating_mul(samples as i32), pixels.bottom.saturating_mul(samples as i32));
    Rect { top, bottom, ..pixels }
}

impl<C: Buffers> Sealed for Multisampled<C> {
    const COUNT: usize = C::COUNT;
    const INTEGERS: u8 = C::INTEGERS;
    const SAMPLES: usize = SAMPLES as usize;

    #[inline(always)]
    fn for_each(&mut self, visitor: &mut impl Visitor) {
        self.samples.for_each(visitor);
    }

    fn erase(&mut self) -> [ColourList<'_>; 2] {
        let ([samples, _], [resolved, _]) = (self.samples.erase(), self.resolved.erase());
        [samples, resolved]
    }

    unsafe fn alias(&self, part: Rect) -> Self {
        let rows = sample_rows(part, Self::SAMPLES);
        // SAFETY: the caller's promise.
        unsafe { Self { samples: self.samples.alias(rows), resolved: self.resolved.alias(part) } }
    }

    /// Lends no pixel. The buffers differ in their rows, so no one row is sure to be in all.
    unsafe fn alias_row(&self, _: u32, _: u32) -> Self {
        // SAFETY: an empty part shares nothing.
        unsafe { self.alias(Rect::new(0, 0, 0, 0)) }
    }

    #[inline(always)]
    unsafe fn alias_sample(&self, sample: usize) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            Self {
                samples: self.samples.alias_sample(sample),
                resolved: self.resolved.alias_sample(0),
            }
        }
    }
}
