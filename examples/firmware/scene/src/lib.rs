//! A lit torus in fixed point, at 320 x 240 in RGB565 with 16-bit depth.
//!
//! This is all the drawing. It knows nothing of boards, so the host runs it too.

#![no_std]

use core::hint::black_box;

use rastrum_core::format::{Depth16, Rgb565};
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::math::{Mat4, Rgba, Vec3};
use rastrum_core::shading::{Material, Sun, Sunlit, Vertex, VertexLit};
use rastrum_core::texture::{Sampler, Texture};
use rastrum_core::{Clear, Cluster, Compare, Cull, Draw, Mesh, Shader, State, Strips};

pub use rastrum_core::Error;

include!(concat!(env!("OUT_DIR"), "/torus.rs"));

pub const WIDTH: usize = 320;
pub const HEIGHT: usize = 240;

// As constants, these leave out the code for everything that they turn off.
rastrum_core::constant! {
    struct Solid: State = State::new().with_cull(Cull::Back).with_depth_test(Compare::Less);
}
rastrum_core::constant_map! {
    struct Nearest = (Texture::new(Rgb565, &CHECKS, 64, 64), Sampler::NEAREST);
    struct Bilinear = (Texture::new(Rgb565, &CHECKS, 64, 64), Sampler::BILINEAR);
}

/// The bound of the shaders that can draw the torus.
pub trait TorusShader: Shader<Scalar = Fixed, Attributes<Fixed> = Vertex<Fixed>> {}

impl<T: Shader<Scalar = Fixed, Attributes<Fixed> = Vertex<Fixed>>> TorusShader for T {}

pub fn gouraud(lit: VertexLit<Fixed>) -> impl TorusShader {
    lit
}

pub fn nearest(lit: VertexLit<Fixed>) -> impl TorusShader {
    lit.textured(Nearest)
}

pub fn bilinear(lit: VertexLit<Fixed>) -> impl TorusShader {
    lit.textured(Bilinear)
}

/// Makes a shader from the plain lit one, as those three do.
pub trait Mode: Copy + Fn(VertexLit<Fixed>) -> Self::Shader {
    type Shader: TorusShader;
}

impl<Sh: TorusShader, F: Copy + Fn(VertexLit<Fixed>) -> Sh> Mode for F {
    type Shader = Sh;
}

/// The memory that a frame is drawn in.
pub struct Memory<'a> {
    /// Whole rows: all of the frame's, or a strip of them.
    pub colour: &'a mut [u16],
    /// As long as `colour`.
    pub depth: &'a mut [u16],
    /// For shaded vertices. Any length works.
    pub cache: &'a mut [u32],
}

/// The length of a cache that holds so many vertices in any mode.
pub const fn cache_len(vertices: usize) -> usize {
    type Textured = rastrum_core::shading::TexturedVertexLit<Fixed, Nearest>;
    Draw::<Textured, ()>::cache_len(vertices)
}

type Vertices = &'static [Vertex<Fixed>];

/// What lasts from frame to frame.
pub struct Scene {
    mesh: Mesh<'static, Vertices>,
}

impl Scene {
    pub fn new() -> Result<Self, Error> {
        Ok(Self { mesh: Mesh::indexed(&VERTICES[..], &TRIANGLES[..])? })
    }

    /// Draws a frame in as many strips as `memory` makes necessary, and hands each to `show`.
    #[inline(never)]
    pub fn draw(
        &self,
        mode: impl Mode,
        Memory { colour, depth, cache }: Memory<'_>,
        show: &mut dyn FnMut(&[u16]),
    ) -> Result<(), Error> {
        let draw = self.prepare(mode);
        for strip in Strips::new([WIDTH as u32, HEIGHT as u32], (colour.len() / WIDTH) as u32)? {
            let mut target =
                strip.target(Rgb565, colour)?.with_depth(strip.buffer(Depth16, depth)?)?;
            target.clear(Clear::to(Rgba::new(0.0, 0.0, 0.0, 1.0)));
            target.draw_cached(&draw, cache)?;
            show(&colour[..strip.len_for::<Rgb565>()]);
        }
        Ok(())
    }

    /// Out of line, so that its matrices leave the stack before anything is drawn.
    #[inline(never)]
    fn prepare<M: Mode>(&self, mode: M) -> Draw<'static, M::Shader, Vertices, Solid> {
        let (to_clip, lighting) = camera_and_light();
        let shader = mode(VertexLit::new(to_clip, lighting));
        Draw::new(self.mesh, shader, Solid).with_clusters(&CLUSTERS, to_clip)
    }
}

/// `black_box` stands for a camera and a light that move: the compiler cannot work them out.
fn camera_and_light() -> (Mat4<Fixed>, Sunlit<Fixed>) {
    let eye = black_box(Vec3::literal(0.0, 1.8, 2.6));
    let lens = const { [fixed(45f32.to_radians()), fixed(4.0 / 3.0), fixed(0.5), fixed(20.0)] };
    let [fov, aspect, near, far] = black_box(lens);
    let view = Mat4::look_at(eye, Vec3::all(Fixed::ZERO), Vec3::literal(0.0, 1.0, 0.0));

    let mut light = Sun::white(Vec3::literal(0.4, 0.8, 0.45), fixed(0.2));
    light.colour = Vec3::all(fixed(0.8));
    let material = Material::matte(Vec3::literal(1.0, 0.6, 0.3));
    let lighting = Sunlit::new(black_box(&material), black_box(&light), eye);
    (Mat4::perspective(fov, aspect, near, far) * view, lighting)
}

const fn fixed(value: f32) -> Fixed {
    Fixed::from_f32(value)
}
