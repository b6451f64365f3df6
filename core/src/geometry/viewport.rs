//! From clip space to the sub-pixel grid.

use super::triangle::ScreenVertex;
use crate::error::Error;
use crate::lanes::arithmetic::{
    Conversion, GUARD_BAND, ProjectionArithmetic, SUBPIXEL_BITS, ViewportTransform,
};
use crate::lanes::{Int, Lanes, Mask, Scalar};
use crate::limits::MAX_SIZE;
use crate::math::{Rect, Vec4};
use crate::state::State;

/// The planes that bound what is drawn without clipping: near and far, and then the guard band's
/// left, right, bottom and top. Plane `n` has bit `n` of a vertex's outcodes.
pub(super) const PLANES: u32 = 6;

/// A draw's viewport.
#[derive(Clone, Copy)]
pub(crate) struct Viewport<S> {
    /// The pixels that the draw may touch: those in its viewport, its scissor and its target.
    pub visible: Rect,
    pub(super) transform: ViewportTransform,
    /// The viewport's size over the guard band's.
    guard: [S; 2],
}

impl<S: Scalar> Viewport<S> {
    #[inline(always)]
    pub fn new(state: &State, frame: Rect, window: Rect) -> Result<Self, Error> {
        let rect = state.viewport.unwrap_or(frame);
        let extents =
            [rect.left.unsigned_abs(), rect.top.unsigned_abs(), rect.width(), rect.height()];
        if extents.iter().any(|&extent| extent > MAX_SIZE) {
            return Err(Error::ViewportOutOfRange);
        }
        let half = |size: u32| (size as i32) << (SUBPIXEL_BITS - 1);
        let half_size = [half(rect.width()), half(rect.height())];
        let centre = [
            (rect.left << SUBPIXEL_BITS) + half_size[0],
            (rect.top << SUBPIXEL_BITS) + half_size[1],
        ];
        let guard = half_size.map(|half| S::Arithmetic::ratio(half, half + GUARD_BAND));
        let transform = ViewportTransform { centre, half_size };
        Ok(Self { visible: Self::visible(state, frame, window), transform, guard })
    }

    /// The pixels of `window` that a draw with this state may touch.
    #[inline(always)]
    pub fn visible(state: &State, frame: Rect, window: Rect) -> Rect {
        window
            .intersection(state.viewport.unwrap_or(frame))
            .intersection(state.scissor.unwrap_or(frame))
    }

    /// Where the edge of a pixel is on an axis: -1 at the viewport's left or top, 1 at its far side.
    #[inline(never)]
    pub(super) fn pixel_to_ndc(&self, axis: usize, pixel: i32) -> S {
        debug_assert!(axis < 2);
        let ViewportTransform { centre, half_size } = &self.transform;
        let from_centre = (pixel << SUBPIXEL_BITS).wrapping_sub(centre[axis % 2]);
        S::Arithmetic::ratio(from_centre, half_size[axis % 2])
    }

    /// How far a point is inside the near or the far plane, or a side of the guard band.
    #[inline(always)]
    pub(super) fn distance<L: Lanes<Scalar = S>>(&self, plane: u32, point: Vec4<L>) -> L {
        let coordinate = self.coordinate(plane / 2, point);
        if plane.is_multiple_of(2) { point.w + coordinate } else { point.w - coordinate }
    }

    /// The coordinate that a pair of planes holds within `±w`.
    #[inline(always)]
    fn coordinate<L: Lanes<Scalar = S>>(&self, axis: u32, point: Vec4<L>) -> L {
        match axis {
            0 => point.z,
            1 => point.x * L::splat(self.guard[0]),
            _ => point.y * L::splat(self.guard[1]),
        }
    }

    /// Projects the points that need no clipping, and gives the others their outcodes.
    #[inline(always)]
    pub fn corner<L: Lanes<Scalar = S>>(&self, point: Vec4<L>) -> ScreenVertex<L> {
        ScreenVertex::from_words(L::Arithmetic::project_in_view_or(
            &self.transform,
            point.to_array(),
            #[inline(always)]
            || self.classify_and_project(point).to_words(),
        ))
    }

    /// The points that need no clipping.
    #[inline(always)]
    pub(super) fn contains<L: Lanes<Scalar = S>>(&self, point: Vec4<L>) -> Mask<L> {
        let mut inside = is_in_front(point);
        for axis in 0..PLANES / 2 {
            inside &= self.coordinate(axis, point).abs().less_equal(point.w);
        }
        inside
    }

    #[inline(always)]
    fn classify_and_project<L: Lanes<Scalar = S>>(&self, point: Vec4<L>) -> ScreenVertex<L> {
        let (inside, projected) = (self.contains(point), self.project(point));
        if inside.all() {
            return projected;
        }
        let mut outcodes = Int::splat(0);
        for plane in 0..PLANES {
            outcodes |= self.distance(plane, point).less(L::zero()).select_int(1 << plane, 0);
        }
        projected.or_outcodes(inside, outcodes)
    }

    /// Divides by `w`, which must be positive, and snaps to the grid.
    #[inline(always)]
    pub(super) fn project<L: Lanes<Scalar = S>>(&self, point: Vec4<L>) -> ScreenVertex<L> {
        ScreenVertex::from_words(L::Arithmetic::project(&self.transform, point.to_array()))
    }
}

/// Whether `w` is positive and finite.
#[inline(always)]
pub(super) fn is_in_front<L: Lanes>(point: Vec4<L>) -> Mask<L> {
    L::Arithmetic::is_in_front(point.w)
}
