//! Polygon offset (OpenGL 3.3, section 3.6.5).

use super::triangle::ScreenVertex;
use crate::lanes::Scalar;
use crate::lanes::arithmetic::{DepthArithmetic, DepthStep};
use crate::lanes::fixed_math::from_float;
use crate::state::PolygonOffset;

/// What is added to the depth of a polygon's vertices.
#[derive(Clone, Copy)]
pub(super) struct Offset<S>(S);

impl<S: Scalar> Offset<S> {
    /// Takes any three of the polygon's vertices that span an area.
    #[inline]
    pub fn new(offset: PolygonOffset, step: DepthStep, [a, b, c]: [&ScreenVertex<S>; 3]) -> Self {
        let edges = [b, c].map(|to| [(to.x - a.x).lane(0), (to.y - a.y).lane(0)]);
        let PolygonOffset { factor, units, bias, .. } = offset;
        let bias =
            if S::FIXED { S::from_word(from_float(bias, 30) as u32) } else { S::literal(bias) };
        Self(S::Arithmetic::polygon_offset(edges, [a.z, b.z, c.z], factor, units, step) + bias)
    }

    #[inline]
    pub fn apply(self, vertex: &mut ScreenVertex<S>) {
        vertex.z = S::Arithmetic::saturate_depth(vertex.z + self.0);
    }
}
