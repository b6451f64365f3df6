//! The buffers that llvmpipe draws into.

use rastrum_opengl::Context;
use rastrum_opengl::gl::{self, types::*};

/// A colour and a depth buffer.
pub struct Framebuffer<'a> {
    gl: &'a Context,
    name: GLuint,
    renderbuffers: [GLuint; 2],
    size: [GLsizei; 2],
}

impl<'a> Framebuffer<'a> {
    /// Makes one and binds it. Zero samples is OpenGL's word for plain pixels.
    pub fn new(gl: &'a Context, size: [u32; 2], samples: u32) -> Self {
        let size @ [width, height] = size.map(|side| side as GLsizei);
        let (mut name, mut renderbuffers, kind) = (0, [0; 2], gl::RENDERBUFFER);
        let uses =
            [(gl::RGBA8, gl::COLOR_ATTACHMENT0), (gl::DEPTH_COMPONENT24, gl::DEPTH_ATTACHMENT)];
        // SAFETY: the context is current, and each pointer has room for the names asked for.
        unsafe {
            gl.GenFramebuffers(1, &mut name);
            gl.GenRenderbuffers(2, renderbuffers.as_mut_ptr());
            gl.BindFramebuffer(gl::FRAMEBUFFER, name);
            for (buffer, (format, attachment)) in renderbuffers.into_iter().zip(uses) {
                gl.BindRenderbuffer(kind, buffer);
                gl.RenderbufferStorageMultisample(kind, samples as GLsizei, format, width, height);
                gl.FramebufferRenderbuffer(gl::FRAMEBUFFER, attachment, kind, buffer);
            }
        }
        Self { gl, name, renderbuffers, size }
    }

    pub fn bind(&self, purpose: GLenum) {
        // SAFETY: the context is current.
        unsafe { self.gl.BindFramebuffer(purpose, self.name) }
    }

    /// Averages its samples into `picture`, and is drawn to again afterwards.
    pub fn resolve(&self, picture: &Self) {
        let ([right, top], colour) = (self.size, gl::COLOR_BUFFER_BIT);
        self.bind(gl::READ_FRAMEBUFFER);
        picture.bind(gl::DRAW_FRAMEBUFFER);
        // SAFETY: the context is current.
        unsafe { self.gl.BlitFramebuffer(0, 0, right, top, 0, 0, right, top, colour, gl::NEAREST) };
        self.bind(gl::DRAW_FRAMEBUFFER);
    }
}

impl Drop for Framebuffer<'_> {
    fn drop(&mut self) {
        // SAFETY: the context is current, and each pointer leads to as many names as it is said to.
        unsafe {
            self.gl.DeleteFramebuffers(1, &self.name);
            self.gl.DeleteRenderbuffers(2, self.renderbuffers.as_ptr());
        }
    }
}
