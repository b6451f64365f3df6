//! The functions of `GL/gl.h` and `GL/osmesa.h`, over the embedder's allocator.

#![no_std]

extern crate opengl;

use core::alloc::{GlobalAlloc, Layout};
use core::ffi::c_void;

type Allocate = unsafe extern "C" fn(size: usize, alignment: usize) -> *mut c_void;
type Release = unsafe extern "C" fn(memory: *mut c_void, size: usize);

#[cfg(feature = "libc")]
mod libc {
    use core::ffi::c_void;

    #[link(name = "c")]
    unsafe extern "C" {
        safe fn aligned_alloc(alignment: usize, size: usize) -> *mut c_void;
        fn free(memory: *mut c_void);
        pub safe fn abort() -> !;
    }

    pub extern "C" fn allocate(size: usize, alignment: usize) -> *mut c_void {
        let alignment = alignment.max(size_of::<usize>());
        aligned_alloc(alignment, size.next_multiple_of(alignment))
    }

    pub unsafe extern "C" fn release(memory: *mut c_void, _: usize) {
        // SAFETY: it came from `allocate`.
        unsafe { free(memory) }
    }
}

static mut FUNCTIONS: Option<(Allocate, Release)> = cfg_select! {
    feature = "libc" => Some((libc::allocate, libc::release)),
    _ => None,
};

/// Names the allocator.
///
/// # Safety
/// No context may exist, and no other thread may be in the library.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rastrum_gl_set_allocator(
    allocate: Option<Allocate>,
    release: Option<Release>,
) {
    // SAFETY: the caller's promise.
    unsafe { FUNCTIONS = allocate.zip(release) }
}

struct Embedder;

#[global_allocator]
static ALLOCATOR: Embedder = Embedder;

// SAFETY: the header asks of the two functions what this trait does, and they stay as they are while
// anything is allocated.
unsafe impl GlobalAlloc for Embedder {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        unsafe {
            FUNCTIONS.map_or(core::ptr::null_mut(), |(allocate, _)| {
                allocate(layout.size(), layout.align()).cast()
            })
        }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { FUNCTIONS.map_or((), |(_, release)| release(memory.cast(), layout.size())) }
    }
}

/// No call is meant to get here.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    cfg_select! {
        feature = "libc" => libc::abort(),
        _ => loop {
            core::hint::spin_loop();
        },
    }
}
