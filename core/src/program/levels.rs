//! A fragment's colour in the units of the commonest small display.

use super::output::{Effects, Sealed};
use crate::lanes::arithmetic::{ColourArithmetic, RGB565_MAXIMA as MAXIMA};
use crate::lanes::fixed::HALF_STEP_Q24 as HALF;
use crate::lanes::{Int, Lanes};
use crate::math::{Rgba, Vec3};

/// An [`Output`](crate::Output) that counts red, green and blue in RGB565's levels: up to 31, 63
/// and 31.
///
/// It suits any target, but fixed point writes it to an RGB565 one in a third of the instructions
/// that an [`Rgba`] takes. A shader can do the scaling for each vertex, or find it in its texels.
#[derive(Clone, Copy)]
pub struct Rgb565Levels<L: Lanes> {
    /// In 256ths of a level, and half a level more than the colour, so that rounding is a shift.
    raised: Vec3<L>,
    alpha: L,
}

impl<L: Lanes> Rgb565Levels<L> {
    /// Scales a colour, whose channels run from 0 to 1, for [`new`](Self::new). Results may be
    /// interpolated as [`Prescaled`](crate::math::Prescaled) varyings.
    #[inline(always)]
    pub fn scale(colour: Vec3<L>) -> Vec3<L> {
        let (Vec3 { x, y, z }, [red, green, blue]) = (colour.saturate(), MAXIMA);
        Vec3::new(
            L::Arithmetic::prescale(x, red),
            L::Arithmetic::prescale(y, green),
            L::Arithmetic::prescale(z, blue),
        )
    }

    /// Takes what [`scale`](Self::scale) gives, and an alpha from 0 to 1.
    #[inline(always)]
    pub fn new(scaled: Vec3<L>, alpha: L) -> Self {
        Self { raised: scaled, alpha }
    }

    /// Multiplies alpha by a number from 0 to 1.
    #[inline(always)]
    #[must_use]
    pub fn fade(self, opacity: L) -> Self {
        Self { alpha: self.alpha * opacity, ..self }
    }

    /// Takes opaque levels with 24 fraction bits.
    #[inline(always)]
    pub(crate) fn from_raw(levels: [i32; 3]) -> Self {
        let raised = levels.map(|level| L::from_bits(Int::splat(level) + HALF));
        Self { raised: raised.into(), alpha: L::one() }
    }
}

impl<L: Lanes> Sealed<L> for Rgb565Levels<L> {
    const EFFECTS: Effects = <Rgba<L>>::EFFECTS;

    #[inline(always)]
    fn colour(&self, _: usize) -> Rgba<L> {
        let (Vec3 { x, y, z }, [red, green, blue]) = (self.raised, MAXIMA);
        Rgba::new(
            L::Arithmetic::unscale(x, red),
            L::Arithmetic::unscale(y, green),
            L::Arithmetic::unscale(z, blue),
            self.alpha,
        )
    }

    #[inline(always)]
    fn rgb565(&self) -> Option<u16> {
        L::Arithmetic::pack_rgb565(self.raised.to_array())
    }
}
