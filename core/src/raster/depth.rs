//! A triangle's depth at each pixel.

use super::plane::{Gradients, Plane};
use crate::geometry::Triangle;
use crate::lanes::arithmetic::{DepthArithmetic, PlaneArithmetic};
use crate::lanes::{Int, Lanes, Scalar};

/// The plane equation of depth, with the range that its values are clamped to.
#[derive(Clone, Copy)]
pub(crate) struct DepthPlane<L> {
    anchor: [L; 2],
    plane: Plane<L>,
    /// No float depth is less, even on a sliver whose slopes are badly rounded.
    pub least: L,
    /// No float depth is greater.
    pub greatest: L,
}

impl<L: Lanes> DepthPlane<L> {
    #[inline(always)]
    pub fn new(triangle: &Triangle<L>) -> Self {
        Self::from_gradients(triangle, &Gradients::new(triangle))
    }

    #[inline(always)]
    pub(super) fn from_gradients(triangle: &Triangle<L>, gradients: &Gradients<L>) -> Self {
        let [a, b, c] = &triangle.corners;
        Self {
            anchor: gradients.anchor,
            plane: gradients.plane([a.z, b.z, c.z]),
            least: a.z.min(b.z).min(c.z),
            greatest: a.z.max(b.z).max(c.z),
        }
    }

    /// The depth at pixels of the frame, within 0..=1, in the form that depth formats take.
    #[inline(always)]
    pub fn at(&self, pixels: [Int<L>; 2]) -> L {
        self.at_offset(self.offset(pixels))
    }

    /// The first half of [`at`](Self::at). Whole pixels may be added to a float offset: that is exact.
    #[inline(always)]
    pub fn offset(&self, pixels: [Int<L>; 2]) -> [L; 2] {
        L::Arithmetic::offset(self.anchor, pixels)
    }

    /// The second half of [`at`](Self::at).
    #[inline(always)]
    pub fn at_offset(&self, offset: [L; 2]) -> L {
        L::Arithmetic::clamp_interpolated(self.plane.at(offset), self.least, self.greatest)
    }

    /// Whether the first lane's depth falls to the right, and downwards. Rounding keeps that order,
    /// so the least depth in a rectangle is exactly the one at the corner that this names.
    #[inline(always)]
    pub fn falls(&self) -> [bool; 2] {
        let falls = |slope: L::Scalar| slope < L::Scalar::ZERO;
        [falls(self.plane.per_x.lane(0)), falls(self.plane.per_y.lane(0))]
    }

    /// The same floating-point plane, for pixels that count from `origin`. No depth changes.
    #[inline(always)]
    pub fn relative_to(&self, origin: [Int<L>; 2]) -> Self {
        let [x, y] = self.offset(origin);
        Self { anchor: [-x, -y], ..*self }
    }

    #[inline(always)]
    pub fn to_array(self) -> [L; 7] {
        let Self { anchor: [x, y], plane, least, greatest } = self;
        [x, y, plane.at_anchor, plane.per_x, plane.per_y, least, greatest]
    }

    #[inline(always)]
    pub fn from_array([x, y, at_anchor, per_x, per_y, least, greatest]: [L; 7]) -> Self {
        Self { anchor: [x, y], plane: Plane { at_anchor, per_x, per_y }, least, greatest }
    }

    /// One lane's plane in every lane.
    #[inline(always)]
    pub fn broadcast(&self, lane: usize) -> Self {
        let Self { anchor: [x, y], plane: Plane { at_anchor, per_x, per_y }, .. } = self;
        Self::splat(&DepthPlane {
            anchor: [x.lane(lane), y.lane(lane)],
            plane: Plane {
                at_anchor: at_anchor.lane(lane),
                per_x: per_x.lane(lane),
                per_y: per_y.lane(lane),
            },
            least: self.least.lane(lane),
            greatest: self.greatest.lane(lane),
        })
    }

    #[inline(always)]
    pub(super) fn splat(one: &DepthPlane<L::Scalar>) -> Self {
        Self {
            anchor: [L::splat(one.anchor[0]), L::splat(one.anchor[1])],
            plane: Plane::splat(&one.plane),
            least: L::splat(one.least),
            greatest: L::splat(one.greatest),
        }
    }
}
