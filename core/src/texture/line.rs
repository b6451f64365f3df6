//! One-dimensional textures.

use super::general::Shape;
use super::grid::Grid;
use super::image::{Image, MipLevels};
use super::{Sampler, TexelFormat};
use crate::error::Error;
use crate::format::Rgba8;
use crate::lanes::{Int, Lanes};
use crate::math::{Rgba, Vec3};

/// A row of texels of any length, such as a colour ramp, with its [`Sampler`].
///
/// Its mipmaps are those of a two-dimensional texture of height one.
#[derive(Clone, Copy)]
pub struct Texture1D<'a, F: TexelFormat = Rgba8> {
    image: Image<'a, F>,
    sampler: Sampler,
}

impl<'a, F: TexelFormat> Texture1D<'a, F> {
    /// A texture of one level.
    pub const fn new(format: F, texels: &'a [F::Texel], width: u32) -> Result<Self, Error> {
        Self::over(Image::new(format, texels, [width, 1, 1], MipLevels::First, 1))
    }

    /// A texture with all its levels, as [`generate_mipmaps`](super::generate_mipmaps) leaves them.
    pub const fn mipmapped(format: F, texels: &'a [F::Texel], width: u32) -> Result<Self, Error> {
        Self::over(Image::new(format, texels, [width, 1, 1], MipLevels::All, 1))
    }

    /// A texture with only its first so many levels, and at least one.
    #[doc(alias = "GL_TEXTURE_MAX_LEVEL")]
    pub const fn with_levels(
        format: F,
        texels: &'a [F::Texel],
        width: u32,
        levels: u32,
    ) -> Result<Self, Error> {
        Self::over(Image::new(format, texels, [width, 1, 1], MipLevels::AtMost(levels), 1))
    }

    const fn over(image: Result<Image<'a, F>, Error>) -> Result<Self, Error> {
        match image {
            Ok(image) => Ok(Self { image, sampler: Sampler::TRILINEAR }),
            Err(error) => Err(error),
        }
    }

    /// Replaces [`Sampler::TRILINEAR`]. Its anisotropy is ignored: a row has no slant.
    #[must_use]
    pub const fn with_sampler(self, sampler: Sampler) -> Self {
        Self { sampler: sampler.with_anisotropy(1), ..self }
    }

    /// The width of the first level.
    pub const fn size(&self) -> u32 {
        self.image.chain.size[0]
    }

    /// The colour at `u`, which changes by `ddx` to the next pixel and by `ddy` to the next row.
    #[inline(always)]
    pub fn sample<L: Lanes>(&self, u: L, ddx: L, ddy: L) -> Rgba<L> {
        Grid::<1>(&self.image.erase(&self.sampler)).sample(
            in_space(u),
            in_space(ddx),
            in_space(ddy),
        )
    }

    /// The colour at `u` on a given level, where 0 is the full size.
    #[inline(always)]
    pub fn sample_level<L: Lanes>(&self, u: L, level: L) -> Rgba<L> {
        Grid::<1>(&self.image.erase(&self.sampler)).sample_level(in_space(u), level)
    }

    /// One texel, as [`Texture::fetch`](super::Texture::fetch) gives it.
    #[inline(always)]
    pub fn fetch<L: Lanes>(&self, at: Int<L>, level: impl Into<Int<L>>) -> Rgba<L> {
        self.image.fetch(&self.sampler, [at], level.into())
    }
}

#[inline(always)]
fn in_space<L: Lanes>(u: L) -> Vec3<L> {
    Vec3::new(u, L::zero(), L::zero())
}
