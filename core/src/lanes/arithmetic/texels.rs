//! From texture coordinates to texel positions, and from their derivatives to a level of detail.

use super::FloatingPoint;
use crate::lanes::{Int, Lanes};

pub trait TexelArithmetic<L: Lanes> {
    /// Brings a coordinate into 0..=1 by repeating. NaN gives 0.
    fn repeat(coordinate: L) -> L;

    /// A coordinate within 0..=1, in 256ths of a texel of a texture that has `size` of them.
    fn texel_position(coordinate: L, size: Int<L>) -> Int<L>;

    /// The LOD, in 256ths of a mip level: `log2` of the longer derivative, measured in texels. It
    /// may be `None` if the texture is magnified in every lane.
    fn lod(size: [u32; 2], ddx: [L; 2], ddy: [L; 2]) -> Option<Int<L>>;
}

impl<L: Lanes<Scalar = f32>> TexelArithmetic<L> for FloatingPoint {
    #[inline(always)]
    fn repeat(coordinate: L) -> L {
        coordinate.fract().max(L::zero())
    }

    #[inline(always)]
    fn texel_position(coordinate: L, size: Int<L>) -> Int<L> {
        Int::truncate(coordinate * L::from_int(size << 8))
    }

    #[inline(always)]
    fn lod(size: [u32; 2], ddx: [L; 2], ddy: [L; 2]) -> Option<Int<L>> {
        let width = L::from_int(Int::splat(size[0] as i32));
        let height = L::from_int(Int::splat(size[1] as i32));
        let (ddx, ddy) = ([ddx[0] * width, ddx[1] * height], [ddy[0] * width, ddy[1] * height]);
        let squared = L::dot(ddx, ddx).max(L::dot(ddy, ddy));
        if !squared.greater(L::one()).any() {
            return None;
        }
        // A float's bits are its logarithm, with a straight line between powers of two. A parabola
        // through the same points corrects that to within 1/256 of a level.
        let straight = (squared.max(L::one()).to_bits() - (127 << 23)) >> 8;
        let fraction = straight & 0x7fff;
        let bulge = (fraction.short_mul(fraction ^ 0x7fff) >> 15).short_mul(89);
        Some((straight + (bulge >> 8) + 128) >> 8)
    }
}
