//! What happens if the library has a bug. No input is meant to get here.

use core::ffi::c_char;
use core::sync::atomic::{AtomicPtr, Ordering};

/// Is told where the library failed. `file` has `file_len` bytes, and no zero after them.
pub type PanicHandler =
    Option<unsafe extern "C" fn(file: *const c_char, file_len: usize, line: u32)>;

static HANDLER: AtomicPtr<()> = AtomicPtr::new(core::ptr::null_mut());

/// Sets the function that is called if the library finds a bug in itself, or null for none. It need
/// not return. If it does, the library calls `abort`, or without an operating system spins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rastrum_set_panic_handler(handler: PanicHandler) {
    HANDLER.store(handler.map_or(core::ptr::null_mut(), |own| own as *mut ()), Ordering::Release);
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    let (file, line) = info.location().map_or(("", 0), |place| (place.file(), place.line()));
    // SAFETY: only a `PanicHandler` is ever stored, and whoever set it vouched for it.
    unsafe {
        let stored = HANDLER.load(Ordering::Acquire);
        if let Some(handler) = core::mem::transmute::<*mut (), PanicHandler>(stored) {
            handler(file.as_ptr().cast(), file.len(), line);
        }
    }
    halt()
}

#[cfg(any(unix, windows))]
fn halt() -> ! {
    #[cfg_attr(unix, link(name = "c"))]
    #[cfg_attr(windows, link(name = "msvcrt"))]
    unsafe extern "C" {
        /// cbindgen:ignore
        safe fn abort() -> !;
    }
    abort()
}

#[cfg(not(any(unix, windows)))]
fn halt() -> ! {
    loop {
        core::hint::spin_loop();
    }
}
