//! The programmable stages as a user writes them, and the draw that both engines take.

mod attributes;
mod closure;
mod draw;
mod emitter;
mod output;
mod shader;

pub(crate) use attributes::Converts;
pub use attributes::{ByInto, ByItem, IntoAttributes};
pub use closure::{PerPixel, PixelOutput};
pub use draw::Draw;
pub(crate) use draw::{Attributes, read_attributes};
pub(crate) use emitter::{ClipVertex, Sink, run_geometry};
pub use emitter::{Emits, Emitter};
pub use output::{Discarding, Output, WithDepth};
pub(crate) use output::{Effects, SampleAlpha, Sealed as OutputParts};
pub use shader::Shader;
pub(crate) use shader::ShaderVisitor;
