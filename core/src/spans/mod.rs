//! The span engine: lit, textured triangles with a depth test, in 32-bit integers.
//!
//! It draws baked models, and does nothing else, so that it needs a fraction of the instructions of
//! `scanline`. It covers the same pixels, but corrects perspective only at the ends of each span.
//! `Qn` is an integer with `n` fraction bits.
//!
//! | File | Job |
//! | --- | --- |
//! | `triangle.rs` | culls a triangle of `vertex.rs`, and chooses its path |
//! | `outline.rs`, `edge.rs` | find the ends of its rows |
//! | `small.rs` | sets up a small one in 32 bits, and paints each row as one affine span |
//! | `large.rs`, `perspective.rs`, `wrap.rs` | cut any other's rows into spans that are nearly affine |
//! | `surface.rs`, `mip.rs` | say what a part is painted with, and choose a mip level |
//! | `paint.rs`, `sample.rs`, `modulate.rs` | test, texture, light and write each pixel of a span |

mod config;
mod edge;
mod large;
mod mip;
mod modulate;
mod outline;
mod paint;
mod perspective;
mod sample;
mod small;
mod surface;
mod triangle;
mod vertex;
mod wrap;

pub(crate) use config::{Choices, Config};
pub(crate) use surface::Surface;
pub(crate) use triangle::{FINISHED, Rasterizer};
pub(crate) use vertex::{FULL_LIGHT, LitVertex, VertexWords};
