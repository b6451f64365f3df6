//! Between the lane type, which is `Fixed`, and the integers that it holds.

use crate::geometry::ScreenVertex;
use crate::lanes::{Int, Lanes};

#[inline(always)]
pub(super) fn raw<L: Lanes>(value: L) -> i32 {
    value.to_bits().lane(0)
}

#[inline(always)]
pub(super) fn from_raw<L: Lanes>(raw: i32) -> L {
    L::from_bits(Int::splat(raw))
}

/// A vertex's `x` and `y` in sub-pixels.
#[inline(always)]
pub(super) fn position<L: Lanes>(vertex: &ScreenVertex<L>) -> [i32; 2] {
    [vertex.x.lane(0), vertex.y.lane(0)]
}

/// Each vertex's clip `w` in Q16.16. It is positive.
#[inline(always)]
pub(super) fn clip_w<L: Lanes>([a, b, c]: [&ScreenVertex<L>; 3]) -> [i32; 3] {
    [raw(a.w_or_inverse), raw(b.w_or_inverse), raw(c.w_or_inverse)]
}
