//! Integer lanes.

use core::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Shl, Shr, Sub};

use super::isa::Isa;
use super::{Lanes, Mask, assignments, compound};

/// One `i32` for each lane of `L`.
///
/// Arithmetic wraps. Operators also take an `i32` on their right, and shifts count modulo 32.
#[derive(Clone, Copy)]
pub struct Int<L: Lanes>(pub(super) <L::Isa as Isa>::Ints);

impl<L: Lanes> Int<L> {
    /// Puts `value` in every lane.
    #[inline(always)]
    pub fn splat(value: i32) -> Self {
        Self(L::Isa::splat(value))
    }

    /// Asks `value` for each lane's number.
    #[inline(always)]
    pub fn from_lanes(mut value: impl FnMut(usize) -> i32) -> Self {
        let mut words = <L::Isa as Isa>::Array::default();
        for (lane, word) in words.as_mut().iter_mut().enumerate() {
            *word = value(lane) as u32;
        }
        Self(L::Isa::from_array(words))
    }

    /// 0, 1, 2 and so on.
    #[inline(always)]
    pub fn lane_numbers() -> Self {
        Self::load_from(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], 0)
    }

    /// The number in one lane, counted modulo the width.
    #[inline(always)]
    pub fn lane(self, lane: usize) -> i32 {
        L::Isa::to_array(self.0).as_ref()[lane % L::WIDTH] as i32
    }

    /// `self < other`.
    #[inline(always)]
    pub fn less(self, other: impl Into<Self>) -> Mask<L> {
        Mask(L::Isa::int_less(self.0, other.into().0))
    }

    /// `self > other`.
    #[inline(always)]
    pub fn greater(self, other: impl Into<Self>) -> Mask<L> {
        other.into().less(self)
    }

    /// `self == other`.
    #[inline(always)]
    pub fn equals(self, other: impl Into<Self>) -> Mask<L> {
        Mask(L::Isa::int_equal(self.0, other.into().0))
    }

    /// The lesser of the two.
    #[inline(always)]
    pub fn min(self, other: impl Into<Self>) -> Self {
        Self(L::Isa::int_min(self.0, other.into().0))
    }

    /// The greater of the two.
    #[inline(always)]
    pub fn max(self, other: impl Into<Self>) -> Self {
        Self(L::Isa::int_max(self.0, other.into().0))
    }

    /// The lesser of the two, both taken as `u32`.
    #[inline(always)]
    pub fn unsigned_min(self, other: impl Into<Self>) -> Self {
        Self(L::Isa::unsigned_min(self.0, other.into().0))
    }

    /// Shifts right and fills with zeros, where `>>` fills with the sign.
    #[inline(always)]
    pub fn unsigned_shr(self, count: u32) -> Self {
        Self(L::Isa::unsigned_shift_right(self.0, count.rem_euclid(32)))
    }

    /// Like [`unsigned_shr`](Self::unsigned_shr), with a count for each lane.
    #[inline(always)]
    pub(crate) fn unsigned_shr_each(self, counts: Self) -> Self {
        Self(L::Isa::unsigned_shift_right_each(self.0, (counts & 31).0))
    }

    /// The greatest of the lanes.
    #[inline(always)]
    pub(crate) fn greatest(self) -> i32 {
        let mut greatest = i32::MIN;
        for &word in L::Isa::to_array(self.0).as_ref() {
            greatest = greatest.max(word as i32);
        }
        greatest
    }

    /// The least of the lanes.
    #[inline(always)]
    pub(crate) fn least(self) -> i32 {
        !(self ^ -1).greatest()
    }

    /// A product that is quicker where `self` fits in 16 signed bits and `other` in 15, and is
    /// only for those.
    #[inline(always)]
    pub(crate) fn short_mul(self, other: impl Into<Self>) -> Self {
        Self(L::Isa::short_mul(self.0, other.into().0))
    }

    /// [`min`](Self::min), only for numbers that fit in 16 signed bits.
    #[inline(always)]
    pub(crate) fn short_min(self, other: impl Into<Self>) -> Self {
        Self(L::Isa::short_min(self.0, other.into().0))
    }

    /// [`max`](Self::max) likewise.
    #[inline(always)]
    pub(crate) fn short_max(self, other: impl Into<Self>) -> Self {
        Self(L::Isa::short_max(self.0, other.into().0))
    }

    /// [`unsigned_shr_each`](Self::unsigned_shr_each), only for numbers from 1 to 2²⁴.
    #[inline(always)]
    pub(crate) fn short_shr_each(self, counts: Self) -> Self {
        Self(L::Isa::short_shift_right_each(self.0, counts.0))
    }

    /// Splits the bytes into two words, each with a byte in either half: bytes 0 and 2, then 1 and 3.
    #[inline(always)]
    pub(crate) fn spread_bytes(self) -> [Self; 2] {
        compound!(L, [self & 0x00ff_00ff, Self(L::Isa::odd_bytes(self.0))])
    }

    /// Goes `weight / 256` of the way between two spread words, rounding each byte. The weight is
    /// under 256.
    #[inline(always)]
    pub(crate) fn lerp_bytes(self, other: Self, weight: Self) -> Self {
        Self(L::Isa::lerp_bytes(self.0, other.0, weight.0))
    }

    /// `table[self]`, for indices under 16.
    #[inline(always)]
    pub(crate) fn look_up(self, table: &[u32; 16]) -> Self {
        Self(L::Isa::look_up(table, self.0))
    }
}

impl<L: Lanes> From<i32> for Int<L> {
    #[inline(always)]
    fn from(value: i32) -> Self {
        Self::splat(value)
    }
}

macro_rules! operators {
    ($($operator:ident::$name:ident = $operation:ident),*) => {$(
        impl<L: Lanes, Other: Into<Self>> $operator<Other> for Int<L> {
            type Output = Self;

            #[inline(always)]
            fn $name(self, other: Other) -> Self {
                Self(L::Isa::$operation(self.0, other.into().0))
            }
        }
    )*};
}
operators!(Add::add = int_add, Sub::sub = int_sub, Mul::mul = int_mul);
operators!(BitAnd::bitand = and, BitOr::bitor = or, BitXor::bitxor = xor);
assignments!([L: Lanes, Other: Into<Self>] Int<L>, Other:
    AddAssign::add_assign +, SubAssign::sub_assign -, MulAssign::mul_assign *,
    BitAndAssign::bitand_assign &, BitOrAssign::bitor_assign |, BitXorAssign::bitxor_assign ^);
assignments!([L: Lanes] Int<L>, u32: ShlAssign::shl_assign <<, ShrAssign::shr_assign >>);

impl<L: Lanes> Neg for Int<L> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::splat(0) - self
    }
}

impl<L: Lanes> Shl<u32> for Int<L> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        Self(L::Isa::shift_left(self.0, count.rem_euclid(32)))
    }
}

impl<L: Lanes> Shr<u32> for Int<L> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        Self(L::Isa::shift_right(self.0, count.rem_euclid(32)))
    }
}
