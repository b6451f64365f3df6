//! Models of reflection, kinds of light, and materials.

use rastrum::format::{Depth32F, Rgba8, Srgba8};
use rastrum::math::{Mat4, Vec3};
use rastrum::shading::{Fog, Light, LightModel, Maps, MaterialShader, ShadowMap, VertexColour};
use rastrum::texture::DepthTexture;
use rastrum::{Blend, Cull};

use crate::Result;
use crate::assets::{CORAL, GOLD, PLASTER, PORCELAIN, TEAL, paint, shapes};
use crate::studio::{SHADOW_SIDE, SOLID, Studio, UP, darkness};

pub fn lambert(studio: &mut Studio) -> Result {
    let lighting = studio.lighting.with_model(LightModel::Lambert);
    studio.draw(&shapes::knot(), MaterialShader::new(studio.to_clip, lighting, CORAL))
}

pub fn half_lambert(studio: &mut Studio) -> Result {
    let lighting = studio.lighting.with_model(LightModel::HalfLambert);
    studio.draw(&shapes::knot(), MaterialShader::new(studio.to_clip, lighting, CORAL))
}

pub fn phong(studio: &mut Studio) -> Result {
    let lighting = studio.lighting.with_model(LightModel::Phong);
    studio.draw(&shapes::knot(), MaterialShader::new(studio.to_clip, lighting, CORAL))
}

pub fn blinn_phong(studio: &mut Studio) -> Result {
    let lighting = studio.lighting.with_model(LightModel::BlinnPhong);
    studio.draw(&shapes::knot(), MaterialShader::new(studio.to_clip, lighting, CORAL))
}

pub fn toon(studio: &mut Studio) -> Result {
    let sun = Light::directional(Vec3::new(-0.6, 0.7, 0.6)).with_ambient(Vec3::all(0.1));
    let lighting = darkness().with_model(LightModel::Toon { bands: 3 }).with_lights(&[sun])?;
    studio.draw(&shapes::knot(), MaterialShader::new(studio.to_clip, lighting, CORAL))
}

pub fn per_face(studio: &mut Studio) -> Result {
    studio.draw(&shapes::coarse_ball(), studio.shader(TEAL).with_face_normals(true))
}

pub fn per_vertex(studio: &mut Studio) -> Result {
    studio.draw(&shapes::coarse_ball(), studio.shader(TEAL).per_vertex())
}

pub fn per_pixel(studio: &mut Studio) -> Result {
    studio.draw(&shapes::coarse_ball(), studio.shader(TEAL))
}

pub fn point_lights(studio: &mut Studio) -> Result {
    let lamp = |at: [f32; 3], colour: [f32; 3]| {
        Light::point(at.into()).with_colour(colour.into()).with_attenuation(0.0, 0.0, 1.0)
    };
    let lighting = darkness().with_lights(&[
        lamp([-0.35, -0.3, 0.0], [0.7, 0.25, 0.05]),
        lamp([1.5, 0.1, -1.1], [0.05, 0.45, 1.0]),
        lamp([-1.6, 0.2, -2.2], [0.5, 0.08, 0.7]),
    ])?;
    let scene = shapes::pebbles().and(shapes::floor(50.0));
    studio.draw(&scene, MaterialShader::new(studio.to_clip, lighting, PORCELAIN))
}

pub fn spot_lights(studio: &mut Studio) -> Result {
    let sharp = Light::spot(Vec3::new(-2.0, 3.0, 1.0), Vec3::new(1.1, -4.0, -2.0), 0.2, 0.0);
    let soft = Light::spot(Vec3::new(2.0, 3.0, 1.0), Vec3::new(-1.1, -4.0, -2.0), 0.5, 90.0);
    let lighting = darkness().with_ambient(Vec3::all(0.02)).with_lights(&[
        sharp.with_colour(Vec3::new(1.0, 0.6, 0.2)),
        soft.with_colour(Vec3::new(0.2, 0.6, 1.2)),
    ])?;
    let scene = shapes::pebbles().and(shapes::floor(50.0));
    studio.draw(&scene, MaterialShader::new(studio.to_clip, lighting, PORCELAIN))
}

pub fn shadows(studio: &mut Studio) -> Result {
    let (knot, sun) = (shapes::knot().placed(0.8, [-0.3, 0.05, -0.4]), Vec3::new(-2.5, 4.0, 2.5));
    let from_sun = Mat4::orthographic(-2.0, 2.0, -2.0, 2.0, 1.0, 10.0)
        * Mat4::look_at(sun, Vec3::all(0.0), UP);
    let depths = studio.draw_depths(&knot, from_sun)?;
    let depths = DepthTexture::new(Depth32F, &depths, SHADOW_SIDE, SHADOW_SIDE)?;
    let maps = [ShadowMap::new(depths, from_sun).with_radius(2).with_normal_offset(0.025)];
    let light = Light::directional(sun).with_ambient(Vec3::new(0.1, 0.13, 0.2)).with_shadows(&maps);
    let lighting = darkness().with_lights(&[light])?;
    studio.draw(&knot, MaterialShader::new(studio.to_clip, lighting, TEAL))?;
    studio.draw(&shapes::floor(50.0), MaterialShader::new(studio.to_clip, lighting, PLASTER))
}

pub fn two_sided(studio: &mut Studio) -> Result {
    let lighting = studio.lighting.with_two_sided(true);
    let shader = MaterialShader::new(studio.to_clip, lighting, TEAL).with_back(GOLD);
    studio.draw(&shapes::bell(), shader)
}

pub fn vertex_colours(studio: &mut Studio) -> Result {
    let shader = studio.shader(PORCELAIN).with_vertex_colour(VertexColour::AmbientAndDiffuse);
    studio.draw(&shapes::rainbow_knot(), shader)
}

pub fn opacity(studio: &mut Studio) -> Result {
    studio.draw(&shapes::ring(), studio.shader(GOLD))?;
    let glass = SOLID.with_cull(Cull::Back).with_depth_write(false).with_blend(Blend::ALPHA);
    studio.draw_with(&shapes::ball(), studio.shader(TEAL.with_opacity(0.6)), glass)
}

pub fn fog(studio: &mut Studio) -> Result {
    let fog = Fog::exp2(Vec3::new(0.6, 0.68, 0.78), 0.07);
    studio.draw(&shapes::avenue(), studio.shader(CORAL).with_fog(fog))?;
    studio.draw(&shapes::floor(150.0), studio.shader(TEAL).with_fog(fog))
}

pub fn srgb(studio: &mut Studio) -> Result {
    let (plain, decoded) = (paint::chequers(Rgba8), paint::chequers(Srgba8));
    let lighting = darkness().with_lights(&[Light::directional(Vec3::new(0.0, 1.0, 0.3))])?;
    let shader = MaterialShader::new(studio.to_clip, lighting, PLASTER);
    let scene = shapes::ball().tiled(8.0, 4.0);
    let left = shader.with_maps(Maps::NONE.with_diffuse(plain.texture()));
    studio.draw_as(Rgba8, &scene, left, studio.strip(0, 2))?;
    let right = shader.with_maps(Maps::NONE.with_diffuse(decoded.texture()));
    studio.draw_as(Srgba8, &scene, right, studio.strip(1, 2))
}
