//! Clipping in homogeneous space, plane by plane (Sutherland and Hodgman).
//!
//! An edge is always cut from its inner end towards its outer one, so both triangles that share it
//! get the same point, and a mesh stays watertight.

use core::mem;

use heapless::Vec;

use super::viewport::{PLANES, is_in_front};
use super::{ScreenVertex, Viewport};
use crate::lanes::Scalar;
use crate::lanes::fixed_math::{fraction, saturate};
use crate::math::{Layout, Vec4};

/// A convex volume, and the way from it to the picture.
pub(crate) trait Boundaries<S: Scalar> {
    fn planes(&self) -> u32;
    /// How far a point is inside a plane.
    fn distance(&self, plane: u32, point: Vec4<S>) -> S;
    fn project(&self, point: Vec4<S>) -> ScreenVertex<S>;
}

impl<S: Scalar> Boundaries<S> for Viewport<S> {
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

/// A number from 0 to 1. Fixed point gives it 30 fraction bits.
#[derive(Clone, Copy)]
struct Share<S>(S);

impl<S: Scalar> Share<S> {
    const NONE: Self = Self(S::ZERO);

    fn whole() -> Self {
        Self(if S::FIXED { S::from_word(1 << 30) } else { S::ONE })
    }

    /// `part / (part + rest)`, of two numbers that are not negative.
    fn of(part: S, rest: S) -> Self {
        if S::FIXED {
            let (part, rest) = (u64::from(part.to_word()), u64::from(rest.to_word()));
            Self(S::from_word(fraction(part, (part + rest).max(1)) as u32))
        } else {
            Self(part / (part + rest))
        }
    }

    /// `start` plus this share of the way from `from` to `to`.
    #[inline(always)]
    fn step(self, start: S, from: S, to: S) -> S {
        if S::FIXED {
            let wide = |value: S| i64::from(value.to_word() as i32);
            let step =
                (wide(to) - wide(from)).wrapping_mul(wide(self.0)).wrapping_add(1 << 29) >> 30;
            S::from_word(saturate(wide(start) + step) as u32)
        } else {
            start + (to - from) * self.0
        }
    }

    fn lerp(self, from: S, to: S) -> S {
        self.step(from, from, to)
    }
}

/// A point of a triangle.
#[derive(Clone, Copy)]
struct Point<S> {
    position: Vec4<S>,
    /// Its barycentric weights for the second and the third vertex.
    weights: [Share<S>; 2],
}

impl<S: Scalar> Point<S> {
    fn towards(&self, other: &Self, share: Share<S>) -> Self {
        let mut point = *self;
        let mut position = self.position.to_array();
        for (from, to) in position.iter_mut().zip(other.position.to_array()) {
            *from = share.lerp(*from, to);
        }
        for (from, to) in point.weights.iter_mut().zip(other.weights) {
            from.0 = share.lerp(from.0, to.0);
        }
        Self { position: position.into(), ..point }
    }
}

/// What clipping leaves of a triangle. Each plane adds at most one corner.
pub(crate) struct Polygon<S, const CORNERS: usize = { 3 + PLANES as usize }> {
    points: Vec<Point<S>, CORNERS, u8>,
    /// The `w` of the triangle's second and third vertex.
    original_w: [S; 2],
}

impl<S: Scalar, const CORNERS: usize> Polygon<S, CORNERS> {
    /// A triangle with a coordinate that is not finite leaves nothing.
    #[inline(never)]
    pub fn clipped([a, b, c]: [Vec4<S>; 3], volume: &impl Boundaries<S>) -> Self {
        let (none, whole) = (Share::NONE, Share::whole());
        let mut points = Vec::new();
        for (position, weights) in [(a, [none, none]), (b, [whole, none]), (c, [none, whole])] {
            _ = points.push(Point { position, weights });
        }
        for plane in 0..volume.planes() {
            let before = mem::take(&mut points);
            let Some(mut previous) = before.last() else { break };
            let mut previous_distance = volume.distance(plane, previous.position);
            for point in &before {
                let distance = volume.distance(plane, point.position);
                // Only rounding can make more corners than there is room for; those are dropped.
                if previous_distance > S::ZERO && distance < S::ZERO {
                    _ = points
                        .push(previous.towards(point, Share::of(previous_distance, -distance)));
                } else if previous_distance < S::ZERO && distance > S::ZERO {
                    _ = points
                        .push(point.towards(previous, Share::of(distance, -previous_distance)));
                }
                if distance >= S::ZERO {
                    _ = points.push(*point);
                }
                (previous, previous_distance) = (point, distance);
            }
            if CORNERS > 3 + PLANES as usize {
                points.truncate(3 + volume.planes() as usize);
            }
        }
        let usable = |point: &Point<S>| is_in_front(point.position).all();
        if ![a, b, c].into_iter().all(is_finite) || !points.iter().all(usable) {
            points.clear();
        }
        Self { points, original_w: [b.w, c.w] }
    }

