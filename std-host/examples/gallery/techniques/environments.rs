//! Reflections and skies.

use rastrum::format::Srgba8;
use rastrum::math::{Mat4, Vec3};
use rastrum::shading::{Environment, Skybox};
use rastrum::texture::{CubeTexture, Sampler, Wrap};

use crate::Result;
use crate::assets::{MIRROR, shapes, surroundings};
use crate::studio::{Studio, view};

pub fn sphere_map(studio: &mut Studio) -> Result {
    let ball = surroundings::mirror_ball();
    let hall = Environment::sphere(ball.texture()).with_rotation(view().linear());
    let brass = studio.shader(MIRROR).with_environment(hall, Vec3::new(1.0, 0.75, 0.35));
    studio.draw(&shapes::ring(), brass)
}

pub fn panorama(studio: &mut Studio) -> Result {
    let picture = surroundings::panorama();
    let sampler = Sampler::TRILINEAR.with_wrap(Wrap::Repeat, Wrap::ClampToEdge);
    let level = Mat4::rotation(Vec3::new(1.0, 0.0, 0.0), 0.36).linear();
    let lake = Environment::equirectangular(picture.texture().with_sampler(sampler));
    let lake = lake.with_rotation(level);
    let chrome = studio.shader(MIRROR).with_environment(lake, Vec3::all(0.85));
    studio.draw(&shapes::ball().placed(0.8, [0.35, 0.0, 0.0]), chrome)?;
    studio.draw_sky(Skybox::new(studio.to_clip, lake))
}

pub fn cube_map(studio: &mut Studio) -> Result {
    let faces = surroundings::cube(512);
    let hall = Environment::srgb_cube(CubeTexture::mipmapped(Srgba8, &faces, 512)?);
    let chrome = studio.shader(MIRROR).with_environment(hall, Vec3::all(0.8));
    studio.draw(&shapes::ball().placed(0.9, [0.0; 3]), chrome)?;
    studio.draw_sky(Skybox::new(studio.to_clip, hall))
}
