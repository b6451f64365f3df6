//! Gradient noise.

use fastrand::Rng;
use glam::DVec3;
use rastrum_core::lanes::{Fixed, Lanes, Scalar};
use rastrum_core::math::Vec3;
use rastrum_core::shading::fractal_noise;
use rastrum_tests::assert_near;

use crate::numbers::{Part, assert_all_near, evaluate, random};

struct Octaves(u32);

impl<S: Scalar> Part<S, 3, 1> for Octaves {
    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(&self, point: [L; 3]) -> [L; 1] {
        [fractal_noise(Vec3::from(point), self.0)]
    }
}

in_both_scalars! {
    noise_is_zero_on_the_lattice_and_slopes_evenly_towards_twelve_edges,
    noise_is_smooth_bounded_and_balanced,
    each_octave_is_twice_as_fine_and_half_as_strong,
}

fn at<S: Scalar>(octaves: u32, points: &[DVec3], moved: impl Fn(DVec3) -> DVec3) -> Vec<f64> {
    let inputs: Vec<_> = points.iter().map(|&point| moved(point).to_array()).collect();
    evaluate::<S, 3, 1>(&Octaves(octaves), &inputs).into_flattened()
}

fn scattered() -> Vec<DVec3> {
    let rng = &mut Rng::with_seed(1);
    (0..6000).map(|_| (random(rng, -30.0, 30.0) * 1024.0).round() / 1024.0).collect()
}

fn noise_is_zero_on_the_lattice_and_slopes_evenly_towards_twelve_edges<S: Scalar>() {
    let lattice: Vec<_> = scattered().into_iter().map(DVec3::round).collect();
    assert!(at::<S>(1, &lattice, |point| point).iter().all(|&value| value == 0.0));
    let slopes = DVec3::AXES.map(|axis| at::<S>(1, &lattice, |point| point + axis / 64.0));
    let mut counts = std::collections::BTreeMap::new();
    for i in 0..lattice.len() {
        let gradient = slopes.each_ref().map(|slopes| (slopes[i] * 64.0).round() as i32);
        assert_eq!(gradient.map(i32::abs).iter().sum::<i32>(), 2);
        *counts.entry(gradient).or_insert(0) += 1;
    }
    // Each is expected 500 times, with a standard deviation of 21.
    assert!(counts.len() == 12 && counts.values().all(|n| (415..585).contains(n)), "{counts:?}");
}

fn noise_is_smooth_bounded_and_balanced<S: Scalar>() {
    let values = at::<S>(1, &scattered(), |point| point);
    let mean = |power| values.iter().map(|x| x.powi(power)).sum::<f64>() / values.len() as f64;
    assert!(values.iter().all(|value| value.abs() <= 1.04));
    assert_near!(mean(1), 0.0, 0.015, "the mean");
    assert_near!(mean(2).sqrt(), 0.26, 0.03, "the spread of Perlin's noise");
    for axis in DVec3::AXES {
        let on_wall = |point: DVec3| point - axis * point.fract_gl();
        let [before, on, after] = [-1.0, 0.0, 1.0]
            .map(|side| at::<S>(1, &scattered(), |point| on_wall(point) + axis * side / 128.0));
        let between: Vec<_> = before.iter().zip(after).map(|(a, b)| (a + b) / 2.0).collect();
        assert_all_near(&between, &on, 3e-4, "no step and no crease between cells");
    }
}

fn each_octave_is_twice_as_fine_and_half_as_strong<S: Scalar>() {
    let points = &scattered()[..100];
    let [a, b, c] = [1.0, 2.0, 4.0].map(|scale| at::<S>(1, points, |point| point * scale));
    let sum: Vec<_> = (0..points.len()).map(|i| a[i] + b[i] / 2.0 + c[i] / 4.0).collect();
    assert_all_near(&at::<S>(3, points, |point| point), &sum, 1e-4, "");
}

#[test]
fn noise_is_the_same_in_fixed_point() {
    let points = scattered();
    assert_all_near(&at::<Fixed>(1, &points, |p| p), &at::<f32>(1, &points, |p| p), 1e-3, "");
}
