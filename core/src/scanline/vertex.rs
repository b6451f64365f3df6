//! A vertex as the scanline engine holds it.

use crate::geometry::ScreenVertex;
use crate::lanes::Scalar;
use crate::program::Shader;

/// A vertex after its shader and its projection.
#[derive(Clone, Copy)]
pub(super) struct ShadedVertex<S: Scalar, V> {
    pub screen: ScreenVertex<S>,
    pub varyings: V,
}

/// The [`ShadedVertex`] that a shader gives.
pub(super) type VertexOf<Sh> =
    ShadedVertex<<Sh as Shader>::Scalar, <Sh as Shader>::Varyings<<Sh as Shader>::Scalar>>;
