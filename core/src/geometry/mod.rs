//! From a mesh's vertices in clip space to triangles on the sub-pixel grid.

mod assembly;
mod clip;
mod clipper;
mod cluster;
mod constant;
mod culler;
mod frustum;
mod instances;
mod mesh;
mod offset;
mod painter;
mod primitive;
mod samples;
mod stroke;
mod triangle;
mod viewport;
mod volume;

pub use assembly::{Assembly, Topology, Triangles};
pub(crate) use clip::{ClippedVertex, Polygon};
pub(crate) use clipper::{Clipper, Piece, PointStyle};
pub use cluster::Cluster;
pub(crate) use cluster::Clusters;
pub(crate) use culler::Culler;
pub(crate) use frustum::Frustum;
pub use instances::Instanced;
pub use mesh::{Indices, Mesh, Vertices};
pub use painter::{SortIndex, sort_len};
pub(crate) use primitive::{Primitive, PrimitiveType, Primitives};
pub(crate) use samples::{sample_reach, sample_shift};
pub(crate) use triangle::{Bounds, Orientation, ScreenVertex, Triangle, centres_between};
pub(crate) use viewport::Viewport;
pub(crate) use volume::Volume;

pub(crate) use crate::lanes::arithmetic::SUBPIXEL_BITS;
