//! Anisotropic filtering, against the average over each pixel's area.

use fastrand::Rng;
use rastrum_core::format::Rgba8;
use rastrum_core::texture::{
    Sampler, generate_cube_mipmaps, generate_mipmaps, generate_mipmaps_3d, mipmap_len,
};
use rastrum_tests::assert_near;

use crate::inputs::{chain_len, noise};
use crate::run::{Any, Call, Lookup, sample};

const SIDE: u32 = 128;

fn mipmapped(mut shade: impl FnMut(u32, u32) -> u8) -> Vec<[u8; 4]> {
    let mut texels: Vec<_> = (0..SIDE * SIDE).map(|at| [shade(at % SIDE, at / SIDE); 4]).collect();
    texels.resize(mipmap_len(SIDE, SIDE), [0; 4]);
    generate_mipmaps(Rgba8, &mut texels, SIDE, SIDE).unwrap();
    texels
}

/// The root of the mean squared error on a floor of checks, for each anisotropy and lane type. The
/// camera is rolled by an angle.
fn errors_on_a_floor(roll: f64, anisotropies: [u8; 4]) -> [[f64; 2]; 4] {
    let check = |x: u32, y: u32| 255 * ((x / 8 + y / 8) % 2) as u8;
    let texels = mipmapped(check);
    let (sin, cos) = roll.sin_cos();
    let on_floor = |x: f64, y: f64| {
        let (right, down) = (cos * x + sin * y, cos * y - sin * x);
        let (across, away) = (0.4 * right / down, 120.0 / down);
        [0.8 * across + 0.6 * away, 0.8 * away - 0.6 * across, 0.0]
    };
    let (mut lookups, mut truths) = (Vec::new(), Vec::new());
    for at in 0..40 * 60 {
        let (right, down) = (f64::from(at % 40) * 3.1 - 60.0, f64::from(at / 40) + 20.0);
        let (x, y) = (cos * right - sin * down, sin * right + cos * down);
        let change = |dx: f64, dy: f64| {
            let (to, from) = (on_floor(x + dx, y + dy), on_floor(x - dx, y - dy));
            [0, 1, 2].map(|axis| to[axis] - from[axis])
        };
        lookups.push([on_floor(x, y), change(0.5, 0.0), change(0.0, 0.5)]);
        let points = (0..32 * 32).map(|at| {
            let [dx, dy] = [at % 32, at / 32].map(|own| (f64::from(own) - 15.5) / 32.0);
            let [u, v, _] =
                on_floor(x + dx, y + dy).map(|own| own.rem_euclid(1.0) * f64::from(SIDE));
            f64::from(check(u as u32, v as u32))
        });
        truths.push(points.sum::<f64>() / 1024.0);
    }
    anisotropies.map(|anisotropy| {
        let sampler = Sampler::TRILINEAR.with_anisotropy(anisotropy);
        sample(Any::grid(&texels, &[SIDE; 2], true, sampler), Call::Sample, &lookups).map(|found| {
            let squares =
                found.iter().zip(&truths).map(|(found, truth)| (found[0] - truth).powi(2));
            (squares.sum::<f64>() / truths.len() as f64).sqrt()
        })
    })
}

#[test]
fn more_probes_come_closer_to_a_supersampled_floor_at_any_roll() {
    for roll in [0.0, 0.4, core::f64::consts::FRAC_PI_4, 2.0] {
        let errors = errors_on_a_floor(roll, [1, 2, 4, 16]);
        for kind in 0..2 {
            let errors = errors.map(|both| both[kind]);
            assert!(errors.is_sorted_by(|a, b| a > b), "{errors:?} at a roll of {roll}");
            assert!(errors[3] < errors[0] / 2.0, "{errors:?} at a roll of {roll}");
        }
    }
}

/// A pixel that is one texel wide and 16 long keeps stripes along it, and averages those across it.
#[test]
fn a_long_pixel_blurs_only_along_its_length() {
    let stripes = |at: u32| 255 * (at % 2) as u8;
    let plane = mipmapped(|x, _| stripes(x));
    let mut cube = plane.repeat(6);
    generate_cube_mipmaps(Rgba8, &mut cube, SIDE).unwrap();
    let mut volume: Vec<_> = (0..chain_len(&[32; 3]) as u32).map(|at| [stripes(at); 4]).collect();
    generate_mipmaps_3d(Rgba8, &mut volume, 32, 32, 32).unwrap();

    let reds = |texture: Any<'_>, lookup: Lookup| sample(texture, Call::Sample, &[lookup]);
    for (anisotropy, kept) in [(255, 255.0), (16, 255.0), (8, 127.5), (1, 127.5), (0, 127.5)] {
        let sampler = Sampler::TRILINEAR.with_anisotropy(anisotropy);
        // Each with the centre of a white texel, and a texel's step across and along the stripes.
        for (texture, at, across, along) in [
            (Any::grid(&plane, &[SIDE; 2], true, sampler), [65.5 / 128.0, 0.5, 0.0], 128.0, 1),
            (Any::grid(&volume, &[32; 3], true, sampler), [17.5 / 32.0, 0.5, 0.5], 32.0, 2),
            (Any::cube(&cube, SIDE, sampler), [1.5 / 64.0, 0.0, 1.0], 64.0, 1),
        ] {
            let step = |axis: usize, texels: f64| {
                [0, 1, 2].map(|own| f64::from(own == axis) * texels / across)
            };
            for found in reds(texture, [at, step(0, 1.0), step(along, 16.0)]).concat() {
                assert_near!(found[0], kept, 1.0, "along the stripes, {anisotropy} probes");
            }
            for found in reds(texture, [at, step(0, 16.0), step(along, 1.0)]).concat() {
                assert_near!(found[0], 127.5, 1.0, "across the stripes, {anisotropy} probes");
            }
        }
    }
}

#[test]
fn a_round_pixel_is_filtered_trilinearly() {
    let rng = &mut Rng::with_seed(1);
    let texels = noise(rng, mipmap_len(SIDE, SIDE));
    let lookups = [(); 500].map(|()| {
        let (length, (sin, cos)) = ((8.0 * rng.f64() - 9.0).exp2(), (7.0 * rng.f64()).sin_cos());
        let exact = |value: f64| (value * 65536.0).round() / 65536.0;
        let (sin, cos) = (exact(length * sin), exact(length * cos));
        [[exact(rng.f64()), exact(rng.f64()), 0.0], [cos, sin, 0.0], [-sin, cos, 0.0]]
    });
    let [trilinear, anisotropic] = [Sampler::TRILINEAR, Sampler::ANISOTROPIC].map(|sampler| {
        sample(Any::grid(&texels, &[SIDE; 2], true, sampler), Call::Sample, &lookups).concat()
    });
    for (trilinear, anisotropic) in trilinear.iter().zip(anisotropic) {
        // The two work out the level in different ways, which may differ by a 256th or two.
        assert_near!(anisotropic[0], trilinear[0], 2.01, "");
    }
}
