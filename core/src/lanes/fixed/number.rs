//! The lane type for chips and kernels without floating point.

use core::fmt;

use super::FixedPoint;
use crate::lanes::fixed_math::{self, mul_shift, saturate};
use crate::lanes::isa::One;
use crate::lanes::sealed::Sealed;
use crate::lanes::{Int, Kernel, Lanes, Mask, Operand, Scalar, Simd};

/// A number with 16 integer and 16 fraction bits: ±32768 in steps of 1/65536.
///
/// Beyond that range arithmetic saturates, and so does a division by zero. Nothing panics, nothing
/// but [`to_f32`](Scalar::to_f32) uses floating point, and every target gives the same bits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Hash)]
#[doc(alias("Q16.16", "GLfixed"))]
#[repr(transparent)]
pub struct Fixed(pub(super) i32);

impl Fixed {
    /// The greatest value, just under 32768.
    pub const MAX: Self = Self(i32::MAX);
    /// The least value, -32768.
    pub const MIN: Self = Self(i32::MIN);

    /// The nearest value, by integer operations alone. NaN gives zero.
    #[inline(always)]
    pub const fn from_f32(value: f32) -> Self {
        Self(fixed_math::from_float(value, 16))
    }

    /// The value `raw / 65536`.
    #[inline(always)]
    pub const fn from_raw(raw: i32) -> Self {
        Self(raw)
    }

    /// The value times 65536.
    #[inline(always)]
    pub const fn raw(self) -> i32 {
        self.0
    }
}

impl Sealed for Fixed {
    type Isa = One;
    type Arithmetic = FixedPoint;
}

impl Lanes for Fixed {
    type Scalar = Self;
    const WIDTH: usize = 1;
    const FIXED: bool = true;

    #[inline(always)]
    fn splat(value: Self) -> Self {
        value
    }

    #[inline(always)]
    fn literal(value: f32) -> Self {
        Self::from_f32(value)
    }

    #[inline(always)]
    fn to_bits(self) -> Int<Self> {
        Int(self.0)
    }

    #[inline(always)]
    fn from_bits(bits: Int<Self>) -> Self {
        Self(bits.0)
    }

    #[inline(always)]
    fn from_int(value: Int<Self>) -> Self {
        Self(saturate(i64::from(value.0) << 16))
    }

    #[inline(always)]
    fn to_int(self) -> Int<Self> {
        Int(self.0 >> 16)
    }

    #[inline(always)]
    fn to_unorm(self, max: i32) -> Int<Self> {
        if matches!(max, 31 | 63) {
            // Nothing can overflow on the way, so shifting and clamping come last, as one instruction.
            let bits = max.trailing_ones();
            let scaled = (self.0 - (self.0 >> bits)).wrapping_add(0x8000 >> bits);
            return Int(scaled >> (16 - bits)).max(0).min(max);
        }
        let unit = self.0.clamp(0, 0x1_0000) as u32;
        Int((unit.wrapping_mul(max as u32).wrapping_add(0x8000) >> 16) as i32)
    }

    #[inline(always)]
    fn from_unorm(value: Int<Self>, max: i32) -> Self {
        let step = (1u32 << 31).div_ceil(max.max(1) as u32);
        Self(((value.0 as u32).wrapping_mul(step).wrapping_add(1 << 14) >> 15) as i32)
    }

    #[inline(always)]
    fn less(self, other: impl Operand<Self>) -> Mask<Self> {
        Mask(self.0 < other.to_lanes().0)
    }

    #[inline(always)]
    fn less_equal(self, other: impl Operand<Self>) -> Mask<Self> {
        Mask(self.0 <= other.to_lanes().0)
    }

    #[inline(always)]
    fn equals(self, other: impl Operand<Self>) -> Mask<Self> {
        Mask(self.0 == other.to_lanes().0)
    }

    #[inline(always)]
    fn min(self, other: impl Operand<Self>) -> Self {
        Self(self.0.min(other.to_lanes().0))
    }

