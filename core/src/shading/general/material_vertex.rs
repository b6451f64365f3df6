//! The attributes of the material shader.

use crate::lanes::Scalar;
use crate::math::{Rgba, Vec2, Vec3, Vec4};
use crate::shading::{CompactVertex, Vertex};

crate::components! {
    /// A vertex for a [`MaterialShader`](super::MaterialShader).
    ///
    /// A mesh need not store these. It may have plain [`Vertex`]es, or streams of those and of
    /// tangents, of colours, or of both.
    #[cfg_attr(feature = "defmt", derive(defmt::Format))]
    #[repr(C)]
    pub struct MaterialVertex<L> {
        /// The position.
        pub position: Vec3<L>,
        /// The normal, of any length.
        pub normal: Vec3<L>,
        /// The texture coordinate.
        pub uv: Vec2<L>,
        /// The tangent, of any length, and in `w` the sign that makes `normal x tangent` the
        /// bitangent. Only a tangent-space normal map needs it.
        pub tangent: Vec4<L>,
        /// The colour. It is white if the mesh has none.
        pub colour: Rgba<L>,
    }
}

impl<S: Scalar> From<Vertex<S>> for MaterialVertex<S> {
    #[inline(always)]
    fn from(Vertex { position, normal, uv }: Vertex<S>) -> Self {
        Self { position, normal, uv, tangent: Vec4::all(S::ZERO), colour: Rgba::all(S::ONE) }
    }
}

impl<S: Scalar> From<CompactVertex> for MaterialVertex<S> {
    #[inline(always)]
    fn from(vertex: CompactVertex) -> Self {
        Vertex::from(vertex).into()
    }
}

impl<S: Scalar> From<(Vertex<S>, Vec4<S>)> for MaterialVertex<S> {
    #[inline(always)]
    fn from((vertex, tangent): (Vertex<S>, Vec4<S>)) -> Self {
        Self { tangent, ..vertex.into() }
    }
}

impl<S: Scalar> From<(Vertex<S>, Rgba<S>)> for MaterialVertex<S> {
    #[inline(always)]
    fn from((vertex, colour): (Vertex<S>, Rgba<S>)) -> Self {
        Self { colour, ..vertex.into() }
    }
}

impl<S: Scalar> From<(Vertex<S>, Vec4<S>, Rgba<S>)> for MaterialVertex<S> {
    #[inline(always)]
    fn from((vertex, tangent, colour): (Vertex<S>, Vec4<S>, Rgba<S>)) -> Self {
        Self { tangent, colour, ..vertex.into() }
    }
}
