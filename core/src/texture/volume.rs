//! Three-dimensional textures.

use super::general::Shape;
use super::grid::Grid;
use super::image::{Image, MipLevels};
use super::{Sampler, TexelFormat};
use crate::error::Error;
use crate::format::Rgba8;
use crate::lanes::{Int, Lanes};
use crate::math::{Rgba, Vec3};

/// A block of up to 2³⁰ texels, with its [`Sampler`].
///
/// Rows follow each other with no gap, and so do slices. `w = 0` is the first slice.
#[derive(Clone, Copy)]
pub struct Texture3D<'a, F: TexelFormat = Rgba8> {
    image: Image<'a, F>,
    sampler: Sampler,
}

impl<'a, F: TexelFormat> Texture3D<'a, F> {
    /// A texture of one level.
    pub const fn new(
        format: F,
        texels: &'a [F::Texel],
        width: u32,
        height: u32,
        depth: u32,
    ) -> Result<Self, Error> {
        Self::over(Image::new(format, texels, [width, height, depth], MipLevels::First, 1))
    }

    /// A texture with all its levels, as [`generate_mipmaps_3d`](super::generate_mipmaps_3d) leaves them.
    pub const fn mipmapped(
        format: F,
        texels: &'a [F::Texel],
        width: u32,
        height: u32,
        depth: u32,
    ) -> Result<Self, Error> {
        Self::over(Image::new(format, texels, [width, height, depth], MipLevels::All, 1))
    }

    /// A texture with only its first so many levels, and at least one.
    #[doc(alias = "GL_TEXTURE_MAX_LEVEL")]
    pub const fn with_levels(
        format: F,
        texels: &'a [F::Texel],
        [width, height, depth]: [u32; 3],
        levels: u32,
    ) -> Result<Self, Error> {
        Self::over(Image::new(format, texels, [width, height, depth], MipLevels::AtMost(levels), 1))
    }

    const fn over(image: Result<Image<'a, F>, Error>) -> Result<Self, Error> {
        match image {
            Ok(image) => Ok(Self { image, sampler: Sampler::TRILINEAR }),
            Err(error) => Err(error),
        }
    }

    /// Replaces [`Sampler::TRILINEAR`].
    #[must_use]
    pub const fn with_sampler(self, sampler: Sampler) -> Self {
        Self { sampler, ..self }
    }

    /// The width, height and depth of the first level.
    pub const fn size(&self) -> [u32; 3] {
        self.image.chain.size
    }

    /// The colour at `uvw`, which changes by `ddx` to the next pixel and by `ddy` to the next row.
    #[inline(always)]
    pub fn sample<L: Lanes>(&self, uvw: Vec3<L>, ddx: Vec3<L>, ddy: Vec3<L>) -> Rgba<L> {
        Grid::<3>(&self.image.erase(&self.sampler)).sample(uvw, ddx, ddy)
    }

    /// The colour at `uvw` on a given level, where 0 is the full size.
    #[inline(always)]
    pub fn sample_level<L: Lanes>(&self, uvw: Vec3<L>, level: L) -> Rgba<L> {
        Grid::<3>(&self.image.erase(&self.sampler)).sample_level(uvw, level)
    }

    /// One texel, as [`Texture::fetch`](super::Texture::fetch) gives it.
    #[inline(always)]
    pub fn fetch<L: Lanes>(&self, at: [Int<L>; 3], level: impl Into<Int<L>>) -> Rgba<L> {
        self.image.fetch(&self.sampler, at, level.into())
    }
}
