//! The quadrilaterals that stand for points and lines (OpenGL 3.3, sections 3.4 and 3.5).
//!
//! Each corner is given by how far it is from its vertex, in sub-pixels. The first two belong to a
//! line's start and the others to its end, and they run around the shape.

use crate::lanes::arithmetic::{Conversion, PIXEL, SUBPIXEL_BITS};
use crate::lanes::fixed_math::from_float;
use crate::lanes::{Int, Scalar};
use crate::math::Vec3;

/// With this much added, two corners are still under 2²³ sub-pixels apart.
const MAX_WIDTH: i32 = 1024 * PIXEL;

pub(super) type Quadrilateral = [[i32; 2]; 4];

/// Without samples, widths are whole pixels, and at least one.
fn half_width(width: f32, is_multisampled: bool) -> i32 {
    let width = from_float(width, SUBPIXEL_BITS).clamp(0, MAX_WIDTH);
    if is_multisampled { width / 2 } else { ((width + PIXEL / 2) & -PIXEL).max(PIXEL) / 2 }
}

pub(super) fn point(size: f32, is_multisampled: bool) -> Quadrilateral {
    let half = half_width(size, is_multisampled);
    // A point on the border between pixels belongs to the one after it.
    let nudge = i32::from(!is_multisampled);
    let (low, high) = (nudge - half, nudge + half);
    [[low, low], [low, high], [high, high], [high, low]]
}

/// A line between two places.
///
/// With samples it is a rectangle. Without, its ends are cut square to the axis that it mostly
/// follows, so that each column or row on the way gets exactly `width` pixels.
pub(super) fn line<S: Scalar>(
    ends: [[i32; 2]; 2],
    width: f32,
    is_multisampled: bool,
) -> Quadrilateral {
    let half = half_width(width, is_multisampled);
    let [dx, dy] = [0, 1].map(|axis| ends[1][axis].wrapping_sub(ends[0][axis]));
    // The fill rule keeps the upper or left end. Nudged, it keeps the start wherever that is.
    let ([x, y], nudges) = if is_multisampled {
        (perpendicular::<S>([dx, dy], half), [[0, 0]; 2])
    } else if dx.unsigned_abs() >= dy.unsigned_abs() {
        // Where two diamonds touch, the diamond-exit rule counts an end as left of both.
        let is_between_rows = |y: i32| y.wrapping_add(half) & (PIXEL - 1) == PIXEL / 2;
        ([0, half], ends.map(|[_, y]| [i32::from(dx < 0 && !is_between_rows(y)), 0]))
    } else {
        ([half, 0], [[0, i32::from(dy < 0)]; 2])
    };
    let left = |[nudge_x, nudge_y]: [i32; 2]| [nudge_x - x, nudge_y - y];
    let right = |[nudge_x, nudge_y]: [i32; 2]| [nudge_x.wrapping_add(x), nudge_y.wrapping_add(y)];
    [left(nudges[0]), right(nudges[0]), right(nudges[1]), left(nudges[1])]
}

/// The step of this length at right angles to a direction.
fn perpendicular<S: Scalar>([dx, dy]: [i32; 2], length: i32) -> [i32; 2] {
    let number = S::Arithmetic::from_subpixels;
    let normal =
        Vec3::new(number(-Int::splat(dy)), number(dx.into()), S::ZERO).normalize_out_of_line();
    [normal.x, normal.y]
        .map(|part| S::Arithmetic::to_subpixels(part * number(length.into())).lane(0))
}
