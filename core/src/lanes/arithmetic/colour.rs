//! Colour channels that are scaled ahead of time to the UNORM steps of RGB565.
//!
//! A channel from 0 to 1 whose greatest step is `max` is *prescaled* to `256 * (channel * max + ½)`.
//! In Q16.16 its top byte is then the nearest step, so packing a pixel takes no multiplication.

use super::FloatingPoint;
use crate::lanes::Lanes;

/// The greatest UNORM step of red, green and blue.
pub(crate) const RGB565_MAXIMA: [i32; 3] = [31, 63, 31];

pub trait ColourArithmetic<L: Lanes> {
    /// Prescales a channel within 0..=1.
    fn prescale(channel: L, max: i32) -> L;

    /// The inverse of [`prescale`](Self::prescale).
    fn unscale(prescaled: L, max: i32) -> L;

    /// The RGB565 pixel of prescaled channels, if this arithmetic has a shortcut to it.
    fn pack_rgb565(prescaled: [L; 3]) -> Option<u16>;
}

impl<L: Lanes<Scalar = f32>> ColourArithmetic<L> for FloatingPoint {
    #[inline(always)]
    fn prescale(channel: L, max: i32) -> L {
        channel * (max << 8) as f32 + 128.0
    }

    #[inline(always)]
    fn unscale(prescaled: L, max: i32) -> L {
        (prescaled - 128.0) * (1.0 / (max << 8) as f32)
    }

    #[inline(always)]
    fn pack_rgb565(_: [L; 3]) -> Option<u16> {
        None
    }
}
