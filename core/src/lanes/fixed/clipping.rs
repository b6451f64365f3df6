//! Clipping in fixed point. Coordinates are Q16.16, and fractions of an edge Q30.

use super::{Fixed, FixedPoint};
use crate::lanes::arithmetic::ClipArithmetic;
use crate::lanes::fixed_math::{fraction, product, saturate};

/// A number from 0 to 1 with 30 fraction bits. With 16, a cut through a long edge would miss its
/// plane by whole pixels.
#[derive(Clone, Copy)]
pub struct Q30(i32);

/// `start + (to - from) * t`, rounded and saturated, in whatever format the three share.
#[inline(always)]
fn add_lerp(start: i32, from: i32, to: i32, Q30(t): Q30) -> i32 {
    let step = (i64::from(to) - i64::from(from)).wrapping_mul(t.into()).wrapping_add(1 << 29) >> 30;
    saturate(i64::from(start) + step)
}

impl ClipArithmetic<Fixed> for FixedPoint {
    type Fraction = Q30;
    const ZERO: Q30 = Q30(0);
    const ONE: Q30 = Q30(1 << 30);

    #[inline]
    fn crossing(Fixed(inside): Fixed, Fixed(outside): Fixed) -> Q30 {
        let (inside, outside) = (u64::from(inside as u32), u64::from(outside as u32));
        Q30(fraction(inside, (inside + outside).max(1)))
    }

    #[inline(always)]
    fn add_lerp(start: Fixed, from: Fixed, to: Fixed, t: Q30) -> Fixed {
        Fixed(add_lerp(start.0, from.0, to.0, t))
    }

    #[inline(always)]
    fn lerp_fractions(from: Q30, to: Q30, t: Q30) -> Q30 {
        Q30(add_lerp(from.0, from.0, to.0, t))
    }

    /// With a vertex behind the eye the weights have no bound, so the division comes last.
    #[inline]
    fn mix_over_w([a, b, c]: [Fixed; 3], [second, third]: [Fixed; 2], w: Fixed) -> Fixed {
        let change = product((b - a).0, second.0).saturating_add(product((c - a).0, third.0));
        a + Fixed(saturate(change / i64::from(w.0).max(1)))
    }

    #[inline(always)]
    fn is_finite(_: Fixed) -> bool {
        true
    }

    /// Only the sign is wanted, so the sum stays in Q32. It wraps only far beyond the range of
    /// clip space.
    #[inline(always)]
    fn is_box_outside(
        [x, y, z, w]: [Fixed; 4],
        magnitudes: [Fixed; 3],
        centre: [Fixed; 3],
        extent: [Fixed; 3],
    ) -> bool {
        let add_dot = |sum: i64, a: [Fixed; 3], b: [Fixed; 3]| {
            let term = |axis: usize| product(a[axis].0, b[axis].0);
            sum.wrapping_add(term(0)).wrapping_add(term(1)).wrapping_add(term(2))
        };
        add_dot(add_dot(i64::from(w.0) << 16, [x, y, z], centre), magnitudes, extent) < 0
    }
}
