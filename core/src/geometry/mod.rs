//! From a mesh's vertices in clip space to triangles on the sub-pixel grid.

mod clip;
mod cluster;
mod constant;
mod mesh;
mod painter;
mod triangle;
mod viewport;

pub(crate) use clip::{MAX_CORNERS, Polygon};
pub use cluster::Cluster;
pub(crate) use cluster::{Clusters, Culler};
pub use mesh::{Indices, Mesh, Vertices};
pub use painter::{SortIndex, sort_len};
pub(crate) use triangle::{Bounds, Corner, Orientation, SUBPIXEL_BITS, Triangle, centres_between};
pub(crate) use viewport::Viewport;
