//! From clip space to the sub-pixel grid.

use super::{SUBPIXEL_BITS, ScreenVertex};
use crate::error::Error;
use crate::lanes::fixed_math::{mul_shift, reciprocal};
use crate::lanes::{Int, Lanes, Mask, Scalar};
use crate::limits::MAX_SIZE;
use crate::math::{Rect, Vec4};
use crate::out_of_line;
use crate::state::State;

/// How far past the viewport a vertex may lie before its triangle is clipped, in sub-pixels.
pub(super) const GUARD_BAND: i32 = 2048 << SUBPIXEL_BITS;
/// How far past the viewport a corner can ever be, whatever clipping's rounding does. With the
/// largest viewport, two corners are then under 2²³ sub-pixels apart.
pub(super) const LIMIT: i32 = GUARD_BAND + GUARD_BAND / 2;

/// The planes that bound what is drawn without clipping.
pub(super) const PLANES: u32 = 6;

/// A draw's viewport.
#[derive(Clone, Copy)]
pub(crate) struct Viewport<S> {
    /// The pixels that the draw may touch: those in its viewport, its scissor and its target.
    pub visible: Rect,
    /// In sub-pixels.
    pub(super) centre: [i32; 2],
    /// In sub-pixels.
    pub(super) half_size: [i32; 2],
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
        let guard = half_size.map(|half| ratio(half, half + GUARD_BAND));
        Ok(Self { visible: Self::visible(state, frame, window), centre, half_size, guard })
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
    pub(super) fn normalised(&self, axis: usize, pixel: i32) -> S {
        ratio(
            (pixel << SUBPIXEL_BITS).wrapping_sub(self.centre[axis % 2]),
            self.half_size[axis % 2],
        )
    }

    /// How far a point is inside the near or the far plane, or a side of the guard band.
    #[inline(always)]
    pub(super) fn distance<L: Lanes<Scalar = S>>(&self, plane: u32, point: Vec4<L>) -> L {
        let offset = self.offset(plane / 2, point);
        if plane.is_multiple_of(2) { point.w + offset } else { point.w - offset }
    }

    #[inline(always)]
    fn offset<L: Lanes<Scalar = S>>(&self, axis: u32, point: Vec4<L>) -> L {
        match axis {
            0 => point.z,
            1 => point.x * L::splat(self.guard[0]),
            _ => point.y * L::splat(self.guard[1]),
        }
    }

    /// Projects the points that need no clipping, and marks the others with the planes that they
    /// are outside of.
    #[inline(always)]
    pub fn corner<L: Lanes<Scalar = S>>(&self, point: Vec4<L>) -> ScreenVertex<L> {
        if L::FIXED {
            return match self.project_within(point) {
                Some(corner) => corner,
                None => out_of_line!(L, || self.corner_anywhere(point)),
            };
        }
        self.corner_anywhere(point)
    }

    #[inline(always)]
    fn corner_anywhere<L: Lanes<Scalar = S>>(&self, point: Vec4<L>) -> ScreenVertex<L> {
        let mut inside = is_in_front(point);
        for axis in 0..PLANES / 2 {
            inside = inside & self.offset(axis, point).abs().less_equal(point.w);
        }
        let corner = self.project(point);
        if inside.all() {
            return corner;
        }
        let mut outside = Int::splat(0);
        for plane in 0..PLANES {
            outside =
                outside | self.distance(plane, point).less(L::zero()).select_int(1 << plane, 0);
        }
        corner.or_outside(inside, outside)
    }

    /// Divides by `w`, which must be positive, and snaps to the grid.
    #[inline(always)]
    pub(super) fn project<L: Lanes<Scalar = S>>(&self, point: Vec4<L>) -> ScreenVertex<L> {
        if L::FIXED {
            return out_of_line!(L, || {
                self.project_within(point).unwrap_or_else(|| self.project_fixed(point))
            });
        }
        let w = L::one() / point.w;
        ScreenVertex {
            x: self.snap(0, point.x * w),
            y: self.snap(1, -point.y * w),
            z: (point.z * w * 0.5 + 0.5).saturate(),
            w,
        }
    }

    #[inline(always)]
    fn snap<L: Lanes>(&self, axis: usize, normalised: L) -> Int<L> {
        let limit = L::literal((self.half_size[axis] + LIMIT) as f32);
        let offset = normalised * self.half_size[axis] as f32;
        Int::round(offset.clamp(-limit, limit)) + self.centre[axis]
    }

    /// Projects a fixed-point vertex that is in the view volume, where no quotient is above one.
    #[inline(always)]
    fn project_within<L: Lanes>(&self, point: Vec4<L>) -> Option<ScreenVertex<L>> {
        let [x, y, z, w] = point.to_array().map(|value| value.to_bits().lane(0));
        let within = |value: i32| (value.wrapping_add(w) as u32) < (w as u32) << 1;
        if w <= 0 || !within(x) || !within(y) || !within(z) {
            return None;
        }
        let zeros = w.leading_zeros();
        let inverse = reciprocal((w as u32) << zeros);
        let q29 = |value: i32| mul_shift(value << (zeros - 1), inverse, 32);
        let snap = |axis: usize, value: i32| {
            let doubled = mul_shift(q29(value), self.half_size[axis] << 4, 32);
            Int::splat((doubled + 1) >> 1) + self.centre[axis]
        };
        Some(ScreenVertex {
            x: snap(0, x),
            y: snap(1, -y),
            z: L::from_bits(Int::splat(q29(z) + (1 << 29))),
            w: point.w,
        })
    }

    #[inline(always)]
    fn project_fixed<L: Lanes>(&self, point: Vec4<L>) -> ScreenVertex<L> {
        let raw = |value: L| value.to_bits().lane(0);
        let w = raw(point.w).max(1);
        // 1 / w is `inverse / 2^(62 - zeros)`.
        let zeros = w.leading_zeros();
        let inverse = reciprocal((w as u32) << zeros);
        let snap = |axis: usize, value: i32| {
            let scale = mul_shift(inverse, self.half_size[axis] << 9, 30);
            let doubled = (i64::from(value) * i64::from(scale)) >> (40 - zeros);
            let limit = i64::from(self.half_size[axis] + LIMIT);
            Int::splat(((doubled + 1) >> 1).max(-limit).min(limit) as i32 + self.centre[axis])
        };
        let z = mul_shift(raw(point.z).max(-w).min(w) << (zeros - 1), inverse, 32) + (1 << 29);
        ScreenVertex {
            x: snap(0, raw(point.x)),
            y: snap(1, raw(-point.y)),
            z: L::from_bits(Int::splat(z.clamp(0, (1 << 30) - 1))),
            w: L::from_bits(Int::splat(w)),
        }
    }
}

/// Whether `w` is positive and finite.
#[inline(always)]
pub(super) fn is_in_front<L: Lanes>(point: Vec4<L>) -> Mask<L> {
    let positive = point.w.greater(L::zero());
    if L::FIXED { positive } else { positive & point.w.less(L::literal(f32::INFINITY)) }
}

#[inline(always)]
fn ratio<S: Scalar>(numerator: i32, denominator: i32) -> S {
    if S::FIXED {
        S::from_word(numerator as u32) / S::from_word(denominator as u32)
    } else {
        S::literal(numerator as f32 / denominator as f32)
    }
}
