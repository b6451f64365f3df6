//! Copies, accumulation and supersampling against formulas in `f64`, on every back end and in both
//! scalar types.

mod accumulate;
mod copy;
mod reduce;

use std::fmt::Debug;

use rastrum_core::lanes::Simd;

/// Pixels in which every byte is random.
fn noise(seed: u64, len: u32) -> Vec<[u8; 4]> {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..len).map(|_| rng.u32(..).to_le_bytes()).collect()
}

/// The result of `work`, which must be the same on every back end.
#[track_caller]
fn everywhere<T: PartialEq + Debug>(work: impl Fn(Simd) -> T) -> T {
    let result = work(Simd::SCALAR);
    for simd in Simd::available() {
        assert_eq!(work(simd), result, "{simd:?} differs from the scalar back end");
    }
    result
}

/// Asserts that a byte is the nearest to a level, give or take what 16 bits of fraction lose.
#[track_caller]
fn assert_rounded(found: u8, level: f64) {
    rastrum_tests::assert_near!(found.into(), level.clamp(0.0, 255.0), 0.53, "a channel");
}
