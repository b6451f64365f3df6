//! Values that change linearly across the picture.
//!
//! A plane is anchored at its triangle's first corner. A float plane is always evaluated as
//! `(c + b * dy) + a * dx`. A fixed-point plane holds raw integers and wraps, which is exact, so it
//! does no harm that its slopes overflow on a sliver.

use crate::geometry::{SUBPIXEL_BITS, Triangle};
use crate::lanes::fixed_math::{mul_shift, reciprocal};
use crate::lanes::{Int, Lanes};

const PIXEL: i32 = 1 << SUBPIXEL_BITS;

#[inline(always)]
pub(super) fn raw<L: Lanes>(value: L) -> i32 {
    value.to_bits().lane(0)
}

#[inline(always)]
pub(super) fn from_raw<L: Lanes>(raw: i32) -> L {
    L::from_bits(Int::splat(raw))
}

/// Where a triangle's planes count from: its first corner, or in fixed point that corner's pixel.
#[derive(Clone, Copy)]
pub(super) struct Anchor<L>(pub [L; 2]);

impl<L: Lanes> Anchor<L> {
    /// How far pixels' centres are from the anchor, exactly.
    #[inline(always)]
    pub fn offset(&self, [x, y]: [Int<L>; 2]) -> [L; 2] {
        let [anchor_x, anchor_y] = self.0;
        if L::FIXED {
            [L::from_bits(x - anchor_x.to_bits()), L::from_bits(y - anchor_y.to_bits())]
        } else {
            [L::from_int(x) - anchor_x, L::from_int(y) - anchor_y]
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Plane<L> {
    pub at_anchor: L,
    pub per_x: L,
    pub per_y: L,
}

impl<L: Lanes> Plane<L> {
    #[inline(always)]
    pub fn splat(&Plane { at_anchor, per_x, per_y }: &Plane<L::Scalar>) -> Self {
        Self { at_anchor: L::splat(at_anchor), per_x: L::splat(per_x), per_y: L::splat(per_y) }
    }

    #[inline(always)]
    pub fn at(&self, [dx, dy]: [L; 2]) -> L {
        if L::FIXED {
            let row = self.at_anchor.to_bits() + self.per_y.to_bits() * dy.to_bits();
            L::from_bits(row + self.per_x.to_bits() * dx.to_bits())
        } else {
            (self.at_anchor + self.per_y * dy) + self.per_x * dx
        }
    }
}

/// The barycentric weights, in the picture, of a triangle's second and third corner.
#[derive(Clone, Copy)]
pub(super) struct Gradients<L> {
    pub anchor: Anchor<L>,
    pub weights: [Plane<L>; 2],
    /// The fraction bits of fixed-point weights.
    shift: u32,
}

impl<L: Lanes> Gradients<L> {
    #[inline(always)]
    pub fn new(triangle: &Triangle<L>) -> Self {
        let [a, b, c] = &triangle.corners;
        let normals = [[c.y - a.y, a.x - c.x], [a.y - b.y, b.x - a.x]];
        if L::FIXED {
            let raw = |[x, y]: [Int<L>; 2]| [x.lane(0), y.lane(0)];
            return Self::in_fixed_point(raw([a.x, a.y]), [raw(normals[0]), raw(normals[1])]);
        }
        let pixels = 1.0 / PIXEL as f32;
        let anchor = [L::from_int(a.x - PIXEL / 2) * pixels, L::from_int(a.y - PIXEL / 2) * pixels];
        let scale = triangle.inverse_area.abs() * pixels;
        let weights = [Self::weight(normals[0], scale), Self::weight(normals[1], scale)];
        Self { anchor: Anchor(anchor), weights, shift: 0 }
    }

    #[inline(always)]
    fn weight([x, y]: [Int<L>; 2], scale: L) -> Plane<L> {
        Plane { at_anchor: L::zero(), per_x: L::from_int(x) * scale, per_y: L::from_int(y) * scale }
    }

    #[inline(always)]
    fn in_fixed_point(first: [i32; 2], normals: [[i32; 2]; 2]) -> Self {
        let [[x1, y1], [x2, y2]] = normals;
        let area = (i64::from(x1) * i64::from(y2)).wrapping_sub(i64::from(x2) * i64::from(y1));
        let area_zeros = (area | 1).leading_zeros();
        let inverse = reciprocal(((area << area_zeros) >> 32) as u32);
        let longest = x1.unsigned_abs() | y1.unsigned_abs() | x2.unsigned_abs() | y2.unsigned_abs();
        let headroom = (longest | 1).leading_zeros().saturating_sub(1);
        // The most fraction bits with which the slopes fit. A shift under 32 is cheap on 32 bits.
        let shift = (54 + headroom).saturating_sub(area_zeros);
        let inverse = inverse >> shift.saturating_sub(31).min(31);
        let to_centre = first.map(|position| PIXEL / 2 - (position & (PIXEL - 1)));
        let weight = |[x, y]: [i32; 2]| {
            let (x, y) =
                (mul_shift(x << headroom, inverse, 32), mul_shift(y << headroom, inverse, 32));
            let at_anchor = mul_shift(x, to_centre[0], SUBPIXEL_BITS).wrapping_add(mul_shift(
                y,
                to_centre[1],
                SUBPIXEL_BITS,
            ));
            Plane { at_anchor: from_raw(at_anchor), per_x: from_raw(x), per_y: from_raw(y) }
        };
        Self {
            anchor: Anchor(first.map(|position| from_raw(position >> SUBPIXEL_BITS))),
            weights: [weight(normals[0]), weight(normals[1])],
            shift: shift.min(31),
        }
    }

    /// The plane through a value at each corner. Fixed-point values must differ by less than 2³¹.
    #[inline(always)]
    pub fn plane(&self, [a, b, c]: [L; 3]) -> Plane<L> {
        let [first, second] = &self.weights;
        if L::FIXED {
            let rise = |to: L| i64::from(raw(to).wrapping_sub(raw(a)));
            let mix = |first: L, second: L| {
                let sum = (rise(b) * i64::from(raw(first)))
                    .wrapping_add(rise(c) * i64::from(raw(second)));
                (sum.wrapping_add(i64::from(1u32 << (self.shift % 32) >> 1)) >> (self.shift % 32))
                    as i32
            };
            return Plane {
                at_anchor: from_raw(raw(a).wrapping_add(mix(first.at_anchor, second.at_anchor))),
                per_x: from_raw(mix(first.per_x, second.per_x)),
                per_y: from_raw(mix(first.per_y, second.per_y)),
            };
        }
        Plane {
            at_anchor: a,
            per_x: (b - a) * first.per_x + (c - a) * second.per_x,
            per_y: (b - a) * first.per_y + (c - a) * second.per_y,
        }
    }
}
