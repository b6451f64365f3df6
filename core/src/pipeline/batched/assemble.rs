//! From a mesh's triangles to the records of those that can be seen.

use core::ops::Range;

use heapless::Vec;

use super::drawable::{Description, Program};
use super::indices::{BatchIndices, MAX_TRIANGLES, MAX_VERTICES};
use super::records::{Records, TRIANGLE_LEN, gather_corners, vertex_len};
use super::shade::VertexBatch;
use crate::geometry::{Bounds, Corner, Culler, MAX_CORNERS, Orientation, Polygon, Viewport};
use crate::lanes::{Int, Lanes, MAX_WIDTH, Scalar, Simd};
use crate::math::{Layout, Rect, Vec4};
use crate::{Colours, Error};

/// A triangle, or a piece of a clipped one, that may cover a pixel.
#[derive(Clone, Copy)]
pub(crate) struct Survivor {
    pub id: u32,
    /// The number of the mesh's triangle.
    pub source: u32,
    /// The top left pixel of its visible bounds, as `x | y << 16`.
    pub first: u32,
    /// The bottom right one.
    pub last: u32,
}

impl Survivor {
    pub fn bounds(&self) -> Rect {
        let ([left, top], [x, y]) = (Self::unpack(self.first), Self::unpack(self.last));
        Rect { left, top, right: x + 1, bottom: y + 1 }
    }

    fn unpack(pixel: u32) -> [i32; 2] {
        [(pixel & 0xffff) as i32, (pixel >> 16) as i32]
    }
}

/// Scratch memory for one batch of triangles.
#[repr(C, align(64))]
pub(crate) struct Batch {
    indices: BatchIndices,
    positions: [[u32; MAX_VERTICES]; 4],
    pub survivors: Vec<Survivor, { 2 * MAX_TRIANGLES }>,
}

impl Batch {
    #[allow(clippy::declare_interior_mutable_const)]
    pub const EMPTY: Self =
        Self { indices: BatchIndices::EMPTY, positions: [[0; _]; _], survivors: Vec::new() };
}

/// Takes one draw through the geometry stages.
pub(crate) struct Assembler<'a, S: Scalar> {
    program: &'a dyn Program<S>,
    description: Description<'a, S>,
    viewport: Viewport<S>,
    culler: Option<Culler<'a, S>>,
    /// Empty where no fragment is shaded.
    varyings: Layout,
}

/// The records that clipping one triangle can add.
const fn clipped_len(vertex_len: usize) -> usize {
    MAX_CORNERS * vertex_len + (MAX_CORNERS - 2) * TRIANGLE_LEN
}

impl<'a, S: Scalar> Assembler<'a, S> {
    /// The room in which at least one triangle of any draw can be assembled.
    pub const MIN_ROOM: usize = {
        let vertex_len = 4 + Layout::MAX_COUNT;
        3 * vertex_len + TRIANGLE_LEN + clipped_len(vertex_len)
    };

    pub fn new<C: Colours>(
        program: &'a dyn Program<S>,
        frame: Rect,
        window: Rect,
    ) -> Result<Self, Error> {
        let description = program.describe();
        let viewport = Viewport::new(description.state, frame, window)?;
        let culler =
            description.clusters.map(|list| Culler::new(list, &viewport, description.state));
        let varyings =
            if description.is_shaded::<C>() { description.varyings } else { Layout::EMPTY };
        Ok(Self { program, description, viewport, culler, varyings })
    }

    pub fn triangle_count(&self) -> u32 {
        self.description.indices.triangle_count()
    }

    /// Assembles as many of `triangles` as one batch and the room allow, and says where it stopped.
    /// The results are the batch's survivors.
    #[inline(always)]
    pub fn assemble<L: Lanes<Scalar = S>>(
        &mut self,
        simd: Simd,
        triangles: Range<u32>,
        records: &mut Records<'_>,
        batch: &mut Batch,
    ) -> u32 {
        batch.survivors.clear();
        if self.viewport.visible.is_empty() {
            return triangles.end;
        }
        let run = match &mut self.culler {
            Some(culler) => culler.next_run(triangles),
            None => triangles,
        };
        let vertex_len = vertex_len(self.varyings);
        let room = records.room().saturating_sub(clipped_len(vertex_len));
        let fitting = room.checked_div(3 * vertex_len + TRIANGLE_LEN).unwrap_or(0);
        let count = run.len().min(MAX_TRIANGLES).min(fitting);
        if count == 0 {
            return run.start;
        }
        let first_vertex = records.used;
        let indices = batch.indices.read(self.description.indices, run.start, count);
        let vertices = VertexBatch {
            indices,
            viewport: &self.viewport,
            wants_varyings: self.varyings.count() > 0,
            records: records.take(indices.len() * vertex_len),
            positions: &mut batch.positions,
        };
        self.program.shade_vertices(simd, vertices);
        let done = self.connect::<L>(run.start, count, first_vertex, records, batch);
        if batch.survivors.is_empty() {
            records.used = first_vertex;
        }
        run.start + done as u32
    }

