//! Vertex processing: fetching, shading and projecting a batch's vertices, and writing their records.

use super::batch::{Batch, DrawContext, GeometryScratch};
use super::indices::MAX_VERTICES;
use crate::lanes::{Int, Kernel, Lanes, MAX_WIDTH, Scalar};
use crate::math::Vec4;
use crate::out_of_line;
use crate::tiled::columns::{CHUNK_LEN, Columns, POSITION_LEN};
use crate::tiled::records::{Records, SCREEN_VERTEX_LEN, vertex_len};
use crate::tiled::shade;

pub(super) struct ShadeVertices<'k, 'a, 'r, S: Scalar> {
    pub draw: &'k mut DrawContext<'a, S>,
    pub batch: &'k Batch<'a>,
    pub records: &'k mut Records<'r>,
    pub scratch: &'k mut GeometryScratch,
}

impl<S: Scalar> Kernel<S> for ShadeVertices<'_, '_, '_, S> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) {
        out_of_line!(L, move || {
            let Self { draw, batch, records, scratch } = self;
            let GeometryScratch { indices, attributes, columns, clip_positions, .. } = scratch;
            let primitives = &mut draw.description.primitives;
            // The shader may run on wider vectors than this does.
            let width = if L::WIDTH == 1 { 1 } else { MAX_WIDTH };
            let (indices, len) =
                indices.read(primitives, batch.start.primitive, batch.count, width);
            let records = records.take(len * vertex_len(draw.varyings));
            columns.wants_varyings = draw.varyings.count() > 0;
            for (chunk, indices) in indices.chunks(CHUNK_LEN).enumerate() {
                columns.len = indices.len();
                draw.program.fetch_attributes(indices, attributes);
                transpose_attributes::<L>(attributes, draw.description.attributes, columns);
                draw.program.shade_batch(draw.simd, shade::Batch::Vertices(columns));
                write_records::<L>(draw, columns, chunk * CHUNK_LEN, records, clip_positions);
            }
        })
    }
}

/// From one vertex after another to a column for each of `count` components.
#[inline(always)]
fn transpose_attributes<L: Lanes>(attributes: &[u32], count: usize, columns: &mut Columns) {
    let stride = count.next_multiple_of(4);
    for at in columns.vectors::<L>() {
        for first in (0..stride / 4).map(|four| four * 4) {
            let words = Int::<L>::load_interleaved(attributes, at * stride + first, stride);
            for i in 0..4 {
                columns.set(first + i, at, words[i]);
            }
        }
    }
}

/// Projects a chunk of shaded vertices, which starts at the batch's vertex `first`.
#[inline(always)]
fn write_records<L: Lanes>(
    draw: &DrawContext<'_, L::Scalar>,
    columns: &Columns,
    first: usize,
    records: &mut [u32],
    clip_positions: &mut [[u32; MAX_VERTICES]; 4],
) {
    let (volume, stride) = (&draw.clipper.volume, vertex_len(draw.varyings));
    let is_plain = draw.description.state.has_plain_volume();
    for at in columns.vectors::<L>() {
        let words @ [x, y, z, w] = columns.get_four::<L>(0, at);
        for i in 0..4 {
            words[i].store_in(&mut clip_positions[i], first + at);
        }
        let clip = Vec4::new(L::from_bits(x), L::from_bits(y), L::from_bits(z), L::from_bits(w));
        let screen = if is_plain {
            volume.viewport.corner(clip)
        } else {
            out_of_line!(L, move || volume.corner(volume.homogeneous(clip)))
        };
        // Idle lanes lie past the end of the records, and are dropped.
        let Some(records) = records.get_mut((first + at) * stride..) else { break };
        Int::store_interleaved(screen.to_words(), records, 0, stride);
        for varying in (0..draw.varyings.count().div_ceil(4)).map(|four| four * 4) {
            let words = columns.get_four::<L>(POSITION_LEN + varying, at);
            Int::store_interleaved(words, records, SCREEN_VERTEX_LEN + varying, stride);
        }
    }
}
