//! Chapter 2: vertices, and the primitives that they make.
//!
//! A vertex is transformed and lit when it is given. So draws that differ only in their matrices,
//! lights or materials reach the core as one.

pub mod arrays;
mod assembly;
pub mod buffers;
pub mod clipping;
mod draw_arrays;
pub mod immediate;
pub mod lighting;
pub mod lighting_commands;
pub mod prepared;
pub mod raster_position;
pub mod texgen;
pub mod transform;
pub mod vertex;
