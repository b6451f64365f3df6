//! The workloads themselves.

use std::array;
use std::f32::consts::{PI, TAU};

use anyhow::{Result, ensure};
use fastrand::Rng;
use rastrum::math::{Mat4, Vec3};
use rastrum::{Beam, Camera, Lamp, Map, Model, Shading};

use super::paint::{masonry, normals_of};
use super::shape::{Finish, Shape, grid, within};
use super::{SIZE, View, Workload};

/// The camera looks down the Z axis at the origin.
const HEAD_ON: View = View {
    eye: [0.0, 0.0, 10.0],
    target: [0.0; 3],
    fov_degrees: 40.0,
    near: 1.0,
    to_light: [-0.4, 0.6, 0.7],
};

/// The sample model, framed: an ordinary object, with triangles of some dozens of pixels.
pub fn sample() -> Result<Workload> {
    let model = Model::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/sample.obj"))?;
    ensure!(model.warnings.is_empty(), "the sample model is incomplete: {:?}", model.warnings);
    let mut workload = Workload::new(model, HEAD_ON)?;
    let aspect = SIZE[0] as f32 / SIZE[1] as f32;
    let camera = Camera::framing(workload.scene()?, 0.5, 0.35, Camera::DEFAULT_FOV, aspect);
    workload.settings.camera = camera;
    workload.settings.light.direction = camera.key_light();
    Ok(workload)
}

/// A vaulted hall of pillars, from inside: a quarter of a million triangles of all sizes and three
/// textures, with clipping and overdraw.
pub fn hall() -> Result<Workload> {
    let (half_width, half_length, height) = (11.0, 36.0, 8.0);
    let across = |u: f32| half_width * (2.0 * u - 1.0);
    let along = |u: f32| half_length * (1.0 - 2.0 * u);
    let paving = Shape::default()
        .with_surface([6, 18], [5.0, 16.0], |u, v| Vec3::new(across(u), 0.0, along(v)));
    let walls = Shape::default()
        .with_surface([18, 2], [18.0, 2.0], |u, v| Vec3::new(-half_width, height * v, along(u)))
        .with_surface([18, 2], [18.0, 2.0], |u, v| Vec3::new(half_width, height * v, -along(u)))
        .with_surface([6, 4], [6.0, 4.0], |u, v| Vec3::new(across(u), 14.0 * v, -half_length))
        .with_surface([18, 40], [18.0, 7.0], |u, v| {
            let (sin, cos) = (PI * v).sin_cos();
            Vec3::new(-half_width * cos, height + 5.0 * sin, along(u))
        });
    let pillars = grid(4, 16).fold(Shape::default(), |pillars, (row, number)| {
        let foot = Vec3::new([-7.5, -3.2, 3.2, 7.5][row as usize], 0.0, 4.3 * number as f32 - 32.0);
        pillars.with_surface([60, 32], [2.0, 5.0], |u, v| {
            let twist = 0.04 * (TAU * (6.0 * u + 4.0 * v)).sin();
            let radius = 0.58 + twist + 0.4 * (-14.0 * v).exp() + 0.6 * v.powi(8);
            let (sin, cos) = (TAU * u).sin_cos();
            foot + Vec3::new(radius * sin, 13.0 * v, radius * cos)
        })
    });

    let mut model = Model::default();
    paving.add_to(&mut model, Finish::textured(masonry([4, 4], [0.75, 0.8, 0.85])?, 0.4));
    walls.add_to(&mut model, Finish::textured(masonry([4, 8], [0.9, 0.62, 0.5])?, 0.1));
    pillars.add_to(&mut model, Finish::textured(masonry([2, 4], [0.95, 0.9, 0.75])?, 0.3));
    let (eye, target) = ([-0.8, 1.7, 17.0], [4.0, 3.6, 0.0]);
    let view = View { eye, target, fov_degrees: 60.0, near: 0.1, to_light: [-0.6, 0.45, 0.65] };
    Workload::new(model, view)
}

/// The hall with a normal map on every surface, lit by four point lights that fade.
pub fn hall_with_lamps() -> Result<Workload> {
    let mut workload = hall()?;
    let Workload { model, settings, .. } = &mut workload;
    for material in &mut model.materials {
        let Some(colours) = &material.diffuse_map else { continue };
        material.normal_map = Some(Map::new(model.pictures.len()));
        model.pictures.push(normals_of(&model.pictures[colours.picture])?);
    }
    model.generate_tangents()?;
    (settings.light.colour, settings.light.ambient) = (Vec3::all(0.0), Vec3::all(0.1));
    let lamps = [
        ([0.0, 3.0, 12.0], [1.0, 0.85, 0.6]),
        ([5.4, 2.0, 4.0], [1.0, 0.5, 0.3]),
        ([0.5, 6.0, -6.0], [0.4, 0.6, 1.0]),
        ([9.0, 4.0, -16.0], [0.6, 1.0, 0.7]),
    ];
    settings.lamps.extend(lamps.map(|(position, colour)| {
        let mut lamp = Lamp::white(Beam::Point { position: position.into() });
        (lamp.colour, lamp.attenuation) = (colour.into(), [0.7, 0.03, 0.015]);
        lamp
    }));
    Ok(workload)
}

