//! A texel times the light, rounded or dithered to a pixel.
//!
//! Light is in Q25. Interpolation can take it up to 1/500 beyond 0 or 1, and nothing here clamps it.
//! Rounding absorbs that, as every threshold is over an eighth of a step from the next whole one.

use super::config::{Config, Shading};
use crate::format::{ColourFormat, Rgba8, Rounding, Spread565, Srgba8};
use crate::lanes::{Fixed, Int, Scalar};
use crate::math::Rgba;
use crate::registers::opaque;
use crate::texture::TexelFormat;

pub(super) const LIGHT_BITS: u32 = 25;

/// Bayer's matrix.
pub(super) const RANKS: [[u8; 4]; 4] =
    [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// What is added to the channels of four pixels in a row before they are cut to whole steps: a
/// byte for each, in 64ths of a step.
#[derive(Clone, Copy)]
pub(super) struct Thresholds(u32);

impl Thresholds {
    /// From a pixel of the frame on.
    #[inline(always)]
    pub fn at<K: Config>([x, y]: [u32; 2]) -> Self {
        const fn row(y: usize) -> u32 {
            3 * u32::from_le_bytes(RANKS[y]) + 0x0909_0909
        }
        const ROWS: [u32; 4] = [row(0), row(1), row(2), row(3)];
        Self(if K::DITHER { ROWS[y as usize % 4].rotate_right(8 * x) } else { 0x2020_2020 })
    }

    #[inline(always)]
    pub fn next(&mut self) -> u32 {
        let first = self.0 & 0xff;
        self.0 = self.0.rotate_right(8);
        first
    }
}

/// What [`to_rgb565`] expects to have been added to the light, so that cutting it short rounds it.
#[inline(always)]
pub(super) fn light_bias<K: Config, S: Shading>() -> u32 {
    if S::IS_GREY { 1 << (LIGHT_BITS - if K::DITHER { 7 } else { 6 }) } else { 0 }
}

#[inline(always)]
pub(super) fn to_rgb565<K: Config, S: Shading>(
    texel: Spread565,
    light: [u32; 3],
    threshold: u32,
    rounding: &Rounding,
) -> u16 {
    if S::IS_GREY && !K::DITHER {
        let product = texel.0.wrapping_mul(light[0] >> (LIGHT_BITS - 5));
        return Spread565::of_weighted_sum(product, rounding).packed();
    }
    let channels = texel.channels();
    if S::IS_GREY {
        // Five bits of light would leave bands of their own. Six fit only if green goes apart.
        let light = light[0] >> (LIGHT_BITS - 6);
        let red_and_blue = texel.red_and_blue() * light + (threshold << 11 | threshold);
        let green = channels[1] * light + threshold;
        return (red_and_blue >> 6 & 0xf81f | green >> 6 << 5) as u16;
    }
    let lit = |index: usize| {
        let exact = channels[index].wrapping_mul(light[index]);
        exact.wrapping_add(threshold << (LIGHT_BITS - 6)) >> LIGHT_BITS
    };
    // Merging the two shifts of a field takes a mask, and the untextured loop has no register for it.
    let field = |index: usize| if S::IS_TEXTURED { lit(index) } else { opaque(lit(index)) };
    (field(0) << 11 | field(1) << 5 | lit(2)) as u16
}

/// For any other target. Takes the word of an `Rgba8`.
#[inline(always)]
pub(super) fn to_colour<K: Config>(texel: u32, light: [u32; 3]) -> Rgba<Fixed> {
    let texel = Int::<Fixed>::splat(texel as i32);
    let Rgba { r, g, b, .. } =
        if K::Texels::SRGB { Srgba8.unpack(texel) } else { Rgba8.unpack(texel) };
    let lit = |channel: Fixed, index: usize| {
        // Full light is 1023/1024, which this takes to one.
        let light = light[index] as i32 >> (LIGHT_BITS - 14);
        Fixed::from_raw(channel.raw().wrapping_mul(light + (light >> 10)) >> 14)
    };
    Rgba::new(lit(r, 0), lit(g, 1), lit(b, 2), Fixed::ONE)
}
