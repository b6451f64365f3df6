//! The visibility buffer: for each sample of a tile, the nearest triangle's id and its depth key.
//!
//! Triangles are rasterized into it with no shading. Those of up to 4 x 4 pixels go one to a lane
//! ([`tiny`]). The others go one at a time, a block of pixels to a vector: over all their bounds
//! ([`small`]), or over the cells that may show ([`large`]).

mod buffer;
mod hi_z;
mod large;
mod rasterize;
mod small;
mod tiny;

pub(crate) use buffer::VisibilityBuffer;
pub(super) use buffer::{
    NO_TRIANGLE, RasterState, Sample, SampleWords, TileWords, block_at, for_each_block, offset_of,
};
pub(super) use large::LargeTriangle;
pub(super) use rasterize::rasterize;
pub(super) use small::SmallTriangles;
