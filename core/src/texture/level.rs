//! The level of detail: how many times the texture must be halved for a texel to match a pixel.

use crate::lanes::{Int, Lanes, fixed_math};
use crate::math::Vec2;

/// `log2` of the longer derivative, measured in texels, in 256ths; or `None` where the texture is
/// magnified in every lane.
#[inline(always)]
pub(super) fn from_derivatives<L: Lanes>(
    size: [u32; 2],
    ddx: Vec2<L>,
    ddy: Vec2<L>,
) -> Option<Int<L>> {
    if L::FIXED {
        let raw = |d: Vec2<L>| [d.x.to_bits().lane(0), d.y.to_bits().lane(0)];
        return Some(Int::splat(in_fixed_point(size, raw(ddx), raw(ddy))));
    }
    let size =
        Vec2::new(L::from_int((size[0] as i32).into()), L::from_int((size[1] as i32).into()));
    let (ddx, ddy) = (ddx * size, ddy * size);
    let squared = ddx.dot(ddx).max(ddy.dot(ddy));
    if !squared.greater(L::one()).any() {
        return None;
    }
    let squared = squared.max(L::one()).to_bits();
    // A float's bits are its logarithm, with a straight line between powers of two. A parabola
    // through the same points corrects that to within 1/256 of a level.
    let straight = (squared - (127 << 23)) >> 8;
    let fraction = straight & 0x7fff;
    let bulge = ((fraction * (fraction ^ 0x7fff)) >> 15) * 89;
    Some((straight + (bulge >> 8) + 128) >> 8)
}

fn in_fixed_point(size: [u32; 2], ddx: [i32; 2], ddy: [i32; 2]) -> i32 {
    // Texels with 12 fraction bits, so that the squares of all useful lengths fit.
    let square = |d: i32, size: u32| {
        let texels = ((u64::from(d.unsigned_abs()) * u64::from(size)) >> 4).min(1 << 30);
        texels * texels
    };
    let length = |[u, v]: [i32; 2]| square(u, size[0]) + square(v, size[1]);
    let squared = length(ddx).max(length(ddy));
    let dropped = 32u32.saturating_sub(squared.leading_zeros());
    let log = fixed_math::log2((squared >> dropped) as u32) + ((dropped as i32 - 24) << 16);
    (log + 256) >> 9
}
