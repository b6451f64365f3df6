//! Small triangles, of which most models are made: affine, and set up with 32-bit products alone.

use core::ops::Range;

use super::config::{Config, Shading};
use super::edge::MAX_SMALL_SIZE;
use super::paint::{Interpolants, Painter};
use super::vertex::{LitVertex, each, sides};
use crate::lanes::arithmetic::{PIXEL, Plane, SUBPIXEL_BITS};
use crate::lanes::multiply::inverse;
use crate::registers::{loop_barrier, pinned};

/// The fraction bits of barycentric weights. One gains up to half a unit of error with each pixel from
/// the first corner, and so stays within 1/1000.
const WEIGHT_BITS: u32 = 15;

/// Whether a triangle is small, and yet over a sub-pixel thick, which keeps its weights' slopes under
/// 2²³. Takes twice its area in sub-pixels, and the longer side of its bounds in pixels.
#[inline(always)]
pub(super) fn is_small(area: u32, size: i32) -> bool {
    size <= MAX_SMALL_SIZE && area > (size as u32 + 1) << SUBPIXEL_BITS
}

/// Whether leaving out perspective moves no texel by more than a quarter of a pixel. The shift
/// is up to a quarter of the triangle's size times the relative change in `w`.
#[inline(always)]
pub(super) fn is_flat(corners: [LitVertex<'_>; 3], size: i32) -> bool {
    let [a, b, c] = each(corners, LitVertex::w);
    let change = (b - a).unsigned_abs() | (c - a).unsigned_abs();
    (change >> 6) * size as u32 <= a as u32 >> 6
}

/// The planes that a [`Shading`] reads, besides those of depth and of the light's first channel.
pub(super) struct Needs {
    uv: bool,
    colour: bool,
}

impl Needs {
    pub fn of<S: Shading>() -> Self {
        Self { uv: S::IS_TEXTURED, colour: !S::IS_GREY }
    }
}

/// A triangle that is [small](is_small), with its corners clockwise from the top one.
pub(super) struct SmallTriangle<'a> {
    pub corners: [LitVertex<'a>; 3],
    /// Twice its area, in sub-pixels.
    pub area: u32,
    /// The frame's rows that are to be drawn.
    pub rows: Range<i32>,
    /// The first column of its bounds, in the frame.
    pub left: i32,
}

impl SmallTriangle<'_> {
    /// The weights of the second and the third corner, anchored at a pixel of the frame.
    #[inline(always)]
    fn weights(&self, [left, top]: [i32; 2]) -> [Plane<i32>; 2] {
        let places @ [[x, y], ..] = each(self.corners, LitVertex::place);
        let [[x1, y1], [x2, y2]] = sides(places);
        let zeros = (self.area | 1).leading_zeros();
        let inverse_area = inverse((self.area << zeros >> 16) | 1 << 15) as i32;
        // That has 48 - `zeros` fraction bits. One is kept for rounding.
        let shift = (47 - WEIGHT_BITS - SUBPIXEL_BITS).wrapping_sub(zeros);
        let over_area = |length: i32| ((length * inverse_area).wrapping_shr(shift) + 1) >> 1;
        let weight = |per_x: i32, per_y: i32| {
            // The weight is rounded at the first corner's pixel, so the anchor makes no difference.
            let to_centre = |position: i32| PIXEL / 2 - (position & (PIXEL - 1));
            let at_corner = (per_x * to_centre(x) + per_y * to_centre(y)) >> SUBPIXEL_BITS;
            let offset = [left - (x >> SUBPIXEL_BITS), top - (y >> SUBPIXEL_BITS)];
            let at_anchor = Plane { at_anchor: at_corner, per_x, per_y }.value_at(offset);
            Plane { at_anchor, per_x, per_y }
        };
        [weight(over_area(y2), over_area(-x2)), weight(over_area(-y1), over_area(x1))]
    }

    /// Sets the planes that are needed, anchored at a pixel of the frame.
    #[inline(always)]
    fn set_planes(&self, planes: &mut Plane<Interpolants>, anchor: [i32; 2], needs: &Needs) {
        let ([second, third], corners) = (self.weights(anchor), self.corners);
        let Plane { at_anchor, per_x, per_y } = planes;
        // `first` has `WEIGHT_BITS` more fraction bits than the changes from there.
        let through = |first: i32, to_second: i32, to_third: i32| {
            let mix = |second: i32, third: i32| {
                to_second.wrapping_mul(second).wrapping_add(to_third.wrapping_mul(third)) as u32
            };
            let at_anchor = mix(second.at_anchor, third.at_anchor).wrapping_add(first as u32);
            (at_anchor, mix(second.per_x, third.per_x), mix(second.per_y, third.per_y))
        };
        // The barriers make it one plane at a time, which fits in the registers.
        loop_barrier();
        let [a, b, c] = each(corners, LitVertex::depth);
        (at_anchor.depth, per_x.depth, per_y.depth) =
            through(a << 1, (b - a + (1 << 13)) >> 14, (c - a + (1 << 13)) >> 14);
        for axis in 0..2 {
            if !needs.uv {
                break;
            }
            loop_barrier();
            let [a, b, c] = each(corners, |own| own.uv()[axis]);
            (at_anchor.uv[axis], per_x.uv[axis], per_y.uv[axis]) =
                through(a << 16, b.wrapping_sub(a) << 1, c.wrapping_sub(a) << 1);
        }
        for channel in 0..3 {
            if channel == 1 && !needs.colour {
                break;
            }
            loop_barrier();
            let [a, b, c] = each(corners, |own| own.light()[channel]);
            (at_anchor.light[channel], per_x.light[channel], per_y.light[channel]) =
                through(a << WEIGHT_BITS, b - a, c - a);
        }
    }

    /// Readies a painter for [`paint_rows`].
    #[inline(never)]
    pub fn set_up<K: Config>(&self, painter: &mut Painter<'_, K>, needs: &Needs) {
        let Painter { target, brush, walk, .. } = pinned(painter);
        let (window, rows) = (target.window(), self.rows.clone());
        walk.left = self.left - window.left;
        walk.rows = rows.start - window.top..rows.end - window.top;
        walk.outline.set(self.corners, rows, [self.left, window.top]);
        loop_barrier();
        self.set_planes(&mut brush.planes, [target.window().left, target.window().top], needs);
    }
}

#[inline(never)]
pub(super) fn paint_rows<K: Config, S: Shading>(painter: &mut Painter<'_, K>) {
    let Painter { target, brush, walk, .. } = pinned(painter);
    let Some(level) = brush.level_for::<S>() else { return };
    while !walk.rows.is_empty() {
        let row = walk.rows.start;
        walk.rows.start += 1;
        let Range { start, end } = walk.outline.next(row);
        let in_window = |column: i32| (column + walk.left).max(0) as u32;
        let (start, end) =
            (in_window(start), in_window(end).min(target.depth.bounds().right as u32));
        if start < end {
            let y = row as u32;
            let Plane { at_anchor, per_x, per_y } = &brush.planes;
            let first = at_anchor.after(per_y, y).after(per_x, start);
            brush.paint::<S>(level, target, y, start..end, first);
        }
        loop_barrier();
    }
}
