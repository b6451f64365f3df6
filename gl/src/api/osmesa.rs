//! The calls of Mesa's `GL/osmesa.h`, by which a C program makes a context over its own buffer.
//!
//! # Safety
//! A context is null or one that has not been destroyed, and other pointers are as that header says.

#![allow(non_snake_case, clippy::missing_safety_doc)]

use alloc::boxed::Box;
use core::ffi::{CStr, c_char, c_void};
use core::ptr::{NonNull, null_mut};

use super::Sink;
use super::current::{current, enter};
use crate::error::{Error, Result};
use crate::{
    Config, Context, Executor, Framebuffer, MAX_SIZE, PixelFormat, gl, heap, make_current,
    release_current,
};

const FORMATS: [(u32, PixelFormat); 4] = [
    (gl::RGBA, PixelFormat::Rgba),
    (1, PixelFormat::Bgra),
    (2, PixelFormat::Argb),
    (5, PixelFormat::Rgb565),
];
const ROW_LENGTH: i32 = 0x10;
const Y_UP: i32 = 0x11;
const WIDTH: i32 = 0x20;
const HEIGHT: i32 = 0x21;
const FORMAT: i32 = 0x22;
const TYPE: i32 = 0x23;
const MAX_WIDTH: i32 = 0x24;
const MAX_HEIGHT: i32 = 0x25;
const DEPTH_BITS: i32 = 0x30;
const STENCIL_BITS: i32 = 0x31;
const ACCUM_BITS: i32 = 0x32;
const PROFILE: i32 = 0x33;
const COMPATIBILITY_PROFILE: i32 = 0x35;
const MAJOR_VERSION: i32 = 0x36;
const MINOR_VERSION: i32 = 0x37;
/// An attribute of our own.
const SAMPLES: i32 = gl::SAMPLES as i32;

/// What an `OSMesaContext` points to. The context comes first, so the current one leads to this.
#[repr(C)]
pub struct OffScreen {
    context: Context,
    format: u32,
    config: Config,
    framebuffer: Option<Framebuffer>,
    pixels: *mut c_void,
    /// In pixels. Zero stands for the width.
    row_length: usize,
    is_y_up: bool,
}

impl OffScreen {
    fn size(&self) -> [u32; 2] {
        self.framebuffer.as_ref().map_or([0; 2], Framebuffer::size)
    }

    fn kind(&self) -> u32 {
        if self.config.format == PixelFormat::Rgb565 {
            gl::UNSIGNED_SHORT_5_6_5
        } else {
            gl::UNSIGNED_BYTE
        }
    }

    /// Points the framebuffer at the caller's pixels.
    unsafe fn attach(&mut self) {
        if let (Some(framebuffer), Some(pixels)) =
            (&mut self.framebuffer, NonNull::new(self.pixels.cast()))
        {
            // A program may set the length of its rows before it makes a narrower buffer current.
            let row_length = self.row_length.max(framebuffer.size()[0] as usize);
            // SAFETY: the caller of `OSMesaMakeCurrent` vouched for such rows.
            unsafe { framebuffer.attach(pixels, row_length, self.is_y_up) }
        }
    }
}

/// The current context, with its drawing finished.
unsafe fn finished<'a>() -> Option<&'a mut OffScreen> {
    // SAFETY: a program that uses these calls makes no other kind of context current.
    unsafe {
        enter(Context::flush);
        current().cast::<OffScreen>().as_mut()
    }
}

unsafe fn create(format: u32, config: Config, sharing: *mut OffScreen) -> Result<*mut OffScreen> {
    let &(_, pixel_format) =
        FORMATS.iter().find(|own| own.0 == format).ok_or(Error::InvalidEnum)?;
    // SAFETY: the caller's promise.
    let context = unsafe { Context::sharing_with(NonNull::new(sharing.cast())) }?;
    let config = Config { format: pixel_format, ..config };
    let own = OffScreen {
        context,
        format,
        config,
        framebuffer: None,
        pixels: null_mut(),
        row_length: 0,
        is_y_up: true,
    };
    Ok(Box::into_raw(heap::boxed(own)?).cast())
}

