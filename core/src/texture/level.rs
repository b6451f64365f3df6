//! The level of detail (LOD): how many times the texture must be halved for a texel to match a pixel.

use super::Sampler;
use crate::lanes::arithmetic::TexelArithmetic;
use crate::lanes::{Int, Lanes};
use crate::math::Vec2;

/// `log2` of the longer derivative, measured in texels, in 256ths of a mip level. It may be `None`
/// if the texture is magnified in every lane.
#[inline(always)]
pub(super) fn from_derivatives<L: Lanes>(
    size: [u32; 2],
    ddx: Vec2<L>,
    ddy: Vec2<L>,
) -> Option<Int<L>> {
    L::Arithmetic::lod(size, ddx.to_array(), ddy.to_array())
}

/// A level of detail, rounded down to 256ths.
#[inline(always)]
pub(super) fn in_256ths<L: Lanes>(lod: L) -> Int<L> {
    (lod.clamp(L::literal(-16.0), L::literal(16.0)) * 256.0).to_int()
}

impl Sampler {
    /// A level of detail after the bias and the limits, in 256ths.
    #[inline(always)]
    pub(super) fn adjusted<L: Lanes>(&self, lod: L) -> Int<L> {
        let [least, greatest] = self.level_limits.map(i32::from);
        in_256ths(lod + self.level_bias).short_max(least).short_min(greatest)
    }
}
