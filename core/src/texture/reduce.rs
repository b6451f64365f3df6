//! Making a level from the one before: each texel is the average of what it covers there.

use core::ops::Range;

use super::TexelFormat;
use super::floats::colour_of;
use super::mipmap::halved;
use crate::format::{ColourFormat, Rgba8, Srgba8, Unit};
use crate::invariant::present;
use crate::lanes::{Fixed, Int};
use crate::math::Rgba;

/// The texels of a halved axis that cover any of `changed`, which is not empty.
pub(super) fn dependants(side: u32, changed: &Range<u32>) -> Range<u32> {
    changed.start.saturating_sub(side % 2) / 2..changed.end.div_ceil(2).min((side / 2).max(1))
}

/// How much of texel `index` of the halved axis lies over the three texels from `2 * index` on.
fn shares(side: u32, index: u32) -> impl Iterator<Item = (u32, u64)> + Clone {
    let shares = match side {
        1 => [1, 0, 0],
        _ if side.is_multiple_of(2) => [1, 1, 0],
        _ => [side / 2 - index, side / 2, index + 1],
    };
    (2 * index..).zip(shares.map(u64::from)).take_while(|&(_, share)| share > 0)
}

/// Fills a part of the level after `source`, which is of `size`.
pub(super) fn fill<F: TexelFormat + ColourFormat>(
    format: F,
    source: &[F::Texel],
    size: [u32; 3],
    smaller: &mut [F::Texel],
    [columns, rows, slices]: &[Range<u32>; 3],
) {
    let [width, height, _] = halved(size);
    let is_by_fours = !F::SRGB && size[2] == 1 && (size[0] | size[1]).is_multiple_of(2);
    for z in slices.clone() {
        for y in rows.clone() {
            let start = ((z * height + y) * width + columns.start) as usize;
            let row = present(smaller.get_mut(start..)).unwrap_or_default();
            for (x, target) in columns.clone().zip(row) {
                if const { F::FLOATS } {
                    let words = format.pack_words(average_floats(format, source, size, [x, y, z]));
                    *target = Unit::from_words(words.map(|word| word.lane(0) as u32));
                    continue;
                }
                let colour = if is_by_fours {
                    Rgba8.unpack(average_of_four(format, source, size[0], [x, y]))
                } else {
                    average(format, source, size, [x, y, z])
                };
                *target = Unit::from_word(format.pack(colour, None).lane(0) as u32);
            }
        }
    }
}

/// The [`Rgba8`] word for one texel.
#[inline(always)]
fn word<F: TexelFormat>(format: F, source: &[F::Texel], index: u32) -> Int<Fixed> {
    format.to_rgba8(Int::splat(source.get(index as usize).map_or(0, |texel| texel.word()) as i32))
}

/// [`average`] for a flat level whose sides are even, two channels to an addition.
#[inline(always)]
fn average_of_four<F: TexelFormat>(
    format: F,
    source: &[F::Texel],
    width: u32,
    [x, y]: [u32; 2],
) -> Int<Fixed> {
    let mut sums = [Int::splat(0x0002_0002); 2];
    for offset in [0, 1, width, width + 1] {
        let [even, odd] = word(format, source, 2 * (y * width + x) + offset).spread_bytes();
        sums = [sums[0] + even, sums[1] + odd];
    }
    sums[0] >> 2 & 0x00ff_00ff | (sums[1] >> 2 & 0x00ff_00ff) << 8
}

/// Visits the index of each texel under the one at `x`, `y`, `z` of the next level, with its weight.
/// Gives the sum of the weights.
#[inline(always)]
fn for_each_covered(size: [u32; 3], [x, y, z]: [u32; 3], mut visit: impl FnMut(u32, u64)) -> u64 {
    let mut total = 0;
    for (slice, slice_share) in shares(size[2], z) {
        for (row, row_share) in shares(size[1], y) {
            for (column, column_share) in shares(size[0], x) {
                let weight = slice_share * row_share * column_share;
                visit((slice * size[1] + row) * size[0] + column, weight);
                total += weight;
            }
        }
    }
    total
}

/// The colour of a texel of the level after `source`.
fn average<F: TexelFormat>(
    format: F,
    source: &[F::Texel],
    size: [u32; 3],
    at: [u32; 3],
) -> Rgba<Fixed> {
    let mut sums = [0; 4];
    let total = for_each_covered(size, at, |index, weight| {
        let word = word(format, source, index);
        let channels = if F::SRGB {
            Srgba8.unpack(word).to_array().map(|light| light.raw() as u64)
        } else {
            word.lane(0).to_le_bytes().map(u64::from)
        };
        for (sum, channel) in sums.iter_mut().zip(channels) {
            *sum += weight * channel;
        }
    });
    let means = sums.map(|sum| (sum + total / 2) / total.max(1));
    if F::SRGB {
        return means.map(|mean| Fixed::from_raw(mean as i32)).into();
    }
    Rgba8.unpack(Int::splat(i32::from_le_bytes(means.map(|mean| mean as u8))))
}

/// [`average`] for floats. Its sums are `f64`, so that they cannot overflow.
fn average_floats<F: TexelFormat + ColourFormat>(
    format: F,
    source: &[F::Texel],
    size: [u32; 3],
    at: [u32; 3],
) -> Rgba {
    let mut sums = [0.0; 4];
    let total = for_each_covered(size, at, |index, weight| {
        let Some(&texel) = present(source.get(index as usize)) else { return };
        for (sum, channel) in sums.iter_mut().zip(colour_of::<f32, _>(format, texel).to_array()) {
            *sum += weight as f64 * f64::from(channel);
        }
    });
    sums.map(|sum| (sum / total as f64) as f32).into()
}
