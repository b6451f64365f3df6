//! Interpolation in fixed point.
//!
//! Depth and screen-linear varyings are integer planes (`set_up.rs`). Smooth varyings need
//! perspective correction, for which each triangle takes one of two methods:
//!
//! | | For | At each pixel |
//! | --- | --- | --- |
//! | [`MildPerspective`] | `w` and the varyings change little, as on most small triangles | one 32-bit division, and one product for each varying |
//! | [`StrongPerspective`] | all others, such as a floor that runs to the horizon | three 64-bit planes, a refined reciprocal, and two products for each varying |
//!
//! The code is generic over a lane type only because the varyings are. That type is always `Fixed`.

mod bits;
mod interpolator;
mod mild;
mod perspective;
mod set_up;
mod strong;

pub(crate) use interpolator::FixedInterpolator;
pub(crate) use mild::MildPerspective;
pub(crate) use perspective::{Perspective, PlaneId};
pub(crate) use set_up::FixedSetUp;
pub(crate) use strong::StrongPerspective;
