//! One mip level's texels, for code that samples them itself.

#![allow(unsafe_code)]

use super::{TexelFormat, Texture};
use crate::format::Unit;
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
    #[inline(always)]
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The bits of the texel in a column and a row.
    #[inline(always)]
    pub fn texel(&self, x: u32, y: u32) -> Option<u32> {
        let index = y.wrapping_mul(self.size[0]).wrapping_add(x);
        present(self.texels.get(index as usize)).map(|texel| texel.word())
    }

    /// The bits of the texel at a coordinate in which 2³² is the texture's whole side.
    #[inline(always)]
    pub fn nearest(&self, [u, v]: [u32; 2]) -> u32 {
        let [width, height] = self.size;
        let index = part_of(v, height) * width + part_of(u, width);
        loop_barrier();
        // SAFETY: a part of a side is less than the side, so the index is under width times height.
        // Checking it would add a tenth to the cost of a pixel.
        unsafe { self.texels.get_unchecked(index as usize) }.word()
    }
}
