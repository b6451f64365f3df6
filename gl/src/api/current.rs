//! The current context, and its framebuffers.

use core::ptr::{NonNull, null_mut};

use rastrum_core::math::Rect;

use crate::error::Result;
use crate::{Config, Context, Framebuffer};

#[cfg(feature = "thread-local")]
mod slot {
    use super::*;

    std::thread_local!(static CURRENT: core::cell::Cell<*mut Context> = const { core::cell::Cell::new(null_mut()) });

    #[inline(always)]
    pub fn get() -> *mut Context {
        CURRENT.get()
    }

    pub fn set(context: *mut Context) {
        CURRENT.set(context);
    }
}

#[cfg(not(feature = "thread-local"))]
mod slot {
    use core::sync::atomic::{AtomicPtr, Ordering};

    use super::*;

    static CURRENT: AtomicPtr<Context> = AtomicPtr::new(null_mut());

    #[inline(always)]
    pub fn get() -> *mut Context {
        CURRENT.load(Ordering::Acquire)
    }

    pub fn set(context: *mut Context) {
        CURRENT.store(context, Ordering::Release);
    }
}

pub(super) use slot::get as current;

/// Runs a command on the current context, and keeps its error.
///
/// # Safety
/// No other call may be using that context.
#[inline(always)]
pub(super) unsafe fn enter<R: Default>(command: impl FnOnce(&mut Context) -> Result<R>) -> R {
    // SAFETY: whoever made it current vouched that it lives, and the caller that it is free.
    let Some(context) = (unsafe { current().as_mut() }) else { return R::default() };
    // SAFETY: the context outlives this call.
    let _guard = unsafe { context.objects.lock() };
    let result = command(context);
    context.note(result)
}

/// Finishes the drawing of the context that is current, and puts another in its place.
///
/// Each thread has its own with the feature `thread-local`. Otherwise the program has one.
///
/// # Safety
/// The context and the framebuffers must stay where they are until they are
/// [released](release_current). Meanwhile nothing else may use them during a call of OpenGL.
pub unsafe fn make_current(
    context: NonNull<Context>,
    draw: NonNull<Framebuffer>,
    read: NonNull<Framebuffer>,
) {
    // SAFETY: the caller's promise.
    unsafe {
        release_current();
        slot::set(context.as_ptr());
        enter(|context| {
            let is_first = !context.surfaces.has_been_current;
            context.surfaces =
                Surfaces { draw: Some(draw), read: Some(read), has_been_current: true };
            context.prepared.is_valid = false;
            if is_first {
                let whole = context.surfaces.bounds();
                let whole = [0, 0, whole.right, whole.bottom];
                (context.state.viewport.area, context.state.scissor) = (whole, whole);
            }
            Ok(())
        });
    }
}

/// Finishes the drawing of the context that is current, and leaves none.
///
/// # Safety
/// No call may be using that context.
pub unsafe fn release_current() {
    // SAFETY: the caller's promise.
    unsafe {
        enter(|context| {
            let result = context.flush();
            (context.surfaces.draw, context.surfaces.read) = (None, None);
            result
        });
    }
    slot::set(null_mut());
}

/// The framebuffers of a context that is current.
#[derive(Default)]
pub struct Surfaces {
    draw: Option<NonNull<Framebuffer>>,
    read: Option<NonNull<Framebuffer>>,
    has_been_current: bool,
}

impl Surfaces {
    pub fn draw(&mut self) -> Option<&mut Framebuffer> {
        // SAFETY: the promise of `make_current`. The two may be one, but only one is lent at a time.
        Some(unsafe { self.draw?.as_mut() })
    }

    pub fn read(&self) -> Option<&Framebuffer> {
        // SAFETY: as above.
        Some(unsafe { self.read?.as_ref() })
    }

    fn drawn(&self) -> Option<&Framebuffer> {
        // SAFETY: as above.
        Some(unsafe { self.draw?.as_ref() })
    }

    /// Of the one that is drawn to.
    pub fn config(&self) -> Config {
        self.drawn().map(Framebuffer::config).unwrap_or_default()
    }

    /// Likewise.
    pub fn bounds(&self) -> Rect {
        self.drawn().map_or(Rect::new(0, 0, 0, 0), Framebuffer::bounds)
    }
}
