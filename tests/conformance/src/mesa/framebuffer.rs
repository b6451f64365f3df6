//! OpenGL's targets, and reading them back.

use bytemuck::Pod;
use rastrum_opengl::gl::{self, types::*};

use super::Mesa;
use crate::picture::Picture;
use crate::scene::{HEIGHT, Surface, WIDTH};

/// A format and a type of `glReadPixels`.
pub type Layout = [GLenum; 2];
pub const BYTES: Layout = [gl::RGBA, gl::UNSIGNED_BYTE];
pub const FLOATS: Layout = [gl::RGBA, gl::FLOAT];
pub const PACKED: Layout = [gl::RGB, gl::UNSIGNED_SHORT_5_6_5];
pub const DEPTHS: Layout = [gl::DEPTH_COMPONENT, gl::FLOAT];
pub const STENCILS: Layout = [gl::STENCIL_INDEX, gl::UNSIGNED_BYTE];

pub struct Framebuffer<'a> {
    mesa: &'a Mesa,
    name: GLuint,
    size: [i32; 2],
    textures: Vec<GLuint>,
}

impl<'a> Framebuffer<'a> {
    /// Leaves it bound.
    pub fn of(mesa: &'a Mesa, surface: Surface) -> Self {
        let formats: &[GLenum] = match surface {
            Surface::Plain | Surface::Multisampled => &[gl::RGBA8, gl::DEPTH32F_STENCIL8],
            Surface::Small => &[gl::RGB565, gl::DEPTH_COMPONENT16],
            Surface::Layered => {
                &[gl::RGBA8, gl::RGBA32F, gl::R32F, gl::R32UI, gl::DEPTH32F_STENCIL8]
            }
        };
        Self::new(mesa, formats, [WIDTH, HEIGHT], surface.samples())
    }

    /// Takes the colours' formats first. Leaves it bound.
    pub fn new(mesa: &'a Mesa, formats: &[GLenum], size: [u32; 2], samples: u32) -> Self {
        let (mut name, mut textures) = (0, vec![0; formats.len()]);
        let size @ [width, height] = size.map(|side| side as i32);
        let kind = if samples > 1 { gl::TEXTURE_2D_MULTISAMPLE } else { gl::TEXTURE_2D };
        let mut colours = Vec::new();
        // SAFETY: the context is current, and each pointer goes with the length of what it points to.
        unsafe {
            mesa.GenFramebuffers(1, &mut name);
            mesa.BindFramebuffer(gl::FRAMEBUFFER, name);
            mesa.GenTextures(textures.len() as i32, textures.as_mut_ptr());
            for (&texture, &format) in textures.iter().zip(formats) {
                mesa.BindTexture(kind, texture);
                match samples {
                    1 => mesa.TexStorage2D(kind, 1, format, width, height),
                    _ => mesa.TexImage2DMultisample(kind, 4, format, width, height, gl::TRUE),
                }
                let place = match format {
                    gl::DEPTH32F_STENCIL8 => gl::DEPTH_STENCIL_ATTACHMENT,
                    gl::DEPTH_COMPONENT16 => gl::DEPTH_ATTACHMENT,
                    _ => *colours.push_mut(gl::COLOR_ATTACHMENT0 + colours.len() as u32),
                };
                mesa.FramebufferTexture2D(gl::FRAMEBUFFER, place, kind, texture, 0);
            }
            mesa.BindTexture(kind, 0);
            mesa.DrawBuffers(colours.len() as i32, colours.as_ptr());
            assert_eq!(mesa.CheckFramebufferStatus(gl::FRAMEBUFFER), gl::FRAMEBUFFER_COMPLETE);
        }
        Self { mesa, name, size, textures }
    }

    pub fn bind(&self) {
        // SAFETY: the context is current.
        unsafe { self.mesa.BindFramebuffer(gl::FRAMEBUFFER, self.name) }
    }

