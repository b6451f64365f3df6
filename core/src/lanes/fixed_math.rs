//! Integer routines behind fixed point. None divides more than 32 bits, which small chips do slowly.
//!
//! `Qn` is a number with `n` fraction bits.

use core::hint::cold_path;

use super::float::{EXP2_SERIES, LOG2_SERIES};
pub(crate) use super::multiply::product;
use super::multiply::{inverse, product_with_top_bit};

const ONE_Q30: i32 = 1 << 30;

/// The `i32` nearest to `value`.
#[inline(always)]
pub(crate) const fn saturate(value: i64) -> i32 {
    if value as i32 as i64 == value { value as i32 } else { (value >> 63) as i32 ^ i32::MAX }
}

/// From Q32 to Q16, rounded down and saturated.
#[inline(always)]
pub(super) const fn narrow(value: i64) -> i32 {
    let high = (value >> 32) as i32;
    if high as i16 as i32 != high {
        cold_path();
        return high >> 31 ^ i32::MAX;
    }
    (value >> 16) as i32
}

/// `a * b / 2^shift`, rounded down and wrapped.
#[inline(always)]
pub(crate) const fn mul_shift(a: i32, b: i32, shift: u32) -> i32 {
    (product(a, b) >> shift) as i32
}

/// Rounds a float to `fraction_bits` and saturates, from its bits alone. NaN gives zero.
#[inline(always)]
pub(crate) const fn from_float(value: f32, fraction_bits: u32) -> i32 {
    let magnitude = value.to_bits() & 0x7fff_ffff;
    if magnitude > f32::INFINITY.to_bits() {
        return 0;
    }
    let mantissa = (magnitude & 0x7f_ffff | 0x80_0000) as i32;
    let exponent = (magnitude >> 23) as i32 - 150 + fraction_bits as i32;
    let scaled = match exponent {
        8.. => return if value.is_sign_negative() { i32::MIN } else { i32::MAX },
        0.. => mantissa << exponent,
        -24.. => ((mantissa >> (-exponent - 1)) + 1) >> 1,
        _ => 0,
    };
    if value.is_sign_negative() { -scaled } else { scaled }
}

/// `2⁶² / divisor`, short by at most three, for a divisor of 2³¹ or more. It is under 2³¹.
#[inline(always)]
pub(crate) const fn reciprocal(divisor: u32) -> i32 {
    let estimate = inverse((divisor >> 16) + 1) << 14;
    // One step of Newton's method doubles the 15 good bits. The estimate is low, and stays so.
    let error = (1u64 << 62).wrapping_sub(product_with_top_bit(divisor, estimate)) >> 30;
    (estimate as i32).wrapping_add(mul_shift(estimate as i32, error as i32, 32))
}

/// `part / whole` as Q30, for `part <= whole` and a `whole` that is not zero.
#[inline]
pub(crate) const fn fraction(part: u64, whole: u64) -> i32 {
    let shift = whole.leading_zeros();
    let (part, whole) = (part.wrapping_shl(shift) >> 32, whole.wrapping_shl(shift) >> 32);
    ((part * reciprocal(whole as u32) as u32 as u64) >> 32) as i32
}

/// `1 / √value` as a Q29 mantissa in 1..=2 and the number of bits to shift it right by.
#[inline(never)]
pub(super) const fn inverse_sqrt(value: u64) -> (i32, u32) {
    let pairs = (value | 1).leading_zeros() / 2;
    // Q30, in ¼..1.
    let x = (value.wrapping_shl(2 * pairs) >> 34) as i32;
    // A parabola is good to 2.4%, and two steps of Newton's method then to 1.2 parts in a million.
    const PARABOLA: [i32; 3] =
        [from_float(2.670_834_4, 29), from_float(-3.285_352_7, 29), from_float(1.638_564_7, 29)];
    let mut y = polynomial(&PARABOLA, x);
    let mut steps = 2;
    while steps > 0 {
        let half_square = mul_shift(mul_shift(x, y, 30), y, 29);
        y = mul_shift(y, (3i32 << 29).wrapping_sub(half_square), 30);
        steps -= 1;
    }
    (y, 32 - pairs)
}

