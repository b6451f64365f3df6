//! The functions of EGL 1.4. Those for windows, pixmaps and OpenVG give the error that says so.

use std::cell::Cell;
use std::ffi::{c_char, c_void};

use khronos_egl::{self as egl, Boolean, Enum, Int};
use rastrum_gl::{Context, Framebuffer};

use crate::display::{self, Object, Result, initialised};
use crate::{configs, threads};

type Display = *const c_void;
/// A configuration, a context or a surface.
type Handle = usize;

// From `EGL_KHR_create_context`, where they differ from EGL 1.5's.
const CONTEXT_FLAGS: Int = 0x30FC;
const RESET_NOTIFICATION_STRATEGY: Int = 0x31BD;
const DEBUG_BIT: Int = 1;

thread_local!(static ERROR: Cell<Int> = const { Cell::new(egl::SUCCESS) });

/// Declares the functions, whose bodies give a `Result`, and the list of their addresses.
macro_rules! functions {
    ($(fn $name:ident($($parameter:tt: $kind:ty),*) -> $result:ty $body:block)*) => {
        $(#[allow(non_snake_case, unused_unsafe, clippy::redundant_closure_call)]
        unsafe extern "C" fn $name($($parameter: $kind),*) -> $result {
            // SAFETY: the program's pointers are as EGL says.
            let result: Result<$result> = (|| unsafe { $body })();
            ERROR.set(result.err().unwrap_or(egl::SUCCESS));
            result.unwrap_or_default()
        })*

        pub fn address(name: &[u8]) -> Option<*const c_void> {
            $(if name == stringify!($name).as_bytes() {
                return Some($name as _);
            })*
            (name == b"eglGetError").then_some(get_error as _)
        }
    };
}

extern "C" fn get_error() -> Int {
    ERROR.replace(egl::SUCCESS)
}

/// The pairs of a list that is null, or ends in `EGL_NONE`.
unsafe fn pairs(list: *const Int) -> Vec<[Int; 2]> {
    // SAFETY: the caller's promise.
    unsafe {
        (0..)
            .step_by(2)
            .take_while(|&at| !list.is_null() && *list.add(at) != egl::NONE)
            .map(|at| [*list.add(at), *list.add(at + 1)])
            .collect()
    }
}

unsafe fn give<T>(out: *mut T, value: T) -> Result<Boolean> {
    // SAFETY: the caller's promise that it is null or valid.
    *unsafe { out.as_mut() }.ok_or(egl::BAD_PARAMETER)? = value;
    Ok(egl::TRUE)
}

unsafe fn give_configs(
    mut ids: Vec<Int>,
    out: *mut Handle,
    room: Int,
    count: *mut Int,
) -> Result<Boolean> {
    // SAFETY: the caller's promise that there is so much room.
    unsafe {
        if !out.is_null() {
            ids.truncate(room.max(0) as usize);
            ids.iter().enumerate().for_each(|(at, &id)| out.add(at).write(id as Handle));
        }
        give(count, ids.len() as Int)
    }
}

fn config_id(config: Handle) -> Result<Int> {
    Int::try_from(config).ok().filter(|id| configs::IDS.contains(id)).ok_or(egl::BAD_CONFIG)
}

fn finish() -> Result<Boolean> {
    // SAFETY: it takes no pointer.
    unsafe { rastrum_gl::functions::glFinish() };
    Ok(egl::TRUE)
}

