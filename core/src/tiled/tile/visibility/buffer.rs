//! The visibility buffer's memory, and the depth test on it.

use super::hi_z::HiZ;
use crate::invariant::below;
use crate::lanes::{Int, Kernel, Lanes, Mask, Scalar, Simd};
use crate::limits::{SAMPLES, TILE_SIZE};
use crate::math::{Block, Rect};
use crate::merge::DepthTest;
use crate::out_of_line;

pub(super) const SIZE: i32 = TILE_SIZE as i32;
const PIXELS: usize = (SIZE * SIZE) as usize;
/// The id of a pixel that has nothing to shade. No record starts at zero.
pub(crate) const NO_TRIANGLE: u32 = 0;

/// A word for each pixel of a tile. They are kept in columns four pixels wide, so that a block of
/// any height is one run of memory.
pub(crate) type TileWords = [u32; PIXELS];

/// Where a block starts in [`TileWords`].
#[inline(always)]
pub(crate) const fn offset_of(Block { x, y }: Block) -> usize {
    below(((x & !3) * SIZE + y * 4 + (x & 3)) as usize, PIXELS)
}

/// Visits the blocks that a rectangle of a tile touches, in squares of 4 x 4 pixels, row by row.
#[inline(always)]
pub(crate) fn for_each_block<L: Lanes>(rect: Rect, mut visit: impl FnMut(Block)) {
    for top in rect.top >> 2..(rect.bottom + 3) >> 2 {
        for left in rect.left >> 2..(rect.right + 3) >> 2 {
            for first in (0..16 / L::WIDTH).map(|vector| (vector * L::WIDTH) as i32) {
                visit(Block { x: 4 * left + first % 4, y: 4 * top + first / 4 });
            }
        }
    }
}

#[repr(C, align(64))]
pub(crate) struct VisibilityBuffer {
    keys: [TileWords; SAMPLES as usize],
    // Between the two, so that a pixel's key and its id do not lie a multiple of 4 KiB apart. The
    // CPU would take a store to one for a store to the other, and make the next load wait.
    hi_z: [HiZ; SAMPLES as usize],
    pub ids: [TileWords; SAMPLES as usize],
}

impl VisibilityBuffer {
    pub const EMPTY: Self = Self { keys: [[0; _]; _], hi_z: [HiZ::EMPTY; _], ids: [[0; _]; _] };

    pub fn sample(&mut self, sample: usize) -> Sample<'_> {
        let sample = below(sample, SAMPLES as usize);
        Sample {
            keys: &mut self.keys[sample],
            hi_z: &mut self.hi_z[sample],
            ids: &mut self.ids[sample],
        }
    }

    /// Whether a triangle covers each of so many samples of every pixel.
    pub fn is_covered<S: Scalar>(&self, simd: Simd, samples: usize) -> bool {
        self.ids.iter().take(samples).all(|ids| S::dispatch(simd, IsCovered(ids)))
    }

    /// Erases the ids that blocks have left beyond the edge of a tile that is not whole.
    pub fn erase_outside(&mut self, tile: Rect, samples: usize) {
        let (width, height) = ((tile.width() as i32).min(SIZE), (tile.height() as i32).min(SIZE));
        if (width | height) & 3 == 0 {
            return;
        }
        for ids in self.ids.iter_mut().take(samples) {
            for y in 0..(height + 3) & !3 {
                for x in if y < height { width } else { 0 }..(width + 3) & !3 {
                    ids[offset_of(Block { x, y })] = NO_TRIANGLE;
                }
            }
        }
    }
}

/// What stays the same through a run of triangles.
#[derive(Clone, Copy)]
pub(crate) struct RasterState {
    pub tile: Rect,
    /// How far the triangles move for the sample at hand, in sub-pixels.
    pub shift: [i32; 2],
    pub test: DepthTest,
    /// Off for a draw that only writes depth.
    pub writes_ids: bool,
}

/// The visibility buffer of one sample.
pub(crate) struct Sample<'a> {
    pub keys: &'a mut TileWords,
    pub hi_z: &'a mut HiZ,
    pub ids: &'a mut TileWords,
}

impl Sample<'_> {
    /// Depth-tests the covered pixels of the block at `offset`, and gives its keys afterwards.
    #[inline(always)]
    pub(super) fn test<L: Lanes>(
        &mut self,
        state: RasterState,
        offset: usize,
        covered: Mask<L>,
        key: Int<L>,
        id: Int<L>,
    ) -> Int<L> {
        let mut stored = Int::load_from(self.keys, offset);
        let passed = covered & state.test.compare.passes(key, stored);
        if state.test.write {
            stored = passed.select_int(key, stored);
            stored.store_in(self.keys, offset);
        }
        if state.writes_ids {
            // Ids rise, so the greater is the newer. A select would become a masked store, which
            // AMD's CPUs take twenty cycles over.
            let id = passed.select_int(id, NO_TRIANGLE as i32);
            Int::load_from(self.ids, offset).max(id).store_in(self.ids, offset);
        }
        stored
    }
}

struct IsCovered<'a>(&'a TileWords);

impl<S: Scalar> Kernel<S> for IsCovered<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) -> bool {
        out_of_line!(L, move || {
            let mut least = Int::<L>::splat(i32::MAX);
            for vector in 0..PIXELS / L::WIDTH {
                least = least.min(Int::load_from(self.0, vector * L::WIDTH));
            }
            !least.equals(NO_TRIANGLE as i32).any()
        })
    }
}
