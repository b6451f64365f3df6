//! Texel positions and the level of detail, from Q16.16 texture coordinates.

use super::{Fixed, FixedPoint};
use crate::lanes::arithmetic::TexelArithmetic;
use crate::lanes::fixed_math::log2;
use crate::lanes::{Int, Lanes};

impl TexelArithmetic<Fixed> for FixedPoint {
    #[inline(always)]
    fn repeat(coordinate: Fixed) -> Fixed {
        coordinate.fract()
    }

    #[inline(always)]
    fn texel_position(Fixed(coordinate): Fixed, Int(size): Int<Fixed>) -> Int<Fixed> {
        Int(coordinate.wrapping_mul(size) >> 8)
    }

    #[inline(always)]
    fn lod(size: [u32; 2], ddx: [Fixed; 2], ddy: [Fixed; 2]) -> Option<Int<Fixed>> {
        Some(Int(lod(size, ddx.map(Fixed::raw), ddy.map(Fixed::raw))))
    }
}

fn lod(size: [u32; 2], ddx: [i32; 2], ddy: [i32; 2]) -> i32 {
    // Texels are counted in Q12, so that the squares of all useful lengths fit, in Q24.
    let square = |derivative: i32, size: u32| {
        let texels = ((u64::from(derivative.unsigned_abs()) * u64::from(size)) >> 4).min(1 << 30);
        texels * texels
    };
    let squared_length = |[u, v]: [i32; 2]| square(u, size[0]) + square(v, size[1]);
    let squared = squared_length(ddx).max(squared_length(ddy));
    let dropped = 32u32.saturating_sub(squared.leading_zeros());
    let log_q16 = log2((squared >> dropped) as u32) + ((dropped as i32 - 24) << 16);
    // Half the logarithm is that of the root.
    (log_q16 + 256) >> 9
}
