//! What each format's pixels mean to a transfer.

use core::any::Any;

use super::Source;
use crate::error::Error;
use crate::format::{
    ColourFormat, Content, Depth16, Depth32F, Format, Stencil8, from_float_bits, to_float_bits,
};
use crate::lanes::arithmetic::DepthArithmetic;
use crate::lanes::{Int, Lanes};
use crate::math::{Rgba, Vec3};

/// A format that pixels can be converted from and to: any of colour, depth or stencil.
///
/// Colours convert as a shader reads and writes them. Depth reads as an opaque grey, and is written
/// from red, limited to 0..=1. [`R32U`](crate::format::R32U) and [`Stencil8`] hold integers, which
/// convert only to each other; a stencil value keeps the low eight bits.
pub trait Convertible: Format {
    #[doc(hidden)]
    const MEANING: Meaning;

    /// Takes a pixel's words. Most formats have only the first.
    #[doc(hidden)]
    fn decode<L: Lanes>(self, words: [Int<L>; 4]) -> Rgba<L>;
    #[doc(hidden)]
    fn encode<L: Lanes>(self, colour: Rgba<L>) -> [Int<L>; 4];

    /// The bits of the first word that hold the wanted channels.
    #[doc(hidden)]
    fn written_bits(self, [red, ..]: [bool; 4]) -> u32 {
        if red { u32::MAX } else { 0 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Colour,
    Depth,
    /// Carried in the bits of red.
    Integer,
}

pub(super) const fn meaning_of<T: Source<Format: Convertible>>(_: &T) -> Meaning {
    T::Format::MEANING
}

/// Refuses to mix integers with anything else.
pub(super) fn check_conversion(from: Meaning, to: Meaning) -> Result<(), Error> {
    match (from == Meaning::Integer) == (to == Meaning::Integer) {
        true => Ok(()),
        false => Err(Error::NotConvertible),
    }
}

/// Whether two formats store pixels in the very same way. All but `ChannelMasks` fold to a constant.
#[inline(always)]
pub(super) fn is_same<F: Format>(format: F, other: impl Format) -> bool {
    (&other as &dyn Any).downcast_ref() == Some(&format)
}

impl<F: ColourFormat> Convertible for F {
    const MEANING: Meaning = match F::CONTENT {
        Content::Integer => Meaning::Integer,
        _ => Meaning::Colour,
    };

    #[inline(always)]
    fn decode<L: Lanes>(self, words: [Int<L>; 4]) -> Rgba<L> {
        self.unpack_words(words)
    }

    #[inline(always)]
    fn encode<L: Lanes>(self, colour: Rgba<L>) -> [Int<L>; 4] {
        self.pack_words(colour)
    }

    #[inline(always)]
    fn written_bits(self, channels: [bool; 4]) -> u32 {
        self.bits_of(channels)
    }
}

impl Convertible for Depth16 {
    const MEANING: Meaning = Meaning::Depth;

    #[inline(always)]
    fn decode<L: Lanes>(self, [word, ..]: [Int<L>; 4]) -> Rgba<L> {
        Rgba::opaque(Vec3::all(L::Arithmetic::from_unorm16(word)))
    }

    #[inline(always)]
    fn encode<L: Lanes>(self, colour: Rgba<L>) -> [Int<L>; 4] {
        [colour.r.to_unorm(0xffff); 4]
    }
}

impl Convertible for Depth32F {
    const MEANING: Meaning = Meaning::Depth;

    #[inline(always)]
    fn decode<L: Lanes>(self, [word, ..]: [Int<L>; 4]) -> Rgba<L> {
        Rgba::opaque(Vec3::all(from_float_bits(word)))
    }

    #[inline(always)]
    fn encode<L: Lanes>(self, colour: Rgba<L>) -> [Int<L>; 4] {
        [to_float_bits(colour.r.saturate()); 4]
    }
}

impl Convertible for Stencil8 {
    const MEANING: Meaning = Meaning::Integer;

    #[inline(always)]
    fn decode<L: Lanes>(self, [word, ..]: [Int<L>; 4]) -> Rgba<L> {
        Rgba::all(L::from_bits(word))
    }

    #[inline(always)]
    fn encode<L: Lanes>(self, colour: Rgba<L>) -> [Int<L>; 4] {
        [colour.r.to_bits(); 4]
    }
}
