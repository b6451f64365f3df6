//! Environments, whose texels here hold the direction in which they lie.

use std::f64::consts::{PI, TAU};

use fastrand::Rng;
use glam::{DMat4, DVec2, DVec3, DVec4};
use rastrum_core::format::Rgba8;
use rastrum_core::lanes::{Lanes, Scalar};
use rastrum_core::math::Vec3;
use rastrum_core::shading::{
    Environment, Lighting, Maps, Material, MaterialShader, Skybox, Viewer,
};
use rastrum_core::texture::{CubeTexture, Sampler, Texture, Wrap, mipmap_len};

use crate::material::{EYE, flat_square, to_clip};
use crate::numbers::{Part, assert_all_near, evaluate, mat4, random_direction, vec3};
use crate::picture::*;

impl<S: Scalar> Part<S, 3, 4> for Environment<'_, S> {
    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(&self, direction: [L; 3]) -> [L; 4] {
        let still = Vec3::all(L::zero());
        self.sample(direction.into(), still, still).to_array()
    }
}

in_both_scalars! {
    every_projection_shows_what_lies_in_a_direction,
    a_skybox_shows_what_each_pixel_looks_at,
    a_panorama_keeps_its_level_of_detail_across_the_wrap_and_the_pole,
    a_mirror_shows_what_its_reflected_rays_meet,
}

fn colour_of(direction: DVec3) -> DVec4 {
    (direction.normalize() * 0.5 + 0.5).extend(1.0)
}

fn panorama() -> Baked {
    Baked::new(|uv| {
        let ((east, north), (radius, up)) = (((uv.x - 0.5) * TAU).sin_cos(), (uv.y * PI).sin_cos());
        colour_of(DVec3::new(east * radius, up, -north * radius))
    })
}

fn wrapped(texture: Texture) -> Texture {
    texture.with_sampler(Sampler::TRILINEAR.with_wrap(Wrap::Repeat, Wrap::ClampToEdge))
}

fn mirror_ball() -> Baked {
    Baked::new(|uv| {
        let at = DVec2::new(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y).clamp_length_max(1.0);
        colour_of(DVec3::NEG_Z.reflect(at.extend((1.0 - at.length_squared()).max(0.0).sqrt())))
    })
}

/// By table 3.21 of OpenGL 3.3's compatibility profile.
fn cube() -> Vec<[u8; 4]> {
    let face = |face: usize| {
        Baked::new(|uv| {
            let DVec2 { x: s, y: t } = uv * 2.0 - 1.0;
            let faces =
                [[1., -t, -s], [-1., -t, s], [s, 1., t], [s, -1., -t], [s, -t, 1.], [-s, -t, -1.]];
            colour_of(faces[face].into())
        })
    };
    (0..6).flat_map(|index| face(index).0).collect()
}

fn every_projection_shows_what_lies_in_a_direction<S: Scalar>() {
    let (panorama, ball, cube) = (panorama(), mirror_ball(), cube());
    let cube = CubeTexture::new(Rgba8, &cube, Baked::SIDE).unwrap();
    let (rng, turn) = (&mut Rng::with_seed(1), DMat4::from_rotation_y(0.7));
    // A ball squeezes what is behind it into its rim.
    for (name, environment, least_z) in [
        ("panorama", Environment::<S>::equirectangular(wrapped(panorama.texture())), -1.0),
        ("ball", Environment::sphere(ball.texture()), -0.7),
        ("cube", Environment::cube(cube), -1.0),
    ] {
        let directions: Vec<_> = (0..500)
            .map(|_| random_direction(rng))
            .chain([DVec3::Y, DVec3::NEG_Y])
            .filter(|&direction| turn.transform_vector3(direction).z >= least_z)
            .map(|direction| (direction * 3.0).to_array())
            .collect();
        let environment = environment.with_rotation(mat4(turn).linear());
        for (&direction, found) in directions.iter().zip(evaluate(&environment, &directions)) {
            let wanted = colour_of(turn.transform_vector3(direction.into())).to_array();
            assert_all_near(&found, &wanted, 2.0 * STEP, name);
        }
    }
}

fn sky<S: Scalar>(environment: Environment<S>, to_clip: DMat4) -> Picture {
    draw(Skybox::new(mat4(to_clip), environment), &Skybox::corners())
}

fn a_skybox_shows_what_each_pixel_looks_at<S: Scalar>() {
    let panorama = panorama();
    let mirrored = DMat4::from_scale(DVec3::new(1.0, -1.0, 1.0)) * to_clip(EYE);
    for to_clip in [to_clip(EYE), to_clip(-EYE), mirrored, from_above() * view_from(EYE)] {
        let picture = sky::<S>(Environment::equirectangular(wrapped(panorama.texture())), to_clip);
        for (at, colour) in picture.pixels() {
            let [near, far] = [-1.0, 1.0].map(|z| to_clip.inverse().project_point3(at.extend(z)));
            assert_all_near(&colour.to_array(), &colour_of(far - near).to_array(), 2.0 * STEP, "");
        }
    }
}

fn a_panorama_keeps_its_level_of_detail_across_the_wrap_and_the_pole<S: Scalar>() {
    // Each level's red is 20 times its number.
    let level = |level: u32| {
        let len = (1024usize >> level) * (512usize >> level).max(1);
        vec![[20 * level as u8, 0, 0, 255]; len]
    };
    let texels: Vec<_> = (0..=10).flat_map(level).collect();
    assert_eq!(texels.len(), mipmap_len(1024, 512));
    let texture = wrapped(Texture::mipmapped(Rgba8, &texels, 1024, 512).unwrap());
    let [ahead, behind, up] = [DVec3::Z, DVec3::NEG_Z, DVec3::new(0.0, -1.0, 0.01)]
        .map(|eye| sky::<S>(Environment::equirectangular(texture), to_clip(eye)));
    // In the middle, a pixel spans 2 / 64 / 2.2 radians, and a texel 2π / 1024.
    let wanted = (2.0 / 64.0 / 2.2 * 1024.0 / TAU).log2() * 20.0;
    assert!((f64::from(ahead.0[32 * 64 + 32][0]) - wanted).abs() <= 1.0);
    for other in [behind, up] {
        assert!(ahead.0.iter().zip(&other.0).all(|(a, b)| a[0].abs_diff(b[0]) <= 1));
    }
}

fn a_mirror_shows_what_its_reflected_rays_meet<S: Scalar>() {
    let (panorama, gloss) = (panorama(), Baked::new(|_| DVec4::new(1.0, 0.6, 1.0, 1.0)));
    let environment = Environment::equirectangular(wrapped(panorama.texture()));
    let (dark, black) = (Lighting::new(Viewer::Local(vec3(EYE))), Vec3::all(S::ZERO));
    let shader = MaterialShader::new(mat4(to_clip(EYE)), dark, Material::matte(black))
        .with_environment(environment, Vec3::literal(1.0, 1.0, 0.5))
        .with_maps(Maps::NONE.with_specular(gloss.texture()));
    for picture in [draw(shader, &flat_square()), draw(shader.per_vertex(), &flat_square())] {
        picture.assert_square(to_clip(EYE), 2.0, "mirror", |point| {
            colour_of((point - EYE).reflect(DVec3::Z)) * DVec4::new(1.0, 0.6, 0.5, 1.0)
        });
    }
}
