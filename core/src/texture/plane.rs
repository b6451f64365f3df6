//! Two-dimensional textures.

use core::borrow::Borrow;
use core::hint::cold_path;

use super::filter::QuickFilter;
use super::image::{Image, MipLevels};
use super::probes::Detail;
use super::sampler::Route;
use super::texels::Texels;
use super::{Sampler, TexelFormat, level};
use crate::error::Error;
use crate::format::Rgba8;
use crate::lanes::{Int, Lanes};
use crate::math::{Rgba, Vec2};
use crate::out_of_line;

/// A two-dimensional texture of any size, with its [`Sampler`].
///
/// Rows follow each other with no gap, and `v = 0` is the first. The texels are read in place, so
/// they may be in flash.
#[derive(Clone, Copy)]
pub struct Texture<'a, F: TexelFormat = Rgba8, S = Sampler> {
    pub(super) image: Image<'a, F>,
    pub(super) sampler: S,
}

impl<'a, F: TexelFormat> Texture<'a, F> {
    /// A texture of one level.
    pub const fn new(
        format: F,
        texels: &'a [F::Texel],
        width: u32,
        height: u32,
    ) -> Result<Self, Error> {
        Self::over(Image::new(format, texels, [width, height, 1], MipLevels::First, 1))
    }

    /// A texture with all its levels, one after another, as
    /// [`generate_mipmaps`](super::generate_mipmaps) leaves them.
    pub const fn mipmapped(
        format: F,
        texels: &'a [F::Texel],
        width: u32,
        height: u32,
    ) -> Result<Self, Error> {
        Self::over(Image::new(format, texels, [width, height, 1], MipLevels::All, 1))
    }

    /// A texture with only its first so many levels, and at least one.
    #[doc(alias = "GL_TEXTURE_MAX_LEVEL")]
    pub const fn with_levels(
        format: F,
        texels: &'a [F::Texel],
        width: u32,
        height: u32,
        levels: u32,
    ) -> Result<Self, Error> {
        Self::over(Image::new(format, texels, [width, height, 1], MipLevels::AtMost(levels), 1))
    }

    const fn over(image: Result<Image<'a, F>, Error>) -> Result<Self, Error> {
        match image {
            Ok(image) => Ok(Self { image, sampler: Sampler::TRILINEAR }),
            Err(error) => Err(error),
        }
    }

    /// Replaces [`Sampler::TRILINEAR`] by another sampler, or by a [constant](crate::constant) one.
    pub const fn with_sampler<S: Borrow<Sampler>>(self, sampler: S) -> Texture<'a, F, S> {
        Texture { image: self.image, sampler }
    }
}

impl<F: TexelFormat, S: Borrow<Sampler>> Texture<'_, F, S> {
    /// The width and height of the first level.
    pub const fn size(&self) -> [u32; 2] {
        [self.image.chain.size[0], self.image.chain.size[1]]
    }

    /// The colour at `uv`, which changes by `ddx` to the next pixel and by `ddy` to the next row.
    #[doc(alias = "textureGrad")]
    #[inline(always)]
    pub fn sample<L: Lanes>(&self, uv: Vec2<L>, ddx: Vec2<L>, ddy: Vec2<L>) -> Rgba<L> {
        self.image.sample(self.sampler.borrow(), uv, ddx, ddy)
    }

    /// [`sample`](Self::sample) as a call to code that all shaders share. It is a little slower, and
    /// keeps a shader with many maps small and quick to compile.
    #[inline(always)]
    pub fn sample_shared<L: Lanes>(&self, uv: Vec2<L>, ddx: Vec2<L>, ddy: Vec2<L>) -> Rgba<L> {
        self.image.sample_shared(self.sampler.borrow(), uv, ddx, ddy)
    }

    /// The colour at `uv` on a given level, where 0 is the full size. Vertex shaders use this.
    #[doc(alias = "textureLod")]
    #[inline(always)]
    pub fn sample_level<L: Lanes>(&self, uv: Vec2<L>, level: L) -> Rgba<L> {
        let (image, sampler) = (&self.image, self.sampler.borrow());
        if const { !F::FILTERS_BYTES } || matches!(sampler.route, Route::Probes | Route::General) {
            cold_path();
            return image.erase(sampler).sample_plane(uv, Detail::Level(level));
        }
        image.quick_filter(sampler).sample(uv, Some(level::in_256ths(level)))
    }

    /// The texel in a column and a row of a mip level, unfiltered. Each number is first limited to
    /// those that the texture has.
    #[doc(alias = "texelFetch")]
    #[inline(always)]
    pub fn fetch<L: Lanes>(&self, at: [Int<L>; 2], level: impl Into<Int<L>>) -> Rgba<L> {
        self.image.fetch(self.sampler.borrow(), at, level.into())
    }
}

impl<'a, F: TexelFormat> Image<'a, F> {
    #[inline(always)]
    fn quick_filter<'s>(&'s self, sampler: &'s Sampler) -> QuickFilter<'s, Texels<'a, F>> {
        QuickFilter { texels: self.texels, chain: &self.chain, sampler, is_srgb: false }
    }

    #[inline(always)]
    fn sample<L: Lanes>(
        &self,
        sampler: &Sampler,
        uv: Vec2<L>,
        ddx: Vec2<L>,
        ddy: Vec2<L>,
    ) -> Rgba<L> {
        // Both uses of the derivatives are behind one branch, so that the compiler can move the work
        // of finding them there too.
        let lod = if const { F::FILTERS_BYTES } && sampler.route == Route::OneLevel {
            None
        } else if const { F::FILTERS_BYTES } && sampler.route == Route::AnyLevel {
            level::from_derivatives([self.chain.size[0], self.chain.size[1]], ddx, ddy)
        } else {
            cold_path();
            return self.erase(sampler).sample_plane(uv, Detail::Derivatives(ddx, ddy));
        };
        self.quick_filter(sampler).sample(uv, lod)
    }

    #[inline(always)]
    fn sample_shared<L: Lanes>(
        &self,
        sampler: &Sampler,
        uv: Vec2<L>,
        ddx: Vec2<L>,
        ddy: Vec2<L>,
    ) -> Rgba<L> {
        out_of_line!(L, || self.sample(sampler, uv, ddx, ddy))
    }
}
