//! Texels and their levels: what textures of all shapes hold.

use super::mipmap::{check_len, check_size, last_level, level_starts};
use super::{Mipmaps, Sampler, TexelFormat};
use crate::error::Error;
use crate::format::{ColourFormat, Rgba8, Srgba8, Unit};
use crate::lanes::{Int, Lanes};
use crate::math::Rgba;

/// Whether a slice holds a whole chain of levels.
#[derive(Clone, Copy)]
pub(super) enum Levels {
    First,
    All,
}

#[derive(Clone, Copy)]
pub(super) struct Image<'a, F: TexelFormat> {
    pub format: F,
    pub texels: &'a [F::Texel],
    /// One on the axes that the texture lacks.
    pub size: [u32; 3],
    last_level: u32,
    level_starts: [u32; 16],
}

/// Each lane's mipmap level.
#[derive(Clone, Copy)]
pub(super) struct Level<L: Lanes> {
    pub start: Int<L>,
    pub width: Int<L>,
    pub height: Int<L>,
}

impl<'a, F: TexelFormat> Image<'a, F> {
    /// `texels` must hold `faces` chains, one after another.
    pub const fn new(
        format: F,
        texels: &'a [F::Texel],
        size: [u32; 3],
        levels: Levels,
        faces: usize,
    ) -> Result<Self, Error> {
        if let Err(error) = check_size(size) {
            return Err(error);
        }
        let last_level = if matches!(levels, Levels::All) { last_level(size) } else { 0 };
        let image = Self { format, texels, size, last_level, level_starts: level_starts(size) };
        match check_len(texels.len(), faces * image.chain_len() as usize) {
            Ok(()) => Ok(image),
            Err(error) => Err(error),
        }
    }

    #[inline(always)]
    pub const fn chain_len(&self) -> u32 {
        self.level_starts[(self.last_level as usize + 1) % 16]
    }

    /// The level to read for a level of detail, both in 256ths.
    #[inline(always)]
    pub fn limit_level<L: Lanes>(&self, level: Int<L>, mipmaps: Mipmaps) -> Int<L> {
        let level = level.max(0).min((self.last_level << 8) as i32);
        match mipmaps {
            Mipmaps::Off => Int::splat(0),
            Mipmaps::Nearest => (level + 127) & !0xff,
            Mipmaps::Linear => level,
        }
    }

    #[inline(always)]
    pub fn first_level<L: Lanes>(&self) -> Level<L> {
        let (width, height) = (Int::splat(self.size[0] as i32), Int::splat(self.size[1] as i32));
        Level { start: Int::splat(0), width, height }
    }

    #[inline(always)]
    pub fn level<L: Lanes>(&self, level: Int<L>) -> Level<L> {
        let start = level.look_up(&self.level_starts);
        Level { start, width: self.side(0, level), height: self.side(1, level) }
    }

    #[inline(always)]
    pub fn side<L: Lanes>(&self, axis: usize, level: Int<L>) -> Int<L> {
        Int::splat(self.size[axis] as i32).unsigned_shr_each(level).max(1)
    }

    /// One texel, decoded if it is sRGB.
    #[inline(always)]
    pub fn colour<L: Lanes>(&self, sampler: &Sampler, index: Int<L>) -> Rgba<L> {
        let word = self.format.to_rgba8(index.gather(self.texels, Unit::word));
        if F::SRGB || sampler.srgb { Srgba8.unpack(word) } else { Rgba8.unpack(word) }
    }
}
