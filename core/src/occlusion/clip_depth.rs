//! One measure of depth for every kind of projection.

use crate::math::{Mat4, Vec4};

/// What a projection does with depth. The depth buffer holds 0 to 1 in each case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum ClipDepth {
    /// OpenGL's, as [`Mat4::perspective`] makes it. Clear the buffer to 1.
    MinusOneToOne,
    /// Direct3D's, Metal's and Vulkan's, as [`Mat4::depth_from_zero`] makes it. Clear to 1.
    ZeroToOne,
    /// 1 is near and 0 is far, as [`Mat4::reversed_z`] makes it. Clear to 0.
    Reversed,
}

impl ClipDepth {
    /// Turns a stored depth into a *farness*, which always grows away from the eye, and back.
    pub(super) fn sign(self) -> f32 {
        if self == Self::Reversed { -1.0 } else { 1.0 }
    }

    /// The farness of the near plane.
    pub(super) fn near(self) -> f32 {
        if self == Self::Reversed { -1.0 } else { 0.0 }
    }

    /// The matrix whose results, divided by `w`, are a place in pixels and a farness.
    pub(super) fn to_screen(self, to_clip: &Mat4, width: u32, height: u32) -> Mat4 {
        let [x, y, z, w]: [Vec4; 4] = to_clip.rows();
        let farness = if self == Self::MinusOneToOne { (z + w) * 0.5 } else { z * self.sign() };
        Mat4::from_rows([
            (w + x) * (width as f32 / 2.0),
            (w - y) * (height as f32 / 2.0),
            farness,
            w,
        ])
    }
}
