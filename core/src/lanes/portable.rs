//! Four lanes through `wide`: SSE2, NEON or WebAssembly SIMD, whichever the target has.

#![allow(unsafe_code)]

use bytemuck::cast;
use wide::{f32x4, f64x2, i16x8, i32x4, u16x8, u32x4};

use super::isa::{Isa, operations};
use super::pair::Half;

#[derive(Clone, Copy)]
pub struct Portable;

type F = f32x4;
type I = i32x4;

/// SSE2 lacks several operations on words that it has on their halves.
const IS_SSE2: bool = cfg!(all(target_feature = "sse2", not(target_feature = "sse4.1")));

#[inline(always)]
fn halves(words: I) -> i16x8 {
    cast(words)
}

impl Half for Portable {
    type Whole = [u32; 8];
}

impl Isa for Portable {
    const WIDTH: usize = 4;
    type Floats = F;
    type Ints = I;
    type Mask = I;
    type Array = [u32; 4];

    /// There is nothing to enable. But as a call that is left to LLVM to inline, a compound operation
    /// is simplified once, and not at each use, which halves the time that a shader takes to compile.
    #[inline]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    operations! {
        add(a: F, b: F) -> F = a + b;
        sub(a: F, b: F) -> F = a - b;
        mul(a: F, b: F) -> F = a * b;
        div(a: F, b: F) -> F = a / b;
        // SSE's instructions have our rule for NaN and signed zeros, and so have WebAssembly's with
        // their operands swapped. NEON's do not.
        min(a: F, b: F) -> F = cfg_select! {
            target_feature = "sse2" => { a.fast_min(b) }
            target_feature = "simd128" => { b.fast_min(a) }
            _ => { a.simd_lt(b).select(a, b) }
        };
        max(a: F, b: F) -> F = cfg_select! {
            target_feature = "sse2" => { a.fast_max(b) }
            target_feature = "simd128" => { b.fast_max(a) }
            _ => { a.simd_gt(b).select(a, b) }
        };
        sqrt(a: F) -> F = a.sqrt();
        floor(a: F) -> F = a.floor();
        less(a: F, b: F) -> I = cast(a.simd_lt(b));
        less_equal(a: F, b: F) -> I = cast(a.simd_le(b));
        equal(a: F, b: F) -> I = cast(a.simd_eq(b));
        to_bits(a: F) -> I = cast(a);
        from_bits(a: I) -> F = cast(a);
        from_int(a: I) -> F = F::from_i32x4(a);
        truncate(a: F) -> I = a.fast_trunc_int();

        splat(a: i32) -> I = I::splat(a);
        int_add(a: I, b: I) -> I = a + b;
        int_sub(a: I, b: I) -> I = a - b;
        int_mul(a: I, b: I) -> I = a * b;
        int_min(a: I, b: I) -> I = a.min(b);
        int_max(a: I, b: I) -> I = a.max(b);
        unsigned_min(a: I, b: I) -> I = a.cast_unsigned().min(b.cast_unsigned()).cast_signed();
        and(a: I, b: I) -> I = a & b;
        or(a: I, b: I) -> I = a | b;
        xor(a: I, b: I) -> I = a ^ b;
        shift_left(a: I, count: u32) -> I = a << count;
        shift_right(a: I, count: u32) -> I = a >> count;
        unsigned_shift_right(a: I, count: u32) -> I = (a.cast_unsigned() >> count).cast_signed();
        unsigned_shift_right_each(a: I, counts: I) -> I =
            (a.cast_unsigned() >> counts.cast_unsigned()).cast_signed();
        int_less(a: I, b: I) -> I = a.simd_lt(b);
        int_equal(a: I, b: I) -> I = a.simd_eq(b);
        short_mul(a: I, b: I) -> I = if IS_SSE2 { halves(a).dot(halves(b)) } else { a * b };
        short_min(a: I, b: I) -> I = cast(halves(a).min(halves(b)));
        short_max(a: I, b: I) -> I = cast(halves(a).max(halves(b)));
        // Only NEON can shift each lane by its own count. A float's exponent does the same.
        short_shift_right_each(a: I, counts: I) -> I = if cfg!(target_arch = "aarch64") {
            Self::unsigned_shift_right_each(a, counts)
        } else {
            Self::truncate(cast(cast::<F, I>(Self::from_int(a)) - (counts << 23u32)))
        };
        add_halves(a: I, b: I) -> I = cast(halves(a) + halves(b));
        sub_halves(a: I, b: I) -> I = cast(halves(a) - halves(b));
        saturating_sub_halves(a: I, b: I) -> I = cast(cast::<I, u16x8>(a).saturating_sub(cast(b)));
        scale_halves(a: I, b: I) -> I = cast(halves(a).mul_scale_round(halves(b)));
        odd_bytes(a: I) -> I = cast(cast::<I, u16x8>(a) >> 8u32);
        lerp_bytes(a: I, b: I, weight: I) -> I = if IS_SSE2 {
            let [a, b, weight]: [u16x8; 3] = cast([a, b, weight | weight << 16u32]);
            cast(((b - a) * weight + (a << 8u32) + u16x8::splat(128)) >> 8u32)
        } else {
            let weight = weight << 7u32 | weight << 23u32;
            Self::add_halves(a, Self::scale_halves(Self::sub_halves(b, a), weight))
        };
        select(mask: I, a: I, b: I) -> I = mask.select(a, b);
        mask_and(a: I, b: I) -> I = a & b;
        mask_or(a: I, b: I) -> I = a | b;
        mask_not(a: I) -> I = !a;
        mask_bits(a: I) -> u32 = a.to_bitmask();
        mask_any(a: I) -> bool = a.any();

        from_array(a: [u32; 4]) -> I = cast(a);
        to_array(a: I) -> [u32; 4] = cast(a);
        look_up(table: &[u32; 16], index: I) -> I =
            cast(u32x4::from_array(index.to_array().map(|index| table[index as usize % 16])));
        // Beyond x86, `wide` transposes integers lane by lane.
        transpose(rows: [I; 4]) -> [I; 4] = cast(F::transpose(cast(rows)));
    }

    #[inline(always)]
    unsafe fn gather_pairs(base: *const u32, index: &[u32; 4]) -> [I; 2] {
        // SAFETY: the caller's promise.
        let read = |lane| unsafe { address(base, &index[lane]).cast::<f64>().read_unaligned() };
        let [ab, cd]: [F; 2] =
            cast([f64x2::from_array([read(0), read(1)]), f64x2::from_array([read(2), read(3)])]);
        let (ac, bd) = (ab.interleave_low(cd), ab.interleave_high(cd));
        cast([ac.interleave_low(bd), ac.interleave_high(bd)])
    }

    #[inline(always)]
    unsafe fn gather_fours(base: *const u32, index: &[u32; 4]) -> [I; 4] {
        // SAFETY: the caller's promise.
        let read = |lane| unsafe { address(base, &index[lane]).cast::<I>().read_unaligned() };
        Self::transpose([read(0), read(1), read(2), read(3)])
    }
}

/// SSE2 takes two instructions to move a lane out of a vector, and one to read it from memory. The
/// read is volatile, or the compiler would do the former.
#[inline(always)]
fn address(base: *const u32, index: &u32) -> *const u32 {
    // SAFETY: a reference is valid to read.
    let index = if IS_SSE2 { unsafe { core::ptr::read_volatile(index) } } else { *index };
    base.wrapping_add(index as usize)
}
