//! The operations that an instruction set supplies, and their meaning on one lane.

/// An instruction set. [`One`] defines what each operation means, and the others match it bit for
/// bit.
pub trait Isa: Copy + Send + Sync + 'static {
    const WIDTH: usize;
    /// The size of its registers if the target may lack it, so that functions must enable it.
    const EXTENSION_BITS: u32 = 0;
    type Floats: Copy + Send + Sync;
    type Ints: Copy + Send + Sync;
    type Mask: Copy + Send + Sync;
    type Array: WordArray;

    /// Calls `work` where this instruction set is enabled, in a way that can be inlined.
    #[inline(always)]
    fn enable<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    fn add(a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn sub(a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn mul(a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn div(a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn min(a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn max(a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn sqrt(a: Self::Floats) -> Self::Floats;
    fn floor(a: Self::Floats) -> Self::Floats;
    fn less(a: Self::Floats, b: Self::Floats) -> Self::Mask;
    fn less_equal(a: Self::Floats, b: Self::Floats) -> Self::Mask;
    fn equal(a: Self::Floats, b: Self::Floats) -> Self::Mask;
    fn to_bits(a: Self::Floats) -> Self::Ints;
    fn from_bits(a: Self::Ints) -> Self::Floats;
    fn from_int(a: Self::Ints) -> Self::Floats;
    /// Instruction sets agree only where the result fits.
    fn truncate(a: Self::Floats) -> Self::Ints;

    fn splat(a: i32) -> Self::Ints;
    fn int_add(a: Self::Ints, b: Self::Ints) -> Self::Ints;
    fn int_sub(a: Self::Ints, b: Self::Ints) -> Self::Ints;
    fn int_mul(a: Self::Ints, b: Self::Ints) -> Self::Ints;
    fn int_min(a: Self::Ints, b: Self::Ints) -> Self::Ints;
    fn int_max(a: Self::Ints, b: Self::Ints) -> Self::Ints;
    fn unsigned_min(a: Self::Ints, b: Self::Ints) -> Self::Ints;
    fn and(a: Self::Ints, b: Self::Ints) -> Self::Ints;
    fn or(a: Self::Ints, b: Self::Ints) -> Self::Ints;
    fn xor(a: Self::Ints, b: Self::Ints) -> Self::Ints;
    /// Shifts take a count under 32.
    fn shift_left(a: Self::Ints, count: u32) -> Self::Ints;
    fn shift_right(a: Self::Ints, count: u32) -> Self::Ints;
    fn unsigned_shift_right(a: Self::Ints, count: u32) -> Self::Ints;
    fn unsigned_shift_right_each(a: Self::Ints, counts: Self::Ints) -> Self::Ints;
    fn int_less(a: Self::Ints, b: Self::Ints) -> Self::Mask;
    fn int_equal(a: Self::Ints, b: Self::Ints) -> Self::Mask;
    /// [`int_mul`](Self::int_mul) for an `a` that fits in 16 signed bits, and a `b` that fits in 15.
    #[inline(always)]
    fn short_mul(a: Self::Ints, b: Self::Ints) -> Self::Ints {
        Self::int_mul(a, b)
    }

    /// [`int_min`](Self::int_min) for numbers that fit in 16 signed bits.
    #[inline(always)]
    fn short_min(a: Self::Ints, b: Self::Ints) -> Self::Ints {
        Self::int_min(a, b)
    }

    /// [`int_max`](Self::int_max) likewise.
    #[inline(always)]
    fn short_max(a: Self::Ints, b: Self::Ints) -> Self::Ints {
        Self::int_max(a, b)
    }

    /// [`unsigned_shift_right_each`](Self::unsigned_shift_right_each) for an `a` from 1 to 2²⁴.
    #[inline(always)]
    fn short_shift_right_each(a: Self::Ints, counts: Self::Ints) -> Self::Ints {
        Self::unsigned_shift_right_each(a, counts)
    }

    /// These four work on each 16-bit half of a lane.
    fn add_halves(a: Self::Ints, b: Self::Ints) -> Self::Ints;
    fn sub_halves(a: Self::Ints, b: Self::Ints) -> Self::Ints;
    /// Unsigned, and never below zero.
    fn saturating_sub_halves(a: Self::Ints, b: Self::Ints) -> Self::Ints;
    /// `round(a * b / 2¹⁵)`, signed. Neither may be -2¹⁵.
    fn scale_halves(a: Self::Ints, b: Self::Ints) -> Self::Ints;

    /// Bytes 1 and 3 of each lane, moved down to bytes 0 and 2.
    fn odd_bytes(a: Self::Ints) -> Self::Ints;
    /// `a + round((b - a) * weight / 256)` on bytes 0 and 2. Bytes 1 and 3 must be zero, and the
    /// weight under 256.
    fn lerp_bytes(a: Self::Ints, b: Self::Ints, weight: Self::Ints) -> Self::Ints;

    fn select(mask: Self::Mask, a: Self::Ints, b: Self::Ints) -> Self::Ints;
    fn mask_and(a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn mask_or(a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn mask_not(a: Self::Mask) -> Self::Mask;
    fn mask_bits(a: Self::Mask) -> u32;
    #[inline(always)]
    fn mask_any(a: Self::Mask) -> bool {
        Self::mask_bits(a) != 0
    }

    fn from_array(a: Self::Array) -> Self::Ints;
    fn to_array(a: Self::Ints) -> Self::Array;
    /// `table[index]`, for indices under 16.
    fn look_up(table: &[u32; 16], index: Self::Ints) -> Self::Ints;

    /// Reads the two words at `base + index` for each lane, and gives one vector for each.
    ///
    /// # Safety
    /// Those words must be readable, and each index under 2³¹. They need not be aligned.
    #[allow(unsafe_code)]
    unsafe fn gather_pairs(base: *const u32, index: &Self::Array) -> [Self::Ints; 2];

    /// Reads four words in a row for each lane, and gives one vector for each.
    ///
    /// # Safety
    /// As for [`gather_pairs`](Self::gather_pairs), for all four words.
    #[allow(unsafe_code)]
    unsafe fn gather_fours(base: *const u32, index: &Self::Array) -> [Self::Ints; 4];

    /// Transposes each 4 x 4 block: lane `4 * i + k` of the four inputs becomes the `i`th four of
    /// output `k`. One lane has no such block, and stays as it is.
    fn transpose(rows: [Self::Ints; 4]) -> [Self::Ints; 4];
}

/// Defines an [`Isa`]'s operations, one to a line. `@intrinsics` in front allows one in each,
/// and `@compound` makes [one operation](super::compound) of several.
macro_rules! operations {
    ($($name:ident($($arg:ident: $kind:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($arg: $kind),*) -> $result {
            $body
        }
    )*};
    (@intrinsics $($name:ident($($arg:ident: $kind:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($arg: $kind),*) -> $result {
            // SAFETY: the instruction set's type is private, and `Simd` names it only after it has
            // proof that the CPU has the instructions.
            unsafe { $body }
        }
    )*};
    (@compound $($name:ident($($arg:ident: $kind:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $name($($arg: $kind),*) -> $result {
            // SAFETY: as above.
            Self::enable(#[inline(always)] || unsafe { $body })
        }
    )*};
}
#[allow(unused_imports, reason = "a target without SIMD has no other back end")]
pub(super) use operations;

/// Plain scalar code.
#[derive(Clone, Copy)]
pub struct One;

const EVEN_BYTES: i32 = 0x00ff_00ff;

#[inline(always)]
fn on_halves(a: i32, b: i32, operation: impl Fn(i16, i16) -> i16) -> i32 {
    let (low, high) =
        (operation(a as i16, b as i16), operation((a >> 16) as i16, (b >> 16) as i16));
    i32::from(low as u16) | i32::from(high) << 16
}

impl Isa for One {
    const WIDTH: usize = 1;
    type Floats = f32;
    type Ints = i32;
    type Mask = bool;
    type Array = [u32; 1];

    operations! {
        add(a: f32, b: f32) -> f32 = a + b;
        sub(a: f32, b: f32) -> f32 = a - b;
        mul(a: f32, b: f32) -> f32 = a * b;
        div(a: f32, b: f32) -> f32 = a / b;
        min(a: f32, b: f32) -> f32 = if a < b { a } else { b };
        max(a: f32, b: f32) -> f32 = if a > b { a } else { b };
        sqrt(a: f32) -> f32 = libm::sqrtf(a);
        floor(a: f32) -> f32 = libm::floorf(a);
        less(a: f32, b: f32) -> bool = a < b;
        less_equal(a: f32, b: f32) -> bool = a <= b;
        equal(a: f32, b: f32) -> bool = a == b;
        to_bits(a: f32) -> i32 = a.to_bits() as i32;
        from_bits(a: i32) -> f32 = f32::from_bits(a as u32);
        from_int(a: i32) -> f32 = a as f32;
        truncate(a: f32) -> i32 = a as i32;

        splat(a: i32) -> i32 = a;
        int_add(a: i32, b: i32) -> i32 = a.wrapping_add(b);
        int_sub(a: i32, b: i32) -> i32 = a.wrapping_sub(b);
        int_mul(a: i32, b: i32) -> i32 = a.wrapping_mul(b);
        int_min(a: i32, b: i32) -> i32 = a.min(b);
        int_max(a: i32, b: i32) -> i32 = a.max(b);
        unsigned_min(a: i32, b: i32) -> i32 = (a as u32).min(b as u32) as i32;
        and(a: i32, b: i32) -> i32 = a & b;
        or(a: i32, b: i32) -> i32 = a | b;
        xor(a: i32, b: i32) -> i32 = a ^ b;
        shift_left(a: i32, count: u32) -> i32 = a.wrapping_shl(count);
        shift_right(a: i32, count: u32) -> i32 = a.wrapping_shr(count);
        unsigned_shift_right(a: i32, count: u32) -> i32 = (a as u32).wrapping_shr(count) as i32;
        unsigned_shift_right_each(a: i32, counts: i32) -> i32 =
            Self::unsigned_shift_right(a, counts as u32);
        int_less(a: i32, b: i32) -> bool = a < b;
        int_equal(a: i32, b: i32) -> bool = a == b;
        add_halves(a: i32, b: i32) -> i32 = on_halves(a, b, i16::wrapping_add);
        sub_halves(a: i32, b: i32) -> i32 = on_halves(a, b, i16::wrapping_sub);
        saturating_sub_halves(a: i32, b: i32) -> i32 =
            on_halves(a, b, |a, b| (a as u16).saturating_sub(b as u16) as i16);
        scale_halves(a: i32, b: i32) -> i32 =
            on_halves(a, b, |a, b| ((i32::from(a) * i32::from(b) + (1 << 14)) >> 15) as i16);
        odd_bytes(a: i32) -> i32 = (a >> 8) & EVEN_BYTES;
        // Each half of the sum lies in 0..2¹⁶, so the borrows between the halves cancel.
        lerp_bytes(a: i32, b: i32, weight: i32) -> i32 = Self::odd_bytes(
            b.wrapping_sub(a).wrapping_mul(weight).wrapping_add(a << 8).wrapping_add(0x0080_0080),
        );

        select(mask: bool, a: i32, b: i32) -> i32 = if mask { a } else { b };
        mask_and(a: bool, b: bool) -> bool = a & b;
        mask_or(a: bool, b: bool) -> bool = a | b;
        mask_not(a: bool) -> bool = !a;
        mask_bits(a: bool) -> u32 = a.into();

        from_array(a: [u32; 1]) -> i32 = a[0] as i32;
        to_array(a: i32) -> [u32; 1] = [a as u32];
        look_up(table: &[u32; 16], index: i32) -> i32 = table[index as usize % 16] as i32;
        transpose(rows: [i32; 4]) -> [i32; 4] = rows;
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    unsafe fn gather_pairs(base: *const u32, &[index]: &[u32; 1]) -> [i32; 2] {
        // SAFETY: the caller's promise.
        unsafe { base.add(index as usize).cast::<[i32; 2]>().read_unaligned() }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    unsafe fn gather_fours(base: *const u32, &[index]: &[u32; 1]) -> [i32; 4] {
        // SAFETY: the caller's promise.
        unsafe { base.add(index as usize).cast::<[i32; 4]>().read_unaligned() }
    }
}

/// A word for each lane. It is copied whole, as `copy_from_slice` stays a call in debug builds.
pub trait WordArray: Copy + Default + AsRef<[u32]> + AsMut<[u32]> {
    fn first_in(words: &[u32]) -> Option<&Self>;
    fn first_in_mut(words: &mut [u32]) -> Option<&mut Self>;
}

impl<const N: usize> WordArray for [u32; N]
where
    Self: Default,
{
    #[inline(always)]
    fn first_in(words: &[u32]) -> Option<&Self> {
        words.first_chunk()
    }

    #[inline(always)]
    fn first_in_mut(words: &mut [u32]) -> Option<&mut Self> {
        words.first_chunk_mut()
    }
}
