//! The number types that everything else is generic over.
//!
//! A value of a [`Lanes`] type holds one number for each of several vertices or pixels. Code
//! written once for `L: Lanes` runs on `f32`, on [`Fixed`], and on the SIMD vectors that a [`Simd`]
//! chooses.
//!
//! Every floating-point type gives the same bits: each operation is exact by IEEE 754, or a fixed
//! sequence of such operations. Nothing is fused and nothing is a hardware estimate. The promise
//! assumes the default floating-point mode, and leaves out the sign and payload of a NaN. It also
//! leaves out signalling NaNs, which no arithmetic makes: on Arm, `min` and `max` may pass them on.

pub(crate) mod arithmetic;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx512;
mod dispatch;
pub(crate) mod fixed;
pub(crate) mod fixed_math;
mod float;
pub mod glsl;
mod halves;
mod int;
mod isa;
mod mask;
mod memory;
pub(crate) mod multiply;
mod operand;
mod out_of_line;
#[cfg(any(
    target_feature = "sse2",
    all(target_arch = "aarch64", target_feature = "neon"),
    target_feature = "simd128"
))]
mod pair;
#[cfg(any(
    target_feature = "sse2",
    all(target_arch = "aarch64", target_feature = "neon"),
    target_feature = "simd128"
))]
mod portable;
#[cfg(any(
    target_feature = "sse2",
    all(target_arch = "aarch64", target_feature = "neon"),
    target_feature = "simd128"
))]
mod vector;

use core::fmt::Debug;
use core::ops::Neg;

pub use dispatch::{Kernel, Simd};
pub use fixed::Fixed;
pub(crate) use halves::Halves;
pub use int::Int;
pub use mask::Mask;
pub(crate) use mask::SetBits;
pub(crate) use memory::{Runs, prefetch};
pub(crate) use operand::assignments;
pub use operand::{Operand, Operators};
pub use out_of_line::{__once, __vector_bits, out_of_line};
pub(crate) use out_of_line::{as_one_operation, compound};

/// The most lanes that any type has.
pub(crate) const MAX_WIDTH: usize = 16;

mod sealed {
    pub trait Sealed {
        type Isa: crate::lanes::isa::Isa;
        type Arithmetic: crate::lanes::arithmetic::Arithmetic<Self>
        where
            Self: crate::lanes::Lanes;
    }
}

