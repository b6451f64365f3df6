//! Conversions between a lane type and numbers that are stored in another form.

use super::FloatingPoint;
use crate::lanes::{Fixed, Int, Lanes};

pub trait Conversion<L: Lanes> {
    /// The bits of the nearest `f32`.
    fn to_float_bits(value: L) -> Int<L>;

    /// The number nearest to the `f32` that has these bits.
    fn from_float_bits(bits: Int<L>) -> L;

    /// The numbers themselves if they are [`Fixed`], for a shortcut that only fixed point has.
    fn as_fixed<const N: usize>(values: [L; N]) -> Option<[Fixed; N]>;

    /// Looks a constant up in whichever table is in this arithmetic's format.
    fn look_up(index: Int<L>, float_bits: &[u32], q16: &[u32]) -> L;

    /// A key for sorting by integers, which falls as the number grows.
    fn descending_key(value: L::Scalar) -> u32;

    /// `numerator / denominator`.
    fn ratio(numerator: i32, denominator: i32) -> L::Scalar;

    /// A length in sub-pixels as a number, in a unit in which the longest still fits.
    fn from_subpixels(length: Int<L>) -> L;

    /// The inverse of [`from_subpixels`](Self::from_subpixels), rounded.
    fn to_subpixels(length: L) -> Int<L>;
}

impl<L: Lanes<Scalar = f32>> Conversion<L> for FloatingPoint {
    #[inline(always)]
    fn to_float_bits(value: L) -> Int<L> {
        value.to_bits()
    }

    #[inline(always)]
    fn from_float_bits(bits: Int<L>) -> L {
        L::from_bits(bits)
    }

    #[inline(always)]
    fn as_fixed<const N: usize>(_: [L; N]) -> Option<[Fixed; N]> {
        None
    }

    #[inline(always)]
    fn look_up(index: Int<L>, float_bits: &[u32], _: &[u32]) -> L {
        L::from_bits(index.gather(float_bits, |bits| bits))
    }

    #[inline(always)]
    fn descending_key(value: f32) -> u32 {
        // A negative float's bits grow as it falls, which is already the order wanted.
        if value.is_sign_negative() { value.to_bits() } else { value.to_bits() ^ 0x7fff_ffff }
    }

    #[inline(always)]
    fn ratio(numerator: i32, denominator: i32) -> f32 {
        numerator as f32 / denominator as f32
    }

    #[inline(always)]
    fn from_subpixels(length: Int<L>) -> L {
        L::from_int(length)
    }

    #[inline(always)]
    fn to_subpixels(length: L) -> Int<L> {
        Int::round(length)
    }
}
