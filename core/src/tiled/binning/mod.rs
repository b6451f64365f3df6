//! The front end: from a mesh's primitives to the bins of the tiles that they touch.
//!
//! A batch of up to 256 primitives goes through every step before the next batch starts. Its
//! vertices are then still in the cache when their triangles are assembled, and a mesh of any size
//! goes through an arena of any size.

mod assemble;
mod batch;
mod bin;
mod clip;
mod cull;
mod indices;
mod offset;
mod vertices;

pub(super) use assemble::Assembler;
pub(super) use batch::{Cursor, GeometryScratch};
pub(crate) use bin::bin_primitives;
