//! Edge functions of small triangles and coverage of tiny ones, with a triangle in each lane.

use crate::geometry::{SUBPIXEL_BITS, ScreenVertex};
use crate::lanes::{Int, Lanes};

/// A small triangle's bounds are at most this wide and high.
pub(crate) const SMALL_SIZE: i32 = 64;
/// And a tiny one's.
pub(crate) const TINY_SIZE: i32 = 4;

/// For each edge, its value at the pixel `origin`, and its steps to the next column and row.
///
/// These are the functions of [`Edges`](super::Edges). For a small triangle and an `origin` near it,
/// the values fit in 32 bits and the steps in 16.
#[inline(always)]
pub(crate) fn small_edges<L: Lanes>(
    [a, b, c]: &[ScreenVertex<L>; 3],
    origin: [Int<L>; 2],
) -> [[Int<L>; 3]; 3] {
    let half = 1 << (SUBPIXEL_BITS - 1);
    let centre = [origin[0] << SUBPIXEL_BITS | half, origin[1] << SUBPIXEL_BITS | half];
    [edge(a, b, centre), edge(b, c, centre), edge(c, a, centre)]
}

/// Bit `4 * row + column` tells whether that pixel from `origin` on is covered.
#[inline(always)]
pub(crate) fn tiny_coverage<L: Lanes>(
    corners: &[ScreenVertex<L>; 3],
    origin: [Int<L>; 2],
) -> Int<L> {
    let mut edges = small_edges(corners, origin);
    let mut excluded = Int::splat(0);
    for _ in 0..TINY_SIZE {
        let mut values = [edges[0][0], edges[1][0], edges[2][0]];
        for _ in 0..TINY_SIZE {
            excluded = excluded.unsigned_shr(1) | (values[0] | values[1] | values[2]) & i32::MIN;
            for (value, [_, per_x, _]) in values.iter_mut().zip(&edges) {
                *value += *per_x;
            }
        }
        for [value, _, per_y] in &mut edges {
            *value += *per_y;
        }
    }
    excluded.unsigned_shr(16) ^ 0xffff
}

#[inline(always)]
fn edge<L: Lanes>(
    from: &ScreenVertex<L>,
    to: &ScreenVertex<L>,
    centre: [Int<L>; 2],
) -> [Int<L>; 3] {
    let (per_x, per_y) = (from.y - to.y, to.x - from.x);
    // -1 unless the edge is a left one, or level and a top one.
    let bias = ((per_x << 16) + per_y) >> 31;
    let value = per_x * (centre[0] - from.x) + per_y * (centre[1] - from.y) + bias;
    [value >> SUBPIXEL_BITS, per_x, per_y]
}
