//! Plane equations in integers.
//!
//! A plane has the format of the values that it was made from. Its arithmetic wraps, which is
//! exact, so it does no harm that the slopes overflow on a sliver: the sum is right wherever the
//! true value fits. For the same reason a plane may be stepped from any pixel.

use super::{Fixed, FixedPoint};
use crate::lanes::Int;
use crate::lanes::arithmetic::{Gradients, PIXEL, Plane, PlaneArithmetic, SUBPIXEL_BITS};
use crate::lanes::fixed_math::{mul_shift, product, reciprocal};

impl Plane<i32> {
    /// The value at an offset from the anchor, in pixels.
    #[inline(always)]
    pub(crate) fn value_at(&self, [dx, dy]: [i32; 2]) -> i32 {
        let row = self.at_anchor.wrapping_add(self.per_y.wrapping_mul(dy));
        row.wrapping_add(self.per_x.wrapping_mul(dx))
    }
}

impl Gradients<i32> {
    /// Takes the vertices clockwise, in sub-pixels. Out of line, where it has the registers to
    /// itself.
    #[inline(never)]
    pub(crate) fn of_points(ax: i32, ay: i32, bx: i32, by: i32, cx: i32, cy: i32) -> Self {
        // A vertex's weight grows along the inward normal of the opposite edge, by one over the area.
        let normals @ [[x1, y1], [x2, y2]] = [
            [cy.wrapping_sub(ay), ax.wrapping_sub(cx)],
            [ay.wrapping_sub(by), bx.wrapping_sub(ax)],
        ];
        // Within 64 pixels of the first vertex, the area fits in a word and there are bits to spare.
        let biased = |[x, y]: [i32; 2]| x.wrapping_add(64 * PIXEL) | y.wrapping_add(64 * PIXEL);
        if (biased(normals[0]) | biased(normals[1])) >> 15 == 0 {
            let area = (x1 * y2 - x2 * y1) as u32;
            let zeros = (area | 1).leading_zeros();
            return Self::from_normals([ax, ay], normals, 16, area << zeros, 38 - zeros);
        }
        core::hint::cold_path();
        let area = product(x1, y2).wrapping_sub(product(x2, y1));
        let zeros = (area | 1).leading_zeros();
        let longest = x1.unsigned_abs() | y1.unsigned_abs() | x2.unsigned_abs() | y2.unsigned_abs();
        let headroom = (longest | 1).leading_zeros().saturating_sub(1);
        let bits = (54 + headroom).saturating_sub(zeros).clamp(1, 62);
        Self::from_normals([ax, ay], normals, headroom, ((area << zeros) >> 32) as u32, bits)
    }

    /// The normals can be shifted left by `headroom`, and the area has been, to fill its word. Their
    /// quotients then have `quotient_bits` fraction bits.
    #[inline(always)]
    fn from_normals(
        first: [i32; 2],
        normals: [[i32; 2]; 2],
        headroom: u32,
        area: u32,
        quotient_bits: u32,
    ) -> Self {
        // A shift under 32 is cheap on a 32-bit chip.
        let fraction_bits = quotient_bits.min(31);
        let inverse = reciprocal(area) >> (quotient_bits - fraction_bits);
        let to_centre = first.map(|position| PIXEL / 2 - (position & (PIXEL - 1)));
        let weight = |[x, y]: [i32; 2]| {
            let per_x = mul_shift(x << headroom, inverse, 32);
            let per_y = mul_shift(y << headroom, inverse, 32);
            let at_anchor = product(per_x, to_centre[0]) + product(per_y, to_centre[1]);
            Plane { at_anchor: (at_anchor >> SUBPIXEL_BITS) as i32, per_x, per_y }
        };
        Self {
            anchor: first.map(|position| position >> SUBPIXEL_BITS),
            weights: [weight(normals[0]), weight(normals[1])],
            fraction_bits,
        }
    }

    /// The plane through a value at each vertex. They must differ by less than 2³¹.
    #[inline(always)]
    pub(crate) fn plane_through(&self, [a, b, c]: [i32; 3]) -> Plane<i32> {
        let ([second, third], bits) = (&self.weights, self.fraction_bits);
        let mix = |second: i32, third: i32| {
            let sum =
                product(b.wrapping_sub(a), second).wrapping_add(product(c.wrapping_sub(a), third));
            // This is `sum >> bits`, for the counts from 1 to 31 that occur.
            let (low, high) = (sum as u32, (sum >> 32) as u32);
            (low.wrapping_shr(bits) | high.wrapping_shl(bits.wrapping_neg())) as i32
        };
        Plane {
            at_anchor: a.wrapping_add(mix(second.at_anchor, third.at_anchor)),
            per_x: mix(second.per_x, third.per_x),
            per_y: mix(second.per_y, third.per_y),
        }
    }
}

impl PlaneArithmetic<Fixed> for FixedPoint {
    #[inline(always)]
    fn gradients([a, b, c]: [[Int<Fixed>; 2]; 3], _: Fixed) -> Gradients<Fixed> {
        let gradients = Gradients::of_points(a[0].0, a[1].0, b[0].0, b[1].0, c[0].0, c[1].0);
        convert_gradients(&gradients, Fixed)
    }

    #[inline(always)]
    fn plane(gradients: &Gradients<Fixed>, values: [Fixed; 3]) -> Plane<Fixed> {
        let gradients = convert_gradients(gradients, Fixed::raw);
        convert(&gradients.plane_through(values.map(Fixed::raw)), Fixed)
    }

    #[inline(always)]
    fn offset([anchor_x, anchor_y]: [Fixed; 2], [x, y]: [Int<Fixed>; 2]) -> [Fixed; 2] {
        [Fixed(x.0.wrapping_sub(anchor_x.0)), Fixed(y.0.wrapping_sub(anchor_y.0))]
    }

    #[inline(always)]
    fn evaluate(plane: &Plane<Fixed>, [dx, dy]: [Fixed; 2]) -> Fixed {
        Fixed(convert(plane, Fixed::raw).value_at([dx.0, dy.0]))
    }
}

#[inline(always)]
fn convert<T: Copy, U>(plane: &Plane<T>, each: impl Fn(T) -> U) -> Plane<U> {
    Plane { at_anchor: each(plane.at_anchor), per_x: each(plane.per_x), per_y: each(plane.per_y) }
}

#[inline(always)]
fn convert_gradients<T: Copy, U>(from: &Gradients<T>, each: impl Fn(T) -> U) -> Gradients<U> {
    Gradients {
        anchor: [each(from.anchor[0]), each(from.anchor[1])],
        weights: [convert(&from.weights[0], &each), convert(&from.weights[1], &each)],
        fraction_bits: from.fraction_bits,
    }
}
