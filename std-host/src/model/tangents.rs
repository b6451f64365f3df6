//! MikkTSpace tangents, the ones that Blender and most other tools bake normal maps against.

use bevy_mikktspace::{Geometry, Ops, TangentSpace};
use rastrum_core::Error;
use rastrum_core::math::Vec3;

use super::{Model, Vertex};

impl Model {
    /// Fills [`tangents`](Self::tangents) from the normals and texture coordinates.
    ///
    /// A vertex is split where its triangles need different tangents, as on the line where a
    /// texture is mirrored. One with no direction of `u` gets any tangent across its normal.
    #[doc(alias = "MikkTSpace")]
    pub fn generate_tangents(&mut self) -> Result<(), Error> {
        let triangles = self.checked_triangles()?;
        let tangents = vec![None; triangles.len() * 3];
        let mut surface = Surface { vertices: &self.vertices, triangles, tangents };
        // Its error type has no values yet. Corners that it leaves out keep the stand-in below.
        _ = bevy_mikktspace::generate_tangents(&mut surface);
        let tangents = surface.tangents;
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

struct Surface<'a> {
    vertices: &'a [Vertex],
    triangles: Vec<[u32; 3]>,
    /// One for each corner.
    tangents: Vec<Option<[f32; 4]>>,
}

impl Surface<'_> {
    fn vertex(&self, face: usize, corner: usize) -> &Vertex {
        &self.vertices[self.triangles[face][corner] as usize]
    }
}

impl Geometry<Libm> for Surface<'_> {
    fn num_faces(&self) -> usize {
        self.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.vertex(face, corner).position
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.vertex(face, corner).normal
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        self.vertex(face, corner).uv
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        // Triangles with no area in the texture come back with a tangent of zero, or along X.
        let normal = Vec3::from(self.vertex(face, corner).normal);
        let is_sound = |space: &TangentSpace| {
            let tangent = Vec3::from(space.tangent());
            (tangent.length() - 1.0).abs() < 1e-3 && tangent.dot(normal).abs() < 1e-3
        };
        self.tangents[face * 3 + corner] =
            space.filter(is_sound).map(|space| space.tangent_encoded());
    }
}

/// The same results on every platform, which the system's `acos` does not give.
struct Libm;

impl Ops for Libm {
    fn sqrt(x: f32) -> f32 {
        x.sqrt()
    }

    fn acos(x: f32) -> f32 {
        libm::acos(x.into()) as f32
    }
}
