//! A frame's draws, and the jobs that take them into a target.

use core::marker::PhantomData;

use super::arena::{Arena, Pass, min_arena_len};
use super::bins::Progress;
use super::drawable::{Drawable, Programs};
use super::jobs::{GeometryJob, TileJob};
use super::workspace::Workspace;
use crate::error::Error;
use crate::format::DepthFormat;
use crate::geometry::Viewport;
use crate::lanes::Scalar;
use crate::merge::Clear;
use crate::state::Query;
use crate::target::{Colours, Target, TargetInfo, Tiles};

/// A list of draws on their way into a target, tile by tile. This is the fastest way to draw.
///
/// [`finish`](Self::finish) does all the work on one thread. To share it among threads, run the
/// jobs of each call in any order or at the same time, with a [`Workspace`] for each thread:
///
/// ```
/// # use rastrum_core::{Drawable, Frame, Workspace, format::NoDepth, Colours};
/// # fn run<C: Colours>(mut frame: Frame<f32, &dyn Drawable, C, NoDepth>, workspace: &mut Workspace) {
/// while !frame.is_finished() {
///     frame.geometry_jobs().for_each(|job| job.run(workspace));
///     frame.tile_jobs().for_each(|job| job.run(workspace));
/// }
/// # }
/// ```
///
/// The loop runs once unless the arena fills up.
#[doc(alias("render pass", "tiled", "sort-middle"))]
pub struct Frame<'f, 'a, S, T, C, D: DepthFormat> {
    target: &'f mut Target<'a, C, D>,
    draws: &'f [T],
    arena: Arena<'f>,
    primitives: u64,
    clear: Clear,
    keeps_depth: bool,
    keeps_samples: bool,
    scalar: PhantomData<S>,
}

impl<'f, 'a, S: Scalar, T: Drawable<S>, C: Colours, D: DepthFormat> Frame<'f, 'a, S, T, C, D> {
    /// Checks the draws, and that the arena has [`min_arena_len`] words. What it holds is ignored.
    pub fn new(
        target: &'f mut Target<'a, C, D>,
        draws: &'f [T],
        arena: &'f mut [u32],
    ) -> Result<Self, Error> {
        let needed = min_arena_len(target.window().width(), target.window().height());
        if arena.len() < needed {
            return Err(Error::BufferTooShort { needed, len: arena.len() });
        }
        u32::try_from(draws.len()).map_err(|_| Error::MeshTooLarge)?;
        let frame = Self {
            primitives: count_primitives::<S>(&draws, &target.info())?,
            target,
            draws,
            arena: Arena::new(arena),
            clear: Clear::NOTHING,
            keeps_depth: true,
            keeps_samples: true,
            scalar: PhantomData,
        };
        Ok(frame.with_geometry_jobs(1))
    }

    /// Clears each tile just before it is drawn, which is faster than clearing the target first.
    #[must_use]
    pub fn with_clear(self, clear: Clear) -> Self {
        Self { clear, ..self }
    }

    /// Says that nothing reads the depth buffer after this frame. Depth then need not leave the
    /// tiles' scratch memory, and the buffer is left with unspecified values.
    #[doc(alias = "glInvalidateFramebuffer")]
    #[must_use]
    pub fn discarding_depth(self) -> Self {
        Self { keeps_depth: false, ..self }
    }

    /// Says that only a multisampled target's picture is read after this frame. In cleared tiles of
    /// opaque draws, the samples' colours then need not leave the scratch memory. Their buffer is
    /// left with unspecified values.
    #[doc(alias("glInvalidateFramebuffer", "transient"))]
    #[must_use]
    pub fn discarding_samples(self) -> Self {
        Self { keeps_samples: false, ..self }
    }

    /// Shares the triangles and the arena among up to `jobs` geometry jobs, and starts again from
    /// the first triangle. A few jobs for each thread even out their load.
    #[must_use]
    pub fn with_geometry_jobs(mut self, jobs: usize) -> Self {
        self.arena.divide(self.target.window(), self.primitives, jobs);
        self
    }

    /// Whether the tile jobs of the last pass have been handed out.
    pub fn is_finished(&self) -> bool {
        self.arena.is_finished()
    }

    /// The jobs that shade vertices and bin triangles for the next pass.
    pub fn geometry_jobs(&mut self) -> impl Iterator<Item = GeometryJob<'_, S>> + Send {
        let (target, segment_len) = (self.target.info(), self.arena.segment_len);
        let draws: &dyn Programs<S> = &self.draws;
        let free = self.arena.segments().filter(|(_, segment)| !Progress::read(segment).is_filled);
        free.map(move |(number, segment)| GeometryJob {
            draws,
            segment,
            base: (number * segment_len) as u32,
            target,
        })
    }

    /// The jobs that draw what has been binned, one for each tile. All of them must run.
    pub fn tile_jobs(&mut self) -> impl Iterator<Item = TileJob<'_, 'a, S, C, D>> + Send {
        let segments = self.arena.start_pass();
        let is_last = self.arena.is_finished();
        let pass = Pass {
            draws: &self.draws,
            arena: self.arena.words,
            segment_len: self.arena.segment_len,
            segments,
            clear: core::mem::take(&mut self.clear),
            keeps_depth: self.keeps_depth || !is_last,
            keeps_samples: self.keeps_samples || !is_last,
            is_last,
        };
        let tiles = Tiles::new(self.target).enumerate();
        tiles.map(move |(number, tile)| TileJob { pass: pass.clone(), number, tile })
    }

    /// Runs all jobs that are left, on this thread.
    pub fn finish(self, workspace: &mut Workspace) {
        self.finish_with_queries(workspace, &mut []);
    }

    /// The same, and adds to each query the samples that pass of the draw in the same place of its
    /// list. Those draws are slower, so draw what hides them in a frame of its own.
    pub fn finish_with_queries(mut self, workspace: &mut Workspace, queries: &mut [Query]) {
        while !self.is_finished() {
            self.geometry_jobs().for_each(|job| job.run(workspace));
            self.tile_jobs().for_each(|job| job.run_with_queries(workspace, queries));
        }
    }
}

/// Refuses any draw that does not suit the target.
#[inline(never)]
pub(crate) fn count_primitives<S: Scalar>(
    draws: &dyn Programs<S>,
    target: &TargetInfo,
) -> Result<u64, Error> {
    let mut primitives = 0;
    for program in (0..u32::MAX).map_while(|number| draws.program(number)) {
        let description = program.describe();
        Viewport::<S>::new(description.state, target.frame, target.window)?;
        description.effects.check_against(target.colours, target.integers)?;
        primitives += u64::from(description.primitives.count());
    }
    Ok(primitives)
}
