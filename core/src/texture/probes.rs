//! Two-dimensional sampling that is not inlined: sRGB, anisotropy and a changed level of detail.
//!
//! The quick filters take each probe where they can, and otherwise the general ones.

use core::hint::black_box;

use super::filter::QuickFilter;
use super::footprint::{Footprint, average};
use super::general::Shape;
use super::grid::Grid;
use super::image::AnyImage;
use super::level;
use super::sampler::Route;
use crate::lanes::{Int, Lanes};
use crate::math::{Rgba, Vec2, Vec3};
use crate::out_of_line;

/// What the level of detail comes from.
pub(super) enum Detail<L> {
    Derivatives(Vec2<L>, Vec2<L>),
    Level(L),
}

impl AnyImage<'_> {
    #[inline(always)]
    pub fn sample_plane<L: Lanes>(&self, uv: Vec2<L>, detail: Detail<L>) -> Rgba<L> {
        out_of_line!(L, || {
            if self.floats.is_none() && self.sampler.route != Route::General {
                return self.average_quick_probes(uv, &detail);
            }
            match detail {
                Detail::Derivatives(ddx, ddy) => {
                    Grid::<2>(self).sample(in_space(uv), in_space(ddx), in_space(ddy))
                }
                Detail::Level(level) => Grid::<2>(self).sample_level(in_space(uv), level),
            }
        })
    }

    #[inline(always)]
    fn average_quick_probes<L: Lanes>(&self, uv: Vec2<L>, detail: &Detail<L>) -> Rgba<L> {
        let Self { texels, chain, sampler, is_srgb, .. } = *self;
        let [width, height, _] = chain.size;
        let (mut probes, mut step) = (Int::splat(1), Vec2::all(L::zero()));
        let lod = match *detail {
            Detail::Level(level) => Some(sampler.adjusted(level)),
            Detail::Derivatives(ddx, ddy) if sampler.has_plain_level() => {
                level::from_derivatives([width, height], ddx, ddy)
            }
            Detail::Derivatives(ddx, ddy) => {
                let [width, height] = [Int::splat(width as i32), Int::splat(height as i32)];
                let size = Vec2::new(L::from_int(width), L::from_int(height));
                let (in_x, in_y) = ((ddx * size).to_array(), (ddy * size).to_array());
                let footprint = Footprint::new(in_x, in_y, sampler.anisotropy);
                (probes, step) =
                    (footprint.probes, ddx * footprint.step.x + ddy * footprint.step.y);
                Some(sampler.adjusted(footprint.lod))
            }
        };
        let filter = QuickFilter { texels, chain, sampler, is_srgb };
        let levels = filter.levels(lod);
        // Without the black box, the compiler prepares every kind of filter ahead of the loop.
        average(
            probes,
            uv.to_array(),
            step.to_array(),
            #[inline(always)]
            |uv| filter.sample_levels(uv.into(), black_box(&levels)),
        )
    }
}

#[inline(always)]
fn in_space<L: Lanes>(uv: Vec2<L>) -> Vec3<L> {
    Vec3::new(uv.x, uv.y, L::zero())
}
