//! The state that turns vertices into covered pixels (OpenGL 3.3, sections 2.16 to 3.6).

/// What the positions that a vertex shader gives mean.
#[doc(alias = "glClipControl")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Coordinates {
    /// OpenGL's clip space: divided by `w`, each axis runs from -1 to 1.
    Clip,
    /// The same, but depth runs from 0 to 1. Reversed Z needs this to keep its precision: see
    /// [`Mat4::reversed_z`](crate::math::Mat4::reversed_z).
    ClipDepthFromZero,
    /// `x` and `y` count pixels from the viewport's top left, `z` runs from 0 to 1, and `w` is
    /// ignored. This is exact in fixed point too, and suits user interfaces.
    Pixels,
}

/// Which of a primitive's vertices gives its [`Flat`](crate::math::Flat) varyings.
#[doc(alias = "glProvokingVertex")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Provoking {
    /// The first. In a fan it is the first after the hub.
    First,
    /// The last. In a polygon it is the first all the same.
    Last,
}

/// Which faces are dropped.
#[doc(alias = "glCullFace")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Cull {
    /// Neither.
    None,
    /// Those that face the viewer.
    Front,
    /// Those that face away.
    Back,
    /// All.
    FrontAndBack,
}

/// The order of a triangle's corners in the picture.
#[doc(alias = "glFrontFace")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Winding {
    /// Against the hands of a clock.
    CounterClockwise,
    /// With them.
    Clockwise,
}

/// How a face is drawn.
#[doc(alias("glPolygonMode", "wireframe"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum PolygonMode {
    /// Its inside.
    Fill,
    /// Its edges, as lines.
    Line,
    /// Its corners, as points.
    Point,
}

/// A shift of a polygon's depth, which keeps decals, outlines and shadows from fighting with it.
#[doc(alias("glPolygonOffset", "depth bias"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct PolygonOffset {
    /// How many times the steeper of its changes in depth from one pixel to the next is added.
    pub factor: f32,
    /// How many of the depth buffer's least steps are added.
    pub units: f32,
    /// A depth that is added besides. Unlike a step of `Depth32F`, it is the same near and far.
    pub bias: f32,
}

impl PolygonOffset {
    /// One with no bias.
    pub const fn new(factor: f32, units: f32) -> Self {
        Self { factor, units, bias: 0.0 }
    }

    crate::setters::setters! {
        with_bias(bias: f32) = bias;
    }
}
