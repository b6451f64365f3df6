//! Colour formats.

use super::channels::quantise;
use super::{ChannelMasks, Content, Encoding, Format, formats};
use crate::lanes::{Int, Lanes};
use crate::math::{Rgba, Vec3};

/// A format for colours. A missing alpha reads as one; padding bits are written as zero.
pub trait ColourFormat: Format {
    #[doc(hidden)]
    const CONTENT: Content = Content::Unorm;

    /// The same format as a value.
    #[doc(hidden)]
    fn encoding(self) -> Encoding;
    /// `dither` is added before rounding, and is within ±½ of a UNORM step.
    #[doc(hidden)]
    fn pack<L: Lanes>(self, colour: Rgba<L>, dither: Option<L>) -> Int<L>;
    #[doc(hidden)]
    fn unpack<L: Lanes>(self, word: Int<L>) -> Rgba<L>;
    /// The word that [`Rgba8`] has for the same colour.
    #[doc(hidden)]
    fn widen<L: Lanes>(self, word: Int<L>) -> Int<L>;
    /// The bits that hold the wanted ones of red, green, blue and alpha.
    #[doc(hidden)]
    fn bits_of(self, wanted: [bool; 4]) -> u32;

    /// All of a pixel's words. Most formats use only the first.
    #[doc(hidden)]
    #[inline(always)]
    fn pack_words<L: Lanes>(self, colour: Rgba<L>) -> [Int<L>; 4] {
        if const { Self::CONTENT.has_four_words() } {
            return Self::CONTENT.encode_four(colour);
        }
        [self.pack(colour, None); 4]
    }

    #[doc(hidden)]
    #[inline(always)]
    fn unpack_words<L: Lanes>(self, words: [Int<L>; 4]) -> Rgba<L> {
        if const { Self::CONTENT.has_four_words() } {
            return Self::CONTENT.decode_four(words);
        }
        self.unpack(words[0])
    }
}

formats! {
    /// The bytes red, green, blue, alpha.
    Rgba8: [u8; 4];
    /// The bytes blue, green, red, alpha.
    Bgra8: [u8; 4];
    /// The bytes red, green, blue.
    Rgb8: [u8; 3];
    /// A `u32` that reads `0x00RRGGBB`, as most framebuffers and window systems have.
    Xrgb8888: u32;
    /// A `u16` with red in its high five bits, green in six and blue in the low five.
    Rgb565: u16;
    /// [`Rgb565`] with its two bytes swapped: on a little-endian CPU, the order of an SPI panel.
    Rgb565Swapped: u16;
    /// One byte of luma, by the weights of Rec. 601.
    Grey8: u8;
    /// One bit of luma. The leftmost pixel of a byte is its highest bit.
    Mono1: u8, PIXELS_PER_UNIT: u32 = 8;
}

impl super::sealed::Sealed for ChannelMasks {}

impl Format for ChannelMasks {
    type Unit = u32;
}

/// Formats of bit fields, each with the function that puts its bytes in order and back, and
/// the one that makes its [`Encoding`].
macro_rules! bit_fields {
    ($($name:ident: |$this:pat_param| $masks:expr, $order:ident, $encoding:expr;)*) => {$(
        impl ColourFormat for $name {
            fn encoding(self) -> Encoding {
                let $this = self;
                $encoding($masks)
            }

            #[inline(always)]
            fn pack<L: Lanes>(self, colour: Rgba<L>, dither: Option<L>) -> Int<L> {
                let $this = self;
                $order($masks.pack_fields(colour, dither))
            }

            #[inline(always)]
            fn unpack<L: Lanes>(self, word: Int<L>) -> Rgba<L> {
                let $this = self;
                $masks.unpack_fields($order(word))
            }

            #[inline(always)]
            fn widen<L: Lanes>(self, word: Int<L>) -> Int<L> {
                let $this = self;
                $masks.widen_fields($order(word))
            }

            #[inline(always)]
            fn bits_of(self, wanted: [bool; 4]) -> u32 {
                let $this = self;
                $order(Int::<f32>::splat($masks.field_bits(wanted) as i32)).lane(0) as u32
            }
        }
    )*};
}

const RGBA: ChannelMasks = ChannelMasks::known([0xff, 0xff00, 0xff_0000, 0xff00_0000]);
const BGRA: ChannelMasks = ChannelMasks::known([0xff_0000, 0xff00, 0xff, 0xff00_0000]);
const RGB: ChannelMasks = ChannelMasks::known([0xff, 0xff00, 0xff_0000, 0]);
const XRGB: ChannelMasks = ChannelMasks::known([0xff_0000, 0xff00, 0xff, 0]);
const RGB565: ChannelMasks = ChannelMasks::known([0xf800, 0x07e0, 0x001f, 0]);

bit_fields! {
    Rgba8: |_| RGBA, as_is, Encoding::Fields;
    Bgra8: |_| BGRA, as_is, Encoding::Fields;
    Rgb8: |_| RGB, as_is, Encoding::Fields;
    Xrgb8888: |_| XRGB, as_is, Encoding::Fields;
    Rgb565: |_| RGB565, as_is, Encoding::Fields;
    Rgb565Swapped: |_| RGB565, swapped, |_| Encoding::Rgb565Swapped;
    ChannelMasks: |masks| masks, as_is, Encoding::Fields;
}

#[inline(always)]
fn as_is<L: Lanes>(word: Int<L>) -> Int<L> {
    word
}

#[inline(always)]
fn swapped<L: Lanes>(word: Int<L>) -> Int<L> {
    (word & 0xff) << 8 | word >> 8 & 0xff
}

macro_rules! greys {
    ($($name:ident: $max:literal),*) => {$(
        impl ColourFormat for $name {
            fn encoding(self) -> Encoding {
                Encoding::$name
            }

            #[inline(always)]
            fn pack<L: Lanes>(self, colour: Rgba<L>, dither: Option<L>) -> Int<L> {
                let luma = colour.rgb().saturate().dot(Vec3::literal(0.299, 0.587, 0.114));
                quantise(luma, $max, dither)
            }

            #[inline(always)]
            fn unpack<L: Lanes>(self, word: Int<L>) -> Rgba<L> {
                Rgba::opaque(Vec3::all(L::from_unorm(word, $max)))
            }

            #[inline(always)]
            fn widen<L: Lanes>(self, word: Int<L>) -> Int<L> {
                word * (0xff_ffff / $max) | 0xff << 24
            }

            #[inline(always)]
            fn bits_of(self, [red, green, blue, _]: [bool; 4]) -> u32 {
                if red || green || blue { $max } else { 0 }
            }
        }
    )*};
}
greys!(Grey8: 255, Mono1: 1);
