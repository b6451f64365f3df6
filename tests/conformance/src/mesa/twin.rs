//! llvmpipe's calls, made on rastrum's own OpenGL, for the scenes that version 1.5 can draw.

use std::cell::RefCell;
use std::ffi::c_void;
use std::ptr::NonNull;

use bytemuck::Pod;
use rastrum_core::math::{Mat4, Rgba};
use rastrum_core::shading::FogSource;
use rastrum_core::{BlendFactor, Coordinates, Provoking};
use rastrum_gl::functions::*;
use rastrum_gl::{Config, Framebuffer, make_current, proc_address, release_current};
use rastrum_opengl::{Context, gl};

use super::framebuffer::{DEPTHS, STENCILS};
use super::{BYTES, Layout, Mesa, Named, UPSIDE_DOWN};
use crate::classic::Classic;
use crate::picture::Picture;
use crate::scene::{Effect, HEIGHT, PIXELS, Part, RESTART, Scene, Show, Surface, WIDTH};

/// Declares later versions' functions, as far as these scenes need them.
macro_rules! stand_ins {
    ($($name:ident($($parameter:tt: $kind:ty),*) $body:block)*) => {
        fn address(name: &str) -> *const c_void {
            $(if name == stringify!($name) {
                #[allow(unused_unsafe)]
                unsafe extern "system" fn function($($parameter: $kind),*) {
                    // SAFETY: the pointers are those of the function that it stands for.
                    unsafe { $body }
                }
                return function as _;
            })*
            proc_address(name.as_bytes())
        }
    };
}

stand_ins! {
    glUseProgram(program: u32) { assert_eq!(program, 0) }
    glClipControl(_: u32, depths: u32) { assert_eq!(depths, gl::NEGATIVE_ONE_TO_ONE) }
    glProvokingVertex(vertex: u32) { assert_eq!(vertex, gl::LAST_VERTEX_CONVENTION) }
    glStencilFuncSeparate(_: u32, function: u32, reference: i32, mask: u32) { glStencilFunc(function, reference, mask) }
    glStencilOpSeparate(_: u32, fail: u32, depth_fail: u32, pass: u32) { glStencilOp(fail, depth_fail, pass) }
    glStencilMaskSeparate(_: u32, mask: u32) { glStencilMask(mask) }
    glBlendEquationSeparate(colour: u32, alpha: u32) { glBlendEquationSeparateEXT(colour, alpha) }
    glClearBufferfv(_: u32, _: i32, colour: *const [f32; 4]) {
        let [r, g, b, a] = *colour;
        glClearColor(r, g, b, a);
        glClear(gl::COLOR_BUFFER_BIT);
    }
    glClearBufferiv(_: u32, _: i32, stencil: *const i32) {
        glClearStencil(*stencil);
        glClear(gl::STENCIL_BUFFER_BIT);
    }
    glEnable(name: u32) {
        if name != gl::TEXTURE_CUBE_MAP_SEAMLESS {
            rastrum_gl::functions::glEnable(name);
        }
    }
    glTexImage2D(kind: u32, level: i32, stored: u32, x: i32, y: i32, border: i32, format: u32, number: u32, texels: *const c_void) {
        let stored = if stored == gl::DEPTH_COMPONENT32F { gl::DEPTH_COMPONENT32 } else { stored };
        rastrum_gl::functions::glTexImage2D(kind, level, stored as i32, x, y, border, format, number, texels);
    }
    glFogi(name: u32, value: i32) {
        if name != gl::FOG_DISTANCE_MODE_NV {
            rastrum_gl::functions::glFogi(name, value);
        }
    }
}

/// Releases the context, also when a test fails.
struct Current;

impl Drop for Current {
    fn drop(&mut self) {
        // SAFETY: this is dropped before the context and its framebuffer.
        unsafe { release_current() };
    }
}

/// Gives the picture that `draw` leaves in a new context.
fn on_twin(has_samples: bool, draw: impl FnOnce(&Mesa) -> Picture) -> Picture {
    let mut context = rastrum_gl::Context::new().unwrap();
    let mut framebuffer =
        Framebuffer::new(Config { has_samples, ..Config::default() }, [WIDTH, HEIGHT]).unwrap();
    let framebuffer = NonNull::from(&mut framebuffer);
    // SAFETY: both outlive their use, and each function is what its name says.
    unsafe {
        make_current((&mut context).into(), framebuffer, framebuffer);
        let _current = Current;
        draw(&Mesa { context: Context::from_functions(address), programs: RefCell::default() })
    }
}

