//! OpenGL 1.5 on rastrum. It needs an allocator, and neither `std` nor a C library.
//!
//! Make a [`Context`] and a [`Framebuffer`], join them by [`make_current`], and call the
//! [`functions`]. C programs use the calls of [`osmesa`] for the same. `docs/opengl.md` is the manual.
//!
//! | Folder | Chapter of the specification |
//! | --- | --- |
//! | `operation/` | 2: vertices, and what they make |
//! | `rasterization/` | 3: points, lines, polygons, pixels, textures and fog |
//! | `fragments/` | 4: the tests, and the framebuffer |
//! | `special/` | 5: evaluators, selection, feedback and display lists |
//! | `state/` | 6: queries, and the attribute stacks |
//!
//! `api/` is the side towards C, and `backend/` the side towards the core.

#![no_std]
// Commands have the arguments that OpenGL gives them, and lane code must not hide in iterators.
#![allow(clippy::too_many_arguments, clippy::needless_range_loop)]

extern crate alloc;
#[cfg(feature = "thread-local")]
extern crate std;

mod api;
mod backend;
mod context;
mod error;
mod fragments;
mod heap;
mod limits;
mod objects;
mod operation;
mod rasterization;
mod special;
mod state;

pub use api::current::{make_current, release_current};
pub use api::{functions, gl, osmesa, proc_address};
pub use backend::Executor;
pub use context::Context;
pub use error::Error;
pub use fragments::framebuffer::{Config, Framebuffer, PixelFormat};
pub use limits::MAX_SIZE;
