//! The scene. It knows nothing of the machine, so a host can draw it too.

#![no_std]

use rastrum_core::baked::ModelDraw;
use rastrum_core::format::{ColourFormat, Depth16};
use rastrum_core::lanes::{Fixed, Lanes};
use rastrum_core::math::{Mat4, Rgba, Vec3};
use rastrum_core::shading::Sun;
use rastrum_core::{Buffer, Clear, Error, Target};

include!(concat!(env!("OUT_DIR"), "/model.rs"));

pub const CACHE_LEN: usize = MODEL.cache_len();

const BACKGROUND: Clear = Clear::to(Rgba::new(0.15, 0.16, 0.2, 1.0));

pub type Strip<'a, F> = Target<'a, Buffer<'a, F>, Depth16>;

/// Gives what draws each strip of a frame, or all of it at once.
pub fn frame<F: ColourFormat>(
    [width, height]: [u32; 2],
    cache: &mut [u32],
) -> Result<impl FnMut(&mut Strip<F>) -> Result<(), Error>, Error> {
    let aspect = Fixed::from_raw(width as i32) / Fixed::from_raw(height as i32);
    let middle = MODEL.centre - Vec3::literal(0.0, 0.2, 0.0);
    let view = Mat4::look_at(Vec3::literal(0.9, 1.2, 2.8), middle, Vec3::literal(0.0, 1.0, 0.0));
    let [fov, near, far] = [0.62, 1.0, 6.0].map(Fixed::literal);
    let to_clip = Mat4::perspective(fov, aspect, near, far) * view;
    let sun = Sun::white(Vec3::literal(-0.3, 0.7, 0.7), Fixed::literal(0.22));

    let mut draw = ModelDraw::new(&MODEL, to_clip, sun, cache)?.bilinear();
    Ok(move |strip: &mut Strip<F>| {
        strip.clear(BACKGROUND);
        strip.draw_model(&mut draw)
    })
}
