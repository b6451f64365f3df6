//! Colours stored as sRGB, by the curves of OpenGL 3.3, sections 3.8.17 and 4.1.8.

use super::{ColourFormat, Encoding, Rgba8, formats};
use crate::lanes::arithmetic::Conversion;
use crate::lanes::{Int, Lanes};
use crate::math::Rgba;

formats! {
    /// The bytes of [`Rgba8`], with red, green and blue encoded as sRGB.
    ///
    /// Shaders, filters and blending see linear light: it is decoded on reading and encoded on
    /// writing.
    #[doc(alias = "SRGB8_ALPHA8")]
    Srgba8: [u8; 4];
}

impl ColourFormat for Srgba8 {
    fn encoding(self) -> Encoding {
        Encoding::Srgba8
    }

    #[inline(always)]
    fn pack<L: Lanes>(self, colour: Rgba<L>, dither: Option<L>) -> Int<L> {
        Rgba8.pack(colour.to_srgb(), dither)
    }

    #[inline(always)]
    fn unpack<L: Lanes>(self, word: Int<L>) -> Rgba<L> {
        let alpha = L::from_unorm(word.unsigned_shr(24), 255);
        Rgba::new(decode(word), decode(word >> 8), decode(word >> 16), alpha)
    }

    #[inline(always)]
    fn widen<L: Lanes>(self, word: Int<L>) -> Int<L> {
        word
    }

    #[inline(always)]
    fn bits_of(self, wanted: [bool; 4]) -> u32 {
        Rgba8.bits_of(wanted)
    }
}

/// The linear value of a word's lowest byte.
#[inline(always)]
fn decode<L: Lanes>(word: Int<L>) -> L {
    static FLOAT: [u32; 256] = table(false);
    static Q16: [u32; 256] = table(true);
    L::Arithmetic::look_up(word & 0xff, &FLOAT, &Q16)
}

/// The bits of each byte's linear value, in Q16.16 or as an `f32`.
const fn table(is_q16: bool) -> [u32; 256] {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        let light = to_linear(byte as f64 / 255.0);
        table[byte] =
            if is_q16 { (light * 65536.0 + 0.5) as u32 } else { (light as f32).to_bits() };
        byte += 1;
    }
    table
}

const fn to_linear(encoded: f64) -> f64 {
    if encoded <= 0.04045 {
        return encoded / 12.92;
    }
    // The power 2.4 is the square times the square's fifth root, which Newton's method finds.
    let base = (encoded + 0.055) / 1.055;
    let (square, mut root, mut steps) = (base * base, 1.0, 16);
    while steps > 0 {
        root = (4.0 * root + square / (root * root * root * root)) / 5.0;
        steps -= 1;
    }
    square * root
}
