//! Records for the primitives that are not drawn as they are, but as pieces.
//!
//! A primitive may have more pieces than there is room for. It is then cut again in a later batch,
//! which skips those that are done.

use super::assemble::{Assembler, Batch, Cursor, Shaded, Survivor, piece_len};
use super::indices::MAX_VERTICES;
use super::records::{CORNER_LEN, Records, TRIANGLE_LEN, vertex_len};
use crate::geometry::{Bounds, Piece, Primitive};
use crate::lanes::Scalar;
use crate::math::{Layout, Vec4};

/// A vertex whose varyings have lost their type.
pub(super) type LooseVertex<S> = (Vec4<S>, [S; Layout::MAX_COUNT]);

impl<S: Scalar> Assembler<'_, S> {
    /// Adds the pieces of a batch's `step`th primitive, whose vertices are at `places` with the
    /// provoking one last. If they do not all fit, it says where it stopped.
    #[inline(never)]
    pub(super) fn cut(
        &self,
        shaded: &mut Shaded<'_>,
        step: usize,
        places: [i32; 3],
        records: &mut Records<'_>,
        batch: &mut Batch,
    ) -> Option<Cursor> {
        let source = shaded.start.primitive.wrapping_add(step as u32);
        let primitive = shaded.primitives.get(source)?;
        let mut primitive = primitive.with_vertices([(Vec4::default(), [S::ZERO; _]); 3]);
        for (turn, place) in places.into_iter().enumerate() {
            let place = place as usize % MAX_VERTICES;
            let (position, varyings) =
                &mut primitive.vertices[(primitive.provoking % 3 + 1 + turn) % 3];
            *position = batch.positions.each_ref().map(|column| S::from_word(column[place])).into();
            let start = shaded.first_vertex + place * vertex_len(self.varyings) + CORNER_LEN;
            let words =
                records.words.get(start..).unwrap_or(&[]).iter().take(self.varyings.count());
            varyings.iter_mut().zip(words).for_each(|(value, &word)| *value = S::from_word(word));
        }

        let skipped = if step == 0 { shaded.start.pieces } else { 0 };
        // The primitives after this one have room set aside for a triangle each.
        let waiting = shaded.count.saturating_sub(step + 1);
        let (mut pieces, mut is_full) = (0u32, false);
        let mut add = |piece: &Piece<'_, S>, vertices: &[LooseVertex<S>; 3]| {
            let bounds = Bounds::of_samples(&piece.triangle.corners, self.reach);
            let bounds = bounds.within(self.clipper.volume.viewport.visible).lane(0);
            if bounds.is_empty() || is_full {
                return;
            }
            if pieces >= skipped {
                is_full = records.room() < piece_len(self.varyings) + waiting * TRIANGLE_LEN
                    || batch.survivors.len() + waiting >= batch.survivors.capacity();
                if is_full {
                    return;
                }
                let id = self.write(piece, vertices, records);
                _ = batch.survivors.push(Survivor::new(id, source, bounds));
            }
            pieces = pieces.wrapping_add(1);
        };
        let mut cut = |primitive: &Primitive<LooseVertex<S>>| {
            let positions =
                primitive.with_vertices(primitive.vertices.each_ref().map(|vertex| vertex.0));
            self.clipper.cut(&positions, &mut |piece| add(piece, &primitive.vertices));
        };
        if self.description.has_geometry {
            self.program.shade_primitive(&primitive, &mut cut);
        } else {
            cut(&primitive);
        }
        is_full.then_some(Cursor { primitive: source, pieces })
    }

    /// Gives the piece's id.
    fn write(
        &self,
        piece: &Piece<'_, S>,
        vertices: &[LooseVertex<S>; 3],
        records: &mut Records<'_>,
    ) -> u32 {
        let [a, b, c] = [0, 1, 2].map(|at| {
            let name = records
                .push(piece.triangle.corners[at % 3].to_words().map(|word| word.lane(0) as u32));
            let words = records.take(vertex_len(self.varyings) - CORNER_LEN);
            for (index, word) in words.iter_mut().enumerate() {
                let values = vertices.each_ref().map(|vertex| vertex.1[index % Layout::MAX_COUNT]);
                *word = piece.varying(at, self.varyings, index, values).to_word();
            }
            name
        });
        records.push([a, b, c, piece.triangle.inverse_area.to_word()])
    }
}
