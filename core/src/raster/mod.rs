//! Which pixels a triangle covers, and what its depth and varyings are there.
//!
//! Each result is a function of the triangle and of the pixel's place in the frame, never of where
//! a loop or a tile began.

mod barycentrics;
mod deep;
mod depth;
mod edges;
mod fragment;
mod interpolate;
mod plane;
mod rows;
mod scattered;
mod shallow;
mod terms;
mod tiny;

pub(crate) use barycentrics::{Barycentrics, Coefficients, coefficients};
pub(crate) use depth::DepthPlane;
pub(crate) use edges::{BlockEdges, CELL_SIZE, Edges, cell_corners, cell_rect, for_each_chunk};
pub use fragment::Fragment;
pub(crate) use interpolate::Interpolator;
pub(crate) use plane::Gradients;
pub(crate) use rows::{Lines, Rows, keep_loop};
pub(crate) use scattered::interpolate_scattered;
pub(crate) use shallow::is_shallow;
pub(crate) use tiny::{TINY_SIZE, tiny_coverage};
