//! Varyings and their derivatives at a pixel (OpenGL 3.3, section 3.6.1).
//!
//! With perspective, the barycentric weights are two planes divided by the plane of `1 / w`, and
//! each varying is mixed by them. Derivatives come from the same planes, not from neighbouring
//! lanes, so every lane may belong to another triangle. What a shader does not use is never
//! computed, since all of this is inlined into it.

use super::plane::{Gradients, Plane, from_raw, raw};
use super::terms::{is_plain, narrow, terms};
use super::{DepthPlane, Fragment, deep, is_shallow, shallow};
use crate::geometry::{ScreenVertex, Triangle};
use crate::lanes::fixed_math::{mul_shift, reciprocal, saturate};
use crate::lanes::{Int, Lanes, Mask};
use crate::math::{Components, Vec4, build};

/// The fraction bits of fixed-point weights.
const WEIGHT_BITS: u32 = 28;

/// All that is needed to make a triangle's fragments.
#[derive(Clone, Copy)]
pub(crate) struct Interpolator<L: Lanes, V> {
    pub depth: DepthPlane<L>,
    /// The weights of the second and third corner, each over its `w`.
    pub(super) numerators: [Plane<L>; 2],
    /// `1 / w`. Fixed point scales it, and the numerators, to about 2²⁹.
    pub(super) denominator: Plane<L>,
    /// More bits for those three planes, if the triangle is [deep].
    pub(super) fine: Option<[Plane<L>; 3]>,
    /// The `w` at which a fixed-point denominator is 2²⁹.
    unit_w: L,
    /// For each smooth varying its first value and its rises to the other two corners; for each
    /// screen-linear one, its plane.
    pub(super) terms: [V; 3],
    /// The first corner's varyings, if the triangle is [shallow]. Then the terms of a smooth one
    /// are the plane of its rise over `w`.
    shallow: Option<V>,
    front_facing: Mask<L>,
}

impl<L: Lanes, V: Components<L>> Interpolator<L, V> {
    #[inline(always)]
    pub fn new(triangle: &Triangle<L>, [a, b, c]: &[V; 3]) -> Self {
        let [p, q, r] = &triangle.corners;
        Self::knowing(is_shallow(triangle, [a, b, c]), [p, q, r], triangle.inverse_area, [a, b, c])
    }

    /// For a caller that has asked [`is_shallow`], to compile a loop for each answer.
    #[inline(always)]
    pub fn knowing(
        is_shallow: bool,
        [a, b, c]: [&ScreenVertex<L>; 3],
        inverse_area: L,
        varyings: [&V; 3],
    ) -> Self {
        let gradients = Gradients::of([a, b, c], inverse_area);
        let triangle = &Triangle { corners: [*a, *b, *c], inverse_area };
        let mut unit_w = a.w_or_inverse.min(b.w_or_inverse).min(c.w_or_inverse);
        let inverses = if is_shallow {
            let inverses =
                shallow::inverses([raw(a.w_or_inverse), raw(b.w_or_inverse), raw(c.w_or_inverse)]);
            unit_w = a.w_or_inverse * from_raw::<L>(inverses[0] >> 13);
            inverses.map(from_raw)
        } else if L::FIXED {
            deep::inverses(
                raw(unit_w),
                [raw(a.w_or_inverse), raw(b.w_or_inverse), raw(c.w_or_inverse)],
            )
            .map(from_raw)
        } else {
            [a.w_or_inverse, b.w_or_inverse, c.w_or_inverse]
        };
        let [first, second] = gradients.weights;
        let (numerators, denominator, fine) = if !L::FIXED {
            (
                [scaled(first, b.w_or_inverse), scaled(second, c.w_or_inverse)],
                gradients.plane(inverses),
                None,
            )
        } else if is_shallow || !V::LAYOUT.has_smooth() {
            // Nothing reads the numerators.
            ([first, second], gradients.plane(inverses), None)
        } else {
            let inverses @ [_, second, third] = inverses.map(raw);
            let plane = |values| deep::plane([a, b, c], values);
            let (p, q, r) = (plane([0, second, 0]), plane([0, 0, third]), plane(inverses));
            ([p[0], q[0]], r[0], Some([p[1], q[1], r[1]]))
        };
        let shallow = if is_shallow { Some(inverses) } else { None };
        Self {
            depth: DepthPlane::from_gradients(triangle, &gradients),
            numerators,
            denominator,
            fine,
            unit_w,
            terms: [
                terms::<L, V, 0>(&gradients, varyings, shallow),
                terms::<L, V, 1>(&gradients, varyings, shallow),
                terms::<L, V, 2>(&gradients, varyings, shallow),
            ],
            shallow: if is_shallow { Some(*varyings[0]) } else { None },
            front_facing: triangle.is_front(),
        }
    }

