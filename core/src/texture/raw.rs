//! One mip level's texels, for code that samples them itself.

#![allow(unsafe_code)]

use core::hint::cold_path;

use super::{TexelFormat, Texture};
use crate::invariant::present;
use crate::lanes::multiply::part_of;
use crate::lanes::{Fixed, Int};
use crate::registers::loop_barrier;

#[derive(Clone, Copy)]
pub(crate) struct RawLevel<'a, F: TexelFormat> {
    pub format: F,
    /// As many as `size` says, whose sides are from 1 to `MAX_SIZE`.
    texels: &'a [F::Texel],
    size: [u32; 2],
}

impl<'a, F: TexelFormat> Texture<'a, F> {
    /// The number of the smallest mip level, which is zero without mipmaps.
    #[inline(always)]
    pub(crate) fn last_level(&self) -> u32 {
        self.image.chain.last_level
    }

    /// A level up to the [last](Self::last_level).
    #[inline(always)]
    pub(crate) fn raw_level(&self, number: u32) -> Option<RawLevel<'a, F>> {
        let level = self.image.chain.level(Int::<Fixed>::splat(number as i32));
        let [start, width, height] =
            [level.start, level.width, level.height].map(|own| own.lane(0) as u32);
        let texels = present(
            self.image.texels.slice.get(start as usize..)?.get(..(width * height) as usize),
        )?;
        Some(RawLevel { format: self.image.texels.format, texels, size: [width, height] })
    }
}

impl<F: TexelFormat> RawLevel<'_, F> {
    /// The bits of the texel at a coordinate in which 2³² is the texture's whole side.
    #[inline(always)]
    pub fn nearest(&self, [u, v]: [u32; 2]) -> u32 {
        let [width, height] = self.size;
        let index = part_of(v, height) * width + part_of(u, width);
        loop_barrier();
        // SAFETY: a part of a side is less than the side, so the index is under width times height.
        // Checking it would add a tenth to the cost of a pixel.
        F::word(unsafe { *self.texels.get_unchecked(index as usize) })
    }

    /// The bits of the texels around such a coordinate, row by row, and in Q16 how far it is from the
    /// first on each axis. The texture repeats.
    #[inline(always)]
    pub fn four_nearest(&self, [u, v]: [u32; 2]) -> ([u32; 4], [u32; 2]) {
        let [width, height] = self.size;
        let (([left, right], across), ([top, bottom], down)) = (pair(u, width), pair(v, height));
        let at = |x: u32, y: u32| {
            // SAFETY: `pair` gives numbers under the side, so each index is under width times height.
            F::word(unsafe { *self.texels.get_unchecked((y * width + x) as usize) })
        };
        ([at(left, top), at(right, top), at(left, bottom), at(right, bottom)], [across, down])
    }
}

/// The two texels around a coordinate on one axis, and its distance from the first in Q16.
#[inline(always)]
fn pair(coordinate: u32, size: u32) -> ([u32; 2], u32) {
    // Texel centres are halfway between whole positions.
    let fraction = coordinate.wrapping_mul(size);
    let (second, distance) =
        (part_of(coordinate, size) + (fraction >> 31), (fraction ^ 1 << 31) >> 16);
    let first = second.wrapping_sub(1);
    if first >= size - 1 {
        cold_path();
        loop_barrier();
        return ([size - 1, 0], distance);
    }
    ([first, second], distance)
}
