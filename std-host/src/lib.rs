//! A software 3D rasterizer, with model and image files and threads.

mod files;
mod material;
mod model;
mod mtl;
mod obj;
mod picture;

pub use files::{Cause, FileError, MemoryFiles, SideFiles, Warning, limits, write_whole};
pub use material::{Channel, Map, Material};
pub use model::{Bounds, Model, Part, Vertex};
pub use picture::{Picture, PictureFormat};
