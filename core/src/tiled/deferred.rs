//! Shading the pixels that a draw has won.
//!
//! Whole blocks are queued as they are. The pixels of other blocks are packed into a second queue,
//! so that every lane does useful work, whatever triangle it belongs to. With samples, a pixel
//! is queued once for each triangle that has won any of them.

use super::visibility::{Visibility, for_each_block, place};
use crate::format::DepthFormat;
use crate::lanes::{Int, Kernel, Lanes, Mask, Scalar, SetBits, Simd};
use crate::limits::SAMPLES;
use crate::math::{Block, Rect};
use crate::merge::write_colours;
use crate::out_of_line;
use crate::state::State;
use crate::target::{Colours, Place, Target};
use crate::tiled::batched::{Program, Queue, unpack_pixels};

/// A draw whose visible pixels wait to be shaded.
#[derive(Clone, Copy)]
pub(super) struct Waiting {
    pub draw: u32,
    pub first_id: u32,
    pub last_id: u32,
    /// Within the tile.
    pub bounds: Rect,
}

/// Shades the pixels of one waiting draw.
pub(super) struct Deferred<'a, 't, S, C, D: DepthFormat> {
    pub simd: Simd,
    pub program: &'a dyn Program<S>,
    pub records: &'a [u32],
    pub waiting: Waiting,
    pub visibility: &'a [Visibility; SAMPLES as usize],
    pub whole: &'a mut Queue,
    pub loose: &'a mut Queue,
    pub target: &'a mut Target<'t, C, D>,
}

impl<S: Scalar, C: Colours, D: DepthFormat> Kernel<S> for Deferred<'_, '_, S, C, D> {
    type Output = ();
    const LONG_CHAIN: bool = true;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(mut self) {
        (self.whole.len, self.loose.len) = (0, 0);
        let (Waiting { first_id, last_id, bounds, .. }, visibility) =
            (self.waiting, self.visibility);
        let window = self.target.window();
        let origin = window.left | window.top << 16;
        for_each_block::<L>(
            bounds,
            #[inline(always)]
            |block| {
                let mut ids = [Int::<L>::splat(0); SAMPLES as usize];
                for sample in 0..C::SAMPLES {
                    ids[sample] = Int::load_wrapping(&visibility[sample].ids, place(block));
                }
                for sample in 0..C::SAMPLES {
                    // A fragment is queued for the first of its samples.
                    let own = ids[sample];
                    let (mut lost, mut samples) = (
                        own.less(first_id as i32) | own.greater(last_id as i32),
                        Int::splat(1 << sample),
                    );
                    for other in 0..C::SAMPLES {
                        if other < sample {
                            lost = lost | ids[other].equals(own);
                        } else if other > sample {
                            samples = samples | ids[other].equals(own).select_int(1 << other, 0);
                        }
                    }
                    let won = (!lost).bits();
                    if won != 0 {
                        let pixel = origin + (block.x | block.y << 16);
                        self.enqueue(Won { block, pixel, sample, lanes: won, ids: own, samples });
                    }
                }
            },
        );
        self.flush::<L, true>();
        self.flush::<L, false>();
    }
}

/// The fragments of a block that start at one sample.
struct Won<L: Lanes> {
    block: Block,
    /// The block's top left in the frame, as `x | y << 16`.
    pixel: i32,
    sample: usize,
    /// A bit for each lane that has one.
    lanes: u32,
    ids: Int<L>,
    /// A bit for each sample that it has.
    samples: Int<L>,
}

impl<S: Scalar, C: Colours, D: DepthFormat> Deferred<'_, '_, S, C, D> {
    #[inline(always)]
    fn enqueue<L: Lanes<Scalar = S>>(
        &mut self,
        Won { block, pixel, sample, lanes, ids, samples }: Won<L>,
    ) {
        if lanes == Mask::<L>::ALL_BITS {
            let [x, y] = Block { x: 0, y: 0 }.pixels::<L>();
            if C::SAMPLES > 1 {
                samples.store_wrapping(&mut self.whole.live, self.whole.len);
            }
            self.whole.set_block(self.whole.len, block);
            self.whole.push(ids, (x | y << 16) + pixel);
            if self.whole.is_full() {
                self.flush::<L, true>();
            }
            return;
        }
        let (all_ids, at) = (&self.visibility[sample % SAMPLES as usize].ids, place(block));
        let fragment = |lane: usize| {
            (
                all_ids[(at + lane) % all_ids.len()],
                pixel as u32 + (lane % 4 + ((lane / 4) << 16)) as u32,
            )
        };
        if C::SAMPLES > 1 {
            let samples = samples.to_words();
            self.loose.extend_with_samples(SetBits(lanes.into()).map(|lane| {
                let (id, pixel) = fragment(lane);
                (id, pixel, samples[lane % samples.len()])
            }));
        } else {
            self.loose.extend(SetBits(lanes.into()).map(fragment));
        }
        if self.loose.is_full() {
            self.flush::<L, false>();
        }
    }

    #[inline(always)]
    fn flush<L: Lanes<Scalar = S>, const WHOLE: bool>(&mut self) {
        let queue = if WHOLE { &mut *self.whole } else { &mut *self.loose };
        if queue.len == 0 {
            return;
        }
        self.program.shade_fragments(self.simd, self.records, queue);
        let (description, target) = (self.program.describe(), &mut *self.target);
        out_of_line!(L, || {
            // Only such a state is deferred, and saying so here drops the tests for others.
            let state = State::new().with_dither(description.state.dither);
            let window = target.window();
            for at in queue.vectors::<L>() {
                let [x, y] = unpack_pixels(Int::<L>::load_wrapping(&queue.pixels, at));
                for sample in 0..C::SAMPLES {
                    let live = match C::SAMPLES {
                        1 => Mask::splat(true),
                        _ => (Int::<L>::load_wrapping(&queue.live, at) & 1 << sample).greater(0),
                    };
                    let lanes = if C::SAMPLES == 1 { Mask::<L>::ALL_BITS } else { live.bits() };
                    let place = match WHOLE {
                        true if lanes == Mask::<L>::ALL_BITS => Place::Whole(queue.block(at)),
                        true => Place::Part(queue.block(at), live),
                        false => Place::Scattered([x - window.left, y - window.top], lanes),
                    };
                    target.with_sample(
                        sample,
                        #[inline(always)]
                        |target| {
                            write_colours(
                                target,
                                &state,
                                place,
                                C::COUNT,
                                #[inline(always)]
                                |index| queue.colour(index, at),
                            );
                        },
                    );
                }
            }
        });
        queue.len = 0;
    }
}
