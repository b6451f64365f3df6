//! Vertices on their way through the vertex shader.

use crate::invariant::below;
use crate::lanes::{Int, Lanes};
use crate::math::Layout;

/// The vertices that are shaded at a time: few enough to stay in the nearest cache.
pub(super) const CHUNK_LEN: usize = 64;
/// The components of a clip position, which come before the varyings.
pub(super) const POSITION_LEN: usize = 4;
const COLUMNS: usize = POSITION_LEN + Layout::MAX_COUNT;

/// A chunk of vertices as a structure of arrays, with a column for each component. They hold the
/// attributes before the shader runs, and its results afterwards.
#[repr(C, align(64))]
pub struct Columns {
    columns: [[u32; CHUNK_LEN]; COLUMNS],
    pub(super) len: usize,
    /// Off where only the positions are read afterwards.
    pub(super) wants_varyings: bool,
}

impl Columns {
    pub(super) const EMPTY: Self = Self { columns: [[0; _]; _], len: 0, wants_varyings: false };

    /// Where each vector starts.
    #[inline(always)]
    pub(super) fn vectors<L: Lanes>(&self) -> impl Iterator<Item = usize> + use<L> {
        (0..self.len.min(CHUNK_LEN).div_ceil(L::WIDTH)).map(|vector| vector * L::WIDTH)
    }

    #[inline(always)]
    pub(super) fn get<L: Lanes>(&self, column: usize, at: usize) -> Int<L> {
        Int::load_from(&self.columns[below(column, COLUMNS)], at)
    }

    #[inline(always)]
    pub(super) fn set<L: Lanes>(&mut self, column: usize, at: usize, words: Int<L>) {
        words.store_in(&mut self.columns[below(column, COLUMNS)], at);
    }

    #[inline(always)]
    pub(super) fn get_four<L: Lanes>(&self, first: usize, at: usize) -> [Int<L>; 4] {
        [
            self.get(first, at),
            self.get(first + 1, at),
            self.get(first + 2, at),
            self.get(first + 3, at),
        ]
    }
}
