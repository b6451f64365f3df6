//! The core, through its public API, on every back end and in every way of drawing.
//!
//! It is one program because lane code is slow to compile, and its topics share their shaders.

mod coverage;
mod interpolation;
mod merge;
mod same_bytes;
mod scenes;
mod skipped_work;
mod watertight;
