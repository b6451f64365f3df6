//! Samplers, mipmaps and sRGB on every back end, against formulas in `f64` and physical facts.

mod anisotropy;
mod cubes;
mod depth;
mod filters;
mod floats;
mod inputs;
mod mipmaps;
mod reference;
mod run;
mod srgb;
