//! Cutting edges at planes, and testing boxes against planes. All of it works on one lane.

use super::FloatingPoint;
use crate::lanes::Lanes;
use crate::lanes::sealed::Sealed;

/// A number from 0 to 1 in the form that `S` clips with: `f32`, or Q30.
pub(crate) type Fraction<S> = <<S as Sealed>::Arithmetic as ClipArithmetic<S>>::Fraction;

pub trait ClipArithmetic<L: Lanes> {
    /// A number from 0 to 1: how far along an edge a point is, or a barycentric weight.
    type Fraction: Copy;
    const ZERO: Self::Fraction;
    const ONE: Self::Fraction;

    /// Where an edge crosses a plane, counted from its inner end, if its ends are so far `inside`
    /// and `outside`. Neither distance is negative.
    fn crossing(inside: L::Scalar, outside: L::Scalar) -> Self::Fraction;

    /// `start + (to - from) * t`.
    fn add_lerp(start: L::Scalar, from: L::Scalar, to: L::Scalar, t: Self::Fraction) -> L::Scalar;

    /// `from + (to - from) * t`.
    fn lerp_fractions(
        from: Self::Fraction,
        to: Self::Fraction,
        t: Self::Fraction,
    ) -> Self::Fraction;

    /// Mixes three values, with `numerators[i] / w` as the weights of the second and the third.
    fn mix_over_w(values: [L::Scalar; 3], numerators: [L::Scalar; 2], w: L::Scalar) -> L::Scalar;

    fn is_finite(value: L::Scalar) -> bool;

    /// Whether a box is wholly on the negative side of a plane. `magnitudes` are the absolute
    /// values of the plane's normal, and `extent` is half the size of the box.
    fn is_box_outside(
        plane: [L::Scalar; 4],
        magnitudes: [L::Scalar; 3],
        centre: [L::Scalar; 3],
        extent: [L::Scalar; 3],
    ) -> bool;
}

impl<L: Lanes<Scalar = f32>> ClipArithmetic<L> for FloatingPoint {
    type Fraction = f32;
    const ZERO: f32 = 0.0;
    const ONE: f32 = 1.0;

    #[inline]
    fn crossing(inside: f32, outside: f32) -> f32 {
        inside / (inside + outside)
    }

    #[inline(always)]
    fn add_lerp(start: f32, from: f32, to: f32, t: f32) -> f32 {
        start + (to - from) * t
    }

    #[inline]
    fn lerp_fractions(from: f32, to: f32, t: f32) -> f32 {
        from + (to - from) * t
    }

    #[inline]
    fn mix_over_w([a, b, c]: [f32; 3], [second, third]: [f32; 2], w: f32) -> f32 {
        a + (b - a) * (second / w) + (c - a) * (third / w)
    }

    #[inline(always)]
    fn is_finite(value: f32) -> bool {
        value.is_finite()
    }

    #[inline(always)]
    fn is_box_outside(
        [x, y, z, w]: [f32; 4],
        magnitudes: [f32; 3],
        centre: [f32; 3],
        extent: [f32; 3],
    ) -> bool {
        f32::dot([x, y, z], centre) + f32::dot(magnitudes, extent) < -w
    }
}
