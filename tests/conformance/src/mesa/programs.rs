//! The GLSL programs.

use rastrum_core::{Coordinates, Topology};
use rastrum_opengl::gl::{self, types::*};

use super::Mesa;
use crate::scene::{Effect, HEIGHT, Part, Show, Surface, WIDTH};

impl Mesa {
    /// Uses the program for a part, and gives its name.
    pub(super) fn use_paint(&self, part: &Part, surface: Surface) -> GLuint {
        let shown = match part.show {
            Show::Smooth => "given.perspective",
            Show::ScreenLinear => "given.linear",
            Show::Flat => "given.constant",
            Show::Facing => "gl_FrontFacing ? given.constant : 1.0 - given.constant",
            Show::Position => "vec4(fract(gl_FragCoord.xy / 4.0), gl_FragCoord.zw)",
            Show::Slopes => "vec4(dFdx(given.linear.rg), dFdy(given.linear.rg)) * 8.0 + 0.5",
        };
        let mut prelude = format!(
            "#define SHOWN {shown}\n#define SIZE vec2({WIDTH}, {HEIGHT})\n#define CUTOUT {}\n\
             #define LAYERED {}\n#define IN_PIXELS {}\n#define SCISSORED {}\n",
            u8::from(part.effect == Effect::Cutout),
            u8::from(surface == Surface::Layered),
            u8::from(part.state.coordinates == Coordinates::Pixels),
            u8::from(surface == Surface::Multisampled && part.state.scissor.is_some()),
        );
        let mut stages = vec![(gl::VERTEX_SHADER, "VERTEX"), (gl::FRAGMENT_SHADER, "FRAGMENT")];
        let emits = match part.effect {
            Effect::None | Effect::Cutout => None,
            Effect::Dots => Some("points"),
            Effect::Zigzags => Some("line_strip"),
            Effect::Squares => Some("triangle_strip"),
        };
        if let Some(emits) = emits {
            let takes = match part.assembly.topology {
                Topology::Points => "points",
                Topology::Lines | Topology::LineStrip | Topology::LineLoop => "lines",
                _ => "triangles",
            };
            prelude += &format!("#define TAKES {takes}\n#define EMITS {emits}\n");
            stages.push((gl::GEOMETRY_SHADER, "GEOMETRY"));
        }
        self.use_program(prelude + include_str!("paint.glsl"), &stages)
    }

    /// Uses a program that lays out the samples of the bound texture as rastrum does.
    pub(super) fn use_sample_reader(&self, sampler: &str) {
        let source = format!(
            "uniform {sampler} samples;
             out vec4 value;
             void main() {{
                 ivec2 at = ivec2(gl_FragCoord.xy);
                 value = vec4(texelFetch(samples, ivec2(at.x, at.y / 4), at.y % 4));
             }}"
        );
        self.use_program(source, &[(gl::FRAGMENT_SHADER, "FRAGMENT")]);
    }

    fn use_program(&self, source: String, stages: &[(GLenum, &str)]) -> GLuint {
        let mut programs = self.programs.borrow_mut();
        let name = *programs.entry(source).or_insert_with_key(|source| self.link(source, stages));
        // SAFETY: the context is current.
        unsafe { self.UseProgram(name) };
        name
    }

    fn link(&self, source: &str, stages: &[(GLenum, &str)]) -> GLuint {
        let (mut is_linked, mut len, mut log) = (0, 0, [0u8; 2048]);
        // SAFETY: the context is current, and each pointer goes with the length of what it points to.
        unsafe {
            let program = self.CreateProgram();
            for &(stage, name) in stages {
                let source = format!("#version 330 compatibility\n#define {name}\n{source}");
                let shader = self.CreateShader(stage);
                self.ShaderSource(shader, 1, &source.as_ptr().cast(), &(source.len() as GLint));
                self.CompileShader(shader);
                self.GetShaderInfoLog(shader, 2048, &mut len, log.as_mut_ptr().cast());
                assert_eq!(len, 0, "{name}: {}", String::from_utf8_lossy(&log[..len as usize]));
                self.AttachShader(program, shader);
                self.DeleteShader(shader);
            }
            self.LinkProgram(program);
            self.GetProgramiv(program, gl::LINK_STATUS, &mut is_linked);
            self.GetProgramInfoLog(program, 2048, &mut len, log.as_mut_ptr().cast());
            assert!(is_linked != 0, "{}", String::from_utf8_lossy(&log[..len as usize]));
            program
        }
    }
}
