//! Where a scene is seen from.

use rastrum_core::lanes::Scalar;
use rastrum_core::math::{Mat4, Vec3};

use super::Scene;

/// The share of the picture's width or height that a framed scene fills.
const FILL: f32 = 0.88;

/// A perspective camera in a scene's coordinates, with +Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it stands.
    pub eye: Vec3,
    /// The point in the middle of the picture.
    pub target: Vec3,
    /// The direction that points up the picture.
    pub up: Vec3,
    /// The vertical field of view, in radians.
    pub fov: f32,
    /// The distance before which nothing is drawn.
    pub near: f32,
    /// The distance beyond which nothing is drawn.
    pub far: f32,
}

impl Camera {
    /// 35 degrees: narrow enough not to distort a model.
    pub const DEFAULT_FOV: f32 = 35f32.to_radians();

    /// Looks from `eye` at `target`, with near and far planes that hold the scene.
    pub fn looking(scene: &Scene, eye: Vec3, target: Vec3, fov: f32) -> Self {
        let ahead = (target - eye).normalize();
        let depths = scene.positions().map(|position| (position - eye).dot(ahead));
        let farthest = depths.clone().fold(0.0, f32::max);
        let far = if farthest > 0.0 { farthest * 1.1 } else { 1.0 };
        let near = (depths.fold(far, f32::min) * 0.9).max(far / 2000.0);
        let is_vertical = ahead.x.abs().max(ahead.z.abs()) < 1e-6;
        let up = if is_vertical { Vec3::new(0.0, 0.0, ahead.y) } else { Vec3::new(0.0, 1.0, 0.0) };
        Self { eye, target, up, fov, near, far }
    }

    /// Shows the whole scene, centred, in a picture whose width over height is `aspect`. Angles are
    /// in radians; zero azimuth and elevation look from +Z, and positive ones from +X and above.
    pub fn framing(scene: &Scene, azimuth: f32, elevation: f32, fov: f32, aspect: f32) -> Self {
        let ((sin_a, cos_a), (sin_e, cos_e)) =
            (Scalar::sin_cos(azimuth), Scalar::sin_cos(elevation));
        let back = Vec3::new(sin_a * cos_e, sin_e, cos_a * cos_e);
        let right = Vec3::new(cos_a, 0.0, -sin_a);
        let up = back.cross(right);
        let (sin, cos) = Scalar::sin_cos(fov / 2.0);
        let reach = |direction: Vec3| {
            scene
                .positions()
                .map(|position| position.dot(direction))
                .reduce(f32::max)
                .unwrap_or(0.0)
        };
        // Two sides of the view are pushed in until they touch the scene; the eye is where they meet.
        let fit = |axis: Vec3, slope: f32| {
            let (high, low) = (reach(axis + back * slope), reach(back * slope - axis));
            (axis * ((high - low) / 2.0), (high + low) / (2.0 * slope))
        };
        let slope = FILL * sin / cos;
        let ((x, distance_x), (y, distance_y)) = (fit(right, slope * aspect), fit(up, slope));
        let (front, rear) = (reach(back), -reach(-back));
        let distance = distance_x.max(distance_y).max(front + (front - rear) * 0.05);
        let distance = if distance > front { distance } else { front + 1.0 };
        let (eye, target) = (x + y + back * distance, x + y + back * ((front + rear) / 2.0));
        Self { up, ..Self::looking(scene, eye, target, fov) }
    }

    /// From the scene's coordinates to clip space.
    pub fn to_clip(&self, aspect: f32) -> Mat4 {
        Mat4::perspective(self.fov, aspect, self.near, self.far) * self.view()
    }

    /// The direction towards a light above the camera's left shoulder, which shows shape well.
    pub fn key_light(&self) -> Vec3 {
        self.view().linear().transpose() * Vec3::new(-0.35, 0.45, 0.82)
    }

    fn view(&self) -> Mat4 {
        Mat4::look_at(self.eye, self.target, self.up)
    }
}