    /// One triangle's interpolator in every lane.
    #[inline(always)]
    pub fn splat<W: Components<L::Scalar>>(one: &Interpolator<L::Scalar, W>) -> Self {
        let Interpolator {
            depth, numerators: [p, q], denominator, unit_w, terms: [a, b, c], ..
        } = one;
        Self {
            depth: DepthPlane::splat(depth),
            numerators: [Plane::splat(p), Plane::splat(q)],
            denominator: Plane::splat(denominator),
            fine: if L::FIXED {
                one.fine.map(|fine| fine.each_ref().map(Plane::splat))
            } else {
                None
            },
            unit_w: L::splat(*unit_w),
            terms: [splat(a), splat(b), splat(c)],
            shallow: one.shallow.as_ref().map(splat),
            front_facing: Mask::splat(one.front_facing.any()),
        }
    }

    /// The fragments at pixels of the frame.
    #[inline(always)]
    pub fn at(&self, pixels: [Int<L>; 2]) -> Fragment<L, V> {
        let offset = self.depth.offset(pixels);
        let [first, second, denominator] = self.perspective(offset);
        let [weights, per_x, per_y] = if L::FIXED {
            self.fixed_weights([first, second].map(raw), raw(denominator))
        } else {
            self.float_weights(offset, denominator)
        };
        let (mut depth, mut inverse_w) = (self.depth.at_offset(offset), denominator);
        if L::FIXED {
            depth = L::from_bits(depth.to_bits() >> 14);
            inverse_w = L::from_bits(denominator.to_bits() >> 13) / self.unit_w;
        }
        let (x, y) = (L::from_int(pixels[0]) + 0.5, L::from_int(pixels[1]) + 0.5);
        Fragment {
            varyings: build(
                #[inline(always)]
                |index| self.value(index, offset, weights),
            ),
            ddx: build(
                #[inline(always)]
                |index| self.derivative(index, 1, offset, per_x),
            ),
            ddy: build(
                #[inline(always)]
                |index| self.derivative(index, 2, offset, per_y),
            ),
            position: Vec4::new(x, y, depth, inverse_w),
            front_facing: self.front_facing,
        }
    }

    /// The values of the numerators and of the denominator.
    #[inline(always)]
    pub(super) fn perspective(&self, offset: [L; 2]) -> [L; 3] {
        let [p, q] = &self.numerators;
        let mut values = [p.at(offset), q.at(offset), self.denominator.at(offset)];
        if L::FIXED
            && let Some(fine) = &self.fine
        {
            for (value, fine) in values.iter_mut().zip(fine) {
                *value = L::from_bits(value.to_bits() + deep::carry(fine, offset));
            }
        }
        values
    }

    /// The two weights, their change with `x`, and their change with `y`.
    #[inline(always)]
    pub(super) fn float_weights(&self, [dx, dy]: [L; 2], denominator: L) -> [[L; 2]; 3] {
        let w = L::one() / denominator;
        let [p, q] = &self.numerators;
        let first = (p.per_y * dy + p.per_x * dx) * w;
        let second = (q.per_y * dy + q.per_x * dx) * w;
        let Plane { per_x, per_y, .. } = self.denominator;
        [
            [first, second],
            [(p.per_x - first * per_x) * w, (q.per_x - second * per_x) * w],
            [(p.per_y - first * per_y) * w, (q.per_y - second * per_y) * w],
        ]
    }

