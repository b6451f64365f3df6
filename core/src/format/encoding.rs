//! Formats as values, so that the tiled engine is compiled once for all of them.

use super::{
    Bgra8, ChannelMasks, ColourFormat, Content, Depth16, Depth32F, DepthFormat, DepthStep, Grey8,
    Mono1, R32F, R32U, Rgb565Swapped, Rgba8, Rgba16F, Rgba32F, Srgba8, Xrgb8888,
};
use crate::lanes::{Int, Lanes};
use crate::math::Rgba;

/// The conversion between colours and a pixel's word. A [`ColourFormat`] knows it when it is
/// compiled, and an [`Encoding`] at run time.
pub(crate) trait Encode: Copy {
    fn content(self) -> Content;
    /// `dither` is added before rounding, and is within ±½ of a UNORM step.
    fn encode<L: Lanes>(self, colour: Rgba<L>, dither: Option<L>) -> Int<L>;
    fn decode<L: Lanes>(self, word: Int<L>) -> Rgba<L>;
    /// The bits that hold the wanted ones of red, green, blue and alpha.
    fn channel_bits(self, wanted: [bool; 4]) -> u32;
}

impl<F: ColourFormat> Encode for F {
    #[inline(always)]
    fn content(self) -> Content {
        F::CONTENT
    }

    #[inline(always)]
    fn encode<L: Lanes>(self, colour: Rgba<L>, dither: Option<L>) -> Int<L> {
        self.pack(colour, dither)
    }

    #[inline(always)]
    fn decode<L: Lanes>(self, word: Int<L>) -> Rgba<L> {
        self.unpack(word)
    }

    #[inline(always)]
    fn channel_bits(self, wanted: [bool; 4]) -> u32 {
        self.bits_of(wanted)
    }
}

/// Any colour format, apart from the size of its pixels.
#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    /// A bit field for each channel, as most formats have.
    Fields(ChannelMasks),
    Rgb565Swapped,
    Srgba8,
    Grey8,
    Mono1,
    R32F,
    Rgba32F,
    Rgba16F,
    R32U,
}

/// Evaluates an expression for the format that an encoding stands for.
macro_rules! with_format {
    ($encoding:expr, |$format:ident| $work:expr) => {
        with_format!($encoding, $format, $work, Rgb565Swapped Srgba8 Grey8 Mono1 R32F Rgba32F Rgba16F R32U)
    };
    ($encoding:expr, $format:ident, $work:expr, $($name:ident)*) => {
        match $encoding {
            Encoding::Fields($format) => $work,
            $(Encoding::$name => {
                let $format = $name;
                $work
            })*
        }
    };
}

/// All formats share one function for each direction.
impl Encode for Encoding {
    #[inline(always)]
    fn content(self) -> Content {
        with_format!(self, |format| format.content())
    }

    #[inline(always)]
    fn encode<L: Lanes>(self, colour: Rgba<L>, dither: Option<L>) -> Int<L> {
        crate::out_of_line!(L, move || with_format!(self, |format| format.pack(colour, dither)))
    }

    #[inline(always)]
    fn decode<L: Lanes>(self, word: Int<L>) -> Rgba<L> {
        crate::out_of_line!(L, move || with_format!(self, |format| format.unpack(word)))
    }

    fn channel_bits(self, wanted: [bool; 4]) -> u32 {
        with_format!(self, |format| format.bits_of(wanted))
    }
}

/// The bytes of [`Rgba8`], of which alpha may be padding. With red and blue swapped beforehand, this
/// serves all the usual 32-bit formats, and its shifts are constants.
#[derive(Clone, Copy)]
pub(crate) struct Rgba8Like {
    pub is_bgr: bool,
    written_bits: u32,
}

impl Encoding {
    #[inline]
    pub(crate) fn as_rgba8(self) -> Option<Rgba8Like> {
        let is_bgr = self == Bgra8.encoding() || self == Xrgb8888.encoding();
        let written_bits = if self == Xrgb8888.encoding() { 0x00ff_ffff } else { u32::MAX };
        (is_bgr || self == Rgba8.encoding()).then_some(Rgba8Like { is_bgr, written_bits })
    }
}

impl Encode for Rgba8Like {
    #[inline(always)]
    fn content(self) -> Content {
        Content::Unorm
    }

    #[inline(always)]
    fn encode<L: Lanes>(self, colour: Rgba<L>, dither: Option<L>) -> Int<L> {
        Rgba8.pack(colour, dither) & self.written_bits as i32
    }

    #[inline(always)]
    fn decode<L: Lanes>(self, word: Int<L>) -> Rgba<L> {
        Rgba8.unpack(word | !self.written_bits as i32)
    }

    #[inline(always)]
    fn channel_bits(self, wanted: [bool; 4]) -> u32 {
        Rgba8.bits_of(wanted) & self.written_bits
    }
}

impl DepthStep {
    /// [`DepthFormat::key`] for the format that has this step.
    #[inline(always)]
    pub(crate) fn key<L: Lanes>(self, depth: L) -> Int<L> {
        match self {
            Self::Of16Bits => Depth16::key(depth),
            Self::OfFloat => Depth32F::key(depth),
        }
    }

    /// [`DepthFormat::clear_key`] likewise.
    pub(crate) fn clear_key(self, depth: f32) -> u32 {
        match self {
            Self::Of16Bits => Depth16::clear_key(depth),
            Self::OfFloat => Depth32F::clear_key(depth),
        }
    }
}
