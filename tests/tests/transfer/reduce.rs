//! Supersampling.

use rastrum_core::format::{Bgra8, Depth32F, Rgba8, Srgba8};
use rastrum_core::lanes::{Fixed, Scalar, Simd};
use rastrum_core::transfer::{Convertible, MAX_REDUCTION, Pixels};
use rastrum_core::{Buffer, Error};

use crate::{assert_rounded, everywhere, noise};

const WIDTH: u32 = 67;
const HEIGHT: u32 = 2;

fn reduced<S: Scalar>(
    (from, large): (impl Convertible<Unit = [u8; 4]>, &[[u8; 4]]),
    to: impl Convertible<Unit = [u8; 4]>,
    factor: u32,
) -> Vec<[u8; 4]> {
    let large = Pixels::new(from, large, WIDTH * factor, HEIGHT * factor).unwrap();
    everywhere(|simd| {
        let mut small = vec![[0; 4]; (WIDTH * HEIGHT) as usize];
        Buffer::new(to, &mut small, WIDTH, HEIGHT).unwrap().reduce_from::<S>(simd, &large).unwrap();
        small
    })
}

fn means(large: &[[u8; 4]], factor: u32) -> Vec<[f64; 4]> {
    let mut sums = vec![[0; 4]; (WIDTH * HEIGHT) as usize];
    for (at, pixel) in (0..).zip(large) {
        let (x, y) = (at % (WIDTH * factor) / factor, at / (WIDTH * factor) / factor);
        for (sum, &byte) in sums[(y * WIDTH + x) as usize].iter_mut().zip(pixel) {
            *sum += u32::from(byte);
        }
    }
    sums.iter().map(|sums| sums.map(|sum| f64::from(sum) / f64::from(factor * factor))).collect()
}

#[test]
fn a_pixel_is_the_mean_of_its_square() {
    for factor in 1..=MAX_REDUCTION {
        let len = WIDTH * HEIGHT * factor * factor;
        for large in [noise(factor.into(), len), vec![[255; 4]; len as usize]] {
            let means = means(&large, factor);
            let exact: Vec<_> =
                means.iter().map(|mean| mean.map(|own| own.round() as u8)).collect();
            assert_eq!(reduced::<f32>((Rgba8, &large), Rgba8, factor), exact);
            assert_eq!(reduced::<Fixed>((Rgba8, &large), Rgba8, factor), exact);

            let float = reduced::<f32>((Rgba8, &large), Bgra8, factor);
            let fixed = reduced::<Fixed>((Rgba8, &large), Bgra8, factor);
            for (&[b, g, r, a], mean) in float.iter().chain(&fixed).zip(means.iter().cycle()) {
                [r, g, b, a]
                    .into_iter()
                    .zip(mean)
                    .for_each(|(found, &mean)| assert_rounded(found, mean));
            }
        }
    }
}

#[test]
fn srgb_is_averaged_as_light() {
    let stripes: Vec<_> = (0..WIDTH * HEIGHT * 4).map(|at| [255 * (at % 2) as u8; 4]).collect();
    // Half the light is 0.7354 on the curve, and alpha is linear.
    assert_eq!(reduced::<f32>((Srgba8, &stripes), Srgba8, 2)[0], [188, 188, 188, 128]);
}

#[test]
fn depth_is_not_averaged() {
    let (large, mut small) = (Pixels::new(Depth32F, &[0.25, 1.0, 1.0, 1.0], 2, 2).unwrap(), [0.0]);
    let mut buffer = Buffer::new(Depth32F, &mut small, 1, 1).unwrap();
    buffer.reduce_from::<f32>(Simd::SCALAR, &large).unwrap();
    assert_eq!(small, [0.25]);
}

#[test]
fn the_factor_is_whole_and_the_same_for_both_sides() {
    let (large, mut small) = (noise(1, 34 * 34), [[7; 4]; 4]);
    for [width, height] in [[1, 1], [5, 4], [4, 6], [34, 34]] {
        let large = Pixels::new(Rgba8, &large, width, height).unwrap();
        let mut buffer = Buffer::new(Rgba8, &mut small, 2, 2).unwrap();
        assert_eq!(buffer.reduce_from::<f32>(Simd::SCALAR, &large), Err(Error::NoWholeFactor));
    }
    assert_eq!(small, [[7; 4]; 4]);
}