/// A knotted tube in about so many triangles. A million cover a pixel or two each, which measures
/// vertex shading and set-up.
pub fn dense(triangles: u32) -> Result<Workload> {
    let (turns, twists, ring, coil, tube) = (2.0, 5.0, 2.2, 0.85, 0.45);
    let around = (triangles as f32 / 25.0).sqrt().round() as u32;
    let shape =
        Shape::default().with_surface([triangles / 2 / around, around], [1.0; 2], |u, v| {
            let [turn, twist, girth] =
                [turns * u, twists * u, v].map(|part| (TAU * part).sin_cos());
            let (radial, axial) = (Vec3::new(turn.1, turn.0, 0.0), Vec3::new(0.0, 0.0, 1.0));
            let outward = radial * twist.1 + axial * twist.0;
            let ahead = axial.cross(radial) * (turns * (ring + coil * twist.1))
                + (axial * twist.1 - radial * twist.0) * (twists * coil);
            let sideways = outward.cross(ahead.normalize());
            radial * ring + outward * coil + (outward * girth.1 + sideways * girth.0) * tube
        });
    let view = View { eye: [0.0, -4.0, 9.5], target: [0.0, -0.3, 0.0], ..HEAD_ON };
    Workload::new(shape.into_model(Finish::plain([0.9, 0.45, 0.2])), view)
}

/// Two triangles that fill the frame, which measures trilinear filtering and Blinn-Phong alone.
pub fn floor() -> Result<Workload> {
    let shape = Shape::default()
        .with_surface([1, 1], [16.0; 2], |u, v| Vec3::new(64.0 * u - 32.0, 0.0, 32.0 - 64.0 * v));
    let model = shape.into_model(Finish::textured(masonry([4, 8], [0.7, 0.75, 0.65])?, 0.4));
    let (eye, target) = ([0.0, 2.0, 3.5], [-0.7, 0.0, 0.0]);
    Workload::new(model, View { eye, target, near: 0.1, to_light: [0.0, 0.6, -0.8], ..HEAD_ON })
}

/// 2,000 large Gouraud triangles in no order, many layers deep, which measures coverage and depth.
pub fn fill() -> Result<Workload> {
    let mut rng = Rng::with_seed(2);
    let shape = (0..2000).fold(Shape::default(), |shape, _| {
        let centre = within(&mut rng, [6.0, 3.3, 1.8]);
        let corners = array::from_fn(|_| centre + within(&mut rng, [1.7, 1.7, 0.35]));
        shape.with_shard(corners, HEAD_ON.eye.into(), &mut rng)
    });
    let mut workload = Workload::new(shape.into_model(Finish::plain([0.35, 0.8, 0.55])), HEAD_ON)?;
    workload.settings.shading = Shading::Gouraud;
    Ok(workload)
}

/// 2,000 rings of 100 triangles, all in view, each with its own mesh, matrix and material.
pub fn draws() -> Result<Workload> {
    let (mut rng, mut model, mut placements) = (Rng::with_seed(3), Model::default(), Vec::new());
    for _ in 0..2000 {
        let tube = 0.25 + 0.25 * rng.f32();
        let ring = Shape::default().with_surface([10, 5], [1.0; 2], |u, v| {
            let [turn, girth] = [u, v].map(|part| (TAU * part).sin_cos());
            let radius = 1.0 + tube * girth.1;
            Vec3::new(radius * turn.1, radius * turn.0, tube * girth.0)
        });
        let colour = array::from_fn(|_| 0.15 + 0.75 * rng.f32());
        let (gloss, shininess) = (0.2 + 0.6 * rng.f32(), 10.0 + 60.0 * rng.f32());
        ring.add_to(&mut model, Finish { colour, gloss, shininess, picture: None });
        placements.push(
            Mat4::translation(within(&mut rng, [5.6, 3.1, 1.0]))
                * Mat4::rotation(within(&mut rng, [1.0; 3]).normalize(), TAU * rng.f32())
                * Mat4::scaling(Vec3::all(0.09 + 0.08 * rng.f32())),
        );
    }
    Ok(Workload { placements, ..Workload::new(model, HEAD_ON)? })
}

/// 20,000 small triangles, each with corners before and behind the plane at a distance of 10. With
/// that as `near`, every one is clipped.
pub fn shards(near: f32) -> Result<Workload> {
    let mut rng = Rng::with_seed(4);
    let shape = (0..20_000).fold(Shape::default(), |shape, _| {
        let centre = within(&mut rng, [6.0, 3.3, 0.0]);
        let depths = [0.05, -0.05, if rng.bool() { 0.02 } else { -0.02 }];
        let corners =
            depths.map(|z| centre + within(&mut rng, [0.1, 0.1, 0.0]) + Vec3::new(0.0, 0.0, z));
        shape.with_shard(corners, HEAD_ON.eye.into(), &mut rng)
    });
    Workload::new(shape.into_model(Finish::plain([0.8; 3])), View { near, ..HEAD_ON })
}
