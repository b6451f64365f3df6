//! The elements that pixels are stored in, and their conversion to words.

use bytemuck::{Pod, cast};

pub trait Unit: Pod + Send + Sync {
    /// Whether the bits in memory are those of the word, so that several can move at once.
    const IS_WORD: bool = false;
    /// One, or a word for each channel.
    const WORDS: usize = 1;

    /// The first word.
    fn word(self) -> u32;
    fn from_word(word: u32) -> Self;

    #[inline(always)]
    fn words(self) -> [u32; 4] {
        [self.word(); 4]
    }

    #[inline(always)]
    fn from_words(words: [u32; 4]) -> Self {
        Self::from_word(words[0])
    }

    /// Replaces the wanted words.
    #[inline(always)]
    fn set_words(&mut self, mut words: [u32; 4], wanted: [bool; 4]) {
        if wanted != [true; 4] {
            let old = self.words();
            words = core::array::from_fn(|at| if wanted[at] { words[at] } else { old[at] });
        }
        *self = Self::from_words(words);
    }

    #[inline(always)]
    fn row_to_words(row: [Self; 4]) -> [u32; 4] {
        if Self::IS_WORD { cast(row) } else { row.map(Self::word) }
    }

    #[inline(always)]
    fn row_from_words(words: [u32; 4]) -> [Self; 4] {
        if Self::IS_WORD { cast(words) } else { words.map(Self::from_word) }
    }
}

macro_rules! units {
    ($($unit:ty, $is_word:expr, |$own:ident| $to:expr, |$word:ident| $from:expr;)*) => {$(
        impl Unit for $unit {
            const IS_WORD: bool = $is_word;

            #[inline(always)]
            fn word(self) -> u32 {
                let $own = self;
                $to
            }

            #[inline(always)]
            fn from_word($word: u32) -> Self {
                $from
            }
        }
    )*};
}

units! {
    u8, false, |unit| unit.into(), |word| word as u8;
    u16, false, |unit| unit.into(), |word| word as u16;
    u32, true, |unit| unit, |word| word;
    f32, true, |unit| unit.to_bits(), |word| f32::from_bits(word);
    [u8; 3], false,
        |unit| u32::from_le_bytes([unit[0], unit[1], unit[2], 0]),
        |word| [word as u8, (word >> 8) as u8, (word >> 16) as u8];
    [u8; 4], cfg!(target_endian = "little"),
        |unit| u32::from_le_bytes(unit),
        |word| word.to_le_bytes();
}

macro_rules! four_words {
    ($($channel:ty),*) => {$(
        impl Unit for [$channel; 4] {
            const WORDS: usize = 4;

            #[inline(always)]
            fn word(self) -> u32 {
                self[0].word()
            }

            #[inline(always)]
            fn from_word(word: u32) -> Self {
                Self::from_words([word; 4])
            }

            #[inline(always)]
            fn words(self) -> [u32; 4] {
                Unit::row_to_words(self)
            }

            #[inline(always)]
            fn from_words(words: [u32; 4]) -> Self {
                <$channel>::row_from_words(words)
            }
        }
    )*};
}
four_words!(f32, u16);
