//! Mipmap chains: each level is half the one before, rounded down, until one texel is left.

use crate::Error;
use crate::format::{ColourFormat, Rgba8, Unit};
use crate::lanes::{Fixed, Int};

use super::TexelFormat;

pub(super) const fn last_level(width: u32, height: u32) -> u32 {
    (width | height | 1).ilog2()
}

const fn halve(size: u32, times: u32) -> u32 {
    if size >> times == 0 { 1 } else { size >> times }
}

/// Where each level starts. The entry after the last level is the length of the chain.
pub(super) const fn level_starts(width: u32, height: u32) -> [u32; 16] {
    let (mut starts, mut level) = ([0u32; 16], 0);
    while level < 15 {
        let len = halve(width, level).saturating_mul(halve(height, level));
        starts[level as usize + 1] = starts[level as usize].saturating_add(len);
        level += 1;
    }
    starts
}

/// The number of texels in all levels of a texture, about a third more than in the first.
pub const fn mipmap_len(width: u32, height: u32) -> usize {
    let end = last_level(width, height) as usize + 1;
    level_starts(width, height)[if end < 15 { end } else { 15 }] as usize
}

/// Fills in the smaller levels behind the first, which must be at the start of `texels`.
///
/// Each texel is the average of the area that it covers in the level before: 2 x 2 texels where
/// that level's size is even.
pub fn generate_mipmaps<F: TexelFormat + ColourFormat>(
    format: F,
    texels: &mut [F::Texel],
    width: u32,
    height: u32,
) -> Result<(), Error> {
    Error::check_size(width, height)?;
    let needed = mipmap_len(width, height);
    if texels.len() < needed {
        return Err(Error::BufferTooShort { needed, len: texels.len() });
    }
    let mut rest = texels;
    for level in 0..last_level(width, height) {
        let size = [halve(width, level), halve(height, level)];
        let Some((source, smaller)) = rest.split_at_mut_checked((size[0] * size[1]) as usize)
        else {
            break;
        };
        let mut targets = smaller.iter_mut();
        for y in 0..halve(size[1], 1) {
            for (x, target) in (0..halve(size[0], 1)).zip(&mut targets) {
                let average = if (size[0] | size[1]).is_multiple_of(2) {
                    average_of_four(format, source, size[0], [x, y])
                } else {
                    Int::splat(average(format, source, size, [x, y]) as i32)
                };
                *target = Unit::from_word(format.pack(Rgba8.unpack(average), None).lane(0) as u32);
            }
        }
        rest = smaller;
    }
    Ok(())
}

/// [`average`] for a level whose sides are even, two channels to an addition.
#[inline(always)]
fn average_of_four<F: TexelFormat>(
    format: F,
    source: &[F::Texel],
    width: u32,
    [x, y]: [u32; 2],
) -> Int<Fixed> {
    let mut sums = [Int::splat(0x0002_0002); 2];
    for offset in [0, 1, width, width + 1] {
        let texel =
            source.get((2 * (y * width + x) + offset) as usize).map_or(0, |texel| texel.word());
        let [even, odd] = format.to_rgba8(Int::splat(texel as i32)).spread_bytes();
        sums = [sums[0] + even, sums[1] + odd];
    }
    sums[0] >> 2 & 0x00ff_00ff | (sums[1] >> 2 & 0x00ff_00ff) << 8
}

/// How much of texel `index` of the halved axis lies over the three texels from `2 * index` on.
fn footprint(size: u32, index: u32) -> [u64; 3] {
    match size {
        1 => [1, 0, 0],
        _ if size.is_multiple_of(2) => [1, 1, 0],
        _ => [size / 2 - index, size / 2, index + 1].map(u64::from),
    }
}

/// The [`Rgba8`] word for the texel at `x`, `y` of the level after `source`.
fn average<F: TexelFormat>(
    format: F,
    source: &[F::Texel],
    size: [u32; 2],
    [x, y]: [u32; 2],
) -> u32 {
    let (mut sums, mut total) = ([0; 4], 0);
    for (row, row_weight) in (2 * y..).zip(footprint(size[1], y)) {
        for (column, column_weight) in (2 * x..).zip(footprint(size[0], x)) {
            let weight = row_weight * column_weight;
            let Some(texel) = source.get((row * size[0] + column) as usize).filter(|_| weight > 0)
            else {
                continue;
            };
            let channels = format.to_rgba8(Int::<Fixed>::splat(texel.word() as i32)).lane(0);
            for (sum, channel) in sums.iter_mut().zip(channels.to_le_bytes()) {
                *sum += weight * u64::from(channel);
            }
            total += weight;
        }
    }
    u32::from_le_bytes(sums.map(|sum| ((sum + total / 2) / total.max(1)) as u8))
}
