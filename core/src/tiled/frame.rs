//! A frame's draws, its arena, and the jobs that turn one into the other.

use super::bins::{Grid, LINE, Progress};
use super::geometry::GeometryJob;
use super::tile::{Pass, TileJob};
use crate::error::Error;
use crate::format::DepthFormat;
use crate::geometry::Viewport;
use crate::lanes::Scalar;
use crate::math::Rect;
use crate::merge::{Clear, Query};
use crate::target::{Colours, Target, Tiles};
use crate::tiled::batched::{Assembler, Program, Surface};
use crate::tiled::{Drawable, Workspace};

/// Fewer triangles than this are not worth a job of their own.
const TRIANGLES_PER_JOB: u64 = 512;
/// Records are named by positive 32-bit numbers.
const MAX_ARENA_LEN: usize = i32::MAX as usize;

/// A list of draws with its type erased.
pub(super) trait Programs<S: Scalar>: Sync {
    fn program(&self, number: u32) -> Option<&dyn Program<S>>;
}

impl<S: Scalar, T: Drawable<S>> Programs<S> for &[T] {
    fn program(&self, number: u32) -> Option<&dyn Program<S>> {
        Some(self.get(number as usize)?)
    }
}

const fn min_part_len(grid: Grid) -> usize {
    let records = Assembler::<f32>::MIN_ROOM.next_multiple_of(LINE);
    grid.table_end().saturating_add(grid.reserve()).saturating_add(records)
}

/// The shortest arena with which a [`Frame`] can draw into a target of this size.
pub const fn min_arena_len(width: u32, height: u32) -> usize {
    min_part_len(Grid::new(Rect::new(0, 0, width, height))).saturating_add(LINE)
}

/// A length of arena that holds so many triangles of a usual mesh in one pass, shared by `jobs`.
///
/// It allows for about one vertex of eight varyings for each triangle. A frame that needs more
/// takes more passes, and gives the same bytes.
pub const fn arena_len(width: u32, height: u32, triangles: usize, jobs: usize) -> usize {
    let each_job = min_arena_len(width, height).saturating_mul(4).saturating_add(16 * 1024);
    each_job
        .saturating_mul(if jobs == 0 { 1 } else { jobs })
        .saturating_add(triangles.saturating_mul(20))
}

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
pub struct Frame<'f, 'a, S, T, C, D: DepthFormat> {
    target: &'f mut Target<'a, C, D>,
    draws: &'f [T],
    arena: &'f mut [u32],
    triangles: u64,
    part_len: usize,
    /// The parts whose triangles have not all been drawn.
    parts: core::ops::Range<usize>,
    clear: Clear,
    keeps_depth: bool,
    scalar: core::marker::PhantomData<S>,
}

impl<'f, 'a, S: Scalar, T: Drawable<S>, C: Colours, D: DepthFormat> Frame<'f, 'a, S, T, C, D> {
    /// Checks the draws, and that the arena has [`min_arena_len`] words. What it holds is ignored.
    pub fn new(
        target: &'f mut Target<'a, C, D>,
        draws: &'f [T],
        arena: &'f mut [u32],
    ) -> Result<Self, Error> {
        let (frame, window) = (target.frame(), target.window());
        let needed = min_arena_len(window.width(), window.height());
        if arena.len() < needed {
            return Err(Error::BufferTooShort { needed, len: arena.len() });
        }
        u32::try_from(draws.len()).map_err(|_| Error::MeshTooLarge)?;
        let mut triangles = 0;
        for draw in draws {
            let description = draw.describe();
            Viewport::<S>::new(description.state, frame, window)?;
            description.effects.check::<C>()?;
            triangles += u64::from(description.primitives.count());
        }
        let aligned = (arena.as_ptr().addr() / size_of::<u32>()).wrapping_neg() % LINE;
        let arena = arena.get_mut(aligned..).unwrap_or(&mut []);
        let frame = Self {
            target,
            draws,
            arena,
            triangles,
            part_len: 0,
            parts: 0..0,
            clear: Clear::NOTHING,
            keeps_depth: true,
            scalar: core::marker::PhantomData,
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
    #[must_use]
    pub fn discarding_depth(self) -> Self {
        Self { keeps_depth: false, ..self }
    }

    /// Shares the triangles and the arena among up to `jobs` geometry jobs, and starts again from
    /// the first triangle. A few jobs for each thread even out their load.
    #[must_use]
    pub fn with_geometry_jobs(mut self, jobs: usize) -> Self {
        let len = self.arena.len().min(MAX_ARENA_LEN);
        let useful = (self.triangles / TRIANGLES_PER_JOB).min(jobs as u64) as usize;
        let jobs = useful.min(len / min_part_len(self.grid()).max(1)).max(1);
        (self.part_len, self.parts) = (len / jobs / LINE * LINE, 0..jobs);
        let (total, share) = (self.triangles, self.triangles.div_ceil(jobs as u64));
        for (job, part) in self.parts_mut() {
            let start = |job: usize| share.saturating_mul(job as u64).min(total);
            Progress { next: start(job), end: start(job + 1), ..Progress::default() }.write(part);
        }
        self
    }

    /// Whether the tile jobs of the last pass have been handed out.
    pub fn is_finished(&self) -> bool {
        self.parts.is_empty()
    }

    /// The jobs that shade vertices and bin triangles for the next pass.
    pub fn geometry_jobs(&mut self) -> impl Iterator<Item = GeometryJob<'_, S>> + Send {
        let (surface, part_len) = (Surface::of(self.target), self.part_len);
        let draws: &dyn Programs<S> = &self.draws;
        parts_mut(self.arena, part_len, self.parts.clone())
            .filter(|(_, part)| !Progress::read(part).is_filled)
            .map(move |(job, part)| GeometryJob {
                draws,
                part,
                base: (job * part_len) as u32,
                surface,
            })
    }

    /// The jobs that draw what has been binned, one for each tile. All of them must run.
    pub fn tile_jobs(&mut self) -> impl Iterator<Item = TileJob<'_, 'a, S, C, D>> + Send {
        // A part can be drawn once all triangles before its own have been. One that ran out of room
        // ends the pass, and the parts after it wait as they are.
        let (mut drawn, mut unfinished) = (self.parts.start..self.parts.start, self.parts.start);
        for (job, part) in self.parts_mut() {
            let progress = Progress::read(part);
            if !progress.is_filled {
                break;
            }
            Progress { is_filled: false, ..progress }.write(part);
            drawn.end = job + 1;
            if progress.next < progress.end {
                break;
            }
            unfinished = job + 1;
        }
        self.parts.start = unfinished;
        let pass = Pass {
            draws: &self.draws,
            arena: self.arena,
            part_len: self.part_len,
            parts: [drawn.start, drawn.end],
            clear: core::mem::take(&mut self.clear),
            keeps_depth: self.keeps_depth,
            is_last: self.parts.is_empty(),
        };
        Tiles::new(self.target).enumerate().map(move |(number, tile)| TileJob {
            pass,
            number,
            tile,
        })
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

    fn grid(&self) -> Grid {
        Grid::new(self.target.window())
    }

    fn parts_mut(&mut self) -> impl Iterator<Item = (usize, &mut [u32])> {
        parts_mut(self.arena, self.part_len, self.parts.clone())
    }
}

fn parts_mut(
    arena: &mut [u32],
    part_len: usize,
    parts: core::ops::Range<usize>,
) -> impl Iterator<Item = (usize, &mut [u32])> {
    let rest = arena.get_mut(parts.start * part_len..).unwrap_or(&mut []);
    parts.zip(rest.chunks_mut(part_len.max(1)))
}
