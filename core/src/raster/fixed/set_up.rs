//! A triangle's depth and varyings as integers, for one method of perspective correction.

use super::bits::{from_raw, position, raw};
use super::perspective::{Perspective, PlaneId};
use crate::geometry::ScreenVertex;
use crate::lanes::arithmetic::{Gradients, Plane};
use crate::lanes::fixed::depth_to_q16;
use crate::lanes::{Int, Lanes, Mask};
use crate::math::{Components, Vec4, build, for_each_component};
use crate::raster::fragment::Fragment;

/// The error of a plane grows with each pixel from the anchor, so that of a screen-linear varying has
/// so many more fraction bits than Q16.16. A prescaled varying is large enough to need none.
const EXTRA_BITS: u32 = 4;

#[derive(Clone, Copy)]
pub(crate) struct FixedSetUp<L: Lanes, V, P> {
    /// The pixel of the first vertex, from which all planes count.
    anchor: [i32; 2],
    /// In Q30.
    depth: Plane<i32>,
    perspective: P,
    /// The varyings at the first vertex, which is the provoking one.
    first: V,
    /// Three integers for each varying, carried in its bits. They are its plane if it is
    /// screen-linear, and what `P` makes of it if it is smooth.
    coefficients: [V; 3],
    front_facing: Mask<L>,
}

impl<L: Lanes, V: Components<L>, P: Perspective> FixedSetUp<L, V, P> {
    /// Takes the vertices clockwise. They are borrowed one by one, so that none has to be copied.
    #[inline(always)]
    pub fn new(vertices: [&ScreenVertex<L>; 3], varyings: [&V; 3], front_facing: Mask<L>) -> Self {
        let [a, b, c] = vertices;
        let ([ax, ay], [bx, by], [cx, cy]) = (position(a), position(b), position(c));
        let gradients = Gradients::of_points(ax, ay, bx, by, cx, cy);
        let perspective = P::new(vertices, &gradients, V::LAYOUT.has_smooth());
        Self {
            anchor: gradients.anchor,
            depth: gradients.plane_through([raw(a.z), raw(b.z), raw(c.z)]),
            perspective,
            first: *varyings[0],
            coefficients: [
                Self::nth_coefficients::<0>(&gradients, &perspective, varyings),
                Self::nth_coefficients::<1>(&gradients, &perspective, varyings),
                Self::nth_coefficients::<2>(&gradients, &perspective, varyings),
            ],
            front_facing,
        }
    }

    #[inline(always)]
    fn nth_coefficients<const N: usize>(
        gradients: &Gradients<i32>,
        perspective: &P,
        [a, b, c]: [&V; 3],
    ) -> V {
        const LIMIT: i32 = 1 << (30 - EXTRA_BITS);
        let widen = |value: i32| value.clamp(-LIMIT, LIMIT - 1) << EXTRA_BITS;
        build(
            #[inline(always)]
            |index| {
                let (a, b, c) =
                    (raw(a.component(index)), raw(b.component(index)), raw(c.component(index)));
                let coefficients = if V::LAYOUT.is_flat(index) {
                    [0; 3]
                } else if V::LAYOUT.is_prescaled(index) {
                    gradients.plane_through([a, b, c]).to_array()
                } else if V::LAYOUT.is_screen_linear(index) {
                    gradients.plane_through([widen(a), widen(b), widen(c)]).to_array()
                } else {
                    perspective.coefficients(gradients, [a, b, c])
                };
                from_raw(coefficients[N])
            },
        )
    }

    #[inline(always)]
    fn coefficients_of(&self, index: usize) -> [i32; 3] {
        let [a, b, c] = &self.coefficients;
        [raw(a.component(index)), raw(b.component(index)), raw(c.component(index))]
    }

    /// How far a pixel of the frame is from the anchor.
    #[inline(always)]
    pub fn offset(&self, [x, y]: [Int<L>; 2]) -> [i32; 2] {
        [(x - self.anchor[0]).lane(0), (y - self.anchor[1]).lane(0)]
    }

