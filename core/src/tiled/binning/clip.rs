//! Records for the primitives that are not drawn as they are, but as the clipper's pieces.
//!
//! A primitive may have more pieces than there is room for. It is then clipped again in a later
//! batch, which skips those that are done.

use super::batch::{Batch, Cursor, DrawContext, GeometryScratch};
use super::indices::MAX_VERTICES;
use crate::geometry::{Bounds, Piece, PointStyle, Primitive};
use crate::invariant::{below, present};
use crate::lanes::Scalar;
use crate::math::{Layout, Vec4};
use crate::tiled::bins::VisibleTriangle;
use crate::tiled::records::{
    Records, SCREEN_VERTEX_LEN, TRIANGLE_LEN, lone_triangle_len, vertex_len,
};
use crate::tiled::shade::AnyVertex;

/// Adds the pieces of a batch's primitive `number`. `vertices` are the batch's numbers for its
/// vertices, with the provoking one last. If the pieces do not all fit, it says where it stopped.
#[inline(never)]
pub(super) fn clip_primitive<S: Scalar>(
    draw: &DrawContext<'_, S>,
    batch: &mut Batch<'_>,
    number: usize,
    vertices: [i32; 3],
    records: &mut Records<'_>,
    scratch: &mut GeometryScratch,
) -> Option<Cursor> {
    let in_mesh = batch.start.primitive.wrapping_add(number as u32);
    let primitive = batch.primitives.get(in_mesh)?;
    let mut primitive = primitive.with_vertices([(Vec4::default(), [S::ZERO; _]); 3]);
    for (step, vertex) in vertices.into_iter().enumerate() {
        let vertex = below(vertex as usize, MAX_VERTICES);
        let (position, varyings) =
            &mut primitive.vertices[(below(primitive.provoking, 3) + 1 + step) % 3];
        *position = scratch.clip_positions.each_ref().map(|axis| S::from_word(axis[vertex])).into();
        let start = batch.first_vertex + vertex * vertex_len(draw.varyings) + SCREEN_VERTEX_LEN;
        let words = present(records.words.get(start..)).unwrap_or_default();
        for (value, &word) in varyings.iter_mut().zip(words).take(draw.varyings.count()) {
            *value = S::from_word(word);
        }
    }

    let done_before = if number == 0 { batch.start.pieces } else { 0 };
    // The primitives after this one have room set aside for a triangle each.
    let later = batch.count.saturating_sub(number + 1);
    let (mut pieces, mut is_full) = (0u32, false);
    let mut add = |piece: &Piece<'_, S>, originals: &[AnyVertex<S>; 3]| {
        let bounds = Bounds::of_samples(&piece.triangle.corners, draw.sample_reach);
        let bounds = bounds.within(draw.clipper.volume.viewport.visible).lane(0);
        if bounds.is_empty() || is_full {
            return;
        }
        if pieces >= done_before {
            is_full = records.room() < lone_triangle_len(draw.varyings) + later * TRIANGLE_LEN
                || scratch.visible.room() <= later;
            if is_full {
                return;
            }
            let id = write_piece(piece, originals, draw.varyings, records);
            scratch.visible.take(1).fill(VisibleTriangle::new(id, in_mesh, bounds));
        }
        pieces = pieces.wrapping_add(1);
    };
    let mut clip = |primitive: &Primitive<AnyVertex<S>>| {
        let positions = primitive.vertices.each_ref().map(|(position, _)| *position);
        let points = PointStyle::new(draw.varyings, |index| {
            primitive.vertices.each_ref().map(|(_, own)| own[below(index, Layout::MAX_COUNT)])
        });
        draw.clipper.cut(&primitive.with_vertices(positions), points, &mut |piece| {
            add(piece, &primitive.vertices);
        });
    };
    if draw.description.has_geometry_shader {
        draw.program.shade_primitive(&primitive, &mut clip);
    } else {
        clip(&primitive);
    }
    is_full.then_some(Cursor { primitive: in_mesh, pieces })
}

/// Writes three vertices of the piece's own and its triangle, and gives that one's id.
fn write_piece<S: Scalar>(
    piece: &Piece<'_, S>,
    originals: &[AnyVertex<S>; 3],
    varyings: Layout,
    records: &mut Records<'_>,
) -> u32 {
    let mut addresses = [0; 3];
    for (vertex, address) in addresses.iter_mut().enumerate() {
        let screen = piece.triangle.corners[vertex].to_words();
        *address = records.push(screen.map(|word| word.lane(0) as u32));
        let words = records.take(vertex_len(varyings) - SCREEN_VERTEX_LEN);
        for (index, word) in words.iter_mut().enumerate() {
            let values = originals.each_ref().map(|(_, own)| own[below(index, Layout::MAX_COUNT)]);
            *word = piece.varying(vertex, varyings, index, values).to_word();
        }
    }
    let [a, b, c] = addresses;
    records.push([a, b, c, piece.triangle.inverse_area.to_word()])
}
