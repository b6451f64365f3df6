//! From a mesh's primitives to the records of the triangles that can be seen.

use heapless::Vec;

use super::drawable::{Description, Program};
use super::indices::{BatchIndices, MAX_TRIANGLES, MAX_VERTICES};
use super::records::{Records, TRIANGLE_LEN, gather_corners, vertex_len};
use super::shade::VertexBatch;
use crate::error::Error;
use crate::format::{DepthFormat, DepthStep};
use crate::geometry::{
    Bounds, Clipper, Culler, Orientation, Primitives, ScreenVertex, Viewport, Volume, sample_reach,
};
use crate::lanes::{Int, Lanes, MAX_WIDTH, Scalar, SetBits, Simd};
use crate::math::{Layout, Rect, Vec4};
use crate::out_of_line;
use crate::target::{Colours, Target};

/// A triangle, or a piece of a primitive, that may cover a pixel.
#[derive(Clone, Copy)]
pub(crate) struct Survivor {
    pub id: u32,
    /// The number of the mesh's primitive.
    pub source: u32,
    /// The top left pixel of its visible bounds, as `x | y << 16`.
    pub first: u32,
    /// The bottom right one.
    pub last: u32,
}

impl Survivor {
    pub(super) fn new(id: u32, source: u32, Rect { left, top, right, bottom }: Rect) -> Self {
        let last = right.wrapping_sub(1) | bottom.wrapping_sub(1) << 16;
        Self { id, source, first: (left | top << 16) as u32, last: last as u32 }
    }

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
    pub(super) positions: [[u32; MAX_VERTICES]; 4],
    pub survivors: Vec<Survivor, { 2 * MAX_TRIANGLES }>,
}

impl Batch {
    #[allow(clippy::declare_interior_mutable_const)]
    pub const EMPTY: Self =
        Self { indices: BatchIndices::EMPTY, positions: [[0; _]; _], survivors: Vec::new() };
}

/// How far the assembly of a draw has come.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Cursor {
    pub primitive: u32,
    /// How many of that primitive's pieces are done.
    pub pieces: u32,
}

/// What the geometry stages need to know of a target.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    pub frame: Rect,
    pub window: Rect,
    pub colours: usize,
    pub samples: usize,
    pub depth_step: DepthStep,
}

impl Surface {
    pub fn of<C: Colours, D: DepthFormat>(target: &Target<'_, C, D>) -> Self {
        let (frame, window) = (target.frame(), target.window());
        Self { frame, window, colours: C::COUNT, samples: C::SAMPLES, depth_step: D::STEP }
    }
}

/// Takes one draw through the geometry stages.
pub(crate) struct Assembler<'a, S: Scalar> {
    pub(super) program: &'a dyn Program<S>,
    pub(super) description: Description<'a, S>,
    pub(super) clipper: Clipper<'a, S>,
    culler: Option<Culler<'a, S>>,
    /// Empty where nothing reads them.
    pub(super) varyings: Layout,
    /// How far a sample can be from its pixel's centre.
    pub(super) reach: i32,
}

/// The records of a triangle that shares no vertex.
pub(super) const fn piece_len(varyings: Layout) -> usize {
    3 * vertex_len(varyings) + TRIANGLE_LEN
}

/// A batch whose vertices have been shaded.
pub(super) struct Shaded<'a> {
    pub start: Cursor,
    pub count: usize,
    /// Where their records are.
    pub first_vertex: usize,
    pub primitives: Primitives<'a>,
}

impl<'a, S: Scalar> Assembler<'a, S> {
    /// The room in which at least one piece of any draw can be assembled.
    pub const MIN_ROOM: usize = 2 * (3 * (4 + Layout::MAX_COUNT) + TRIANGLE_LEN);

    pub fn new(program: &'a dyn Program<S>, surface: Surface) -> Result<Self, Error> {
        let description = program.describe();
        let state = description.state;
        let viewport = Viewport::new(state, surface.frame, surface.window)?;
        let culler = description
            .clusters
            .map(|list| Culler::new(list, &viewport, state.front_face, state.cull));
        let needs_varyings = description.has_geometry || description.is_shaded(surface.colours);
        Ok(Self {
            program,
            clipper: Clipper::new(
                Volume::new(viewport, state),
                state,
                surface.depth_step,
                surface.samples,
            ),
            culler,
            varyings: if needs_varyings { description.varyings } else { Layout::EMPTY },
            reach: sample_reach(surface.samples),
            description,
        })
    }

    pub fn primitive_count(&self) -> u32 {
        self.description.primitives.count()
    }

    /// Assembles as much from `start` up to primitive `end` as one batch and the room allow, and
    /// says where it stopped. The results are the batch's survivors.
    #[inline(always)]
    pub fn assemble<L: Lanes<Scalar = S>>(
        &mut self,
        simd: Simd,
        start: Cursor,
        end: u32,
        records: &mut Records<'_>,
        batch: &mut Batch,
    ) -> Cursor {
        out_of_line!(L, || self.assemble_batch::<L>(simd, start, end, records, batch))
    }

