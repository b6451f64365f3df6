//! The lane type of a SIMD instruction set.

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::arithmetic::FloatingPoint;
use super::float::FloatLanes;
use super::isa::Isa;
use super::sealed::Sealed;
use super::{Lanes, Operand, assignments};

#[derive(Clone, Copy)]
pub struct Vector<B: Isa>(B::Floats);

impl<B: Isa> Sealed for Vector<B> {
    type Isa = B;
    type Arithmetic = FloatingPoint;
}

impl<B: Isa> FloatLanes for Vector<B> {
    #[inline(always)]
    fn wrap(floats: B::Floats) -> Self {
        Self(floats)
    }

    #[inline(always)]
    fn raw(self) -> B::Floats {
        self.0
    }
}

macro_rules! operators {
    ($($operator:ident::$name:ident),*) => {$(
        impl<B: Isa> $operator for Vector<B> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: Self) -> Self {
                Self(B::$name(self.0, other.0))
            }
        }

        impl<B: Isa> $operator<f32> for Vector<B> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: f32) -> Self {
                self.$name(Self::literal(other))
            }
        }
    )*};
}
operators!(Add::add, Sub::sub, Mul::mul, Div::div);
assignments!([B: Isa] Vector<B>, Self);
assignments!([B: Isa] Vector<B>, f32);

impl<B: Isa> Operand<Self> for Vector<B> {
    #[inline(always)]
    fn to_lanes(self) -> Self {
        self
    }
}

impl<B: Isa> Neg for Vector<B> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::from_bits(self.to_bits() ^ i32::MIN)
    }
}
