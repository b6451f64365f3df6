//! Eight lanes on AVX2.

#![allow(unsafe_code)]

use core::arch::x86_64::*;
use core::mem::{MaybeUninit, transmute};

use bytemuck::cast;

use super::isa::{Isa, operations};
use super::pair::Half;

#[derive(Clone, Copy)]
pub struct Avx2;

type F = __m256;
type I = __m256i;

cpufeatures::new!(features, "avx2", "bmi1", "bmi2", "popcnt");

/// Asks the CPU for all that [`out_of_line!`](crate::out_of_line) enables for it.
pub(super) fn is_available() -> bool {
    features::get()
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn compound<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Half for Avx2 {
    type Whole = [u32; 16];
}

impl Isa for Avx2 {
    const WIDTH: usize = 8;
    const EXTENSION_BITS: u32 = 256;
    type Floats = F;
    type Ints = I;
    type Mask = I;
    type Array = [u32; 8];

    #[inline(always)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: this type is private, and `Simd` names it only after `is_available`.
        unsafe { compound(work) }
    }

    operations! {
        from_array(a: [u32; 8]) -> I = cast(a);
        to_array(a: I) -> [u32; 8] = cast(a);
    }

    operations! { @intrinsics
        add(a: F, b: F) -> F = _mm256_add_ps(a, b);
        sub(a: F, b: F) -> F = _mm256_sub_ps(a, b);
        mul(a: F, b: F) -> F = _mm256_mul_ps(a, b);
        div(a: F, b: F) -> F = _mm256_div_ps(a, b);
        min(a: F, b: F) -> F = _mm256_min_ps(a, b);
        max(a: F, b: F) -> F = _mm256_max_ps(a, b);
        sqrt(a: F) -> F = _mm256_sqrt_ps(a);
        floor(a: F) -> F = _mm256_floor_ps(a);
        less(a: F, b: F) -> I = Self::to_bits(_mm256_cmp_ps::<_CMP_LT_OQ>(a, b));
        less_equal(a: F, b: F) -> I = Self::to_bits(_mm256_cmp_ps::<_CMP_LE_OQ>(a, b));
        equal(a: F, b: F) -> I = Self::to_bits(_mm256_cmp_ps::<_CMP_EQ_OQ>(a, b));
        to_bits(a: F) -> I = transmute::<F, I>(a);
        from_bits(a: I) -> F = transmute::<I, F>(a);
        from_int(a: I) -> F = _mm256_cvtepi32_ps(a);
        truncate(a: F) -> I = _mm256_cvttps_epi32(a);
        splat(a: i32) -> I = _mm256_set1_epi32(a);
        int_add(a: I, b: I) -> I = _mm256_add_epi32(a, b);
        int_sub(a: I, b: I) -> I = _mm256_sub_epi32(a, b);
        int_mul(a: I, b: I) -> I = _mm256_mullo_epi32(a, b);
        int_min(a: I, b: I) -> I = _mm256_min_epi32(a, b);
        int_max(a: I, b: I) -> I = _mm256_max_epi32(a, b);
        unsigned_min(a: I, b: I) -> I = _mm256_min_epu32(a, b);
        and(a: I, b: I) -> I = _mm256_and_si256(a, b);
        or(a: I, b: I) -> I = _mm256_or_si256(a, b);
        xor(a: I, b: I) -> I = _mm256_xor_si256(a, b);
        unsigned_shift_right_each(a: I, counts: I) -> I = _mm256_srlv_epi32(a, counts);
        int_less(a: I, b: I) -> I = _mm256_cmpgt_epi32(b, a);
        int_equal(a: I, b: I) -> I = _mm256_cmpeq_epi32(a, b);
        short_mul(a: I, b: I) -> I = _mm256_madd_epi16(a, b);
        add_halves(a: I, b: I) -> I = _mm256_add_epi16(a, b);
        sub_halves(a: I, b: I) -> I = _mm256_sub_epi16(a, b);
        saturating_sub_halves(a: I, b: I) -> I = _mm256_subs_epu16(a, b);
        scale_halves(a: I, b: I) -> I = _mm256_mulhrs_epi16(a, b);
        odd_bytes(a: I) -> I = _mm256_srli_epi16::<8>(a);
        select(mask: I, a: I, b: I) -> I = Self::to_bits(_mm256_blendv_ps(
            Self::from_bits(b),
            Self::from_bits(a),
            Self::from_bits(mask),
        ));
        mask_and(a: I, b: I) -> I = _mm256_and_si256(a, b);
        mask_or(a: I, b: I) -> I = _mm256_or_si256(a, b);
        mask_bits(a: I) -> u32 = _mm256_movemask_ps(Self::from_bits(a)) as u32;
    }

    operations! { @compound
        shift_left(a: I, count: u32) -> I = _mm256_sllv_epi32(a, Self::splat(count as i32));
        shift_right(a: I, count: u32) -> I = _mm256_srav_epi32(a, Self::splat(count as i32));
        unsigned_shift_right(a: I, count: u32) -> I =
            _mm256_srlv_epi32(a, Self::splat(count as i32));
        // `mulhrs` is `round(x * y / 2¹⁵)`.
        lerp_bytes(a: I, b: I, weight: I) -> I = {
            let weight = Self::or(_mm256_slli_epi32::<7>(weight), _mm256_slli_epi32::<23>(weight));
            _mm256_add_epi16(a, _mm256_mulhrs_epi16(_mm256_sub_epi16(b, a), weight))
        };
        mask_not(a: I) -> I = _mm256_xor_si256(a, Self::splat(-1));
        look_up(table: &[u32; 16], index: I) -> I = {
            let [low, high]: [I; 2] = cast(*table);
            let low = _mm256_permutevar8x32_epi32(low, index);
            let high = _mm256_permutevar8x32_epi32(high, index);
            Self::select(_mm256_slli_epi32::<28>(index), high, low)
        };
        transpose(rows: [I; 4]) -> [I; 4] = {
            let [a, b, c, d] = rows;
            let (ab_low, ab_high) = (_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
            let (cd_low, cd_high) = (_mm256_unpacklo_epi32(c, d), _mm256_unpackhi_epi32(c, d));
            [
                _mm256_unpacklo_epi64(ab_low, cd_low),
                _mm256_unpackhi_epi64(ab_low, cd_low),
                _mm256_unpacklo_epi64(ab_high, cd_high),
                _mm256_unpackhi_epi64(ab_high, cd_high),
            ]
        };
    }

    // Gathers are plain loads: the gather instructions are microcoded on AMD, and on Intel since
    // the Downfall fix.

    #[inline(always)]
    unsafe fn gather_pairs(base: *const u32, index: &[u32; 8]) -> [I; 2] {
        // Unless the indices are stored by a volatile write, the compiler may store each on its own.
        let mut stored = MaybeUninit::<I>::uninit();
        // SAFETY: `stored` is written whole before it is read as words. The rest is the caller's
        // promise, and AVX2 is there wherever this type is named.
        unsafe {
            stored.as_mut_ptr().write_volatile(cast(*index));
            let at = addresses(base, &*stored.as_ptr().cast());
            let a = _mm256_castpd_ps(four_pairs([at[0], at[1], at[4], at[5]]));
            let b = _mm256_castpd_ps(four_pairs([at[2], at[3], at[6], at[7]]));
            let firsts = _mm256_shuffle_ps::<0b10_00_10_00>(a, b);
            let seconds = _mm256_shuffle_ps::<0b11_01_11_01>(a, b);
            [Self::to_bits(firsts), Self::to_bits(seconds)]
        }
    }

    #[inline(always)]
    unsafe fn gather_fours(base: *const u32, index: &[u32; 8]) -> [I; 4] {
        let at = addresses(base, index);
        // SAFETY: the caller's promise, and AVX2 is there wherever this type is named.
        Self::transpose(unsafe {
            [
                _mm256_loadu2_m128i(at[4].cast(), at[0].cast()),
                _mm256_loadu2_m128i(at[5].cast(), at[1].cast()),
                _mm256_loadu2_m128i(at[6].cast(), at[2].cast()),
                _mm256_loadu2_m128i(at[7].cast(), at[3].cast()),
            ]
        })
    }
}

/// Each lane's address. The reads are volatile, or the compiler would extract the indices from a
/// vector, which costs more.
#[inline(always)]
fn addresses(base: *const u32, index: &[u32; 8]) -> [*const u32; 8] {
    let mut addresses = [base; 8];
    for (address, index) in addresses.iter_mut().zip(index) {
        // SAFETY: a reference is valid to read.
        *address = base.wrapping_add(unsafe { core::ptr::read_volatile(index) } as usize);
    }
    addresses
}

/// # Safety
/// Eight bytes at each address must be readable, and the CPU must have AVX2.
#[inline(always)]
unsafe fn four_pairs(at: [*const u32; 4]) -> __m256d {
    // SAFETY: the caller's promise.
    unsafe {
        let read = |lane: usize| at[lane].cast::<f64>().read_unaligned();
        _mm256_setr_pd(read(0), read(1), read(2), read(3))
    }
}
