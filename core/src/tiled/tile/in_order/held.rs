//! Blocks that are covered in part, and wait for other triangles to cover the rest.
//!
//! A block costs as much to shade with one fragment as with all. Triangles that share an edge cover
//! different pixels of the blocks along it, so their fragments can share those vectors. A block is
//! let go as soon as a pixel of it is covered again, which keeps each pixel's fragments in order.

use crate::invariant::below;
use crate::lanes::{Int, Lanes, Mask, SetBits};
use crate::tiled::tile::visibility::{NO_TRIANGLE, Sample, TileWords};

/// The fragments of a block. A lane that has none has [`NO_TRIANGLE`].
#[derive(Clone, Copy)]
pub(super) struct BlockFragments<L: Lanes> {
    pub ids: Int<L>,
    pub depths: L,
}

impl<L: Lanes> BlockFragments<L> {
    #[inline(always)]
    pub fn live(&self) -> Mask<L> {
        self.ids.greater(NO_TRIANGLE as i32)
    }

    /// Takes fragments in other lanes than these.
    #[inline(always)]
    pub fn joined(self, other: Self) -> Self {
        Self { ids: self.ids | other.ids, depths: self.live().select(self.depths, other.depths) }
    }
}

/// With the narrowest blocks, of four pixels.
const SET_LEN: usize = size_of::<TileWords>() / size_of::<[u32; 4]>() / 64;

/// Blocks are named by their offset in the visibility buffer.
pub(super) struct HeldBlocks {
    /// A bit for each block.
    set: [u64; SET_LEN],
}

impl HeldBlocks {
    pub const NONE: Self = Self { set: [0; _] };

    /// Says whether a block was held, and lets go of it.
    #[inline(always)]
    pub fn release<L: Lanes>(&mut self, offset: usize) -> bool {
        let (word, bit) = self.place::<L>(offset);
        let was_held = *word & bit != 0;
        *word &= !bit;
        was_held
    }

    /// Keeps a block's fragments in `spare`.
    #[inline(always)]
    pub fn hold<L: Lanes>(&mut self, spare: &mut Sample, offset: usize, block: BlockFragments<L>) {
        let (word, bit) = self.place::<L>(offset);
        *word |= bit;
        block.ids.store_in(spare.ids_mut(), offset);
        block.depths.to_bits().store_in(spare.keys_mut(), offset);
    }

    /// What was last held of a block.
    #[inline(always)]
    pub fn fragments<L: Lanes>(spare: &Sample, offset: usize) -> BlockFragments<L> {
        BlockFragments {
            ids: Int::load_from(spare.ids(), offset),
            depths: L::from_bits(Int::load_from(spare.keys(), offset)),
        }
    }

    #[inline(always)]
    pub fn for_each<L: Lanes>(&self, mut visit: impl FnMut(usize)) {
        for (number, &word) in self.set.iter().enumerate().take(SET_LEN * 4 / L::WIDTH) {
            for bit in SetBits(word) {
                visit((64 * number + bit) * L::WIDTH);
            }
        }
    }

    #[inline(always)]
    fn place<L: Lanes>(&mut self, offset: usize) -> (&mut u64, u64) {
        let block = offset / L::WIDTH;
        (&mut self.set[below(block / 64, SET_LEN)], 1 << (block % 64))
    }
}
