//! A triangle's covered pixels, row by row: the way for one lane.
//!
//! This solves the edge functions of [`Edges`](crate::raster::Edges) for the column at which each changes
//! sign, so it covers exactly the same pixels. Those of a row run from the first centre at or past
//! the left edge up to the first centre at or past the right one.

use core::num::NonZero;
use core::ops::Range;

use crate::geometry::{SUBPIXEL_BITS, ScreenVertex};
use crate::lanes::Scalar;
use crate::math::Rect;

const PIXEL: i32 = 1 << SUBPIXEL_BITS;

/// A corner in sub-pixels, from the centre of the window's first pixel.
#[inline(always)]
fn point<S: Scalar>(corner: &ScreenVertex<S>, window: &Rect) -> [i32; 2] {
    let centre = |pixel: i32| pixel << SUBPIXEL_BITS | (PIXEL / 2);
    [(corner.x - centre(window.left)).lane(0), (corner.y - centre(window.top)).lane(0)]
}

/// An edge that runs downwards. Its column in row `y` is `(at_top + per_row * y) / height`.
#[derive(Clone, Copy)]
#[repr(C)]
struct Side {
    at_top: u32,
    per_row: i32,
    height: NonZero<u32>,
}

impl Side {
    /// Also gives all the bits of `at_top`. That it wraps does no harm in the rows where the
    /// numerator fits.
    #[inline(always)]
    fn new(from: [i32; 2], to: [i32; 2]) -> (Self, i64) {
        let (per_row, height) = (to[0].wrapping_sub(from[0]), to[1].wrapping_sub(from[1]));
        let product = |a: i32, b: i32| i64::from(a) * i64::from(b);
        // A pixel more, and the least step less, rounds the quotient up.
        let start = product(from[0].wrapping_add(PIXEL), height) - 1;
        let at_top = start.wrapping_add(product(from[1].wrapping_neg(), per_row)) >> SUBPIXEL_BITS;
        let height = NonZero::new(height as u32).unwrap_or(NonZero::<u32>::MIN);
        (Self { at_top: at_top as u32, per_row, height }, at_top)
    }

    #[inline(always)]
    const fn upright(column: u32) -> Self {
        Self { at_top: column, per_row: 0, height: NonZero::<u32>::MIN }
    }

    #[inline(always)]
    fn column(&self, y: u32) -> u32 {
        self.at_top.wrapping_add((self.per_row as u32).wrapping_mul(y)) / self.height
    }
}

/// A triangle in a window. Rows and columns count from the window's top left.
#[derive(Clone, Copy)]
pub(crate) struct Shape<'a, S: Scalar> {
    /// Clockwise.
    pub corners: [&'a ScreenVertex<S>; 3],
    pub window: &'a Rect,
    /// The part of its bounds to cover, in the frame. It must lie in the window.
    pub bounds: &'a Rect,
}

/// Walks down a triangle's left and right side.
#[repr(C)]
pub(crate) struct Outline {
    sides: [Side; 2],
    /// The row in which the sides stop holding.
    until: u32,
    /// Which side ends there, and the one that follows it. With none, the sides need clamping or 64
    /// bits, and are found afresh in each row.
    next: Option<(usize, Side)>,
}

impl Outline {
    /// `is_cut` says that the shape's bounds lack some of the triangle's columns.
    #[inline(never)]
    pub fn new<S: Scalar>(shape: &Shape<'_, S>, is_cut: bool) -> Self {
        let Shape { corners: [a, b, c], window, bounds } = *shape;
        let is_above = |a: &ScreenVertex<S>, b: &ScreenVertex<S>| a.y.lane(0) <= b.y.lane(0);
        let [peak, right, left] = if is_above(a, b) && is_above(a, c) {
            [a, b, c]
        } else if is_above(b, c) {
            [b, c, a]
        } else {
            [c, a, b]
        };
        // A numerator is under the number of the column after the last, plus one, times the height.
        let height = ((right.y - peak.y) | (left.y - peak.y)).lane(0) as u32;
        let columns = bounds.right.wrapping_sub(window.left).wrapping_add(1) as u32;
        if is_cut || height.checked_mul(columns).is_none() {
            return Self { sides: [Side::upright(0); 2], until: 0, next: None };
        }
        let side = |from, to| Side::new(point(from, window), point(to, window)).0;
        let sides = [side(peak, left), side(peak, right)];
        let (ends, [middle, foot]) =
            if is_above(left, right) { (0, [left, right]) } else { (1, [right, left]) };
        let until = point(middle, window)[1].wrapping_add(PIXEL - 1) >> SUBPIXEL_BITS;
        Self { sides, until: until.max(0) as u32, next: Some((ends, side(middle, foot))) }
    }

    /// The covered pixels of a row of the bounds, which may be none. Rows must come in order.
    #[inline(always)]
    pub fn columns<S: Scalar>(&mut self, shape: &Shape<'_, S>, y: u32) -> Range<u32> {
        if y >= self.until {
            match self.next {
                Some((ends, side)) => (self.sides[ends % 2], self.until) = (side, u32::MAX),
                None => self.find_sides(shape, y),
            }
        }
        self.sides[0].column(y)..self.sides[1].column(y)
    }

    #[cold]
    #[inline(never)]
    fn find_sides<S: Scalar>(&mut self, shape: &Shape<'_, S>, y: u32) {
        let [a, b, c] = shape.corners.map(|corner| point(corner, shape.window));
        let (bounds, centres) =
            (shape.bounds.relative_to(*shape.window), (y << SUBPIXEL_BITS) as i32);
        for [from, to] in [[a, b], [b, c], [c, a]] {
            let (which, (side, at_top)) = match (from[1] <= centres, to[1] <= centres) {
                (false, true) => (0, Side::new(to, from)),
                (true, false) => (1, Side::new(from, to)),
                _ => continue,
            };
            let numerator = at_top.wrapping_add(i64::from(side.per_row) * i64::from(y)).max(0);
            let column = match u32::try_from(numerator) {
                Ok(numerator) => numerator / side.height,
                Err(_) => (numerator as u64 / NonZero::<u64>::from(side.height)) as u32,
            };
            self.sides[which] =
                Side::upright(column.max(bounds.left as u32).min(bounds.right as u32));
        }
    }
}
