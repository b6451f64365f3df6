//! A software 3D rasterizer that needs neither `std` nor an allocator.
//!
//! A [`Draw`] is a [`Mesh`], a [`Shader`] and a [`State`]. It goes into a [`Target`], whose buffers
//! are yours. No input makes this crate panic, and every CPU gives the same bytes.
//!
//! ```
//! use rastrum_core::format::Rgba8;
//! use rastrum_core::math::{Rgba, Vec4};
//! use rastrum_core::{Buffer, Draw, Mesh, PerPixel, State, Target};
//!
//! let vertices = [
//!     ([-0.8, -0.8], [1.0, 0.0, 0.0]),
//!     ([0.8, -0.8], [0.0, 1.0, 0.0]),
//!     ([0.0, 0.8], [0.0, 0.0, 1.0]),
//! ];
//! let shader = PerPixel::new(
//!     |([x, y], colour): ([f32; 2], [f32; 3])| (Vec4::new(x, y, 0.0, 1.0), colour),
//!     |fragment| Rgba::opaque(fragment.varyings.into()),
//! );
//!
//! let mut pixels = [[0; 4]; 64 * 64];
//! let mut target = Target::new(Buffer::new(Rgba8, &mut pixels, 64, 64)?);
//! target.draw(&Draw::new(Mesh::new(&vertices)?, shader, State::new()))?;
//!
//! assert_eq!(pixels[32 * 64 + 32], [63, 67, 125, 255]);
//! # Ok::<(), rastrum_core::Error>(())
//! ```
//!
//! | To draw | Use |
//! | --- | --- |
//! | a baked model, on a microcontroller or in a kernel | [`Target::draw_model`] |
//! | with any shader and state, in next to no memory | [`Target::draw`] |
//! | one draw at a time, in SIMD | [`Workspace::draw`] |
//! | a whole frame as fast as can be, on any number of threads | [`Frame`] |

#![no_std]
// An iterator adapter over vectors may be left out of line, and lose their instruction set.
#![allow(clippy::needless_range_loop)]

#[cfg(feature = "alloc")]
extern crate alloc;

pub mod baked;
mod error;
pub mod format;
mod geometry;
mod invariant;
pub mod lanes;
mod limits;
pub mod math;
mod merge;
pub mod occlusion;
mod precompiled;
mod program;
mod raster;
mod registers;
mod scanline;
mod setters;
pub mod shading;
mod spans;
mod state;
mod target;
pub mod texture;
mod tiled;
pub mod transfer;

pub use error::Error;
pub use format::rgb565_levels::Rgb565Levels;
pub use geometry::{
    Assembly, Cluster, Indices, Instanced, Mesh, SortIndex, Topology, Triangles, Vertices, sort_len,
};
pub use limits::{MAX_SIZE, SAMPLES, TILE_SIZE};
pub use merge::Clear;
pub use program::{
    ByInto, ByItem, Discarding, Draw, Emits, Emitter, IntoAttributes, Output, PerPixel,
    PixelOutput, Shader, WithDepth,
};
pub use raster::Fragment;
pub use state::{
    AlphaTest, Blend, BlendEquation, BlendFactor, BlendOperation, Compare, Coordinates, Cull,
    LogicOperation, PolygonMode, PolygonOffset, Provoking, Query, State, Stencil, StencilOperation,
    Winding,
};
pub use target::{Buffer, Colours, Multisampled, Strip, Strips, Target};
pub use tiled::{Drawable, Frame, GeometryJob, TileJob, Workspace, arena_len, min_arena_len};
