//! What the benchmarks share: the workloads, rastrum's ways to draw them, and an OpenGL context.

mod jobs;
mod likeness;
mod objects;
mod ours;
pub mod report;
pub mod workload;

pub use jobs::{JobTimer, JobTimes};
pub use likeness::Likeness;
pub use objects::{ObjectDraw, Objects, Uniforms, blinn_phong};
pub use ours::{Canvas, Rastrum};
pub use workload::Workload;

/// A rasterizer with one [`Workload`] loaded.
pub trait Contender {
    /// Clears and draws one frame, and returns when all of its pixels are in memory.
    fn draw(&mut self) -> anyhow::Result<()>;

    /// A copy of the last frame.
    fn picture(&self) -> anyhow::Result<rastrum::Picture>;
}
