//! Values that change linearly across the picture.
//!
//! A plane is anchored at its triangle's first corner. A float plane is always evaluated as
//! `(c + b * dy) + a * dx`. A fixed-point plane holds raw integers and wraps, which is exact, so it
//! does no harm that its slopes overflow on a sliver.

use crate::geometry::{SUBPIXEL_BITS, ScreenVertex, Triangle};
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
pub(crate) struct Anchor<L>(pub [L; 2]);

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
pub(crate) struct Plane<L> {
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
pub(crate) struct Gradients<L> {
    pub anchor: Anchor<L>,
    pub weights: [Plane<L>; 2],
    /// The fraction bits of fixed-point weights.
    shift: u32,
}

impl<L: Lanes> Gradients<L> {
    #[inline(always)]
    pub fn new(triangle: &Triangle<L>) -> Self {
        let [a, b, c] = &triangle.corners;
        Self::of([a, b, c], triangle.inverse_area)
    }

    /// Takes a [`Triangle`]'s parts where they lie.
    #[inline(always)]
    pub fn of([a, b, c]: [&ScreenVertex<L>; 3], inverse_area: L) -> Self {
        if L::FIXED {
            return Self::in_fixed_point(a, b, c);
        }
        let normals = [[c.y - a.y, a.x - c.x], [a.y - b.y, b.x - a.x]];
        let pixels = 1.0 / PIXEL as f32;
        let anchor = [L::from_int(a.x - PIXEL / 2) * pixels, L::from_int(a.y - PIXEL / 2) * pixels];
        let scale = inverse_area.abs() * pixels;
        let weights = [Self::weight(normals[0], scale), Self::weight(normals[1], scale)];
        Self { anchor: Anchor(anchor), weights, shift: 0 }
    }

    #[inline(always)]
    fn weight([x, y]: [Int<L>; 2], scale: L) -> Plane<L> {
        Plane { at_anchor: L::zero(), per_x: L::from_int(x) * scale, per_y: L::from_int(y) * scale }
    }

    /// Out of line, where it has the registers to itself.
    #[inline(never)]
    fn in_fixed_point(a: &ScreenVertex<L>, b: &ScreenVertex<L>, c: &ScreenVertex<L>) -> Self {
        let [first, b, c] = [a, b, c].map(|corner| [corner.x.lane(0), corner.y.lane(0)]);
        let normals @ [[x1, y1], [x2, y2]] = [
            [c[1].wrapping_sub(first[1]), first[0].wrapping_sub(c[0])],
            [first[1].wrapping_sub(b[1]), b[0].wrapping_sub(first[0])],
        ];
        let spread = |[x, y]: [i32; 2]| x.wrapping_add(1 << 14) | y.wrapping_add(1 << 14);
        // Within 64 pixels of the first corner, the area fits in a word and there are bits to spare.
        if (spread(normals[0]) | spread(normals[1])) >> 15 == 0 {
            let area = (x1 * y2 - x2 * y1) as u32;
            let zeros = (area | 1).leading_zeros();
            return Self::from_normals(first, normals, 16, area << zeros, 38 - zeros);
        }
        core::hint::cold_path();
        let area = (i64::from(x1) * i64::from(y2)).wrapping_sub(i64::from(x2) * i64::from(y1));
        let zeros = (area | 1).leading_zeros();
        let longest = x1.unsigned_abs() | y1.unsigned_abs() | x2.unsigned_abs() | y2.unsigned_abs();
        let headroom = (longest | 1).leading_zeros().saturating_sub(1);
        let shift = (54 + headroom).saturating_sub(zeros).clamp(1, 62);
        Self::from_normals(first, normals, headroom, ((area << zeros) >> 32) as u32, shift)
    }

    /// The normals can be shifted left by `headroom`, and the area has been, to fill its word. Their
    /// quotients then have `shift` fraction bits.
    #[inline(always)]
    fn from_normals(
        first: [i32; 2],
        normals: [[i32; 2]; 2],
        headroom: u32,
        area: u32,
        shift: u32,
    ) -> Self {
        // A shift under 32 is cheap on 32 bits.
        let kept = shift.min(31);
        let inverse = reciprocal(area) >> (shift - kept);
        let to_centre = first.map(|position| PIXEL / 2 - (position & (PIXEL - 1)));
        let weight = |[x, y]: [i32; 2]| {
            let (x, y) =
                (mul_shift(x << headroom, inverse, 32), mul_shift(y << headroom, inverse, 32));
            let product = |slope: i32, distance: i32| i64::from(slope) * i64::from(distance);
            let at_anchor =
                ((product(x, to_centre[0]) + product(y, to_centre[1])) >> SUBPIXEL_BITS) as i32;
            Plane { at_anchor: from_raw(at_anchor), per_x: from_raw(x), per_y: from_raw(y) }
        };
        Self {
            anchor: Anchor(first.map(|position| from_raw(position >> SUBPIXEL_BITS))),
            weights: [weight(normals[0]), weight(normals[1])],
            shift: kept,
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
                let (low, high) = (sum as u32, (sum >> 32) as u32);
                (low.wrapping_shr(self.shift) | high.wrapping_shl(self.shift.wrapping_neg())) as i32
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
