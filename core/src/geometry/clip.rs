//! Clipping in homogeneous space, plane by plane (Sutherland and Hodgman).
//!
//! An edge is always cut from its inner end towards its outer one, so both triangles that share it
//! get the same point, and a mesh stays watertight.

use core::mem;

use heapless::Vec;

use super::triangle::ScreenVertex;
use super::viewport::{PLANES, Viewport, is_in_front};
use crate::lanes::Scalar;
use crate::lanes::arithmetic::{ClipArithmetic, Fraction};
use crate::math::{Layout, Vec4};

/// A convex volume, and the way from it to the picture.
pub(crate) trait ClipVolume<S: Scalar> {
    fn planes(&self) -> u32;
    /// How far a point is inside a plane.
    fn distance(&self, plane: u32, point: Vec4<S>) -> S;
    fn project(&self, point: Vec4<S>) -> ScreenVertex<S>;
}

impl<S: Scalar> ClipVolume<S> for Viewport<S> {
    #[inline(always)]
    fn planes(&self) -> u32 {
        PLANES
    }

    #[inline(always)]
    fn distance(&self, plane: u32, point: Vec4<S>) -> S {
        Viewport::distance(self, plane, point)
    }

    #[inline(always)]
    fn project(&self, point: Vec4<S>) -> ScreenVertex<S> {
        Viewport::project(self, point)
    }
}

#[inline(always)]
fn lerp<S: Scalar>(from: S, to: S, t: Fraction<S>) -> S {
    S::Arithmetic::add_lerp(from, from, to, t)
}

/// A point of a triangle.
#[derive(Clone, Copy)]
struct Point<S: Scalar> {
    position: Vec4<S>,
    /// Its barycentric weights for the second and the third vertex.
    weights: [Fraction<S>; 2],
}

impl<S: Scalar> Point<S> {
    fn towards(&self, other: &Self, t: Fraction<S>) -> Self {
        let mut point = *self;
        let mut position = self.position.to_array();
        for (from, to) in position.iter_mut().zip(other.position.to_array()) {
            *from = lerp(*from, to, t);
        }
        for (from, to) in point.weights.iter_mut().zip(other.weights) {
            *from = S::Arithmetic::lerp_fractions(*from, to, t);
        }
        Self { position: position.into(), ..point }
    }
}

/// What clipping leaves of a triangle. Each plane adds at most one vertex.
pub(crate) struct Polygon<S: Scalar, const VERTICES: usize = { 3 + PLANES as usize }> {
    points: Vec<Point<S>, VERTICES, u8>,
    /// The `w` of the triangle's second and third vertex.
    original_w: [S; 2],
}

impl<S: Scalar, const VERTICES: usize> Polygon<S, VERTICES> {
    /// A triangle with a coordinate that is not finite leaves nothing.
    #[inline(never)]
    pub fn clipped([a, b, c]: [Vec4<S>; 3], volume: &impl ClipVolume<S>) -> Self {
        let (zero, one) = (S::Arithmetic::ZERO, S::Arithmetic::ONE);
        let mut points = Vec::new();
        for (position, weights) in [(a, [zero, zero]), (b, [one, zero]), (c, [zero, one])] {
            _ = points.push(Point { position, weights });
        }
        for plane in 0..volume.planes() {
            let before = mem::take(&mut points);
            let Some(mut previous) = before.last() else { break };
            let mut previous_distance = volume.distance(plane, previous.position);
            for point in &before {
                let distance = volume.distance(plane, point.position);
                // Only rounding can make more vertices than there is room for; those are dropped.
                if previous_distance > S::ZERO && distance < S::ZERO {
                    _ = points.push(
                        previous
                            .towards(point, S::Arithmetic::crossing(previous_distance, -distance)),
                    );
                } else if previous_distance < S::ZERO && distance > S::ZERO {
                    _ =
                        points.push(point.towards(
                            previous,
                            S::Arithmetic::crossing(distance, -previous_distance),
                        ));
                }
                if distance >= S::ZERO {
                    _ = points.push(*point);
                }
                (previous, previous_distance) = (point, distance);
            }
            if VERTICES > 3 + PLANES as usize {
                points.truncate(3 + volume.planes() as usize);
            }
        }
        let usable = |point: &Point<S>| is_in_front(point.position).all();
        if ![a, b, c].into_iter().all(is_finite) || !points.iter().all(usable) {
            points.clear();
        }
        Self { points, original_w: [b.w, c.w] }
    }

    /// The vertices, in the triangle's own winding.
    pub fn vertices<'a>(
        &'a self,
        volume: &'a impl ClipVolume<S>,
    ) -> impl Iterator<Item = ClippedVertex<S>> {
        self.points.iter().map(|point| ClippedVertex {
            screen: volume.project(point.position),
            weights: point.weights,
            w: [point.position.w, self.original_w[0], self.original_w[1]],
        })
    }
}

/// The ends of what clipping leaves of a line. They mix its vertices as a triangle's first two.
pub(super) fn clip_line<S: Scalar>(
    [a, b]: [Vec4<S>; 2],
    volume: &impl ClipVolume<S>,
) -> Option<[ClippedVertex<S>; 2]> {
    let mut ends = [(a, S::Arithmetic::ZERO), (b, S::Arithmetic::ONE)]
        .map(|(position, weight)| Point { position, weights: [weight, S::Arithmetic::ZERO] });
    for plane in 0..volume.planes() {
        let [from, to] = ends.map(|end| volume.distance(plane, end.position));
        match (from >= S::ZERO, to >= S::ZERO) {
            (true, true) => {}
            (true, false) => {
                ends[1] = ends[0].towards(&ends[1], S::Arithmetic::crossing(from, -to))
            }
            (false, true) => {
                ends[0] = ends[1].towards(&ends[0], S::Arithmetic::crossing(to, -from))
            }
            (false, false) => return None,
        }
    }
    let usable = |end: &Point<S>| is_in_front(end.position).all();
    (is_finite(a) && is_finite(b) && ends.iter().all(usable)).then(|| {
        ends.map(|Point { position, weights }| ClippedVertex {
            screen: volume.project(position),
            weights,
            w: [position.w, b.w, a.w],
        })
    })
}

fn is_finite<S: Scalar>(point: Vec4<S>) -> bool {
    point.to_array().into_iter().all(S::Arithmetic::is_finite)
}

/// A vertex of a clipped polygon.
#[derive(Clone, Copy)]
pub(crate) struct ClippedVertex<S: Scalar> {
    pub screen: ScreenVertex<S>,
    weights: [Fraction<S>; 2],
    /// Its own `w`, and that of the second and the third vertex.
    w: [S; 3],
}

impl<S: Scalar> ClippedVertex<S> {
    /// The value here of a varying that has `values` at the triangle's vertices.
    #[inline(always)]
    pub fn varying(&self, layout: Layout, index: usize, [a, b, c]: [S; 3]) -> S {
        if layout.is_flat(index) {
            return a;
        }
        if layout.is_screen_linear(index) && !layout.is_prescaled(index) {
            return self.on_screen([a, b, c]);
        }
        let [first, second] = self.weights;
        S::Arithmetic::add_lerp(lerp(a, b, first), a, c, second)
    }

    /// Mixes without perspective. A vertex's weight on the screen is its weight in clip space times
    /// its `w`, over the `w` here.
    fn on_screen(&self, values: [S; 3]) -> S {
        let ([first, second], [w, second_w, third_w]) = (self.weights, self.w);
        let numerators = [lerp(S::ZERO, second_w, first), lerp(S::ZERO, third_w, second)];
        S::Arithmetic::mix_over_w(values, numerators, w)
    }
}
