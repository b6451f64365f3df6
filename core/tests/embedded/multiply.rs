//! A Cortex-M0's own products and quotient, against the operators that other CPUs use.

#[allow(dead_code)]
#[path = "../../src/lanes/multiply.rs"]
mod routines;

use fastrand::Rng;
use routines::thumb1;

#[test]
fn every_inverse_is_exact() {
    for divisor in 1 << 15..=1 << 16 {
        assert_eq!(thumb1::inverse(divisor), u32::MAX / divisor, "{divisor}");
    }
}

#[test]
fn products_are_exact() {
    let rng = &mut Rng::with_seed(1);
    let extremes = [0, 1, -1, 0x7fff, 0x8000, 0xffff, 0x1_0000, -0x1_0000, i32::MIN, i32::MAX];
    let values: Vec<_> = (0..300).map(|_| rng.i32(..) >> rng.u32(..24)).chain(extremes).collect();
    for (a, b) in values.iter().flat_map(|&a| values.iter().map(move |&b| (a, b))) {
        let (half, wide) = (b as u32 & 0xffff, i64::from(a));
        assert_eq!(thumb1::product(a, b), wide * i64::from(b), "{a} {b}");
        assert_eq!(i64::from(thumb1::scale(a, half)), (wide * i64::from(half)) >> 17, "{a} {half}");
        let part = (u64::from(a as u32) * u64::from(half)) >> 32;
        assert_eq!(u64::from(thumb1::part_of(a as u32, half)), part, "{a} {half}");
    }
}
