//! Two 16-bit numbers in each lane.

use core::ops::{Add, Mul, Sub};

use super::isa::Isa;
use super::{Int, Lanes};

/// Each half is a signed fraction of 2¹⁵. Sums wrap, and products are rounded.
#[derive(Clone, Copy)]
pub(crate) struct Halves<L: Lanes>(pub Int<L>);

impl<L: Lanes> Halves<L> {
    #[inline(always)]
    pub fn splat([low, high]: [i16; 2]) -> Self {
        Self(Int::splat(i32::from(low as u16) | i32::from(high) << 16))
    }

    /// By how much it is above `other`, or zero. Neither may be negative.
    #[inline(always)]
    pub fn excess_over(self, other: Self) -> Self {
        Self(Int(L::Isa::saturating_sub_halves(self.0.0, other.0.0)))
    }
}

macro_rules! operators {
    ($($operator:ident::$name:ident = $operation:ident),*) => {$(
        impl<L: Lanes> $operator for Halves<L> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                Self(Int(L::Isa::$operation(self.0.0, other.0.0)))
            }
        }
    )*};
}

operators!(Add::add = add_halves, Sub::sub = sub_halves, Mul::mul = scale_halves);
