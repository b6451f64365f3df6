//! Long products and one quotient, for which a Cortex-M0 has no instruction.
//!
//! The compiler's routines for them take any 64-bit numbers, and are two to five times as slow as
//! those in [`thumb1`]. Both give the same bits.

/// The target features that tell Thumb-1 from Thumb-2 are unstable, but it also lacks atomics.
const IS_THUMB1: bool = cfg!(all(target_arch = "arm", not(target_has_atomic = "32")));

/// `a * b`, with all its bits.
#[inline(always)]
pub(crate) const fn product(a: i32, b: i32) -> i64 {
    if IS_THUMB1 { thumb1::product(a, b) } else { a as i64 * b as i64 }
}

/// `a * b`, with all its bits, for an `a` of 2³¹ or more and a `b` that is less.
#[inline(always)]
pub(crate) const fn product_with_top_bit(a: u32, b: u32) -> u64 {
    match IS_THUMB1 {
        true => (thumb1::product(a as i32, b as i32) as u64).wrapping_add((b as u64) << 32),
        false => a as u64 * b as u64,
    }
}

/// `fraction * size / 2³²`, rounded down, for a size under 2¹⁶.
#[inline(always)]
pub(crate) const fn part_of(fraction: u32, size: u32) -> u32 {
    match IS_THUMB1 {
        true => thumb1::part_of(fraction, size),
        false => ((fraction as u64 * size as u64) >> 32) as u32,
    }
}

/// `value * factor / 2¹⁷`, rounded down, for a factor under 2¹⁶.
#[inline(always)]
pub(crate) const fn scale(value: i32, factor: u32) -> i32 {
    match IS_THUMB1 {
        true => thumb1::scale(value, factor),
        false => (product(value, (factor << 15) as i32) >> 32) as i32,
    }
}

/// `u32::MAX / divisor`, for a divisor from 2¹⁵ to 2¹⁶.
#[inline(always)]
pub(crate) const fn inverse(divisor: u32) -> u32 {
    if IS_THUMB1 {
        return thumb1::inverse(divisor);
    }
    match u32::MAX.checked_div(divisor) {
        Some(quotient) => quotient,
        None => 0,
    }
}

/// The same, from products of 16 by 16 bits.
pub(crate) mod thumb1 {
    #[inline(never)]
    pub const fn product(a: i32, b: i32) -> i64 {
        let (a_high, a_low, b_high, b_low) = (a >> 16, a & 0xffff, b >> 16, b & 0xffff);
        let low = a_low as u32 * b_low as u32;
        // Each sum is a product of halves plus one half, so it cannot overflow.
        let first = a_high * b_low + (low >> 16) as i32;
        let second = a_low * b_high + (first & 0xffff);
        let high = a_high * b_high + (first >> 16) + (second >> 16);
        (high as i64) << 32 | a.wrapping_mul(b) as u32 as i64
    }

    #[inline(always)]
    pub const fn part_of(fraction: u32, size: u32) -> u32 {
        let carry = (fraction & 0xffff).wrapping_mul(size) >> 16;
        (fraction >> 16).wrapping_mul(size).wrapping_add(carry) >> 16
    }

    #[inline(always)]
    pub const fn scale(value: i32, factor: u32) -> i32 {
        let carry = (value as u32 & 0xffff).wrapping_mul(factor) >> 16;
        (value >> 16).wrapping_mul(factor as i32).wrapping_add(carry as i32) >> 1
    }

    /// Half of the quotient for the last divisor of each 256, so that no estimate is too high.
    const ESTIMATES: [u16; 256] = {
        let (mut table, mut index) = ([0; 256], 0);
        while index < 256 {
            // The divisor 2¹⁶ wraps round to the first entry.
            let last = if index < 128 { 1 << 16 } else { index as u32 * 256 + 255 };
            table[index] = (u32::MAX / last / 2) as u16;
            index += 1;
        }
        table
    };

    /// Two steps of Newton's method, which stays below the quotient, and then a correction.
    #[inline(never)]
    pub const fn inverse(divisor: u32) -> u32 {
        let mut quotient = 2 * ESTIMATES[(divisor >> 8) as u8 as usize] as u32;
        quotient += ((!divisor.wrapping_mul(quotient) >> 11).wrapping_mul(quotient)) >> 21;
        quotient += ((!divisor.wrapping_mul(quotient) >> 5).wrapping_mul(quotient)) >> 27;
        if !divisor.wrapping_mul(quotient) >= divisor { quotient + 1 } else { quotient }
    }
}
