//! A buffer whose format is known only at run time.

use super::{Blocks, Buffer, Words};
use crate::format::{
    ColourFormat, Encoding, Format, Grey8, Mono1, R32U, Rgb8, Rgb565, Rgba8, Rgba16F, Rgba32F, Unit,
};
use crate::lanes::{Int, Lanes};
use crate::limits::SAMPLES;
use crate::math::{Block, Rect};
use crate::out_of_line;

/// A colour buffer of any format.
pub struct AnyColours<'a> {
    pub(crate) pixels: AnyPixels<'a>,
    pub(crate) format: Encoding,
}

impl<'a> AnyColours<'a> {
    pub(super) fn of<F: ColourFormat>(buffer: &'a mut Buffer<'_, F>) -> Self {
        Self { format: buffer.format().encoding(), pixels: AnyPixels::of(buffer) }
    }
}

/// A buffer of which only the size of its pixels is known. Each variant is named for their bits,
/// and holds the buffer in some format of that size.
pub(crate) enum AnyPixels<'a> {
    Bits1(Buffer<'a, Mono1>),
    Bits8(Buffer<'a, Grey8>),
    Bits16(Buffer<'a, Rgb565>),
    Bits24(Buffer<'a, Rgb8>),
    Bits32(Buffer<'a, Rgba8>),
    /// Words of a big-endian CPU, whose bytes are in the other order.
    Bits32Reversed(Buffer<'a, R32U>),
    Bits64(Buffer<'a, Rgba16F>),
    Bits128(Buffer<'a, Rgba32F>),
}

/// Evaluates an expression for the buffer inside. `$variant` makes the same variant again.
macro_rules! with_buffer {
    ($pixels:expr, |$buffer:ident| $work:expr) => {
        with_buffer!($pixels, |$buffer, _variant| $work)
    };
    ($pixels:expr, |$buffer:ident, $variant:ident| $work:expr) => {
        with_buffer!($pixels, $buffer, $variant, $work,
            Bits1 Bits8 Bits16 Bits24 Bits32 Bits32Reversed Bits64 Bits128)
    };
    ($pixels:expr, $buffer:ident, $variant:ident, $work:expr, $($name:ident)*) => {
        match $pixels {
            $(AnyPixels::$name($buffer) => {
                let $variant = AnyPixels::$name;
                $work
            })*
        }
    };
}

/// Likewise, for the buffers whose pixels have four words.
macro_rules! with_four_words {
    ($pixels:expr, |$buffer:ident| $work:expr) => {
        match $pixels {
            AnyPixels::Bits64($buffer) => $work,
            AnyPixels::Bits128($buffer) => $work,
            _ => Default::default(),
        }
    };
}

impl<'a> AnyPixels<'a> {
    pub(super) fn of<F: Format>(buffer: &'a mut Buffer<'_, F>) -> Self {
        match size_of::<F::Unit>() {
            _ if F::PIXELS_PER_UNIT == 8 => Self::Bits1(buffer.reinterpret(Mono1)),
            1 => Self::Bits8(buffer.reinterpret(Grey8)),
            2 => Self::Bits16(buffer.reinterpret(Rgb565)),
            3 => Self::Bits24(buffer.reinterpret(Rgb8)),
            4 if F::Unit::IS_WORD && cfg!(target_endian = "big") => {
                Self::Bits32Reversed(buffer.reinterpret(R32U))
            }
            4 => Self::Bits32(buffer.reinterpret(Rgba8)),
            8 => Self::Bits64(buffer.reinterpret(Rgba16F)),
            _ => Self::Bits128(buffer.reinterpret(Rgba32F)),
        }
    }

    /// A buffer for each sample.
    pub(super) fn into_samples(self) -> [Self; SAMPLES as usize] {
        with_buffer!(self, |buffer, variant| buffer.into_samples().map(variant))
    }

    pub fn bounds(&self) -> Rect {
        with_buffer!(self, |buffer| buffer.bounds())
    }
}

/// Blocks of the two usual sizes move inline. The others share one function for each direction.
impl Blocks for AnyPixels<'_> {
    #[inline(always)]
    fn load<L: Lanes>(&mut self, block: Block) -> Int<L> {
        match self {
            Self::Bits32(buffer) => buffer.load(block),
            Self::Bits16(buffer) => buffer.load(block),
            _ => out_of_line!(L, move || with_buffer!(self, |buffer| buffer.load(block))),
        }
    }

    #[inline(always)]
    fn store<L: Lanes>(&mut self, block: Block, words: Int<L>) {
        match self {
            Self::Bits32(buffer) => buffer.store(block, words),
            Self::Bits16(buffer) => buffer.store(block, words),
            _ => out_of_line!(L, move || with_buffer!(self, |buffer| buffer.store(block, words))),
        }
    }
}

impl Words for AnyPixels<'_> {
    #[inline]
    fn set_word(&mut self, x: u32, y: u32, word: u32) {
        with_buffer!(self, |buffer| buffer.set_word(x, y, word));
    }

    #[inline(always)]
    fn four_words(&self, x: u32, y: u32) -> [u32; 4] {
        with_four_words!(self, |buffer| buffer.four_words(x, y))
    }

    #[inline(always)]
    fn set_four_words(&mut self, x: u32, y: u32, words: [u32; 4], wanted: [bool; 4]) {
        with_four_words!(self, |buffer| buffer.set_four_words(x, y, words, wanted));
    }

    fn fill_four_words(&mut self, part: Rect, words: [u32; 4], wanted: [bool; 4]) {
        with_four_words!(self, |buffer| buffer.fill_four_words(part, words, wanted));
    }

    fn fill(&mut self, part: Rect, word: u32) {
        with_buffer!(self, |buffer| buffer.fill(part, word));
    }

    fn fill_bits(&mut self, part: Rect, word: u32, written: u32) {
        with_buffer!(self, |buffer| buffer.fill_bits(part, word, written));
    }
}
