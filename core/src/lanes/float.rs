//! Floating-point lanes, of any width.

use core::ops::Neg;

use super::arithmetic::FloatingPoint;
use super::isa::{Isa, One};
use super::sealed::Sealed;
use super::{Int, Kernel, Lanes, Mask, Operand, Operators, Scalar, Simd, compound};

type Raw<L> = <<L as Sealed>::Isa as Isa>::Floats;

/// A type that holds an instruction set's floats.
pub trait FloatLanes:
    Sealed
    + Copy
    + Send
    + Sync
    + 'static
    + Neg<Output = Self>
    + Operators<Self>
    + Operators<f32>
    + Operand<Self>
{
    fn wrap(floats: Raw<Self>) -> Self;
    fn raw(self) -> Raw<Self>;
}

/// Adding this leaves no bits for a fraction, so the sum is rounded to the nearest even integer,
/// which then stands in its low bits.
pub(super) const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

/// The minimax fit of `log2(1 + x) / x` for `1 + x` between √½ and √2, lowest power first.
pub(super) const LOG2_SERIES: [f32; 5] =
    [1.442_646_3, -0.720_555, 0.485_306_53, -0.390_892_4, 0.254_751_75];
/// The minimax fit of `(2ˣ - 1) / x` for `x` within ±½, lowest power first.
pub(super) const EXP2_SERIES: [f32; 4] = [0.693_124_2, 0.240_241, 0.055_906_426, 0.009_582_853];

impl<L: Lanes> Int<L> {
    /// Rounds floats within ±2²² to the nearest even integer.
    #[inline(always)]
    pub(crate) fn round(value: L) -> Self {
        (value + ROUNDER).to_bits() - ROUNDER.to_bits() as i32
    }

    /// Rounds floats within ±2³¹ towards zero.
    #[inline(always)]
    pub(crate) fn truncate(value: L) -> Self {
        Self(L::Isa::truncate(L::Isa::from_bits(value.to_bits().0)))
    }
}

#[diagnostic::do_not_recommend]
impl<L: FloatLanes> Lanes for L {
    type Scalar = f32;
    const WIDTH: usize = L::Isa::WIDTH;
    const FIXED: bool = false;

    #[inline(always)]
    fn splat(value: f32) -> L {
        L::from_bits(Int::splat(value.to_bits() as i32))
    }

    #[inline(always)]
    fn literal(value: f32) -> L {
        L::splat(value)
    }

    #[inline(always)]
    fn to_bits(self) -> Int<L> {
        Int(L::Isa::to_bits(self.raw()))
    }

    #[inline(always)]
    fn from_bits(bits: Int<L>) -> L {
        L::wrap(L::Isa::from_bits(bits.0))
    }

    #[inline(always)]
    fn from_int(value: Int<L>) -> L {
        L::wrap(L::Isa::from_int(value.0))
    }

    #[inline(always)]
    fn to_int(self) -> Int<L> {
        compound!(L, {
            let limit = L::literal((1 << 30) as f32);
            Int::truncate(self.clamp(-limit, limit).floor())
        })
    }

    #[inline(always)]
    fn to_unorm(self, max: i32) -> Int<L> {
        compound!(L, Int::round(self.saturate() * max as f32))
    }

    #[inline(always)]
    fn from_unorm(value: Int<L>, max: i32) -> L {
        L::from_int(value) * (1.0 / max as f32)
    }

    #[inline(always)]
    fn less(self, other: impl Operand<L>) -> Mask<L> {
        Mask(L::Isa::less(self.raw(), other.to_lanes().raw()))
    }

    #[inline(always)]
    fn less_equal(self, other: impl Operand<L>) -> Mask<L> {
        Mask(L::Isa::less_equal(self.raw(), other.to_lanes().raw()))
    }

    #[inline(always)]
    fn equals(self, other: impl Operand<L>) -> Mask<L> {
        Mask(L::Isa::equal(self.raw(), other.to_lanes().raw()))
    }

    #[inline(always)]
    fn min(self, other: impl Operand<L>) -> L {
        L::wrap(L::Isa::min(self.raw(), other.to_lanes().raw()))
    }

    #[inline(always)]
    fn max(self, other: impl Operand<L>) -> L {
        L::wrap(L::Isa::max(self.raw(), other.to_lanes().raw()))
    }

    #[inline(always)]
    fn abs(self) -> L {
        L::from_bits(self.to_bits() & i32::MAX)
    }

    #[inline(always)]
    fn floor(self) -> L {
        L::wrap(L::Isa::floor(self.raw()))
    }

    #[inline(always)]
    fn sqrt(self) -> L {
        L::wrap(L::Isa::sqrt(self.raw()))
    }

    #[inline(always)]
    fn log2(self) -> L {
        compound!(L, {
            let bits = self.max(L::literal(f32::MIN_POSITIVE)).to_bits();
            let exponent = (bits - core::f32::consts::FRAC_1_SQRT_2.to_bits() as i32) >> 23;
            let x = L::from_bits(bits - (exponent << 23)) - 1.0;
            let [a, b, c, d, e] = LOG2_SERIES;
            // Estrin's scheme: the halves do not wait for each other.
            let square = x * x;
            L::from_int(exponent) + x * ((x * b + a) + square * ((x * d + c) + square * e))
        })
    }

    #[inline(always)]
    fn exp2(self) -> L {
        compound!(L, {
            // Stopping far above the subnormal numbers keeps later products clear of them too; some
            // CPUs take a hundred cycles over each.
            let least = L::literal(-64.0);
            let power = self.clamp(least, L::literal(127.0));
            let whole = power + ROUNDER;
            let x = power - (whole - ROUNDER);
            let [a, b, c, d] = EXP2_SERIES;
            let mantissa = (x * a + 1.0) + (x * x) * ((x * c + b) + (x * x) * d);
            let result = L::from_bits(mantissa.to_bits() + (whole.to_bits() << 23));
            power.greater(least).select(result, L::zero())
        })
    }

    #[inline(always)]
    fn dot<const N: usize>(a: [L; N], b: [L; N]) -> L {
        compound!(L, {
            let mut sum = a[0] * b[0];
            for i in 1..N {
                sum += a[i] * b[i];
            }
            sum
        })
    }

    #[inline(always)]
    fn normalize([x, y, z]: [L; 3]) -> [L; 3] {
        compound!(L, {
            let squared = L::dot([x, y, z], [x, y, z]).max(L::literal(f32::MIN_POSITIVE));
            let scale = L::one() / squared.sqrt();
            [x * scale, y * scale, z * scale]
        })
    }
}

impl Sealed for f32 {
    type Isa = One;
    type Arithmetic = FloatingPoint;
}

impl FloatLanes for f32 {
    #[inline(always)]
    fn wrap(float: f32) -> f32 {
        float
    }

    #[inline(always)]
    fn raw(self) -> f32 {
        self
    }
}

impl Scalar for f32 {
    const ZERO: f32 = 0.0;
    const ONE: f32 = 1.0;

    #[inline(always)]
    fn to_word(self) -> u32 {
        self.to_bits()
    }

    #[inline(always)]
    fn from_word(word: u32) -> f32 {
        f32::from_bits(word)
    }

    #[inline(always)]
    fn to_f32(self) -> f32 {
        self
    }

    #[inline]
    fn sin_cos(self) -> (f32, f32) {
        libm::sincosf(self)
    }

    #[inline(always)]
    fn dispatch<K: Kernel<f32>>(simd: Simd, kernel: K) -> K::Output {
        simd.dispatch_floats(kernel)
    }
}
