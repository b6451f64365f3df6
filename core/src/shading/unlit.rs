//! Colour without light.

use super::{Map, Untextured, Vertex};
use crate::lanes::{Lanes, Scalar};
use crate::math::{Mat4, Rgba, Vec2, Vec4};
use crate::{Fragment, Shader};

/// A colour times a [`Map`].
#[derive(Clone, Copy, Debug)]
pub struct Unlit<S = f32, M = Untextured> {
    to_clip: Mat4<S>,
    colour: Rgba<S>,
    map: M,
}

impl<S: Scalar, M: Map> Unlit<S, M> {
    /// `to_clip` takes the mesh's positions to clip space.
    pub const fn new(to_clip: Mat4<S>, colour: Rgba<S>, map: M) -> Self {
        Self { to_clip, colour, map }
    }
}

crate::shader! {
    impl<S: Scalar, M: Map> Shader for Unlit<S, M> {
        type Scalar = S;
        type Attributes<L: Lanes> = Vertex<L>;
        type Varyings<L: Lanes> = Vec2<L>;
        type Output<L: Lanes> = Rgba<L>;

        fn vertex<L: Lanes<Scalar = S>>(&self, vertex: Vertex<L>) -> (Vec4<L>, Vec2<L>) {
            (Mat4::splat(&self.to_clip).transform_point(vertex.position), vertex.uv)
        }

        fn fragment<L: Lanes<Scalar = S>>(&self, uv: &Fragment<L, Vec2<L>>) -> Rgba<L> {
            Rgba::splat(self.colour) * self.map.sample(uv.varyings, uv.ddx, uv.ddy)
        }
    }
}
