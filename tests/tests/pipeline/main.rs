//! The core, through its public API, on every back end and in every way of drawing.
//!
//! It is one program because lane code is slow to compile, and its topics share their shaders.

mod classic_parts;
mod coverage;
mod errors;
mod formats;
mod glsl;
mod golden;
mod interpolation;
mod lanes;
mod matrices;
mod merge;
mod meshes;
mod occlusion;
mod outputs;
mod same_bytes;
mod samples;
mod scenes;
mod shader_maths;
mod shading;
mod skipped_work;
mod watertight;
