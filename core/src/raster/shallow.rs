//! Fixed-point perspective for *shallow* triangles, which most small ones are.
//!
//! Where `w` changes by under a factor of two, and each varying by under 2, a reciprocal of 15 bits
//! keeps the error under 2⁻¹². That takes one division, with no normalising and no refining. Each
//! varying's rise over `w` is then a plane of its own, and needs one multiplication.

use super::plane::raw;
use crate::geometry::Triangle;
use crate::lanes::Lanes;
use crate::lanes::fixed_math::mul_shift;
use crate::math::{Components, for_each_component};

/// A varying's rise from the first corner is within ±2 to this power, in raw steps.
const RISE_BITS: u32 = 17;

#[inline(always)]
pub(crate) fn is_shallow<L: Lanes, V: Components<L>>(
    triangle: &Triangle<L>,
    [a, b, c]: [&V; 3],
) -> bool {
    if !L::FIXED || !V::LAYOUT.has_smooth() {
        return false;
    }
    let mut rises = 0;
    for_each_component(
        a,
        #[inline(always)]
        |index, first: L| {
            if V::LAYOUT.is_smooth(index) {
                let from = raw(first).wrapping_sub(1 << RISE_BITS);
                let biased = |to: &V| raw(to.component(index)).wrapping_sub(from) as u32;
                rises |= biased(b) | biased(c);
            }
        },
    );
    let [a, b, c] = triangle.corners.map(|corner| raw(corner.w_or_inverse));
    // From three quarters of the first corner's, up to twice that.
    let least = a - (a >> 2);
    let is_near = |w: i32| (w.wrapping_sub(least) as u32) < least as u32;
    rises < 2 << RISE_BITS && is_near(b) && is_near(c)
}

/// Numbers in proportion to `1 / w`, within 2²⁸..2³⁰. Each is the product of the other two `w`.
#[inline(always)]
pub(super) fn inverses([a, b, c]: [i32; 3]) -> [i32; 3] {
    let zeros = (a | b | c | 1).leading_zeros();
    let product = |p: i32, q: i32| {
        ((u64::from((p as u32) << zeros) * u64::from((q as u32) << zeros)) >> 32) as u32
    };
    let (a, b, c) = (product(b, c), product(c, a), product(a, b));
    let zeros = (a | b | c | 1).leading_zeros();
    [(a << zeros >> 2) as i32, (b << zeros >> 2) as i32, (c << zeros >> 2) as i32]
}

/// A rise times one of the [`inverses`], or times a slope of theirs.
#[inline(always)]
pub(super) fn over_w(rise: i32, inverse: i32) -> i32 {
    mul_shift(rise << (31 - RISE_BITS), inverse << 1, 32)
}

/// Undoes [`over_w`], given the plane of the inverses at a pixel.
#[inline(always)]
pub(super) fn times_w(numerator: i32, inverse: i32) -> i32 {
    let w = (u32::MAX / (inverse as u32 >> 13 | 1)) << (RISE_BITS - 13);
    mul_shift(numerator, w as i32, 32)
}
