//! Joining a batch's vertices into triangles, and culling those, a triangle to each lane.
//!
//! Each triangle goes one of three ways. It is dropped if it faces away, misses every pixel, or lies
//! outside one plane of the view volume. It goes to the clipper if it crosses such a plane, or is
//! not drawn as the plain triangle that it is. Otherwise it gets a record, as it is or with its
//! polygon offset.

use super::batch::{Batch, Cursor, DrawContext, GeometryScratch, VisibleTriangles};
use super::clip::clip_primitive;
use super::offset::write_with_offset;
use crate::geometry::{Bounds, Orientation, ScreenVertex};
use crate::invariant::below;
use crate::lanes::{Int, Kernel, Lanes, MAX_WIDTH, Scalar, SetBits};
use crate::out_of_line;
use crate::tiled::bins::VisibleTriangle;
use crate::tiled::queue::pack_pixels;
use crate::tiled::records::{
    Records, TRIANGLE_LEN, gather_vertices, lone_triangle_len, vertex_len,
};

/// Says where the next batch starts, which is within this one if clipping has used up the room.
pub(super) struct CullTriangles<'k, 'a, 'r, S: Scalar> {
    pub draw: &'k DrawContext<'a, S>,
    pub batch: &'k mut Batch<'a>,
    pub records: &'k mut Records<'r>,
    pub scratch: &'k mut GeometryScratch,
}

impl<S: Scalar> Kernel<S> for CullTriangles<'_, '_, '_, S> {
    type Output = Cursor;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) -> Cursor {
        let Self { draw, batch, records, scratch } = self;
        out_of_line!(L, move || cull_batch::<L>(draw, batch, records, scratch))
    }
}

#[inline(always)]
fn cull_batch<L: Lanes>(
    draw: &DrawContext<'_, L::Scalar>,
    batch: &mut Batch<'_>,
    records: &mut Records<'_>,
    scratch: &mut GeometryScratch,
) -> Cursor {
    let (count, first_primitive) = (batch.count, batch.start.primitive);
    let (stride, first_vertex) = (vertex_len(draw.varyings) as i32, batch.first_vertex as i32);
    let fills_triangles = draw.description.fills_triangles;
    let has_polygon_offset = draw.description.state.polygon_offset.is_some();
    for start in (0..count.div_ceil(L::WIDTH)).map(|vector| vector * L::WIDTH) {
        let numbers = Int::lane_numbers() + start as i32;
        let in_batch = numbers.less(count as i32);
        // The batch's numbers for the vertices. A record has the provoking one first.
        let [a, b, provoking, _] =
            Int::<L>::load_interleaved(&scratch.indices.corners, 3 * start, 3);
        let offsets = [
            provoking * stride + first_vertex,
            a * stride + first_vertex,
            b * stride + first_vertex,
        ];
        let vertices = gather_vertices(records.words, offsets);

        let outside = ScreenVertex::any_outside(&vertices);
        let crossing = (in_batch & outside & !ScreenVertex::all_outside(&vertices)).bits();
        let primitives = numbers + first_primitive as i32;
        let culled = Culled::new(draw, &vertices, offsets, records.base, primitives);
        let kept = (in_batch & !outside).bits() & culled.kept;
        let clipped = match (fills_triangles, has_polygon_offset) {
            (true, false) => crossing,
            (true, true) => crossing | kept,
            (false, _) => in_batch.bits(),
        };

        // The triangles stay in order, so those before a clipped one go first.
        let mut whole = kept & !clipped;
        for lane in SetBits(clipped.into()) {
            let before = whole & ((1 << (lane % 32)) - 1);
            culled.emit(before, records, &mut scratch.visible);
            whole ^= before;
            if fills_triangles && crossing >> (lane % 32) & 1 == 0 {
                // The triangles after this one have room set aside for their records.
                let later = count.saturating_sub(start + lane + 1);
                let [record, [_, primitive, top_left, bottom_right]] =
                    culled.words[below(lane, MAX_WIDTH)];
                if records.room() < lone_triangle_len(draw.varyings) + later * TRIANGLE_LEN
                    || scratch.visible.room() <= later
                {
                    return Cursor { primitive, pieces: 0 };
                }
                let id = write_with_offset(draw, record, records);
                let triangle = VisibleTriangle { id, primitive, top_left, bottom_right };
                scratch.visible.take(1).fill(triangle);
                continue;
            }
            let vertices = [a.lane(lane), b.lane(lane), provoking.lane(lane)];
            if let Some(stop) =
                clip_primitive(draw, batch, start + lane, vertices, records, scratch)
            {
                return stop;
            }
        }
        culled.emit(whole, records, &mut scratch.visible);
    }
    Cursor { primitive: first_primitive.wrapping_add(count as u32), pieces: 0 }
}

/// A vector of triangles after culling, transposed so that each can be copied out on its own.
struct Culled {
    /// A bit for each lane whose triangle is not culled, and has a pixel in its bounds.
    kept: u32,
    /// For each lane, its record and the fields of its [`VisibleTriangle`].
    words: [[[u32; 4]; 2]; MAX_WIDTH],
}

impl Culled {
    /// The vertices' records lie at `offsets` from the address `base`.
    #[inline(always)]
    fn new<L: Lanes>(
        draw: &DrawContext<'_, L::Scalar>,
        vertices: &[ScreenVertex<L>; 3],
        offsets: [Int<L>; 3],
        base: u32,
        primitives: Int<L>,
    ) -> Self {
        let (state, visible) = (draw.description.state, draw.clipper.volume.viewport.visible);
        let Orientation { kept, reversed, inverse_area } =
            Orientation::of(vertices, state.front_face, state.cull);
        let bounds = Bounds::of_samples(vertices, draw.sample_reach).within(visible);
        let mut culled =
            Self { kept: (kept & bounds.has_pixels()).bits(), words: [[[0; _]; _]; _] };
        let words = culled.words.as_flattened_mut().as_flattened_mut();

        // The rasterizer takes only clockwise triangles.
        let [a, b, c] =
            [offsets[0] + base as i32, offsets[1] + base as i32, offsets[2] + base as i32];
        let (b, c) = (reversed.select_int(c, b), reversed.select_int(b, c));
        Int::store_interleaved([a, b, c, inverse_area.to_bits()], words, 0, 8);
        let top_left = pack_pixels([bounds.left, bounds.top]);
        let bottom_right = pack_pixels([bounds.right - 1, bounds.bottom - 1]);
        Int::store_interleaved([primitives, primitives, top_left, bottom_right], words, 4, 8);
        culled
    }

    /// Writes out the triangles whose bits are set in `lanes`.
    #[inline(always)]
    fn emit(&self, lanes: u32, records: &mut Records<'_>, visible: &mut VisibleTriangles) {
        let (count, mut id) = (lanes.count_ones() as usize, records.next_address());
        let records = records.take(count * TRIANGLE_LEN).as_chunks_mut().0;
        let places = records.iter_mut().zip(visible.take(count));
        for ((record, triangle), lane) in places.zip(SetBits(lanes.into())) {
            let [words, [_, primitive, top_left, bottom_right]] =
                self.words[below(lane, MAX_WIDTH)];
            (*record, *triangle) =
                (words, VisibleTriangle { id, primitive, top_left, bottom_right });
            id = id.wrapping_add(TRIANGLE_LEN as u32);
        }
    }
}
