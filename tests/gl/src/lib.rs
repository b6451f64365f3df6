//! What the tests and the fuzz target of OpenGL share.

#![allow(unsafe_code)]

mod allocator;
mod sequence;

use std::ptr::NonNull;

pub use allocator::{Limited, fail_after};
use rastrum_gl::functions::glReadPixels;
use rastrum_gl::{Config, Context, Framebuffer, gl, make_current, release_current};
pub use sequence::run_sequence;

/// Runs `work` with a context that `set_up` has seen, and gives the pixels, from the lowest row up.
pub fn drawn(
    config: Config,
    size: [u32; 2],
    set_up: impl FnOnce(&mut Context),
    work: impl FnOnce(),
) -> Vec<[u8; 4]> {
    let (mut context, mut framebuffer) =
        (Context::new().unwrap(), Framebuffer::new(config, size).unwrap());
    let mut pixels = vec![[0; 4]; (size[0] * size[1]) as usize];
    set_up(&mut context);
    let (framebuffer, mut reader) = (NonNull::from(&mut framebuffer), Context::new().unwrap());
    // SAFETY: all three outlive their use, and there is room for the pixels.
    unsafe {
        make_current((&mut context).into(), framebuffer, framebuffer);
        work();
        // Another context reads them, whatever state the first is left in.
        make_current((&mut reader).into(), framebuffer, framebuffer);
        glReadPixels(
            0,
            0,
            size[0] as i32,
            size[1] as i32,
            gl::RGBA,
            gl::UNSIGNED_BYTE,
            pixels.as_mut_ptr().cast(),
        );
        release_current();
    }
    pixels
}
