//! The scene. It knows nothing of the machine, so a host can draw it too.

#![no_std]

use rastrum_core::format::{ColourFormat, Depth16};
use rastrum_core::lanes::{Fixed, Lanes};
use rastrum_core::math::{Mat4, Rgba, Vec3};
use rastrum_core::shading::{BlinnPhong, Sun, Sunlit};
use rastrum_core::{Buffer, Clear, Compare, Draw, Error, State, Target};

include!(concat!(env!("OUT_DIR"), "/model.rs"));

rastrum_core::constant! {
    struct Opaque: State = State::new().with_depth_test(Compare::Less);
}

const BACKGROUND: Clear = Clear::to(Rgba::new(0.15, 0.16, 0.2, 1.0));

/// Draws the part of the frame that `target` holds: a strip, or all of it.
pub fn draw<F: ColourFormat>(target: &mut Target<Buffer<F>, Depth16>) -> Result<(), Error> {
    let frame = target.frame();
    let aspect = Fixed::from_raw(frame.right << 16) / Fixed::from_raw(frame.bottom << 16);
    let eye = Vec3::literal(0.9, 1.2, 2.8);
    let middle = MODEL.centre - Vec3::literal(0.0, 0.2, 0.0);
    let view = Mat4::look_at(eye, middle, Vec3::literal(0.0, 1.0, 0.0));
    let [fov, near, far] = [0.62, 1.0, 6.0].map(Fixed::literal);
    let to_clip = Mat4::perspective(fov, aspect, near, far) * view;
    let light = Sun::white(Vec3::literal(-0.3, 0.7, 0.7), Fixed::literal(0.22));

    target.clear(BACKGROUND);
    for part in MODEL.parts {
        let lighting = Sunlit::new(&part.material, &light, eye);
        let shader = BlinnPhong::new(to_clip, lighting, part.texture);
        target.draw(&Draw::new(part.mesh, shader, Opaque).with_clusters(part.clusters, to_clip))?;
    }
    Ok(())
}
