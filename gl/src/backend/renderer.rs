//! Running a recording through the core's tiled engine, on one thread or on the embedder's.

#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::ffi::c_void;

use rastrum_core::format::DepthFormat;
use rastrum_core::lanes::Simd;
use rastrum_core::{
    Colours, Drawable, Frame, GeometryJob, Query, Target, TileJob, Workspace, arena_len,
};
use spin::mutex::SpinMutex;

use super::draws::{AnyDraw, Resources};
use crate::error::{Error, Result};
use crate::fragments::framebuffer::{Drawn, Framebuffer, TargetTask};
use crate::{Context, heap};

/// Enough for the threads to end at about the same time.
const GEOMETRY_JOBS_PER_THREAD: usize = 4;
/// A recording with more takes several passes.
const MAX_TRIANGLES_PER_PASS: usize = 1 << 18;

/// The embedder's threads.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Executor {
    run: unsafe extern "C" fn(user: *mut c_void, task: Task, argument: *const c_void),
    user: *mut c_void,
    threads: u32,
}

/// Takes jobs until none are left.
type Task = unsafe extern "C" fn(argument: *const c_void);

impl Executor {
    /// # Safety
    /// Given `user`, `run` must call `task(argument)` on any threads, and return once all those calls
    /// have. Up to `threads` of them find work.
    pub unsafe fn new(
        threads: u32,
        run: unsafe extern "C" fn(user: *mut c_void, task: Task, argument: *const c_void),
        user: *mut c_void,
    ) -> Self {
        Self { run, user, threads }
    }

    fn share(&self, work: &(dyn Fn() + Sync)) {
        unsafe extern "C" fn task(argument: *const c_void) {
            // SAFETY: it is what `share` passed, which is still waiting.
            (unsafe { *argument.cast::<&(dyn Fn() + Sync)>() })();
        }
        // SAFETY: the promise that made this.
        unsafe { (self.run)(self.user, task, (&raw const work).cast()) }
    }
}

pub struct Renderer {
    pub executor: Option<Executor>,
    simd: Simd,
    workspaces: Vec<Workspace>,
    arena: Vec<u32>,
}

impl Renderer {
    pub fn new(simd: Simd) -> Self {
        Self { executor: None, simd, workspaces: Vec::new(), arena: Vec::new() }
    }

    pub fn simd(&self) -> Simd {
        self.simd
    }

    pub fn set_simd(&mut self, simd: Simd) {
        self.simd = simd;
        self.workspaces.clear();
    }

    /// Gives the samples that pass, if it `counts` them.
    fn draw(
        &mut self,
        resources: Resources<'_>,
        framebuffer: &mut Framebuffer,
        counts: bool,
    ) -> Result<u64> {
        let (mut draws, len) = (Vec::new(), resources.recording.batches.len());
        draws.try_reserve_exact(len)?;
        for number in 0..len {
            draws.push(resources.draw(number).map_err(|_| Error::OutOfMemory)?);
        }
        let draws = heap::collected(draws.iter().map(AnyDraw::erased))?;
        let mut queries = heap::filled(Query::default(), if counts { len } else { 0 })?;

        let threads =
            self.executor.filter(|_| !counts).map_or(1, |own| own.threads.max(1) as usize);
        self.workspaces.try_reserve_exact(threads.saturating_sub(self.workspaces.len()))?;
        while self.workspaces.len() < threads {
            self.workspaces.push(Workspace::new(self.simd));
        }
        let jobs = if threads > 1 { threads * GEOMETRY_JOBS_PER_THREAD } else { 1 };
        let triangles =
            draws.iter().map(|draw| draw.triangle_count() as usize).fold(0, usize::saturating_add);
        // OpenGL's meshes share fewer vertices than the usual ones, and each batch takes room in its tiles.
        let [width, height] = framebuffer.size();
        let needed =
            arena_len(width, height, (2 * triangles + 16 * len).min(MAX_TRIANGLES_PER_PASS), jobs);
        heap::grow(&mut self.arena, needed, 0)?;

        let task = Run {
            draws: &draws,
            queries: &mut queries,
            arena: &mut self.arena,
            workspaces: &mut self.workspaces[..threads],
            executor: self.executor,
            jobs,
        };
        framebuffer.run(task).map_err(|_| Error::InvalidOperation)?;
        Ok(queries.iter().map(|query| query.samples()).sum())
    }
}

struct Run<'a> {
    draws: &'a [&'a dyn Drawable],
    queries: &'a mut [Query],
    arena: &'a mut [u32],
    workspaces: &'a mut [Workspace],
    executor: Option<Executor>,
    jobs: usize,
}

impl TargetTask for Run<'_> {
    fn run<C: Colours, D: DepthFormat>(self, target: &mut Target<'_, C, D>) -> Drawn {
        let mut frame = Frame::new(target, self.draws, self.arena)?.with_geometry_jobs(self.jobs);
        match self.executor {
            Some(executor) if self.workspaces.len() > 1 => {
                while !frame.is_finished() {
                    share(executor, self.workspaces, frame.geometry_jobs(), GeometryJob::run);
                    share(executor, self.workspaces, frame.tile_jobs(), TileJob::run);
                }
            }
            _ => frame.finish_with_queries(&mut self.workspaces[0], self.queries),
        }
        Ok(())
    }
}

fn share<Job>(
    executor: Executor,
    workspaces: &mut [Workspace],
    jobs: impl Iterator<Item = Job> + Send,
    run: fn(Job, &mut Workspace),
) {
    let jobs = SpinMutex::<_>::new(jobs);
    let work = |workspace: &mut Workspace| {
        // The lock is free again before the job runs.
        while let Some(job) = { jobs.lock().next() } {
            run(job, workspace);
        }
    };
    let free = SpinMutex::<_>::new(workspaces.iter_mut());
    executor.share(&|| {
        let workspace = free.lock().next();
        workspace.into_iter().for_each(work);
    });
    // An executor may have called the task on no thread at all.
    work(&mut workspaces[0]);
}

impl Context {
    /// Runs the draws that wait. If there is no memory for that, they are lost.
    pub(crate) fn flush(&mut self) -> Result {
        let resources = Resources {
            recording: &self.recording,
            objects: &self.objects,
            own_textures: &self.own_textures,
        };
        let drawn = match self.surfaces.draw() {
            Some(framebuffer) if !self.recording.batches.is_empty() => {
                self.renderer.draw(resources, framebuffer, self.queries.active != 0)
            }
            _ => Ok(0),
        };
        self.recording.restart();
        self.prepared.is_valid = false;
        self.queries.samples += drawn?;
        Ok(())
    }

    pub(crate) fn finish(&mut self) -> Result {
        self.flush()
    }
}