    /// Joins the shaded vertices into `count` triangles, and says how many there was room for.
    #[inline(always)]
    fn connect<L: Lanes<Scalar = S>>(
        &self,
        first_source: u32,
        count: usize,
        first_vertex: usize,
        records: &mut Records<'_>,
        batch: &mut Batch,
    ) -> usize {
        let vertex_len = vertex_len(self.varyings);
        let (stride, first) = (vertex_len as i32, first_vertex as i32);
        for start in (0..count.div_ceil(L::WIDTH)).map(|vector| vector * L::WIDTH) {
            let [a, b, provoking, _] = Int::<L>::load_quads(&batch.indices.corners, 3 * start, 3);
            let places = [provoking, a, b];
            let vertices = [provoking * stride + first, a * stride + first, b * stride + first];
            let corners = gather_corners(records.words, vertices);
            let numbers = Int::lane_numbers() + start as i32;
            let (present, outside) = (numbers.less(count as i32), Corner::any_outside(&corners));
            let to_clip = (present & outside & !Corner::all_outside(&corners)).bits();
            let sources = numbers + first_source as i32;
            let culled = self.cull(&corners, vertices, sources, records.base);
            let kept = (present & !outside).bits() & culled.kept;
            for lane in crate::lanes::SetBits((kept | to_clip).into()) {
                if to_clip >> lane & 1 == 0 {
                    culled.emit(lane, records, batch);
                    continue;
                }
                // The triangles after this one have room set aside, but its pieces may not.
                let waiting = count - (start + lane);
                if records.room() < clipped_len(vertex_len) + waiting * TRIANGLE_LEN
                    || batch.survivors.len() + MAX_CORNERS + waiting > batch.survivors.capacity()
                {
                    return start + lane;
                }
                let places = [places[0].lane(lane), places[1].lane(lane), places[2].lane(lane)];
                self.clip(places, first_vertex, sources.lane(lane), records, batch);
            }
        }
        count
    }

    /// `vertices` are places in the records, to which `base` is added to name them.
    #[inline(always)]
    fn cull<L: Lanes<Scalar = S>>(
        &self,
        corners: &[Corner<L>; 3],
        vertices: [Int<L>; 3],
        sources: Int<L>,
        base: u32,
    ) -> Culled {
        let Orientation { kept, reversed, inverse_area } =
            Orientation::of(corners, self.description.state);
        let bounds = Bounds::of(corners).within(self.viewport.visible);
        let kept = (kept & bounds.has_pixels()).bits();
        let mut culled = Culled { kept, words: [[[0; 4]; 2]; MAX_WIDTH] };
        let words = culled.words.as_flattened_mut().as_flattened_mut();
        let [a, b, c] =
            [vertices[0] + base as i32, vertices[1] + base as i32, vertices[2] + base as i32];
        let (b, c) = (reversed.select_int(c, b), reversed.select_int(b, c));
        Int::store_quads([a, b, c, inverse_area.to_bits()], words, 0, 8);
        let first = bounds.left | bounds.top << 16;
        let last = (bounds.right - 1) | (bounds.bottom - 1) << 16;
        Int::store_quads([sources, sources, first, last], words, 4, 8);
        culled
    }

    #[cold]
    #[inline(never)]
    fn clip(
        &self,
        places: [i32; 3],
        first_vertex: usize,
        source: i32,
        records: &mut Records<'_>,
        batch: &mut Batch,
    ) {
        let vertex_len = vertex_len(self.varyings);
        let places = places.map(|place| place as usize % MAX_VERTICES);
        let positions = places.map(|place| {
            Vec4::from(batch.positions.each_ref().map(|column| S::from_word(column[place])))
        });
        let varyings = places.map(|place| first_vertex + place * vertex_len + 4);
        let mut fan: Option<[(Corner<S>, Int<S>); 2]> = None;
        let polygon = Polygon::clipped(positions, &self.viewport);
        for (number, new) in polygon.corners(&self.viewport).enumerate() {
            let next = (new.corner, Int::splat(records.used as i32));
            records.push(new.corner.to_quad().map(|word| word.lane(0) as u32));
            for index in 0..vertex_len - 4 {
                let word = |start: usize| records.words.get(start + index).copied().unwrap_or(0);
                let values = varyings.map(|start| S::from_word(word(start)));
                records.push([new.varying(self.varyings, index, values).to_word()]);
            }
            let [first, previous] = fan.unwrap_or([next; 2]);
            fan = Some([first, next]);
            if number >= 2 {
                let (corners, vertices) =
                    ([first.0, previous.0, next.0], [first.1, previous.1, next.1]);
                let culled = self.cull::<S>(&corners, vertices, Int::splat(source), records.base);
                if culled.kept != 0 {
                    culled.emit(0, records, batch);
                }
            }
        }
    }
}

/// A vector of triangles after culling.
struct Culled {
    kept: u32,
    /// For each lane, its record and the fields of its [`Survivor`].
    words: [[[u32; 4]; 2]; MAX_WIDTH],
}

impl Culled {
    #[inline(always)]
    fn emit(&self, lane: usize, records: &mut Records<'_>, batch: &mut Batch) {
        let [record, [_, source, first, last]] = self.words[lane % MAX_WIDTH];
        _ = batch.survivors.push(Survivor { id: records.push(record), source, first, last });
    }
}
