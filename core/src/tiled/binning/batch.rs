//! What the steps of the front end share.

use super::indices::{BatchIndices, MAX_TRIANGLES, MAX_VERTICES};
use crate::geometry::{Clipper, Primitives};
use crate::invariant::present;
use crate::lanes::{Scalar, Simd};
use crate::math::Layout;
use crate::tiled::bins::VisibleTriangle;
use crate::tiled::columns::{CHUNK_LEN, Columns};
use crate::tiled::drawable::{Description, Program};

/// Scratch memory for one batch.
#[repr(C, align(64))]
pub(crate) struct GeometryScratch {
    pub(super) indices: BatchIndices,
    /// A chunk's attributes, vertex by vertex.
    pub(super) attributes: [u32; CHUNK_LEN * Layout::MAX_COUNT],
    pub(super) columns: Columns,
    /// `x`, `y`, `z` and `w` of each vertex in clip space, for the triangles that get clipped.
    pub(super) clip_positions: [[u32; MAX_VERTICES]; 4],
    /// The batch's result.
    pub visible: VisibleTriangles,
}

impl GeometryScratch {
    pub const EMPTY: Self = Self {
        indices: BatchIndices::EMPTY,
        attributes: [0; _],
        columns: Columns::EMPTY,
        clip_positions: [[0; _]; _],
        visible: VisibleTriangles { list: [VisibleTriangle::NONE; _], len: 0 },
    };
}

/// A list that grows by several triangles at a time.
pub(crate) struct VisibleTriangles {
    /// Clipping may make more triangles than a batch had.
    list: [VisibleTriangle; 2 * MAX_TRIANGLES],
    len: usize,
}

impl VisibleTriangles {
    #[inline(always)]
    pub fn as_slice(&self) -> &[VisibleTriangle] {
        present(self.list.get(..self.len)).unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub(super) fn room(&self) -> usize {
        self.list.len().saturating_sub(self.len)
    }

    /// Takes the next `count` places, for which there must be room.
    #[inline(always)]
    pub(super) fn take(&mut self, count: usize) -> &mut [VisibleTriangle] {
        let start = self.len;
        self.len += count;
        present(self.list.get_mut(start..self.len)).unwrap_or_default()
    }
}

/// How far the assembly of a draw has come.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Cursor {
    pub primitive: u32,
    /// How many of that primitive's pieces are done.
    pub pieces: u32,
}

/// What stays the same through a draw.
pub(super) struct DrawContext<'a, S: Scalar> {
    pub simd: Simd,
    pub program: &'a dyn Program<S>,
    pub description: Description<'a, S>,
    pub clipper: Clipper<'a, S>,
    /// The varyings that go into the records: none where nothing reads them.
    pub varyings: Layout,
    /// How far a sample can be from its pixel's centre, in sub-pixels.
    pub sample_reach: i32,
}

/// The primitives that are being assembled.
pub(super) struct Batch<'a> {
    pub start: Cursor,
    pub count: usize,
    /// Where the records of their vertices start.
    pub first_vertex: usize,
    /// All of the mesh's, for the clipper to look them up in.
    pub primitives: Primitives<'a>,
}