functions! {
    fn eglInitialize(display: Display, major: *mut Int, minor: *mut Int) -> Boolean {
        display::lock(display)?.is_initialised = true;
        _ = (give(major, 1), give(minor, 4));
        Ok(egl::TRUE)
    }

    fn eglTerminate(display: Display) -> Boolean {
        let mut display = display::lock(display)?;
        (display.is_initialised, display.contexts, display.surfaces) = Default::default();
        Ok(egl::TRUE)
    }

    fn eglQueryString(display: Display, name: Int) -> *const c_char {
        // With no display, these are the extensions of the client, to which libglvnd adds the platforms.
        if display.is_null() && name == egl::EXTENSIONS {
            return Ok(c"EGL_EXT_client_extensions EGL_EXT_platform_base".as_ptr());
        }
        drop(initialised(display)?);
        Ok(match name {
            egl::VENDOR => c"rastrum",
            egl::VERSION => c"1.4 rastrum",
            egl::CLIENT_APIS => c"OpenGL",
            egl::EXTENSIONS => c"EGL_KHR_create_context EGL_KHR_get_all_proc_addresses",
            _ => return Err(egl::BAD_PARAMETER),
        }
        .as_ptr())
    }

    fn eglBindAPI(api: Enum) -> Boolean {
        if api == egl::OPENGL_API { Ok(egl::TRUE) } else { Err(egl::BAD_PARAMETER) }
    }

    fn eglGetConfigs(display: Display, out: *mut Handle, room: Int, count: *mut Int) -> Boolean {
        drop(initialised(display)?);
        give_configs(configs::IDS.collect(), out, room, count)
    }

    fn eglChooseConfig(display: Display, wishes: *const Int, out: *mut Handle, room: Int, count: *mut Int) -> Boolean {
        drop(initialised(display)?);
        give_configs(configs::choose(&pairs(wishes))?, out, room, count)
    }

    fn eglGetConfigAttrib(display: Display, config: Handle, name: Int, out: *mut Int) -> Boolean {
        drop(initialised(display)?);
        give(out, configs::attribute(config_id(config)?, name)?)
    }

    fn eglCreateContext(display: Display, config: Handle, sharing: Handle, attributes: *const Int) -> Handle {
        let (mut display, id, mut version) = (initialised(display)?, config_id(config)?, [1, 0]);
        for pair in pairs(attributes) {
            match pair {
                [egl::CONTEXT_MAJOR_VERSION, number] => version[0] = number,
                [egl::CONTEXT_MINOR_VERSION, number] => version[1] = number,
                [CONTEXT_FLAGS, 0 | DEBUG_BIT] | [egl::CONTEXT_OPENGL_PROFILE_MASK, _] | [RESET_NOTIFICATION_STRATEGY, egl::NO_RESET_NOTIFICATION] => {}
                [CONTEXT_FLAGS | RESET_NOTIFICATION_STRATEGY, _] => return Err(egl::BAD_MATCH),
                _ => return Err(egl::BAD_ATTRIBUTE),
            }
        }
        if version > [1, 5] {
            return Err(egl::BAD_MATCH);
        }
        let sharing = (sharing != 0).then(|| display.context(sharing)).transpose()?;
        let mut context = Context::sharing_with(sharing.map(|other| other.pointer())).map_err(|_| egl::BAD_ALLOC)?;
        context.set_executor(threads::executor());
        let handle = display.new_handle();
        display.contexts.insert(handle, Object::new(id, [0; 2], context));
        Ok(handle)
    }

    fn eglDestroyContext(display: Display, context: Handle) -> Boolean {
        initialised(display)?.contexts.remove(&context).map(|_| egl::TRUE).ok_or(egl::BAD_CONTEXT)
    }

    fn eglQueryContext(display: Display, context: Handle, name: Int, out: *mut Int) -> Boolean {
        let id = initialised(display)?.context(context)?.config;
        give(out, match name {
            egl::CONFIG_ID => id,
            egl::CONTEXT_CLIENT_TYPE => egl::OPENGL_API as Int,
            egl::CONTEXT_CLIENT_VERSION => 1,
            egl::RENDER_BUFFER => egl::BACK_BUFFER,
            _ => return Err(egl::BAD_ATTRIBUTE),
        })
    }

    fn eglCreatePbufferSurface(display: Display, config: Handle, attributes: *const Int) -> Handle {
        let (mut display, id, mut size) = (initialised(display)?, config_id(config)?, [0; 2]);
        for pair in pairs(attributes) {
            match pair {
                [egl::WIDTH | egl::HEIGHT, ..0] => return Err(egl::BAD_PARAMETER),
                [egl::WIDTH, width] => size[0] = width,
                [egl::HEIGHT, height] => size[1] = height,
                [egl::LARGEST_PBUFFER, _] | [egl::TEXTURE_FORMAT | egl::TEXTURE_TARGET, egl::NO_TEXTURE] | [egl::MIPMAP_TEXTURE, 0] => {}
                _ => return Err(egl::BAD_ATTRIBUTE),
            }
        }
        let framebuffer = Framebuffer::new(configs::config(id), size.map(|side| side.max(1) as u32)).map_err(|_| egl::BAD_ALLOC)?;
        let handle = display.new_handle();
        display.surfaces.insert(handle, Object::new(id, size, framebuffer));
        Ok(handle)
    }

    fn eglDestroySurface(display: Display, surface: Handle) -> Boolean {
        initialised(display)?.surfaces.remove(&surface).map(|_| egl::TRUE).ok_or(egl::BAD_SURFACE)
    }

    fn eglQuerySurface(display: Display, surface: Handle, name: Int, out: *mut Int) -> Boolean {
        let display = initialised(display)?;
        let surface = display.surface(surface)?;
        give(out, match name {
            egl::CONFIG_ID => surface.config,
            egl::WIDTH => surface.size[0],
            egl::HEIGHT => surface.size[1],
            egl::RENDER_BUFFER => egl::BACK_BUFFER,
            egl::SWAP_BEHAVIOR => egl::BUFFER_PRESERVED,
            egl::MULTISAMPLE_RESOLVE => egl::MULTISAMPLE_RESOLVE_DEFAULT,
            egl::TEXTURE_FORMAT | egl::TEXTURE_TARGET => egl::NO_TEXTURE,
            egl::LARGEST_PBUFFER | egl::MIPMAP_TEXTURE | egl::MIPMAP_LEVEL => 0,
            egl::HORIZONTAL_RESOLUTION | egl::VERTICAL_RESOLUTION | egl::PIXEL_ASPECT_RATIO => egl::UNKNOWN,
            _ => return Err(egl::BAD_ATTRIBUTE),
        })
    }

    fn eglMakeCurrent(display: Display, draw: Handle, read: Handle, context: Handle) -> Boolean {
        if [draw, read, context] == [0; 3] {
            display::lock(display).map(|_guard| display::release())?;
        } else {
            initialised(display)?.make_current(context, [draw, read])?;
        }
        Ok(egl::TRUE)
    }

    fn eglReleaseThread() -> Boolean {
        Ok(eglMakeCurrent(display::handle(), 0, 0, 0))
    }

    fn eglSwapBuffers(display: Display, surface: Handle) -> Boolean {
        initialised(display)?.surface(surface)?;
        finish()
    }

    fn eglWaitClient() -> Boolean {
        finish()
    }

    fn eglWaitGL() -> Boolean {
        finish()
    }

    fn eglWaitNative(engine: Int) -> Boolean {
        if engine == egl::CORE_NATIVE_ENGINE { Ok(egl::TRUE) } else { Err(egl::BAD_PARAMETER) }
    }

    fn eglSwapInterval(display: Display, _: Int) -> Boolean {
        initialised(display).map(|_| egl::TRUE)
    }

    fn eglSurfaceAttrib(_: Display, _: Handle, _: Int, _: Int) -> Boolean {
        Err(egl::BAD_MATCH)
    }

    fn eglCreateWindowSurface(_: Display, _: Handle, _: usize, _: *const Int) -> Handle {
        Err(egl::BAD_NATIVE_WINDOW)
    }

    fn eglCreatePixmapSurface(_: Display, _: Handle, _: usize, _: *const Int) -> Handle {
        Err(egl::BAD_NATIVE_PIXMAP)
    }

    fn eglCopyBuffers(_: Display, _: Handle, _: usize) -> Boolean {
        Err(egl::BAD_NATIVE_PIXMAP)
    }

    fn eglCreatePbufferFromClientBuffer(_: Display, _: Enum, _: usize, _: Handle, _: *const Int) -> Handle {
        Err(egl::BAD_PARAMETER)
    }

    fn eglBindTexImage(_: Display, _: Handle, _: Int) -> Boolean {
        Err(egl::BAD_MATCH)
    }

    fn eglReleaseTexImage(_: Display, _: Handle, _: Int) -> Boolean {
        Err(egl::BAD_MATCH)
    }
}
