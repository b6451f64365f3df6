//! rastrum's OpenGL as an EGL vendor of libglvnd. It has one display, and pbuffers.
//!
//! This file is the interface of `glvnd/libeglabi.h`. `docs/opengl.md` says how to use the library.

#![allow(unsafe_code)]

mod configs;
mod display;
mod functions;
mod threads;

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::null;

use khronos_egl as egl;

const ABI_MAJOR_VERSION: u32 = 0;
/// From `EGL_MESA_platform_surfaceless`.
const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;
const PLATFORM_EXTENSIONS: c_int = 0;

/// The start of `__EGLapiImports`. The rest is optional, and libglvnd has zeroed it.
#[repr(C)]
pub struct Imports {
    platform_display: extern "C" fn(egl::Enum, *mut c_void, *const egl::Attrib) -> *const c_void,
    supports_api: extern "C" fn(egl::Enum) -> egl::Boolean,
    vendor_string: extern "C" fn(c_int) -> *const c_char,
    proc_address: unsafe extern "C" fn(*const c_char) -> *const c_void,
    dispatch_address: extern "C" fn(*const c_char) -> *const c_void,
    set_dispatch_index: extern "C" fn(*const c_char, c_int),
}

/// What libglvnd calls when it has loaded a vendor.
///
/// # Safety
/// `imports` must be its table for this vendor.
#[unsafe(no_mangle)]
#[allow(non_snake_case)]
pub unsafe extern "C" fn __egl_Main(
    version: u32,
    _exports: *const c_void,
    _vendor: *mut c_void,
    imports: *mut Imports,
) -> egl::Boolean {
    if version >> 16 != ABI_MAJOR_VERSION {
        return egl::FALSE;
    }
    // SAFETY: the caller's promise.
    unsafe {
        imports.write(Imports {
            platform_display,
            supports_api,
            vendor_string,
            proc_address,
            dispatch_address,
            set_dispatch_index,
        })
    };
    egl::TRUE
}

/// `eglGetDisplay(EGL_DEFAULT_DISPLAY)` comes with no platform.
extern "C" fn platform_display(
    platform: egl::Enum,
    native: *mut c_void,
    _: *const egl::Attrib,
) -> *const c_void {
    let is_ours =
        native.is_null() && [PLATFORM_SURFACELESS, egl::NONE as egl::Enum].contains(&platform);
    if is_ours { display::handle() } else { null() }
}

extern "C" fn supports_api(api: egl::Enum) -> egl::Boolean {
    (api == egl::OPENGL_API).into()
}

extern "C" fn vendor_string(name: c_int) -> *const c_char {
    if name == PLATFORM_EXTENSIONS { c"EGL_MESA_platform_surfaceless".as_ptr() } else { null() }
}

unsafe extern "C" fn proc_address(name: *const c_char) -> *const c_void {
    // SAFETY: libglvnd passes a C string.
    let name = unsafe { CStr::from_ptr(name) }.to_bytes();
    functions::address(name).unwrap_or_else(|| rastrum_gl::proc_address(name))
}

// These two serve the functions of EGL's extensions, and ours have none.
extern "C" fn dispatch_address(_: *const c_char) -> *const c_void {
    null()
}

extern "C" fn set_dispatch_index(_: *const c_char, _: c_int) {}
