//! The edge walker: for each scanline of a triangle, the span of pixels that it covers.
//!
//! A span runs from the first pixel centre at or past the left edge, up to the first at or past the
//! right one. Each end comes from solving an edge function of [`Edges`](crate::raster::Edges) for the
//! column at which it changes sign, so both engines cover exactly the same pixels.
//!
//! ```text
//!          top
//!          /\
//!         /  \        Two edges are active at a time. At the middle vertex,
//!  middle `-. \       the lower edge takes over from the one that ends there.
//!            `-\
//!             bottom
//! ```
//!
//! Rows and columns count from the top left of the target's window.

use core::num::NonZero;
use core::ops::Range;

use crate::geometry::ScreenVertex;
use crate::lanes::Scalar;
use crate::lanes::arithmetic::{PIXEL, SUBPIXEL_BITS};
use crate::lanes::fixed_math::product;
use crate::math::Rect;

const LEFT: usize = 0;
const RIGHT: usize = 1;

/// A triangle, and the part of it to walk.
#[derive(Clone, Copy)]
pub(super) struct WindowedTriangle<'a, S: Scalar> {
    /// Clockwise.
    pub vertices: [&'a ScreenVertex<S>; 3],
    /// The part of the frame that the target holds.
    pub window: &'a Rect,
    /// The pixels to walk, in the frame. They must lie in the window.
    pub bounds: &'a Rect,
}

/// A vertex in sub-pixels, from the centre of the window's first pixel.
#[inline(always)]
fn position<S: Scalar>(vertex: &ScreenVertex<S>, window: &Rect) -> [i32; 2] {
    let centre = |pixel: i32| pixel << SUBPIXEL_BITS | (PIXEL / 2);
    [(vertex.x - centre(window.left)).lane(0), (vertex.y - centre(window.top)).lane(0)]
}

/// An edge that runs downwards. In row `y`, the first column at or past it is
/// `(numerator + dx * y) / dy`. That one division is exact, where a stepped slope would drift.
///
/// The fields keep their order, here and in [`EdgeWalker`], so that Arm loads several at once.
#[derive(Clone, Copy)]
#[repr(C)]
struct Edge {
    /// Its low 32 bits. They are enough for each row in which the whole sum fits in 32.
    numerator: u32,
    /// In sub-pixels.
    dx: i32,
    /// In sub-pixels. A horizontal edge crosses no scanline, and has a one here.
    dy: NonZero<u32>,
}

impl Edge {
    /// Also gives all the bits of the numerator.
    #[inline(always)]
    fn new(from: [i32; 2], to: [i32; 2]) -> (Self, i64) {
        let (dx, dy) = (to[0].wrapping_sub(from[0]), to[1].wrapping_sub(from[1]));
        // In row 0 the edge is at `from.x - from.y * dx / dy`. Adding a pixel, less the least step,
        // makes the division round up.
        let rounded_up = product(from[0].wrapping_add(PIXEL), dy) - 1;
        let numerator =
            rounded_up.wrapping_add(product(from[1].wrapping_neg(), dx)) >> SUBPIXEL_BITS;
        let dy = NonZero::new(dy as u32).unwrap_or(NonZero::<u32>::MIN);
        (Self { numerator: numerator as u32, dx, dy }, numerator)
    }

    #[inline(always)]
    const fn vertical(column: u32) -> Self {
        Self { numerator: column, dx: 0, dy: NonZero::<u32>::MIN }
    }

    #[inline(always)]
    fn column(&self, y: u32) -> u32 {
        self.numerator.wrapping_add((self.dx as u32).wrapping_mul(y)) / self.dy
    }
}

/// Walks down a triangle's left and right edges.
#[repr(C)]
pub(super) struct EdgeWalker {
    /// The [`LEFT`] and the [`RIGHT`] edge.
    active: [Edge; 2],
    /// The first row for which the active edges do not hold.
    end_row: u32,
    /// The edge from the middle vertex down, and which active edge it replaces. `None` stands for
    /// the slow path, which [solves each scanline afresh](Self::solve_scanline).
    lower: Option<(usize, Edge)>,
}

