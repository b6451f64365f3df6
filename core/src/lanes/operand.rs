//! What may stand on the right of an operation on lanes.

use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Sub, SubAssign};

use super::Lanes;

/// The lanes `L` themselves, or an `f32` for all of them: the `0.0` of `x.max(0.0)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be an operand of the lanes `{L}`",
    label = "expected `{L}` or an `f32`",
    note = "write a constant as `2.0`, not `2`; convert an `Int` with `L::from_int`",
    note = "put a uniform in every lane with `L::splat`"
)]
pub trait Operand<L>: Copy {
    /// The value in every lane.
    fn to_lanes(self) -> L;
}

#[diagnostic::do_not_recommend]
impl<L: Lanes> Operand<L> for f32 {
    #[inline(always)]
    fn to_lanes(self) -> L {
        L::literal(self)
    }
}

/// `+`, `-`, `*`, `/` and their assignments, with an `Rhs` on the right.
pub trait Operators<Rhs>:
    Add<Rhs, Output = Self>
    + Sub<Rhs, Output = Self>
    + Mul<Rhs, Output = Self>
    + Div<Rhs, Output = Self>
    + AddAssign<Rhs>
    + SubAssign<Rhs>
    + MulAssign<Rhs>
    + DivAssign<Rhs>
{
}

impl<T, Rhs> Operators<Rhs> for T
where
    T: Add<Rhs, Output = T> + Sub<Rhs, Output = T> + Mul<Rhs, Output = T> + Div<Rhs, Output = T>,
    T: AddAssign<Rhs> + SubAssign<Rhs> + MulAssign<Rhs> + DivAssign<Rhs>,
{
}

/// Implements assignments such as `+=` by their operators.
///
/// Each names its right side. One for all that the operator takes would overlap users' own.
macro_rules! assignments {
    (@impl [$($generics:tt)*] $kind:ty, $right:ty, $assign:ident $method:ident $operator:tt) => {
        impl<$($generics)*> core::ops::$assign<$right> for $kind {
            #[inline(always)]
            fn $method(&mut self, other: $right) {
                *self = *self $operator other;
            }
        }
    };
    ($generics:tt $kind:ty, $right:ty: $($assign:ident::$method:ident $operator:tt),*) => {
        $($crate::lanes::assignments!(@impl $generics $kind, $right, $assign $method $operator);)*
    };
    ($generics:tt $kind:ty, $right:ty) => {
        $crate::lanes::assignments!($generics $kind, $right: AddAssign::add_assign +,
            SubAssign::sub_assign -, MulAssign::mul_assign *, DivAssign::div_assign /);
    };
}
pub(crate) use assignments;