/// Scales a vector, whose squared length is given, to a Q16 length of one.
#[inline(always)]
pub(super) fn normalize(vector: [i32; 3], squared: u64) -> [i32; 3] {
    let (mantissa, shift) = inverse_sqrt(squared);
    // No component is longer than the vector, so each has 32 - `shift` bits to spare.
    let scale = |value: i32| (i64::from(value) << (32 - shift) >> 2) as i32;
    vector.map(|value| (mul_shift(scale(value), mantissa, 32) + (1 << 10)) >> 11)
}

/// The logarithm to base 2 of an integer, as Q16. Zero counts as one.
#[inline]
pub(super) const fn log2(value: u32) -> i32 {
    const SERIES: [i32; 5] = to_q30(LOG2_SERIES);
    const SQRT_2: u32 = from_float(core::f32::consts::SQRT_2, 30) as u32 * 2;
    let zeros = (value | 1).leading_zeros();
    let mantissa = (if value == 0 { 1 } else { value }) << zeros;
    let halve = (mantissa >= SQRT_2) as u32;
    let x = (mantissa >> (1 + halve)) as i32 - ONE_Q30;
    let whole = (31 + halve - zeros) as i32;
    (whole << 16).wrapping_add(mul_shift(polynomial(&SERIES, x), x, 43).wrapping_add(1) >> 1)
}

/// Two to the power of a Q16 number, as Q16, saturated.
#[inline]
pub(super) const fn exp2(power: i32) -> i32 {
    const SERIES: [i32; 4] = to_q30(EXP2_SERIES);
    if power >= 15 << 16 {
        return i32::MAX;
    } else if power < -17 << 16 {
        return 0;
    }
    let whole = (power + 0x8000) >> 16;
    let x = (power - (whole << 16)) << 14;
    let mantissa = ONE_Q30.wrapping_add(mul_shift(polynomial(&SERIES, x), x, 30));
    saturate(((((mantissa as i64) << 2) >> (15 - whole)) + 1) >> 1)
}

/// A Q16 angle in radians, in the units of [`sin`], after halving it so many times.
#[inline(always)]
pub(super) const fn turns(radians: i32, halvings: u32) -> i32 {
    const TURNS_PER_RADIAN_Q32: i32 = (4_294_967_296.0 / core::f64::consts::TAU + 0.5) as i32;
    mul_shift(radians, TURNS_PER_RADIAN_Q32, 16 + halvings)
}

/// The cotangent of half an angle, both Q16. A lens multiplies its error by hundreds of pixels.
pub(super) fn half_cotangent(radians: i32) -> i32 {
    let angle = turns(radians, 1);
    let (sin, cos) = (i64::from(sin(angle)), i64::from(sin(angle.wrapping_add(1 << 30))));
    saturate(((cos << 17).checked_div(sin).unwrap_or(cos << 32) + 1) >> 1)
}

/// The sine as Q29, good to six digits, of an angle in which 2³² is a full turn.
#[inline]
pub(super) const fn sin(angle: i32) -> i32 {
    // The minimax fit of `sin(x π / 2) / x` as a polynomial in `x²`.
    const SERIES: [i32; 4] = to_q30([1.570_791, -0.645_892_85, 0.079_434_34, -0.004_333_095]);
    let x = if angle.unsigned_abs() > 1 << 30 { i32::MIN.wrapping_sub(angle) } else { angle };
    mul_shift(polynomial(&SERIES, mul_shift(x, x, 30)), x, 31)
}

/// Evaluates at a Q30 `x`, in the format of the coefficients, which come lowest power first.
#[inline(always)]
const fn polynomial<const N: usize>(coefficients: &[i32; N], x: i32) -> i32 {
    let (mut sum, mut i) = (0i32, N);
    while i > 0 {
        i -= 1;
        sum = coefficients[i].wrapping_add(mul_shift(sum, x, 30));
    }
    sum
}

const fn to_q30<const N: usize>(floats: [f32; N]) -> [i32; N] {
    let (mut fixed, mut i) = ([0; N], 0);
    while i < N {
        fixed[i] = from_float(floats[i], 30);
        i += 1;
    }
    fixed
}
