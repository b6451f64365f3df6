//! How far a point is from the nearest face. It gives the scale of a view from inside a large scene.

use rastrum_core::math::Vec3;

use crate::Scene;

/// No face is nearer than this. Each is taken to be as far as its box or its plane, whichever is
/// farther.
pub(super) fn clearance(scene: &Scene, point: Vec3) -> f32 {
    let to_box = |low: Vec3, high: Vec3| (point - point.max(low).min(high)).length();
    let nearer = |least: f32, [a, b, c]: [Vec3; 3]| {
        let to_box = to_box(a.min(b).min(c), a.max(b).max(c));
        if to_box >= least {
            return least;
        }
        let normal = (b - a).normalize().cross((c - a).normalize()).normalize();
        least.min(to_box.max(normal.dot(point - a).abs()))
    };
    let mut least = f32::INFINITY;
    for surface in &scene.surfaces {
        let (mut rest, mut start) = (surface.triangles(), 0);
        let corners =
            |triangle: &[u32; 3]| triangle.map(|at| surface.vertices[at as usize].position);
        for cluster in &surface.clusters {
            let triangles;
            (triangles, rest) = rest.split_at((cluster.end - start) as usize);
            start = cluster.end;
            if to_box(cluster.centre - cluster.extent, cluster.centre + cluster.extent) < least {
                least = triangles.iter().map(corners).fold(least, nearer);
            }
        }
    }
    least
}
