//! The GLSL program that shades as rastrum's ready-made shaders do.

use std::ffi::CStr;

use anyhow::{Result, bail, ensure};
use rastrum::math::{Vec3, Vec4};
use rastrum::{Beam, Lamp, Settings, Shading};
use rastrum_benches::Uniforms;
use rastrum_benches::workload::Technique;
use rastrum_opengl::Context;
use rastrum_opengl::gl::{self, types::*};

/// A linked program, and where its uniforms are.
pub struct Program<'a> {
    gl: &'a Context,
    name: GLuint,
    to_clip: GLint,
    vectors: [GLint; 4],
    numbers: [GLint; 3],
}

impl<'a> Program<'a> {
    /// Compiles only what the variant needs.
    pub fn new(
        gl: &'a Context,
        settings: &Settings,
        is_textured: bool,
        technique: Technique,
    ) -> Result<Self> {
        let fragment = match settings.lamps.is_empty() {
            true => include_str!("fragment.glsl"),
            false => include_str!("lamps.glsl"),
        };
        let stages =
            [(gl::VERTEX_SHADER, include_str!("vertex.glsl")), (gl::FRAGMENT_SHADER, fragment)];
        let prelude = format!(
            "#version 330\n#define GOURAUD {}\n#define TEXTURED {}\n\
             #define CUT_OUT {}\n#define UNLIT {}\n{}",
            u8::from(settings.shading == Shading::Gouraud),
            u8::from(is_textured),
            u8::from(technique == Technique::CutOut),
            u8::from(technique == Technique::Additive),
            include_str!("lighting.glsl"),
        );
        // SAFETY: the context is current, and each pointer goes with the length of what it points to.
        unsafe {
            let name = gl.CreateProgram();
            for (stage, body) in stages {
                let (shader, source) = (gl.CreateShader(stage), format!("{prelude}{body}"));
                gl.ShaderSource(shader, 1, &source.as_ptr().cast(), &(source.len() as GLint));
                gl.CompileShader(shader);
                gl.AttachShader(name, shader);
                gl.DeleteShader(shader);
            }
            gl.LinkProgram(name);
            let (mut is_linked, mut log, mut len) = (0, [0u8; 1024], 0);
            gl.GetProgramiv(name, gl::LINK_STATUS, &mut is_linked);
            gl.GetProgramInfoLog(name, log.len() as GLsizei, &mut len, log.as_mut_ptr().cast());
            ensure!(is_linked != 0, "GLSL: {}", String::from_utf8_lossy(&log[..len as usize]));

            let find = |uniform: &CStr| gl.GetUniformLocation(name, uniform.as_ptr());
            let vectors = [c"eye", c"to_light", c"diffuse", c"specular"].map(find);
            let numbers = [c"ambient", c"shininess", c"opacity"].map(find);
            gl.UseProgram(name);
            gl.Uniform1i(find(c"normals"), 1);
            let lamps: Vec<_> = settings.lamps.iter().map(lamp_uniforms).collect::<Result<_>>()?;
            let arrays = [c"lamp_places", c"lamp_colours", c"lamp_attenuations"];
            for (number, array) in arrays.into_iter().enumerate() {
                let values: Vec<_> = lamps.iter().map(|lamp| lamp[number]).collect();
                gl.Uniform3fv(find(array), values.len() as GLsizei, values.as_ptr().cast());
            }
            Ok(Self { gl, name, to_clip: find(c"to_clip"), vectors, numbers })
        }
    }

    pub fn bind(&self) {
        // SAFETY: the context is current.
        unsafe { self.gl.UseProgram(self.name) }
    }

    /// Sets the uniforms of the program, which must be bound.
    pub fn set(&self, &Uniforms { to_clip, eye, light, material }: &Uniforms) {
        // With y negated, row 0 is the top and llvmpipe's rule for shared edges is rastrum's.
        let flip = Vec4::new(1.0, -1.0, 1.0, 1.0);
        let columns = to_clip.columns.map(|column| (column * flip).to_array());
        let vectors = [eye, light.direction.normalize(), material.diffuse, material.specular];
        let numbers = [light.ambient.x, material.shininess, material.opacity];
        // SAFETY: the context is current, and `columns` holds the 16 numbers of one matrix.
        unsafe {
            self.gl.UniformMatrix4fv(self.to_clip, 1, gl::FALSE, columns.as_ptr().cast());
            for (place, Vec3 { x, y, z }) in self.vectors.into_iter().zip(vectors) {
                self.gl.Uniform3f(place, x, y, z);
            }
            for (place, number) in self.numbers.into_iter().zip(numbers) {
                self.gl.Uniform1f(place, number);
            }
        }
    }
}

fn lamp_uniforms(lamp: &Lamp) -> Result<[[f32; 3]; 3]> {
    let Beam::Point { position } = lamp.beam else { bail!("the program has only point lights") };
    Ok([position.into(), lamp.colour.into(), lamp.attenuation])
}

impl Drop for Program<'_> {
    fn drop(&mut self) {
        // SAFETY: the context is current.
        unsafe { self.gl.DeleteProgram(self.name) }
    }
}
