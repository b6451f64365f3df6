//! A skinned figure at three moments of its run, with its shadow, drawn in floats and tone-mapped.

mod shaders;
mod skeleton;
#[path = "../stage/mod.rs"]
mod stage;

use rastrum::format::{Depth32F, R32F, Rgba16F, Srgba8};
use rastrum::lanes::Simd;
use rastrum::math::{Mat4, Rgba, Vec3};
use rastrum::shading::ShadowMap;
use rastrum::texture::{DepthTexture, Texture};
use rastrum::{Buffer, Clear, Draw, Mesh, Picture, Renderer, State, Target};
use shaders::{Lit, SKYLIGHT, Shadow, TO_SUN, ToneMap};
use skeleton::{Skin, pose};
use stage::{Result, SOLID, UP};

const WIDTH: u32 = 800;
const HEIGHT: u32 = 400;
const PIXELS: usize = (WIDTH * HEIGHT) as usize;
const SHADOW_SIZE: u32 = 1024;
const EYE: Vec3 = Vec3::new(0.5, 1.6, 4.6);

/// What the camera has seen, before the tone map.
struct Exposure {
    light: Vec<[u16; 4]>,
    distances: Vec<f32>,
}

fn camera() -> Mat4 {
    let size = [WIDTH as f32, HEIGHT as f32];
    Mat4::pinhole([720.0; 2], [399.5, 199.5], size, 0.5, 100.0) * Mat4::look_at(EYE, UP * 0.85, UP)
}

fn expose(renderer: &mut Renderer) -> Result<Exposure> {
    let (figure, ground) = (Skin::figure(), Skin::ground(40.0));
    let mut objects = vec![(&ground, vec![Mat4::IDENTITY])];
    for (x, time) in [(-1.5, 0.05), (0.0, 0.27), (1.5, 0.66)] {
        let placement = Mat4::translation(Vec3::new(x, 0.0, 0.0)) * Mat4::rotation(UP, 1.1);
        objects.push((&figure, pose(placement, time)));
    }
    let mut meshes = Vec::new();
    for (skin, bones) in &objects {
        let streams = (&skin.positions, &skin.normals, &skin.colours, &skin.bones, &skin.weights);
        meshes.push((Mesh::indexed(streams, &skin.triangles)?, bones));
    }

    let to_clip =
        Mat4::orthographic(-2.5, 2.5, -2.5, 2.5, -4.0, 6.0) * Mat4::look_at(UP + TO_SUN, UP, UP);
    let cast =
        |&(mesh, bones)| Draw::new(mesh, Shadow { bones: Vec::as_slice(bones), to_clip }, SOLID);
    let mut shadow = vec![0.0; (SHADOW_SIZE * SHADOW_SIZE) as usize];
    let mut target =
        Target::depth_only(Buffer::new(Depth32F, &mut shadow, SHADOW_SIZE, SHADOW_SIZE)?);
    let draws: Vec<_> = meshes[1..].iter().map(cast).collect();
    renderer.draw(&mut target, Clear::NOTHING.with_depth(1.0), &draws)?;

    let shadow = DepthTexture::new(Depth32F, &shadow, SHADOW_SIZE, SHADOW_SIZE)?;
    let shadow = ShadowMap::new(shadow, to_clip).with_normal_offset(0.01);
    let lit = |bones| Lit { bones, to_clip: camera(), eye: EYE, shadow };
    let draws: Vec<_> =
        meshes.iter().map(|&(mesh, bones)| Draw::new(mesh, lit(bones), SOLID)).collect();
    let (mut light, mut distances, mut depths) =
        (vec![[0; 4]; PIXELS], vec![0.0; PIXELS], vec![0.0; PIXELS]);
    let colours = (
        Buffer::new(Rgba16F, &mut light, WIDTH, HEIGHT)?,
        Buffer::new(R32F, &mut distances, WIDTH, HEIGHT)?,
    );
    let mut target = Target::with_colours(colours)?.with_depth(Buffer::new(
        Depth32F,
        &mut depths,
        WIDTH,
        HEIGHT,
    )?)?;
    let sky = [Rgba::opaque(SKYLIGHT), Rgba::all(f32::INFINITY)].map(Some);
    renderer.draw(&mut target, Clear::NOTHING.with_colours(sky).with_depth(1.0), &draws)?;
    Ok(Exposure { light, distances })
}

fn develop(renderer: &mut Renderer, exposure: &Exposure) -> Result<Picture> {
    let shader = ToneMap {
        light: Texture::new(Rgba16F, &exposure.light, WIDTH, HEIGHT)?,
        distances: Texture::new(R32F, &exposure.distances, WIDTH, HEIGHT)?,
    };
    let whole_frame = Mesh::new(&[[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]])?;
    let mut picture = Picture::new(WIDTH, HEIGHT)?;
    let mut target = Target::new(Buffer::new(Srgba8, picture.pixels_mut(), WIDTH, HEIGHT)?);
    renderer.draw(&mut target, Clear::NOTHING, &[Draw::new(whole_frame, shader, State::new())])?;
    Ok(picture)
}

fn main() -> Result {
    let mut renderer = Renderer::new(Simd::detect());
    let exposure = expose(&mut renderer)?;
    stage::save(&develop(&mut renderer, &exposure)?)
}

#[test]
fn the_buffers_hold_light_above_one_and_true_distances() {
    let mut renderer = Renderer::new(Simd::detect());
    let exposure = expose(&mut renderer).unwrap();
    const HALF_FLOAT_ONE: u16 = 0x3c00;
    assert!(exposure.light.iter().any(|texel| texel[0] > HALF_FLOAT_ONE));
    assert_eq!(exposure.distances[0], f32::INFINITY);

    let on_ground = Vec3::new(0.8, 0.0, 0.5);
    let clip = camera().transform_point(on_ground);
    let (x, y) = ((1.0 + clip.x / clip.w) * 400.0, (1.0 - clip.y / clip.w) * 200.0);
    let distance = exposure.distances[y as usize * WIDTH as usize + x as usize];
    assert!((distance - on_ground.distance(EYE)).abs() < 0.02, "{distance}");
    stage::assert_golden(&develop(&mut renderer, &exposure).unwrap());
}
