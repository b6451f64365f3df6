//! Between `f64` and lanes.

use fastrand::Rng;
use glam::{DMat4, DVec3, DVec4};
use rastrum_core::lanes::{Kernel, Lanes, Scalar};
use rastrum_core::math::{Mat4, Rgba, Vec3, Vec4};
use rastrum_tests::{Way, exact, nearest};

pub fn vec3<S: Scalar>(vector: DVec3) -> Vec3<S> {
    vector.to_array().map(nearest).into()
}

pub fn vec4<S: Scalar>(vector: DVec4) -> Vec4<S> {
    vector.to_array().map(nearest).into()
}

pub fn rgba<S: Scalar>(colour: DVec4) -> Rgba<S> {
    colour.to_array().map(nearest).into()
}

pub fn mat4<S: Scalar>(matrix: DMat4) -> Mat4<S> {
    matrix.to_cols_array_2d().map(|column| column.map(nearest)).into()
}

/// A vector with each component within `low..high`.
pub fn random(rng: &mut Rng, low: f64, high: f64) -> DVec3 {
    low + DVec3::new(rng.f64(), rng.f64(), rng.f64()) * (high - low)
}

pub fn random_direction(rng: &mut Rng) -> DVec3 {
    random(rng, -1.0, 1.0).normalize()
}

/// A function from lanes to lanes.
pub trait Part<S: Scalar, const IN: usize, const OUT: usize> {
    fn run<L: Lanes<Scalar = S>>(&self, input: [L; IN]) -> [L; OUT];
}

/// Runs a part on each input, on every back end, and asserts that all give the same numbers.
pub fn evaluate<S: Scalar, const IN: usize, const OUT: usize>(
    part: &impl Part<S, IN, OUT>,
    inputs: &[[f64; IN]],
) -> Vec<[f64; OUT]> {
    let mut results = Way::back_ends::<S>().map(|simd| (simd, simd.run(Evaluation(part, inputs))));
    let (_, first) = results.next().unwrap();
    results.for_each(|(simd, other)| assert!(other == first, "{simd:?} differs from one lane"));
    first
}

struct Evaluation<'a, P, const IN: usize, const OUT: usize>(&'a P, &'a [[f64; IN]]);

impl<S: Scalar, P: Part<S, IN, OUT>, const IN: usize, const OUT: usize> Kernel<S>
    for Evaluation<'_, P, IN, OUT>
{
    type Output = Vec<[f64; OUT]>;
    // The lanes that fragments have, so that both share what is out of line.
    const LONG_CHAIN: bool = true;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) -> Self::Output {
        let mut outputs = Vec::new();
        for rows in self.1.chunks(L::WIDTH) {
            let mut input = [L::zero(); IN];
            for (i, column) in input.iter_mut().enumerate() {
                *column = L::from_lanes(|lane| nearest(rows[lane % rows.len()][i]));
            }
            let output = self.0.run(input);
            outputs.extend((0..rows.len()).map(|lane| output.map(|x| exact(x.lane(lane)))));
        }
        outputs
    }
}

/// Puts vectors' components one after another.
pub fn joined<const N: usize>(parts: &[&[f64]]) -> [f64; N] {
    parts.concat().try_into().unwrap()
}

#[track_caller]
pub fn assert_all_near(found: &[f64], wanted: &[f64], tolerance: f64, context: &str) {
    assert_eq!(found.len(), wanted.len());
    let is_near = found.iter().zip(wanted).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_near, "{found:?} is not within {tolerance} of {wanted:?}: {context}");
}
