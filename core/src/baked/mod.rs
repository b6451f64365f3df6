//! Models as `static` data, which is what `rastrum bake` writes, and the way to draw them.
//!
//! ```
//! use rastrum_core::baked::{Model, ModelDraw};
//! use rastrum_core::format::{Depth16, Rgb565};
//! use rastrum_core::math::{Mat4, Rgba};
//! use rastrum_core::shading::Sun;
//! use rastrum_core::{Clear, Error, Strips};
//!
//! fn show(model: &Model, to_clip: Mat4, sun: Sun, send: fn(&[u16])) -> Result<(), Error> {
//!     let (mut colour, mut depth, mut cache) = ([0; 320 * 16], [0; 320 * 16], [0; 2048]);
//!     let mut draw = ModelDraw::new(model, to_clip, sun, &mut cache)?;
//!     for strip in Strips::new([320, 240], 16)? {
//!         let depth = strip.buffer(Depth16, &mut depth)?;
//!         let mut target = strip.target(Rgb565, &mut colour)?.with_depth(depth)?;
//!         target.clear(Clear::to(Rgba::all(0.0)));
//!         target.draw_model(&mut draw)?;
//!         send(&colour);
//!     }
//!     Ok(())
//! }
//! ```
//!
//! Baked files outlive the release that wrote them. They call only `const` constructors, here and
//! of the types that these hold, and every later release keeps those.

mod cache;
pub mod decode;
mod draw;
mod lighting;
mod model;
mod part_draw;
mod to_fixed;
mod transform;

pub use draw::ModelDraw;
pub use model::{Model, Part};

/// The newest format of baked file that compiles with this release. All older ones do too.
pub const FORMAT: u32 = 2;
