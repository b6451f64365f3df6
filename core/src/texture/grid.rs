//! The general filters on a line, a plane or a block of texels.

use super::Filter;
use super::general::Shape;
use super::image::AnyImage;
use super::taps::{Taps, locate, weigh};
use crate::lanes::{Int, Lanes};
use crate::math::{Rgba, Vec3};

/// An image of `N` dimensions.
#[derive(Clone, Copy)]
pub(super) struct Grid<'a, const N: usize>(pub &'a AnyImage<'a>);

impl<const N: usize> Shape for Grid<'_, N> {
    #[inline(always)]
    fn image(&self) -> &AnyImage<'_> {
        self.0
    }

    #[inline(always)]
    fn in_texels<L: Lanes>(self, _: Vec3<L>, change: Vec3<L>) -> Vec3<L> {
        let [width, height, depth] = self.0.chain.size;
        Vec3::new(
            change.x * L::from_int(Int::splat(width as i32)),
            change.y * L::from_int(Int::splat(height as i32)),
            change.z * L::from_int(Int::splat(depth as i32)),
        )
    }

    #[inline(always)]
    fn filter_level<L: Lanes>(self, at: Vec3<L>, level: Int<L>, filter: Filter) -> Rgba<L> {
        let image @ AnyImage { chain, sampler, .. } = *self.0;
        let (mut axes, mut stride) =
            ([Taps::new(Filter::Nearest, Int::splat(0)); N], Int::splat(1));
        for (axis, taps) in axes.iter_mut().enumerate() {
            let size = chain.side(axis, level);
            *taps = Taps::wrapped(filter, sampler.wrap[axis], at.to_array()[axis], size, stride);
            stride *= size;
        }
        let (start, Rgba { r, g, b, a }) = (chain.level(level).start, sampler.border);
        weigh(
            filter,
            &axes,
            #[inline(always)]
            |offsets| {
                let (index, is_border) = locate(offsets);
                let colour = image.colour(start + index);
                if !is_border.any() {
                    return colour;
                }
                Rgba::select(is_border, image.limit(Rgba::literal(r, g, b, a)), colour)
            },
        )
    }
}
