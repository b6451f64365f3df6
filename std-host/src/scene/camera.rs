//! Where a scene is seen from.

use rastrum_core::lanes::Scalar;
use rastrum_core::math::{Mat4, Vec3, Vec4};

use super::Extent;

/// The fraction of the picture's width or height that a framed scene fills.
const FILL: f32 = 0.88;

/// How many times farther than its eye a parallel view's highlights are seen from.
const DISTANT: f32 = 256.0;

/// How many times farther than the near plane the far one may be, for an ordinary depth buffer to
/// tell surfaces apart.
const DEPTH_RATIO: f32 = 2000.0;

/// How depth shows in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Projection {
    /// What is farther is smaller.
    Perspective,
    /// Everything is as large as perspective would show it at the camera's target.
    Orthographic,
}

/// A camera in a scene's coordinates. Its constructors take +Y as up; see [`Up::camera`](crate::Up::camera)
/// for other axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("gluLookAt", "gluPerspective", "view"))]
pub struct Camera {
    /// Where it stands.
    pub eye: Vec3,
    /// The point in the middle of the picture.
    pub target: Vec3,
    /// The direction that points up the picture.
    pub up: Vec3,
    /// The vertical field of view, in radians.
    pub fov: f32,
    /// The distance before which nothing is drawn. It may be negative in an orthographic view.
    pub near: f32,
    /// The distance beyond which nothing is drawn. A [`Scene`](super::Scene) takes an infinite one.
    pub far: f32,
    /// How depth shows. After a change, [`holding`](Self::holding) gives planes that suit it.
    pub projection: Projection,
    /// The value that `near` was given for the sake of precision, and not because the scene ends there.
    near_for_precision: Option<f32>,
}

impl Camera {
    /// 35 degrees: narrow enough not to distort a model.
    pub const DEFAULT_FOV: f32 = 35f32.to_radians();

    /// Looks from `eye` at `target` in perspective, with near and far planes that hold the scene.
    #[doc(alias = "look at")]
    pub fn looking(scene: &dyn Extent, eye: Vec3, target: Vec3, fov: f32) -> Self {
        let ahead = (target - eye).normalize();
        let is_vertical = ahead.x.abs().max(ahead.z.abs()) < 1e-6;
        let up = if is_vertical { Vec3::new(0.0, 0.0, ahead.y) } else { Vec3::new(0.0, 1.0, 0.0) };
        let projection = Projection::Perspective;
        Self { eye, target, up, fov, near: 0.0, far: 0.0, projection, near_for_precision: None }
            .holding(scene)
    }

    /// Shows the whole scene from a little above and to the right, as the command does, in a picture
    /// whose width over height is `aspect`.
    pub fn overview(scene: &dyn Extent, aspect: f32) -> Self {
        let [azimuth, elevation] = [30f64, 20.0].map(|degrees| degrees.to_radians() as f32);
        Self::framing(scene, azimuth, elevation, Self::DEFAULT_FOV, aspect)
    }

    /// Shows the whole scene, centred, in a picture whose width over height is `aspect`. Angles are
    /// in radians; zero azimuth and elevation look from +Z, and positive ones from +X and above.
    #[doc(alias = "zoom to fit")]
    pub fn framing(
        scene: &dyn Extent,
        azimuth: f32,
        elevation: f32,
        fov: f32,
        aspect: f32,
    ) -> Self {
        let [right, up, back] = axes(azimuth, elevation);
        // Two sides of the view are pushed in until they touch the scene; the eye is where they meet.
        let fit = |axis: Vec3, slope: f32| {
            let (high, low) = (scene.reach(axis + back * slope), scene.reach(back * slope - axis));
            (axis * ((high - low) / 2.0), (high + low) / (2.0 * slope))
        };
        let slope = FILL * slope(fov);
        let ((x, distance_x), (y, distance_y)) = (fit(right, slope * aspect), fit(up, slope));
        let (front, rear) = (scene.reach(back), -scene.reach(-back));
        let distance = distance_x.max(distance_y).max(front + (front - rear) * 0.05);
        let distance = front + usable_distance(distance - front, x + y + back * front);
        let (eye, target) = (x + y + back * distance, x + y + back * ((front + rear) / 2.0));
        Self { up, ..Self::looking(scene, eye, target, fov) }
    }

    /// [`framing`](Self::framing), with an orthographic projection.
    pub fn framing_orthographic(
        scene: &dyn Extent,
        azimuth: f32,
        elevation: f32,
        aspect: f32,
    ) -> Self {
        let axes @ [_, up, back] = axes(azimuth, elevation);
        let [(x, width), (y, height), (z, _)] = axes.map(|axis| {
            let (high, low) = (scene.reach(axis), scene.reach(-axis));
            (axis * ((high - low) / 2.0), high + low)
        });
        let (target, fov) = (x + y + z, Self::DEFAULT_FOV);
        let distance = height.max(width / aspect) / (2.0 * FILL * slope(fov));
        let eye = target + back * usable_distance(distance, target);
        let projection = Projection::Orthographic;
        Self { eye, target, up, fov, near: 0.0, far: 0.0, projection, near_for_precision: None }
            .holding(scene)
    }

