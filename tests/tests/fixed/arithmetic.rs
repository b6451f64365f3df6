//! Each function is within its stated error of `f64`, and saturates beyond the range.

use proptest::prelude::*;
use proptest::sample::select;
use rastrum_core::lanes::{Fixed, Int, Lanes, Scalar};
use rastrum_tests::{assert_near, exact, nearest, seeded};

const STEP: f64 = 1.0 / 65536.0;

/// Numbers of every magnitude, and those at the ends of the range.
fn numbers() -> impl Strategy<Value = Fixed> + Clone {
    let ends = [i32::MIN, i32::MIN + 1, -65536, -1, 0, 1, 65535, 65536, i32::MAX];
    let scaled = (any::<i32>(), 0..32).prop_map(|(raw, shift)| raw >> shift);
    prop_oneof![3 => scaled, 1 => select(ends.to_vec())].prop_map(Fixed::from_raw)
}

fn saturated(value: f64) -> f64 {
    value.clamp(exact(Fixed::MIN), exact(Fixed::MAX))
}

#[track_caller]
fn assert_dot<const N: usize>(a: [Fixed; N], b: [Fixed; N]) {
    let sum: i128 = a.iter().zip(b).map(|(a, b)| i128::from(a.raw()) * i128::from(b.raw())).sum();
    let wanted = saturated(sum as f64 * STEP * STEP);
    assert_near!(exact(Fixed::dot(a, b)), wanted, STEP / 2.0, "{a:?} . {b:?}");
}

#[track_caller]
fn assert_normalises(vector: [Fixed; 3]) {
    let length = vector.iter().map(|&value| exact(value).powi(2)).sum::<f64>().sqrt();
    for (found, value) in Fixed::normalize(vector).into_iter().zip(vector) {
        let wanted = if length > 0.0 { exact(value) / length } else { 0.0 };
        assert_near!(exact(found), wanted, STEP, "{vector:?}");
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn operators_round_and_saturate(a in numbers(), b in numbers()) {
        let (x, y) = (exact(a), exact(b));
        assert_eq!(exact(a + b), saturated(x + y));
        assert_eq!(exact(a - b), saturated(x - y));
        assert_eq!(exact(-a), saturated(-x));
        assert_eq!(exact(a.abs()), saturated(x.abs()));
        assert_eq!(exact(a.floor()), x.floor());
        assert_eq!(exact(a.fract()), x - x.floor());
        assert_near!(exact(a * b), saturated(x * y), STEP / 2.0, "product");
        assert_near!(exact(a / b), if x == 0.0 { 0.0 } else { saturated(x / y) }, STEP, "quotient");
    }

    #[test]
    fn dot_products_round_once_and_saturate(a in [numbers(), numbers(), numbers(), numbers()], b in [numbers(), numbers(), numbers(), numbers()]) {
        assert_dot([a[0], a[1]], [b[0], b[1]]);
        assert_dot([a[0], a[1], a[2]], [b[0], b[1], b[2]]);
        assert_dot(a, b);
    }

    #[test]
    fn any_vector_normalises_to_within_a_step(vector in [numbers(), numbers(), numbers()]) {
        assert_normalises(vector);
    }

    #[test]
    fn so_does_one_that_is_nearly_a_unit(turn in 0.0..6.3f64, tilt in 0.0..3.2f64, length in 0.997..1.003) {
        let direction = [turn.cos() * tilt.sin(), turn.sin() * tilt.sin(), tilt.cos()];
        assert_normalises(direction.map(|value| nearest(value * length)));
    }

    #[test]
    fn roots_logarithms_and_powers_keep_their_digits(a in numbers()) {
        let x = exact(a);
        let root = x.max(0.0).sqrt();
        assert_near!(exact(a.sqrt()), root, STEP + root * 2e-6, "root");
        assert_near!(exact(a.log2()), saturated(x.max(0.0).log2()), 1e-4, "logarithm");
        let power = saturated(x.exp2());
        assert_near!(exact(a.exp2()), power, STEP + power * 1e-5, "power");
    }

    #[test]
    fn sines_and_cosines_are_within_two_steps(angle in numbers()) {
        let (sin, cos) = angle.sin_cos();
        assert_near!(exact(sin), exact(angle).sin(), 2.0 * STEP, "sine");
        assert_near!(exact(cos), exact(angle).cos(), 2.0 * STEP, "cosine");
    }

    #[test]
    fn conversions_round_and_saturate(bits in any::<u32>(), whole in any::<i32>(), shift in 0..32) {
        let float = f32::from_bits(bits);
        let wanted = if float.is_nan() { 0.0 } else { saturated(float.into()) };
        assert_near!(exact(Fixed::from_f32(float)), wanted, STEP / 2.0, "{float}");
        let whole = whole >> shift;
        assert_eq!(exact(Fixed::from_int(Int::splat(whole))), saturated(whole.into()));
    }
}

#[test]
fn sums_of_the_greatest_products_saturate_with_their_sign() {
    let ends = [Fixed::MIN, Fixed::ZERO, Fixed::MAX];
    let vectors = || (0..27).map(|number| [1, 3, 9].map(|place| ends[number / place % 3]));
    for (a, b) in vectors().flat_map(|a| vectors().map(move |b| (a, b))) {
        assert_dot(a, b);
    }
    assert_dot([Fixed::MIN; 4], [Fixed::MIN; 4]);
}

#[test]
fn every_colour_rounds_to_the_nearest_level() {
    for max in [1, 15, 31, 63, 255, 1023] {
        for raw in (-100..66_000).chain([i32::MIN, i32::MAX]) {
            let value = Fixed::from_raw(raw);
            let wanted = exact(value).clamp(0.0, 1.0) * f64::from(max);
            let found = value.to_unorm(max).lane(0).into();
            assert_near!(found, wanted, 0.5 + f64::from(max) * STEP, "{value:?} of {max}");
        }
    }
}
