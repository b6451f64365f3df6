//! Projection in fixed point, with one reciprocal for each vertex and no 64-bit division.
//!
//! Clip coordinates are Q16.16 and depth is Q30. A projected vertex keeps `w` itself, since `1 / w`
//! would have too few steps in Q16.16.

use super::depth::FAR_Q30;
use super::{Fixed, FixedPoint};
use crate::lanes::arithmetic::{
    ProjectionArithmetic, SNAP_LIMIT, SUBPIXEL_BITS, ViewportTransform,
};
use crate::lanes::fixed_math::{half_cotangent, mul_shift, product, reciprocal};
use crate::lanes::{Int, Mask, Scalar, out_of_line};

impl ProjectionArithmetic<Fixed> for FixedPoint {
    #[inline]
    fn focal_length(Fixed(fov): Fixed) -> Fixed {
        Fixed(half_cotangent(fov))
    }

    #[inline(always)]
    fn is_in_front(Fixed(w): Fixed) -> Mask<Fixed> {
        Mask(w > 0)
    }

    /// Out of line, since only clipping and unusual states come here.
    #[inline(always)]
    fn project(viewport: &ViewportTransform, point: [Fixed; 4]) -> [Int<Fixed>; 4] {
        out_of_line::<Fixed, _>(|| {
            let point = point.map(Fixed::raw);
            project_in_view(viewport, point)
                .unwrap_or_else(|| project_anywhere(viewport, point))
                .map(Int)
        })
    }

    #[inline(always)]
    fn project_in_view_or(
        viewport: &ViewportTransform,
        point: [Fixed; 4],
        general: impl FnOnce() -> [Int<Fixed>; 4],
    ) -> [Int<Fixed>; 4] {
        match project_in_view(viewport, point.map(Fixed::raw)) {
            Some(words) => words.map(Int),
            None => out_of_line::<Fixed, _>(general),
        }
    }

    #[inline(always)]
    fn snap(Fixed(pixels): Fixed) -> Int<Fixed> {
        Int(pixels.wrapping_add(1 << (15 - SUBPIXEL_BITS)) >> (16 - SUBPIXEL_BITS))
    }

    #[inline(always)]
    fn doubled_area([x1, y1]: [Int<Fixed>; 2], [x2, y2]: [Int<Fixed>; 2]) -> Fixed {
        Fixed(product(x1.0, y2.0).wrapping_sub(product(x2.0, y1.0)).signum() as i32)
    }

    #[inline(always)]
    fn shifted_area(
        _: Fixed,
        [x1, y1]: [Int<Fixed>; 2],
        [x2, y2]: [Int<Fixed>; 2],
        [x, y]: [i32; 2],
    ) -> Fixed {
        Self::doubled_area([x1 - x, y1 - y], [x2 - x, y2 - y])
    }

    #[inline(always)]
    fn inverse_area(_: Fixed) -> Fixed {
        Fixed::ONE
    }
}

/// Projects a point if it is in the view volume. No quotient is then above one, so each fits in Q29.
#[inline(always)]
fn project_in_view(viewport: &ViewportTransform, [x, y, z, w]: [i32; 4]) -> Option<[i32; 4]> {
    let is_within_w = |value: i32| (value.wrapping_add(w) as u32) < (w as u32) << 1;
    if w <= 0 || !is_within_w(x) || !is_within_w(y) || !is_within_w(z) {
        return None;
    }
    let zeros = w.leading_zeros();
    let inverse = reciprocal((w as u32) << zeros);
    let ndc_q29 = |value: i32| mul_shift(value << (zeros - 1), inverse, 32);
    let to_grid = |axis: usize, value: i32| {
        let half_subpixels = mul_shift(ndc_q29(value), viewport.half_size[axis] << 4, 32);
        ((half_subpixels + 1) >> 1).wrapping_add(viewport.centre[axis])
    };
    // Read as Q30, a Q29 number is halved, so this depth is `z / w / 2 + 1 / 2`.
    Some([to_grid(0, x), to_grid(1, -y), ndc_q29(z) + (1 << 29), w])
}

/// Projects any point, with 64-bit products, and clamps the result.
#[inline(always)]
fn project_anywhere(viewport: &ViewportTransform, [x, y, z, w]: [i32; 4]) -> [i32; 4] {
    let w = w.max(1);
    // 1 / w is `inverse / 2^(62 - zeros)`.
    let zeros = w.leading_zeros();
    let inverse = reciprocal((w as u32) << zeros);
    let to_grid = |axis: usize, value: i32| {
        let scale = mul_shift(inverse, viewport.half_size[axis] << 9, 30);
        let half_subpixels = product(value, scale) >> (40 - zeros);
        let limit = i64::from(viewport.half_size[axis] + SNAP_LIMIT);
        ((half_subpixels + 1) >> 1).max(-limit).min(limit) as i32 + viewport.centre[axis]
    };
    let depth = mul_shift(z.max(-w).min(w) << (zeros - 1), inverse, 32) + (1 << 29);
    [to_grid(0, x), to_grid(1, y.saturating_neg()), depth.clamp(0, FAR_Q30), w]
}
