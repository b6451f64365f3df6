//! A triangle's covered pixels, row by row: the way for one lane.
//!
//! This solves the edge functions of [`Edges`](super::Edges) for the column at which each changes
//! sign, so it covers exactly the same pixels. A span runs from the first centre at or past the
//! left edge up to the first centre at or past the right one.

use core::num::NonZero;
use core::ops::Range;

use crate::geometry::SUBPIXEL_BITS;
use crate::math::Rect;

const HALF_PIXEL: i32 = 1 << (SUBPIXEL_BITS - 1);

type Point = [i32; 2];

/// The first pixel whose centre is at or past a position.
#[inline(always)]
fn first_pixel(position: i32) -> i32 {
    position.wrapping_add(HALF_PIXEL - 1) >> SUBPIXEL_BITS
}

/// An edge on its way down. Its column is `numerator / height`.
#[derive(Clone, Copy)]
struct Side {
    numerator: u32,
    per_row: i32,
    height: NonZero<u32>,
}

impl Side {
    /// The numerator for a row whose centres are at `y`, with columns counted from `origin`.
    #[inline(always)]
    fn numerator([from, to]: [Point; 2], origin: i32, y: i32) -> i64 {
        let product = |a: i32, b: i32| i64::from(a) * i64::from(b);
        let across = from[0].wrapping_add(HALF_PIXEL).wrapping_sub(origin << SUBPIXEL_BITS);
        let start = product(across, to[1].wrapping_sub(from[1]));
        let run = product(y.wrapping_sub(from[1]), to[0].wrapping_sub(from[0]));
        start.wrapping_add(run - 1) >> SUBPIXEL_BITS
    }

    #[inline(always)]
    fn new(edge @ [from, to]: [Point; 2], origin: i32, y: i32) -> Self {
        Self {
            numerator: Self::numerator(edge, origin, y) as u32,
            per_row: to[0].wrapping_sub(from[0]),
            height: NonZero::new(to[1].wrapping_sub(from[1]) as u32).unwrap_or(NonZero::<u32>::MIN),
        }
    }

    /// For one row only, where the numerator needs more than 32 bits.
    #[cold]
    #[inline(never)]
    fn wide_column(edge: [Point; 2], origin: i32, y: i32) -> u32 {
        let height = NonZero::<u64>::from(Self::new(edge, origin, y).height);
        (Self::numerator(edge, origin, y) as u64 / height) as u32
    }

    #[inline(always)]
    fn upright(column: u32) -> Self {
        Self { numerator: column, per_row: 0, height: NonZero::<u32>::MIN }
    }

    /// The column in this row, and a step to the next.
    #[inline(always)]
    fn next(&mut self) -> i32 {
        let column = self.numerator / self.height;
        self.numerator = self.numerator.wrapping_add_signed(self.per_row);
        column as i32
    }
}

/// Visits each of `rows` with its covered columns, which may be none. The corners run clockwise, in
/// sub-pixels, and `bounds` are theirs, uncut. The rows must lie within those.
#[inline(always)]
pub(crate) fn for_each_span(
    [a, b, c]: [Point; 3],
    bounds: Rect,
    Range { start: mut y, end: bottom }: Range<i32>,
    mut visit: impl FnMut(i32, Range<i32>),
) {
    let [top, right, left] = if a[1] <= b[1] && a[1] <= c[1] {
        [a, b, c]
    } else if b[1] <= c[1] {
        [b, c, a]
    } else {
        [c, a, b]
    };
    // A numerator is under the width in pixels times the height in sub-pixels.
    let size = bounds.relative_to(bounds);
    let is_huge = (size.right | size.bottom) >= 1 << 11;
    let origin = bounds.left;
    while y < bottom {
        let centre = y << SUBPIXEL_BITS | HALF_PIXEL;
        let left_edge = if centre < left[1] { [top, left] } else { [left, right] };
        let right_edge = if centre < right[1] { [top, right] } else { [right, left] };
        let (mut first, mut last, end) = if is_huge {
            let side = |edge| Side::upright(Side::wide_column(edge, origin, centre));
            (side(left_edge), side(right_edge), y + 1)
        } else {
            let end = first_pixel(left_edge[1][1].min(right_edge[1][1])).min(bottom);
            (Side::new(left_edge, origin, centre), Side::new(right_edge, origin, centre), end)
        };
        loop {
            visit(y, first.next().wrapping_add(origin)..last.next().wrapping_add(origin));
            y += 1;
            if y >= end {
                break;
            }
        }
    }
}
