//! Which pixels a triangle covers, and what its depth and varyings are there.
//!
//! Each result is a function of the triangle and of the pixel's place in the frame, never of where
//! a loop or a tile began.

mod barycentrics;
mod depth;
mod edges;
mod fixed;
mod float;
mod fragment;
mod interpolator;
mod plane;
mod small;

pub(crate) use barycentrics::{Barycentrics, Coefficients, coefficients};
pub(crate) use depth::DepthPlane;
pub(crate) use edges::{
    BlockEdges, CELL_SIZE, Edges, cell_corners, cell_rect, cell_rows, for_each_chunk,
};
pub(crate) use fixed::{
    FixedInterpolator, FixedSetUp, MildPerspective, Perspective, PlaneId, StrongPerspective,
};
pub(crate) use float::FloatInterpolator;
pub use fragment::Fragment;
pub(crate) use interpolator::Interpolator;
pub(crate) use plane::Gradients;
pub(crate) use small::{SMALL_SIZE, TINY_SIZE, small_edges, tiny_coverage};
