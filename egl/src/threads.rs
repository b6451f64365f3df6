//! The threads that contexts draw on.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::LazyLock;
use std::{env, thread};

use rastrum_gl::Executor;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// The helpers of the thread that calls OpenGL: one fewer than `RASTRUM_THREADS`, or than the cores.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let asked = env::var("RASTRUM_THREADS").ok().and_then(|text| text.parse().ok());
    let threads: usize = asked.or(thread::available_parallelism().ok().map(usize::from))?;
    (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads - 1).build().ok())?
});

pub fn executor() -> Option<Executor> {
    let threads = HELPERS.as_ref()?.current_num_threads() as u32 + 1;
    // SAFETY: a scope ends only when all its calls have.
    Some(unsafe { Executor::new(threads, run, null_mut()) })
}

unsafe extern "C" fn run(
    _: *mut c_void,
    task: unsafe extern "C" fn(*const c_void),
    argument: *const c_void,
) {
    let argument = argument.expose_provenance();
    // SAFETY: a task is made to be called with its argument, on any thread.
    let work = move || unsafe { task(std::ptr::with_exposed_provenance(argument)) };
    if let Some(helpers) = &*HELPERS {
        helpers.in_place_scope(|scope| {
            scope.spawn_broadcast(move |_, _| work());
            work();
        });
    }
}
