//! Colours as shaders see them.

use super::Vec3;
use super::vector::vector;
use crate::lanes::{Lanes, Mask, Scalar};

vector! {
    /// A colour and its opacity, each channel from 0 to 1.
    Rgba[4] { r, g, b, a }
}

impl<L: Lanes> Rgba<L> {
    /// Joins a colour and an opacity.
    #[inline(always)]
    pub fn from_rgb(rgb: Vec3<L>, alpha: L) -> Self {
        Self::new(rgb.x, rgb.y, rgb.z, alpha)
    }

    /// A colour that hides what is behind it.
    #[inline(always)]
    pub fn opaque(rgb: Vec3<L>) -> Self {
        Self::from_rgb(rgb, L::one())
    }

    /// Drops the opacity.
    #[inline(always)]
    pub fn rgb(self) -> Vec3<L> {
        Vec3::new(self.r, self.g, self.b)
    }
}
