//! Textures over the caller's texels, and their filtering.
//!
//! | Texture | Looked up by |
//! | --- | --- |
//! | [`Texture1D`] | one number |
//! | [`Texture`] | two |
//! | [`Texture3D`] | three |
//! | [`CubeTexture`] | a direction |
//! | [`DepthTexture`] | two numbers, and a depth to compare |
//!
//! The rules are those of OpenGL 3.3, section 3.8. Positions are rounded to 1/256 of a texel and
//! levels to 1/256, and every back end gives the same bits.
//!
//! Nearest and linear filtering of bytes in two dimensions is inlined into the shader.
//! All else is a call to code that is compiled once, in this crate, for all texel formats.

mod cube;
mod depth;
mod faces;
mod filter;
mod floats;
mod footprint;
mod general;
mod grid;
mod image;
mod level;
mod line;
mod mipmap;
mod plane;
mod probes;
mod raw;
mod reduce;
mod rgb565;
mod sampler;
mod spread;
mod taps;
mod texel;
mod texels;
mod update;
mod volume;

pub use cube::CubeTexture;
pub use depth::{DepthTexelFormat, DepthTexture};
pub use line::Texture1D;
pub use mipmap::{
    generate_cube_mipmaps, generate_mipmaps, generate_mipmaps_3d, mipmap_len, mipmap_len_3d,
};
pub use plane::Texture;
pub(crate) use raw::RawLevel;
pub use sampler::{Filter, Mipmaps, Sampler, Wrap};
pub use texel::{Paletted, Rgb565Palette, TexelFormat};
pub use update::{Region, update_mipmaps, update_texels};
pub use volume::Texture3D;
