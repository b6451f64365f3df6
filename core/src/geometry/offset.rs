//! Polygon offset (OpenGL 3.3, section 3.6.5).

use super::volume::FIXED_FAR;
use super::{SUBPIXEL_BITS, ScreenVertex};
use crate::format::DepthStep;
use crate::lanes::fixed_math::{from_float, saturate};
use crate::lanes::{Int, Scalar};
use crate::state::PolygonOffset;

/// What is added to the depth of a polygon's corners.
#[derive(Clone, Copy)]
pub(super) struct Offset<S>(S);

impl<S: Scalar> Offset<S> {
    /// Takes any three of the polygon's corners that span an area.
    pub fn new(offset: PolygonOffset, step: DepthStep, [a, b, c]: [&ScreenVertex<S>; 3]) -> Self {
        let [x1, y1, x2, y2] =
            [b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y].map(|run| i64::from(run.lane(0)));
        let (area, farthest) = ((x1 * y2).wrapping_sub(x2 * y1), a.z.max(b.z).max(c.z).to_word());
        if S::FIXED {
            let [z1, z2] = [b, c].map(|to| i64::from((to.z.to_bits() - a.z.to_bits()).lane(0)));
            let slope = |along: i64, against: i64| {
                let rise = (z1 * along).wrapping_sub(z2 * against) << SUBPIXEL_BITS;
                i64::from(saturate(rise.checked_div(area).unwrap_or(0))).abs()
            };
            let step = match step {
                DepthStep::Of16Bits => 1 << 14,
                // A depth plane drifts by up to one for each pixel, so less would be lost in it.
                DepthStep::OfFloat => 1 << 7,
            };
            let times = |value: i64, by: f32| (value * i64::from(from_float(by, 16))) >> 16;
            let sum =
                times(slope(y2, y1).max(slope(x2, x1)), offset.factor) + times(step, offset.units);
            return Self(S::from_word(saturate(sum) as u32));
        }
        let (z1, z2) = ((b.z - a.z).to_f32(), (c.z - a.z).to_f32());
        let rise = |along: i64, against: i64| (z1 * along as f32 - z2 * against as f32).abs();
        let per_pixel =
            if area == 0 { 0.0 } else { (1 << SUBPIXEL_BITS) as f32 / area.unsigned_abs() as f32 };
        let step = match step {
            DepthStep::Of16Bits => 1.0 / 65535.0,
            DepthStep::OfFloat => f32::from_bits(farthest & f32::INFINITY.to_bits()) * f32::EPSILON,
        };
        Self(S::literal(
            rise(y2, y1).max(rise(x2, x1)) * per_pixel * offset.factor + step * offset.units,
        ))
    }

    pub fn apply(self, corner: &mut ScreenVertex<S>) {
        let sum = corner.z + self.0;
        corner.z = if S::FIXED {
            S::from_bits(Int::max(sum.to_bits(), 0).min(FIXED_FAR))
        } else {
            sum.saturate()
        };
    }
}
