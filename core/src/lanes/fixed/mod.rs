//! Fixed point, for chips and kernels without floating point.
//!
//! `number.rs` and `operators.rs` have the lane type. The other files hold the fixed-point form of
//! the topics in [`arithmetic`](super::arithmetic). `Qn` is an integer with `n` fraction bits.

mod angles;
mod clipping;
mod colour;
mod conversion;
mod depth;
mod number;
mod operators;
mod planes;
mod projection;
mod texels;

pub(crate) use colour::HALF_STEP_Q24;
pub(crate) use depth::depth_to_q16;
pub use number::Fixed;

use super::arithmetic::Arithmetic;

/// The arithmetic of [`Fixed`].
pub enum FixedPoint {}

impl Arithmetic<Fixed> for FixedPoint {}