    /// All pixels of a colour buffer, or of the depth or the stencil buffer.
    pub fn read<T: Pod>(&self, colour: u32, [format, kind]: Layout) -> Vec<T> {
        let [width, height] = self.size;
        let count = (width * height) as usize;
        let mut memory = vec![[0u32; 4]; count];
        self.bind();
        // SAFETY: the context is current, and no pixel takes more than four words.
        unsafe {
            self.mesa.ReadBuffer(gl::COLOR_ATTACHMENT0 + colour);
            self.mesa.ReadPixels(0, 0, width, height, format, kind, memory.as_mut_ptr().cast());
        }
        self.mesa.check().unwrap();
        let bytes: &[u8] = bytemuck::cast_slice(&memory);
        bytemuck::cast_slice(&bytes[..count * size_of::<T>()]).to_vec()
    }

    /// The colours, resolved, or filtered down to a smaller size.
    pub fn blitted(&self, size: [u32; 2]) -> Vec<[u8; 4]> {
        let copy = Self::new(self.mesa, &[gl::RGBA8], size, 1);
        let ([a, b], [c, d]) = (self.size, copy.size);
        // SAFETY: the context is current.
        unsafe {
            self.mesa.BindFramebuffer(gl::READ_FRAMEBUFFER, self.name);
            self.mesa.BlitFramebuffer(0, 0, a, b, 0, 0, c, d, gl::COLOR_BUFFER_BIT, gl::LINEAR);
        }
        copy.read(0, BYTES)
    }

    pub fn picture(&self, surface: Surface) -> Picture {
        let mut picture = Picture::default();
        match surface {
            Surface::Multisampled => {
                let colours = self.samples(0, None).into_iter();
                picture.colour =
                    colours.map(|own| own.map(|at| (at * 255.0).round() as u8)).collect();
                picture.resolved = self.blitted([WIDTH, HEIGHT]);
                let depths = self.samples(1, Some(gl::DEPTH_COMPONENT));
                picture.depth = depths.iter().map(|own| own[0]).collect();
                let stencils = self.samples(1, Some(gl::STENCIL_INDEX));
                picture.stencil = stencils.iter().map(|own| own[0] as u8).collect();
                return picture;
            }
            Surface::Small => picture.rgb565 = self.read(0, PACKED),
            Surface::Plain | Surface::Layered => {
                (picture.colour, picture.stencil) = (self.read(0, BYTES), self.read(0, STENCILS));
            }
        }
        if surface == Surface::Layered {
            picture.vectors = self.read(1, FLOATS);
            picture.numbers = self.read(2, [gl::RED, gl::FLOAT]);
            picture.integers = self.read(3, [gl::RED_INTEGER, gl::UNSIGNED_INT]);
        }
        Picture { depth: self.read(0, DEPTHS), ..picture }
    }

    /// Every sample of a texture, or of its depth or stencil part.
    fn samples(&self, texture: usize, part: Option<GLenum>) -> Vec<[f32; 4]> {
        let (mesa, kind) = (self.mesa, gl::TEXTURE_2D_MULTISAMPLE);
        let rows = Self::new(mesa, &[gl::RGBA32F], [WIDTH, 4 * HEIGHT], 1);
        let is_integer = part == Some(gl::STENCIL_INDEX);
        mesa.use_sample_reader(if is_integer { "usampler2DMS" } else { "sampler2DMS" });
        // SAFETY: the context is current.
        unsafe {
            mesa.BindTexture(kind, self.textures[texture]);
            if let Some(part) = part {
                mesa.TexParameteri(kind, gl::DEPTH_STENCIL_TEXTURE_MODE, part as i32);
            }
            mesa.Viewport(0, 0, rows.size[0], rows.size[1]);
            mesa.Recti(-1, -1, 1, 1);
            mesa.UseProgram(0);
            mesa.BindTexture(kind, 0);
        }
        rows.read(0, FLOATS)
    }
}

impl Drop for Framebuffer<'_> {
    fn drop(&mut self) {
        // SAFETY: the context is current, and each pointer goes with the length of what it points to.
        unsafe {
            self.mesa.DeleteFramebuffers(1, &self.name);
            self.mesa.DeleteTextures(self.textures.len() as i32, self.textures.as_ptr());
        }
    }
}
