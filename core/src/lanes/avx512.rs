//! Sixteen lanes on AVX-512, with the subsets that every CPU since Skylake-X has.

#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::transmute;

use bytemuck::cast_ref;

use super::avx2::{self, Avx2};
use super::isa::{Isa, operations};

#[derive(Clone, Copy)]
pub struct Avx512;

type F = __m512;
type I = __m512i;
type M = __mmask16;

cpufeatures::new!(features, "avx512f", "avx512bw", "avx512dq", "avx512vl");

/// Asks the CPU for all that [`out_of_line!`](crate::out_of_line) enables for it.
pub(super) fn is_available() -> bool {
    avx2::is_available() && features::get()
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
fn compound<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Isa for Avx512 {
    const WIDTH: usize = 16;
    const EXTENSION_BITS: u32 = 512;
    type Floats = F;
    type Ints = I;
    type Mask = M;
    type Array = [u32; 16];

    #[inline(always)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: this type is private, and `Simd` names it only after `is_available`.
        unsafe { compound(work) }
    }

    operations! {
        mask_and(a: M, b: M) -> M = a & b;
        mask_or(a: M, b: M) -> M = a | b;
        mask_not(a: M) -> M = !a;
        mask_bits(a: M) -> u32 = a.into();
    }

    operations! { @intrinsics
        add(a: F, b: F) -> F = _mm512_add_ps(a, b);
        sub(a: F, b: F) -> F = _mm512_sub_ps(a, b);
        mul(a: F, b: F) -> F = _mm512_mul_ps(a, b);
        div(a: F, b: F) -> F = _mm512_div_ps(a, b);
        min(a: F, b: F) -> F = _mm512_min_ps(a, b);
        max(a: F, b: F) -> F = _mm512_max_ps(a, b);
        sqrt(a: F) -> F = _mm512_sqrt_ps(a);
        floor(a: F) -> F = _mm512_roundscale_ps::<{ _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC }>(a);
        less(a: F, b: F) -> M = _mm512_cmp_ps_mask::<_CMP_LT_OQ>(a, b);
        less_equal(a: F, b: F) -> M = _mm512_cmp_ps_mask::<_CMP_LE_OQ>(a, b);
        equal(a: F, b: F) -> M = _mm512_cmp_ps_mask::<_CMP_EQ_OQ>(a, b);
        to_bits(a: F) -> I = transmute::<F, I>(a);
        from_bits(a: I) -> F = transmute::<I, F>(a);
        from_int(a: I) -> F = _mm512_cvtepi32_ps(a);
        truncate(a: F) -> I = _mm512_cvttps_epi32(a);
        splat(a: i32) -> I = _mm512_set1_epi32(a);
        int_add(a: I, b: I) -> I = _mm512_add_epi32(a, b);
        int_sub(a: I, b: I) -> I = _mm512_sub_epi32(a, b);
        int_mul(a: I, b: I) -> I = _mm512_mullo_epi32(a, b);
        int_min(a: I, b: I) -> I = _mm512_min_epi32(a, b);
        int_max(a: I, b: I) -> I = _mm512_max_epi32(a, b);
        unsigned_min(a: I, b: I) -> I = _mm512_min_epu32(a, b);
        and(a: I, b: I) -> I = _mm512_and_si512(a, b);
        or(a: I, b: I) -> I = _mm512_or_si512(a, b);
        xor(a: I, b: I) -> I = _mm512_xor_si512(a, b);
        unsigned_shift_right_each(a: I, counts: I) -> I = _mm512_srlv_epi32(a, counts);
        int_less(a: I, b: I) -> M = _mm512_cmplt_epi32_mask(a, b);
        int_equal(a: I, b: I) -> M = _mm512_cmpeq_epi32_mask(a, b);
        short_mul(a: I, b: I) -> I = _mm512_madd_epi16(a, b);
        add_halves(a: I, b: I) -> I = _mm512_add_epi16(a, b);
        sub_halves(a: I, b: I) -> I = _mm512_sub_epi16(a, b);
        saturating_sub_halves(a: I, b: I) -> I = _mm512_subs_epu16(a, b);
        scale_halves(a: I, b: I) -> I = _mm512_mulhrs_epi16(a, b);
        odd_bytes(a: I) -> I = _mm512_srli_epi16::<8>(a);
        select(mask: M, a: I, b: I) -> I = _mm512_mask_blend_epi32(mask, b, a);
        from_array(a: [u32; 16]) -> I = transmute::<[u32; 16], I>(a);
        to_array(a: I) -> [u32; 16] = transmute::<I, [u32; 16]>(a);
        look_up(table: &[u32; 16], index: I) -> I =
            _mm512_permutexvar_epi32(index, Self::from_array(*table));
    }

    operations! { @compound
        shift_left(a: I, count: u32) -> I = _mm512_sllv_epi32(a, Self::splat(count as i32));
        shift_right(a: I, count: u32) -> I = _mm512_srav_epi32(a, Self::splat(count as i32));
        unsigned_shift_right(a: I, count: u32) -> I =
            _mm512_srlv_epi32(a, Self::splat(count as i32));
        // `mulhrs` is `round(x * y / 2¹⁵)`.
        lerp_bytes(a: I, b: I, weight: I) -> I = {
            let weight = Self::or(_mm512_slli_epi32::<7>(weight), _mm512_slli_epi32::<23>(weight));
            _mm512_add_epi16(a, _mm512_mulhrs_epi16(_mm512_sub_epi16(b, a), weight))
        };
        transpose(rows: [I; 4]) -> [I; 4] = {
            let [a, b, c, d] = rows;
            let (ab_low, ab_high) = (_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
            let (cd_low, cd_high) = (_mm512_unpacklo_epi32(c, d), _mm512_unpackhi_epi32(c, d));
            [
                _mm512_unpacklo_epi64(ab_low, cd_low),
                _mm512_unpackhi_epi64(ab_low, cd_low),
                _mm512_unpacklo_epi64(ab_high, cd_high),
                _mm512_unpackhi_epi64(ab_high, cd_high),
            ]
        };
    }

    // Loads set the pace of a gather, so the two halves are gathered as AVX2 does it.

    #[inline(always)]
    unsafe fn gather_pairs(base: *const u32, index: &[u32; 16]) -> [I; 2] {
        let [low, high]: &[[u32; 8]; 2] = cast_ref(index);
        // SAFETY: the caller's promise, and AVX-512 is there wherever this type is named.
        unsafe {
            let [a, b] = Avx2::gather_pairs(base, low);
            let [c, d] = Avx2::gather_pairs(base, high);
            [join(a, c), join(b, d)]
        }
    }

    #[inline(always)]
    unsafe fn gather_fours(base: *const u32, index: &[u32; 16]) -> [I; 4] {
        let [low, high]: &[[u32; 8]; 2] = cast_ref(index);
        // SAFETY: the caller's promise, and AVX-512 is there wherever this type is named.
        unsafe {
            let [a, b, c, d] = Avx2::gather_fours(base, low);
            let [e, f, g, h] = Avx2::gather_fours(base, high);
            [join(a, e), join(b, f), join(c, g), join(d, h)]
        }
    }
}

/// # Safety
/// The CPU must have AVX-512.
#[inline(always)]
unsafe fn join(low: __m256i, high: __m256i) -> I {
    // SAFETY: the caller's promise.
    unsafe { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high) }
}
