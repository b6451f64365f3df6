//! A triangle's plane equations, for any lane type.

use crate::geometry::{ScreenVertex, Triangle};
use crate::lanes::arithmetic::PlaneArithmetic;
pub(crate) use crate::lanes::arithmetic::{Gradients, Plane};
use crate::lanes::{Int, Lanes};

#[inline(always)]
pub(super) fn raw<L: Lanes>(value: L) -> i32 {
    value.to_bits().lane(0)
}

#[inline(always)]
pub(super) fn from_raw<L: Lanes>(raw: i32) -> L {
    L::from_bits(Int::splat(raw))
}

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
        Self::of([a, b, c], triangle.inverse_area)
    }

    /// Takes a [`Triangle`]'s parts where they lie.
    #[inline(always)]
    pub(crate) fn of([a, b, c]: [&ScreenVertex<L>; 3], inverse_area: L) -> Self {
        L::Arithmetic::gradients([[a.x, a.y], [b.x, b.y], [c.x, c.y]], inverse_area)
    }

    /// The plane through a value at each vertex.
    #[inline(always)]
    pub(crate) fn plane(&self, values: [L; 3]) -> Plane<L> {
        L::Arithmetic::plane(self, values)
    }
}
