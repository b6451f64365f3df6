//! Cube maps: which way the faces lie, their levels, and that they have no seams.

use fastrand::Rng;
use proptest::prelude::*;
use rastrum_core::format::Rgba8;
use rastrum_core::texture::{Filter, Sampler, generate_cube_mipmaps, generate_mipmaps, mipmap_len};
use rastrum_tests::{assert_near, seeded};

use crate::inputs::{noise, samplers, sides};
use crate::reference::{self, distance, levels};
use crate::run::{Any, Call, on_level, sample};

/// The direction through `s`, `t` within ±1 of a face: OpenGL 3.3, section 3.8.10, turned round.
fn direction(face: usize, s: f64, t: f64) -> [f64; 3] {
    [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]][face]
}

fn signed(rng: &mut Rng, reach: f64) -> f64 {
    reach * (2.0 * rng.f64() - 1.0)
}

/// A cube whose first level has `colour` of each texel's unit direction.
fn painted(side: u32, colour: impl Fn([f64; 3]) -> [u8; 4]) -> Vec<[u8; 4]> {
    let mut texels = vec![[0; 4]; 6 * mipmap_len(side, side)];
    for (face, texels) in texels.chunks_mut(mipmap_len(side, side)).enumerate() {
        for (at, texel) in (0..side * side).zip(texels) {
            let [s, t] = [at % side, at / side].map(|at| f64::from(2 * at + 1) / f64::from(side));
            *texel = colour(unit(direction(face, s - 1.0, t - 1.0)));
        }
    }
    generate_cube_mipmaps(Rgba8, &mut texels, side).unwrap();
    texels
}

fn unit([x, y, z]: [f64; 3]) -> [f64; 3] {
    [x, y, z].map(|own| own / x.hypot(y).hypot(z))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_middle_of_a_face_is_a_plain_texture(side in 32..48u32, sampler in samplers(), seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let texels = noise(rng, 6 * mipmap_len(side, side));
        let points = [(); 16].map(|()| (rng.usize(..6), [signed(rng, 0.4), signed(rng, 0.4)], rng.f64() * 3.0 - 1.0));
        let sampler = sampler.with_level_bias(0.0);
        let lookups = points.map(|(face, [s, t], level)| {
            let length = 1.0 + 50.0 * rng.f64();
            on_level(direction(face, s, t).map(|own| own * length), level)
        });
        let found = sample(Any::cube(&texels, side, sampler), Call::Level, &lookups).concat();
        for (&(face, st, level), found) in points.iter().cycle().zip(found) {
            let levels = levels(texels.chunks(mipmap_len(side, side)).nth(face).unwrap(), &[side; 2]);
            let mut nearby = (0..12).map(|choice| {
                let uv = [0, 1].map(|axis| (st[axis] + 1.0) / 2.0 + [-3e-5, 3e-5][choice >> axis & 1]);
                reference::sample(&levels, &sampler, &uv, level + [0.0, -0.01, 0.01][choice / 4])
            });
            prop_assert!(nearby.any(|wanted| distance(found, wanted) <= 3.0), "face {} at {:?}", face, st);
        }
    }

    /// On noise, a seam would be a step of about 85.
    #[test]
    fn a_cube_has_no_seams(side in sides(20), level in 0.0..5.0, is_cubic: bool, seed: u64) {
        // A cubic filter reads four texels past a corner, which no texels stand for exactly.
        let (side, level, reach) = if is_cubic { (side + 7, 0.0, 0.6) } else { (side, level, 1.2) };
        let rng = &mut Rng::with_seed(seed);
        let texels = noise(rng, 6 * mipmap_len(side, side));
        let lookups: Vec<_> = (0..48).flat_map(|_| {
            let (along, signs) = (signed(rng, reach).clamp(-1.0, 1.0), [(); 2].map(|()| [-1.0, 1.0][rng.usize(..2)]));
            let axis = rng.usize(..3);
            [[1.0001, 1.0], [1.0, 1.0001]].map(|[a, b]| {
                let mut direction = [along, a * signs[0], b * signs[1]];
                direction.rotate_left(axis);
                on_level(direction, level)
            })
        }).collect();
        let sampler = if is_cubic { Sampler::BICUBIC } else { Sampler::TRILINEAR };
        let found = sample(Any::cube(&texels, side, sampler), Call::Level, &lookups).concat();
        for (lookup, &[one, other]) in lookups.iter().step_by(2).cycle().zip(found.as_chunks().0) {
            assert_near!(distance(one, other), 0.0, 3.0, "towards {:?}", lookup[0]);
        }
    }

    #[test]
    fn the_level_follows_the_motion_on_the_face(seed: u64) {
        const SIDE: u32 = 64;
        let rng = &mut Rng::with_seed(seed);
        let face = (0..=6).flat_map(|level| vec![[40 * level; 4]; (SIDE >> level).pow(2) as usize]);
        let texels = face.collect::<Vec<_>>().repeat(6);
        let (mut lookups, mut wanted) = (Vec::new(), Vec::new());
        for _ in 0..16 {
            let (face, [s, t], length) = (rng.usize(..6), [(); 2].map(|()| signed(rng, 0.99)), 1.0 + 9.0 * rng.f64());
            let at = direction(face, s, t);
            let moves = [(); 2].map(|()| [signed(rng, 0.6), signed(rng, 0.6)]);
            // A change of the direction's length moves nothing.
            let [ddx, ddy] = moves.map(|[ds, dt]| {
                let (moved, growth) = (direction(face, s + ds, t + dt), signed(rng, 1.0));
                [0, 1, 2].map(|axis| length * (moved[axis] - at[axis]) + growth * at[axis])
            });
            lookups.push([at.map(|own| own * length), ddx, ddy]);
            let [across, down] = moves.map(|[ds, dt]| ds.hypot(dt) * f64::from(SIDE) / 2.0);
            wanted.push(across.max(down).log2().max(0.0));
        }
        let found = sample(Any::cube(&texels, SIDE, Sampler::TRILINEAR), Call::Sample, &lookups);
        for (&wanted, found) in wanted.iter().cycle().zip(found.concat()) {
            assert_near!(found[0] / 40.0, wanted, 0.01, "");
        }
    }
}

