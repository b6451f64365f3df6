//! Running a frame's jobs on threads.

use std::sync::{Mutex, PoisonError};

use rastrum_core::format::DepthFormat;
use rastrum_core::lanes::{Scalar, Simd};
use rastrum_core::{Clear, Colours, Drawable, Error, Frame, Target, Workspace, arena_len};

/// Enough for the threads to end at about the same time, however unevenly triangles are culled.
const GEOMETRY_JOBS_PER_THREAD: usize = 8;
/// 256 MiB. A frame that needs more takes several passes.
const ARENA_LIMIT: usize = 64 << 20;

/// Draws frames on the threads of the current [`rayon`] pool, and owns the memory for that.
///
/// Once it has seen a frame of some size, such frames allocate nothing. Rayon itself allocates now
/// and then when it is called from outside its pool; draw inside
/// [`ThreadPool::install`](rayon::ThreadPool::install) to avoid that, or to choose the threads.
///
/// ```
/// use rastrum_threads::format::Rgba8;
/// use rastrum_threads::math::{Mat4, Rgba};
/// use rastrum_threads::shading::{Unlit, Untextured, Vertex};
/// use rastrum_threads::{Buffer, Clear, Draw, Mesh, Renderer, State, Target};
///
/// let corners = [[-1.0, -1.0], [1.0, -1.0], [0.0, 1.0]]
///     .map(|[x, y]| Vertex::new([x, y, 0.0], [0.0; 3], [0.0; 2]));
/// let white = Unlit::new(Mat4::IDENTITY, Rgba::all(1.0), Untextured);
/// let draws = [Draw::new(Mesh::new(&corners)?, white, State::new())];
///
/// let mut pixels = [[0; 4]; 9 * 9];
/// let mut target = Target::new(Buffer::new(Rgba8, &mut pixels, 9, 9)?);
/// Renderer::default().draw(&mut target, Clear::to(Rgba::all(0.0)), &draws)?;
/// assert_eq!(pixels[4 * 9 + 4], [255; 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("context", "executor", "thread pool"))]
pub struct Renderer {
    simd: Simd,
    workspaces: Vec<Workspace>,
    arena: Vec<u32>,
    keeps_depth: bool,
    keeps_samples: bool,
}

impl Renderer {
    /// A renderer on a given instruction set. The default is the fastest.
    pub fn new(simd: Simd) -> Self {
        Self {
            simd,
            workspaces: Vec::new(),
            arena: Vec::new(),
            keeps_depth: true,
            keeps_samples: true,
        }
    }

    /// Leaves unspecified values in depth buffers, which saves the time to write them.
    #[doc(alias = "glInvalidateFramebuffer")]
    #[must_use]
    pub fn discarding_depth(self) -> Self {
        Self { keeps_depth: false, ..self }
    }

    /// Resolves multisampled targets as usual, but leaves unspecified colours in their sample
    /// buffers. Tiles of opaque draws then need not write those.
    #[doc(alias("glInvalidateFramebuffer", "transient"))]
    #[must_use]
    pub fn discarding_samples(self) -> Self {
        Self { keeps_samples: false, ..self }
    }

    /// For `rastrum`'s scenes, which keep the depth of shadow maps only. Not part of the API.
    #[doc(hidden)]
    pub fn keep_depth(&mut self, keeps_depth: bool) {
        self.keeps_depth = keeps_depth;
    }

    /// The instruction set.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// The bytes of scratch memory that it holds.
    pub fn scratch_size(&self) -> usize {
        size_of_val(self.workspaces.as_slice()) + size_of_val(self.arena.as_slice())
    }

    /// Clears the target and draws into it, with the result of drawing in order.
    pub fn draw<S: Scalar, C: Colours, D: DepthFormat>(
        &mut self,
        target: &mut Target<'_, C, D>,
        clear: Clear,
        draws: &[impl Drawable<S>],
    ) -> Result<(), Error> {
        let threads = rayon::current_num_threads();
        let jobs = if threads > 1 { threads * GEOMETRY_JOBS_PER_THREAD } else { 1 };
        self.workspaces.resize_with(threads, || Workspace::new(self.simd));
        let triangles = draws.iter().map(|draw| draw.triangle_count() as usize).sum();
        let window = target.window();
        let wanted = arena_len(window.width(), window.height(), triangles, jobs).min(ARENA_LIMIT);
        self.grow_arena(wanted);

        let mut frame = Frame::new(target, draws, &mut self.arena)?;
        frame = frame.with_clear(clear).with_geometry_jobs(jobs);
        if !self.keeps_depth {
            frame = frame.discarding_depth();
        }
        if !self.keeps_samples {
            frame = frame.discarding_samples();
        }
        let mut passes = 0;
        while !frame.is_finished() {
            run_jobs(frame.geometry_jobs(), &mut self.workspaces, |job, workspace| {
                job.run(workspace)
            });
            run_jobs(frame.tile_jobs(), &mut self.workspaces, |job, workspace| job.run(workspace));
            passes += 1;
        }
        if passes > 1 {
            self.grow_arena(self.arena.len().saturating_mul(passes + 1).min(ARENA_LIMIT));
        }
        Ok(())
    }

    fn grow_arena(&mut self, len: usize) {
        if self.arena.len() < len {
            // A new zeroed vector is not touched, so the pages that no frame reaches cost nothing.
            self.arena = Vec::new();
            self.arena = vec![0; len];
        }
    }
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new(Simd::detect())
    }
}

/// Lets one task for each workspace take jobs until none are left.
fn run_jobs<Job>(
    jobs: impl Iterator<Item = Job> + Send,
    workspaces: &mut [Workspace],
    run: impl Fn(Job, &mut Workspace) + Sync,
) {
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    in_parallel(workspaces, &|workspace| {
        while let Some(job) = next() {
            run(job, workspace);
        }
    });
}

/// Splits by `join`, which unlike `spawn` and `broadcast` does not allocate.
fn in_parallel(workspaces: &mut [Workspace], task: &(dyn Fn(&mut Workspace) + Sync)) {
    match workspaces {
        [] => {}
        [workspace] => task(workspace),
        _ => {
            let (left, right) = workspaces.split_at_mut(workspaces.len() / 2);
            rayon::join(|| in_parallel(left, task), || in_parallel(right, task));
        }
    }
}
