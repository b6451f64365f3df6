//! Deferred shading: running a draw's shader on the pixels that the visibility buffer gives it.
//!
//! A block that the draw has whole is queued as it is. The pixels of other blocks are packed into a
//! second queue, so that every lane does useful work, whatever triangle it belongs to. With samples,
//! a pixel is queued once for each triangle that has any of them.

use core::mem::take;

use super::output::{Arrangement, prefetch_blocks, write_fragments};
use super::shading::Shading;
use super::visibility::{SampleWords, for_each_block, offset_of};
use crate::invariant::below;
use crate::lanes::{Int, Kernel, Lanes, MAX_WIDTH, Mask, Scalar, SetBits};
use crate::limits::SAMPLES;
use crate::math::{Block, Rect};
use crate::out_of_line;
use crate::target::AnyTarget;
use crate::tiled::queue::{Queue, pack_pixels};

/// A draw that has been rasterized into the visibility buffer, and not yet shaded.
#[derive(Clone, Copy)]
pub(super) struct PendingDraw {
    pub draw: u32,
    /// Ids rise in the order of drawing, so all those between these two are this draw's.
    pub first_id: u32,
    pub last_id: u32,
    /// What its triangles may cover, within the tile.
    pub bounds: Rect,
}

/// Shades the pixels of one pending draw.
pub(super) struct Deferred<'a, 't, S> {
    pub shading: Shading<'a, S>,
    pub pending: PendingDraw,
    pub ids: SampleWords<'a>,
    pub blocks: &'a mut Queue,
    pub scattered: &'a mut Queue,
    pub target: &'a mut AnyTarget<'t>,
}

impl<S: Scalar> Kernel<S> for Deferred<'_, '_, S> {
    type Output = ();
    // Its blocks must be as wide as the shader's vectors.
    const LONG_CHAIN: bool = true;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(mut self) {
        if self.target.info.samples == 1 {
            self.collect::<L, 1>();
        } else {
            self.collect::<L, { SAMPLES as usize }>();
        }
    }
}

/// How many fragments each queue holds.
#[derive(Default)]
struct Queued {
    blocks: usize,
    scattered: usize,
}

/// The fragments of a block that have one sample as their first.
struct Fragments<L: Lanes> {
    block: Block,
    first_sample: usize,
    /// A bit for each lane that has one.
    lanes: u32,
    ids: Int<L>,
    coverage: Int<L>,
}

impl<S: Scalar> Deferred<'_, '_, S> {
    /// Queues and shades all the draw's fragments. `N` is the number of samples.
    #[inline(always)]
    fn collect<L: Lanes<Scalar = S>, const N: usize>(&mut self) {
        out_of_line!(L, move || {
            let PendingDraw { first_id, last_id, bounds, .. } = self.pending;
            let (tile_ids, window) = (self.ids, self.target.info.window);
            let mut queued = Queued::default();
            let origin = window.left | window.top << 16;
            for_each_block::<L>(
                bounds,
                #[inline(always)]
                |block| {
                    let mut ids = [Int::<L>::splat(0); N];
                    for sample in 0..N {
                        ids[sample] = Int::load_from(tile_ids[sample], offset_of(block));
                    }
                    let mut differences = Int::splat(0);
                    for sample in 1..N {
                        differences |= ids[0] ^ ids[sample];
                    }
                    // If each pixel's samples show one triangle, sample zero stands for them all.
                    let samples_to_visit =
                        if N == 1 || differences.equals(0).all() { 1 } else { N };
                    for first_sample in 0..samples_to_visit {
                        let own = ids[first_sample];
                        let mut skipped = own.less(first_id as i32) | own.greater(last_id as i32);
                        let mut coverage = Int::splat(1 << first_sample);
                        for other in 0..N {
                            let is_same = ids[other].equals(own);
                            if other < first_sample {
                                skipped |= is_same;
                            } else if other > first_sample {
                                coverage |= is_same.select_int(1 << other, 0);
                            }
                        }
                        let lanes = (!skipped).bits();
                        if lanes != 0 {
                            let fragments =
                                Fragments { block, first_sample, lanes, ids: own, coverage };
                            self.enqueue::<L, N>(fragments, origin, &mut queued);
                        }
                    }
                },
            );
            self.flush::<L>(false, queued.blocks);
            self.flush::<L>(true, queued.scattered);
        });
    }

    /// `origin` is the tile's top left pixel, packed.
    #[inline(always)]
    fn enqueue<L: Lanes<Scalar = S>, const N: usize>(
        &mut self,
        Fragments { block, first_sample, lanes, ids, coverage }: Fragments<L>,
        origin: i32,
        queued: &mut Queued,
    ) {
        let top_left = origin + (block.x | block.y << 16);
        if lanes == Mask::<L>::ALL_BITS {
            if N > 1 {
                coverage.store_in(&mut self.blocks.coverage, queued.blocks);
            }
            let pixels = pack_pixels(Block { x: 0, y: 0 }.pixels::<L>()) + top_left;
            self.blocks.put_block(queued.blocks, block, ids, pixels);
            queued.blocks += L::WIDTH;
            if Queue::is_full(queued.blocks) {
                self.flush::<L>(false, take(&mut queued.blocks));
            }
        } else if const { L::WIDTH > 1 } {
            let ids = self.ids[below(first_sample, SAMPLES as usize)];
            let (queue, offset) = (&mut *self.scattered, offset_of(block));
            let coverage = coverage.to_words();
            for lane in SetBits(lanes.into()) {
                let pixel = top_left as u32 + (lane % 4 + ((lane / 4) << 16)) as u32;
                let coverage = (N > 1).then(|| coverage[below(lane, MAX_WIDTH)]);
                queue.put(queued.scattered, ids[below(offset + lane, ids.len())], pixel, coverage);
                queued.scattered += 1;
            }
            if Queue::is_full(queued.scattered) {
                self.flush::<L>(true, take(&mut queued.scattered));
            }
        }
    }

    /// Shades one of the two queues, and writes its colours.
    #[inline(always)]
    fn flush<L: Lanes<Scalar = S>>(&mut self, is_scattered: bool, len: usize) {
        out_of_line!(L, move || {
            let queue = if is_scattered { &mut *self.scattered } else { &mut *self.blocks };
            if len == 0 {
                return;
            }
            queue.len = len;
            if is_scattered {
                queue.pad::<L>();
            } else if const { L::WIDTH > 1 } {
                prefetch_blocks::<L>(queue, self.target);
            }
            let (state, info) = (self.shading.program.describe().state, self.target.info);
            self.shading.shade::<L>(queue, info.samples);
            let arrangement = Arrangement { is_scattered, has_coverage: info.samples > 1 };
            write_fragments::<L>(queue, arrangement, state, info.colours, self.target);
        });
    }
}
