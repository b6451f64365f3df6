//! Shaded vertices and assembled triangles, as plain words.
//!
//! | Record | Words |
//! | --- | --- |
//! | vertex | its [`ScreenVertex`], then its varyings, padded to a multiple of four |
//! | triangle | where its three vertices are, then [`Triangle::inverse_area`] |
//!
//! A record is named by where it starts, so triangles' *ids* rise in the order of drawing.

use crate::geometry::{ScreenVertex, Triangle};
use crate::lanes::{Int, Lanes, Runs};
use crate::math::{Components, Layout, from_fours};
use crate::raster::{Fragment, Interpolator, interpolate_scattered};

pub(super) const CORNER_LEN: usize = 4;
pub(super) const TRIANGLE_LEN: usize = 4;

pub(super) const fn vertex_len(varyings: Layout) -> usize {
    CORNER_LEN + varyings.count().next_multiple_of(4)
}

/// Memory that is being filled with records.
pub(crate) struct Records<'a> {
    pub words: &'a mut [u32],
    /// The name of the first word.
    pub base: u32,
    pub used: usize,
}

impl Records<'_> {
    #[inline(always)]
    pub fn room(&self) -> usize {
        self.words.len().saturating_sub(self.used)
    }

    /// The name that the next record gets.
    #[inline(always)]
    pub fn next_name(&self) -> u32 {
        self.base.wrapping_add(self.used as u32)
    }

    /// Takes the next `len` words, for which there must be room.
    #[inline(always)]
    pub fn take(&mut self, len: usize) -> &mut [u32] {
        let start = self.used;
        self.used += len;
        self.words.get_mut(start..self.used).unwrap_or(&mut [])
    }

    /// Adds words, for which there must be room, and gives their name.
    #[inline(always)]
    pub fn push<const N: usize>(&mut self, words: [u32; N]) -> u32 {
        let name = self.next_name();
        if let Some(record) = self.take(N).first_chunk_mut() {
            *record = words;
        }
        name
    }
}

#[inline(always)]
pub(super) fn gather_corners<L: Lanes>(
    records: &[u32],
    [a, b, c]: [Int<L>; 3],
) -> [ScreenVertex<L>; 3] {
    [
        ScreenVertex::from_words(a.gather_fours(records)),
        ScreenVertex::from_words(b.gather_fours(records)),
        ScreenVertex::from_words(c.gather_fours(records)),
    ]
}

/// Reads a triangle for each lane, and where its vertices are.
#[inline(always)]
pub(crate) fn gather_triangles<L: Lanes>(
    records: &[u32],
    ids: Int<L>,
) -> (Triangle<L>, [Int<L>; 3]) {
    let [a, b, c, inverse_area] = ids.gather_fours(records);
    let corners = gather_corners(records, [a, b, c]);
    (Triangle { corners, inverse_area: L::from_bits(inverse_area) }, [a, b, c])
}

/// Reads one triangle, ready to interpolate across.
#[inline(always)]
pub(super) fn read_interpolator<S: Lanes, V: Components<S>, I: Interpolator<S, V>>(
    records: &[u32],
    id: i32,
) -> I {
    let (triangle, vertices) = gather_triangles::<S>(records, id.into());
    let varyings = vertices.map(|vertex| {
        let record = Runs::new(records, vertex, vertex_len(V::LAYOUT));
        from_fours(|first| record.four(CORNER_LEN + first))
    });
    I::new(&triangle, &varyings)
}

/// Reads a triangle for each lane, and interpolates at that lane's pixel. Only for floats.
#[inline(always)]
pub(super) fn gather_fragments<L: Lanes, V: Components<L>>(
    records: &[u32],
    ids: Int<L>,
    pixels: [Int<L>; 2],
) -> Fragment<L, V> {
    let ([a, b, c, inverse_area], len) = (ids.gather_fours(records), vertex_len(V::LAYOUT));
    let [a, b, c] =
        [Runs::new(records, a, len), Runs::new(records, b, len), Runs::new(records, c, len)];
    let corners = [
        ScreenVertex::from_words(a.four(0)),
        ScreenVertex::from_words(b.four(0)),
        ScreenVertex::from_words(c.four(0)),
    ];
    interpolate_scattered(
        &Triangle { corners, inverse_area: L::from_bits(inverse_area) },
        pixels,
        #[inline(always)]
        |first| {
            let at = CORNER_LEN + first;
            [a.four(at), b.four(at), c.four(at)]
        },
    )
}
