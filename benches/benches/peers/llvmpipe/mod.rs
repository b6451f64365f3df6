//! Mesa's llvmpipe as a contender.
//!
//! All meshes share one static vertex and index buffer. Programs and textures are bound only when
//! they change, so that most draws are some uniforms and one call.

#![allow(unsafe_code)]

mod framebuffer;
mod program;

use std::mem::offset_of;
use std::ptr;

use anyhow::Result;
use framebuffer::Framebuffer;
use program::Program;
use rastrum::math::Rgba;
use rastrum::{Picture, SAMPLES, Vertex};
use rastrum_benches::workload::Technique;
use rastrum_benches::{Contender, Workload};
use rastrum_opengl::Context;
use rastrum_opengl::gl::{self, types::*};

/// Its objects stay bound, so a context has room for one of these at a time.
pub struct Llvmpipe<'a> {
    gl: &'a Context,
    workload: &'a Workload,
    /// Without a texture, with one, and for the last part.
    programs: [Program<'a>; 3],
    picture: Framebuffer<'a>,
    samples: Option<Framebuffer<'a>>,
    vertex_array: GLuint,
    buffers: [GLuint; 3],
    textures: Vec<GLuint>,
}

impl<'a> Llvmpipe<'a> {
    pub fn new(gl: &'a Context, workload: &'a Workload) -> Result<Self> {
        let program =
            |is_textured, technique| Program::new(gl, &workload.settings, is_textured, technique);
        let last = program(workload.pictures().last().flatten().is_some(), workload.technique)?;
        let mut llvmpipe = Self {
            gl,
            workload,
            programs: [program(false, Technique::Opaque)?, program(true, Technique::Opaque)?, last],
            picture: Framebuffer::new(gl, workload.size, 0),
            samples: (workload.technique == Technique::Multisampled)
                .then(|| Framebuffer::new(gl, workload.size, SAMPLES)),
            vertex_array: 0,
            buffers: [0; 3],
            textures: vec![0; workload.model.pictures.len()],
        };
        llvmpipe.set_state();
        llvmpipe.upload_meshes();
        llvmpipe.upload_textures();
        gl.check()?;
        Ok(llvmpipe)
    }

    fn set_state(&self) {
        let (gl, [width, height]) = (self.gl, self.workload.size.map(|side| side as GLsizei));
        let Rgba { r, g, b, a } = self.workload.settings.background;
        // SAFETY: the context is current.
        unsafe {
            gl.Viewport(0, 0, width, height);
            gl.ClearColor(r, g, b, a);
            gl.Enable(gl::DEPTH_TEST);
            gl.Enable(gl::CULL_FACE);
            // The program negates y, which reverses the winding.
            gl.FrontFace(gl::CW);
            match self.workload.technique {
                Technique::Additive => gl.BlendFunc(gl::SRC_ALPHA, gl::ONE),
                Technique::Glass => gl.BlendFuncSeparate(
                    gl::SRC_ALPHA,
                    gl::ONE_MINUS_SRC_ALPHA,
                    gl::ONE,
                    gl::ONE_MINUS_SRC_ALPHA,
                ),
                _ => gl.BlendFunc(gl::SRC_ALPHA, gl::ONE_MINUS_SRC_ALPHA),
            }
        }
    }

    fn upload_meshes(&mut self) {
        let (gl, model) = (self.gl, &self.workload.model);
        let triangles: Vec<_> =
            model.parts.iter().flat_map(|part| &part.triangles).copied().collect();
        let attributes = [
            (3, offset_of!(Vertex, position)),
            (3, offset_of!(Vertex, normal)),
            (2, offset_of!(Vertex, uv)),
        ];
        // SAFETY: the context is current, each pointer has room for the names asked for, and
        // attributes are offsets into a bound buffer.
        unsafe {
            gl.GenVertexArrays(1, &mut self.vertex_array);
            gl.GenBuffers(3, self.buffers.as_mut_ptr());
            gl.BindVertexArray(self.vertex_array);
            upload(gl, gl::ARRAY_BUFFER, self.buffers[0], &model.vertices);
            upload(gl, gl::ELEMENT_ARRAY_BUFFER, self.buffers[1], &triangles);
            for (index, (count, offset)) in (0..).zip(attributes) {
                let (stride, offset) =
                    (size_of::<Vertex>() as GLsizei, ptr::without_provenance(offset));
                gl.EnableVertexAttribArray(index);
                gl.VertexAttribPointer(index, count, gl::FLOAT, gl::FALSE, stride, offset);
            }
            if !model.tangents.is_empty() {
                upload(gl, gl::ARRAY_BUFFER, self.buffers[2], &model.tangents);
                gl.EnableVertexAttribArray(3);
                gl.VertexAttribPointer(3, 4, gl::FLOAT, gl::FALSE, 0, ptr::null());
            }
        }
    }

