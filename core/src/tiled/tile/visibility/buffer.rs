//! The visibility buffer's memory, and the depth test on it.

use super::hi_z::HiZ;
use crate::invariant::below;
use crate::lanes::{Int, Kernel, Lanes, Mask, Scalar, Simd};
use crate::limits::{SAMPLES, TILE_PIXELS, TILE_SIZE};
use crate::math::{Block, Rect};
use crate::merge::DepthTest;
use crate::out_of_line;

pub(super) const SIZE: i32 = TILE_SIZE as i32;
/// The id of a pixel that has nothing to shade. No record starts at zero.
pub(crate) const NO_TRIANGLE: u32 = 0;

/// A word for each pixel of a tile. They are kept in columns four pixels wide, so that a block of
/// any height is one run of memory.
pub(crate) type TileWords = [u32; TILE_PIXELS];

/// [`TileWords`] for each sample.
pub(crate) type SampleWords<'a> = [&'a TileWords; SAMPLES as usize];

/// Where a block starts in [`TileWords`].
#[inline(always)]
pub(crate) const fn offset_of(Block { x, y }: Block) -> usize {
    below(((x & !3) * SIZE + y * 4 + (x & 3)) as usize, TILE_PIXELS)
}

/// The same for a pixel in each lane.
#[inline(always)]
pub(super) fn offsets_of<L: Lanes>([x, y]: [Int<L>; 2]) -> Int<L> {
    ((x & !3) * SIZE) | y << 2 | x & 3
}

/// The inverse of [`offset_of`], for a block that is four pixels wide.
#[inline(always)]
pub(crate) const fn block_at(offset: usize) -> Block {
    let row = offset as i32 / 4;
    Block { x: row / SIZE * 4, y: row % SIZE }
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

pub(crate) struct VisibilityBuffer {
    pub samples: [Sample; SAMPLES as usize],
}

impl VisibilityBuffer {
    pub const EMPTY: Self = Self { samples: [Sample::EMPTY; _] };

    #[inline(always)]
    pub fn keys_and_ids(&mut self) -> ([&mut TileWords; SAMPLES as usize], SampleWords<'_>) {
        let [a, b, c, d] = self.samples.each_mut().map(|sample| {
            let [keys, ids] = &mut sample.planes;
            (&mut keys.as_chunks_mut().0[0], &ids.as_chunks().0[0])
        });
        ([a.0, b.0, c.0, d.0], [a.1, b.1, c.1, d.1])
    }

    /// Whether a triangle covers each of so many samples of every pixel.
    pub fn is_covered<S: Scalar>(&self, simd: Simd, samples: usize) -> bool {
        self.samples.iter().take(samples).all(|sample| S::dispatch(simd, IsCovered(sample.ids())))
    }

    /// Erases the ids that blocks have left beyond the edge of a tile that is not whole.
    pub fn erase_outside(&mut self, tile: Rect, samples: usize) {
        let (width, height) = ((tile.width() as i32).min(SIZE), (tile.height() as i32).min(SIZE));
        if (width | height) & 3 == 0 {
            return;
        }
        for ids in self.samples.iter_mut().take(samples).map(Sample::ids_mut) {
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
#[repr(C, align(64))]
pub(crate) struct Sample {
    /// The depth keys, and then the ids. Each has a cache line after it, or a pixel's two words would
    /// lie a multiple of 4 KiB apart, and the CPU would make a load of one wait for a store to the
    /// other.
    planes: [[u32; TILE_PIXELS + 16]; 2],
    pub hi_z: HiZ,
}

macro_rules! planes {
    ($($index:literal: $read:ident, $write:ident;)*) => {$(
        #[inline(always)]
        pub fn $read(&self) -> &TileWords {
            &self.planes[$index].as_chunks().0[0]
        }

        #[inline(always)]
        pub fn $write(&mut self) -> &mut TileWords {
            &mut self.planes[$index].as_chunks_mut().0[0]
        }
    )*};
}

impl Sample {
    const EMPTY: Self = Self { planes: [[0; _]; _], hi_z: HiZ::EMPTY };

    planes! {
        0: keys, keys_mut;
        1: ids, ids_mut;
    }

    /// All of both planes, for another use.
    pub fn as_scratch(&mut self) -> &mut [u32] {
        self.planes.as_flattened_mut()
    }

    /// Depth-tests the covered pixels of the block at `offset`. Gives those that pass, and the
    /// block's keys afterwards.
    #[inline(always)]
    pub fn test_depth<L: Lanes>(
        &mut self,
        test: DepthTest,
        offset: usize,
        covered: Mask<L>,
        key: Int<L>,
    ) -> (Mask<L>, Int<L>) {
        let mut stored = Int::load_from(self.keys(), offset);
        let passed = covered & test.compare.passes(key, stored);
        if test.write {
            stored = passed.select_int(key, stored);
            stored.store_in(self.keys_mut(), offset);
        }
        (passed, stored)
    }

    /// The same, and notes the triangle where it passes. Gives the keys.
    #[inline(always)]
    pub(super) fn test<L: Lanes>(
        &mut self,
        state: RasterState,
        offset: usize,
        covered: Mask<L>,
        key: Int<L>,
        id: Int<L>,
    ) -> Int<L> {
        let (passed, stored) = self.test_depth(state.test, offset, covered, key);
        if state.writes_ids {
            // Ids rise, so the greater is the newer. A select would become a masked store, which
            // AMD's CPUs take twenty cycles over.
            let id = passed.select_int(id, NO_TRIANGLE as i32);
            Int::load_from(self.ids(), offset).max(id).store_in(self.ids_mut(), offset);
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
            for vector in 0..TILE_PIXELS / L::WIDTH {
                least = least.min(Int::load_from(self.0, vector * L::WIDTH));
            }
            !least.equals(NO_TRIANGLE as i32).any()
        })
    }
}
