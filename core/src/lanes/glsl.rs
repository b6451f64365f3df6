//! GLSL's built-in functions of one number. The manual's page on shaders gives their errors.

use core::f32::consts::{FRAC_PI_2, LN_2, LOG2_E, PI};

use super::arithmetic::AngleArithmetic;
use super::{Lanes, Mask, Operand, compound};

/// Functions that all [`Lanes`] have, with the same bits on every CPU. Vectors have them too.
///
/// Code that is generic over `L: Lanes` need not import this. On a plain `f32`, the standard
/// library's method of the same name comes first, and its bits vary: write `Functions::sin(x)`.
// It is no part of `Lanes`, so that it cannot clash with a trait like `num_traits::Float`.
#[allow(clippy::wrong_self_convention)]
pub trait Functions: Sized {
    /// `1.0 - self`, which Rust does not allow with the number on the left.
    fn one_minus(self) -> Self;
    /// `1.0 / self`.
    fn recip(self) -> Self;
    /// `1.0 / self.sqrt()`.
    #[doc(alias = "inversesqrt")]
    fn inverse_sqrt(self) -> Self;
    /// -1, 0 or 1. NaN gives 0.
    fn sign(self) -> Self;
    /// The least whole number that is not below `self`.
    fn ceil(self) -> Self;
    /// The nearest whole number towards zero.
    fn trunc(self) -> Self;
    /// The nearest whole number. Halves go away from zero.
    fn round(self) -> Self;
    /// The nearest whole number. Halves go to the even one.
    #[doc(alias = "roundEven")]
    fn round_ties_even(self) -> Self;
    /// `self - divisor * (self / divisor).floor()`.
    #[doc(alias = "mod")]
    fn modulo(self, divisor: impl Operand<Self>) -> Self;
    /// 0 below `edge`, and 1 from there on.
    fn step(self, edge: impl Operand<Self>) -> Self;
    /// 0 up to `start`, 1 from `end` on, and Hermite's curve between them.
    fn smoothstep(self, start: impl Operand<Self>, end: impl Operand<Self>) -> Self;
    /// Whether it is not a number. Fixed point always is one.
    #[doc(alias = "isnan")]
    fn is_nan(self) -> Mask<Self>
    where
        Self: Lanes;
    /// Whether it is infinite. Fixed point never is.
    #[doc(alias = "isinf")]
    fn is_infinite(self) -> Mask<Self>
    where
        Self: Lanes;
    /// From degrees.
    #[doc(alias = "radians")]
    fn to_radians(self) -> Self;
    /// From radians.
    #[doc(alias = "degrees")]
    fn to_degrees(self) -> Self;
    /// The sine of an angle in radians. It is within ±1 for any input.
    fn sin(self) -> Self;
    /// The cosine, likewise.
    fn cos(self) -> Self;
    /// The tangent.
    fn tan(self) -> Self;
    /// The angle within ±π/2 that has this sine, which is first limited to ±1.
    fn asin(self) -> Self;
    /// The angle from 0 to π that has this cosine, which is first limited to ±1.
    fn acos(self) -> Self;
    /// The angle within ±π/2 that has this tangent.
    fn atan(self) -> Self;
    /// The angle within ±π of the point at `x` and `y = self`. The origin gives 0.
    fn atan2(self, x: impl Operand<Self>) -> Self;
    /// e to the power of `self`. See [`Lanes::exp2`].
    fn exp(self) -> Self;
    /// The natural logarithm. See [`Lanes::log2`].
    #[doc(alias = "log")]
    fn ln(self) -> Self;
    /// The hyperbolic sine.
    fn sinh(self) -> Self;
    /// The hyperbolic cosine.
    fn cosh(self) -> Self;
    /// The hyperbolic tangent.
    fn tanh(self) -> Self;
    /// The inverse of [`sinh`](Self::sinh).
    fn asinh(self) -> Self;
    /// The inverse of [`cosh`](Self::cosh), from 1 on.
    fn acosh(self) -> Self;
    /// The inverse of [`tanh`](Self::tanh), within ±1.
    fn atanh(self) -> Self;
}

impl<L: Lanes> Functions for L {
    #[inline(always)]
    fn one_minus(self) -> Self {
        Self::one() - self
    }

    #[inline(always)]
    fn recip(self) -> Self {
        Self::one() / self
    }

    #[inline(always)]
    fn inverse_sqrt(self) -> Self {
        self.sqrt().recip()
    }

    #[inline(always)]
    fn sign(self) -> Self {
        compound!(L, self.greater(0.0).select(1.0, self.less(0.0).select(-1.0, 0.0)))
    }

    #[inline(always)]
    fn ceil(self) -> Self {
        compound!(L, -(-self).floor())
    }

    #[inline(always)]
    fn trunc(self) -> Self {
        compound!(L, self.less(0.0).select(self.ceil(), self.floor()))
    }

    #[inline(always)]
    fn round(self) -> Self {
        compound!(L, {
            let whole = self.trunc();
            (self - whole).abs().less(0.5).select(whole, whole + self.sign())
        })
    }