fn read<T: Pod>(twin: &Mesa, [format, kind]: Layout) -> Vec<T> {
    let mut pixels = vec![T::zeroed(); PIXELS];
    // SAFETY: the context is current, and each pixel is a `T`.
    unsafe {
        twin.ReadPixels(0, 0, WIDTH as i32, HEIGHT as i32, format, kind, pixels.as_mut_ptr().cast())
    };
    twin.check().unwrap();
    pixels
}

pub fn draw_classic(classic: &Classic) -> Option<Picture> {
    let is_radial = classic.mist.is_some_and(|mist| mist.source == FogSource::Distance);
    let is_srgb = classic.units.iter().any(|unit| unit.sampler.srgb());
    (!is_radial && !is_srgb).then(|| {
        on_twin(false, |twin| {
            twin.give_classic(classic);
            Picture { colour: read(twin, BYTES), ..Picture::default() }
        })
    })
}

fn can_draw(part: &Part) -> bool {
    let state = &part.state;
    matches!(part.show, Show::Smooth | Show::Flat)
        && part.vertices.iter().all(|own| own.colour == own.colour.saturate())
        && (part.effect, part.condition) == (Effect::None, None)
        && (state.coordinates, state.provoking) == (Coordinates::Clip, Provoking::Last)
        && state.stencil.is_none_or(|[front, back]| front == back)
        && state.blend.is_none_or(|own| {
            ![own.colour.destination, own.alpha.destination]
                .contains(&BlendFactor::SourceAlphaSaturate)
        })
        && !(state.centroid || state.alpha_to_coverage || state.alpha_to_one)
}

/// Gives the picture, and as much of `wanted` as OpenGL 1.5 can read back.
pub fn draw(scene: &Scene, wanted: &Picture) -> Option<[Picture; 2]> {
    let is_possible =
        scene.passes.iter().all(|pass| !pass.counts && pass.parts.iter().all(can_draw));
    if !is_possible || !Surface::BOTH.contains(&scene.surface) {
        return None;
    }
    let has_samples = scene.surface == Surface::Multisampled;
    let found = on_twin(has_samples, |twin| {
        for pass in &scene.passes {
            twin.clear(pass.clear, scene.surface);
            pass.parts.iter().for_each(|part| twin.restoring(|| draw_part(twin, part)));
        }
        match has_samples {
            true => Picture { resolved: read(twin, BYTES), ..Picture::default() },
            false => Picture {
                colour: read(twin, BYTES),
                depth: read(twin, DEPTHS),
                stencil: read(twin, STENCILS),
                ..Picture::default()
            },
        }
    });
    Some([
        found,
        if has_samples {
            Picture { resolved: wanted.resolved.clone(), ..Picture::default() }
        } else {
            wanted.clone()
        },
    ])
}

/// The fixed-function pipeline does what llvmpipe's program does.
fn draw_part(twin: &Mesa, part: &Part) {
    twin.set_state(&part.state);
    twin.load_matrix(gl::PROJECTION, UPSIDE_DOWN);
    twin.load_matrix(gl::MODELVIEW, Mat4::IDENTITY);
    // SAFETY: the context is current, and each pointer is to four numbers.
    unsafe {
        twin.ShadeModel(if matches!(part.show, Show::Flat) { gl::FLAT } else { gl::SMOOTH });
        for (name, plane) in (gl::CLIP_PLANE0..).zip(part.state.clip_planes) {
            plane
                .into_iter()
                .for_each(|plane| twin.ClipPlane(name, plane.to_array().map(f64::from).as_ptr()));
        }
        for shift in &part.shifts {
            for run in part.indices.split(|&index| index == RESTART && part.assembly.restarts) {
                twin.Begin(part.assembly.topology.name());
                for index in run {
                    let vertex = &part.vertices
                        [index.wrapping_add_signed(part.assembly.base_vertex) as usize];
                    let Rgba { r, g, b, a } = vertex.colour;
                    twin.Color4f(r, g, b, a);
                    twin.Vertex4fv((vertex.position + *shift).to_array().as_ptr());
                }
                twin.End();
            }
        }
    }
}
