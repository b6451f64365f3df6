//! MikkTSpace tangents, the ones that Blender and most other tools bake normal maps against.
//!
//! The corners around a vertex form a group where their triangles share edges and are alike in
//! whether they mirror the texture. A group's tangent is the mean of its triangles' own, laid flat
//! against the vertex's normal and weighted by their angles there. Union-find forms the groups, so
//! the time is linear however many triangles meet.

use foldhash::HashMap;
use rastrum_core::Error;
use rastrum_core::math::Vec3;

use super::corners::Corner;
use super::{Model, Vertex};
use crate::vector::{Vector, add, cross, dot, length, normalize, scale, sub, widen};

impl Model {
    /// Fills [`tangents`](Self::tangents) from the normals and texture coordinates.
    ///
    /// A vertex is split where its triangles need different tangents, as on the line where a
    /// texture is mirrored. One with no direction of `u` gets any tangent across its normal.
    #[doc(alias = "MikkTSpace")]
    pub fn generate_tangents(&mut self) -> Result<(), Error> {
        let tangents = corner_tangents(&self.vertices, self.checked_triangles()?);
        self.tangents = self.vertices.iter().map(any_tangent).collect();
        self.set_corners(tangents, |corner, tangent| corner.tangent = tangent.or(corner.tangent));
        Ok(())
    }
}

fn any_tangent(vertex: &Vertex) -> [f32; 4] {
    let normal = Vec3::from(vertex.normal);
    let axis =
        if normal.x.abs() < 0.9 { Vec3::new(1.0, 0.0, 0.0) } else { Vec3::new(0.0, 1.0, 0.0) };
    (axis - normal * normal.dot(axis)).normalize().extend(1.0).to_array()
}

/// A triangle's own tangent.
#[derive(Clone, Copy)]
struct FaceTangent {
    direction: Vector,
    is_mirrored: bool,
}

impl FaceTangent {
    /// `None` for a triangle with no area, in space or in the texture.
    fn of([a, b, c]: [&Vertex; 3]) -> Option<Self> {
        let [ab, ac] = [b, c].map(|to| sub(widen(to.position), widen(a.position)));
        let [[u1, v1], [u2, v2]] =
            [b, c].map(|to| [0, 1].map(|axis| f64::from(to.uv[axis]) - f64::from(a.uv[axis])));
        let area = u1 * v2 - v1 * u2;
        let direction = scale(sub(scale(ab, v2), scale(ac, v1)), area.signum());
        (area.is_normal() && length(cross(ab, ac)).is_normal())
            .then_some(Self { direction, is_mirrored: area < 0.0 })
    }

    /// What it adds to the group of the first corner.
    fn weighted(self, [at, next, last]: [&Vertex; 3]) -> Vector {
        let normal = widen(at.normal);
        let flatten = |vector| sub(vector, scale(normal, dot(normal, vector)));
        let [a, b] = [next, last].map(|to| flatten(sub(widen(to.position), widen(at.position))));
        // `libm` gives the same angle on every platform.
        let angle = libm::atan2(length(cross(a, b)), dot(a, b));
        normalize(flatten(self.direction)).map_or([0.0; 3], |tangent| scale(widen(tangent), angle))
    }
}

/// A tangent and its sign for each corner, where there is one.
fn corner_tangents(vertices: &[Vertex], mut triangles: Vec<[u32; 3]>) -> Vec<Option<[f32; 4]>> {
    weld(vertices, triangles.as_flattened_mut());
    let from_corner = |triangle: [u32; 3], first: usize| {
        [0, 1, 2].map(|step| &vertices[triangle[(first + step) % 3] as usize])
    };
    let faces: Vec<_> = triangles.iter().map(|&own| FaceTangent::of(from_corner(own, 0))).collect();
    let (mut groups, corners) = (group_corners(&triangles, &faces), 0..3 * triangles.len());

    let mut sums = vec![[0.0; 3]; corners.len()];
    for corner in corners.clone() {
        if let Some(face) = faces[corner / 3] {
            let sum = &mut sums[groups.find(corner)];
            *sum = add(*sum, face.weighted(from_corner(triangles[corner / 3], corner)));
        }
    }
    let tangent_at = |corner: usize| {
        let [x, y, z] = normalize(sums[groups.find(corner)])?;
        Some([x, y, z, if faces[corner / 3]?.is_mirrored { -1.0 } else { 1.0 }])
    };
    let mut tangents: Vec<_> = corners.map(tangent_at).collect();

    // A corner that has none takes the first that its vertex has.
    let mut of_vertex = vec![None; vertices.len()];
    for (&vertex, &tangent) in triangles.as_flattened().iter().zip(&tangents) {
        of_vertex[vertex as usize] = of_vertex[vertex as usize].or(tangent);
    }
    for (&vertex, tangent) in triangles.as_flattened().iter().zip(&mut tangents) {
        *tangent = tangent.or(of_vertex[vertex as usize]);
    }
    tangents
}

/// Gives one index to the vertices that agree in position, normal and texture coordinates.
fn weld(vertices: &[Vertex], indices: &mut [u32]) {
    let mut known = HashMap::default();
    let first_alike = |(index, &vertex)| {
        *known.entry(Corner { vertex, colour: None, tangent: None }.key()).or_insert(index)
    };
    let welded: Vec<u32> = (0..).zip(vertices).map(first_alike).collect();
    indices.iter_mut().for_each(|index| *index = welded[*index as usize]);
}

/// Joins the corners at each end of every shared edge. Triangle `n` has corners `3n` to `3n + 2`.
fn group_corners(triangles: &[[u32; 3]], faces: &[Option<FaceTangent>]) -> UnionFind {
    let (mut groups, mut unpaired) =
        (UnionFind::new(3 * triangles.len()), HashMap::<_, [usize; 2]>::default());
    for (number, (triangle, face)) in triangles.iter().zip(faces).enumerate() {
        let Some(FaceTangent { is_mirrored, .. }) = *face else { continue };
        for [from, to] in [[0, 1], [1, 2], [2, 0]] {
            let ends = [3 * number + from, 3 * number + to];
            // A neighbour runs along the edge the other way.
            if let Some([to, from]) = unpaired.remove(&(triangle[to], triangle[from], is_mirrored))
            {
                groups.join(ends[0], from);
                groups.join(ends[1], to);
            } else {
                unpaired.insert((triangle[from], triangle[to], is_mirrored), ends);
            }
        }
    }
    groups
}

/// Disjoint sets of numbers. Each number holds another of its set, and the least holds itself.
struct UnionFind(Vec<usize>);

impl UnionFind {
    fn new(len: usize) -> Self {
        Self((0..len).collect())
    }

    /// The least number of a member's set.
    fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b);
    }
}
