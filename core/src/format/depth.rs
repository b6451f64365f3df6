//! Depth and stencil formats.
//!
//! Depth runs from 0 to 1. Each format stores it as a *key*, an integer that grows with it, so that
//! one integer comparison serves all formats.

use super::{Format, formats};
use crate::lanes::arithmetic::DepthArithmetic;
pub(crate) use crate::lanes::arithmetic::DepthStep;
use crate::lanes::{Int, Lanes, fixed_math};

/// Clamps a shader's or a caller's depth, and gives it the form that triangles' depths have:
/// the same number for floats, and Q30 in fixed point.
#[inline(always)]
pub(crate) fn to_depth<L: Lanes>(depth: L) -> L {
    L::Arithmetic::to_depth(depth.saturate())
}

/// A format for depth.
pub trait DepthFormat: Format {
    #[doc(hidden)]
    const PRESENT: bool = true;
    #[doc(hidden)]
    const STEP: DepthStep = DepthStep::Of16Bits;

    /// Takes a depth within 0..=1, in the form that `to_depth` gives. Fixed point is clamped here.
    #[doc(hidden)]
    fn key<L: Lanes>(depth: L) -> Int<L>;

    /// The key of a caller's depth, clamped, with no floating-point operation.
    #[doc(hidden)]
    #[inline(always)]
    fn clear_key(depth: f32) -> u32 {
        let q30 = fixed_math::from_float(depth, 30).clamp(0, 1 << 30) as u64;
        ((q30 * 65535 + (1 << 29)) >> 30) as u32
    }
}

formats! {
    /// A `u16`, in which 65535 is the far plane.
    #[doc(alias("D16", "DEPTH_COMPONENT16"))]
    Depth16: u16;
    /// An `f32` from 0 to 1.
    #[doc(alias("D32F", "DEPTH_COMPONENT32F"))]
    Depth32F: f32;
    /// No depth buffer: every fragment passes the depth test.
    NoDepth: u8;
    /// A stencil value of one byte.
    #[doc(alias = "STENCIL_INDEX8")]
    Stencil8: u8;
}

impl DepthFormat for Depth16 {
    #[inline(always)]
    fn key<L: Lanes>(depth: L) -> Int<L> {
        L::Arithmetic::unorm16_key(depth)
    }
}

impl DepthFormat for Depth32F {
    const STEP: DepthStep = DepthStep::OfFloat;

    #[inline(always)]
    fn key<L: Lanes>(depth: L) -> Int<L> {
        L::Arithmetic::float_key(depth)
    }

    #[inline(always)]
    fn clear_key(depth: f32) -> u32 {
        (depth.to_bits() as i32).clamp(0, 1f32.to_bits() as i32) as u32
    }
}

impl DepthFormat for NoDepth {
    const PRESENT: bool = false;

    #[inline(always)]
    fn key<L: Lanes>(_: L) -> Int<L> {
        Int::splat(0)
    }
}
