//! Triangles whose normals point to their back, as after an exporter has mirrored a model.

use std::borrow::Cow;

use rastrum_core::math::Vec3;

use super::Vertex;

/// The cosine from which normals clearly point to one side. Those of a coarse smooth mesh can lie almost
/// in its faces, or just past them.
const CLEAR: f32 = 0.5;

/// Parts triangles into those whose normals point to their counter-clockwise side, and the rest. Where
/// that is not clear, a triangle goes with the majority.
pub(crate) fn split_by_winding<'a>(
    vertices: &[Vertex],
    triangles: &'a [[u32; 3]],
) -> (Cow<'a, [[u32; 3]]>, Vec<[u32; 3]>) {
    let cosine = |triangle: &[u32; 3]| {
        let [Some(a), Some(b), Some(c)] = triangle.map(|index| vertices.get(index as usize)) else {
            return 0.0;
        };
        let edge = |to: &Vertex| (Vec3::from(to.position) - Vec3::from(a.position)).normalize();
        let normal = Vec3::from(a.normal) + Vec3::from(b.normal) + Vec3::from(c.normal);
        // The rounding in a sliver's edges gives it any facing, but it covers next to nothing.
        edge(b).cross(edge(c)).normalize().dot(normal.normalize())
    };
    let opposed = triangles.iter().filter(|triangle| cosine(triangle) < -CLEAR).count();
    if opposed == 0 {
        return (triangles.into(), Vec::new());
    }
    let agreeing = triangles.iter().filter(|triangle| cosine(triangle) > CLEAR).count();
    let limit = if opposed > agreeing { CLEAR } else { -CLEAR };
    let (inverted, plain) = triangles.iter().partition(|triangle| cosine(triangle) < limit);
    (Cow::Owned(plain), inverted)
}
