//! The maps of a material.

use rastrum::math::Vec3;
use rastrum::shading::{Displacement, Maps, Material, MaterialShader, Relief};
use rastrum::{AlphaTest, Compare};

use crate::Result;
use crate::assets::{CORAL, GOLD, PLASTER, TEAL, WHITE, paint, shapes};
use crate::studio::{SOLID, Studio, darkness};

pub fn diffuse_map(studio: &mut Studio) -> Result {
    let planet = paint::planet();
    let maps = Maps::NONE.with_diffuse(planet.texture());
    studio.draw(&shapes::ball(), studio.shader(WHITE).with_maps(maps))
}

pub fn specular_map(studio: &mut Studio) -> Result {
    let (planet, seas) = (paint::planet(), paint::seas());
    let maps = Maps::NONE.with_diffuse(planet.texture()).with_specular(seas.texture());
    let wet = WHITE.with_highlights(Vec3::all(0.7), 20.0);
    studio.draw(&shapes::ball(), studio.shader(wet).with_maps(maps))
}

pub fn shininess_map(studio: &mut Studio) -> Result {
    let bands = paint::bands();
    let shader = studio.shader(TEAL.with_highlights(Vec3::all(0.5), 150.0));
    let maps = Maps::NONE.with_shininess(bands.texture());
    studio.draw(&shapes::ball().tiled(14.0, 7.0), shader.with_maps(maps))
}

pub fn emission_map(studio: &mut Studio) -> Result {
    let embers = paint::embers();
    let rock = Material::matte(Vec3::all(0.06)).with_emission(Vec3::all(1.0));
    let maps = Maps::NONE.with_emission(embers.texture());
    studio.draw(&shapes::ball(), studio.shader(rock).with_maps(maps))
}

pub fn cut_out(studio: &mut Studio) -> Result {
    let (lattice, lighting) = (paint::lattice(), studio.lighting.with_two_sided(true));
    let shader = MaterialShader::new(studio.to_clip, lighting, GOLD).with_back(CORAL);
    let shader = shader.with_maps(Maps::NONE.with_opacity(lattice.texture()));
    let state = SOLID.with_alpha_test(AlphaTest::new(Compare::Greater, 0.5));
    studio.draw_with(&shapes::ball().tiled(14.0, 7.0), shader, state)
}

pub fn occlusion_map(studio: &mut Studio) -> Result {
    let (on_floor, on_ball) = (paint::sky_on_floor(6.0), paint::sky_on_ball());
    let overcast = darkness().with_ambient(Vec3::all(1.0));
    let shader = MaterialShader::new(studio.to_clip, overcast, PLASTER);
    let maps = [&on_floor, &on_ball].map(|sky| Maps::NONE.with_occlusion(sky.texture()));
    studio.draw(&shapes::floor(6.0), shader.with_maps(maps[0]))?;
    studio.draw(&shapes::pebbles(), shader.with_maps(maps[1]))
}

pub fn tangent_normals(studio: &mut Studio) -> Result {
    let normals = paint::scale_normals();
    let relief = Relief::TangentNormals { map: normals.texture().into(), strength: 1.0 };
    let shader = studio.shader(TEAL).with_maps(Maps::NONE.with_relief(relief));
    studio.draw(&shapes::ring().tiled(14.0, 6.0), shader)
}

pub fn object_normals(studio: &mut Studio) -> Result {
    let normals = paint::gourd_normals();
    let maps = Maps::NONE.with_relief(Relief::ObjectNormals(normals.texture().into()));
    studio.draw(&shapes::ball(), studio.shader(GOLD).with_maps(maps))
}

pub fn bump_map(studio: &mut Studio) -> Result {
    let heights = paint::ridges();
    let relief = Relief::Heights { map: heights.texture().into(), scale: 0.12 };
    studio.draw(&shapes::ball(), studio.shader(CORAL).with_maps(Maps::NONE.with_relief(relief)))
}

pub fn displacement(studio: &mut Studio) -> Result {
    let heights = paint::ridges();
    let maps = Maps::NONE
        .with_displacement(Displacement::new(heights.texture(), -0.05, 0.12))
        .with_relief(Relief::Heights { map: heights.texture().into(), scale: 0.12 });
    studio.draw(&shapes::fine_ball(), studio.shader(CORAL).with_maps(maps))
}
