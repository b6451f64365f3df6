//! Work on whole rectangles of pixels: copies, accumulation and supersampling.
//!
//! | OpenGL | Here |
//! | --- | --- |
//! | `glReadPixels`, `glDrawPixels` | [`Buffer::copy_from`](crate::Buffer::copy_from) |
//! | `glCopyPixels` | [`Buffer::copy_within`](crate::Buffer::copy_within) |
//! | `glAccum` | [`Accumulator`] |
//! | supersampling | [`Buffer::reduce_from`](crate::Buffer::reduce_from) |
//!
//! Each takes the [`Scalar`](crate::lanes::Scalar) to work in and a [`Simd`](crate::lanes::Simd).
//! Positions count from a buffer's top left pixel, also where it is a window of a larger frame.

mod accumulate;
mod convertible;
mod copy;
mod reduce;
mod run;
mod source;

pub use crate::limits::MAX_REDUCTION;
pub use accumulate::Accumulator;
pub use convertible::Convertible;
pub use copy::Transfer;
pub use source::{Pixels, Source};
