//! The side towards the core. Draws are recorded, and run as one frame when their result is needed.
//!
//! The core's rows count from the top, and OpenGL's from the bottom. So the core draws upside down,
//! and its row zero is the window's.

mod batches;
mod combine;
mod draws;
mod general;
mod lean;
mod opacity;
mod program;
mod recording;
mod renderer;

pub use batches::Kind;
pub use program::Program;
pub use recording::{Recording, Shape};
pub use renderer::{Executor, Renderer};
