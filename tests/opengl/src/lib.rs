//! A windowless OpenGL context on Mesa's llvmpipe, through EGL loaded at run time.

#![allow(unsafe_code)]

use std::env;
use std::ffi::CStr;
use std::ops::Deref;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use khronos_egl as egl;

/// OpenGL 3.3 with the compatibility profile, and a few extensions.
#[allow(missing_docs, unsafe_op_in_unsafe_fn, clippy::all, clippy::undocumented_unsafe_blocks)]
pub mod gl {
    include!(concat!(env!("OUT_DIR"), "/gl.rs"));
}

/// The environment variable that names the prefix of a Mesa to use in place of the system's.
pub const PREFIX_VARIABLE: &str = "MESA_PREFIX";

/// From the extension `EGL_MESA_platform_surfaceless`.
const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;

/// A context that is current on the thread that made it, and gives the OpenGL functions.
///
/// It has no default framebuffer: draw into a framebuffer object.
pub struct Context {
    functions: gl::Gl,
    /// None for the functions of another library.
    egl: Option<(egl::DynamicInstance<egl::EGL1_5>, egl::Display)>,
}

impl Context {
    /// Starts llvmpipe with so many rasterizing threads.
    ///
    /// # Safety
    /// Mesa takes its settings from the environment, which this changes: no other thread may be
    /// running. Nor may there be another `Context`.
    pub unsafe fn new(threads: usize) -> Result<Self> {
        // With no threads of its own, llvmpipe rasterizes on the caller's.
        let workers = if threads > 1 { threads } else { 0 };
        let prefix = env::var_os(PREFIX_VARIABLE).map(PathBuf::from);
        // SAFETY: the caller's promise.
        unsafe {
            env::set_var("LP_NUM_THREADS", workers.to_string());
            env::set_var("LIBGL_ALWAYS_SOFTWARE", "1");
            env::set_var("GALLIUM_DRIVER", "llvmpipe");
            if let Some(prefix) = &prefix {
                env::set_var("__EGL_VENDOR_LIBRARY_DIRS", prefix.join("share/glvnd/egl_vendor.d"));
            }
        }
        let library = prefix.map(|prefix| prefix.join("lib")).unwrap_or_default();
        let library = library.join("libEGL.so.1");
        // SAFETY: a library of this name implements EGL.
        let egl =
            unsafe { egl::DynamicInstance::<egl::EGL1_5>::load_required_from_filename(&library) }
                .with_context(|| format!("cannot load {}", library.display()))?;
        let display = make_current(&egl).context("EGL gives no windowless OpenGL context")?;
        let functions = gl::Gl::load_with(|name| {
            egl.get_proc_address(name).map_or(std::ptr::null(), |function| function as *const _)
        });
        let context = Self { functions, egl: Some((egl, display)) };
        let driver = context.driver();
        ensure!(driver.starts_with("llvmpipe"), "the driver is {driver}, not llvmpipe");
        Ok(context)
    }

    /// The functions of another library.
    ///
    /// # Safety
    /// Each must be null, or be what its name says.
    pub unsafe fn from_functions(address: impl Fn(&str) -> *const std::ffi::c_void) -> Self {
        Self { functions: gl::Gl::load_with(address), egl: None }
    }

    /// The driver's name and version.
    pub fn driver(&self) -> String {
        let text = |name| {
            // SAFETY: the context is current, and gives null or a static C string.
            unsafe {
                let text = self.GetString(name);
                if text.is_null() { c"unknown" } else { CStr::from_ptr(text.cast()) }
            }
            .to_string_lossy()
        };
        format!("{}, OpenGL {}", text(gl::RENDERER), text(gl::VERSION))
    }

    /// Fails if any call since the last check has.
    pub fn check(&self) -> Result<()> {
        // SAFETY: the context is current.
        let error = unsafe { self.GetError() };
        ensure!(error == gl::NO_ERROR, "OpenGL error {error:#06x}");
        Ok(())
    }
}

fn make_current(egl: &egl::DynamicInstance<egl::EGL1_5>) -> Result<egl::Display> {
    // SAFETY: the surfaceless platform takes the default display and no other.
    let display = unsafe {
        egl.get_platform_display(PLATFORM_SURFACELESS, egl::DEFAULT_DISPLAY, &[egl::ATTRIB_NONE])
    }?;
    egl.initialize(display)?;
    egl.bind_api(egl::OPENGL_API)?;
    let wanted =
        [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, egl::OPENGL_BIT, egl::NONE];
    let config = egl.choose_first_config(display, &wanted)?.context("no configuration")?;
    let version = [
        [egl::CONTEXT_MAJOR_VERSION, 3],
        [egl::CONTEXT_MINOR_VERSION, 3],
        [egl::CONTEXT_OPENGL_PROFILE_MASK, egl::CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT],
        [egl::NONE; 2],
    ];
    let context = egl.create_context(display, config, None, version.as_flattened())?;
    egl.make_current(display, None, None, Some(context))?;
    Ok(display)
}

impl Deref for Context {
    type Target = gl::Gl;

    fn deref(&self) -> &gl::Gl {
        &self.functions
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        if let Some((egl, display)) = &self.egl {
            _ = egl.make_current(*display, None, None, None);
            _ = egl.terminate(*display);
        }
    }
}
