//! A triangle's plane equations, for any lane type.

use crate::geometry::Triangle;
use crate::lanes::Lanes;
use crate::lanes::arithmetic::PlaneArithmetic;
pub(crate) use crate::lanes::arithmetic::{Gradients, Plane};

impl<L: Lanes> Plane<L> {
    #[inline(always)]
    pub(crate) fn splat(&Plane { at_anchor, per_x, per_y }: &Plane<L::Scalar>) -> Self {
        Self { at_anchor: L::splat(at_anchor), per_x: L::splat(per_x), per_y: L::splat(per_y) }
    }

    #[inline(always)]
    pub(crate) fn at(&self, offset: [L; 2]) -> L {
        L::Arithmetic::evaluate(self, offset)
    }
}

impl<L: Lanes> Gradients<L> {
    #[inline(always)]
    pub(crate) fn new(triangle: &Triangle<L>) -> Self {
        let [a, b, c] = &triangle.corners;
        L::Arithmetic::gradients([[a.x, a.y], [b.x, b.y], [c.x, c.y]], triangle.inverse_area)
    }

    /// The plane through a value at each vertex.
    #[inline(always)]
    pub(crate) fn plane(&self, values: [L; 3]) -> Plane<L> {
        L::Arithmetic::plane(self, values)
    }
}
