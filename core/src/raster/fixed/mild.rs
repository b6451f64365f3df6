//! Perspective correction for triangles on which `w` and the varyings change little.
//!
//! A varying's difference from the first vertex, over `w`, is linear on the screen. So it gets a
//! plane of its own, and at each pixel is multiplied by `w` again. Where `w` changes by under a
//! factor of two, and each varying by under 2, a `w` of 15 bits keeps the error under 2⁻¹². That
//! takes one 32-bit division, with no normalising and no refining.

use super::bits::{clip_w, raw};
use super::perspective::{Perspective, unscale_inverse};
use crate::geometry::ScreenVertex;
use crate::lanes::arithmetic::{Gradients, Plane};
use crate::lanes::fixed_math::mul_shift;
use crate::lanes::{Fixed, Lanes};
use crate::math::{Components, for_each_component};

/// A varying's differences from the first vertex must be within ±2 to this power, in Q16.16's steps.
const DIFFERENCE_BITS: u32 = 17;

#[derive(Clone, Copy)]
pub(crate) struct MildPerspective {
    /// The scaled inverse at each vertex, within 2²⁸..2³⁰.
    inverses: [i32; 3],
    inverse_plane: Plane<i32>,
    reference_w: Fixed,
}

impl MildPerspective {
    /// Whether a triangle has smooth varyings, and is within this method's bounds.
    #[inline(always)]
    pub fn suits<L: Lanes, V: Components<L>>(
        vertices: [&ScreenVertex<L>; 3],
        [a, b, c]: [&V; 3],
    ) -> bool {
        if !V::LAYOUT.has_smooth() {
            return false;
        }
        // Biased to be unsigned, all the differences can be tested with one comparison.
        let mut biased_differences = 0;
        for_each_component(
            a,
            #[inline(always)]
            |index, first: L| {
                if V::LAYOUT.is_smooth(index) {
                    let least = raw(first).wrapping_sub(1 << DIFFERENCE_BITS);
                    let biased = |to: &V| raw(to.component(index)).wrapping_sub(least) as u32;
                    biased_differences |= biased(b) | biased(c);
                }
            },
        );
        // `w` may run from three quarters of the first vertex's, up to twice that.
        let [a, b, c] = clip_w(vertices);
        let least = a - (a >> 2);
        let is_near = |w: i32| (w.wrapping_sub(least) as u32) < least as u32;
        biased_differences < 2 << DIFFERENCE_BITS && is_near(b) && is_near(c)
    }
}

impl Perspective for MildPerspective {
    const HAS_VARYING_PLANES: bool = true;

    /// The scaled inverse.
    type AtPixel = i32;

    #[inline(always)]
    fn new<L: Lanes>(vertices: [&ScreenVertex<L>; 3], gradients: &Gradients<i32>, _: bool) -> Self {
        let w = clip_w(vertices);
        let inverses = scaled_inverses(w);
        let reference_w = Fixed::from_raw(w[0]) * Fixed::from_raw(inverses[0] >> 13);
        Self { inverses, inverse_plane: gradients.plane_through(inverses), reference_w }
    }

    #[inline(always)]
    fn coefficients(&self, gradients: &Gradients<i32>, [a, b, c]: [i32; 3]) -> [i32; 3] {
        let second = over_w(b.wrapping_sub(a), self.inverses[1]);
        let third = over_w(c.wrapping_sub(a), self.inverses[2]);
        gradients.plane_through([0, second, third]).to_array()
    }

    #[inline(always)]
    fn inverse_w_plane(&self) -> Option<&Plane<i32>> {
        Some(&self.inverse_plane)
    }

    #[inline(always)]
    fn at(&self, _: [i32; 2], evaluate: impl Fn(&Plane<i32>) -> i32) -> i32 {
        evaluate(&self.inverse_plane)
    }

    #[inline(always)]
    fn inverse_w(&self, &inverse: &i32) -> Fixed {
        unscale_inverse(inverse, self.reference_w)
    }

    #[inline(always)]
    fn difference(
        &self,
        &inverse: &i32,
        coefficients: [i32; 3],
        evaluate: impl Fn(&Plane<i32>) -> i32,
    ) -> i32 {
        times_w(evaluate(&Plane::from_array(coefficients)), inverse)
    }

    /// The quotient rule: the derivative of `p / q` is `(p' - p / q * q') / q`.
    #[inline(always)]
    fn derivative(
        &self,
        &inverse: &i32,
        coefficients: [i32; 3],
        difference: i32,
        axis: usize,
    ) -> i32 {
        let slope = Plane::from_array(coefficients).slope(axis);
        times_w(slope.wrapping_sub(over_w(difference, self.inverse_plane.slope(axis))), inverse)
    }
}

/// Numbers in proportion to each vertex's `1 / w`. The product of the other two `w` is one, and
/// takes no division.
#[inline(always)]
fn scaled_inverses([a, b, c]: [i32; 3]) -> [i32; 3] {
    let zeros = (a | b | c | 1).leading_zeros();
    let product = |p: i32, q: i32| {
        ((u64::from((p as u32) << zeros) * u64::from((q as u32) << zeros)) >> 32) as u32
    };
    let (a, b, c) = (product(b, c), product(c, a), product(a, b));
    let zeros = (a | b | c | 1).leading_zeros();
    [(a << zeros >> 2) as i32, (b << zeros >> 2) as i32, (c << zeros >> 2) as i32]
}

/// A varying's difference times a scaled inverse, or times a slope of it.
#[inline(always)]
fn over_w(difference: i32, inverse: i32) -> i32 {
    mul_shift(difference << (31 - DIFFERENCE_BITS), inverse << 1, 32)
}

/// Undoes [`over_w`], given the scaled inverse at a pixel. The compiler shares the division among
/// all the varyings.
#[inline(always)]
fn times_w(numerator: i32, inverse: i32) -> i32 {
    let w = (u32::MAX / (inverse as u32 >> 13 | 1)) << (DIFFERENCE_BITS - 13);
    mul_shift(numerator, w as i32, 32)
}
