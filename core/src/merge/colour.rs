//! Writing colours: dither, packing and the write mask.

use crate::format::{ColourFormat, DepthFormat};
use crate::lanes::{Int, Lanes, Mask};
use crate::math::Rgba;
use crate::target::{Block, Visitor};
use crate::{Buffer, Colours, State, Target};

/// Whether a draw with this state can change a colour.
#[inline(always)]
pub(crate) fn writes_colour<C: Colours>(state: &State) -> bool {
    C::COUNT > 0 && state.colour_write != [false; 4]
}

/// Whether a fragment leaves no trace of the colours that were there before it.
#[inline(always)]
pub(crate) fn writes_all_colours(state: &State) -> bool {
    state.colour_write == [true; 4]
}

/// Bayer's matrix for pixels of the frame, within ±½.
#[inline(always)]
fn dither<L: Lanes>([x, y]: [Int<L>; 2]) -> L {
    const RANKS: [u32; 16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
    L::from_int(((y & 3) << 2 | x & 3).look_up(&RANKS)) * (1.0 / 16.0) - 15.0 / 32.0
}

/// Where the lanes' fragments go, counted from the target's top left.
#[derive(Clone, Copy)]
pub(crate) enum Place<L: Lanes> {
    /// All the pixels of a block.
    Whole(Block),
    /// Some of the pixels of a block.
    Part(Block, Mask<L>),
    /// A pixel for each lane. Only for a state that [`writes_all_colours`].
    Scattered([Int<L>; 2]),
}

/// Writes `colour(i)` to the target's `i`th colour buffer, for each `i` under `count`.
#[inline(always)]
pub(crate) fn write_colours<L: Lanes, C: Colours, D: DepthFormat>(
    target: &mut Target<'_, C, D>,
    state: &State,
    place: Place<L>,
    count: usize,
    colour: impl Fn(usize) -> Rgba<L>,
) {
    let dither = if state.dither {
        let [x, y] = match place {
            Place::Whole(block) | Place::Part(block, _) => block.pixels(),
            Place::Scattered(pixels) => pixels,
        };
        Some(dither([x + target.window().left, y + target.window().top]))
    } else {
        None
    };
    target.colours.for_each(&mut Write { state, place, dither, count, colour });
}

/// Writes one pixel that is packed already, if the target and the state want just that. Says
/// whether they do.
#[inline(always)]
pub(crate) fn write_rgb565(
    colours: &mut impl Colours,
    state: &State,
    at: Block,
    word: u16,
) -> bool {
    let mut write = WriteRgb565 { at, word, is_done: false };
    if writes_all_colours(state) && !state.dither {
        colours.for_each(&mut write);
    }
    write.is_done
}

struct WriteRgb565 {
    at: Block,
    word: u16,
    is_done: bool,
}

impl Visitor for WriteRgb565 {
    #[inline(always)]
    fn visit<F: ColourFormat>(&mut self, index: usize, buffer: &mut Buffer<'_, F>) {
        if let (0, Some(swapped)) = (index, F::RGB565_SWAPPED) {
            let word = if swapped { self.word.swap_bytes() } else { self.word };
            buffer.set_word(self.at.x as u32, self.at.y as u32, word.into());
            self.is_done = true;
        }
    }
}

struct Write<'a, L: Lanes, F> {
    state: &'a State,
    place: Place<L>,
    dither: Option<L>,
    count: usize,
    colour: F,
}

impl<L: Lanes, C: Fn(usize) -> Rgba<L>> Visitor for Write<'_, L, C> {
    #[inline(always)]
    fn visit<F: ColourFormat>(&mut self, index: usize, buffer: &mut Buffer<'_, F>) {
        if index >= self.count {
            return;
        }
        let format = buffer.format();
        let mut words = format.pack((self.colour)(index), self.dither);
        if let Place::Whole(block) | Place::Part(block, _) = self.place
            && !writes_all_colours(self.state)
        {
            let written = format.bits_of(self.state.colour_write) as i32;
            words = words & written | buffer.load::<L>(block) & !written;
        }
        match self.place {
            Place::Whole(block) => buffer.store(block, words),
            Place::Part(block, live) => buffer.store_where(block, live, words),
            Place::Scattered([x, y]) => {
                let (x, y, words) = (x.to_words(), y.to_words(), words.to_words());
                for lane in 0..L::WIDTH {
                    buffer.set_word(x[lane], y[lane], words[lane]);
                }
            }
        }
    }
}
