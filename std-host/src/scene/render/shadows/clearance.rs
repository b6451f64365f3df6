//! How far a point is from the nearest face. It gives the scale of a view from inside a large scene.

use rastrum_core::math::Vec3;

use crate::Scene;

/// No face is nearer than this. Each is taken to be as far as its box or its plane, whichever is
/// farther.
pub(super) fn clearance(scene: &Scene, point: Vec3) -> f32 {
    let triangles = scene.surfaces.iter().flat_map(|surface| surface.triangle_positions());
    triangles.fold(f32::INFINITY, |least, [a, b, c]| {
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let to_box = (point - point.max(low).min(high)).length();
        if to_box >= least {
            return least;
        }
        let normal = (b - a).normalize().cross((c - a).normalize()).normalize();
        least.min(to_box.max(normal.dot(point - a).abs()))
    })
}
