//! The tiled engine: a sort-middle rasterizer, which takes vertices, triangles and fragments a
//! batch at a time, on any lanes.
//!
//! [`binning`] shades vertices and lists the triangles that touch each tile. [`tile`] then draws one
//! tile from its lists. Neither knows the type of the shader or of the target, so both are compiled
//! once, in this crate. Only the loops in [`shade`] are compiled for each shader.

mod arena;
mod binning;
mod bins;
mod columns;
mod direct;
mod drawable;
mod frame;
mod jobs;
mod queue;
mod records;
mod setup;
mod shade;
mod tile;
mod workspace;

pub use arena::{arena_len, min_arena_len};
pub use drawable::Drawable;
pub use frame::Frame;
pub use jobs::{GeometryJob, TileJob};
pub use workspace::Workspace;
pub(crate) use {
    binning::bin_primitives, direct::draw_at_once, frame::count_primitives, setup::TriangleSetup,
    tile::draw_tile,
};
