//! The visibility buffer: for each sample of a tile, the nearest triangle's id and its depth key.
//!
//! Triangles are rasterized into it with no shading. Those of up to 4 x 4 pixels go one to a lane
//! ([`tiny`]), and the others one at a time, a block of pixels to a vector ([`large`]).

mod buffer;
mod hi_z;
mod large;
mod rasterize;
mod tiny;

pub(crate) use buffer::VisibilityBuffer;
pub(super) use buffer::{
    NO_TRIANGLE, RasterState, Sample, TileWords, block_at, for_each_block, offset_of,
};
pub(super) use large::LargeTriangle;
pub(super) use rasterize::rasterize;
