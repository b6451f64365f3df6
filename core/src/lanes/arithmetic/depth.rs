//! Depth, from a projected vertex to the key that a depth buffer stores.
//!
//! Inside the pipeline a depth runs from 0 to 1 in the arithmetic's *depth form*. For floats that is
//! the plain number. Fixed point keeps Q30 in the bits of a `Fixed`, since 16 fraction bits are too
//! few to step across a triangle. Every `depth` below is in that form.

use super::{FloatingPoint, PIXEL};
use crate::lanes::{Int, Lanes};

/// The least difference that a depth format is sure to keep.
#[derive(Clone, Copy, PartialEq)]
pub enum DepthStep {
    /// One of 65535.
    Of16Bits,
    /// The last place of an `f32`.
    OfFloat,
}

pub trait DepthArithmetic<L: Lanes> {
    /// From an ordinary number within 0..=1 to the depth form.
    fn to_depth(unit: L) -> L;

    /// The depth of a point whose clip `z` runs from 0 to `w`, not from `-w`. Takes that `z`, and the
    /// depth and the last word that the usual projection has given the point.
    fn depth_from_zero(clip_z: L, depth: L, w_or_inverse: L) -> L;

    /// Maps 0..=1 to a depth range, whose ends are clamped to 0..=1.
    fn apply_depth_range(depth: L, range: [f32; 2]) -> L;

    /// The polygon offset of a triangle: `factor` times its steeper depth slope, plus `units` times
    /// `step`. `edges` run from its first vertex to the other two, in sub-pixels.
    fn polygon_offset(
        edges: [[i32; 2]; 2],
        depths: [L::Scalar; 3],
        factor: f32,
        units: f32,
        step: DepthStep,
    ) -> L::Scalar;

    /// Clamps to 0..=1.
    fn saturate_depth(depth: L) -> L;

    /// Clamps the value of a depth plane, which rounding can take out of range on a sliver. Floats
    /// are held between the triangle's `least` and `greatest` depth, and fixed point within 0..=1.
    fn clamp_interpolated(depth: L, least: L, greatest: L) -> L;

    /// The depth as a 16-bit UNORM. Fixed point clamps it; a float must be within 0..=1.
    fn unorm16_key(depth: L) -> Int<L>;

    /// The depth as the bits of an `f32`, under the same terms.
    fn float_key(depth: L) -> Int<L>;

    /// `key`, which was made from `unit`, but exactly `far_key` where that is one or more.
    fn key_reaching_far(unit: L, key: Int<L>, far_key: u32) -> Int<L>;

    /// From a 16-bit UNORM to the nearest ordinary number.
    fn from_unorm16(word: Int<L>) -> L;
}

impl<L: Lanes<Scalar = f32>> DepthArithmetic<L> for FloatingPoint {
    #[inline(always)]
    fn to_depth(unit: L) -> L {
        unit
    }

    #[inline(always)]
    fn depth_from_zero(clip_z: L, _: L, inverse_w: L) -> L {
        (clip_z * inverse_w).saturate()
    }

    #[inline(always)]
    fn apply_depth_range(depth: L, [near, far]: [f32; 2]) -> L {
        L::literal(near).saturate().lerp(L::literal(far).saturate(), depth).saturate()
    }

    #[inline]
    fn polygon_offset(
        [[x1, y1], [x2, y2]]: [[i32; 2]; 2],
        [a, b, c]: [f32; 3],
        factor: f32,
        units: f32,
        step: DepthStep,
    ) -> f32 {
        let area = (i64::from(x1) * i64::from(y2)).wrapping_sub(i64::from(x2) * i64::from(y1));
        let per_pixel = if area == 0 { 0.0 } else { PIXEL as f32 / area.unsigned_abs() as f32 };
        let rise = |p: i32, q: i32| ((b - a) * p as f32 - (c - a) * q as f32).abs();
        let step = match step {
            DepthStep::Of16Bits => 1.0 / 65535.0,
            DepthStep::OfFloat => {
                let farthest = Lanes::max(Lanes::max(a, b), c);
                f32::from_bits(farthest.to_bits() & f32::INFINITY.to_bits()) * f32::EPSILON
            }
        };
        rise(y2, y1).max(rise(x2, x1)) * per_pixel * factor + step * units
    }

    #[inline(always)]
    fn saturate_depth(depth: L) -> L {
        depth.saturate()
    }

    #[inline(always)]
    fn clamp_interpolated(depth: L, least: L, greatest: L) -> L {
        depth.clamp(least, greatest)
    }

    #[inline(always)]
    fn unorm16_key(depth: L) -> Int<L> {
        Int::round(depth * 65535.0)
    }

    #[inline(always)]
    fn float_key(depth: L) -> Int<L> {
        depth.to_bits()
    }

    #[inline(always)]
    fn key_reaching_far(_: L, key: Int<L>, _: u32) -> Int<L> {
        key
    }

    #[inline(always)]
    fn from_unorm16(word: Int<L>) -> L {
        L::from_int(word) / 65535.0
    }
}
