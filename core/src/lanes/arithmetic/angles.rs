//! Sines and cosines.

use core::f32::consts::{FRAC_1_PI, FRAC_PI_2};

use super::FloatingPoint;
use crate::lanes::float::ROUNDER;
use crate::lanes::{Lanes, compound};

pub trait AngleArithmetic<L: Lanes> {
    fn sin(radians: L) -> L;
    fn cos(radians: L) -> L;
}

/// π as a sum. The first two parts have so few bits that their multiples are exact, up to an angle
/// of 100,000 (Cody and Waite's reduction).
const PI_PARTS: [f32; 3] = [201.0 / 64.0, 127.0 / 131_072.0, -1.279_515_7e-6];
/// The minimax fit of `(sin x - x) / x³` within ±π/2, as a polynomial in `x²`, lowest power first.
const SIN_SERIES: [f32; 4] = [-0.166_666_6, 0.008_333_066_5, -0.000_198_096_02, 2.605_780_5e-6];
/// Greater angles, whose floats are over a radian apart, have more half turns than `ROUNDER` counts.
const MAX_ANGLE: f32 = 1e7;

impl<L: Lanes<Scalar = f32>> AngleArithmetic<L> for FloatingPoint {
    #[inline(always)]
    fn sin(radians: L) -> L {
        compound!(L, {
            let radians = radians.clamp(-MAX_ANGLE, MAX_ANGLE);
            let rounded = radians * FRAC_1_PI + ROUNDER;
            negate_if_odd(sin_beyond(radians, rounded - ROUNDER), rounded)
        })
    }

    #[inline(always)]
    fn cos(radians: L) -> L {
        compound!(L, {
            let radians = radians.clamp(-MAX_ANGLE, MAX_ANGLE);
            let rounded = radians * FRAC_1_PI + 0.5 + ROUNDER;
            negate_if_odd(sin_beyond(radians, rounded - ROUNDER - 0.5), rounded)
        })
    }
}

/// The sine of what is left of an angle after so many half turns, which is at most a quarter turn.
#[inline(always)]
fn sin_beyond<L: Lanes>(radians: L, half_turns: L) -> L {
    let [high, middle, low] = PI_PARTS;
    let x = radians - half_turns * high - half_turns * middle - half_turns * low;
    let x = x.clamp(-FRAC_PI_2, FRAC_PI_2);
    let ([a, b, c, d], square) = (SIN_SERIES, x * x);
    let sine = x + x * square * ((square * b + a) + square * square * (square * d + c));
    // Rounding may overshoot by a last bit, which would make `sqrt(1 - sin²)` a NaN.
    sine.clamp(-1.0, 1.0)
}

/// `rounded` is a whole number plus [`ROUNDER`].
#[inline(always)]
fn negate_if_odd<L: Lanes>(value: L, rounded: L) -> L {
    L::from_bits(value.to_bits() ^ rounded.to_bits() << 31)
}
