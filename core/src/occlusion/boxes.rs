//! Testing boxes against a pyramid, one in each lane.

use super::{DepthPyramid, SNAP_MARGIN};
use crate::error::Error;
use crate::lanes::{Int, Kernel, Lanes, MAX_WIDTH, Mask};
use crate::math::{Mat4, Vec3, Vec4};

/// Bounds the rounding of a transformed coordinate, as a share of the magnitudes of its terms.
const ROUNDING: f32 = 4.0 * f32::EPSILON;
/// A box with larger terms might overflow, and counts as visible.
const MAX_MAGNITUDE: f32 = 1e30;

/// A box whose sides lie along the axes.
#[doc(alias("bounding box", "bounds"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Aabb {
    /// The least x, y and z.
    pub min: [f32; 3],
    /// The greatest.
    pub max: [f32; 3],
}

impl Aabb {
    /// The box between two corners.
    pub fn new(min: impl Into<[f32; 3]>, max: impl Into<[f32; 3]>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    /// The box that reaches `extent` to each side of its centre.
    pub fn around(centre: Vec3, extent: Vec3) -> Self {
        Self::new(centre - extent, centre + extent)
    }
}

impl DepthPyramid<'_> {
    /// Says of each box whether any of it may be seen. One that is not is hidden or out of view.
    ///
    /// `to_clip` takes the boxes' space to clip space. A box around the eye is visible, and so is one
    /// that is not finite, or level with what is drawn. Fails if `visible` is shorter than `boxes`.
    pub fn test(&self, to_clip: &Mat4, boxes: &[Aabb], visible: &mut [bool]) -> Result<(), Error> {
        let (needed, len) = (boxes.len(), visible.len());
        let visible = visible.get_mut(..needed).ok_or(Error::BufferTooShort { needed, len })?;
        let to_screen = self.clip_depth.to_screen(to_clip, self.size[0], self.size[1]);
        let magnitudes = Mat4 { columns: to_screen.columns.map(Vec4::abs) };
        self.simd.run(Test { pyramid: self, to_screen, magnitudes, boxes, visible });
        Ok(())
    }

    /// Whether any texel under a rectangle of pixels is as far as `nearest`. The last row and column
    /// are part of the rectangle.
    ///
    /// It reads the first level on which the rectangle takes at most 4 x 4 texels.
    #[inline(always)]
    fn reaches<L: Lanes>(&self, [left, top, right, bottom]: [Int<L>; 4], nearest: L) -> Mask<L> {
        let thirds = L::from_int((right - left).max(bottom - top)) * (1.0 / 3.0);
        // The exponent, rounded up.
        let level = (((thirds.to_bits() + 0x007f_ffff) >> 23) - 127).max(0);
        let stride = Int::splat(self.size[0] as i32 - 1).unsigned_shr_each(level) + 1;
        let (left, right) = (left.unsigned_shr_each(level), right.unsigned_shr_each(level));
        let (top, bottom) = (top.unsigned_shr_each(level), bottom.unsigned_shr_each(level));
        let first = level.look_up(&self.starts) + left;

        let mut columns = [L::literal(f32::NEG_INFINITY); 4];
        for row in 0..4 {
            let texels = (first + (top + row).min(bottom) * stride).gather_fours(self.texels);
            for column in 0..4 {
                columns[column] = columns[column].max(L::from_bits(texels[column]));
            }
        }
        let mut reaches = Mask::splat(false);
        for column in 0..4 {
            reaches |= nearest.less_equal(columns[column]) & !(left + column as i32).greater(right);
        }
        reaches
    }
}

struct Test<'a> {
    pyramid: &'a DepthPyramid<'a>,
    to_screen: Mat4,
    /// `to_screen` without its signs.
    magnitudes: Mat4,
    boxes: &'a [Aabb],
    visible: &'a mut [bool],
}

impl Kernel for Test<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Scalar = f32>>(self) {
        for (at, boxes) in self.boxes.chunks(L::WIDTH).enumerate() {
            let mut padded;
            let full = if boxes.len() == L::WIDTH {
                boxes
            } else {
                padded = [Aabb { min: [0.0; 3], max: [0.0; 3] }; MAX_WIDTH];
                padded.iter_mut().zip(boxes).for_each(|(to, from)| *to = *from);
                &padded[..L::WIDTH]
            };
            let bits =
                self.may_show::<L>(corner(full, |it| it.min), corner(full, |it| it.max)).bits();
            let answers = self.visible.get_mut(at * L::WIDTH..).unwrap_or_default();
            for (lane, answer) in answers.iter_mut().take(L::WIDTH).enumerate() {
                *answer = bits >> lane & 1 != 0;
            }
        }
    }
}

