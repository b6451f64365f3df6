//! Choosing a mip level by area: the one on which a pixel covers about one texel.
//!
//! OpenGL goes by a pixel's longer side instead, which takes derivatives and blurs a slanted surface
//! more.

use super::vertex::{LitVertex, each, sides};
use crate::lanes::arithmetic::SUBPIXEL_BITS;
use crate::lanes::multiply::product;

/// Logarithms are to base 2, and have so many fraction bits.
pub(super) const LOG_BITS: u32 = 8;

/// The logarithm of a number that has `zeros` leading zeros, and is `normalised` without them. It is
/// linear between powers of two, and so up to 0.09 too low.
#[inline(always)]
pub(super) fn log_of_normalised(normalised: u32, zeros: u32) -> i32 {
    ((30 - zeros as i32) << LOG_BITS) + (normalised >> (31 - LOG_BITS)) as i32
}

#[inline(never)]
pub(super) fn log(value: u32) -> i32 {
    let zeros = (value | 1).leading_zeros();
    log_of_normalised(value << zeros, zeros)
}

/// The logarithm of twice a triangle's area.
#[inline(always)]
fn log_of_area(corners: [[i32; 2]; 3]) -> i32 {
    let [[x1, y1], [x2, y2]] = sides(corners);
    let area = product(x1, y2).wrapping_sub(product(x2, y1)).unsigned_abs();
    match (area >> 32) as u32 {
        0 => log(area as u32),
        1..0x1_0000 => log((area >> 16) as u32) + (16 << LOG_BITS),
        high => log(high) + (32 << LOG_BITS),
    }
}

/// The logarithm of a triangle's texels over its pixels. Takes that of the texture's texels.
#[inline(never)]
pub(super) fn density(corners: [LitVertex<'_>; 3], log_of_texels: i32) -> i32 {
    const UNITS: i32 = (2 * (16 - SUBPIXEL_BITS as i32)) << LOG_BITS;
    let [in_texture, on_screen] = [each(corners, LitVertex::uv), each(corners, LitVertex::place)];
    log_of_area(in_texture) + log_of_texels - log_of_area(on_screen) - UNITS
}

/// The nearest level for a density. Each level has a quarter of the texels.
#[inline(always)]
pub(super) fn level_for(density: i32, last: u32) -> u32 {
    (((density + (1 << LOG_BITS)) >> (LOG_BITS + 1)).max(0) as u32).min(last)
}
