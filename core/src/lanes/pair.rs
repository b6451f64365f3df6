//! Sixteen lanes as two AVX2 vectors.
//!
//! A fragment shader is one long chain of dependent operations, longer than the CPU can look ahead.
//! Two chains side by side keep its pipes full.

#![allow(unsafe_code)]

use bytemuck::{cast, cast_ref};

use super::avx2::Avx2;
use super::isa::{Isa, operations};

#[derive(Clone, Copy)]
pub struct Avx2Pair;

type F = [<Avx2 as Isa>::Floats; 2];
type I = [<Avx2 as Isa>::Ints; 2];

macro_rules! on_both_halves {
    ($($name:ident($($arg:ident: $kind:ty),* $(; $count:ident)?) -> $result:ty;)*) => {
        operations! { @compound $(
            $name($($arg: $kind),* $(, $count: u32)?) -> $result =
                [Avx2::$name($($arg[0]),* $(, $count)?), Avx2::$name($($arg[1]),* $(, $count)?)];
        )*}
    };
}

impl Isa for Avx2Pair {
    const WIDTH: usize = 16;
    const EXTENSION_BITS: u32 = Avx2::EXTENSION_BITS;
    type Floats = F;
    type Ints = I;
    type Mask = I;
    type Array = [u32; 16];

    #[inline(always)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        Avx2::enable(work)
    }

    on_both_halves! {
        add(a: F, b: F) -> F;
        sub(a: F, b: F) -> F;
        mul(a: F, b: F) -> F;
        div(a: F, b: F) -> F;
        min(a: F, b: F) -> F;
        max(a: F, b: F) -> F;
        sqrt(a: F) -> F;
        floor(a: F) -> F;
        less(a: F, b: F) -> I;
        less_equal(a: F, b: F) -> I;
        equal(a: F, b: F) -> I;
        from_int(a: I) -> F;
        truncate(a: F) -> I;

        int_add(a: I, b: I) -> I;
        int_sub(a: I, b: I) -> I;
        int_mul(a: I, b: I) -> I;
        int_min(a: I, b: I) -> I;
        int_max(a: I, b: I) -> I;
        unsigned_min(a: I, b: I) -> I;
        and(a: I, b: I) -> I;
        or(a: I, b: I) -> I;
        xor(a: I, b: I) -> I;
        shift_left(a: I; count) -> I;
        shift_right(a: I; count) -> I;
        unsigned_shift_right(a: I; count) -> I;
        unsigned_shift_right_each(a: I, counts: I) -> I;
        int_less(a: I, b: I) -> I;
        int_equal(a: I, b: I) -> I;
        short_mul(a: I, b: I) -> I;
        short_min(a: I, b: I) -> I;
        short_max(a: I, b: I) -> I;
        add_halves(a: I, b: I) -> I;
        sub_halves(a: I, b: I) -> I;
        saturating_sub_halves(a: I, b: I) -> I;
        scale_halves(a: I, b: I) -> I;
        odd_bytes(a: I) -> I;
        lerp_bytes(a: I, b: I, weight: I) -> I;

        select(mask: I, a: I, b: I) -> I;
        mask_and(a: I, b: I) -> I;
        mask_or(a: I, b: I) -> I;
        mask_not(a: I) -> I;
    }

    operations! {
        splat(a: i32) -> I = [Avx2::splat(a); 2];
        to_bits(a: F) -> I = cast(a);
        from_bits(a: I) -> F = cast(a);
        from_array(a: [u32; 16]) -> I = cast(a);
        to_array(a: I) -> [u32; 16] = cast(a);
    }

    operations! { @compound
        mask_bits(a: I) -> u32 = Avx2::mask_bits(a[0]) | Avx2::mask_bits(a[1]) << 8;
        look_up(table: &[u32; 16], index: I) -> I =
            [Avx2::look_up(table, index[0]), Avx2::look_up(table, index[1])];
        transpose(rows: [I; 4]) -> [I; 4] = {
            let [a, b, c, d] = Avx2::transpose([rows[0][0], rows[1][0], rows[2][0], rows[3][0]]);
            let [e, f, g, h] = Avx2::transpose([rows[0][1], rows[1][1], rows[2][1], rows[3][1]]);
            [[a, e], [b, f], [c, g], [d, h]]
        };
    }

    #[inline(always)]
    unsafe fn gather_pairs(base: *const u32, index: &[u32; 16]) -> [I; 2] {
        let [low, high]: &[[u32; 8]; 2] = cast_ref(index);
        // SAFETY: the caller's promise.
        let ([a, b], [c, d]) =
            unsafe { (Avx2::gather_pairs(base, low), Avx2::gather_pairs(base, high)) };
        [[a, c], [b, d]]
    }

    #[inline(always)]
    unsafe fn gather_fours(base: *const u32, index: &[u32; 16]) -> [I; 4] {
        let [low, high]: &[[u32; 8]; 2] = cast_ref(index);
        // SAFETY: the caller's promise.
        let ([a, b, c, d], [e, f, g, h]) =
            unsafe { (Avx2::gather_fours(base, low), Avx2::gather_fours(base, high)) };
        [[a, e], [b, f], [c, g], [d, h]]
    }
}
