//! The C interface. `include/rastrum.h` is generated from these types and functions, so their
//! comments speak C. `docs/c.md` is the manual.

#![no_std]
// The rule for pointers is the same for every function, and stands once, in `caller`.
#![allow(clippy::missing_safety_doc)]

pub mod callback;
mod caller;
pub mod clear;
pub mod draw;
pub mod frame;
pub mod jobs;
/// cbindgen:ignore
mod layouts;
pub mod light;
pub mod material;
pub mod matrix;
pub mod mesh;
pub mod occlusion;
pub mod panic;
mod scratch;
pub mod shader;
pub mod state;
pub mod status;
pub mod target;
pub mod texture;
pub mod version;
