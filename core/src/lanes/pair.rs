//! Two vectors of an instruction set as one of twice the width.
//!
//! A fragment shader is one long chain of dependent operations, longer than the CPU can look ahead.
//! Two chains side by side keep its pipes full.

#![allow(unsafe_code)]

use core::marker::PhantomData;

use bytemuck::{Pod, cast, cast_ref};

use super::isa::{Isa, WordArray, operations};

/// An instruction set that can be paired.
pub trait Half: Isa<Floats: Pod, Ints: Pod, Mask = <Self as Isa>::Ints, Array: Pod> {
    /// Twice its [`Array`](Isa::Array).
    type Whole: WordArray + Pod;
}

#[derive(Clone, Copy)]
pub struct Pair<H>(PhantomData<H>);

macro_rules! on_both_halves {
    ($($name:ident($($arg:ident: $kind:ty),* $(; $count:ident)?) -> $result:ty;)*) => {
        operations! { @compound $(
            $name($($arg: $kind),* $(, $count: u32)?) -> $result =
                [H::$name($($arg[0]),* $(, $count)?), H::$name($($arg[1]),* $(, $count)?)];
        )*}
    };
}

impl<H: Half> Isa for Pair<H> {
    const WIDTH: usize = 2 * H::WIDTH;
    const EXTENSION_BITS: u32 = H::EXTENSION_BITS;
    type Floats = [H::Floats; 2];
    type Ints = [H::Ints; 2];
    type Mask = Self::Ints;
    type Array = H::Whole;

    #[inline(always)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        H::enable(work)
    }

    on_both_halves! {
        add(a: Self::Floats, b: Self::Floats) -> Self::Floats;
        sub(a: Self::Floats, b: Self::Floats) -> Self::Floats;
        mul(a: Self::Floats, b: Self::Floats) -> Self::Floats;
        div(a: Self::Floats, b: Self::Floats) -> Self::Floats;
        min(a: Self::Floats, b: Self::Floats) -> Self::Floats;
        max(a: Self::Floats, b: Self::Floats) -> Self::Floats;
        sqrt(a: Self::Floats) -> Self::Floats;
        floor(a: Self::Floats) -> Self::Floats;
        less(a: Self::Floats, b: Self::Floats) -> Self::Ints;
        less_equal(a: Self::Floats, b: Self::Floats) -> Self::Ints;
        equal(a: Self::Floats, b: Self::Floats) -> Self::Ints;
        from_int(a: Self::Ints) -> Self::Floats;
        truncate(a: Self::Floats) -> Self::Ints;

        int_add(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        int_sub(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        int_mul(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        int_min(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        int_max(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        unsigned_min(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        and(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        or(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        xor(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        shift_left(a: Self::Ints; count) -> Self::Ints;
        shift_right(a: Self::Ints; count) -> Self::Ints;
        unsigned_shift_right(a: Self::Ints; count) -> Self::Ints;
        unsigned_shift_right_each(a: Self::Ints, counts: Self::Ints) -> Self::Ints;
        int_less(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        int_equal(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        short_mul(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        short_min(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        short_max(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        add_halves(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        sub_halves(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        saturating_sub_halves(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        scale_halves(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        short_shift_right_each(a: Self::Ints, counts: Self::Ints) -> Self::Ints;
        odd_bytes(a: Self::Ints) -> Self::Ints;
        lerp_bytes(a: Self::Ints, b: Self::Ints, weight: Self::Ints) -> Self::Ints;

        select(mask: Self::Ints, a: Self::Ints, b: Self::Ints) -> Self::Ints;
        mask_and(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        mask_or(a: Self::Ints, b: Self::Ints) -> Self::Ints;
        mask_not(a: Self::Ints) -> Self::Ints;
    }

    operations! {
        splat(a: i32) -> Self::Ints = [H::splat(a); 2];
        to_bits(a: Self::Floats) -> Self::Ints = cast(a);
        from_bits(a: Self::Ints) -> Self::Floats = cast(a);
        from_array(a: H::Whole) -> Self::Ints = cast(a);
        to_array(a: Self::Ints) -> H::Whole = cast(a);
    }

    operations! { @compound
        mask_bits(a: Self::Ints) -> u32 = H::mask_bits(a[0]) | H::mask_bits(a[1]) << H::WIDTH;
        mask_any(a: Self::Ints) -> bool = H::mask_any(H::mask_or(a[0], a[1]));
        look_up(table: &[u32; 16], index: Self::Ints) -> Self::Ints =
            [H::look_up(table, index[0]), H::look_up(table, index[1])];
        transpose(rows: [Self::Ints; 4]) -> [Self::Ints; 4] = {
            let [a, b, c, d] = H::transpose([rows[0][0], rows[1][0], rows[2][0], rows[3][0]]);
            let [e, f, g, h] = H::transpose([rows[0][1], rows[1][1], rows[2][1], rows[3][1]]);
            [[a, e], [b, f], [c, g], [d, h]]
        };
    }

    #[inline(always)]
    unsafe fn gather_pairs(base: *const u32, index: &H::Whole) -> [Self::Ints; 2] {
        let [low, high]: &[H::Array; 2] = cast_ref(index);
        // SAFETY: the caller's promise.
        let ([a, b], [c, d]) = unsafe { (H::gather_pairs(base, low), H::gather_pairs(base, high)) };
        [[a, c], [b, d]]
    }

    #[inline(always)]
    unsafe fn gather_fours(base: *const u32, index: &H::Whole) -> [Self::Ints; 4] {
        let [low, high]: &[H::Array; 2] = cast_ref(index);
        // SAFETY: the caller's promise.
        let ([a, b, c, d], [e, f, g, h]) =
            unsafe { (H::gather_fours(base, low), H::gather_fours(base, high)) };
        [[a, e], [b, f], [c, g], [d, h]]
    }
}
