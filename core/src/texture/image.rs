//! Texels and their mip levels: what textures of all shapes hold.

use super::floats::FloatTexels;
use super::mipmap::{check_len, check_size, last_level, level_starts};
use super::texels::{AnyTexels, Fetch, Texels};
use super::{Mipmaps, Sampler, TexelFormat};
use crate::error::Error;
use crate::format::{ColourFormat, Rgba8, Srgba8};
use crate::invariant::below;
use crate::lanes::{Int, Lanes, compound};
use crate::math::Rgba;
use crate::out_of_line;

/// Which mip levels a slice holds.
#[derive(Clone, Copy)]
pub(super) enum MipLevels {
    First,
    All,
    AtMost(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Image<'a, F: TexelFormat> {
    pub texels: Texels<'a, F>,
    pub chain: MipChain,
}

impl<'a, F: TexelFormat> Image<'a, F> {
    /// `texels` must hold `faces` chains, one after another.
    pub const fn new(
        format: F,
        texels: &'a [F::Texel],
        size: [u32; 3],
        levels: MipLevels,
        faces: usize,
    ) -> Result<Self, Error> {
        if let Err(error) = check_size(size) {
            return Err(error);
        }
        let last_level = match levels {
            MipLevels::First | MipLevels::AtMost(0) => 0,
            MipLevels::AtMost(count) if count <= last_level(size) => count - 1,
            _ => last_level(size),
        };
        let chain = MipChain { size, last_level, level_starts: level_starts(size) };
        match check_len(texels.len(), faces * chain.len() as usize) {
            Ok(()) => Ok(Self { texels: Texels { format, slice: texels }, chain }),
            Err(error) => Err(error),
        }
    }

    /// For the general filters.
    #[inline(always)]
    pub fn erase<'s>(&'s self, sampler: &'s Sampler) -> AnyImage<'s> {
        let (is_srgb, floats) = (F::SRGB || sampler.srgb, F::as_floats(self.texels.slice));
        AnyImage { texels: self.texels.erase(), floats, chain: &self.chain, sampler, is_srgb }
    }

    /// The texel that is nearest to a place on the first `N` axes.
    #[inline(always)]
    pub fn fetch<L: Lanes, const N: usize>(
        &self,
        sampler: &Sampler,
        at: [Int<L>; N],
        level: Int<L>,
    ) -> Rgba<L> {
        let level = level.max(0).min(self.chain.last_level as i32);
        let (mut index, mut stride) = (self.chain.level(level).start, Int::splat(1));
        for axis in 0..N {
            let side = self.chain.side(axis, level);
            index += at[axis].max(0).min(side - 1) * stride;
            stride *= side;
        }
        match F::as_floats(self.texels.slice) {
            Some(floats) => floats.colour(index),
            None => decode(self.texels.fetch(index), F::SRGB || sampler.srgb),
        }
    }
}

/// An image of any format, with its sampler.
#[derive(Clone, Copy)]
pub(super) struct AnyImage<'a> {
    pub texels: AnyTexels<'a>,
    /// The same texels, if they are floats. Then only these are read.
    pub floats: Option<FloatTexels<'a>>,
    pub chain: &'a MipChain,
    pub sampler: &'a Sampler,
    pub is_srgb: bool,
}

impl AnyImage<'_> {
    /// One texel, decoded if it is sRGB.
    #[inline(always)]
    pub fn colour<L: Lanes>(&self, index: Int<L>) -> Rgba<L> {
        match &self.floats {
            Some(floats) => out_of_line!(L, move || floats.colour(index)),
            None => decode(self.texels.fetch(index), self.is_srgb),
        }
    }

    /// Limits a colour to the range of the format.
    #[inline(always)]
    pub fn limit<L: Lanes>(&self, colour: Rgba<L>) -> Rgba<L> {
        if self.floats.is_some() { colour } else { colour.saturate() }
    }
}

#[inline(always)]
fn decode<L: Lanes>(word: Int<L>, is_srgb: bool) -> Rgba<L> {
    if is_srgb { Srgba8.unpack(word) } else { Rgba8.unpack(word) }
}

/// The sizes and the places of an image's mip levels.
#[derive(Clone, Copy)]
pub(super) struct MipChain {
    /// Of the first level. One on the axes that the texture lacks.
    pub size: [u32; 3],
    pub last_level: u32,
    level_starts: [u32; 16],
}

/// Each lane's mip level.
#[derive(Clone, Copy)]
pub(super) struct MipLevel<L: Lanes> {
    pub start: Int<L>,
    pub width: Int<L>,
    pub height: Int<L>,
}

impl<L: Lanes> MipLevel<L> {
    /// The level after this one, in two dimensions.
    #[inline(always)]
    pub fn next(self) -> Self {
        let Self { start, width, height } = self;
        compound!(
            L,
            Self {
                start: start + width.short_mul(height),
                width: (width >> 1).short_max(1),
                height: (height >> 1).short_max(1),
            }
        )
    }
}

impl MipChain {
    /// The texels in all levels.
    #[inline(always)]
    pub const fn len(&self) -> u32 {
        self.level_starts[below(self.last_level as usize + 1, 16)]
    }

    /// The mip level to read for a level of detail, both in 256ths.
    #[inline(always)]
    pub fn level_for<L: Lanes>(&self, lod: Int<L>, mipmaps: Mipmaps) -> Int<L> {
        let level = lod.short_max(0).short_min((self.last_level << 8) as i32);
        match mipmaps {
            Mipmaps::Off => Int::splat(0),
            Mipmaps::Nearest => (level + 127) & !0xff,
            Mipmaps::Linear => level,
        }
    }

    #[inline(always)]
    pub fn first_level<L: Lanes>(&self) -> MipLevel<L> {
        let (width, height) = (Int::splat(self.size[0] as i32), Int::splat(self.size[1] as i32));
        MipLevel { start: Int::splat(0), width, height }
    }

    #[inline(always)]
    pub fn level<L: Lanes>(&self, level: Int<L>) -> MipLevel<L> {
        compound!(L, {
            let start = level.look_up(&self.level_starts);
            MipLevel { start, width: self.side(0, level), height: self.side(1, level) }
        })
    }

    #[inline(always)]
    pub fn side<L: Lanes>(&self, axis: usize, level: Int<L>) -> Int<L> {
        Int::splat(self.size[axis] as i32).short_shr_each(level).short_max(1)
    }
}
