//! Samplers, and OpenGL's texture units.

use rastrum::format::{Rgba8, Srgba8};
use rastrum::math::{Mat4, Rgba, Vec3, Vec4};
use rastrum::shading::{
    AnyTexture, Combine, Coordinate, LightModel, Maps, Material, MaterialShader, TextureUnit,
};
use rastrum::texture::{Sampler, Texture1D, Wrap};

use crate::Result;
use crate::assets::{CORAL, WHITE, paint, shapes, surroundings};
use crate::studio::{Studio, UP, darkness};

/// Shows a texture as it is.
fn unlit<'a>(studio: &Studio, texture: impl Into<AnyTexture<'a>>) -> MaterialShader<'a> {
    MaterialShader::new(studio.to_clip, darkness().with_model(LightModel::Unlit), WHITE)
        .with_maps(Maps::NONE.with_diffuse(texture))
}

/// A place in the plane that faces the camera.
fn facing(right: f32, up: f32) -> [f32; 3] {
    [right, 0.942 * up, -0.336 * up]
}

pub fn wrapping(studio: &mut Studio) -> Result {
    let emblem = paint::emblem(64);
    let wraps = [Wrap::Repeat, Wrap::Mirror, Wrap::ClampToEdge, Wrap::ClampToBorder];
    for (wrap, [x, y]) in wraps.into_iter().zip([[-1., 1.], [1., 1.], [-1., -1.], [1., -1.]]) {
        let sampler = Sampler::TRILINEAR.with_wrap(wrap, wrap).with_border(Rgba::all(0.6));
        let card = shapes::card().changed(|vertex| vertex.uv = vertex.uv * 3.0 - 1.0);
        let shader = unlit(studio, emblem.texture().with_sampler(sampler));
        studio.draw(&card.placed(0.56, facing(0.6 * x, 0.6 * y)), shader)?;
    }
    Ok(())
}

pub fn magnification(studio: &mut Studio) -> Result {
    let emblem = paint::emblem(8);
    for (sampler, x) in
        [(Sampler::NEAREST, -1.1), (Sampler::BILINEAR, 0.0), (Sampler::BICUBIC, 1.1)]
    {
        let texture = emblem.texture().with_sampler(sampler.with_wrap(Wrap::Mirror, Wrap::Mirror));
        studio.draw(&shapes::card().placed(0.52, facing(x, 0.0)), unlit(studio, texture))?;
    }
    Ok(())
}

pub fn minification(studio: &mut Studio) -> Result {
    let (chequers, floor) = (paint::chequers(Srgba8), shapes::floor(150.0).tiled(500.0, 500.0));
    studio.to_clip *= Mat4::rotation(Vec3::new(1.0, 0.0, 0.0), -0.14);
    for (strip, sampler) in (0..).zip([Sampler::BILINEAR, Sampler::TRILINEAR, Sampler::ANISOTROPIC])
    {
        let shader = unlit(studio, chequers.texture().with_sampler(sampler));
        studio.draw_with(&floor, shader, studio.strip(strip, 3))?;
    }
    Ok(())
}

pub fn combiners(studio: &mut Studio) -> Result {
    let dots = paint::dots();
    let texture = AnyTexture::from(dots.texture());
    for (combine, x, y) in [
        (Combine::Modulate, -1.08, 0.5),
        (Combine::Replace, 0.0, 0.5),
        (Combine::Decal, 1.08, 0.5),
        (Combine::Blend(Vec3::new(0.0, 1.0, 1.0)), -0.54, -0.5),
        (Combine::Add, 0.54, -0.5),
    ] {
        let units = [TextureUnit::new(texture).with_combine(combine), TextureUnit::OFF];
        let ball = shapes::ball().tiled(8.0, 4.0).placed(0.48, facing(x, y));
        studio.draw(&ball, studio.fixed_function(CORAL, units)?)?;
    }
    Ok(())
}

pub fn several_textures(studio: &mut Studio) -> Result {
    let (dots, ball) = (paint::dots(), surroundings::mirror_ball());
    let pattern = TextureUnit::new(AnyTexture::from(dots.texture()))
        .with_matrix(Mat4::scaling(Vec3::new(12.0, 5.0, 1.0)));
    let gloss = TextureUnit::new(AnyTexture::from(ball.texture()))
        .with_coordinates([Coordinate::Sphere; 4])
        .with_combine(Combine::Blend(Vec3::all(0.6)));
    studio.draw(&shapes::ring(), studio.fixed_function(WHITE, [pattern, gloss])?)
}

pub fn generated_coordinates(studio: &mut Studio) -> Result {
    let colours = paint::contours();
    let sampler = Sampler::BILINEAR.with_wrap(Wrap::ClampToEdge, Wrap::ClampToEdge);
    let mut unit = TextureUnit::new(Texture1D::new(Rgba8, &colours, 256)?.with_sampler(sampler));
    unit.coordinates[0] = Coordinate::Object(Vec4::new(0.0, 1.0, 0.0, 0.3));
    let island = shapes::island().placed(1.0, [0.0, -0.3, 0.0]);
    studio.draw(&island, studio.fixed_function(WHITE, [unit, TextureUnit::OFF])?)
}

pub fn projector(studio: &mut Studio) -> Result {
    let (slide, clamp) = (paint::slide(), Wrap::ClampToEdge);
    let texture = slide.texture().with_sampler(Sampler::TRILINEAR.with_wrap(clamp, clamp));
    let to_slide = Mat4::translation(Vec3::all(0.5))
        * Mat4::scaling(Vec3::all(0.5))
        * Mat4::perspective(0.62, 1.0, 1.0, 10.0)
        * Mat4::look_at(Vec3::new(0.6, 3.5, 1.5), Vec3::new(0.0, -1.0, -1.2), UP);
    let position = Mat4::IDENTITY.rows().map(Coordinate::Object);
    let unit = TextureUnit::new(AnyTexture::from(texture)).with_coordinates(position);
    let units = [unit.with_matrix(to_slide).with_combine(Combine::Add), TextureUnit::OFF];
    let scene = shapes::pebbles().and(shapes::floor(6.0));
    studio.draw(&scene, studio.fixed_function(Material::matte(Vec3::all(0.1)), units)?)
}