    /// Moves the near and far planes to hold the scene: in perspective what is ahead of the eye,
    /// and otherwise all of it.
    ///
    /// From inside the scene, `near` is kept at 1/2000 of `far`, for draws of your own. A
    /// [`Scene`](super::Scene) reverses its depth and needs no such limit, so it draws what is nearer
    /// too, until you change `near`.
    #[must_use]
    #[doc(alias = "fit clip planes")]
    pub fn holding(self, scene: &dyn Extent) -> Self {
        let ahead = (self.target - self.eye).normalize();
        let own = self.eye.dot(ahead);
        let (nearest, farthest) = (-scene.reach(-ahead) - own, scene.reach(ahead) - own);
        let (near, far) = match self.projection {
            Projection::Perspective => {
                let far = if farthest > 0.0 { farthest * 1.1 } else { 1.0 };
                ((nearest * 0.9).max(far / DEPTH_RATIO), far)
            }
            Projection::Orthographic => {
                let margin = (farthest - nearest).max(self.distance()) * 0.1;
                (nearest - margin, farthest + margin)
            }
        };
        Self {
            near,
            far,
            near_for_precision: (near > nearest * 0.9 && near > 0.0).then_some(near),
            ..self
        }
    }

    /// Moves the far plane, and the near one as far as it must to stay before that.
    #[must_use]
    pub fn with_far(self, far: f32) -> Self {
        let near = self.near.min(far / 2.0);
        Self { near, far, near_for_precision: self.is_near_for_precision().then_some(near), ..self }
    }

    /// Whether `near` is still what [`holding`](Self::holding) settled for.
    pub(super) fn is_near_for_precision(&self) -> bool {
        self.projection == Projection::Perspective && self.near_for_precision == Some(self.near)
    }

    /// From the eye to the target.
    pub fn distance(&self) -> f32 {
        (self.target - self.eye).length()
    }

    /// The height of what the picture shows, at the target.
    pub fn view_height(&self) -> f32 {
        2.0 * self.distance() * slope(self.fov)
    }

    /// The unit vectors that point to the picture's right, up it, and out of it.
    pub fn axes(&self) -> [Vec3; 3] {
        self.view().linear().transpose().columns
    }

    /// From the scene's coordinates to clip space.
    #[doc(alias = "view projection")]
    pub fn to_clip(&self, aspect: f32) -> Mat4 {
        let projection = match self.projection {
            Projection::Perspective => Mat4::perspective(self.fov, aspect, self.near, self.far),
            Projection::Orthographic => {
                let top = self.view_height() / 2.0;
                Mat4::orthographic(-top * aspect, top * aspect, -top, top, self.near, self.far)
            }
        };
        projection * self.view()
    }

    /// The direction towards a light above the camera's left shoulder, which shows shape well.
    pub fn key_light(&self) -> Vec3 {
        self.view().linear().transpose() * Vec3::new(-0.35, 0.45, 0.82)
    }

    /// The point that highlights are seen from.
    pub(super) fn viewpoint(&self) -> Vec3 {
        match self.projection {
            Projection::Perspective => self.eye,
            Projection::Orthographic => self.target + (self.eye - self.target) * DISTANT,
        }
    }

    /// The plane through the eye, which gives how far ahead a point is.
    pub(super) fn eye_plane(&self) -> Vec4 {
        -self.view().rows()[2]
    }

    pub(super) fn view(&self) -> Mat4 {
        Mat4::look_at(self.eye, self.target, self.up)
    }
}

/// The distance at which to stand from `point`. A scene of one point leaves only a rounding error
/// for it.
fn usable_distance(distance: f32, point: Vec3) -> f32 {
    let rounding = point.length() * 8.0 * f32::EPSILON;
    if distance > rounding { distance } else { (rounding * 16384.0).max(1.0) }
}

/// What [`Camera::axes`] gives for a view from these angles.
fn axes(azimuth: f32, elevation: f32) -> [Vec3; 3] {
    let ((sin_a, cos_a), (sin_e, cos_e)) = (Scalar::sin_cos(azimuth), Scalar::sin_cos(elevation));
    let back = Vec3::new(sin_a * cos_e, sin_e, cos_a * cos_e);
    let right = Vec3::new(cos_a, 0.0, -sin_a);
    [right, back.cross(right), back]
}

/// How fast the edge of a field of view leaves its middle.
fn slope(fov: f32) -> f32 {
    let (sin, cos) = Scalar::sin_cos(fov / 2.0);
    sin / cos
}
