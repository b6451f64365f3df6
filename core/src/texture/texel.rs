//! How texels are stored.

use crate::format::{
    Bgra8, ColourFormat, Format, Grey8, Rgb8, Rgb565, Rgb565Swapped, Rgba8, Srgba8, Unit, Xrgb8888,
};
use crate::lanes::{Int, Lanes};

/// A way of storing texels: a colour format of whole bytes, or [`Paletted`].
pub trait TexelFormat: sealed::Sealed + Copy + Sync {
    /// The element of the slice that holds the texels.
    type Texel: Unit;

    /// For the two forms of RGB565, whether the bytes are swapped.
    #[doc(hidden)]
    const RGB565_SWAPPED: Option<bool> = None;

    /// Whether the texels are sRGB, whatever the sampler says.
    #[doc(hidden)]
    const SRGB: bool = false;

    /// The texels themselves, if their bytes are those of [`Rgba8`].
    #[doc(hidden)]
    #[inline(always)]
    fn as_rgba8(_: &[Self::Texel]) -> Option<&[[u8; 4]]> {
        None
    }

    /// The word that [`Rgba8`] has for the same colour.
    #[doc(hidden)]
    fn to_rgba8<L: Lanes>(self, word: Int<L>) -> Int<L>;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! colour_formats {
    ($($name:ident $((swapped: $swapped:literal))?),*) => {$(
        impl sealed::Sealed for $name {}

        impl TexelFormat for $name {
            type Texel = <Self as Format>::Unit;
            $(const RGB565_SWAPPED: Option<bool> = Some($swapped);)?

            #[inline(always)]
            fn to_rgba8<L: Lanes>(self, word: Int<L>) -> Int<L> {
                self.widen(word)
            }
        }
    )*};
}
colour_formats!(Bgra8, Rgb8, Xrgb8888, Grey8);
colour_formats!(Rgb565(swapped: false), Rgb565Swapped(swapped: true));

macro_rules! rgba8_formats {
    ($($name:ident: $texel:ty, $is_srgb:literal;)*) => {$(
        impl sealed::Sealed for $name {}

        impl TexelFormat for $name {
            type Texel = $texel;
            const SRGB: bool = $is_srgb;

            #[inline(always)]
            fn as_rgba8(texels: &[[u8; 4]]) -> Option<&[[u8; 4]]> {
                Some(texels)
            }

            #[inline(always)]
            fn to_rgba8<L: Lanes>(self, word: Int<L>) -> Int<L> {
                word
            }
        }
    )*};
}
rgba8_formats! {
    Rgba8: <Self as Format>::Unit, false;
    Srgba8: [u8; 4], true;
}

/// One byte for each texel, which indexes these [`Rgba8`] colours. An index past them gives the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paletted<'a>(pub &'a [[u8; 4]]);

impl sealed::Sealed for Paletted<'_> {}

impl TexelFormat for Paletted<'_> {
    type Texel = u8;

    #[inline(always)]
    fn to_rgba8<L: Lanes>(self, word: Int<L>) -> Int<L> {
        word.gather(self.0, Unit::word)
    }
}
