//! The picture that the boards' is measured against: the model at full precision, drawn in `f32` with
//! a division at every pixel, and with eight bits to a channel.

use anyhow::Result;
use rastrum::Picture;
use rastrum_core::format::{Depth32F, Rgba8};
use rastrum_core::math::{Mat4, Vec3};
use rastrum_core::shading::{Sun, Sunlit, VertexLit};
use rastrum_core::texture::{Mipmaps, Sampler};
use rastrum_core::{AlphaTest, Buffer, Compare, Cull, Draw, State, Target};
use scene::{AMBIENT, BILINEAR, EYE, FOV_NEAR_FAR, HEIGHT, STRENGTH, TARGET, TO_LIGHT, WIDTH};

include!(concat!(env!("SHOT"), "/exact.rs"));

pub fn draw() -> Result<Picture> {
    let (eye, middle, [fov, near, far]) = (Vec3::from(EYE), Vec3::from(TARGET), FOV_NEAR_FAR);
    let lens = Mat4::perspective(fov, WIDTH as f32 / HEIGHT as f32, near, far);
    let to_clip = lens * Mat4::look_at(eye, middle, Vec3::new(0.0, 1.0, 0.0));
    let mut sun = Sun::white(TO_LIGHT.into(), AMBIENT);
    sun.colour = Vec3::all(STRENGTH);
    let viewer = (eye - middle).normalize() * 1e6;
    let sampler = if BILINEAR { Sampler::BILINEAR } else { Sampler::NEAREST };
    let state = State::new().with_cull(Cull::Back).with_depth_test(Compare::Less);
    let state = state.with_alpha_test(AlphaTest::new(Compare::GreaterEqual, 0.5));

    let [width, height] = [WIDTH, HEIGHT].map(|side| side as u32);
    let (mut picture, mut depth) = (Picture::new(width, height)?, vec![1.0; WIDTH * HEIGHT]);
    let mut target = Target::new(Buffer::new(Rgba8, picture.pixels_mut(), width, height)?)
        .with_depth(Buffer::new(Depth32F, &mut depth, width, height)?)?;
    for part in MODEL.parts {
        let sampler = sampler.with_mipmaps(Mipmaps::Nearest).with_wrap(part.wrap, part.wrap);
        let map = part.texture.map(|texture| texture.with_sampler(sampler));
        let shader = VertexLit::new(to_clip, Sunlit::new(&part.material, &sun, viewer));
        target.draw(&Draw::new(part.mesh, shader.textured(map), state))?;
    }
    Ok(picture)
}
