//! The level of detail (LOD): how many times the texture must be halved for a texel to match a pixel.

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
