//! llvmpipe's side.
//!
//! It draws upside down, with clip `y` negated and the front face swapped, and its rows are read
//! back as they lie. Its rule for samples on an edge, and its samples' places, are then rastrum's.

mod classic;
mod framebuffer;
mod names;
mod programs;
mod state;
mod textures;
pub mod twin;

use std::cell::RefCell;
use std::collections::HashMap;
use std::env;
use std::ops::Deref;

use rastrum_core::Coordinates;
use rastrum_core::math::{Mat4, Rect, Vec3, Vec4};
use rastrum_opengl::Context;
use rastrum_opengl::gl::{self, types::*};

use crate::picture::Picture;
use crate::scene::{FRAME, Part, RESTART, Scene, Surface, Vertex};
pub use framebuffer::{BYTES, FLOATS, Framebuffer, Layout, PACKED};
pub use names::Named;

const UPSIDE_DOWN: Mat4 = Mat4::scaling(Vec3::new(1.0, -1.0, 1.0));

pub struct Mesa {
    context: Context,
    /// By their source.
    programs: RefCell<HashMap<String, GLuint>>,
}

impl Deref for Mesa {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.context
    }
}

impl Mesa {
    /// # Safety
    /// As for [`Context::new`].
    pub unsafe fn new() -> anyhow::Result<Self> {
        // SAFETY: the caller's promise.
        let context = unsafe {
            // Exact filtering. And nearly each draw has a state of its own, for which llvmpipe
            // compiles code that is not worth optimising or keeping.
            env::set_var("GALLIVM_PERF", "no_aos_sampling,no_quad_lod,no_rho_approx,nopt");
            env::set_var("MESA_SHADER_CACHE_DISABLE", "true");
            Context::new(1)
        }?;
        Ok(Self { context, programs: RefCell::default() })
    }

    pub fn draw(&self, scene: &Scene) -> Picture {
        let parts = scene.passes.iter().flat_map(|pass| &pass.parts);
        let is_off = parts.map(|part| part.state.multisample).max() == Some(false);
        if scene.surface == Surface::Multisampled && is_off {
            // Each sample must then be as a plain pixel is (OpenGL 3.3, section 3.3.1), but
            // llvmpipe still takes depths at the samples' places.
            return self.draw(&Scene { surface: Surface::Plain, ..scene.clone() }).as_samples();
        }
        let (framebuffer, counts) = self.draw_and_keep(scene);
        Picture { counts, ..framebuffer.picture(scene.surface) }
    }

    /// Gives the target, and the counts.
    pub fn draw_and_keep(&self, scene: &Scene) -> (Framebuffer<'_>, Vec<u64>) {
        let (framebuffer, mut queries) = (Framebuffer::of(self, scene.surface), Vec::new());
        for pass in &scene.passes {
            self.clear(pass.clear, scene.surface);
            for part in &pass.parts {
                // SAFETY: the context is current, and a query's name is one number.
                self.restoring(|| unsafe {
                    if pass.counts {
                        let query = queries.push_mut(0);
                        self.GenQueries(1, query);
                        self.BeginQuery(gl::SAMPLES_PASSED, *query);
                    }
                    if let Some(number) = part.condition {
                        self.BeginConditionalRender(queries[number], gl::QUERY_WAIT);
                    }
                    self.draw_part(part, scene.surface);
                    if part.condition.is_some() {
                        self.EndConditionalRender();
                    }
                    if pass.counts {
                        self.EndQuery(gl::SAMPLES_PASSED);
                    }
                });
            }
        }
        let count = |query: GLuint| {
            let mut samples = 0;
            // SAFETY: the context is current, and the result is one number.
            unsafe {
                self.GetQueryObjectui64v(query, gl::QUERY_RESULT, &mut samples);
                self.DeleteQueries(1, &query);
            }
            samples
        };
        (framebuffer, queries.into_iter().map(count).collect())
    }

    fn draw_part(&self, part: &Part, surface: Surface) {
        let Part { state, assembly, vertices, indices, shifts, .. } = part;
        let program = self.use_paint(part, surface);
        // Mesa 22 moves the scissor of a multisampled target by half a pixel, so there the shader
        // does its work.
        let by_shader = state.scissor.filter(|_| surface == Surface::Multisampled);
        let mut rest = *state;
        rest.scissor = state.scissor.xor(by_shader);
        self.set_state(&rest);
        self.switch(gl::PRIMITIVE_RESTART, assembly.restarts);
        // Without this, a multisampled point is round.
        self.switch(gl::POINT_SPRITE, surface == Surface::Multisampled && state.multisample);
        let mut to_clip = UPSIDE_DOWN;
        if state.coordinates == Coordinates::Pixels {
            let (width, height) = (part.viewport().width() as f32, part.viewport().height() as f32);
            to_clip = Mat4::translation(Vec3::all(-1.0))
                * Mat4::scaling(Vec3::new(2.0 / width, 2.0 / height, 2.0));
        }
        let planes = state.clip_planes.map(|plane| plane.unwrap_or(Vec4::all(0.0)).to_array());
        let short_indices = part.short_indices();
        let (kind, start, restart) = match part.has_short_indices {
            true => (gl::UNSIGNED_SHORT, short_indices.as_ptr().cast(), RESTART >> 16),
            false => (gl::UNSIGNED_INT, indices.as_ptr().cast(), RESTART),
        };
        let streams = [
            (vertices.as_ptr().cast::<Vec4>(), size_of::<Vertex>(), 0),
            (vertices.as_ptr().cast::<Vec4>().wrapping_add(1), size_of::<Vertex>(), 0),
            (shifts.as_ptr(), size_of::<Vec4>(), 1),
        ];
        for index in indices.iter().filter(|&&index| index != RESTART || !assembly.restarts) {
            let vertex = index.checked_add_signed(assembly.base_vertex);
            assert!(vertex.is_some_and(|vertex| (vertex as usize) < vertices.len()));
        }
        // SAFETY: the context is current, the arrays outlive the draw, and each index names a vertex.
        unsafe {
            let place = self.GetUniformLocation(program, c"to_clip".as_ptr());
            self.UniformMatrix4fv(place, 1, gl::FALSE, to_clip.columns.as_ptr().cast());
            let place = self.GetUniformLocation(program, c"planes".as_ptr());
            self.Uniform4fv(place, 6, planes.as_ptr().cast());
            let Rect { left, top, right, bottom } = by_shader.unwrap_or(FRAME);
            let place = self.GetUniformLocation(program, c"scissor".as_ptr());
            self.Uniform4i(place, left, top, right, bottom);
            for (number, (start, stride, divisor)) in (0..).zip(streams) {
                self.EnableVertexAttribArray(number);
                self.VertexAttribPointer(number, 4, gl::FLOAT, 0, stride as i32, start.cast());
                self.VertexAttribDivisor(number, divisor);
            }
            self.PrimitiveRestartIndex(restart);
            self.DrawElementsInstancedBaseVertex(
                assembly.topology.name(),
                indices.len() as i32,
                kind,
                start,
                shifts.len() as i32,
                assembly.base_vertex,
            );
        }
    }
}
