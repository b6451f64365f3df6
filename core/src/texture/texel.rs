//! How texels are stored.

use super::floats::FloatTexels;
use crate::format::{
    Bgra8, ColourFormat, Format, Grey8, Rgb8, Rgb565, Rgb565Swapped, Rgba8, Spread565, Srgba8,
    Unit, Xrgb8888,
};
use crate::lanes::{Fixed, Int, Lanes};

/// A way of storing texels: a colour format of whole bytes or of floats, [`Paletted`] or an
/// [`Rgb565Palette`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a format of textures",
    note = "a depth buffer is read as a `DepthTexture`, and a buffer of integers by `Int::gather`"
)]
pub trait TexelFormat: Sealed + Copy + Sync {
    /// The element of the slice that holds the texels.
    type Texel: Unit;

    /// For the two forms of RGB565, whether the bytes are swapped.
    #[doc(hidden)]
    const RGB565_SWAPPED: Option<bool> = None;

    /// Whether the texels are sRGB, whatever the sampler says.
    #[doc(hidden)]
    const SRGB: bool = false;

    /// Whether the texels are floats.
    #[doc(hidden)]
    const FLOATS: bool = false;

    /// Whether the filters that work on bytes serve it.
    #[doc(hidden)]
    const FILTERS_BYTES: bool = !Self::SRGB && !Self::FLOATS;

    /// Whether a texel can be less than opaque.
    #[doc(hidden)]
    const HAS_ALPHA: bool = false;

    /// The texels themselves, if their bytes are those of [`Rgba8`].
    #[doc(hidden)]
    #[inline(always)]
    fn as_rgba8(_: &[Self::Texel]) -> Option<&[[u8; 4]]> {
        None
    }

    /// The texels themselves, if they are floats.
    #[doc(hidden)]
    #[inline(always)]
    fn as_floats(_: &[Self::Texel]) -> Option<FloatTexels<'_>> {
        None
    }

    /// A texel as the word that the next two methods take.
    #[doc(hidden)]
    #[inline(always)]
    fn word(texel: Self::Texel) -> u32 {
        texel.word()
    }

    /// The word that [`Rgba8`] has for the same colour.
    #[doc(hidden)]
    fn to_rgba8<L: Lanes>(self, word: Int<L>) -> Int<L>;

    /// The bits of the [`Spread565`] for the same colour.
    #[doc(hidden)]
    #[inline(always)]
    fn to_spread565(self, word: u32) -> u32 {
        let spread = match Self::RGB565_SWAPPED {
            Some(false) => Spread565::of(word as u16),
            Some(true) => Spread565::of((word as u16).swap_bytes()),
            None => {
                Spread565::of_rgba8(self.to_rgba8(Int::<Fixed>::splat(word as i32)).lane(0) as u32)
            }
        };
        spread.0
    }
}

pub trait Sealed {}

macro_rules! colour_formats {
    ($($name:ident $(($constant:ident: $kind:ty = $value:expr))?),*) => {$(
        impl Sealed for $name {}

        impl TexelFormat for $name {
            type Texel = <Self as Format>::Unit;
            $(const $constant: $kind = $value;)?

            #[inline(always)]
            fn to_rgba8<L: Lanes>(self, word: Int<L>) -> Int<L> {
                self.widen(word)
            }
        }
    )*};
}
colour_formats!(Bgra8(HAS_ALPHA: bool = true), Rgb8, Xrgb8888, Grey8);
colour_formats!(Rgb565(RGB565_SWAPPED: Option<bool> = Some(false)));
colour_formats!(Rgb565Swapped(RGB565_SWAPPED: Option<bool> = Some(true)));

macro_rules! rgba8_formats {
    ($($name:ident: $texel:ty, $is_srgb:literal;)*) => {$(
        impl Sealed for $name {}

        impl TexelFormat for $name {
            type Texel = $texel;
            const SRGB: bool = $is_srgb;
            const HAS_ALPHA: bool = true;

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

impl Sealed for Paletted<'_> {}

impl TexelFormat for Paletted<'_> {
    type Texel = u8;
    const HAS_ALPHA: bool = true;

    #[inline(always)]
    fn to_rgba8<L: Lanes>(self, word: Int<L>) -> Int<L> {
        word.gather(self.0, Unit::word)
    }
}

/// 256 [`Rgb565`] colours. A reference to it is a format with one byte for each texel, which a
/// [`ModelDraw`](crate::baked::ModelDraw) reads as quickly as `Rgb565` itself.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias("CLUT", "indexed colour"))]
pub struct Rgb565Palette([u32; 256]);

impl Rgb565Palette {
    /// Takes the first 256 colours. Any that are missing are black.
    pub const fn new(colours: &[u16]) -> Self {
        let (mut spread, mut index) = ([0; 256], 0);
        while index < colours.len() && index < spread.len() {
            spread[index] = Spread565::of(colours[index]).0;
            index += 1;
        }
        Self(spread)
    }
}

impl Sealed for &Rgb565Palette {}

impl TexelFormat for &Rgb565Palette {
    type Texel = u8;

    #[inline(always)]
    fn to_rgba8<L: Lanes>(self, word: Int<L>) -> Int<L> {
        Rgb565.widen(word.gather(&self.0, |spread| Spread565(spread).packed().into()))
    }

    #[inline(always)]
    fn to_spread565(self, word: u32) -> u32 {
        self.0[usize::from(word as u8)]
    }
}
