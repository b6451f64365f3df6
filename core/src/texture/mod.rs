//! Textures over the caller's texels, and their filtering.
//!
//! The rules are those of OpenGL 3.3, section 3.8.11. Filters work on 8-bit channels with 8-bit
//! weights, in integers, so that every back end gives the same bytes.

mod filter;
mod level;
mod mipmap;
mod rgb565;
mod sampler;
mod texel;

use core::borrow::Borrow;

pub use mipmap::{generate_mipmaps, mipmap_len};
pub use sampler::{Filter, Mipmaps, Sampler, Wrap};
pub use texel::{Paletted, TexelFormat};

use crate::Error;
use crate::format::Rgba8;
use crate::lanes::{Int, Lanes};
use crate::math::{Rgba, Vec2};

/// A two-dimensional texture of any size, with its [`Sampler`].
///
/// Rows follow each other with no gap, and `v = 0` is the first. The texels are read in place, so
/// they may be in flash.
#[derive(Clone, Copy)]
pub struct Texture<'a, F: TexelFormat = Rgba8, S = Sampler> {
    format: F,
    texels: &'a [F::Texel],
    width: u32,
    height: u32,
    last_level: u32,
    level_starts: [u32; 16],
    sampler: S,
}

impl<'a, F: TexelFormat> Texture<'a, F> {
    /// A texture of one level.
    pub const fn new(
        format: F,
        texels: &'a [F::Texel],
        width: u32,
        height: u32,
    ) -> Result<Self, Error> {
        Self::with_levels(format, texels, [width, height], 0)
    }

    /// A texture with all its levels, one after another, as [`generate_mipmaps`] leaves them.
    pub const fn mipmapped(
        format: F,
        texels: &'a [F::Texel],
        width: u32,
        height: u32,
    ) -> Result<Self, Error> {
        Self::with_levels(format, texels, [width, height], mipmap::last_level(width, height))
    }

    const fn with_levels(
        format: F,
        texels: &'a [F::Texel],
        [width, height]: [u32; 2],
        last_level: u32,
    ) -> Result<Self, Error> {
        if let Err(error) = Error::check_size(width, height) {
            return Err(error);
        }
        let level_starts = mipmap::level_starts(width, height);
        let needed = level_starts[(last_level as usize + 1) % 16] as usize;
        if texels.len() < needed {
            return Err(Error::BufferTooShort { needed, len: texels.len() });
        }
        let sampler = Sampler::TRILINEAR;
        Ok(Self { format, texels, width, height, last_level, level_starts, sampler })
    }

    /// Replaces [`Sampler::TRILINEAR`] by another sampler, or by a [constant](crate::constant) one.
    pub const fn with_sampler<S: Borrow<Sampler>>(self, sampler: S) -> Texture<'a, F, S> {
        let Self { format, texels, width, height, last_level, level_starts, .. } = self;
        Texture { format, texels, width, height, last_level, level_starts, sampler }
    }
}

impl<F: TexelFormat, S: Borrow<Sampler>> Texture<'_, F, S> {
    /// The width and height of the first level.
    pub const fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    /// The colour at `uv`, which changes by `ddx` to the next pixel and by `ddy` to the next row.
    #[inline(always)]
    pub fn sample<L: Lanes>(&self, uv: Vec2<L>, ddx: Vec2<L>, ddy: Vec2<L>) -> Rgba<L> {
        let level = if self.sampler.borrow().needs_level() {
            level::from_derivatives(self.size(), ddx, ddy)
        } else {
            None
        };
        unpack(self.filter(uv, level))
    }

    /// The colour at `uv` on a given level, where 0 is the full size. Vertex shaders use this.
    #[inline(always)]
    pub fn sample_level<L: Lanes>(&self, uv: Vec2<L>, level: L) -> Rgba<L> {
        let level = level.clamp(L::literal(-16.0), L::literal(16.0));
        unpack(self.filter(uv, Some((level * 256.0).to_int())))
    }
}

/// Takes red and blue, and green and alpha, as [`Int::spread_bytes`] leaves them.
#[inline(always)]
fn unpack<L: Lanes>([red_blue, green_alpha]: [Int<L>; 2]) -> Rgba<L> {
    Rgba::new(
        L::from_unorm(red_blue & 0xff, 255),
        L::from_unorm(green_alpha & 0xff, 255),
        L::from_unorm(red_blue.unsigned_shr(16), 255),
        L::from_unorm(green_alpha.unsigned_shr(16), 255),
    )
}
