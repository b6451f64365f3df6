//! Stepping an edge from row to row.
//!
//! An edge's column in a row is that of the first pixel centre on or right of it. It starts the row
//! for a left edge, and ends it for a right one. That is the top-left rule, and both ways of stepping
//! here follow it exactly.

use core::hint::cold_path;

use crate::lanes::arithmetic::{PIXEL, SUBPIXEL_BITS};
use crate::lanes::multiply::product;
use crate::registers::loop_barrier;

/// The most pixel centres that a small triangle's bounds have along a side.
pub(super) const MAX_SMALL_SIZE: i32 = 30;

/// The first row or column whose centre is at or past a position in sub-pixels.
#[inline(always)]
pub(super) fn first_centre(position: i32) -> i32 {
    (position + PIXEL / 2 - 1) >> SUBPIXEL_BITS
}

pub(super) trait Edge: Copy + Default {
    /// Starts at a row that crosses the line.
    fn new(line: &Line, row: i32) -> Self;

    /// Gives its column, and moves on to the next row.
    fn next(&mut self) -> i32;
}

/// In sub-pixels, but for `column`.
#[derive(Clone, Copy)]
pub(super) struct Line {
    top: i32,
    /// The last pixel centre at or left of its top end, and how far that end is from there.
    column: i32,
    fraction: i32,
    width: i32,
    height: i32,
}

impl Line {
    /// Columns count from `origin`.
    #[inline(always)]
    pub fn new([x, top]: [i32; 2], bottom: [i32; 2], origin: i32) -> Self {
        let from_centre = x - (origin * PIXEL + PIXEL / 2);
        let (column, fraction) = (from_centre >> SUBPIXEL_BITS, from_centre & (PIXEL - 1));
        Self { top, column, fraction, width: bottom[0] - x, height: bottom[1] - top }
    }

    /// In a row, the line's column is `column + offset / height`, rounded up. Each row adds `width`.
    #[inline(always)]
    fn offset(&self, row: i32) -> i64 {
        let exact = product(self.fraction, self.height) + product(self.descent(row), self.width);
        (exact + i64::from(PIXEL - 1)) >> SUBPIXEL_BITS
    }

    /// The same for a small triangle's, in a row with this [`descent`](Self::descent).
    #[inline(always)]
    fn small_offset(&self, descent: i32) -> i32 {
        (self.fraction * self.height + descent * self.width + PIXEL - 1) >> SUBPIXEL_BITS
    }

    /// How far the centre of a row is below its top end.
    #[inline(always)]
    fn descent(&self, row: i32) -> i32 {
        row * PIXEL + PIXEL / 2 - self.top
    }
}

/// An edge of any length, stepped by Bresenham's method.
#[derive(Clone, Copy, Default)]
pub(super) struct LongEdge {
    walk: Walk,
    /// The whole columns that it runs in each row. The walk has the rest.
    run: i32,
}

impl Edge for LongEdge {
    #[inline(never)]
    fn new(line: &Line, row: i32) -> Self {
        let (offset, height) = (line.offset(row), line.height.max(1));
        // This takes the walk to within a column of the edge, from behind.
        let behind = if line.width >= 0 { offset } else { -offset }.max(0) as u64
            / height.unsigned_abs() as u64;
        let columns = if line.width >= 0 { behind as i32 } else { -(behind as i32) };
        let rest = (offset as i32).wrapping_sub(columns.wrapping_mul(height));
        let mut walk = Walk::along(&Line { column: line.column + columns, ..*line }, rest);
        walk.run %= height;
        Self { walk, run: line.width / height }
    }

    #[inline(always)]
    fn next(&mut self) -> i32 {
        let column = self.walk.next();
        self.walk.column += self.run;
        column
    }
}

/// Bresenham's method without a division: it walks to each column.
#[derive(Clone, Copy, Default)]
pub(super) struct Walk {
    column: i32,
    /// How much further the edge may run before its column changes, in pixels over `height`.
    error: i32,
    /// How far it runs in each row, in the same unit.
    run: i32,
    height: i32,
    /// One column to the left or to the right.
    direction: i32,
}

impl Walk {
    #[inline(always)]
    fn along(&Line { column, width, height, .. }: &Line, offset: i32) -> Self {
        match width >= 0 {
            true => Self { column, error: -offset, run: width, height, direction: 1 },
            false => {
                Self { column: column + 1, error: offset - 1, run: -width, height, direction: -1 }
            }
        }
    }
}

impl Edge for Walk {
    #[inline(always)]
    fn new(line: &Line, row: i32) -> Self {
        Self::along(line, line.small_offset(line.descent(row)))
    }

    #[inline(always)]
    fn next(&mut self) -> i32 {
        let Self { mut column, mut error, .. } = *self;
        if error < 0 {
            let Self { direction, height, .. } = *self;
            while error < 0 {
                loop_barrier();
                (column, error) = (column + direction, error + height);
            }
            self.column = column;
        }
        self.error = error - self.run;
        column
    }
}

/// A small triangle's edge in Q18, stepped by adding its slope.
///
/// The position starts up to two units too low, and loses up to one in each row. That stays under
/// `1 / height`, so it cannot pass a pixel centre but the one that the edge is exactly on.
#[derive(Clone, Copy, Default)]
#[allow(dead_code, reason = "a Cortex-M0 has no use for it")]
pub(super) struct Slope {
    position: i32,
    slope: i32,
}

const SLOPE_BITS: u32 = 18;
const _: () = assert!((MAX_SMALL_SIZE + 1).pow(2) * PIXEL < 1 << SLOPE_BITS);

impl Edge for Slope {
    #[inline(always)]
    fn new(line: &Line, row: i32) -> Self {
        // An edge that crosses a row has a height.
        if line.height <= 0 {
            cold_path();
            return Self::default();
        }
        let over_height = |length: i32| (length << SLOPE_BITS) / line.height;
        let (descent, slope) = (line.descent(row), over_height(line.width) + (line.width >> 31));
        // The offset can be as much as the width and the height together, which is a bit too long. So
        // it counts from the next column if the edge runs to the right.
        let ahead = i32::from(line.width >= 0);
        let offset = line.small_offset(descent & (PIXEL - 1)) - ahead * line.height;
        let in_first_row = over_height(offset) - 1;
        let start = in_first_row.wrapping_add(slope.wrapping_mul(descent >> SUBPIXEL_BITS));
        Self { position: start.wrapping_add((line.column + ahead) << SLOPE_BITS), slope }
    }

    #[inline(always)]
    fn next(&mut self) -> i32 {
        let column = (self.position >> SLOPE_BITS) + 1;
        self.position = self.position.wrapping_add(self.slope);
        column
    }
}

/// An edge of a small triangle, whose columns count from its bounds. A Cortex-M0 cannot divide.
#[cfg(all(target_arch = "arm", not(target_has_atomic = "32")))]
pub(super) type SmallEdge = Walk;
#[cfg(not(all(target_arch = "arm", not(target_has_atomic = "32"))))]
pub(super) type SmallEdge = Slope;
