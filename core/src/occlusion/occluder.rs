//! A mesh whose triangles know their neighbours.

use crate::error::Error;
use crate::geometry::{Indices, Mesh, Vertices};
use crate::math::Vec3;
use crate::state::Cull;

/// In the place of a neighbour or an edge, where there is none.
pub(super) const NONE: u32 = u32::MAX;

/// An edge that finds no place in so many slots goes without a neighbour, which only hides less.
const MAX_PROBES: usize = 64;

/// The number of words that an [`Occluder`] of so many triangles needs.
pub const fn occluder_len(triangles: usize) -> usize {
    // For each edge its neighbour, and two slots of a hash table.
    triangles.saturating_mul(3 * 3)
}

/// A mesh that hides what is behind it, for [`Target::draw_occluder`](crate::Target::draw_occluder).
///
/// Triangles count as one surface where they share both ends of an edge and are wound alike. The
/// positions decide that, not the indices.
#[derive(Clone, Copy)]
pub struct Occluder<'a, V> {
    mesh: Mesh<'a, V>,
    /// For each triangle, the ones across the edges that lie opposite its corners.
    pub(super) neighbours: &'a [[u32; 3]],
    pub(super) cull: Cull,
}

impl<'a, V: Vertices<Item: Into<Vec3>>> Occluder<'a, V> {
    /// Finds the neighbours, and keeps them in `memory`, of [`occluder_len`]. Do this once.
    pub fn new(mesh: Mesh<'a, V>, memory: &'a mut [u32]) -> Result<Self, Error> {
        let triangles = mesh.indices.triangle_count() as usize;
        let (needed, len) = (occluder_len(triangles), memory.len());
        let (neighbours, table) = memory
            .get_mut(..needed)
            .and_then(|memory| memory.split_at_mut_checked(3 * triangles))
            .ok_or(Error::BufferTooShort { needed, len })?;
        link(&|triangle| corners(&mesh.vertices, mesh.indices, triangle), neighbours, table);
        Self::from_memory(mesh, memory)
    }

    /// The same again, from memory that [`new`](Self::new) has filled for these indices. The
    /// vertices may have moved, if those that were together still are.
    pub fn from_memory(mesh: Mesh<'a, V>, memory: &'a [u32]) -> Result<Self, Error> {
        let triangles = mesh.indices.triangle_count() as usize;
        let (needed, len) = (occluder_len(triangles), memory.len());
        let neighbours = memory.as_chunks().0.get(..triangles).filter(|_| len >= needed);
        let neighbours = neighbours.ok_or(Error::BufferTooShort { needed, len })?;
        Ok(Self { mesh, neighbours, cull: Cull::Back })
    }

    /// Says which faces hide nothing. By default those are the backs, which are seen clockwise.
    #[must_use]
    pub fn with_cull(self, cull: Cull) -> Self {
        Self { cull, ..self }
    }

    pub(super) fn corners(&self, triangle: u32) -> Option<[Vec3; 3]> {
        corners(&self.mesh.vertices, self.mesh.indices, triangle)
    }
}

/// Gives a triangle's corners. With it, all that follows is compiled once.
pub(super) type Corners<'a> = &'a dyn Fn(u32) -> Option<[Vec3; 3]>;

fn corners(
    vertices: &impl Vertices<Item: Into<Vec3>>,
    indices: Indices<'_>,
    triangle: u32,
) -> Option<[Vec3; 3]> {
    let [a, b, c] = indices.triangle(triangle)?.map(|index| vertices.vertex(index as usize));
    Some([a?.into(), b?.into(), c?.into()])
}

/// Finds for each edge a triangle that runs along it the other way.
fn link(corners: Corners<'_>, neighbours: &mut [u32], table: &mut [u32]) {
    // The corner opposite an edge, and then its ends.
    let points = |edge: u32| {
        let corners = corners(edge / 3)?;
        Some([0, 1, 2].map(|step| corners[(edge as usize % 3 + step) % 3]))
    };
    table.fill(NONE);
    for edge in 0..neighbours.len() as u32 {
        let Some([_, from, to]) = points(edge) else { continue };
        let free = probes(from, to, table.len()).find(|&at| table.get(at) == Some(&NONE));
        if let Some(slot) = free.and_then(|at| table.get_mut(at)) {
            *slot = edge;
        }
    }
    for (edge, neighbour) in (0..u32::MAX).zip(neighbours) {
        let twin = points(edge).and_then(|[opposite, from, to]| {
            // The other side of a two-sided triangle has the same third corner, and is no neighbour.
            let fits =
                |[third, start, end]: [Vec3; 3]| start == to && end == from && third != opposite;
            probes(to, from, table.len())
                .map_while(|at| table.get(at).copied().filter(|&other| other != NONE))
                .find(|&other| points(other).is_some_and(fits))
        });
        *neighbour = twin.map_or(NONE, |twin| twin / 3);
    }
}

/// The slots in which an edge may be.
fn probes(from: Vec3, to: Vec3, slots: usize) -> impl Iterator<Item = usize> {
    let mut hash = 0u64;
    for coordinate in [from.x, from.y, from.z, to.x, to.y, to.z] {
        // Adding zero gives -0 the bits of 0.
        let bits = u64::from((coordinate + 0.0).to_bits());
        hash = (hash.rotate_left(29) ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    let first = ((hash >> 32).wrapping_mul(slots as u64) >> 32) as usize;
    (first..slots).chain(0..first).take(MAX_PROBES)
}
