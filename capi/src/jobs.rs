//! Handing a frame's jobs to the caller's threads.

use core::cell::UnsafeCell;
use core::ffi::c_void;
use core::mem::MaybeUninit;

use rastrum_core::Workspace;

use crate::caller::Caller;
use crate::scratch::Scratch;
use crate::status::{Result, Status};

/// A batch of jobs that may run in any order, and at the same time.
pub struct Jobs<'a>(&'a dyn Fn(usize, usize) -> Result);

/// Calls `rastrum_run_job` for each job below `count`, and returns once all those calls have. Jobs
/// that it leaves out are run afterwards, on the frame's own thread.
pub type Executor = Option<unsafe extern "C" fn(user: *mut c_void, jobs: *const Jobs, count: u32)>;

/// The memory for a batch. It holds the tiles of 1920 x 1080 pixels.
pub(crate) const BATCH_LEN: usize = 256 << 10;

pub(crate) struct Threads<'a> {
    pub executor: Executor,
    pub user: *mut c_void,
    pub workspaces: &'a mut [UnsafeCell<Workspace>],
    pub batch: &'a mut [MaybeUninit<u8>],
}

impl Threads<'_> {
    /// Each job and each workspace has a cell of its own, so the threads need no atomics.
    pub fn run<Job: Send>(
        &mut self,
        mut jobs: impl Iterator<Item = Job>,
        work: fn(Job, &mut Workspace),
    ) -> Result {
        let room = (self.batch.len().saturating_sub(align_of::<Job>())) / size_of::<Option<Job>>();
        while let Some(executor) = self.executor {
            let cells = Scratch::new(self.batch).room(room)?;
            let filled = cells.iter_mut().zip(&mut jobs);
            let count =
                filled.map(|(cell, job)| _ = cell.write(UnsafeCell::new(Some(job)))).count();
            if count == 0 {
                break;
            }
            // SAFETY: so many have just been written.
            let (cells, workspaces) =
                (unsafe { cells[..count].assume_init_ref() }, &*self.workspaces);
            let run = |job: usize, thread: usize| {
                let (job, workspace) =
                    cells.get(job).zip(workspaces.get(thread)).ok_or(Status::OutOfRange)?;
                // SAFETY: the header forbids two calls at a time with one job or one thread.
                let (job, workspace) = unsafe { ((*job.get()).take(), &mut *workspace.get()) };
                job.into_iter().for_each(|job| work(job, workspace));
                Ok(())
            };
            // SAFETY: the caller vouched for the executor, which is done with the jobs on return.
            unsafe { executor(self.user, &Jobs(&run), count as u32) };
            (0..count).try_for_each(|job| run(job, 0))?;
        }
        let workspace = self.workspaces.first_mut().ok_or(Status::OutOfRange)?.get_mut();
        jobs.for_each(|job| work(job, workspace));
        Ok(())
    }
}

/// Runs a job with the scratch memory of `thread`, which is below the frame's `threads`. Calls that
/// run at the same time must differ in both numbers. A job that has been run does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rastrum_run_job(jobs: *const Jobs, job: u32, thread: u32) -> Status {
    // SAFETY: C keeps the header's rules.
    let caller = unsafe { Caller::vouches() };
    Status::of(|| caller.slice(jobs, 1)?[0].0(job as usize, thread as usize))
}
