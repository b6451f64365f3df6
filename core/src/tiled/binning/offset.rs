//! Records for triangles with a polygon offset. It differs from one triangle to the next, so each
//! gets vertices of its own.

use super::batch::DrawContext;
use crate::geometry::ScreenVertex;
use crate::invariant::present;
use crate::lanes::{Int, Scalar};
use crate::tiled::records::{Records, SCREEN_VERTEX_LEN, vertex_len};

/// Takes a triangle's record, adds copies of its vertices at their new depth, and then a record of
/// those. There must be room. Gives the triangle's id.
pub(super) fn write_with_offset<S: Scalar>(
    draw: &DrawContext<'_, S>,
    [a, b, c, inverse_area]: [u32; 4],
    records: &mut Records<'_>,
) -> u32 {
    let (len, base) = (vertex_len(draw.varyings), records.base);
    let starts = [a, b, c].map(|address| address.wrapping_sub(base) as usize);
    let four = |records: &Records<'_>, at: usize| -> [u32; 4] {
        present(records.words.get(at..).and_then(<[_]>::first_chunk)).copied().unwrap_or_default()
    };
    let mut corners = starts.map(|start| {
        ScreenVertex::from_words(four(records, start).map(|word| Int::splat(word as i32)))
    });
    draw.clipper.offset(&mut corners);
    let mut copies = [0; 3];
    for ((copy, corner), start) in copies.iter_mut().zip(corners).zip(starts) {
        *copy = records.push(corner.to_words().map(|word| word.lane(0) as u32));
        for number in SCREEN_VERTEX_LEN / 4..len / 4 {
            records.push(four(records, start.wrapping_add(4 * number)));
        }
    }
    let [a, b, c] = copies;
    records.push([a, b, c, inverse_area])
}
