//! What happens between a fragment and the target: the tests, and the writes
//! (OpenGL 3.3, sections 4.1 and 4.2).

mod clear;
mod colour;
mod depth;

pub use clear::Clear;
pub(crate) use colour::{Place, write_colours, write_rgb565, writes_all_colours, writes_colour};
pub(crate) use depth::{DepthTest, to_depth};
