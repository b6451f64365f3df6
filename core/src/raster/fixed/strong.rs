//! Perspective correction for any triangle, by barycentric weights as in floating point.
//!
//! A vertex's weight over its `w` is linear on the screen, and so is `1 / w`. Their quotient is the
//! weight with perspective, by which each varying is mixed.
//!
//! At the far end of a floor, `1 / w` is a thousandth of its greatest value, and thousands of
//! pixels from the anchor. A slope of 32 bits would leave nothing of it, so these planes have 64.

use super::bits::{clip_w, position};
use super::perspective::{Perspective, unscale_inverse};
use crate::geometry::ScreenVertex;
use crate::lanes::arithmetic::{Gradients, PIXEL, Plane, SUBPIXEL_BITS};
use crate::lanes::fixed_math::{fraction, mul_shift, product, reciprocal, saturate};
use crate::lanes::{Fixed, Lanes};

/// The fraction bits of a weight.
const WEIGHT_BITS: u32 = 28;

#[derive(Clone, Copy)]
pub(crate) struct StrongPerspective {
    /// The weights of the second and the third vertex, each times its scaled inverse.
    weights_over_w: [WidePlane; 2],
    inverse_plane: WidePlane,
    /// The least `w` of the three, at which the scaled inverse is 2²⁹.
    reference_w: Fixed,
}

/// The weights of the second and the third vertex at a pixel, in Q28.
pub(crate) struct Weights {
    values: [i32; 2],
    /// Their derivatives along `x`, and along `y`.
    derivatives: [[i32; 2]; 2],
    scaled_inverse: i32,
}

impl Perspective for StrongPerspective {
    const HAS_VARYING_PLANES: bool = false;

    type AtPixel = Weights;

    #[inline(always)]
    fn new<L: Lanes>(
        vertices: [&ScreenVertex<L>; 3],
        gradients: &Gradients<i32>,
        has_smooth_varyings: bool,
    ) -> Self {
        let w = clip_w(vertices);
        let least_w = w[0].min(w[1]).min(w[2]);
        let inverses @ [_, second, third] = w.map(|w| fraction(least_w as u64, w as u64) >> 1);
        let reference_w = Fixed::from_raw(least_w);
        if !has_smooth_varyings {
            let whole = gradients.plane_through(inverses);
            let inverse_plane = WidePlane { whole, ..WidePlane::ZERO };
            return Self { weights_over_w: [WidePlane::ZERO; 2], inverse_plane, reference_w };
        }
        let plane = |values| WidePlane::through(vertices, values);
        let weights_over_w = [plane([0, second, 0]), plane([0, 0, third])];
        Self { weights_over_w, inverse_plane: plane(inverses), reference_w }
    }

    /// The value at the first vertex, and the differences from there to the other two.
    #[inline(always)]
    fn coefficients(&self, _: &Gradients<i32>, [a, b, c]: [i32; 3]) -> [i32; 3] {
        [a, b.saturating_sub(a), c.saturating_sub(a)]
    }

    #[inline(always)]
    fn inverse_w_plane(&self) -> Option<&Plane<i32>> {
        None
    }

    #[inline(always)]
    fn at(&self, offset: [i32; 2], _: impl Fn(&Plane<i32>) -> i32) -> Weights {
        let scaled_inverse = self.inverse_plane.value_at(offset);
        let divisor = scaled_inverse.clamp(1, (1 << 30) - 1) as u32;
        let zeros = divisor.leading_zeros();
        let w = reciprocal(divisor << zeros);
        let weight = |plane: &WidePlane| mul_shift(plane.value_at(offset) << (zeros - 2), w, 32);
        // The quotient rule: the derivative of `p / q` is `(p' - p / q * q') / q`.
        let derivative = |plane: &WidePlane, weight: i32, axis: usize| {
            let correction = mul_shift(weight, self.inverse_plane.whole.slope(axis), WEIGHT_BITS);
            saturate(product(plane.whole.slope(axis).wrapping_sub(correction), w) >> (34 - zeros))
        };
        let [b, c] = &self.weights_over_w;
        let (second, third) = (weight(b), weight(c));
        let derivatives = [
            [derivative(b, second, 0), derivative(c, third, 0)],
            [derivative(b, second, 1), derivative(c, third, 1)],
        ];
        Weights { values: [second, third], derivatives, scaled_inverse }
    }

