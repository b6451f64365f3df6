//! The operators of matrices.

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::{Mat3, Mat4, Vec3, Vec4};
use crate::lanes::{Lanes, Operand, assignments};

impl<L: Lanes> Mul<Vec3<L>> for Mat3<L> {
    type Output = Vec3<L>;

    #[inline(always)]
    fn mul(self, vector: Vec3<L>) -> Vec3<L> {
        let [x, y, z] = self.transpose().columns;
        Vec3::new(x.dot(vector), y.dot(vector), z.dot(vector))
    }
}

impl<L: Lanes> Mul<Vec4<L>> for Mat4<L> {
    type Output = Vec4<L>;

    #[inline(always)]
    fn mul(self, vector: Vec4<L>) -> Vec4<L> {
        let [x, y, z, w] = self.rows();
        Vec4::new(x.dot(vector), y.dot(vector), z.dot(vector), w.dot(vector))
    }
}

macro_rules! operators {
    ($name:ident of $column:ident $columns:tt) => {
        impl<L: Lanes> Mul for $name<L> {
            type Output = Self;

            /// The matrix that applies `first` and then `self`.
            #[inline(always)]
            fn mul(self, mut first: Self) -> Self {
                // On one lane, a copy for each column would take much of a small chip's flash.
                #[inline(never)]
                fn apply<L: Lanes>(matrix: &$name<L>, column: &mut $column<L>) {
                    *column = *matrix * *column;
                }
                for column in &mut first.columns {
                    if const { L::WIDTH == 1 } {
                        apply(&self, column);
                    } else {
                        *column = self * *column;
                    }
                }
                first
            }
        }

        impl<L: Lanes> Neg for $name<L> {
            type Output = Self;

            #[inline(always)]
            fn neg(self) -> Self {
                self * -1.0
            }
        }

        operators!(@sum Add::add for $name $columns);
        operators!(@sum Sub::sub for $name $columns);
        operators!(@scaling Mul::mul for $name $columns);
        operators!(@scaling Div::div for $name $columns);
        assignments!([L: Lanes] $name<L>, Self:
            AddAssign::add_assign +, SubAssign::sub_assign -, MulAssign::mul_assign *);
        assignments!([L: Lanes, T: Lanes + Operand<L>] $name<L>, T:
            MulAssign::mul_assign *, DivAssign::div_assign /);
    };
    (@sum $operator:ident::$method:ident for $name:ident [$($i:literal),*]) => {
        impl<L: Lanes> $operator for $name<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { columns: [$(self.columns[$i].$method(other.columns[$i])),*] }
            }
        }
    };
    (@scaling $operator:ident::$method:ident for $name:ident [$($i:literal),*]) => {
        impl<L: Lanes, T: Lanes + Operand<L>> $operator<T> for $name<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, factor: T) -> Self {
                Self { columns: [$(self.columns[$i].$method(factor)),*] }
            }
        }
    };
}
operators!(Mat3 of Vec3 [0, 1, 2]);
operators!(Mat4 of Vec4 [0, 1, 2, 3]);
