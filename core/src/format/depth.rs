//! Depth and stencil formats.
//!
//! Depth runs from 0 to 1. Each format stores it as a *key*, an integer that grows with it, so that
//! one integer comparison serves all formats.

use super::{Format, formats};
use crate::lanes::{Int, Lanes, fixed_math};

/// The least difference that a depth format is sure to keep.
#[derive(Clone, Copy)]
pub enum DepthStep {
    /// One of 65535.
    Of16Bits,
    /// The last place of an `f32`.
    OfFloat,
}

/// Clamps a shader's or a caller's depth, and gives it the form that triangles' depths have.
#[inline(always)]
pub(crate) fn to_depth<L: Lanes>(depth: L) -> L {
    let depth = depth.saturate();
    if L::FIXED { L::from_bits((depth.to_bits() << 14).min((1 << 30) - 1)) } else { depth }
}

/// A format for depth.
pub trait DepthFormat: Format {
    #[doc(hidden)]
    const PRESENT: bool = true;
    #[doc(hidden)]
    const STEP: DepthStep = DepthStep::Of16Bits;

    /// Takes a depth within 0..=1. Fixed point has it with 30 fraction bits, and is clamped here.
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
    Depth16: u16;
    /// An `f32` from 0 to 1.
    Depth32F: f32;
    /// No depth buffer: every fragment passes the depth test.
    NoDepth: u8;
    /// A stencil value of one byte.
    Stencil8: u8;
}

impl DepthFormat for Depth16 {
    #[inline(always)]
    fn key<L: Lanes>(depth: L) -> Int<L> {
        if L::FIXED {
            (depth.to_bits() >> 14).max(0).min(0xffff)
        } else {
            Int::round(depth * 65535.0)
        }
    }
}

impl DepthFormat for Depth32F {
    const STEP: DepthStep = DepthStep::OfFloat;

    #[inline(always)]
    fn key<L: Lanes>(depth: L) -> Int<L> {
        if !L::FIXED {
            return depth.to_bits();
        }
        let q30 = depth.to_bits().lane(0).clamp(0, (1 << 30) - 1) as u32;
        let zeros = q30.leading_zeros();
        // The mantissa's leading one adds the last step to the exponent. It is rounded, so that a
        // depth such as 3/4 survives a division that is a little short.
        let bits = ((127 - zeros) << 23) + (((q30.wrapping_shl(zeros) >> 7) + 1) >> 1);
        Int::splat(if q30 == 0 { 0 } else { bits as i32 })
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