impl EdgeWalker {
    /// `is_scissored` says that the bounds lack some of the triangle's columns. Out of line, so that
    /// all shaders share one copy in flash.
    #[inline(never)]
    pub fn new<S: Scalar>(triangle: &WindowedTriangle<'_, S>, is_scissored: bool) -> Self {
        let WindowedTriangle { vertices: [a, b, c], window, bounds } = *triangle;
        let is_above = |a: &ScreenVertex<S>, b: &ScreenVertex<S>| a.y.lane(0) <= b.y.lane(0);
        // Clockwise from the top, the next vertex ends the right edge.
        let [top, right, left] = if is_above(a, b) && is_above(a, c) {
            [a, b, c]
        } else if is_above(b, c) {
            [b, c, a]
        } else {
            [c, a, b]
        };
        // No edge's sum reaches its `dy` times the column after the last, plus one. If that fits in
        // 32 bits and no span needs clamping, the quick path will do.
        let max_dy = ((right.y - top.y) | (left.y - top.y)).lane(0) as u32;
        let columns = bounds.right.wrapping_sub(window.left).wrapping_add(1) as u32;
        if is_scissored || max_dy.checked_mul(columns).is_none() {
            return Self { active: [Edge::vertical(0); 2], end_row: 0, lower: None };
        }
        let edge = |from, to| Edge::new(position(from, window), position(to, window)).0;
        let active = [edge(top, left), edge(top, right)];
        let (side, [middle, bottom]) =
            if is_above(left, right) { (LEFT, [left, right]) } else { (RIGHT, [right, left]) };
        let end_row = position(middle, window)[1].wrapping_add(PIXEL - 1) >> SUBPIXEL_BITS;
        Self { active, end_row: end_row.max(0) as u32, lower: Some((side, edge(middle, bottom))) }
    }

    /// The covered columns of a row of the bounds, which may be none. Rows must come in order.
    #[inline(always)]
    pub fn span<S: Scalar>(&mut self, triangle: &WindowedTriangle<'_, S>, y: u32) -> Range<u32> {
        if y >= self.end_row {
            match self.lower {
                Some((side, edge)) => {
                    debug_assert!(side == LEFT || side == RIGHT);
                    (self.active[side % 2], self.end_row) = (edge, u32::MAX);
                }
                None => self.solve_scanline(triangle, y),
            }
        }
        self.active[LEFT].column(y)..self.active[RIGHT].column(y)
    }

    /// The slow path. Finds where two edges cross one scanline, in 64 bits, clamps both columns to
    /// the bounds, and makes vertical edges there the active ones.
    #[cold]
    #[inline(never)]
    fn solve_scanline<S: Scalar>(&mut self, triangle: &WindowedTriangle<'_, S>, y: u32) {
        let [a, b, c] = triangle.vertices.map(|vertex| position(vertex, triangle.window));
        let bounds = triangle.bounds.relative_to(*triangle.window);
        let scanline = (y << SUBPIXEL_BITS) as i32;
        for [from, to] in [[a, b], [b, c], [c, a]] {
            // Clockwise, an edge that runs upwards is on the left.
            let (side, (edge, numerator)) = match (from[1] <= scanline, to[1] <= scanline) {
                (false, true) => (LEFT, Edge::new(to, from)),
                (true, false) => (RIGHT, Edge::new(from, to)),
                _ => continue,
            };
            let sum = numerator.wrapping_add(i64::from(edge.dx) * i64::from(y)).max(0);
            // A 64-bit division is a long routine on a small chip, and is seldom needed.
            let column = match u32::try_from(sum) {
                Ok(sum) => sum / edge.dy,
                Err(_) => (sum as u64 / NonZero::<u64>::from(edge.dy)) as u32,
            };
            self.active[side] =
                Edge::vertical(column.max(bounds.left as u32).min(bounds.right as u32));
        }
    }
}
