//! What the tests share: a reference rasterizer, every way of drawing, and a shader that shows the
//! exact bits of its fragments.

pub mod arbitrary;
mod canvas;
mod layer;
mod probe;
pub mod reference;
mod way;

pub use canvas::{Canvas, Picture};
pub use layer::{Corner, Effect, Layer};
pub use probe::{Log, Plain, Probe, Quantity};
pub use way::{AnyDraw, Tiling, Way};

use proptest::test_runner::{Config, RngSeed};
use rastrum_core::lanes::Scalar;

/// Numbers at and beyond the limits of both scalar types.
#[rustfmt::skip]
pub const WILD: [f64; 20] = [
    f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f32::MAX as f64, f32::MIN as f64, 1e30, -1e20, 1e9,
    32767.99998, -32768.0, 5000.0, 1e-5, -2e-5, 1e-20, 1e-38, 1e-44, 0.0, -0.0, 1.0, -1.0,
];

/// The same `cases` on every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for others.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 300,
        ..Config::default()
    }
}

/// The nearest number of a scalar type.
pub fn nearest<S: Scalar>(value: f64) -> S {
    let raw = (value * 65536.0).round() as i32;
    S::from_word(if S::FIXED { raw as u32 } else { (value as f32).to_bits() })
}

/// The value of a scalar, with no rounding.
pub fn exact<S: Scalar>(value: S) -> f64 {
    if S::FIXED { f64::from(value.to_word() as i32) / 65536.0 } else { value.to_f32().into() }
}

/// Asserts that a number is within a tolerance of the wanted one. NaN never is.
#[macro_export]
macro_rules! assert_near {
    ($found:expr, $wanted:expr, $tolerance:expr, $($context:tt)+) => {{
        let (found, wanted, tolerance): (f64, f64, f64) = ($found, $wanted, $tolerance);
        let is_near = (found - wanted).abs() <= tolerance;
        assert!(is_near, "{found} is not within {tolerance} of {wanted}: {}", format!($($context)+));
    }};
}