    #[inline(always)]
    fn max(self, other: impl Operand<Self>) -> Self {
        Self(self.0.max(other.to_lanes().0))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    #[inline(always)]
    fn floor(self) -> Self {
        Self(self.0 & !0xffff)
    }

    #[inline(always)]
    fn fract(self) -> Self {
        Self(self.0 & 0xffff)
    }

    #[inline]
    fn sqrt(self) -> Self {
        let value = self.0.max(0);
        let (mantissa, shift) = fixed_math::inverse_sqrt(value as u64);
        Self(mul_shift(value, mantissa, (20 + shift) % 64).wrapping_add(1) >> 1)
    }

    #[inline]
    fn log2(self) -> Self {
        match self.0 {
            1.. => Self(fixed_math::log2(self.0 as u32).wrapping_sub(16 << 16)),
            _ => Self::MIN,
        }
    }

    #[inline]
    fn exp2(self) -> Self {
        Self(fixed_math::exp2(self.0))
    }

    #[inline(always)]
    fn dot<const N: usize>(a: [Self; N], b: [Self; N]) -> Self {
        let product = |i: usize| fixed_math::product(a[i].0, b[i].0);
        if N != 3 {
            let sum = (0..N).fold(0x8000, |sum, i| sum + i128::from(product(i)));
            return Self((sum >> 16).clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        }
        // Three products can wrap, but not so far round that the sum seems to be in range.
        let two = product(0).wrapping_add(product(1));
        let sum = two.wrapping_add(product(2)).wrapping_add(0x8000);
        let high = (sum >> 32) as i32;
        if high as i16 as i32 == high {
            return Self((sum >> 16) as i32);
        }
        // Less one, the high word of two products always fits.
        let two = ((two >> 32) as i32).wrapping_sub(1);
        Self(((two >> 1) + (high.wrapping_sub(two) >> 1)) >> 31 ^ i32::MAX)
    }

    #[inline(always)]
    fn normalize([x, y, z]: [Self; 3]) -> [Self; 3] {
        let square = |value: Self| fixed_math::product(value.0, value.0) as u64;
        let squared = square(x) + square(y) + square(z);
        // Most normals are all but unit vectors, for which one step of Newton's method is enough.
        let shortfall = (1u64 << 32).wrapping_sub(squared);
        if shortfall.wrapping_add(1 << 23) < 1 << 24 {
            let growth = shortfall as i32;
            let scale = |value: i32| value.wrapping_add((mul_shift(value, growth, 32) + 1) >> 1);
            return [Self(scale(x.0)), Self(scale(y.0)), Self(scale(z.0))];
        }
        fixed_math::normalize([x.0, y.0, z.0], squared).map(Self)
    }
}

impl Scalar for Fixed {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1 << 16);

    #[inline(always)]
    fn to_word(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    fn from_word(word: u32) -> Self {
        Self(word as i32)
    }

    #[inline(always)]
    fn to_f32(self) -> f32 {
        self.0 as f32 / 65536.0
    }

    #[inline]
    fn sin_cos(self) -> (Self, Self) {
        let angle = fixed_math::turns(self.0, 0);
        let sin = |angle| Self((fixed_math::sin(angle) + (1 << 12)) >> 13);
        (sin(angle), sin(angle.wrapping_add(1 << 30)))
    }

    #[inline(always)]
    fn dispatch<K: Kernel<Self>>(_: Simd, kernel: K) -> K::Output {
        kernel.run::<Self>()
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let magnitude = self.0.unsigned_abs();
        let decimals = (u64::from(magnitude & 0xffff) * 100_000 + 0x8000) >> 16;
        let sign = if self.0 < 0 { "-" } else { "" };
        write!(formatter, "{sign}{}.{decimals:05}", magnitude >> 16)
    }
}

/// Shown as its raw value over 65536, which takes the chip no arithmetic.
#[cfg(feature = "defmt")]
impl defmt::Format for Fixed {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        defmt::write!(formatter, "{=i32}/65536", self.0);
    }
}
