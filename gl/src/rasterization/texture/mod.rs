//! Texturing (section 3.8).

mod binding;
pub mod environment;
mod format;
mod images;
mod object;
mod parameters;
mod queries;

pub use binding::{OwnTextures, TARGETS, Target, Texturing};
pub use environment::Function;
pub use format::Base;
pub use object::{Chain, Texture};
pub use parameters::TextureParameters;
