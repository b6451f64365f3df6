//! The attributes that the ready-made shaders read.

use crate::lanes::Scalar;
use crate::math::{Vec2, Vec3};

crate::components! {
    /// A vertex for the ready-made shaders. Any other vertex type works too, given a `From`.
    #[cfg_attr(feature = "defmt", derive(defmt::Format))]
    #[repr(C)]
    pub struct Vertex<L> {
        /// The position.
        pub position: Vec3<L>,
        /// The normal, of any length.
        pub normal: Vec3<L>,
        /// The texture coordinate.
        pub uv: Vec2<L>,
    }
}

impl<S: Scalar> Vertex<S> {
    /// Takes the fields in order.
    pub const fn new([x, y, z]: [S; 3], [i, j, k]: [S; 3], [u, v]: [S; 2]) -> Self {
        Self { position: Vec3::new(x, y, z), normal: Vec3::new(i, j, k), uv: Vec2::new(u, v) }
    }

    /// Converts to another scalar type.
    pub fn cast<T: Scalar>(self) -> Vertex<T> {
        Vertex { position: self.position.cast(), normal: self.normal.cast(), uv: self.uv.cast() }
    }
}

/// From streams of positions, normals and texture coordinates.
impl<S: Scalar, P, N, U> From<(P, N, U)> for Vertex<S>
where
    P: Into<Vec3<S>>,
    N: Into<Vec3<S>>,
    U: Into<Vec2<S>>,
{
    #[inline(always)]
    fn from((position, normal, uv): (P, N, U)) -> Self {
        Self { position: position.into(), normal: normal.into(), uv: uv.into() }
    }
}

/// From streams of positions and normals.
impl<S: Scalar, P: Into<Vec3<S>>, N: Into<Vec3<S>>> From<(P, N)> for Vertex<S> {
    #[inline(always)]
    fn from((position, normal): (P, N)) -> Self {
        (position, normal, [S::ZERO; 2]).into()
    }
}
