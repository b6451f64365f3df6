//! Drawing a batch of vertices, triangles or fragments at a time.
//!
//! Only the two shading loops are compiled for each shader. Everything between them works on plain
//! words, and reaches them by one dynamic call for each batch.

mod assemble;
mod direct;
mod drawable;
mod forward;
mod indices;
mod merger;
mod pieces;
mod queue;
mod records;
mod shade;

pub(super) use assemble::{Assembler, Batch, Cursor, Surface, Survivor};
pub use drawable::Drawable;
pub(super) use drawable::{Description, Program};
pub(super) use forward::draw_in_order;
pub(super) use queue::{Queue, unpack_pixels};
pub(super) use records::{Records, gather_triangles};
