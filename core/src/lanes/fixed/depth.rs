//! Depth in fixed point. It is Q30, carried in the bits of a [`Fixed`], and stops short of one.

use super::{Fixed, FixedPoint};
use crate::lanes::Int;
use crate::lanes::arithmetic::{DepthArithmetic, DepthStep, SUBPIXEL_BITS};
use crate::lanes::fixed_math::{from_float, mul_shift, product, saturate};

/// The greatest depth.
pub(super) const FAR_Q30: i32 = (1 << 30) - 1;
/// The fraction bits that Q30 has more than Q16.16.
const EXTRA_BITS: u32 = 14;

/// From a depth plane's value to the ordinary number that a shader sees.
#[inline(always)]
pub(crate) fn depth_to_q16(depth: i32) -> i32 {
    depth.clamp(0, FAR_Q30) >> EXTRA_BITS
}

impl DepthArithmetic<Fixed> for FixedPoint {
    #[inline(always)]
    fn to_depth(Fixed(unit): Fixed) -> Fixed {
        Fixed((unit << EXTRA_BITS).min(FAR_Q30))
    }

    /// The usual depth is `z / w / 2 + 1 / 2`, so no second division is needed.
    #[inline(always)]
    fn depth_from_zero(_: Fixed, Fixed(depth): Fixed, _: Fixed) -> Fixed {
        Fixed((depth.wrapping_sub(1 << 29).max(0) << 1).min(FAR_Q30))
    }

    #[inline(always)]
    fn apply_depth_range(Fixed(depth): Fixed, range: [f32; 2]) -> Fixed {
        let [near, far] = range.map(|end| from_float(end, 30).clamp(0, FAR_Q30));
        Fixed(mul_shift(far - near, depth, 30).wrapping_add(near))
    }

    #[inline]
    fn polygon_offset(
        [[x1, y1], [x2, y2]]: [[i32; 2]; 2],
        [a, b, c]: [Fixed; 3],
        factor: f32,
        units: f32,
        step: DepthStep,
    ) -> Fixed {
        let area = product(x1, y2).wrapping_sub(product(x2, y1));
        let (z1, z2) = (b.0.wrapping_sub(a.0), c.0.wrapping_sub(a.0));
        let slope = |p: i32, q: i32| {
            let rise = product(z1, p).wrapping_sub(product(z2, q)) << SUBPIXEL_BITS;
            i64::from(saturate(rise.checked_div(area).unwrap_or(0))).abs()
        };
        let step = match step {
            DepthStep::Of16Bits => 1 << EXTRA_BITS,
            // A depth plane drifts by up to one for each pixel, so less would be lost in it.
            DepthStep::OfFloat => 1 << 7,
        };
        let times = |value: i64, by: f32| (value * i64::from(from_float(by, 16))) >> 16;
        Fixed(saturate(times(slope(y2, y1).max(slope(x2, x1)), factor) + times(step, units)))
    }

    #[inline(always)]
    fn saturate_depth(Fixed(depth): Fixed) -> Fixed {
        Fixed(depth.clamp(0, FAR_Q30))
    }

    #[inline(always)]
    fn clamp_interpolated(depth: Fixed, _: Fixed, _: Fixed) -> Fixed {
        Self::saturate_depth(depth)
    }

    #[inline(always)]
    fn unorm16_key(Fixed(depth): Fixed) -> Int<Fixed> {
        Int(depth >> EXTRA_BITS).max(0).min(0xffff)
    }

    #[inline(always)]
    fn float_key(Fixed(depth): Fixed) -> Int<Fixed> {
        let depth = depth.clamp(0, FAR_Q30) as u32;
        let zeros = depth.leading_zeros();
        // The mantissa's leading one adds the last step to the exponent. It is rounded, so that a
        // depth such as 3/4 survives a division that is a little short.
        let bits = ((127 - zeros) << 23) + (((depth.wrapping_shl(zeros) >> 7) + 1) >> 1);
        Int(if depth == 0 { 0 } else { bits as i32 })
    }

    #[inline(always)]
    fn key_reaching_far(Fixed(unit): Fixed, key: Int<Fixed>, far_key: u32) -> Int<Fixed> {
        if unit >= 1 << 16 { Int(far_key as i32) } else { key }
    }

    /// Q16.16 has no bit to spare here, so the result must be the nearest.
    #[inline(always)]
    fn from_unorm16(Int(word): Int<Fixed>) -> Fixed {
        Fixed(word.wrapping_add(word >> 15))
    }
}
