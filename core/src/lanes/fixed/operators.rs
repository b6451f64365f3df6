//! The operators of Q16.16, which all saturate.

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::Fixed;
use crate::lanes::fixed_math::{narrow, product, saturate};
use crate::lanes::{Operand, assignments};

macro_rules! operators {
    ($($operator:ident::$name:ident($a:ident, $b:ident) = $raw:expr;)*) => {$(
        impl $operator for Fixed {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($raw)
            }
        }

        impl $operator<f32> for Fixed {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: f32) -> Self {
                self.$name(Self::from_f32(other))
            }
        }
    )*};
}

operators! {
    Add::add(a, b) = a.saturating_add(b);
    Sub::sub(a, b) = a.saturating_sub(b);
    Mul::mul(a, b) = narrow(product(a, b).wrapping_add(0x8000));
    Div::div(a, b) = match (i64::from(a) << 16).checked_div(b.into()) {
        Some(quotient) => saturate(quotient),
        None => a.signum() * i32::MAX,
    };
}

assignments!([] Fixed, Fixed);
assignments!([] Fixed, f32);

impl Operand<Self> for Fixed {
    #[inline(always)]
    fn to_lanes(self) -> Self {
        self
    }
}

impl Neg for Fixed {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}
