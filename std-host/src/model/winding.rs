//! Triangles whose normals point to their back, as after an exporter has mirrored a model.

use std::borrow::Cow;

use rastrum_core::math::Vec3;

use super::Vertex;

/// The cosine below which normals count as opposed. Those of a coarse smooth mesh can lie almost in
/// its faces.
const OPPOSED: f32 = -0.1;

/// Parts triangles into those whose normals point to their counter-clockwise side, and the rest.
pub(crate) fn split_by_winding<'a>(
    vertices: &[Vertex],
    triangles: &'a [[u32; 3]],
) -> (Cow<'a, [[u32; 3]]>, Vec<[u32; 3]>) {
    let is_inverted = |triangle: &[u32; 3]| {
        let [Some(a), Some(b), Some(c)] = triangle.map(|index| vertices.get(index as usize)) else {
            return false;
        };
        let edge = |to: &Vertex| (Vec3::from(to.position) - Vec3::from(a.position)).normalize();
        let normal = Vec3::from(a.normal) + Vec3::from(b.normal) + Vec3::from(c.normal);
        // The rounding in a sliver's edges gives it any facing, but it covers next to nothing.
        edge(b).cross(edge(c)).normalize().dot(normal.normalize()) < OPPOSED
    };
    if !triangles.iter().any(is_inverted) {
        return (triangles.into(), Vec::new());
    }
    let (inverted, plain) = triangles.iter().partition(|triangle| is_inverted(triangle));
    (Cow::Owned(plain), inverted)
}