    #[inline(always)]
    fn inverse_w(&self, pixel: &Weights) -> Fixed {
        unscale_inverse(pixel.scaled_inverse, self.reference_w)
    }

    #[inline(always)]
    fn difference(
        &self,
        pixel: &Weights,
        coefficients: [i32; 3],
        _: impl Fn(&Plane<i32>) -> i32,
    ) -> i32 {
        mix(coefficients, pixel.values)
    }

    #[inline(always)]
    fn derivative(&self, pixel: &Weights, coefficients: [i32; 3], _: i32, axis: usize) -> i32 {
        mix(coefficients, pixel.derivatives[axis])
    }
}

#[inline(always)]
fn mix([_, to_second, to_third]: [i32; 3], [second, third]: [i32; 2]) -> i32 {
    (product(to_second, second).wrapping_add(product(to_third, third)) >> WEIGHT_BITS) as i32
}

/// A plane in Q32.32, with the two halves of each coefficient apart.
#[derive(Clone, Copy)]
struct WidePlane {
    whole: Plane<i32>,
    fraction: Plane<u32>,
}

impl WidePlane {
    const ZERO: Self =
        Self { whole: Plane::from_array([0; 3]), fraction: Plane::from_array([0; 3]) };

    /// The plane through a value of up to 2²⁹ at each vertex. Out of line, so that a triangle's
    /// three planes share one copy in flash.
    #[inline(never)]
    fn through<L: Lanes>(vertices: [&ScreenVertex<L>; 3], values: [i32; 3]) -> Self {
        let [[ax, ay], [bx, by], [cx, cy]] = vertices.map(position);
        // The inward normals of the edges opposite to the second and the third vertex.
        let [x1, y1, x2, y2] =
            [(cy, ay), (ax, cx), (ay, by), (bx, ax)].map(|(a, b)| a.wrapping_sub(b));
        let area = product(x1, y2).wrapping_sub(product(x2, y1));
        let zeros = (area | 1).leading_zeros();
        let inverse_area = reciprocal(((area << zeros) >> 32) as u32);
        // The differences over the area, with `64 - zeros` fraction bits.
        let [second, third] =
            [1, 2].map(|to| mul_shift(values[to].wrapping_sub(values[0]), inverse_area, 30));
        let per_subpixel = |a: i32, b: i32| {
            let slope = product(a, second).wrapping_add(product(b, third));
            if zeros < 32 { slope >> (32 - zeros) } else { slope << (zeros - 32) }
        };
        let (per_x, per_y) = (per_subpixel(x1, x2), per_subpixel(y1, y2));
        let to_centre = |at: i32| i64::from(PIXEL / 2 - (at & (PIXEL - 1)));
        let at_anchor = (i64::from(values[0]) << 32)
            .wrapping_add(per_x.wrapping_mul(to_centre(ax)))
            .wrapping_add(per_y.wrapping_mul(to_centre(ay)));
        let wide = [at_anchor, per_x << SUBPIXEL_BITS, per_y << SUBPIXEL_BITS];
        Self {
            whole: Plane::from_array(wide.map(|coefficient| (coefficient >> 32) as i32)),
            fraction: Plane::from_array(wide.map(|coefficient| coefficient as u32)),
        }
    }

    /// The whole part of the value at an offset from the anchor.
    #[inline(always)]
    fn value_at(&self, offset @ [dx, dy]: [i32; 2]) -> i32 {
        let Plane { at_anchor, per_x, per_y } = self.fraction;
        let row = i64::from(at_anchor).wrapping_add(i64::from(per_y) * i64::from(dy));
        let carry = row.wrapping_add(i64::from(per_x) * i64::from(dx)) >> 32;
        self.whole.value_at(offset).wrapping_add(carry as i32)
    }
}
