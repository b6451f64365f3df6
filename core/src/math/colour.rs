//! Colours as shaders see them.

use super::Vec3;
use super::vector::vector;
use crate::lanes::{Lanes, Mask, Operand, Scalar, compound};

vector! {
    /// A colour and its opacity, each channel from 0 to 1.
    #[doc(alias("color", "Color"))]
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

    /// Decodes an sRGB colour, as [`Vec3::to_linear`] does. Opacity is linear already.
    #[inline(always)]
    pub fn to_linear(self) -> Self {
        Self::from_rgb(self.rgb().to_linear(), self.a)
    }

    /// Encodes linear light, as [`Vec3::to_srgb`] does. Opacity stays linear.
    #[inline(always)]
    pub fn to_srgb(self) -> Self {
        Self::from_rgb(self.rgb().to_srgb(), self.a)
    }
}

impl<L: Lanes> Vec3<L> {
    /// Decodes an sRGB colour to linear light, after limiting it to 0..=1. Good to four digits.
    #[inline(always)]
    pub fn to_linear(self) -> Self {
        Self::new(decode(self.x), decode(self.y), decode(self.z))
    }

    /// Encodes linear light as sRGB, after limiting it to 0..=1. Good to four digits.
    #[inline(always)]
    pub fn to_srgb(self) -> Self {
        Self::new(encode(self.x), encode(self.y), encode(self.z))
    }
}

// Both curves are arranged so that white stays exactly one.

#[inline(always)]
fn decode<L: Lanes>(encoded: L) -> L {
    compound!(L, {
        let encoded = encoded.saturate();
        let curve = ((encoded - 1.0) * (1.0 / 1.055) + 1.0).pow(2.4);
        encoded.greater(0.04045).select(curve, encoded * (1.0 / 12.92))
    })
}

#[inline(always)]
fn encode<L: Lanes>(linear: L) -> L {
    compound!(L, {
        let linear = linear.saturate();
        // The curve is nearly a parabola in the fourth root, so a short minimax fit serves.
        let x = linear.sqrt().sqrt() - 1.0;
        let curve =
            (((x * 0.078_477_04 - 0.015_134_46) * x + 0.601_289_9) * x + 1.759_702_1) * x + 1.0;
        linear.greater(0.003_130_8).select(curve, linear * 12.92)
    })
}
