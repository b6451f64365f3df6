//! Reading and writing a buffer's pixels as colours.

use super::Words;
use crate::format::{Content, Encode};
use crate::invariant::below;
use crate::lanes::{Int, Lanes, MAX_WIDTH, Mask, SetBits};
use crate::math::{Block, Rgba};

/// Where the lanes' colours go, counted from the buffer's top left.
#[derive(Clone, Copy)]
pub(crate) enum Place<L: Lanes> {
    /// All the pixels of a block.
    Whole(Block),
    /// Some of the pixels of a block.
    Part(Block, Mask<L>),
    /// A pixel for each lane that has its bit set. Only for writes of all channels.
    Scattered([Int<L>; 2], u32),
}

impl<L: Lanes> Place<L> {
    #[inline(always)]
    pub fn pixels(self) -> [Int<L>; 2] {
        match self {
            Self::Whole(block) | Self::Part(block, _) => block.pixels(),
            Self::Scattered(pixels, _) => pixels,
        }
    }

    #[inline(always)]
    fn lanes(self) -> SetBits {
        SetBits(u64::from(match self {
            Self::Whole(_) => Mask::<L>::ALL_BITS,
            Self::Part(_, live) => live.bits(),
            Self::Scattered(_, lanes) => lanes,
        }))
    }

    /// Writes each lane's word to its pixel.
    #[inline(always)]
    pub fn store(self, buffer: &mut impl Words, words: Int<L>) {
        match self {
            Self::Whole(block) => buffer.store(block, words),
            Self::Part(block, live) => buffer.store_where(block, live, words),
            Self::Scattered([x, y], lanes) => {
                let (x, y, words) = (x.to_words(), y.to_words(), words.to_words());
                for lane in SetBits(lanes.into()) {
                    let lane = below(lane, MAX_WIDTH);
                    buffer.set_word(x[lane], y[lane], words[lane]);
                }
            }
        }
    }
}

#[inline(always)]
pub(crate) fn load_colours<L: Lanes>(
    buffer: &mut impl Words,
    format: impl Encode,
    block: Block,
) -> Rgba<L> {
    if format.content().has_four_words() {
        return load_four_words(buffer, format.content(), block);
    }
    format.decode(buffer.load(block))
}

/// Writes the wanted `channels`. `dither` is within ±½ of a UNORM step.
#[inline(always)]
pub(crate) fn store_colours<L: Lanes>(
    buffer: &mut impl Words,
    format: impl Encode,
    place: Place<L>,
    colours: Rgba<L>,
    dither: Option<L>,
    channels: [bool; 4],
) {
    if format.content().has_four_words() {
        return store_four_words(buffer, format.content(), place, colours, channels);
    }
    let mut words = format.encode(colours, dither);
    if let Place::Whole(block) | Place::Part(block, _) = place
        && channels != [true; 4]
    {
        let written = format.channel_bits(channels) as i32;
        words = words & written | buffer.load::<L>(block) & !written;
    }
    place.store(buffer, words);
}

#[inline(always)]
fn load_four_words<L: Lanes>(buffer: &impl Words, content: Content, block: Block) -> Rgba<L> {
    crate::out_of_line!(L, move || {
        let mut words = [[0; 4]; MAX_WIDTH];
        // For AVX-512, the compiler would turn one loop over all lanes into slow gathers.
        for (row, words) in words[..L::WIDTH].chunks_mut(4).enumerate() {
            for (column, words) in words.iter_mut().enumerate() {
                let (x, y) = block.pixel(4 * row + column);
                *words = buffer.four_words(x, y);
            }
        }
        content.decode_four(Int::load_interleaved(words.as_flattened(), 0, 4))
    })
}

#[inline(always)]
fn store_four_words<L: Lanes>(
    buffer: &mut impl Words,
    content: Content,
    place: Place<L>,
    colours: Rgba<L>,
    channels: [bool; 4],
) {
    crate::out_of_line!(L, move || {
        let ([x, y], mut words) = (place.pixels(), [[0; 4]; MAX_WIDTH]);
        Int::store_interleaved(content.encode_four(colours), words.as_flattened_mut(), 0, 4);
        let (x, y) = (x.to_words(), y.to_words());
        for lane in place.lanes() {
            let lane = below(lane, MAX_WIDTH);
            buffer.set_four_words(x[lane], y[lane], words[lane], channels);
        }
    })
}
