//! Drawing a whole frame tile by tile.
//!
//! Geometry jobs each fill their own part of the arena with records, and with a list of triangles
//! for each tile. Tile jobs then read all the parts in order.

mod batched;
mod bins;
mod deferred;
mod frame;
mod geometry;
mod tile;
mod visibility;
mod workspace;

pub use batched::Drawable;
pub use frame::{Frame, arena_len, min_arena_len};
pub use geometry::GeometryJob;
pub use tile::TileJob;
pub use workspace::Workspace;
