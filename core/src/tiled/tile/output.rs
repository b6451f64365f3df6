//! The output merger: writing a queue of shaded fragments to a target's colour buffers.

use crate::format::{Encode, Encoding, Rgba8, Rgba8Like, Srgba8};
use crate::lanes::{Int, Lanes, Mask};
use crate::math::{Block, Rect};
use crate::merge::{Merge, dither, merge_colours};
use crate::out_of_line;
use crate::state::{Blend, State};
use crate::target::{AnyColours, AnyPixels, AnyTarget, Blocks, Buffer, Place, TargetInfo, Words};
use crate::tiled::queue::{Queue, unpack_pixels};

/// How a queue's fragments lie in the target.
#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    /// Whether each lane has a pixel anywhere. Otherwise each vector is a block.
    pub is_scattered: bool,
    /// Whether the queue's coverage masks count. Otherwise every fragment is written.
    pub has_coverage: bool,
}

/// Asks for the pixels of a queue of blocks, so that they come from memory while it is shaded.
#[inline(always)]
pub(super) fn prefetch_blocks<L: Lanes>(queue: &Queue, target: &AnyTarget<'_>) {
    for AnyColours { pixels, .. } in target.samples.iter().flat_map(|sample| &sample.colours) {
        if let AnyPixels::Bits32(pixels) = pixels {
            for at in queue.vectors::<L>() {
                pixels.prefetch(queue.block(at), Block::height::<L>() as usize);
            }
        }
    }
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
        let is_plain = !state.dither && state.colour_write == [true; 4];
        let TargetInfo { window, samples, .. } = target.info;
        for buffer in 0..outputs {
            let merge = Merge::new(state, buffer);
            let is_opaque = merge.replaces();
            let plain_blend = merge.blend.filter(|_| is_plain);
            for (sample, buffers) in target.samples.iter_mut().enumerate() {
                let Some(colours) = buffers.colours.get_mut(buffer) else { return };
                let (write, format) =
                    (Write { arrangement, window, buffer, sample }, colours.format);
                match (&mut colours.pixels, format.as_rgba8(), plain_blend) {
                    (AnyPixels::Bits32(pixels), Some(format), _)
                        if !is_opaque || (is_plain && samples == 1) =>
                    {
                        if format.is_bgr && sample == 0 {
                            queue.swap_red_and_blue(buffer);
                        }
                        let mut pixels = pixels.reborrow();
                        let (blend, channels) = in_order_of(format, merge);
                        if is_opaque {
                            write.replace_rgba8::<L>(queue, pixels, format);
                        } else if let Some(blend) = blend.as_ref().filter(|_| is_plain) {
                            write.blend::<L>(queue, pixels, format, blend);
                        } else {
                            let merge = Merge { blend: blend.as_ref(), channels, ..merge };
                            write.merge::<L>(queue, &mut pixels, format, merge, state.dither);
                        }
                    }
                    (AnyPixels::Bits32(pixels), _, Some(blend)) if format == Encoding::Srgba8 => {
                        write.blend::<L>(queue, pixels.reborrow(), Srgba8, blend);
                    }
                    (pixels, ..) if is_opaque && !format.content().has_four_words() => {
                        if sample == 0 {
                            write.encode::<L>(queue, format, state.dither);
                        }
                        write.store::<L>(queue, pixels);
                    }
                    (pixels, ..) => write.merge::<L>(queue, pixels, format, merge, state.dither),
                }
            }
        }
    });
}

/// The blend and the channels that do the same to colours in a format's order of red and blue.
fn in_order_of(format: Rgba8Like, merge: Merge<'_>) -> (Option<Blend>, [bool; 4]) {
    let (mut blend, mut channels) = (merge.blend.copied(), merge.channels);
    if format.is_bgr {
        channels.swap(0, 2);
        if let Some(Blend { constant, .. }) = &mut blend {
            (constant.r, constant.b) = (constant.b, constant.r);
        }
    }
    (blend, channels)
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
            let rgba8 = format.as_rgba8().filter(|_| !dithers);
            if rgba8.is_some_and(|format| format.is_bgr) {
                queue.swap_red_and_blue(self.buffer);
            }
            for at in queue.vectors::<L>() {
                let colours = queue.colour::<L>(self.buffer, at);
                let words = match rgba8 {
                    Some(format) => format.encode(colours, None),
                    None => format.encode(colours, dither_at(queue, at, dithers)),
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
    fn replace_rgba8<L: Lanes>(
        self,
        queue: &Queue,
        mut pixels: Buffer<'_, Rgba8>,
        format: Rgba8Like,
    ) {
        out_of_line!(L, move || {
            for at in queue.vectors::<L>() {
                let words = format.encode(queue.colour::<L>(self.buffer, at), None);
                if let Some(place) = self.place(queue, at) {
                    place.store(&mut pixels, words);
                }
            }
        });
    }

    #[inline(always)]
    fn blend<L: Lanes>(
        self,
        queue: &Queue,
        mut pixels: Buffer<'_, Rgba8>,
        format: impl Encode,
        blend: &Blend,
    ) {
        out_of_line!(L, move || {
            for at in queue.vectors::<L>() {
                let block = queue.block(at);
                let stored = pixels.load::<L>(block);
                let (source, destination) = (queue.colour(self.buffer, at), format.decode(stored));
                let words = format.encode(blend.apply_inline(source, destination, true), None);
                pixels.store(block, self.covered::<L>(queue, at).select_int(words, stored));
            }
        });
    }

    /// For any state.
    #[inline(always)]
    fn merge<L: Lanes>(
        self,
        queue: &Queue,
        pixels: &mut impl Words,
        format: impl Encode,
        merge: Merge<'_>,
        dithers: bool,
    ) {
        out_of_line!(L, move || {
            for at in queue.vectors::<L>() {
                let Some(place) = self.place::<L>(queue, at) else { continue };
                let (colours, dither) =
                    (queue.colour(self.buffer, at), dither_at(queue, at, dithers));
                merge_colours(pixels, format, merge, place, colours, dither);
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
