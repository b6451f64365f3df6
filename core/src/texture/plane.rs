//! Two-dimensional textures.

use core::borrow::Borrow;
use core::hint::cold_path;

use super::filter::unpack;
use super::general::{self, Shape};
use super::grid::Grid;
use super::image::{Image, Levels};
use super::sampler::Route;
use super::{Sampler, TexelFormat, level};
use crate::error::Error;
use crate::format::Rgba8;
use crate::lanes::Lanes;
use crate::math::{Rgba, Vec2, Vec3};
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
        Self::over(Image::new(format, texels, [width, height, 1], Levels::First, 1))
    }

    /// A texture with all its levels, one after another, as
    /// [`generate_mipmaps`](super::generate_mipmaps) leaves them.
    pub const fn mipmapped(
        format: F,
        texels: &'a [F::Texel],
        width: u32,
        height: u32,
    ) -> Result<Self, Error> {
        Self::over(Image::new(format, texels, [width, height, 1], Levels::All, 1))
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
        [self.image.size[0], self.image.size[1]]
    }

    /// The colour at `uv`, which changes by `ddx` to the next pixel and by `ddy` to the next row.
    #[inline(always)]
    pub fn sample<L: Lanes>(&self, uv: Vec2<L>, ddx: Vec2<L>, ddy: Vec2<L>) -> Rgba<L> {
        self.plane().sample_inline(uv, ddx, ddy)
    }

    /// [`sample`](Self::sample) as a call to code that all shaders share. It is a little slower, and
    /// keeps a shader with many maps small and quick to compile.
    #[inline(always)]
    pub fn sample_shared<L: Lanes>(&self, uv: Vec2<L>, ddx: Vec2<L>, ddy: Vec2<L>) -> Rgba<L> {
        self.plane().sample_shared(uv, ddx, ddy)
    }

    /// The colour at `uv` on a given level, where 0 is the full size. Vertex shaders use this.
    #[inline(always)]
    pub fn sample_level<L: Lanes>(&self, uv: Vec2<L>, level: L) -> Rgba<L> {
        let plane = self.plane();
        if matches!(plane.route(), Route::Probes | Route::General) {
            cold_path();
            return plane.sample_level(in_space(uv), level);
        }
        unpack(self.image.filter(plane.sampler, uv, Some(general::in_256ths(level))))
    }

    #[inline(always)]
    fn plane(&self) -> Grid<'_, F, 2> {
        Grid { image: &self.image, sampler: self.sampler.borrow() }
    }
}

impl<F: TexelFormat> Grid<'_, F, 2> {
    #[inline(always)]
    fn route(self) -> Route {
        if F::SRGB { Route::General } else { self.sampler.route }
    }

    #[inline(always)]
    fn sample_inline<L: Lanes>(self, uv: Vec2<L>, ddx: Vec2<L>, ddy: Vec2<L>) -> Rgba<L> {
        // Both uses of the derivatives are behind one branch, so that the compiler can move the work
        // of finding them there too.
        let level = if self.route() == Route::OneLevel {
            None
        } else if self.route() == Route::AnyLevel {
            level::from_derivatives([self.image.size[0], self.image.size[1]], ddx, ddy)
        } else {
            cold_path();
            return self.sample(in_space(uv), in_space(ddx), in_space(ddy));
        };
        unpack(self.image.filter(self.sampler, uv, level))
    }

    #[inline(always)]
    fn sample_shared<L: Lanes>(self, uv: Vec2<L>, ddx: Vec2<L>, ddy: Vec2<L>) -> Rgba<L> {
        out_of_line!(L, move || self.sample_inline(uv, ddx, ddy))
    }
}

#[inline(always)]
fn in_space<L: Lanes>(uv: Vec2<L>) -> Vec3<L> {
    Vec3::new(uv.x, uv.y, L::zero())
}
