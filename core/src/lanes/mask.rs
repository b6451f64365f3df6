//! Boolean lanes.

use core::ops::{BitAnd, BitOr, Not};

use super::isa::Isa;
use super::{Int, Lanes, Operand, assignments, compound};

/// One `bool` for each lane of `L`.
#[derive(Clone, Copy)]
pub struct Mask<L: Lanes>(pub(super) <L::Isa as Isa>::Mask);

impl<L: Lanes> Mask<L> {
    /// The [`bits`](Self::bits) of a mask that is true in every lane.
    pub(crate) const ALL_BITS: u32 = (1 << L::WIDTH) - 1;

    /// Puts `value` in every lane.
    #[inline(always)]
    pub fn splat(value: bool) -> Self {
        compound!(L, Int::splat(value.into()).greater(0))
    }

    /// Takes lane `i` from bit `i`.
    #[inline(always)]
    pub fn from_bits(bits: u32) -> Self {
        let own_bit = Int::from_lanes(|lane| 1 << lane);
        (own_bit & bits as i32).equals(own_bit)
    }

    /// Puts lane `i` in bit `i`.
    #[inline(always)]
    pub fn bits(self) -> u32 {
        L::Isa::mask_bits(self.0)
    }

    /// Whether any lane is true.
    #[inline(always)]
    pub fn any(self) -> bool {
        L::Isa::mask_any(self.0)
    }

    /// Whether every lane is true.
    #[inline(always)]
    pub fn all(self) -> bool {
        self.bits() == Self::ALL_BITS
    }

    /// Takes each lane from `if_true` or from `if_false`.
    #[inline(always)]
    pub fn select(self, if_true: impl Operand<L>, if_false: impl Operand<L>) -> L {
        L::from_bits(self.select_int(if_true.to_lanes().to_bits(), if_false.to_lanes().to_bits()))
    }

    /// [`select`](Self::select) for integers.
    #[inline(always)]
    pub fn select_int(self, if_true: impl Into<Int<L>>, if_false: impl Into<Int<L>>) -> Int<L> {
        Int(L::Isa::select(self.0, if_true.into().0, if_false.into().0))
    }

    /// The numbers of the lanes that are true, in order.
    #[inline(always)]
    pub(crate) fn lanes(self) -> SetBits {
        SetBits(self.bits().into())
    }
}

impl<L: Lanes> BitAnd for Mask<L> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(L::Isa::mask_and(self.0, other.0))
    }
}

impl<L: Lanes> BitOr for Mask<L> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(L::Isa::mask_or(self.0, other.0))
    }
}

assignments!([L: Lanes] Mask<L>, Self: BitAndAssign::bitand_assign &, BitOrAssign::bitor_assign |);

impl<L: Lanes> Not for Mask<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(L::Isa::mask_not(self.0))
    }
}

/// The positions of a word's set bits, lowest first.
pub(crate) struct SetBits(pub u64);

impl Iterator for SetBits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = core::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lowest as usize)
    }
}
