//! Prescaled colour channels in fixed point, whose bits count UNORM steps in Q8.24.

use super::{Fixed, FixedPoint};
use crate::lanes::arithmetic::{ColourArithmetic, RGB565_MAXIMA};

/// Half a UNORM step in Q8.24. With it added, a shift rounds to the nearest step.
pub(crate) const HALF_STEP_Q24: i32 = 1 << 23;

impl ColourArithmetic<Fixed> for FixedPoint {
    #[inline(always)]
    fn prescale(Fixed(channel): Fixed, max: i32) -> Fixed {
        Fixed(channel.wrapping_mul(max << 8).wrapping_add(HALF_STEP_Q24))
    }

    /// Cut to 512ths of a step and then rounded up, the channel packs to the very step that
    /// [`pack_rgb565`](Self::pack_rgb565) gives.
    #[inline(always)]
    fn unscale(Fixed(prescaled): Fixed, max: i32) -> Fixed {
        let steps_q9 = ((prescaled >> 15) - (HALF_STEP_Q24 >> 15)).clamp(0, max << 9) as u32;
        Fixed((steps_q9 << 7).div_ceil(max as u32) as i32)
    }

    #[inline(always)]
    fn pack_rgb565([r, g, b]: [Fixed; 3]) -> Option<u16> {
        let [red, green, blue] = RGB565_MAXIMA;
        Some(
            (nearest_step(r, red) << 11 | nearest_step(g, green) << 5 | nearest_step(b, blue))
                as u16,
        )
    }
}

/// One `usat` on Arm. Inlined by force, the clamp would be mixed with the packing's shifts before
/// the compiler had recognised it, at a cost of several instructions for each pixel.
#[inline]
fn nearest_step(Fixed(prescaled): Fixed, max: i32) -> i32 {
    (prescaled >> 24).max(0).min(max)
}
