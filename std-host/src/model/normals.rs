//! Smooth normals for a model's triangles.

use foldhash::HashMap;
use rastrum_core::Error;

use super::Model;
use super::corners::key_of;
use crate::obj;

impl Model {
    /// Replaces the normals of all triangles, and drops the tangents.
    ///
    /// Triangles that meet at up to `crease` radians share the mean of their normals, weighted by
    /// area, also across seams of texture or material. Vertices are split along sharper edges. So
    /// zero gives flat faces, and π smooths all but the two sides of a sheet.
    #[doc(alias("crease angle", "vertex normals"))]
    pub fn smooth_normals(&mut self, crease: f32) -> Result<(), Error> {
        let mut firsts = HashMap::default();
        let places = self.checked_triangles()?.into_iter().flatten().map(|index| {
            *firsts.entry(self.vertices[index as usize].position.map(key_of)).or_insert(index)
        });
        let positions = self.vertices.iter().map(|vertex| vertex.position);
        let normals = obj::triangle_normals(positions, places, libm::cos(crease.into()));
        self.tangents.clear();
        self.set_corners(normals, |corner, normal| corner.vertex.normal = normal);
        Ok(())
    }
}
