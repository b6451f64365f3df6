//! View and projection matrices, as OpenGL and GLU define them.
//!
//! Space is right-handed, the camera looks down -Z, and clip depth runs from -1 to 1.

use super::{Mat3, Mat4, Vec3, Vec4};
use crate::lanes::Scalar;
use crate::lanes::arithmetic::ProjectionArithmetic;

impl<S: Scalar> Mat4<S> {
    /// The view from `eye` towards `target`, with `up` pointing up the picture.
    #[doc(alias = "gluLookAt")]
    pub fn look_at(eye: Vec3<S>, target: Vec3<S>, up: Vec3<S>) -> Self {
        let back = (eye - target).normalize_out_of_line();
        let right = up.cross_out_of_line(&back).normalize_out_of_line();
        let row = |axis: Vec3<S>| axis.extend(-axis.dot_out_of_line(&eye));
        Self::from_rows([
            row(right),
            row(back.cross_out_of_line(&right)),
            row(back),
            Self::IDENTITY.columns[3],
        ])
    }

    /// A perspective with a vertical field of view in radians, and `aspect` as width over height.
    #[doc(alias = "gluPerspective")]
    pub fn perspective(fov: S, aspect: S, near: S, far: S) -> Self {
        let focal = S::Arithmetic::focal_length(fov);
        Self::from_lens([focal / aspect, S::ZERO], [focal, S::ZERO], near, far)
    }

    /// A perspective through the given rectangle of the near plane.
    #[doc(alias = "glFrustum")]
    pub fn frustum(left: S, right: S, bottom: S, top: S, near: S, far: S) -> Self {
        let axis = |low: S, high: S| [(near + near) / (high - low), (high + low) / (high - low)];
        Self::from_lens(axis(left, right), axis(bottom, top), near, far)
    }

    /// The perspective of a calibrated camera, for a picture of `size` pixels.
    ///
    /// `focal` is `[fx, fy]` and `principal` is `[cx, cy]`, in pixels from the top left as OpenCV gives
    /// them: the first pixel's centre is at `[0, 0]`. Where it is at `[0.5, 0.5]`, as in COLMAP, take a
    /// half from `principal`. The view that goes with it is [`from_extrinsics`](Self::from_extrinsics).
    #[doc(alias("intrinsics", "from_intrinsics"))]
    pub fn pinhole(focal: [S; 2], principal: [S; 2], size: [S; 2], near: S, far: S) -> Self {
        let half = S::literal(0.5);
        let axis = |at: usize| {
            let middle = size[at] * half;
            [focal[at] / middle, (principal[at] + half - middle) / middle]
        };
        let [[focal_x, right], [focal_y, down]] = [axis(0), axis(1)];
        Self::from_lens([focal_x, -right], [focal_y, down], near, far)
    }

    /// The view of a camera in whose space a point is `rotation * point + translation`, with X to the
    /// right, Y down and Z ahead, as in OpenCV and COLMAP.
    pub fn from_extrinsics(rotation: Mat3<S>, translation: Vec3<S>) -> Self {
        let [right, down, ahead] = rotation.transpose().columns;
        Self::from_rows([
            right.extend(translation.x),
            -down.extend(translation.y),
            -ahead.extend(translation.z),
            Self::IDENTITY.columns[3],
        ])
    }

    /// A parallel projection of the given box.
    #[doc(alias = "glOrtho")]
    pub fn orthographic(left: S, right: S, bottom: S, top: S, near: S, far: S) -> Self {
        let (low, high) = (Vec3::new(left, bottom, -near), Vec3::new(right, top, -far));
        let mut matrix = Self::scaling(Vec3::literal(2.0, 2.0, 2.0) / (high - low));
        matrix.columns[3] = ((high + low) / (low - high)).extend(S::ONE);
        matrix
    }

    /// This projection for [`Coordinates::ClipDepthFromZero`](crate::Coordinates): depth 0 is near.
    #[doc(alias = "ZERO_TO_ONE")]
    pub fn depth_from_zero(&self) -> Self {
        let [x, y, z, w] = self.rows();
        Self::from_rows([x, y, (w + z) * S::literal(0.5), w])
    }

    /// The same with depth 1 near and 0 far, where an `f32` has most steps. Clear depth to 0, and
    /// test it with [`Compare::Greater`](crate::Compare). Apply this before any view matrix.
    pub fn reversed_z(&self) -> Self {
        let [x, y, z, w] = self.rows();
        Self::from_rows([x, y, (w - z) * S::literal(0.5), w])
    }

    /// The plane that this matrix takes `plane` to, if it has an inverse.
    pub fn transform_plane(&self, plane: Vec4<S>) -> Option<Vec4<S>> {
        Some(self.inverse()?.transpose() * plane)
    }

    /// Each axis is given as its focal length and the shift of its centre.
    fn from_lens([focal_x, shift_x]: [S; 2], [focal_y, shift_y]: [S; 2], near: S, far: S) -> Self {
        let o = S::ZERO;
        // Written so that fixed point does not overflow, and an infinite `far` works.
        let stretch = S::ONE + near / (far - near);
        Self::from_rows([
            Vec4::new(focal_x, o, shift_x, o),
            Vec4::new(o, focal_y, shift_y, o),
            Vec4::new(o, o, S::ONE - (stretch + stretch), -(near + near) * stretch),
            Vec4::new(o, o, -S::ONE, o),
        ])
    }
}