    #[inline(always)]
    fn fixed_weights(&self, numerators: [i32; 2], denominator: i32) -> [[L; 2]; 3] {
        let denominator = denominator.clamp(1, (1 << 30) - 1) as u32;
        let zeros = denominator.leading_zeros();
        let inverse = reciprocal(denominator << zeros);
        let weight = |numerator: i32| mul_shift(numerator << (zeros - 2), inverse, 32);
        let slope = |numerator: L, weight: i32, denominator: L| {
            let rise =
                raw(numerator).wrapping_sub(mul_shift(weight, raw(denominator), WEIGHT_BITS));
            from_raw(saturate((i64::from(rise) * i64::from(inverse)) >> (34 - zeros)))
        };
        let [p, q] = &self.numerators;
        let (first, second) = (weight(numerators[0]), weight(numerators[1]));
        let Plane { per_x, per_y, .. } = self.denominator;
        [
            [from_raw(first), from_raw(second)],
            [slope(p.per_x, first, per_x), slope(q.per_x, second, per_x)],
            [slope(p.per_y, first, per_y), slope(q.per_y, second, per_y)],
        ]
    }

    #[inline(always)]
    fn value(&self, index: usize, offset: [L; 2], weights: [L; 2]) -> L {
        let base = self.terms[0].component(index);
        if const { is_plain::<L, V>() } {
            base + self.rise(index, weights)
        } else if V::LAYOUT.is_flat(index) {
            base
        } else if V::LAYOUT.is_screen_linear(index) {
            narrow::<L, V>(index, self.plane(index).at(offset))
        } else if L::FIXED
            && let Some(first) = &self.shallow
        {
            L::from_bits(first.component(index).to_bits() + self.shallow_rise(index, offset))
        } else if L::FIXED {
            L::from_bits(base.to_bits() + self.rise(index, weights).to_bits())
        } else {
            base + self.rise(index, weights)
        }
    }

    #[inline(always)]
    fn derivative(&self, index: usize, slope_term: usize, offset: [L; 2], weights: [L; 2]) -> L {
        if const { is_plain::<L, V>() } {
            self.rise(index, weights)
        } else if V::LAYOUT.is_flat(index) {
            L::zero()
        } else if V::LAYOUT.is_screen_linear(index) {
            narrow::<L, V>(index, self.terms[slope_term].component(index))
        } else if L::FIXED && self.shallow.is_some() {
            let Plane { per_x, per_y, .. } = self.denominator;
            let slope = raw(if slope_term == 1 { per_x } else { per_y });
            let shrinkage = shallow::over_w(self.shallow_rise(index, offset), slope);
            let change = raw(self.terms[slope_term].component(index)).wrapping_sub(shrinkage);
            from_raw(shallow::times_w(change, raw(self.denominator.at(offset))))
        } else {
            self.rise(index, weights)
        }
    }

    /// Whether a varying's terms are a plane.
    #[inline(always)]
    pub(super) fn has_plane(&self, index: usize) -> bool {
        V::LAYOUT.is_screen_linear(index) || (V::LAYOUT.is_smooth(index) && self.shallow.is_some())
    }

    #[inline(always)]
    pub(super) fn plane(&self, index: usize) -> Plane<L> {
        let [a, b, c] = &self.terms;
        Plane {
            at_anchor: a.component(index),
            per_x: b.component(index),
            per_y: c.component(index),
        }
    }

    #[inline(always)]
    fn shallow_rise(&self, index: usize, offset: [L; 2]) -> i32 {
        shallow::times_w(raw(self.plane(index).at(offset)), raw(self.denominator.at(offset)))
    }

    #[inline(always)]
    fn rise(&self, index: usize, [first, second]: [L; 2]) -> L {
        let (to_second, to_third) =
            (self.terms[1].component(index), self.terms[2].component(index));
        if L::FIXED {
            let product = |a: L, b: L| i64::from(raw(a)) * i64::from(raw(b));
            let sum = product(to_second, first).wrapping_add(product(to_third, second));
            from_raw((sum >> WEIGHT_BITS) as i32)
        } else {
            to_second * first + to_third * second
        }
    }
}

#[inline(always)]
fn scaled<L: Lanes>(plane: Plane<L>, factor: L) -> Plane<L> {
    Plane { per_x: plane.per_x * factor, per_y: plane.per_y * factor, ..plane }
}

#[inline(always)]
fn splat<L: Lanes, V: Components<L>>(one: &impl Components<L::Scalar>) -> V {
    build(
        #[inline(always)]
        |index| L::splat(one.component(index)),
    )
}
