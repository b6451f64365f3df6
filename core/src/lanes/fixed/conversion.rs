//! Conversions to and from Q16.16.

use super::{Fixed, FixedPoint};
use crate::lanes::arithmetic::Conversion;
use crate::lanes::{Int, Lanes, Scalar};

impl Conversion<Fixed> for FixedPoint {
    #[inline(always)]
    fn to_float_bits(value: Fixed) -> Int<Fixed> {
        Int(value.to_f32().to_bits() as i32)
    }

    #[inline(always)]
    fn from_float_bits(Int(bits): Int<Fixed>) -> Fixed {
        Fixed::from_f32(f32::from_bits(bits as u32))
    }

    #[inline(always)]
    fn as_fixed<const N: usize>(values: [Fixed; N]) -> Option<[Fixed; N]> {
        Some(values)
    }

    #[inline(always)]
    fn look_up(index: Int<Fixed>, _: &[u32], q16: &[u32]) -> Fixed {
        Fixed::from_bits(index.gather(q16, |bits| bits))
    }

    #[inline(always)]
    fn descending_key(Fixed(value): Fixed) -> u32 {
        value as u32 ^ 0x7fff_ffff
    }

    #[inline(always)]
    fn ratio(numerator: i32, denominator: i32) -> Fixed {
        Fixed(numerator) / Fixed(denominator)
    }

    /// A sub-pixel becomes the least step of Q16.16.
    #[inline(always)]
    fn from_subpixels(Int(length): Int<Fixed>) -> Fixed {
        Fixed(length)
    }

    #[inline(always)]
    fn to_subpixels(Fixed(length): Fixed) -> Int<Fixed> {
        Int(length)
    }
}