    #[inline(always)]
    fn assemble_batch<L: Lanes<Scalar = S>>(
        &mut self,
        simd: Simd,
        mut start: Cursor,
        end: u32,
        records: &mut Records<'_>,
        batch: &mut Batch,
    ) -> Cursor {
        batch.survivors.clear();
        let viewport = &self.clipper.volume.viewport;
        if viewport.visible.is_empty() {
            return Cursor { primitive: end, pieces: 0 };
        }
        let run = match &mut self.culler {
            Some(culler) => culler.next_run(start.primitive..end),
            None => start.primitive..end,
        };
        start.primitive = run.start;
        let fitting =
            records.room().checked_div(piece_len(self.varyings)).unwrap_or(0).saturating_sub(1);
        // A wireframe makes six pieces of a triangle, and a batch has room for only so many.
        let most = if self.description.fills_triangles { MAX_TRIANGLES } else { MAX_TRIANGLES / 4 };
        let count = run.len().min(most).min(fitting);
        if count == 0 {
            return start;
        }
        let mut shaded = Shaded {
            start,
            count,
            first_vertex: records.used,
            primitives: self.description.primitives,
        };
        let indices = batch.indices.read(&mut self.description.primitives, run.start, count);
        let vertices = VertexBatch {
            indices,
            viewport,
            wants_varyings: self.varyings.count() > 0,
            records: records.take(indices.len() * vertex_len(self.varyings)),
            positions: &mut batch.positions,
        };
        self.program.shade_vertices(simd, vertices);
        if !self.description.state.has_plain_volume() && self.description.fills_triangles {
            let vertices =
                records.words.get_mut(shaded.first_vertex..records.used).unwrap_or(&mut []);
            self.project_again::<L>(&batch.positions, vertices);
        }
        let stop = self.connect::<L>(&mut shaded, records, batch);
        if batch.survivors.is_empty() {
            records.used = shaded.first_vertex;
        }
        stop
    }

    /// Replaces the corners that the viewport gave by those of the whole volume. As a second step,
    /// this is compiled once, not for each shader, and other draws do not see it.
    #[inline(always)]
    fn project_again<L: Lanes<Scalar = S>>(
        &self,
        [x, y, z, w]: &[[u32; MAX_VERTICES]; 4],
        vertices: &mut [u32],
    ) {
        out_of_line!(L, || {
            let (volume, stride) = (&self.clipper.volume, vertex_len(self.varyings));
            let mut at = 0;
            while at * stride < vertices.len() {
                let position = Vec4::new(
                    L::from_bits(Int::load_wrapping(x, at)),
                    L::from_bits(Int::load_wrapping(y, at)),
                    L::from_bits(Int::load_wrapping(z, at)),
                    L::from_bits(Int::load_wrapping(w, at)),
                );
                let corner = volume.corner(volume.homogeneous(position));
                Int::store_interleaved(corner.to_words(), vertices, at * stride, stride);
                at += L::WIDTH;
            }
        });
    }

    /// Joins the shaded vertices into triangles, and says how far there was room.
    #[inline(always)]
    fn connect<L: Lanes<Scalar = S>>(
        &self,
        shaded: &mut Shaded<'_>,
        records: &mut Records<'_>,
        batch: &mut Batch,
    ) -> Cursor {
        let Shaded { start: Cursor { primitive: first_source, .. }, count, .. } = *shaded;
        let (stride, first) = (vertex_len(self.varyings) as i32, shaded.first_vertex as i32);
        let Description { fills_triangles, state, .. } = self.description;
        let is_simple = fills_triangles && state.polygon_offset.is_none();
        for start in (0..count.div_ceil(L::WIDTH)).map(|vector| vector * L::WIDTH) {
            let [a, b, provoking, _] =
                Int::<L>::load_interleaved(&batch.indices.corners, 3 * start, 3);
            let places = [a, b, provoking];
            let vertices = [provoking * stride + first, a * stride + first, b * stride + first];
            let corners = gather_corners(records.words, vertices);
            let numbers = Int::lane_numbers() + start as i32;
            let (present, outside) =
                (numbers.less(count as i32), ScreenVertex::any_outside(&corners));
            let mut to_cut = (present & outside & !ScreenVertex::all_outside(&corners)).bits();
            let culled = self.cull(&corners, vertices, numbers + first_source as i32, records.base);
            let kept = (present & !outside).bits() & culled.kept;
            if !is_simple {
                to_cut = if fills_triangles { to_cut | kept } else { present.bits() };
            }
            for lane in SetBits((kept | to_cut).into()) {
                if to_cut >> lane & 1 == 0 {
                    culled.emit(lane, records, batch);
                    continue;
                }
                let places = [places[0].lane(lane), places[1].lane(lane), places[2].lane(lane)];
                if let Some(stop) = self.cut(shaded, start + lane, places, records, batch) {
                    return stop;
                }
            }
        }
        Cursor { primitive: first_source.wrapping_add(count as u32), pieces: 0 }
    }

    /// `vertices` are places in the records, to which `base` is added to name them.
    #[inline(always)]
    fn cull<L: Lanes<Scalar = S>>(
        &self,
        corners: &[ScreenVertex<L>; 3],
        vertices: [Int<L>; 3],
        sources: Int<L>,
        base: u32,
    ) -> Culled {
        let state = self.description.state;
        let Orientation { kept, reversed, inverse_area } =
            Orientation::of(corners, state.front_face, state.cull);
        let bounds =
            Bounds::of_samples(corners, self.reach).within(self.clipper.volume.viewport.visible);
        let kept = (kept & bounds.has_pixels()).bits();
        let mut culled = Culled { kept, words: [[[0; 4]; 2]; MAX_WIDTH] };
        let words = culled.words.as_flattened_mut().as_flattened_mut();
        let [a, b, c] =
            [vertices[0] + base as i32, vertices[1] + base as i32, vertices[2] + base as i32];
        let (b, c) = (reversed.select_int(c, b), reversed.select_int(b, c));
        Int::store_interleaved([a, b, c, inverse_area.to_bits()], words, 0, 8);
        let first = bounds.left | bounds.top << 16;
        let last = (bounds.right - 1) | (bounds.bottom - 1) << 16;
        Int::store_interleaved([sources, sources, first, last], words, 4, 8);
        culled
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
