//! Formats that hold numbers as they are, not as UNORMs from 0 to 1.

use super::half::{from_half_bits, to_half_bits};
use super::{ColourFormat, Encoding, Rgba8, formats};
use crate::lanes::arithmetic::Conversion;
use crate::lanes::{Int, Lanes};
use crate::math::Rgba;

/// What a colour format's pixels hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    /// Channels from 0 to 1, in one word.
    Unorm,
    Float,
    /// A word for each channel.
    FourFloats,
    /// Likewise, with 16 bits in each word.
    FourHalves,
    /// Carried in the bits of red, and never mixed.
    Integer,
}

impl Content {
    #[inline(always)]
    pub(crate) const fn has_four_words(self) -> bool {
        matches!(self, Self::FourFloats | Self::FourHalves)
    }

    /// The words of a pixel that [has four](Self::has_four_words).
    #[inline(always)]
    pub(crate) fn encode_four<L: Lanes>(self, Rgba { r, g, b, a }: Rgba<L>) -> [Int<L>; 4] {
        if self == Self::FourHalves {
            return [to_half_bits(r), to_half_bits(g), to_half_bits(b), to_half_bits(a)];
        }
        [to_float_bits(r), to_float_bits(g), to_float_bits(b), to_float_bits(a)]
    }

    /// The inverse of [`encode_four`](Self::encode_four).
    #[inline(always)]
    pub(crate) fn decode_four<L: Lanes>(self, [r, g, b, a]: [Int<L>; 4]) -> Rgba<L> {
        if self == Self::FourHalves {
            return Rgba::new(
                from_half_bits(r),
                from_half_bits(g),
                from_half_bits(b),
                from_half_bits(a),
            );
        }
        Rgba::new(from_float_bits(r), from_float_bits(g), from_float_bits(b), from_float_bits(a))
    }
}

formats! {
    /// Red alone as an `f32`, which is not clamped. A fixed-point shader converts to it with
    /// floating-point operations.
    R32F: f32;
    /// Red, green, blue and alpha, each as [`R32F`] has red.
    Rgba32F: [f32; 4];
    /// Red, green, blue and alpha as the bits of 16-bit floats, which have three digits and reach
    /// 65504. Greater numbers become infinite.
    #[doc(alias("half", "f16"))]
    Rgba16F: [u16; 4];
    /// The bits of a shader's [`Int`]. They are not blended, dithered or averaged.
    #[doc(alias = "R32UI")]
    R32U: u32;
}

#[inline(always)]
pub(crate) fn to_float_bits<L: Lanes>(value: L) -> Int<L> {
    L::Arithmetic::to_float_bits(value)
}

#[inline(always)]
pub(crate) fn from_float_bits<L: Lanes>(bits: Int<L>) -> L {
    L::Arithmetic::from_float_bits(bits)
}

macro_rules! red_words {
    ($($name:ident: $content:ident, $to_bits:path, $from_bits:path;)*) => {$(
        impl ColourFormat for $name {
            const CONTENT: Content = Content::$content;

            fn encoding(self) -> Encoding {
                Encoding::$name
            }

            #[inline(always)]
            fn pack<L: Lanes>(self, colour: Rgba<L>, _: Option<L>) -> Int<L> {
                $to_bits(colour.r)
            }

            #[inline(always)]
            fn unpack<L: Lanes>(self, word: Int<L>) -> Rgba<L> {
                Rgba::new($from_bits(word), L::zero(), L::zero(), L::one())
            }

            #[inline(always)]
            fn widen<L: Lanes>(self, word: Int<L>) -> Int<L> {
                Rgba8.pack(self.unpack(word), None)
            }

            #[inline(always)]
            fn bits_of(self, [red, ..]: [bool; 4]) -> u32 {
                if red { u32::MAX } else { 0 }
            }
        }
    )*};
}

red_words! {
    R32F: Float, to_float_bits, from_float_bits;
    Rgba32F: FourFloats, to_float_bits, from_float_bits;
    Rgba16F: FourHalves, to_half_bits, from_half_bits;
    R32U: Integer, L::to_bits, L::from_bits;
}
