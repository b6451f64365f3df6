//! Shaders, draws, and the loops that take a draw through the stages.
//!
//! There are three loops, and all give the same bytes:
//! - [`streamed`] draws one triangle at a time on one lane, with next to no memory;
//! - [`batched`] draws at once too, a batch of vertices or fragments at a time, on any lanes;
//! - [`tiled`] bins the batches of a whole frame, and shades each visible pixel once.

mod batched;
mod closure;
mod draw;
mod emitter;
mod levels;
mod output;
mod shader;
mod streamed;
mod tiled;
mod workspace;

pub use batched::Drawable;
pub use closure::{PerPixel, PixelOutput};
pub use draw::Draw;
pub use emitter::{Emits, Emitter};
pub use levels::Rgb565Levels;
pub use output::{Discarding, Output, WithDepth};
pub use shader::Shader;
pub use tiled::{Frame, GeometryJob, TileJob, arena_len, min_arena_len};
pub use workspace::Workspace;
