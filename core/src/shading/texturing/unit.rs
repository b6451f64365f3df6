//! One of the textures of a draw, as OpenGL's fixed-function pipeline applies it.

use super::{AnyTexture, Channels, Combine, Coordinate, CoordinateSources, Map, project};
use crate::lanes::{Lanes, Scalar};
use crate::math::{Mat4, Rgba, Vec2, Vec4};
use crate::out_of_line;
use crate::texture::{CubeTexture, DepthTexture, Texture, Texture1D, Texture3D};

/// A texture of any shape. Each kind converts to this with `into`.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum UnitTexture<'a> {
    /// Read at `s / q`.
    Line(Texture1D<'a>),
    /// Read at `s / q` and `t / q`.
    Plane(AnyTexture<'a>),
    /// Read at `s / q`, `t / q` and `r / q`.
    Volume(Texture3D<'a>),
    /// Read in the direction `s`, `t`, `r`.
    Cube(CubeTexture<'a>),
    /// Compared with `r / q` at `s / q` and `t / q`, which gives an opaque grey.
    Depth(DepthTexture<'a>),
}

macro_rules! conversions {
    ($($kind:ident => $variant:ident),*) => {$(
        impl<'a> From<$kind<'a>> for UnitTexture<'a> {
            fn from(texture: $kind<'a>) -> Self {
                Self::$variant(texture.into())
            }
        }
    )*};
}
conversions!(
    Texture1D => Line, Texture => Plane, AnyTexture => Plane, Texture3D => Volume,
    CubeTexture => Cube, DepthTexture => Depth
);

crate::shader! {
    impl UnitTexture<'_> {
        /// The texel at homogeneous coordinates, given with their change to the next pixel and to
        /// the next row.
        pub fn sample<L: Lanes>(&self, coordinates: [Vec4<L>; 3]) -> Rgba<L> {
            out_of_line!(L, || self.read(coordinates))
        }

        fn read<L: Lanes>(&self, coordinates: [Vec4<L>; 3]) -> Rgba<L> {
            let [at, ddx, ddy] = project(coordinates);
            let uv = Vec2::new(at.x, at.y);
            match self {
                Self::Line(texture) => texture.sample(at.x, ddx.x, ddy.x),
                Self::Plane(texture) => {
                    texture.sample(uv, Vec2::new(ddx.x, ddx.y), Vec2::new(ddy.x, ddy.y))
                }
                Self::Volume(texture) => texture.sample(at, ddx, ddy),
                Self::Cube(texture) => {
                    let [at, ddx, ddy] = coordinates;
                    texture.sample(at.xyz(), ddx.xyz(), ddy.xyz())
                }
                Self::Depth(texture) => {
                    Rgba { a: L::one(), ..Rgba::all(texture.compare(uv, at.z)) }
                }
            }
        }
    }
}

/// A texture, with how its coordinates are made and how its texels are used.
#[doc(alias("glActiveTexture", "multitexturing"))]
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct TextureUnit<'a, S = f32> {
    /// Without one, the unit leaves the colour alone.
    pub texture: Option<UnitTexture<'a>>,
    /// How a texel joins the colour so far. It modulates by default.
    pub combine: Combine<S>,
    /// The channels of the texture that count. All do by default.
    pub channels: Channels,
    /// Where `s`, `t`, `r` and `q` come from. They are the vertex's own by default.
    pub coordinates: [Coordinate<S>; 4],
    /// What then transforms them.
    pub matrix: Mat4<S>,
}

impl<'a, S: Scalar> TextureUnit<'a, S> {
    /// A unit with no texture.
    pub const OFF: Self = Self {
        texture: None,
        combine: Combine::Modulate,
        channels: Channels::Rgba,
        coordinates: [Coordinate::Attribute; 4],
        matrix: Mat4::IDENTITY,
    };

    /// A unit with the defaults.
    pub fn new(texture: impl Into<UnitTexture<'a>>) -> Self {
        Self { texture: Some(texture.into()), ..Self::OFF }
    }

    crate::setters::setters! {
        with_combine(combine: Combine<S>) = combine;
        with_channels(channels: Channels) = channels;
        with_coordinates(coordinates: [Coordinate<S>; 4]) = coordinates;
        with_matrix(matrix: Mat4<S>) = matrix;
    }

    crate::shader! {
        /// For the vertex shader: the coordinates to interpolate, given the vertex's own.
        pub fn locate<L: Lanes<Scalar = S>>(
            &self,
            sources: &CoordinateSources<L>,
            own: Vec4<L>,
        ) -> Vec4<L> {
            if self.texture.is_none() {
                return own;
            }
            out_of_line!(L, || Mat4::splat(&self.matrix) * sources.generate(&self.coordinates, own))
        }

        /// For the fragment shader: the colour after this unit, given those coordinates with their
        /// change to the next pixel and to the next row.
        pub fn apply<L: Lanes<Scalar = S>>(
            &self,
            colour: Rgba<L>,
            coordinates: [Vec4<L>; 3],
        ) -> Rgba<L> {
            match &self.texture {
                Some(texture) => {
                    self.combine.apply(colour, texture.sample(coordinates), self.channels)
                }
                None => colour,
            }
        }
    }
}
