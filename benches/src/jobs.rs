//! Timing each job of a frame.

use std::time::{Duration, Instant};

use anyhow::Result;
use rastrum::format::DepthFormat;
use rastrum::lanes::Simd;
use rastrum::{Clear, Colours, Drawable, Frame, Target, Workspace, arena_len};

use crate::{Canvas, Objects, Workload, blinn_phong};

/// As in [`rastrum::Renderer`].
const GEOMETRY_JOBS_PER_THREAD: usize = 8;

/// Where the time of one frame went.
#[derive(Clone, Default)]
pub struct JobTimes {
    /// The whole frame.
    pub whole: Duration,
    /// Each job that shaded vertices and binned triangles.
    pub geometry: Vec<Duration>,
    /// Each job that drew a tile.
    pub tiles: Vec<Duration>,
}

impl JobTimes {
    /// The time outside all jobs, which no second thread can share.
    pub fn serial(&self) -> Duration {
        self.whole - self.geometry.iter().chain(&self.tiles).sum::<Duration>()
    }
}

/// Runs on one thread the jobs that [`rastrum::Renderer`] would give to several.
pub struct JobTimer {
    jobs: usize,
    keeps_depth: bool,
    arena: Vec<u32>,
    workspace: Box<Workspace>,
    times: JobTimes,
}

impl JobTimer {
    /// Has room for the workload, cut into jobs for so many threads.
    pub fn new(workload: &Workload, simd: Simd, threads: usize) -> Self {
        let jobs = if threads > 1 { threads * GEOMETRY_JOBS_PER_THREAD } else { 1 };
        let [width, height] = workload.size;
        let arena = vec![0; arena_len(width, height, workload.triangle_count(), jobs)];
        let workspace = Box::new(Workspace::new(simd));
        Self { jobs, keeps_depth: false, arena, workspace, times: JobTimes::default() }
    }

    /// Stores depth in the target, where otherwise it is discarded.
    #[must_use]
    pub fn keeping_depth(self) -> Self {
        Self { keeps_depth: true, ..self }
    }

    /// Draws a frame.
    pub fn draw<C: Colours, D: DepthFormat>(
        &mut self,
        target: &mut Target<'_, C, D>,
        clear: Clear,
        draws: &[impl Drawable],
    ) -> Result<&JobTimes> {
        let start = Instant::now();
        let Self { jobs, keeps_depth, arena, workspace, times } = self;
        times.geometry.clear();
        times.tiles.clear();
        let mut frame = Frame::new(target, draws, arena)?;
        frame = frame.with_clear(clear).with_geometry_jobs(*jobs);
        if !*keeps_depth {
            frame = frame.discarding_depth();
        }
        while !frame.is_finished() {
            times.geometry.extend(frame.geometry_jobs().map(|job| time(|| job.run(workspace))));
            times.tiles.extend(frame.tile_jobs().map(|job| time(|| job.run(workspace))));
        }
        times.whole = start.elapsed();
        Ok(times)
    }

    /// Draws a frame with Blinn-Phong. Building its draws counts as part of it.
    pub fn draw_lit(&mut self, objects: &Objects<'_>, canvas: &mut Canvas) -> Result<&JobTimes> {
        let start = Instant::now();
        let (draws, clear) = (Vec::from_iter(objects.draws(blinn_phong)), canvas.clear);
        self.draw(&mut canvas.target()?, clear, &draws)?;
        self.times.whole = start.elapsed();
        Ok(&self.times)
    }
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