/// One corner of each of a vector's worth of boxes.
#[inline(always)]
fn corner<L: Lanes<Scalar = f32>>(boxes: &[Aabb], which: impl Fn(&Aabb) -> [f32; 3]) -> Vec3<L> {
    let of = |lane: usize| boxes.get(lane).map_or([0.0; 3], &which);
    let (x, y) = (L::from_lanes(|lane| of(lane)[0]), L::from_lanes(|lane| of(lane)[1]));
    Vec3::new(x, y, L::from_lanes(|lane| of(lane)[2]))
}

impl Test<'_> {
    #[inline(always)]
    fn may_show<L: Lanes<Scalar = f32>>(&self, min: Vec3<L>, max: Vec3<L>) -> Mask<L> {
        let magnitudes = Mat4::splat(&self.magnitudes).transform_point(min.abs() + max.abs());
        let is_finite =
            (magnitudes.x + magnitudes.y + magnitudes.z + magnitudes.w).less(MAX_MAGNITUDE);
        let error = magnitudes * ROUNDING;

        let (to_screen, size) = (Mat4::splat(&self.to_screen), max - min);
        let [x, y, z, _] = to_screen.columns;
        let steps = [x * size.x, y * size.y, z * size.z];
        let mut corners = [to_screen.transform_point(min); 8];
        for at in 1..8usize {
            corners[at] = corners[at & (at - 1)] + steps[at.trailing_zeros() as usize % 3];
        }

        let (mut low, mut high) =
            (Vec4::all(L::literal(f32::MAX)), Vec3::all(L::literal(f32::MIN)));
        for corner in &corners {
            let projected = corner.xyz() * (L::one() / corner.w);
            (low, high) = (low.min(projected.extend(corner.w)), high.max(projected));
        }
        let nearest = low.z - (error.z + error.w * low.z.abs()) / low.w;

        // A box that reaches the eye's plane has no bounds on the screen.
        let is_ahead = low.w.greater(error.w);
        let mut shows = is_ahead & self.shows_within(low.xyz(), high, nearest);
        if !is_ahead.all() {
            shows |= !is_ahead & !self.is_out_of_view(&corners, error);
        }
        shows | !is_finite
    }

    #[inline(always)]
    fn shows_within<L: Lanes>(&self, low: Vec3<L>, high: Vec3<L>, nearest: L) -> Mask<L> {
        let [last_x, last_y] = self.pyramid.size.map(|size| size as i32 - 1);
        let left = (low.x - SNAP_MARGIN).to_int().max(0);
        let top = (low.y - SNAP_MARGIN).to_int().max(0);
        let right = (high.x + SNAP_MARGIN).to_int().min(last_x);
        let bottom = (high.y + SNAP_MARGIN).to_int().min(last_y);
        let is_in_view = !(left.greater(right) | top.greater(bottom));
        if !is_in_view.any() {
            return is_in_view;
        }
        is_in_view & self.pyramid.reaches([left, top, right, bottom], nearest)
    }

    /// Whether all corners are before the near plane, or beyond one side of the frame.
    #[inline(always)]
    fn is_out_of_view<L: Lanes>(&self, corners: &[Vec4<L>; 8], error: Vec4<L>) -> Mask<L> {
        let [width, height] = self.pyramid.size.map(|size| size as f32);
        let near = self.pyramid.clip_depth.near();
        let mut outside = [Mask::splat(true); 5];
        for &Vec4 { x, y, z, w } in corners {
            outside[0] &= (z + error.z + error.w).less(w * near);
            outside[1] &= (x + error.x).less(0.0);
            outside[2] &= (y + error.y).less(0.0);
            outside[3] &= (x - error.x).greater((w + error.w) * width);
            outside[4] &= (y - error.y).greater((w + error.w) * height);
        }
        outside[0] | outside[1] | outside[2] | outside[3] | outside[4]
    }
}
