//! Which triangle is seen at each pixel of a tile.
//!
//! Depth keys and ids are kept in columns four pixels wide, so that a block of any height is one
//! run of memory. Above them stands a bound on the farthest depth of each cell, and above those one
//! for the tile, by which hidden triangles are rejected a cell at a time, or whole.

mod large;
mod resolve;
mod tiny;

pub(super) use resolve::Resolve;

use crate::format::DepthFormat;
use crate::lanes::{Int, Kernel, Lanes, Mask, Scalar};
use crate::limits::TILE_SIZE;
use crate::math::{Block, Rect};
use crate::target::Buffer;

const SIZE: i32 = TILE_SIZE as i32;
const PIXELS: usize = (SIZE * SIZE) as usize;
/// The id of a pixel that has nothing to shade. No record starts at zero.
pub(super) const NO_TRIANGLE: u32 = 0;

#[inline(always)]
pub(super) const fn place(Block { x, y }: Block) -> usize {
    ((x & !3) * SIZE + y * 4 + (x & 3)) as usize % PIXELS
}

#[repr(C, align(64))]
pub(super) struct Visibility {
    depths: [u32; PIXELS],
    /// For each cell, no less than `key ^ flip` of any of its pixels.
    cell_bounds: [u32; 64],
    pub ids: [u32; PIXELS],
    tile_bound: i32,
    /// Zero where the nearer depth is the lesser; all ones where it is the greater.
    flip: i32,
}

impl Visibility {
    pub const EMPTY: Self =
        Self { depths: [0; _], cell_bounds: [0; _], ids: [0; _], tile_bound: 0, flip: 0 };

    #[inline(always)]
    pub fn fill_depth(&mut self, key: u32) {
        self.depths.fill(key);
        self.forget_bounds();
    }

    #[inline(always)]
    pub fn load_depth<L: Lanes, D: DepthFormat>(&mut self, buffer: &mut Buffer<'_, D>) {
        for_each_block::<L>(
            buffer.bounds(),
            #[inline(always)]
            |block| buffer.load::<L>(block).store_wrapping(&mut self.depths, place(block)),
        );
        self.forget_bounds();
    }

    #[inline(always)]
    pub fn store_depth<L: Lanes, D: DepthFormat>(&self, buffer: &mut Buffer<'_, D>) {
        for_each_block::<L>(
            buffer.bounds(),
            #[inline(always)]
            |block| buffer.store::<L>(block, Int::load_wrapping(&self.depths, place(block))),
        );
    }

    /// Erases the ids that blocks have beyond the edge of a tile that is not whole.
    pub fn erase_outside(&mut self, tile: Rect) {
        let (width, height) = ((tile.width() as i32).min(SIZE), (tile.height() as i32).min(SIZE));
        for y in 0..(height + 3) & !3 {
            for x in if y < height { width } else { 0 }..(width + 3) & !3 {
                self.ids[place(Block { x, y })] = NO_TRIANGLE;
            }
        }
    }

    #[inline(always)]
    fn forget_bounds(&mut self) {
        self.cell_bounds.fill(i32::MAX as u32);
        self.tile_bound = i32::MAX;
    }

    /// Tests the covered pixels of one block, and gives its depth keys afterwards.
    #[inline(always)]
    fn test<L: Lanes>(
        &mut self,
        resolve: Resolve,
        at: usize,
        covered: Mask<L>,
        key: Int<L>,
        id: Int<L>,
    ) -> Int<L> {
        let mut stored = Int::load_wrapping(&self.depths, at);
        let passed = covered & resolve.test.compare.passes(key, stored);
        if resolve.test.write {
            stored = passed.select_int(key, stored);
            stored.store_wrapping(&mut self.depths, at);
        }
        if resolve.writes_ids {
            // Ids rise, so this replaces. A select would become a masked store, which AMD's CPUs
            // take twenty cycles over.
            let won = passed.select_int(id, NO_TRIANGLE as i32);
            Int::load_wrapping(&self.ids, at).max(won).store_wrapping(&mut self.ids, at);
        }
        stored
    }
}

/// Asks whether every pixel has a triangle.
pub(super) struct IsFull<'a>(pub &'a Visibility);

impl<S: Scalar> Kernel<S> for IsFull<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) -> bool {
        let mut least = Int::<L>::splat(i32::MAX);
        for vector in 0..PIXELS / L::WIDTH {
            least = least.min(Int::load_wrapping(&self.0.ids, vector * L::WIDTH));
        }
        !least.equals(NO_TRIANGLE as i32).any()
    }
}

/// Visits the blocks that a rectangle of a tile touches, in squares of 4 x 4 pixels, row by row.
#[inline(always)]
pub(super) fn for_each_block<L: Lanes>(rect: Rect, mut visit: impl FnMut(Block)) {
    for top in rect.top >> 2..(rect.bottom + 3) >> 2 {
        for left in rect.left >> 2..(rect.right + 3) >> 2 {
            for first in (0..16 / L::WIDTH).map(|vector| (vector * L::WIDTH) as i32) {
                visit(Block { x: 4 * left + first % 4, y: 4 * top + first / 4 });
            }
        }
    }
}