/// Declares the functions, and the list of their addresses.
macro_rules! functions {
    ($($(#[$doc:meta])* fn $name:ident($($parameter:ident: $kind:ty),*) $(-> $result:ty)? $body:block)*) => {
        $($(#[$doc])*
        #[allow(unused_unsafe)]
        #[cfg_attr(feature = "export", unsafe(no_mangle))]
        pub unsafe extern "system" fn $name($($parameter: $kind),*) $(-> $result)? {
            // SAFETY: the rule at the top of this module.
            unsafe { $body }
        })*

        const FUNCTIONS: &[(&str, *const c_void)] = &[$((stringify!($name), $name as _)),*];
    };
}

functions! {
    /// A context with depth and stencil, or null.
    fn OSMesaCreateContext(format: u32, sharing: *mut OffScreen) -> *mut OffScreen {
        OSMesaCreateContextExt(format, 24, 8, 0, sharing)
    }

    /// A context with the buffers whose bits are not zero, or null.
    fn OSMesaCreateContextExt(format: u32, depth: i32, stencil: i32, accumulation: i32, sharing: *mut OffScreen) -> *mut OffScreen {
        let list = [FORMAT, format as i32, DEPTH_BITS, depth, STENCIL_BITS, stencil, ACCUM_BITS, accumulation, 0];
        OSMesaCreateContextAttribs(list.as_ptr(), sharing)
    }

    /// A context with the attributes of a list that ends in zero, or null.
    fn OSMesaCreateContextAttribs(list: *const i32, sharing: *mut OffScreen) -> *mut OffScreen {
        let list = super::Source::new(list);
        let (mut format, mut config, mut version) = (gl::RGBA, Config::default(), [1, 0]);
        for at in (0..).step_by(2).take_while(|&at| list.number(at) != 0.0) {
            match [at, at + 1].map(|at| list.number(at) as i32) {
                [FORMAT, name] => format = name as u32,
                [DEPTH_BITS, bits @ 0..=32] => config.has_depth = bits > 0,
                [STENCIL_BITS, bits @ 0..=8] => config.has_stencil = bits > 0,
                [ACCUM_BITS, bits @ 0..=64] => config.has_accumulation = bits > 0,
                [SAMPLES, count @ 0..=4] => config.has_samples = count > 1,
                [MAJOR_VERSION, number] => version[0] = number,
                [MINOR_VERSION, number] => version[1] = number,
                [PROFILE, COMPATIBILITY_PROFILE] => {}
                _ => return null_mut(),
            }
        }
        if version > [1, 5] { null_mut() } else { create(format, config, sharing).unwrap_or_default() }
    }

    /// Frees a context. What it has not finished is dropped, as its buffer may be gone.
    fn OSMesaDestroyContext(own: *mut OffScreen) {
        if current() == own.cast() {
            enter(|context| {
                context.recording.restart();
                Ok(())
            });
            release_current();
        }
        if !own.is_null() {
            drop(Box::from_raw(own));
        }
    }

    /// Draws into `pixels` from now on. With a null context and buffer, leaves none current.
    fn OSMesaMakeCurrent(own: *mut OffScreen, pixels: *mut c_void, kind: u32, width: i32, height: i32) -> u8 {
        if own.is_null() {
            if pixels.is_null() {
                release_current();
            }
            return pixels.is_null().into();
        }
        let (size, config) = ([width as u32, height as u32], (*own).config);
        if pixels.is_null() || kind != (*own).kind() || !pixels.addr().is_multiple_of(config.format.bytes()) {
            return gl::FALSE;
        }
        let is_resized = (*own).framebuffer.is_none() || (*own).size() != size;
        let Ok(resized) = is_resized.then(|| Framebuffer::without_pixels(config, size)).transpose() else {
            return gl::FALSE;
        };
        release_current();
        if resized.is_some() {
            (*own).framebuffer = resized;
        }
        (*own).pixels = pixels;
        (*own).attach();
        let Some(framebuffer) = (*own).framebuffer.as_mut().map(NonNull::from) else { return gl::FALSE };
        make_current(NonNull::new_unchecked(own).cast(), framebuffer, framebuffer);
        gl::TRUE
    }

    /// The current context, or null.
    fn OSMesaGetCurrentContext() -> *mut OffScreen {
        current().cast()
    }

    /// Sets `OSMESA_ROW_LENGTH` or `OSMESA_Y_UP`.
    fn OSMesaPixelStore(name: i32, value: i32) {
        let Some(own) = finished() else { return };
        match (name, value) {
            (ROW_LENGTH, 0..) => own.row_length = value as usize,
            (ROW_LENGTH, _) => return own.context.note(Err(Error::InvalidValue)),
            (Y_UP, _) => own.is_y_up = value != 0,
            _ => return own.context.note(Err(Error::InvalidEnum)),
        }
        own.attach();
        if let Some(framebuffer) = own.framebuffer.as_mut().map(NonNull::from) {
            make_current(NonNull::from(own).cast(), framebuffer, framebuffer);
        }
    }

    /// Says something of the current context's buffer.
    fn OSMesaGetIntegerv(name: i32, value: *mut i32) {
        let own = current().cast::<OffScreen>().as_ref();
        let found = match (name, own) {
            (MAX_WIDTH | MAX_HEIGHT, _) => MAX_SIZE,
            (_, None) => 0,
            (WIDTH | HEIGHT, Some(own)) => own.size()[usize::from(name == HEIGHT)],
            (FORMAT, Some(own)) => own.format,
            (TYPE, Some(own)) => own.kind(),
            (ROW_LENGTH, Some(own)) => own.row_length as u32,
            (Y_UP, Some(own)) => own.is_y_up.into(),
            _ => return enter(|_| Err(Error::InvalidEnum)),
        };
        Sink::new(value).set(0, found.into());
    }

    /// Gives the depths, as `float`s with the lowest row first.
    fn OSMesaGetDepthBuffer(own: *mut OffScreen, width: *mut i32, height: *mut i32, bytes: *mut i32, depths: *mut *mut c_void) -> u8 {
        finished();
        let Some(own) = own.as_ref().filter(|own| own.config.has_depth && !own.config.has_samples) else { return gl::FALSE };
        let first = own.framebuffer.as_ref().map_or(null_mut(), |own| own.depths().as_ptr().cast_mut().cast());
        describe([width, height, bytes], depths, own.size(), 4, first)
    }

    /// Gives the buffer that was made current.
    fn OSMesaGetColorBuffer(own: *mut OffScreen, width: *mut i32, height: *mut i32, format: *mut i32, pixels: *mut *mut c_void) -> u8 {
        finished();
        own.as_ref().map_or(gl::FALSE, |own| describe([width, height, format], pixels, own.size(), own.format, own.pixels))
    }

    /// One of these functions or of OpenGL's, or null.
    fn OSMesaGetProcAddress(name: *const c_char) -> *const c_void {
        if name.is_null() {
            return null_mut();
        }
        let name = CStr::from_ptr(name).to_bytes();
        FUNCTIONS.iter().find(|own| own.0.as_bytes() == name).map_or_else(|| super::proc_address(name), |own| own.1)
    }

    /// Shares a context's drawing among an executor's threads, or with null stops that.
    fn rastrum_gl_set_executor(own: *mut OffScreen, executor: *const Executor) {
        if let Some(own) = own.as_mut() {
            own.context.set_executor(executor.as_ref().copied());
        }
    }
}

unsafe fn describe(
    numbers: [*mut i32; 3],
    pointer: *mut *mut c_void,
    [width, height]: [u32; 2],
    kind: u32,
    first: *mut c_void,
) -> u8 {
    // SAFETY: the rule at the top of this module.
    unsafe {
        numbers
            .into_iter()
            .zip([width, height, kind])
            .for_each(|(to, value)| Sink::new(to).set(0, value.into()));
        _ = Sink::new(pointer.cast::<u8>()).pointer(first);
    }
    (!first.is_null()).into()
}
