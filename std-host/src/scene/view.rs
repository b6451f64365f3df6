//! The projection that a scene is drawn with.
//!
//! Depth is reversed: one at the near plane and zero at the far one. An `f32` has most of its steps
//! near zero, which makes up for how perspective crowds what is distant. So depth is about equally
//! precise at every distance, and the near plane can come very close.

use rastrum_core::math::{Mat4, Vec4};

use super::{Camera, Extent, Projection};
use crate::Bounds;

/// The least distance of the near plane, as a fraction of the scene's greatest. Any nearer, it would
/// be lost in the rounding of the triangles that it cuts.
const NEAREST: f32 = 1e-6;

/// How far back faces are moved away, in pixels' widths. It is more than snapping to the sub-pixel
/// grid moves all but the steepest faces, and too little to see.
const BACK_BIAS_PIXELS: f32 = 1.0 / 8.0;

#[derive(Clone, Copy)]
pub(super) struct View {
    /// For [`Coordinates::ClipDepthFromZero`](rastrum_core::Coordinates).
    pub to_clip: Mat4,
    /// What to take off clip `z`, so that a face loses against one in the same place.
    pub back_bias: f32,
}

impl View {
    /// It shows what the camera does. But planes that lie far outside the scene are brought close
    /// to it, as depth would otherwise have no precision left.
    pub fn new(camera: &Camera, bounds: &Bounds, [width, height]: [u32; 2]) -> Self {
        let ahead = camera.eye_plane();
        let nearest = ahead.w - bounds.reach(-ahead.xyz());
        let farthest = ahead.w + bounds.reach(ahead.xyz());
        let constant = |value| Vec4::new(0.0, 0.0, 0.0, value);
        let bias = BACK_BIAS_PIXELS * camera.view_height() / height as f32;
        let (z, back_bias) = match camera.projection {
            Projection::Perspective => {
                let wanted = if camera.is_near_for_precision() { 0.0 } else { camera.near };
                let free = (nearest * 0.9).max(farthest.abs() * NEAREST).min(camera.far / 2.0);
                let near = wanted.max(free);
                let slope = near / (camera.far - near);
                let offset = near + near * slope;
                (constant(offset) - ahead * slope, offset * bias / camera.distance())
            }
            Projection::Orthographic => {
                let margin = (farthest - nearest).max(camera.distance()) * 0.1;
                let near = camera.near.max(nearest.min(camera.far) - margin);
                let far = camera.far.min(farthest.max(camera.near) + margin);
                ((constant(far) - ahead) / (far - near), bias / (far - near))
            }
        };
        let mut sides = *camera;
        (sides.near, sides.far) = (1.0, 2.0);
        let [x, y, _, w] = sides.to_clip(width as f32 / height as f32).rows();
        Self { to_clip: Mat4::from_rows([x, y, z, w]), back_bias }
    }

    /// For ordinary depth, and no bias.
    pub fn plain(to_clip: Mat4) -> Self {
        Self { to_clip, back_bias: 0.0 }
    }

    /// The planes whose positive sides hold what is seen: left, right, bottom, top, near and far.
    pub fn planes(&self) -> [Vec4; 6] {
        let [x, y, z, w] = self.to_clip.rows();
        [w + x, w - x, w + y, w - y, w - z, z]
    }
}
