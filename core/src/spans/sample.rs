//! Reading a texture at a coordinate in Q32, which repeats it by wrapping round.
//!
//! A texel that is less than half opaque is cut out, and gives `None`.

use super::config::Config;
use crate::format::{Rounding, Spread565};
use crate::lanes::{Fixed, Int};
use crate::texture::{RawLevel, TexelFormat};

#[inline(always)]
fn to_rgba8<F: TexelFormat>(level: &RawLevel<'_, F>, texel: u32) -> u32 {
    level.format.to_rgba8(Int::<Fixed>::splat(texel as i32)).lane(0) as u32
}

#[inline(always)]
fn is_solid(rgba8: u32) -> bool {
    rgba8 >> 24 >= 128
}

#[inline(always)]
pub(super) fn sample_rgb565<K: Config>(
    level: &RawLevel<'_, K::Texels>,
    uv: [u32; 2],
    rounding: &Rounding,
) -> Option<Spread565> {
    if K::Texels::HAS_ALPHA {
        return sample_rgba8::<K>(level, uv).map(Spread565::of_rgba8);
    }
    if !K::BILINEAR {
        let texel = level.nearest(uv);
        return Some(Spread565(level.format.to_spread565(texel)));
    }
    let (texels, fractions) = level.four_nearest(uv);
    let [right, lower] = [fractions[0] >> 11, fractions[1] >> 11];
    let both = (right * lower + 16) >> 5;
    let term =
        |index: usize, weight: u32| level.format.to_spread565(texels[index]).wrapping_mul(weight);
    let upper_row = term(0, 32 + both - right - lower) + term(1, right - both);
    Some(Spread565::of_weighted_sum(upper_row + term(2, lower - both) + term(3, both), rounding))
}

/// Gives the word of an `Rgba8`.
#[inline(always)]
pub(super) fn sample_rgba8<K: Config>(
    level: &RawLevel<'_, K::Texels>,
    uv: [u32; 2],
) -> Option<u32> {
    let colour = if K::BILINEAR {
        let (texels, [right, lower]) = level.four_nearest(uv);
        let colour = |index: usize| to_rgba8(level, texels[index]);
        let rows = [mix(colour(0), colour(1), right >> 8), mix(colour(2), colour(3), right >> 8)];
        mix(rows[0], rows[1], lower >> 8)
    } else {
        to_rgba8(level, level.nearest(uv))
    };
    (!K::Texels::HAS_ALPHA || is_solid(colour)).then_some(colour)
}

/// Mixes all four bytes, two at a time, by a weight in 256ths.
#[inline(always)]
fn mix(from: u32, to: u32, weight: u32) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    let two =
        |from: u32, to: u32| (from & EVEN) * (256 - weight) + (to & EVEN) * weight + 0x80_0080;
    two(from, to) >> 8 & EVEN | two(from >> 8, to >> 8) & !EVEN
}
