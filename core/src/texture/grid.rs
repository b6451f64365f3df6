//! The general filters on a line, a plane or a block of texels.

use super::filter::unpack;
use super::general::Shape;
use super::image::Image;
use super::sampler::Route;
use super::taps::{Taps, locate, weigh};
use super::{Filter, Sampler, TexelFormat};
use crate::lanes::{Int, Lanes};
use crate::math::{Rgba, Vec2, Vec3};

/// An image of `N` dimensions.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a, F: TexelFormat, const N: usize> {
    pub image: &'a Image<'a, F>,
    pub sampler: &'a Sampler,
}

impl<F: TexelFormat, const N: usize> Shape for Grid<'_, F, N> {
    type Format = F;

    #[inline(always)]
    fn parts(&self) -> (&Image<'_, F>, &Sampler) {
        (self.image, self.sampler)
    }

    #[inline(always)]
    fn in_texels<L: Lanes>(self, _: Vec3<L>, change: Vec3<L>) -> Vec3<L> {
        let [width, height, depth] = self.image.size;
        Vec3::new(
            change.x * L::from_int(Int::splat(width as i32)),
            change.y * L::from_int(Int::splat(height as i32)),
            change.z * L::from_int(Int::splat(depth as i32)),
        )
    }

    #[inline(always)]
    fn filter_bytes<L: Lanes>(self, at: Vec3<L>, level: Int<L>) -> Option<Rgba<L>> {
        if const { N != 2 || F::SRGB } || self.sampler.route == Route::General {
            return None;
        }
        Some(unpack(self.image.filter(self.sampler, Vec2::new(at.x, at.y), Some(level))))
    }

    #[inline(always)]
    fn filter_level<L: Lanes>(self, at: Vec3<L>, level: Int<L>, filter: Filter) -> Rgba<L> {
        let Self { image, sampler } = self;
        let (mut axes, mut stride) =
            ([Taps::new(Filter::Nearest, Int::splat(0)); N], Int::splat(1));
        for (axis, taps) in axes.iter_mut().enumerate() {
            let size = image.side(axis, level);
            *taps = Taps::wrapped(filter, sampler.wrap[axis], at.to_array()[axis], size, stride);
            stride = stride * size;
        }
        let (start, Rgba { r, g, b, a }) = (image.level(level).start, sampler.border);
        weigh(
            filter,
            &axes,
            #[inline(always)]
            |offsets| {
                let (index, is_border) = locate(offsets);
                let colour = image.colour(sampler, start + index);
                if !is_border.any() {
                    return colour;
                }
                Rgba::select(is_border, Rgba::literal(r, g, b, a).saturate(), colour)
            },
        )
    }
}