/// One real number in each lane.
///
/// The arithmetic operators work lane by lane. They, and most methods, also take an `f32` on their
/// right. [`glsl::Functions`] has `sin`, `smoothstep` and the rest.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a lane type",
    note = "lanes are a shader's `L`, `f32` or `Fixed`; write a constant as `2.0`, not `2`"
)]
#[doc(alias("SIMD", "SPMD"))]
pub trait Lanes:
    sealed::Sealed
    + Copy
    + Send
    + Sync
    + 'static
    + Neg<Output = Self>
    + Operators<Self>
    + Operators<f32>
    + Operand<Self>
    + glsl::Functions
{
    /// The type of one lane, and of uniforms.
    type Scalar: Scalar;
    /// The number of lanes.
    const WIDTH: usize;
    /// Whether this is [`Fixed`], which has one lane.
    const FIXED: bool;

    /// Puts `value` in every lane.
    fn splat(value: Self::Scalar) -> Self;
    /// Puts a constant in every lane. Fixed point converts it with no floating-point operation.
    fn literal(value: f32) -> Self;
    /// The bits of each lane.
    fn to_bits(self) -> Int<Self>;
    /// The inverse of [`to_bits`](Self::to_bits).
    fn from_bits(bits: Int<Self>) -> Self;
    /// Converts integers.
    fn from_int(value: Int<Self>) -> Self;
    /// Rounds down to an integer within ±2³⁰. NaN gives the least.
    fn to_int(self) -> Int<Self>;
    /// Clamps to 0..=1 and rounds to the nearest of `0..=max`, for a `max` under 2¹⁶. NaN gives 0.
    fn to_unorm(self, max: i32) -> Int<Self>;
    /// Maps `0..=max` to 0..=1, for a `max` under 2¹⁶.
    fn from_unorm(value: Int<Self>, max: i32) -> Self;

    /// `self < other`; false for NaN.
    fn less(self, other: impl Operand<Self>) -> Mask<Self>;
    /// `self <= other`; false for NaN.
    fn less_equal(self, other: impl Operand<Self>) -> Mask<Self>;
    /// `self == other`; false for NaN.
    fn equals(self, other: impl Operand<Self>) -> Mask<Self>;
    /// `self` if it is less than `other`, otherwise `other`: a NaN in `self` is dropped.
    fn min(self, other: impl Operand<Self>) -> Self;
    /// `self` if it is greater than `other`, otherwise `other`: a NaN in `self` is dropped.
    fn max(self, other: impl Operand<Self>) -> Self;
    /// The magnitude.
    fn abs(self) -> Self;
    /// The greatest whole number that is not above `self`.
    fn floor(self) -> Self;
    /// The square root.
    fn sqrt(self) -> Self;
    /// The logarithm to base 2, good to four digits. Zero and less give a large negative number.
    fn log2(self) -> Self;
    /// Two to the power of `self`, good to five digits. Exactly zero below 2⁻⁶⁴.
    fn exp2(self) -> Self;
    /// The sum of the products. Fixed point keeps them wide and rounds once.
    fn dot<const N: usize>(a: [Self; N], b: [Self; N]) -> Self;
    /// Scales a vector to length one. Zero stays zero, and fixed point does not overflow.
    fn normalize(vector: [Self; 3]) -> [Self; 3];

    /// Zero in every lane.
    #[inline(always)]
    fn zero() -> Self {
        Self::literal(0.0)
    }

    /// One in every lane.
    #[inline(always)]
    fn one() -> Self {
        Self::literal(1.0)
    }

    /// `self > other`; false for NaN.
    #[inline(always)]
    fn greater(self, other: impl Operand<Self>) -> Mask<Self> {
        other.to_lanes().less(self)
    }

    /// `self >= other`; false for NaN.
    #[inline(always)]
    fn greater_equal(self, other: impl Operand<Self>) -> Mask<Self> {
        other.to_lanes().less_equal(self)
    }

    /// Limits `self` to `low..=high`. NaN gives `low`.
    #[inline(always)]
    fn clamp(self, low: impl Operand<Self>, high: impl Operand<Self>) -> Self {
        self.max(low).min(high)
    }

    /// Limits `self` to 0..=1. NaN gives 0.
    #[inline(always)]
    fn saturate(self) -> Self {
        compound!(Self, self.clamp(Self::zero(), Self::one()))
    }

    /// `self - self.floor()`.
    #[inline(always)]
    fn fract(self) -> Self {
        self - self.floor()
    }

    /// The point at `t` of the way from `self` to `other`.
    #[doc(alias = "mix")]
    #[inline(always)]
    fn lerp(self, other: impl Operand<Self>, t: impl Operand<Self>) -> Self {
        let (other, t) = (other.to_lanes(), t.to_lanes());
        compound!(Self, self + (other - self) * t)
    }

    /// `self` to the power of `exponent`. Zero and less count as the least positive number.
    #[inline(always)]
    fn pow(self, exponent: impl Operand<Self>) -> Self {
        (self.log2() * exponent.to_lanes()).exp2()
    }

    /// The number in one lane, counted modulo the width.
    #[inline(always)]
    fn lane(self, lane: usize) -> Self::Scalar {
        Self::Scalar::from_word(self.to_bits().lane(lane) as u32)
    }

    /// Asks `value` for each lane's number.
    #[inline(always)]
    fn from_lanes(mut value: impl FnMut(usize) -> Self::Scalar) -> Self {
        Self::from_bits(Int::from_lanes(
            #[inline(always)]
            |lane| value(lane).to_word() as i32,
        ))
    }

    /// Reads `table[index]` in each lane. An index out of range reads the last entry, and an empty
    /// table gives zero.
    #[inline(always)]
    fn gather(table: &[Self::Scalar], index: Int<Self>) -> Self {
        Self::from_bits(index.gather(table, Scalar::to_word))
    }
}

/// A lane type of one lane: `f32` or [`Fixed`]. Vertices and uniforms are made of these.
pub trait Scalar: Lanes<Scalar = Self> + PartialOrd + Debug + Default {
    /// Zero.
    const ZERO: Self;
    /// One.
    const ONE: Self;

    /// The number's bits.
    fn to_word(self) -> u32;
    /// The inverse of [`to_word`](Self::to_word).
    fn from_word(word: u32) -> Self;
    /// The nearest `f32`.
    fn to_f32(self) -> f32;
    /// The sine and cosine of an angle in radians, the same on every CPU.
    fn sin_cos(self) -> (Self, Self);

    /// Like [`Simd::run`], for a kernel that enables the instruction set itself.
    #[doc(hidden)]
    fn dispatch<K: Kernel<Self>>(simd: Simd, kernel: K) -> K::Output;
}
