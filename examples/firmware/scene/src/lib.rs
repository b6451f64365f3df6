//! A baked model in RGB565 with 16-bit depth, drawn as docs/embedded.md says.
//!
//! This is all the drawing. It knows nothing of boards, so the host runs it too.

#![no_std]

use core::hint::black_box;

use rastrum_core::baked::ModelDraw;
use rastrum_core::format::{Depth16, Rgb565};
use rastrum_core::lanes::Fixed;
use rastrum_core::math::{Mat4, Rgba, Vec3};
use rastrum_core::shading::{CompactVertex, Sun};
use rastrum_core::texture::TexelFormat;
use rastrum_core::{Clear, Error, Strips};

include!(concat!(env!("SHOT"), "/model.rs"));
include!(concat!(env!("SHOT"), "/shot.rs"));

/// Draws a frame in strips as large as `colour` and `depth`, and hands each to `show`.
#[inline(never)]
pub fn draw(
    [colour, depth]: [&mut [u16]; 2],
    cache: &mut [u32],
    show: &mut dyn FnMut(&[u16]),
) -> Result<(), Error> {
    // This stands for a camera and a light that move: the compiler cannot work them out.
    let shot = black_box(&SHOT);
    let draw = ModelDraw::new(&MODEL, shot.to_clip(), shot.sun, cache)?;
    match (DITHER, BILINEAR) {
        (false, false) => draw_strips(draw, colour, depth, show),
        (true, false) => draw_strips(draw.dithered(), colour, depth, show),
        (false, true) => draw_strips(draw.bilinear(), colour, depth, show),
        (true, true) => draw_strips(draw.dithered().bilinear(), colour, depth, show),
    }
}

fn draw_strips<const DITHER: bool, const BILINEAR: bool>(
    mut draw: ModelDraw<Fixed, CompactVertex, impl TexelFormat, DITHER, BILINEAR>,
    colour: &mut [u16],
    depth: &mut [u16],
    show: &mut dyn FnMut(&[u16]),
) -> Result<(), Error> {
    for strip in Strips::new([WIDTH as u32, HEIGHT as u32], (colour.len() / WIDTH) as u32)? {
        let mut target = strip.target(Rgb565, colour)?.with_depth(strip.buffer(Depth16, depth)?)?;
        target.clear(Clear::to(Rgba::new(0.0, 0.0, 0.0, 1.0)));
        target.draw_model(&mut draw)?;
        show(&colour[..strip.len_for::<Rgb565>()]);
    }
    Ok(())
}

/// The camera and the light.
struct Shot {
    eye: Vec3<Fixed>,
    target: Vec3<Fixed>,
    /// The field of view, and the distances to the near and the far plane.
    lens: Vec3<Fixed>,
    sun: Sun<Fixed>,
}

static SHOT: Shot = {
    let mut sun = Sun::white(fixed(TO_LIGHT), Fixed::from_f32(AMBIENT));
    sun.colour = fixed([STRENGTH; 3]);
    Shot { eye: fixed(EYE), target: fixed(TARGET), lens: fixed(FOV_NEAR_FAR), sun }
};

impl Shot {
    /// Out of line, so that its matrices leave the stack before anything is drawn.
    #[inline(never)]
    fn to_clip(&self) -> Mat4<Fixed> {
        const ASPECT: Fixed = Fixed::from_f32(WIDTH as f32 / HEIGHT as f32);
        let [fov, near, far] = self.lens.to_array();
        let view = Mat4::look_at(self.eye, self.target, const { fixed([0.0, 1.0, 0.0]) });
        Mat4::perspective(fov, ASPECT, near, far) * view
    }
}

const fn fixed([x, y, z]: [f32; 3]) -> Vec3<Fixed> {
    Vec3::new(Fixed::from_f32(x), Fixed::from_f32(y), Fixed::from_f32(z))
}
