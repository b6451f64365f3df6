//! Fixed-point perspective for triangles that are not [shallow](super::shallow).
//!
//! At the far end of a floor, `1 / w` is a thousandth of its greatest value, and thousands of
//! pixels from the anchor. A slope of 32 bits would leave nothing of it, so these planes have 64.

use super::plane::{Plane, from_raw, raw};
use crate::geometry::{SUBPIXEL_BITS, ScreenVertex};
use crate::lanes::Lanes;
use crate::lanes::fixed_math::{fraction, mul_shift, reciprocal};

/// Each corner's `least_w / w`, with 29 fraction bits.
#[inline(always)]
pub(super) fn inverses(least_w: i32, w: [i32; 3]) -> [i32; 3] {
    w.map(|w| fraction(least_w as u64, w as u64) >> 1)
}

/// The plane through a value of up to 2²⁹ at each corner: its whole parts, and 32 more bits of each.
#[inline(never)]
pub(super) fn plane<L: Lanes>(corners: [&ScreenVertex<L>; 3], values: [i32; 3]) -> [Plane<L>; 2] {
    let [[ax, ay], [bx, by], [cx, cy]] = corners.map(|at| [at.x.lane(0), at.y.lane(0)]);
    let [x1, y1, x2, y2] = [(cy, ay), (ax, cx), (ay, by), (bx, ax)].map(|(a, b)| a.wrapping_sub(b));
    let product = |a: i32, b: i32| i64::from(a) * i64::from(b);
    let area = product(x1, y2).wrapping_sub(product(x2, y1));
    let zeros = (area | 1).leading_zeros();
    let inverse = reciprocal(((area << zeros) >> 32) as u32);
    // The rises over the area, and from them the slopes for each sub-pixel, in 2^(zeros - 64)ths.
    let [first, second] =
        [1, 2].map(|to| mul_shift(values[to].wrapping_sub(values[0]), inverse, 30));
    let slope = |a: i32, b: i32| {
        let slope = product(a, first).wrapping_add(product(b, second));
        if zeros < 32 { slope >> (32 - zeros) } else { slope << (zeros - 32) }
    };
    let (per_x, per_y) = (slope(x1, x2), slope(y1, y2));
    let to_centre =
        |at: i32| i64::from((1 << (SUBPIXEL_BITS - 1)) - (at & ((1 << SUBPIXEL_BITS) - 1)));
    let at_anchor = (i64::from(values[0]) << 32)
        .wrapping_add(per_x.wrapping_mul(to_centre(ax)))
        .wrapping_add(per_y.wrapping_mul(to_centre(ay)));
    let terms = [at_anchor, per_x << SUBPIXEL_BITS, per_y << SUBPIXEL_BITS];
    [32, 0].map(|shift| {
        let [at_anchor, per_x, per_y] = terms.map(|term| from_raw((term >> shift) as i32));
        Plane { at_anchor, per_x, per_y }
    })
}

/// What a plane's `fine` bits add to its value.
#[inline(always)]
pub(super) fn carry<L: Lanes>(fine: &Plane<L>, [dx, dy]: [L; 2]) -> i32 {
    let wide = |term: L| i64::from(raw(term) as u32);
    let row = wide(fine.at_anchor).wrapping_add(wide(fine.per_y) * i64::from(raw(dy)));
    (row.wrapping_add(wide(fine.per_x) * i64::from(raw(dx))) >> 32) as i32
}