    /// Visits each plane whose value [`fragment`](Self::fragment) may ask for.
    #[inline(always)]
    pub fn for_each_plane(&self, mut visit: impl FnMut(PlaneId, &Plane<i32>)) {
        visit(PlaneId::Depth, &self.depth);
        if let Some(plane) = self.perspective.inverse_w_plane() {
            visit(PlaneId::InverseW, plane);
        }
        for_each_component(
            &self.first,
            #[inline(always)]
            |index, _: L| {
                let is_smooth_plane = P::HAS_VARYING_PLANES && V::LAYOUT.is_smooth(index);
                if is_smooth_plane || V::LAYOUT.is_screen_linear(index) {
                    visit(PlaneId::Varying(index), &Plane::from_array(self.coefficients_of(index)));
                }
            },
        );
    }

    /// The fragment at a pixel of the frame. A caller that steps planes itself gives their values
    /// there through `stepped`; those for which it gives `None` are evaluated here.
    #[inline(always)]
    pub fn fragment(
        &self,
        pixel: [Int<L>; 2],
        stepped: impl Fn(PlaneId) -> Option<i32>,
    ) -> Fragment<L, V> {
        let offset = self.offset(pixel);
        let evaluate = |id, plane: &Plane<i32>| stepped(id).unwrap_or(plane.value_at(offset));
        let here = self.perspective.at(offset, |plane| evaluate(PlaneId::InverseW, plane));
        // A smooth varying's difference from the first vertex, or a screen-linear one's value.
        let interpolated: V = build(
            #[inline(always)]
            |index| {
                let coefficients = self.coefficients_of(index);
                let evaluate = |plane: &Plane<i32>| evaluate(PlaneId::Varying(index), plane);
                from_raw(if V::LAYOUT.is_flat(index) {
                    0
                } else if V::LAYOUT.is_screen_linear(index) {
                    Self::narrow(index, evaluate(&Plane::from_array(coefficients)))
                } else {
                    self.perspective.difference(&here, coefficients, evaluate)
                })
            },
        );
        let varyings = build(
            #[inline(always)]
            |index| match V::LAYOUT.is_screen_linear(index) {
                true => interpolated.component(index),
                false => {
                    let first = raw(self.first.component(index));
                    from_raw(first.wrapping_add(raw(interpolated.component(index))))
                }
            },
        );
        let (x, y) = (L::from_int(pixel[0]) + 0.5, L::from_int(pixel[1]) + 0.5);
        let depth = from_raw(depth_to_q16(evaluate(PlaneId::Depth, &self.depth)));
        let inverse_w = from_raw(self.perspective.inverse_w(&here).raw());
        Fragment {
            varyings,
            ddx: self.derivatives::<0>(&here, &interpolated),
            ddy: self.derivatives::<1>(&here, &interpolated),
            position: Vec4::new(x, y, depth, inverse_w),
            front_facing: self.front_facing,
        }
    }

    #[inline(always)]
    fn derivatives<const AXIS: usize>(&self, here: &P::AtPixel, differences: &V) -> V {
        build(
            #[inline(always)]
            |index| {
                let coefficients = self.coefficients_of(index);
                from_raw(if V::LAYOUT.is_flat(index) {
                    0
                } else if V::LAYOUT.is_screen_linear(index) {
                    Self::narrow(index, Plane::from_array(coefficients).slope(AXIS))
                } else {
                    let difference = raw(differences.component(index));
                    self.perspective.derivative(here, coefficients, difference, AXIS)
                })
            },
        )
    }

    /// From the format of a screen-linear varying's plane to Q16.16.
    #[inline(always)]
    fn narrow(index: usize, value: i32) -> i32 {
        if V::LAYOUT.is_prescaled(index) { value } else { value >> EXTRA_BITS }
    }
}