    #[inline(always)]
    fn round_ties_even(self) -> Self {
        compound!(L, {
            let (below, fraction) = (self.floor(), self.fract());
            let is_odd = (below * 0.5).fract().greater(0.0);
            (fraction.greater(0.5) | fraction.equals(0.5) & is_odd).select(below + 1.0, below)
        })
    }

    #[inline(always)]
    fn modulo(self, divisor: impl Operand<Self>) -> Self {
        let divisor = divisor.to_lanes();
        compound!(L, self - divisor * (self / divisor).floor())
    }

    #[inline(always)]
    fn step(self, edge: impl Operand<Self>) -> Self {
        self.less(edge).select(0.0, 1.0)
    }

    #[inline(always)]
    fn smoothstep(self, start: impl Operand<Self>, end: impl Operand<Self>) -> Self {
        let (start, end) = (start.to_lanes(), end.to_lanes());
        compound!(L, {
            let t = ((self - start) / (end - start)).saturate();
            t * t * (t * -2.0 + 3.0)
        })
    }

    #[inline(always)]
    fn is_nan(self) -> Mask<Self> {
        !self.equals(self)
    }

    #[inline(always)]
    fn is_infinite(self) -> Mask<Self> {
        self.abs().greater(f32::MAX)
    }

    #[inline(always)]
    fn to_radians(self) -> Self {
        // As a factor, π / 180 would keep only eleven bits in fixed point.
        self / (180.0 / PI)
    }

    #[inline(always)]
    fn to_degrees(self) -> Self {
        self * (180.0 / PI)
    }

    #[inline(always)]
    fn sin(self) -> Self {
        L::Arithmetic::sin(self)
    }

    #[inline(always)]
    fn cos(self) -> Self {
        L::Arithmetic::cos(self)
    }

    #[inline(always)]
    fn tan(self) -> Self {
        self.sin() / self.cos()
    }

    #[inline(always)]
    fn asin(self) -> Self {
        let sine = self.clamp(-1.0, 1.0);
        sine.atan2(other_leg(sine))
    }

    #[inline(always)]
    fn acos(self) -> Self {
        let cosine = self.clamp(-1.0, 1.0);
        other_leg(cosine).atan2(cosine)
    }

    #[inline(always)]
    fn atan(self) -> Self {
        self.atan2(1.0)
    }

    #[inline(always)]
    fn atan2(self, x: impl Operand<Self>) -> Self {
        let (x, y) = (x.to_lanes(), self);
        let (shorter, longer) = (x.abs().min(y.abs()), x.abs().max(y.abs()));
        let octant = atan_of_fraction(longer.greater(0.0).select((shorter / longer).min(1.0), 0.0));
        compound!(L, {
            let quadrant = y.abs().greater(x.abs()).select(-octant + FRAC_PI_2, octant);
            let half = x.less(0.0).select(-quadrant + PI, quadrant);
            y.less(0.0).select(-half, half)
        })
    }

    #[inline(always)]
    fn exp(self) -> Self {
        (self * LOG2_E).exp2()
    }

    #[inline(always)]
    fn ln(self) -> Self {
        self.log2() * LN_2
    }

    #[inline(always)]
    fn sinh(self) -> Self {
        (self.exp() - (-self).exp()) * 0.5
    }

    #[inline(always)]
    fn cosh(self) -> Self {
        (self.exp() + (-self).exp()) * 0.5
    }

    #[inline(always)]
    fn tanh(self) -> Self {
        let decay = (self.abs() * -2.0).exp();
        decay.one_minus() / (decay + 1.0) * self.sign()
    }

    #[inline(always)]
    fn asinh(self) -> Self {
        (self.abs() + (self * self + 1.0).sqrt()).ln() * self.sign()
    }

    #[inline(always)]
    fn acosh(self) -> Self {
        (self + ((self - 1.0) * (self + 1.0)).sqrt()).ln()
    }

    #[inline(always)]
    fn atanh(self) -> Self {
        ((self + 1.0).ln() - self.one_minus().ln()) * 0.5
    }
}

/// The second leg of a right triangle whose hypotenuse is one.
#[inline(always)]
fn other_leg<L: Lanes>(leg: L) -> L {
    compound!(L, (leg.one_minus() * (leg + 1.0)).sqrt())
}

/// The arctangent from 0 to 1.
#[inline(always)]
fn atan_of_fraction<L: Lanes>(x: L) -> L {
    // The minimax fit of `(atan x - x) / x³` as a polynomial in `x²`, highest power first.
    const SERIES: [f32; 7] = [
        -0.004_355_398,
        0.023_040_108,
        -0.057_773_553,
        0.097_942_32,
        -0.139_765_81,
        0.199_627_04,
        -0.333_316_6,
    ];
    compound!(L, {
        let (square, mut sum) = (x * x, L::literal(SERIES[0]));
        for i in 1..SERIES.len() {
            sum = sum * square + SERIES[i];
        }
        x + x * square * sum
    })
}
