//! Hierarchical Z: the farthest depth in each 8 x 8 cell of a tile, and in the whole tile.
//!
//! A triangle whose nearest point lies behind that is hidden there, and is rejected untested. The
//! bounds may be too far, which costs only time, but never too near.

use crate::invariant::below;
use crate::lanes::{Int, Lanes, Mask};
use crate::state::Compare;

const CELLS: usize = 64;

/// Bounds are kept as *distances*, which grow away from the eye under either kind of depth test.
#[repr(C, align(64))]
pub(crate) struct HiZ {
    cells: [u32; CELLS],
    tile: i32,
    /// What turns a key into a distance, by exclusive or: zero, or all ones with reversed Z.
    reversal: i32,
}

impl HiZ {
    pub(super) const EMPTY: Self = Self { cells: [0; _], tile: 0, reversal: 0 };

    /// Forgets the bounds, so that nothing is rejected.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.cells.fill(i32::MAX as u32);
        self.tile = i32::MAX;
    }

    /// Makes the bounds hold under a depth test, and says whether they are worth updating.
    #[inline(always)]
    pub fn prepare(&mut self, compare: Compare) -> bool {
        let reversal = match compare {
            Compare::Less | Compare::LessEqual => Some(0),
            Compare::Greater | Compare::GreaterEqual => Some(-1),
            Compare::Equal | Compare::Never => Some(self.reversal),
            Compare::NotEqual | Compare::Always => None,
        };
        if reversal != Some(self.reversal) {
            self.reset();
        }
        self.reversal = reversal.unwrap_or(self.reversal);
        reversal.is_some()
    }

    /// Whether the nearer of two depths is the greater.
    #[inline(always)]
    pub(super) fn is_reversed(&self) -> bool {
        self.reversal != 0
    }

    #[inline(always)]
    pub(super) fn distance<L: Lanes>(&self, key: Int<L>) -> Int<L> {
        key ^ self.reversal
    }

    /// Whether a depth key lies behind everything in the tile.
    #[inline(always)]
    pub(super) fn tile_hides<L: Lanes>(&self, key: Int<L>) -> Mask<L> {
        self.distance(key).greater(self.tile)
    }

    /// The same for a vector of cells, from the one numbered `first` on.
    #[inline(always)]
    pub(super) fn cells_hide<L: Lanes>(&self, first: usize, key: Int<L>) -> Mask<L> {
        self.distance(key).greater(Int::load_from(&self.cells, first))
    }

    #[inline(always)]
    pub(super) fn set_cell(&mut self, cell: usize, farthest: i32) {
        self.cells[below(cell, CELLS)] = farthest as u32;
    }

    /// Works out the tile's bound from those of its cells.
    #[inline(always)]
    pub(super) fn update_tile<L: Lanes>(&mut self) {
        let mut farthest = Int::<L>::splat(i32::MIN);
        for vector in 0..CELLS / L::WIDTH {
            farthest = farthest.max(Int::load_from(&self.cells, vector * L::WIDTH));
        }
        self.tile = farthest.greatest();
    }
}
