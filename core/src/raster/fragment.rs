//! The input of a fragment shader.

use crate::lanes::{Lanes, Mask};
use crate::math::Vec4;

/// What a fragment shader is given.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Fragment<L: Lanes, V> {
    /// The vertex shader's varyings, at the pixel's centre or its [centroid](crate::State::centroid).
    pub varyings: V,
    /// How the varyings change towards the next pixel to the right.
    #[doc(alias = "dFdx")]
    pub ddx: V,
    /// How the varyings change towards the next row down.
    #[doc(alias = "dFdy")]
    pub ddy: V,
    /// The pixel's centre from the frame's top left, its depth, and one over clip `w`.
    #[doc(alias = "gl_FragCoord")]
    pub position: Vec4<L>,
    /// Whether the primitive faces the viewer.
    #[doc(alias = "gl_FrontFacing")]
    pub front_facing: Mask<L>,
}