#[test]
fn every_filter_finds_the_direction_that_a_texel_was_painted_with() {
    let shade = |direction: [f64; 3]| direction.map(|own| 127.5 + 127.5 * own);
    let texels = painted(16, |direction| {
        let [r, g, b] = shade(direction).map(|channel| channel.round() as u8);
        [r, g, b, 255]
    });
    // Clamping sends many directions through edges and corners.
    let rng = &mut Rng::with_seed(1);
    let lookups: Vec<_> = (0..3000)
        .map(|at| {
            let [s, t] = [(); 2].map(|()| signed(rng, 1.2).clamp(-1.0, 1.0));
            on_level(direction(at % 6, s, t), 0.0)
        })
        .collect();
    // Half a texel is up to 8 levels. A mix across an edge cuts the corner, by up to 2 levels.
    for (filter, tolerance) in [(Filter::Nearest, 9.0), (Filter::Linear, 2.5), (Filter::Cubic, 2.5)]
    {
        let texture = Any::cube(&texels, 16, Sampler::BILINEAR.with_filters(filter, filter));
        let found = sample(texture, Call::Level, &lookups).concat();
        for (lookup, found) in lookups.iter().cycle().zip(found) {
            let [r, g, b] = shade(unit(lookup[0]));
            assert_near!(
                distance(found, [r, g, b, 255.0]),
                0.0,
                tolerance,
                "{filter:?} {lookup:?}"
            );
        }
    }
}

#[test]
fn a_corner_is_the_average_of_its_three_texels() {
    let texels = [30, 60, 90, 150, 210, 240].map(|shade| [shade; 4]);
    let corners = [0, 1, 2, 3, 4, 5, 6, 7].map(|corner| [0, 1, 2].map(|axis| corner >> axis & 1));
    let lookups = corners.map(|signs| on_level(signs.map(|sign| [1.0, -1.0][sign]), 0.0));
    let found = sample(Any::cube(&texels, 1, Sampler::BILINEAR), Call::Level, &lookups).concat();
    for (signs, found) in corners.iter().cycle().zip(found) {
        let sum: f64 = (0..3).map(|axis| f64::from(texels[2 * axis + signs[axis]][0])).sum();
        assert_near!(found[0], sum / 3.0, 1.0, "{signs:?}");
    }
}

#[test]
fn each_face_gets_its_own_mipmaps() {
    let mut cube = noise(&mut Rng::with_seed(1), 6 * mipmap_len(5, 5));
    let mut faces = cube.clone();
    generate_cube_mipmaps(Rgba8, &mut cube, 5).unwrap();
    for face in faces.chunks_mut(mipmap_len(5, 5)) {
        generate_mipmaps(Rgba8, face, 5, 5).unwrap();
    }
    assert_eq!(cube, faces);
}
