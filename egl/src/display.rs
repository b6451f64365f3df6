//! The display's contexts and surfaces, and which of them each thread has current.

use std::cell::{RefCell, UnsafeCell};
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::ptr::NonNull;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use khronos_egl as egl;
use rastrum_gl::{Context, Framebuffer};

/// The error is one of `eglGetError`.
pub type Result<T = ()> = std::result::Result<T, egl::Int>;

/// A context or a surface. It lives while it has a handle, or is current.
pub struct Object<T> {
    pub config: egl::Int,
    /// Of a surface, as it was asked for.
    pub size: [egl::Int; 2],
    inner: UnsafeCell<T>,
}

// SAFETY: only the thread that has one current reaches inside, and `make_current` allows one at a time.
unsafe impl<T> Send for Object<T> {}
// SAFETY: as above.
unsafe impl<T> Sync for Object<T> {}

impl<T> Object<T> {
    pub fn new(config: egl::Int, size: [egl::Int; 2], inner: T) -> Arc<Self> {
        Arc::new(Self { config, size, inner: UnsafeCell::new(inner) })
    }

    pub fn pointer(&self) -> NonNull<T> {
        NonNull::from(&self.inner).cast()
    }
}

/// Objects by their handles, which are numbers that are never used again.
pub type Objects<T> = BTreeMap<usize, Arc<Object<T>>>;

pub struct Display {
    pub is_initialised: bool,
    pub contexts: Objects<Context>,
    pub surfaces: Objects<Framebuffer>,
    last_handle: usize,
}

static DISPLAY: Mutex<Display> = Mutex::new(Display {
    is_initialised: false,
    contexts: BTreeMap::new(),
    surfaces: BTreeMap::new(),
    last_handle: 0,
});

/// A thread's context, and the surfaces to draw to and to read from.
struct Current(Arc<Object<Context>>, [Arc<Object<Framebuffer>>; 2]);

thread_local! {
    /// It has no destructor, since programs call EGL from `atexit`, after those have run.
    static CURRENT: ManuallyDrop<RefCell<Option<Current>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

pub fn handle() -> *const c_void {
    (&raw const DISPLAY).cast()
}

pub fn lock(display: *const c_void) -> Result<MutexGuard<'static, Display>> {
    if display == handle() {
        Ok(DISPLAY.lock().unwrap_or_else(PoisonError::into_inner))
    } else {
        Err(egl::BAD_DISPLAY)
    }
}

pub fn initialised(display: *const c_void) -> Result<MutexGuard<'static, Display>> {
    Some(lock(display)?).filter(|own| own.is_initialised).ok_or(egl::NOT_INITIALIZED)
}

/// Leaves this thread with no context.
pub fn release() {
    // SAFETY: this thread is here, and so in no call of OpenGL.
    unsafe { rastrum_gl::release_current() };
    CURRENT.with(|current| current.take());
}

impl Display {
    pub fn new_handle(&mut self) -> usize {
        self.last_handle += 1;
        self.last_handle
    }

    pub fn context(&self, handle: usize) -> Result<&Arc<Object<Context>>> {
        self.contexts.get(&handle).ok_or(egl::BAD_CONTEXT)
    }

    pub fn surface(&self, handle: usize) -> Result<&Arc<Object<Framebuffer>>> {
        self.surfaces.get(&handle).ok_or(egl::BAD_SURFACE)
    }

    pub fn make_current(&self, context: usize, [draw, read]: [usize; 2]) -> Result {
        if draw == 0 || read == 0 {
            return Err(egl::BAD_MATCH);
        }
        let (context, draw, read) =
            (self.context(context)?, self.surface(draw)?, self.surface(read)?);
        // An object that has more holders than its handle and this thread is another thread's.
        let is_free = CURRENT.with(|current| {
            let current = current.borrow();
            let own_context = current.iter().filter(|own| Arc::ptr_eq(&own.0, context)).count();
            let own = |surface| {
                current
                    .iter()
                    .flat_map(|own| &own.1)
                    .filter(|own| Arc::ptr_eq(own, surface))
                    .count()
            };
            Arc::strong_count(context) == 1 + own_context
                && [draw, read].iter().all(|it| Arc::strong_count(it) == 1 + own(it))
        });
        if !is_free {
            return Err(egl::BAD_ACCESS);
        }
        // SAFETY: they are this thread's alone, and `CURRENT` keeps them until they are released.
        unsafe { rastrum_gl::make_current(context.pointer(), draw.pointer(), read.pointer()) };
        let new = Current(context.clone(), [draw.clone(), read.clone()]);
        CURRENT.with(|current| current.replace(Some(new)));
        Ok(())
    }
}
