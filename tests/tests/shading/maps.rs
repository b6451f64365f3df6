//! The maps that change a material's colours.

use glam::{DVec2, DVec3, DVec4};
use rastrum_core::format::Srgba8;
use rastrum_core::lanes::Scalar;
use rastrum_core::shading::{Highlights, Maps, MaterialShader};
use rastrum_core::texture::Texture;

use crate::material::{EYE, flat_square, shader, to_clip};
use crate::numbers::mat4;
use crate::picture::*;
use crate::reference::{Lamps, Paint};

in_both_scalars! {
    each_map_multiplies_its_own_term,
    a_black_shininess_map_leaves_no_highlight,
    a_diffuse_map_tints_highlights_that_come_before_it,
    srgb_lighting_happens_in_linear_light,
}

fn ramp(uv: DVec2) -> DVec4 {
    DVec4::new(0.3 + 0.7 * uv.x, uv.y, 0.5, 1.0 - 0.5 * uv.y)
}

fn each_map_multiplies_its_own_term<S: Scalar>() {
    let (lamps, baked, white) = (Lamps::studio(EYE), Baked::new(ramp), Baked::new(|_| DVec4::ONE));
    let check = |name, maps: Maps<S>, change: fn(&mut Paint, DVec3, f64)| {
        let picture = draw(shader(&lamps, to_clip(EYE)).with_maps(maps), &flat_square());
        picture.assert_square(to_clip(EYE), 2.0, name, |point| {
            let (mut paint, texel) = (Paint::FRONT, ramp(uv_of(point)));
            change(&mut paint, texel.truncate(), texel.w);
            lamps.colour(&paint, point, DVec3::Z)
        });
    };
    let (none, map) = (Maps::NONE, baked.texture());
    check("diffuse", none.with_diffuse(map), |paint, rgb, alpha| {
        paint.ambient *= rgb;
        paint.diffuse *= rgb;
        paint.opacity *= alpha;
    });
    check("both", none.with_diffuse(map).with_ambient(white.texture()), |paint, rgb, alpha| {
        paint.diffuse *= rgb;
        paint.opacity *= alpha;
    });
    check("ambient", none.with_ambient(map), |paint, rgb, _| paint.ambient *= rgb);
    check("specular", none.with_specular(map), |paint, rgb, _| paint.specular *= rgb);
    check("shininess", none.with_shininess(map), |paint, rgb, _| paint.shininess *= rgb.x);
    check("emission", none.with_emission(map), |paint, rgb, _| paint.emission *= rgb);
    check("opacity", none.with_opacity(map), |paint, rgb, _| paint.opacity *= rgb.x);
    check("occlusion", none.with_occlusion(map), |paint, rgb, _| paint.ambient *= rgb.x);
}

fn a_black_shininess_map_leaves_no_highlight<S: Scalar>() {
    let (lamps, black) = (Lamps::studio(EYE), Baked::new(|_| DVec4::ZERO));
    let maps = Maps::<S>::NONE.with_shininess(black.texture());
    let picture = draw(shader(&lamps, to_clip(EYE)).with_maps(maps), &flat_square());
    picture.assert_square(to_clip(EYE), 2.0, "matte", |point| {
        lamps.colour(&Paint { specular: DVec3::ZERO, ..Paint::FRONT }, point, DVec3::Z)
    });
}

fn a_diffuse_map_tints_highlights_that_come_before_it<S: Scalar>() {
    let (lamps, baked) = (Lamps::studio(EYE), Baked::new(ramp));
    let paint = Paint { emission: DVec3::ZERO, ..Paint::FRONT };
    let lighting = lamps.lighting::<S>().with_highlights(Highlights::BeforeTexture);
    let shader = MaterialShader::new(mat4(to_clip(EYE)), lighting, paint.material());
    let picture = draw(shader.with_maps(Maps::NONE.with_diffuse(baked.texture())), &flat_square());
    picture.assert_square(to_clip(EYE), 2.0, "before", |point| {
        lamps.colour(&paint, point, DVec3::Z) * ramp(uv_of(point))
    });
}

fn srgb_lighting_happens_in_linear_light<S: Scalar>() {
    let (lamps, texel) = (Lamps::studio(EYE), [[200, 128, 60, 255]]);
    let decode = |x: f64| ((x + 0.055) / 1.055).powf(2.4);
    let encode = |x: f64| 1.055 * x.powf(1.0 / 2.4) - 0.055;
    let maps = Maps::NONE.with_diffuse(Texture::new(Srgba8, &texel, 1, 1).unwrap());
    let shader = shader::<S>(&lamps, to_clip(EYE)).with_maps(maps).with_srgb_output(true);
    draw(shader, &flat_square()).assert_square(to_clip(EYE), 1.0, "sRGB", |point| {
        let (mut paint, linear) = (Paint::FRONT, from_bytes(texel[0]).truncate().map(decode));
        paint.ambient *= linear;
        paint.diffuse *= linear;
        lamps.colour(&paint, point, DVec3::Z).truncate().map(encode).extend(paint.opacity)
    });
}
