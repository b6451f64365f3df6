//! Sorting a mesh's triangles into clusters.

use foldhash::HashMap;
use rastrum_core::math::Vec3;
use rastrum_core::{Cluster, Error, Mesh, shading};

use crate::Vertex;

/// A mesh in compact runs of triangles, each with a run of vertices of its own, for
/// [`Draw::with_clusters`](crate::Draw::with_clusters).
///
/// Triangles keep their order within a cluster, but not between clusters.
#[derive(Clone, Default)]
#[non_exhaustive]
#[doc(alias("meshlet", "meshlets"))]
pub struct Clustered {
    /// The vertices. One that several clusters use stands once for each.
    pub vertices: Vec<shading::Vertex>,
    /// Indices into the vertices.
    pub triangles: Vec<[u32; 3]>,
    /// The bounds of each run of triangles.
    pub clusters: Vec<Cluster>,
    /// For each vertex, the index of the one that it is a copy of.
    pub sources: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Candidate {
    /// Three times the triangle's centroid.
    centre: [f32; 3],
    number: usize,
}

impl Clustered {
    /// Makes clusters of up to `size` triangles.
    pub fn new(vertices: &[Vertex], triangles: &[[u32; 3]], size: usize) -> Result<Self, Error> {
        Mesh::indexed(vertices, triangles)?;
        let position = |index: u32| Vec3::from(vertices[index as usize].position);
        let centres = triangles.iter().map(|&[a, b, c]| position(a) + position(b) + position(c));
        let mut candidates: Vec<_> = centres
            .enumerate()
            .map(|(number, centre)| Candidate { centre: centre.into(), number })
            .collect();
        let size = size.max(1);
        group(&mut candidates, size);

        let (mut mesh, mut renumbered) = (Self::default(), HashMap::default());
        for members in candidates.chunks_mut(size) {
            members.sort_unstable_by_key(|member| member.number);
            let members = members.iter().map(|member| triangles[member.number]);
            renumbered.clear();
            mesh.triangles.extend(members.clone().map(|triangle| {
                triangle.map(|index| {
                    *renumbered.entry(index).or_insert_with(|| {
                        mesh.vertices.push(vertices[index as usize].into());
                        mesh.sources.push(index);
                        mesh.vertices.len() as u32 - 1
                    })
                })
            }));
            let corners = members.map(|triangle| triangle.map(position));
            mesh.clusters.push(Cluster::around(corners, mesh.triangles.len() as u32));
        }
        Ok(mesh)
    }

    /// The vertices and triangles, checked and ready to draw.
    pub fn mesh(&self) -> Result<Mesh<'_, &[shading::Vertex]>, Error> {
        Mesh::indexed(self.vertices.as_slice(), self.triangles.as_slice())
    }
}

/// Halves the triangles along their longest axis, again and again, so that each `size` in a row lie
/// close together.
fn group(candidates: &mut [Candidate], size: usize) {
    if candidates.len() <= size {
        return;
    }
    let centres = candidates.iter().map(|candidate| Vec3::from(candidate.centre));
    let (low, high) = (centres.clone().reduce(Vec3::min), centres.reduce(Vec3::max));
    let extent = (high.unwrap_or_default() - low.unwrap_or_default()).to_array();
    let axis = (0..3).max_by(|&a, &b| extent[a].total_cmp(&extent[b])).unwrap_or(0);
    let middle = candidates.len().div_ceil(size) / 2 * size;
    // Ties go by number, so that the result does not depend on the selection algorithm.
    candidates.select_nth_unstable_by(middle, |a, b| {
        a.centre[axis].total_cmp(&b.centre[axis]).then(a.number.cmp(&b.number))
    });
    let (near, far) = candidates.split_at_mut(middle);
    group(near, size);
    group(far, size);
}

impl From<Vertex> for shading::Vertex {
    #[inline]
    fn from(vertex: Vertex) -> Self {
        Self::new(vertex.position, vertex.normal, vertex.uv)
    }
}
