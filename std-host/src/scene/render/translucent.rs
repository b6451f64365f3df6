//! The order of the faces that are blended.

use bumpalo::Bump;
use bumpalo::collections::Vec;

use crate::Camera;
use crate::scene::surface::Surface;

struct Face {
    /// Grows towards the camera.
    nearness: f32,
    surface: u32,
    corners: [u32; 3],
}

/// All triangles of the surfaces, farthest first by their centres. They come in runs of one
/// surface: its place in `surfaces`, and indices into its vertices.
pub(super) fn runs<'f, S: Iterator<Item = &'f Surface> + Clone>(
    surfaces: S,
    camera: &Camera,
    memory: &'f Bump,
) -> impl Iterator<Item = (usize, &'f [u32])> + use<'f, S> {
    let count = surfaces.clone().map(|surface| surface.triangles().len()).sum();
    let (mut faces, back) = (Vec::with_capacity_in(count, memory), camera.axes()[2]);
    for (number, surface) in (0..).zip(surfaces) {
        faces.extend(surface.triangles().iter().map(|&corners| {
            let [a, b, c] = corners.map(|index| surface.vertices[index as usize].position);
            Face { nearness: (a + b + c).dot(back), surface: number, corners }
        }));
    }
    // Ties are broken, so that the result does not depend on the sorting algorithm.
    faces.sort_unstable_by(|a, b| {
        let tie = || (a.surface, a.corners).cmp(&(b.surface, b.corners));
        a.nearness.total_cmp(&b.nearness).then_with(tie)
    });
    faces.into_bump_slice().chunk_by(|a, b| a.surface == b.surface).map(|run| {
        let triangles = &*memory.alloc_slice_fill_iter(run.iter().map(|face| face.corners));
        (run[0].surface as usize, triangles.as_flattened())
    })
}
