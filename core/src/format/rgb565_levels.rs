//! A fragment's colour in the units of the commonest small display.
//!
//! Packing an ordinary colour into RGB565 takes a multiplication and a rounding for each channel of
//! each pixel. Both are linear, so they can be done at the vertices instead, and interpolated. A
//! pixel then needs only a shift and a clamp for each channel.

use crate::lanes::arithmetic::{ColourArithmetic, RGB565_MAXIMA};
use crate::lanes::fixed::HALF_STEP_Q24;
use crate::lanes::{Int, Lanes};
use crate::math::{Rgba, Vec3};

/// An [`Output`](crate::Output) that counts red, green and blue in RGB565's UNORM steps: up to 31,
/// 63 and 31.
///
/// It suits any target, but fixed point writes it to an RGB565 one in a third of the instructions
/// that an [`Rgba`] takes. A shader can do the scaling for each vertex, or find it in its texels with
/// [`Texture::sample_lit`](crate::texture::Texture::sample_lit).
#[derive(Clone, Copy)]
#[doc(alias("UNORM", "prescaled_colour"))]
pub struct Rgb565Levels<L: Lanes> {
    /// Each channel as `256 * (steps + ½)`. With the half added, rounding is a shift.
    prescaled: Vec3<L>,
    alpha: L,
}

impl<L: Lanes> Rgb565Levels<L> {
    /// Scales a colour, whose channels run from 0 to 1, for [`new`](Self::new). Results may be
    /// interpolated as [`Prescaled`](crate::math::Prescaled) varyings.
    #[inline(always)]
    pub fn scale(colour: Vec3<L>) -> Vec3<L> {
        let (Vec3 { x, y, z }, [red, green, blue]) = (colour.saturate(), RGB565_MAXIMA);
        Vec3::new(
            L::Arithmetic::prescale(x, red),
            L::Arithmetic::prescale(y, green),
            L::Arithmetic::prescale(z, blue),
        )
    }

    /// Takes what [`scale`](Self::scale) gives, and an alpha from 0 to 1.
    #[inline(always)]
    pub fn new(scaled: Vec3<L>, alpha: L) -> Self {
        Self { prescaled: scaled, alpha }
    }

    /// Multiplies alpha by a number from 0 to 1.
    #[inline(always)]
    #[must_use]
    pub fn fade(self, opacity: L) -> Self {
        Self { alpha: self.alpha * opacity, ..self }
    }

    /// An opaque colour in fixed point, from each channel's UNORM steps in Q8.24.
    #[inline(always)]
    pub(crate) fn from_steps_q24(steps: [i32; 3]) -> Self {
        let prescaled = steps.map(|steps| L::from_bits(Int::splat(steps) + HALF_STEP_Q24));
        Self { prescaled: prescaled.into(), alpha: L::one() }
    }

    /// The ordinary colour, for any other target, and for blending and dither.
    #[inline(always)]
    pub(crate) fn to_rgba(self) -> Rgba<L> {
        let (Vec3 { x, y, z }, [red, green, blue]) = (self.prescaled, RGB565_MAXIMA);
        Rgba::new(
            L::Arithmetic::unscale(x, red),
            L::Arithmetic::unscale(y, green),
            L::Arithmetic::unscale(z, blue),
            self.alpha,
        )
    }

    /// In fixed point, the RGB565 pixel that [`to_rgba`](Self::to_rgba) would pack to.
    #[inline(always)]
    pub(crate) fn to_rgb565(self) -> Option<u16> {
        L::Arithmetic::pack_rgb565(self.prescaled.to_array())
    }
}
