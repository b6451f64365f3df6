//! Writing colours: blending, dither and the write mask.

use crate::format::{ColourFormat, Content, DepthFormat, Encode};
use crate::lanes::{Int, Lanes};
use crate::math::Rgba;
use crate::state::{Blend, LogicOperation, State};
use crate::target::{Buffer, Colours, Place, Target, Visitor, Words, load_colours, store_colours};

/// Whether a draw with this state can change a colour.
#[inline(always)]
pub(crate) fn writes_colour<C: Colours>(state: &State) -> bool {
    C::COUNT > 0 && state.colour_write != [false; 4]
}

/// Whether a fragment leaves no trace of what was in the first so many colour buffers.
#[inline(always)]
pub(crate) fn writes_all_colours(state: &State, buffers: usize) -> bool {
    (0..buffers).all(|buffer| Merge::new(state, buffer).replaces())
}

/// How fragments go into one colour buffer.
#[derive(Clone, Copy)]
pub(crate) struct Merge<'a> {
    pub blend: Option<&'a Blend>,
    pub logic: Option<LogicOperation>,
    pub channels: [bool; 4],
}

impl<'a> Merge<'a> {
    #[inline(always)]
    pub fn new(state: &'a State, buffer: usize) -> Self {
        let blend = state.blend_for(buffer).filter(|_| state.logic.is_none());
        Self { blend, logic: state.logic, channels: state.colour_write }
    }

    #[inline(always)]
    pub fn replaces(self) -> bool {
        self.channels == [true; 4] && self.blend.is_none() && self.logic.is_none()
    }
}

/// Bayer's matrix for pixels of the frame, within ±½.
#[inline(always)]
pub(crate) fn dither<L: Lanes>([x, y]: [Int<L>; 2]) -> L {
    const RANKS: [u32; 16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];
    L::from_int(((y & 3) << 2 | x & 3).look_up(&RANKS)) * (1.0 / 16.0) - 15.0 / 32.0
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
        let [x, y] = place.pixels();
        Some(dither([x + target.window().left, y + target.window().top]))
    } else {
        None
    };
    target.colours.for_each(&mut Write { state, place, dither, count, colour });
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
        if index < self.count {
            let (format, colours) = (buffer.format(), (self.colour)(index));
            let merge = Merge::new(self.state, index);
            merge_colours(buffer, format, merge, self.place, colours, self.dither);
        }
    }
}

/// Blends fragments' colours with those of one buffer, and writes the channels that are not masked.
#[inline(always)]
pub(crate) fn merge_colours<L: Lanes>(
    buffer: &mut impl Words,
    format: impl Encode,
    merge: Merge<'_>,
    place: Place<L>,
    mut colours: Rgba<L>,
    dither: Option<L>,
) {
    if let (Some(blend), Place::Whole(block) | Place::Part(block, _)) = (merge.blend, place)
        && format.content() != Content::Integer
    {
        let stored = load_colours(buffer, format, block);
        colours = blend.apply(colours, stored, format.content() == Content::Unorm);
    }
    if let (Some(logic), Place::Whole(block) | Place::Part(block, _)) = (merge.logic, place)
        && matches!(format.content(), Content::Unorm | Content::Integer)
    {
        return crate::out_of_line!(L, move || {
            let (stored, written) =
                (buffer.load(block), format.channel_bits(merge.channels) as i32);
            let joined = logic.apply(format.encode(colours, dither), stored);
            place.store(buffer, joined & written | stored & !written);
        });
    }
    store_colours(buffer, format, place, colours, dither, merge.channels);
}

impl LogicOperation {
    #[inline(always)]
    fn apply<L: Lanes>(self, source: Int<L>, stored: Int<L>) -> Int<L> {
        let [both, only_source, only_stored, neither] =
            [0, 1, 2, 3].map(|bit| -(self as i32 >> bit & 1));
        let where_set = stored & both | (stored ^ -1) & only_source;
        let where_clear = stored & only_stored | (stored ^ -1) & neither;
        source & where_set | (source ^ -1) & where_clear
    }
}
