//! Shaded vertices and assembled triangles, as plain words.
//!
//! | Record | Words |
//! | --- | --- |
//! | vertex | its [`ScreenVertex`], then its varyings, padded to a multiple of four |
//! | triangle | the addresses of its three vertices, then [`Triangle::inverse_area`] |
//!
//! A record's *address* is where it starts in the arena. A triangle's address is also its *id*, so
//! ids rise in the order of drawing.

use crate::geometry::{ScreenVertex, Triangle};
use crate::invariant::present;
use crate::lanes::{Int, Lanes};
use crate::math::Layout;

pub(super) const SCREEN_VERTEX_LEN: usize = 4;
pub(super) const TRIANGLE_LEN: usize = 4;

pub(super) const fn vertex_len(varyings: Layout) -> usize {
    SCREEN_VERTEX_LEN + varyings.count().next_multiple_of(4)
}

/// The records of a triangle that shares no vertex.
pub(super) const fn lone_triangle_len(varyings: Layout) -> usize {
    3 * vertex_len(varyings) + TRIANGLE_LEN
}

/// Memory that is being filled with records.
pub(super) struct Records<'a> {
    pub words: &'a mut [u32],
    /// The address of the first word.
    pub base: u32,
    pub used: usize,
}

impl Records<'_> {
    #[inline(always)]
    pub fn room(&self) -> usize {
        self.words.len().saturating_sub(self.used)
    }

    #[inline(always)]
    pub fn next_address(&self) -> u32 {
        self.base.wrapping_add(self.used as u32)
    }

    /// Takes the next `len` words, for which there must be room.
    #[inline(always)]
    pub fn take(&mut self, len: usize) -> &mut [u32] {
        let start = self.used;
        self.used += len;
        present(self.words.get_mut(start..self.used)).unwrap_or_default()
    }

    /// Adds words, for which there must be room, and gives their address.
    #[inline(always)]
    pub fn push<const N: usize>(&mut self, words: [u32; N]) -> u32 {
        let address = self.next_address();
        if let Some(record) = self.take(N).first_chunk_mut() {
            *record = words;
        }
        address
    }
}

/// Reads three vertices for each lane.
#[inline(always)]
pub(super) fn gather_vertices<L: Lanes>(
    records: &[u32],
    [a, b, c]: [Int<L>; 3],
) -> [ScreenVertex<L>; 3] {
    [
        ScreenVertex::from_words(a.gather_fours(records)),
        ScreenVertex::from_words(b.gather_fours(records)),
        ScreenVertex::from_words(c.gather_fours(records)),
    ]
}

/// Reads a triangle for each lane, and the addresses of its vertices.
#[inline(always)]
pub(super) fn gather_triangles<L: Lanes>(
    records: &[u32],
    ids: Int<L>,
) -> (Triangle<L>, [Int<L>; 3]) {
    let [a, b, c, inverse_area] = ids.gather_fours(records);
    let corners = gather_vertices(records, [a, b, c]);
    (Triangle { corners, inverse_area: L::from_bits(inverse_area) }, [a, b, c])
}