    fn upload_textures(&mut self) {
        let (gl, kind) = (self.gl, gl::TEXTURE_2D);
        for (number, picture) in self.workload.model.pictures.iter().enumerate() {
            let [width, height] = [picture.width(), picture.height()].map(|side| side as GLsizei);
            let (texels, format) = (self.workload.texels(number), gl::RGBA8 as GLint);
            let data = texels.as_ptr().cast();
            // SAFETY: the context is current, and `texels` holds four bytes for each texel.
            unsafe {
                gl.GenTextures(1, &mut self.textures[number]);
                gl.BindTexture(kind, self.textures[number]);
                gl.TexImage2D(kind, 0, format, width, height, 0, gl::RGBA, gl::UNSIGNED_BYTE, data);
                gl.GenerateMipmap(kind);
                gl.TexParameteri(kind, gl::TEXTURE_MIN_FILTER, gl::LINEAR_MIPMAP_LINEAR as GLint);
            }
        }
    }
}

fn upload<T>(gl: &Context, target: GLenum, buffer: GLuint, items: &[T]) {
    let size = size_of_val(items) as GLsizeiptr;
    // SAFETY: the context is current, and `size` is that of the slice.
    unsafe {
        gl.BindBuffer(target, buffer);
        gl.BufferData(target, size, items.as_ptr().cast(), gl::STATIC_DRAW);
    }
}

impl Contender for Llvmpipe<'_> {
    fn draw(&mut self) -> Result<()> {
        let (gl, workload) = (self.gl, self.workload);
        let parts = workload.model.parts.iter().zip(workload.pictures()).zip(workload.uniforms());
        let (mut bound, mut offset) = (None, 0);
        // SAFETY: the context is current, and the parts' indices follow each other in the bound buffer.
        unsafe {
            gl.DepthMask(gl::TRUE);
            gl.Clear(gl::COLOR_BUFFER_BIT | gl::DEPTH_BUFFER_BIT);
            gl.Disable(gl::BLEND);
            for (number, ((part, picture), uniforms)) in parts.enumerate() {
                let technique = workload.technique_of(number);
                if !technique.writes_depth() {
                    gl.DepthMask(gl::FALSE);
                    gl.Enable(gl::BLEND);
                }
                let kind =
                    if technique == Technique::Opaque { usize::from(picture.is_some()) } else { 2 };
                let program = &self.programs[kind];
                if bound.replace((kind, picture)) != Some((kind, picture)) {
                    program.bind();
                    gl.BindTexture(
                        gl::TEXTURE_2D,
                        picture.map_or(0, |number| self.textures[number]),
                    );
                }
                if let Some(map) = &workload.model.materials[part.material].normal_map {
                    gl.ActiveTexture(gl::TEXTURE1);
                    gl.BindTexture(gl::TEXTURE_2D, self.textures[map.picture]);
                    gl.ActiveTexture(gl::TEXTURE0);
                }
                program.set(&uniforms);
                let indices = part.triangles.as_flattened();
                let (count, first) = (indices.len() as GLsizei, ptr::without_provenance(offset));
                gl.DrawElements(gl::TRIANGLES, count, gl::UNSIGNED_INT, first);
                offset += size_of_val(indices);
            }
            if let Some(samples) = &self.samples {
                samples.resolve(&self.picture);
            }
            gl.Finish();
        }
        gl.check()
    }

    fn picture(&self) -> Result<Picture> {
        let mut picture = Picture::new(self.workload.size[0], self.workload.size[1])?;
        let [width, height] = self.workload.size.map(|side| side as GLsizei);
        let pixels = picture.pixels_mut().as_mut_ptr().cast();
        self.picture.bind(gl::READ_FRAMEBUFFER);
        // SAFETY: the context is current, and the picture has four bytes for each pixel read.
        unsafe { self.gl.ReadPixels(0, 0, width, height, gl::RGBA, gl::UNSIGNED_BYTE, pixels) };
        self.gl.check()?;
        Ok(picture)
    }
}

impl Drop for Llvmpipe<'_> {
    fn drop(&mut self) {
        // SAFETY: the context is current, and each pointer leads to as many names as it is said to.
        unsafe {
            self.gl.DeleteVertexArrays(1, &self.vertex_array);
            self.gl.DeleteBuffers(3, self.buffers.as_ptr());
            self.gl.DeleteTextures(self.textures.len() as GLsizei, self.textures.as_ptr());
        }
    }
}
