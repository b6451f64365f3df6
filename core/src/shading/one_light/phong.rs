//! Lighting for each pixel.

use crate::lanes::{Lanes, Scalar};
use crate::math::{Mat4, Rgba, Vec4};
use crate::shading::{Map, Sunlit, Untextured, Vertex};
use crate::{Fragment, Shader};

/// Blinn-Phong at each pixel.
#[derive(Clone, Copy, Debug)]
pub struct BlinnPhong<S = f32, M = Untextured> {
    to_clip: Mat4<S>,
    lighting: Sunlit<S>,
    map: M,
}

impl<S: Scalar, M: Map> BlinnPhong<S, M> {
    /// `to_clip` takes the mesh's positions to clip space.
    pub const fn new(to_clip: Mat4<S>, lighting: Sunlit<S>, map: M) -> Self {
        Self { to_clip, lighting, map }
    }
}

crate::shader! {
    impl<S: Scalar, M: Map> Shader for BlinnPhong<S, M> {
        type Scalar = S;
        type Attributes<L: Lanes> = Vertex<L>;
        type Varyings<L: Lanes> = Vertex<L>;
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = S>>(&self, vertex: Vertex<L>) -> (Vec4<L>, Vertex<L>) {
            (Mat4::splat(&self.to_clip).transform_point(vertex.position), vertex)
        }

        fn fragment<L: Lanes<Scalar = S>>(&self, fragment: &Fragment<L, Vertex<L>>) -> Rgba<L> {
            let Vertex { position, normal, uv } = fragment.varyings;
            // Roots and divisions are slow to finish, and can do so while the texture is read.
            let angles = self.lighting.angles(position, normal);
            let texel = self.map.sample(uv, fragment.ddx.uv, fragment.ddy.uv);
            self.lighting.colour(self.lighting.strengths_at(angles), texel)
        }
    }
}
