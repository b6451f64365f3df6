//! The output merger: writing a queue of shaded fragments to a target's colour buffers.

use crate::format::{ChannelMasks, Content, Encode, Encoding, Rgba8};
use crate::lanes::{Int, Lanes, Mask};
use crate::math::Rect;
use crate::merge::{dither, merge_colours, writes_all_colours};
use crate::out_of_line;
use crate::state::{Blend, State};
use crate::target::{AnyColours, AnyPixels, AnyTarget, Buffer, Place, Words};
use crate::tiled::queue::{Queue, unpack_pixels};

/// The state of most draws that blend. As a constant, it leaves their loop nothing to decide.
const TRANSLUCENT: State = State::new().with_blend(Blend::ALPHA);

/// How a queue's fragments lie in the target.
#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    /// Whether each lane has a pixel anywhere. Otherwise each vector is a block.
    pub is_scattered: bool,
    /// Whether the queue's coverage masks count. Otherwise every fragment is written.
    pub has_coverage: bool,
}

/// Writes the first `outputs` of the fragments' colours, each to its buffer.
#[inline(always)]
pub(super) fn write_fragments<L: Lanes>(
    queue: &mut Queue,
    arrangement: Arrangement,
    state: &State,
    outputs: usize,
    target: &mut AnyTarget<'_>,
) {
    out_of_line!(L, move || {
        let is_translucent = state.blend.is_some_and(|blend| blend.is_usual())
            && (state.colour_write, state.dither) == ([true; 4], false);
        for buffer in 0..outputs {
            for (sample, buffers) in target.samples.iter_mut().enumerate() {
                let Some(colours) = buffers.colours.get_mut(buffer) else { return };
                let write = Write { arrangement, window: target.info.window, buffer, sample };
                if writes_all_colours(state) && colours.format.content() != Content::FourFloats {
                    if sample == 0 {
                        write.encode::<L>(queue, colours.format, state.dither);
                    }
                    write.store::<L>(queue, &mut colours.pixels);
                } else if const { L::WIDTH > 1 }
                    && is_translucent
                    && let AnyColours { pixels: AnyPixels::Bits32(pixels), format } = colours
                    && let Encoding::Fields(masks) = *format
                {
                    write.blend_translucent::<L>(queue, pixels.reborrow(), masks);
                } else {
                    write.merge::<L>(queue, colours, state);
                }
            }
        }
    });
}

/// The writes to one sample of one buffer.
#[derive(Clone, Copy)]
struct Write {
    arrangement: Arrangement,
    window: Rect,
    buffer: usize,
    sample: usize,
}

impl Write {
    /// Colours that replace what is stored are encoded once, for all their samples.
    #[inline(always)]
    fn encode<L: Lanes>(self, queue: &mut Queue, format: Encoding, dithers: bool) {
        out_of_line!(L, move || {
            for at in queue.vectors::<L>() {
                let colours = queue.colour::<L>(self.buffer, at);
                let words = match format {
                    Encoding::Fields(masks) if !dithers => masks.encode(colours, None),
                    _ => format.encode(colours, dither_at(queue, at, dithers)),
                };
                words.store_in(queue.encoded(self.buffer), at);
            }
        });
    }

    /// Stores what has been [encoded](Self::encode).
    #[inline(always)]
    fn store<L: Lanes>(self, queue: &mut Queue, pixels: &mut AnyPixels<'_>) {
        out_of_line!(L, move || match pixels {
            AnyPixels::Bits32(pixels) => self.store_to::<L>(queue, &mut pixels.reborrow()),
            _ => self.store_to::<L>(queue, pixels),
        });
    }

    #[inline(always)]
    fn store_to<L: Lanes>(self, queue: &mut Queue, pixels: &mut impl Words) {
        for at in queue.vectors::<L>() {
            let words = Int::<L>::load_from(queue.encoded(self.buffer), at);
            if let Some(place) = self.place(queue, at) {
                place.store(pixels, words);
            }
        }
    }

    #[inline(always)]
    fn blend_translucent<L: Lanes>(
        self,
        queue: &Queue,
        mut pixels: Buffer<'_, Rgba8>,
        masks: ChannelMasks,
    ) {
        out_of_line!(L, move || {
            for at in queue.vectors::<L>() {
                // The stored pixels are read anyway, so a whole block has nothing to save.
                let place = Place::Part(queue.block(at), self.covered::<L>(queue, at));
                let colours = queue.colour(self.buffer, at);
                merge_colours(&mut pixels, masks, &TRANSLUCENT, place, colours, None);
            }
        });
    }

    /// For any format and any state.
    #[inline(always)]
    fn merge<L: Lanes>(self, queue: &Queue, buffer: &mut AnyColours<'_>, state: &State) {
        out_of_line!(L, move || {
            let (pixels, format) = (&mut buffer.pixels, buffer.format);
            for at in queue.vectors::<L>() {
                let Some(place) = self.place::<L>(queue, at) else { continue };
                let (colours, dither) =
                    (queue.colour(self.buffer, at), dither_at(queue, at, state.dither));
                merge_colours(pixels, format, state, place, colours, dither);
            }
        });
    }

    #[inline(always)]
    fn covered<L: Lanes>(self, queue: &Queue, at: usize) -> Mask<L> {
        (Int::load_from(&queue.coverage, at) & 1 << (self.sample % 32)).greater(0)
    }

    /// Where a vector's fragments go, unless none of them covers this sample.
    #[inline(always)]
    fn place<L: Lanes>(self, queue: &Queue, at: usize) -> Option<Place<L>> {
        let covered = self.covered::<L>(queue, at);
        let lanes =
            if self.arrangement.has_coverage { covered.bits() } else { Mask::<L>::ALL_BITS };
        if lanes == 0 {
            None
        } else if self.arrangement.is_scattered {
            let [x, y] = unpack_pixels(Int::load_from(&queue.pixels, at));
            Some(Place::Scattered([x - self.window.left, y - self.window.top], lanes))
        } else if lanes == Mask::<L>::ALL_BITS {
            Some(Place::Whole(queue.block(at)))
        } else {
            Some(Place::Part(queue.block(at), covered))
        }
    }
}

#[inline(always)]
fn dither_at<L: Lanes>(queue: &Queue, at: usize, dithers: bool) -> Option<L> {
    if dithers { Some(dither(unpack_pixels(Int::load_from(&queue.pixels, at)))) } else { None }
}
