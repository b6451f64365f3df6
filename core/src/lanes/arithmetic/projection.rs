//! From clip space to the sub-pixel grid, and the area of a triangle there.
//!
//! A projected vertex is given as four words: `x` and `y` in sub-pixels, its depth, and what
//! perspective correction needs of its `w`. `ScreenVertex` describes them.

use super::{FloatingPoint, PIXEL, SNAP_LIMIT, ViewportTransform};
use crate::lanes::{Int, Lanes, Mask, Scalar, compound};

pub trait ProjectionArithmetic<L: Lanes> {
    /// The cotangent of half a field of view, which is in radians.
    fn focal_length(fov: L::Scalar) -> L::Scalar;

    /// Whether a clip `w` is positive and finite.
    fn is_in_front(w: L) -> Mask<L>;

    /// Divides a point by its `w`, which must be positive, and snaps it to the grid.
    fn project(viewport: &ViewportTransform, point: [L; 4]) -> [Int<L>; 4];

    /// Projects a point if this arithmetic has a quick test that shows it to be in the view volume.
    /// Otherwise gives the result of `general`.
    fn project_in_view_or(
        viewport: &ViewportTransform,
        point: [L; 4],
        general: impl FnOnce() -> [Int<L>; 4],
    ) -> [Int<L>; 4];

    /// From pixels to the nearest sub-pixel.
    fn snap(pixels: L) -> Int<L>;

    /// The cross product of two edges in sub-pixels, which is twice their triangle's signed area.
    /// The sign is exact, and is all that fixed point gives.
    fn doubled_area(first: [Int<L>; 2], second: [Int<L>; 2]) -> L;

    /// What such an `area` becomes when the edges' common start moves `by` a few sub-pixels.
    fn shifted_area(area: L, first: [Int<L>; 2], second: [Int<L>; 2], by: [i32; 2]) -> L;

    /// One over the magnitude of a [`doubled_area`](Self::doubled_area), taken in square pixels.
    /// Fixed point gives one, and divides when it sets the triangle's planes up.
    fn inverse_area(doubled_area: L) -> L;
}

impl<L: Lanes<Scalar = f32>> ProjectionArithmetic<L> for FloatingPoint {
    #[inline]
    fn focal_length(fov: f32) -> f32 {
        let (sin, cos) = Scalar::sin_cos(fov * 0.5);
        cos / sin
    }

    #[inline(always)]
    fn is_in_front(w: L) -> Mask<L> {
        w.greater(L::zero()) & w.less(L::literal(f32::INFINITY))
    }

    #[inline(always)]
    fn project(viewport: &ViewportTransform, [x, y, z, w]: [L; 4]) -> [Int<L>; 4] {
        let inverse_w = L::one() / w;
        let depth = (z * inverse_w * 0.5 + 0.5).saturate();
        [
            to_grid(viewport, 0, x * inverse_w),
            to_grid(viewport, 1, -y * inverse_w),
            depth.to_bits(),
            inverse_w.to_bits(),
        ]
    }

    #[inline(always)]
    fn project_in_view_or(
        _: &ViewportTransform,
        _: [L; 4],
        general: impl FnOnce() -> [Int<L>; 4],
    ) -> [Int<L>; 4] {
        general()
    }

    #[inline(always)]
    fn snap(pixels: L) -> Int<L> {
        (pixels * PIXEL as f32 + 0.5).to_int()
    }

    #[inline(always)]
    fn doubled_area([x1, y1]: [Int<L>; 2], [x2, y2]: [Int<L>; 2]) -> L {
        // The estimate is off by less than 2²⁴. Where it is small, the wrapped integer is exact.
        let estimate = L::from_int(x1) * L::from_int(y2) - L::from_int(x2) * L::from_int(y1);
        let is_small = estimate.abs().less(L::literal((1 << 30) as f32));
        is_small.select(L::from_int(x1 * y2 - x2 * y1), estimate)
    }

    #[inline(always)]
    fn shifted_area(area: L, [x1, y1]: [Int<L>; 2], [x2, y2]: [Int<L>; 2], [x, y]: [i32; 2]) -> L {
        compound!(L, area + (L::from_int(y1 - y2) * x as f32 + L::from_int(x2 - x1) * y as f32))
    }

    #[inline(always)]
    fn inverse_area(doubled_area: L) -> L {
        L::literal((PIXEL * PIXEL) as f32) / doubled_area.abs()
    }
}

/// From a normalised device coordinate to sub-pixels.
#[inline(always)]
fn to_grid<L: Lanes>(viewport: &ViewportTransform, axis: usize, ndc: L) -> Int<L> {
    let limit = L::literal((viewport.half_size[axis] + SNAP_LIMIT) as f32);
    let from_centre = ndc * viewport.half_size[axis] as f32;
    Int::round(from_centre.clamp(-limit, limit)) + viewport.centre[axis]
}