    /// The corners, in the triangle's own winding.
    pub fn corners<'a>(
        &'a self,
        volume: &'a impl Boundaries<S>,
    ) -> impl Iterator<Item = ClippedVertex<S>> {
        self.points.iter().map(|point| ClippedVertex {
            corner: volume.project(point.position),
            weights: point.weights,
            w: [point.position.w, self.original_w[0], self.original_w[1]],
        })
    }
}

/// The ends of what clipping leaves of a line. They mix its vertices as a triangle's first two.
pub(super) fn clip_line<S: Scalar>(
    [a, b]: [Vec4<S>; 2],
    volume: &impl Boundaries<S>,
) -> Option<[ClippedVertex<S>; 2]> {
    let mut ends = [(a, Share::NONE), (b, Share::whole())]
        .map(|(position, weight)| Point { position, weights: [weight, Share::NONE] });
    for plane in 0..volume.planes() {
        let [from, to] = ends.map(|end| volume.distance(plane, end.position));
        match (from >= S::ZERO, to >= S::ZERO) {
            (true, true) => {}
            (true, false) => ends[1] = ends[0].towards(&ends[1], Share::of(from, -to)),
            (false, true) => ends[0] = ends[1].towards(&ends[0], Share::of(to, -from)),
            (false, false) => return None,
        }
    }
    let usable = |end: &Point<S>| is_in_front(end.position).all();
    (is_finite(a) && is_finite(b) && ends.iter().all(usable)).then(|| {
        ends.map(|Point { position, weights }| ClippedVertex {
            corner: volume.project(position),
            weights,
            w: [position.w, b.w, a.w],
        })
    })
}

fn is_finite<S: Scalar>(point: Vec4<S>) -> bool {
    S::FIXED || point.to_array().iter().all(|value| value.to_f32().is_finite())
}

/// A corner of a clipped polygon.
#[derive(Clone, Copy)]
pub(crate) struct ClippedVertex<S: Scalar> {
    pub corner: ScreenVertex<S>,
    weights: [Share<S>; 2],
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
        second.step(first.lerp(a, b), a, c)
    }

    /// Mixes by the weights in the picture: those in clip space, times each vertex's share of `w`.
    /// With a vertex behind the eye they have no bound, so fixed point divides last.
    fn on_screen(&self, [a, b, c]: [S; 3]) -> S {
        let ([first, second], [w, second_w, third_w]) = (self.weights, self.w);
        let (first, second) = (first.lerp(S::ZERO, second_w), second.lerp(S::ZERO, third_w));
        if S::FIXED {
            let wide = |value: S| i64::from(value.to_word() as i32);
            let rise = (wide(b - a) * wide(first)).saturating_add(wide(c - a) * wide(second));
            a + S::from_word(saturate(rise / wide(w).max(1)) as u32)
        } else {
            a + (b - a) * (first / w) + (c - a) * (second / w)
        }
    }
}
