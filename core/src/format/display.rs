//! The colour formats as `embedded-graphics` knows them.

use embedded_graphics_core::pixelcolor::raw::RawU16;
use embedded_graphics_core::pixelcolor::{self, BinaryColor, Gray8, Rgb888};
use embedded_graphics_core::prelude::*;

use super::{
    Bgra8, ChannelMasks, ColourFormat, Grey8, Mono1, Rgb8, Rgb565, Rgb565Swapped, Rgba8, Xrgb8888,
};
use crate::lanes::{Fixed, Int};

/// A colour format's counterpart in `embedded-graphics`, which has no alpha: that is dropped on the
/// way out, and opaque on the way in.
pub trait DisplayFormat: ColourFormat {
    /// `Rgb565`, `Gray8` or `BinaryColor` where the format matches one, and otherwise `Rgb888`.
    type Colour: PixelColor;

    #[doc(hidden)]
    fn to_colour(self, word: u32) -> Self::Colour;
    #[doc(hidden)]
    fn to_word(self, colour: Self::Colour) -> u32;
}

macro_rules! display_formats {
    ($($($format:ty),+ => $colour:ty: $to_colour:expr, $to_word:expr;)*) => {$($(
        impl DisplayFormat for $format {
            type Colour = $colour;

            #[inline(always)]
            fn to_colour(self, word: u32) -> $colour {
                $to_colour(self, word)
            }

            #[inline(always)]
            fn to_word(self, colour: $colour) -> u32 {
                $to_word(self, colour)
            }
        }
    )+)*};
}

display_formats! {
    Rgba8, Bgra8, Rgb8, Xrgb8888, ChannelMasks => Rgb888: to_rgb888, from_rgb888;
    Rgb565 => pixelcolor::Rgb565:
        |_, word| RawU16::new(word as u16).into(),
        |_, colour| u32::from(IntoStorage::into_storage(colour));
    Rgb565Swapped => pixelcolor::Rgb565:
        |_, word| RawU16::new((word as u16).swap_bytes()).into(),
        |_, colour| u32::from(u16::swap_bytes(IntoStorage::into_storage(colour)));
    Grey8 => Gray8: |_, word| Gray8::new(word as u8), |_, grey| u32::from(Gray8::luma(&grey));
    Mono1 => BinaryColor: |_, word| BinaryColor::from(word != 0), |_, bit| u32::from(BinaryColor::is_on(bit));
}

#[inline(always)]
fn to_rgb888(format: impl ColourFormat, word: u32) -> Rgb888 {
    let [r, g, b, _] = format.widen(Int::<Fixed>::splat(word as i32)).lane(0).to_le_bytes();
    Rgb888::new(r, g, b)
}

#[inline(always)]
fn from_rgb888(format: impl ColourFormat, colour: Rgb888) -> u32 {
    let word = i32::from_le_bytes([colour.r(), colour.g(), colour.b(), 255]);
    format.pack(Rgba8.unpack(Int::<Fixed>::splat(word)), None).lane(0) as u32
}
