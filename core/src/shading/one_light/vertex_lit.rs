//! A colour for each vertex: the least work for each pixel.

use crate::lanes::{Lanes, Scalar};
use crate::math::{Mat4, Prescaled, Vec2, Vec3, Vec4};
use crate::shading::{Map, Sunlit, Vertex};
use crate::{Fragment, Rgb565Levels, Shader};

/// Gouraud shading for small chips: Blinn-Phong gives each vertex its final colour, within 0..=1,
/// which is interpolated linearly on the screen.
///
/// [`Gouraud`](crate::shading::Gouraud) differs on large triangles that run into the distance, since it
/// interpolates with perspective.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "per_vertex_lighting")]
pub struct VertexLit<S = f32> {
    to_clip: Mat4<S>,
    lighting: Sunlit<S>,
}

/// A [`VertexLit`] whose colour, highlights and all, multiplies a [`Map`]. The texture coordinate
/// is interpolated with perspective.
#[derive(Clone, Copy, Debug)]
pub struct TexturedVertexLit<S, M> {
    lit: VertexLit<S>,
    map: M,
}

impl<S: Scalar> VertexLit<S> {
    /// `to_clip` takes the mesh's positions to clip space.
    pub const fn new(to_clip: Mat4<S>, lighting: Sunlit<S>) -> Self {
        Self { to_clip, lighting }
    }

    /// Adds a texture.
    pub const fn textured<M: Map>(self, map: M) -> TexturedVertexLit<S, M> {
        TexturedVertexLit { lit: self, map }
    }

    #[inline(always)]
    fn position_and_colour<L: Lanes<Scalar = S>>(&self, vertex: Vertex<L>) -> (Vec4<L>, Vec3<L>) {
        let strengths = self.lighting.strengths(vertex.position, vertex.normal);
        let position = Mat4::splat(&self.to_clip).transform_point(vertex.position);
        (position, self.lighting.on_white(strengths).saturate())
    }
}

crate::shader! {
    impl<S: Scalar> Shader for VertexLit<S> {
        type Scalar = S;
        type Attributes<L: Lanes> = Vertex<L>;
        type Varyings<L: Lanes> = Prescaled<Vec3<L>>;
        type Output<L: Lanes> = Rgb565Levels<L>;

        fn vertex<L: Lanes<Scalar = S>>(&self, vertex: Vertex<L>) -> (Vec4<L>, Self::Varyings<L>) {
            let (position, colour) = self.position_and_colour(vertex);
            (position, Prescaled(Rgb565Levels::scale(colour)))
        }

        fn fragment<L: Lanes<Scalar = S>>(&self, colour: &Fragment<L, Self::Varyings<L>>) -> Rgb565Levels<L> {
            Rgb565Levels::new(colour.varyings.0, self.lighting.opacity())
        }
    }
}

crate::shader! {
    impl<S: Scalar, M: Map> Shader for TexturedVertexLit<S, M> {
        type Scalar = S;
        type Attributes<L: Lanes> = Vertex<L>;
        type Varyings<L: Lanes> = (Prescaled<Vec3<L>>, Vec2<L>);
        type Output<L: Lanes> = Rgb565Levels<L>;

        fn vertex<L: Lanes<Scalar = S>>(&self, vertex: Vertex<L>) -> (Vec4<L>, Self::Varyings<L>) {
            let (position, colour) = self.lit.position_and_colour(vertex);
            (position, (Prescaled(colour * L::literal(256.0)), vertex.uv))
        }

        fn fragment<L: Lanes<Scalar = S>>(&self, fragment: &Fragment<L, Self::Varyings<L>>) -> Rgb565Levels<L> {
            let (Prescaled(light), uv) = fragment.varyings;
            self.map.lit(light, [uv, fragment.ddx.1, fragment.ddy.1]).fade(self.lit.lighting.opacity())
        }
    }
}
