//! IEEE 754's 16-bit floats: a sign, five bits of exponent and ten of mantissa.

use super::{from_float_bits, to_float_bits};
use crate::lanes::{Int, Lanes, compound};

const SIGN: i32 = 0x8000;
const INFINITY: i32 = 0x7c00;
const NAN: i32 = 0x7e00;
const LEAST_NORMAL: i32 = 0x0400;
/// How much greater an `f32`'s exponent field is, and how many more bits its mantissa has.
const EXTRA_BIAS: i32 = 127 - 15;
const EXTRA_BITS: i32 = 23 - 10;
const FLOAT_INFINITY: i32 = f32::INFINITY.to_bits() as i32;

/// The bits of the nearest half, with ties to even. All NaNs give the same bits.
#[inline(always)]
pub(super) fn to_half_bits<L: Lanes>(value: L) -> Int<L> {
    let bits = to_float_bits(value);
    compound!(L, {
        let magnitude = bits & i32::MAX;
        // A subnormal half keeps the mantissa's leading one, and loses a bit for each step down.
        let steps_down = (-(magnitude >> 23) + (EXTRA_BIAS + 1)).max(0);
        let unrounded = magnitude - ((-steps_down + EXTRA_BIAS) << 23);
        let dropped = (steps_down + EXTRA_BITS).min(31);
        let under_half = Int::splat(i32::MAX).unsigned_shr_each(-dropped + 32);
        let is_odd = unrounded.unsigned_shr_each(dropped) & 1;
        let rounded = (unrounded + under_half + is_odd).unsigned_shr_each(dropped);
        let half = rounded.min(INFINITY) | bits >> 16 & SIGN;
        magnitude.greater(FLOAT_INFINITY).select_int(NAN, half)
    })
}

#[inline(always)]
pub(super) fn from_half_bits<L: Lanes>(half: Int<L>) -> L {
    compound!(L, {
        let magnitude = half & (SIGN - 1);
        let exponent = magnitude.less(INFINITY).select_int(EXTRA_BIAS, 2 * EXTRA_BIAS);
        let normal = from_float_bits::<L>((magnitude << EXTRA_BITS as u32) + (exponent << 23));
        // 2⁻²⁴ is too small a factor for fixed point.
        let subnormal = L::from_int(magnitude) * (1.0 / 4096.0) * (1.0 / 4096.0);
        let value = magnitude.less(LEAST_NORMAL).select(subnormal, normal);
        (half & SIGN).greater(0).select(-value, value)
    })
}
