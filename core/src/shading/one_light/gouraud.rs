//! Lighting for each vertex.

use crate::lanes::{Lanes, Scalar};
use crate::math::{Mat4, Rgba, Vec2, Vec4};
use crate::shading::{Map, Sunlit, Untextured, Vertex};
use crate::{Fragment, Shader};

/// Blinn-Phong at each vertex. The strengths of the diffuse light and of the highlight are
/// interpolated.
#[derive(Clone, Copy, Debug)]
pub struct Gouraud<S = f32, M = Untextured> {
    to_clip: Mat4<S>,
    lighting: Sunlit<S>,
    map: M,
}

impl<S: Scalar, M: Map> Gouraud<S, M> {
    /// `to_clip` takes the mesh's positions to clip space.
    pub const fn new(to_clip: Mat4<S>, lighting: Sunlit<S>, map: M) -> Self {
        Self { to_clip, lighting, map }
    }
}

crate::shader! {
    impl<S: Scalar, M: Map> Shader for Gouraud<S, M> {
        type Scalar = S;
        type Attributes<L: Lanes> = Vertex<L>;
        type Varyings<L: Lanes> = ([L; 2], Vec2<L>);
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = S>>(&self, vertex: Vertex<L>) -> (Vec4<L>, Self::Varyings<L>) {
            let position = Mat4::splat(&self.to_clip).transform_point(vertex.position);
            (position, (self.lighting.strengths(vertex.position, vertex.normal), vertex.uv))
        }

        fn fragment<L: Lanes<Scalar = S>>(&self, fragment: &Fragment<L, Self::Varyings<L>>) -> Rgba<L> {
            let (strengths, uv) = fragment.varyings;
            self.lighting.colour(strengths, self.map.sample(uv, fragment.ddx.1, fragment.ddy.1))
        }
    }
}
