//! Sampling with any sampler and in any shape and format, out of line.
//!
//! A sample is the average of one or more *probes*, and a probe mixes up to two filtered levels.
//! Each of the three steps is a function of its own, so no step's code stands twice.

use super::Filter;
use super::footprint::{Footprint, average};
use super::image::AnyImage;
use crate::lanes::{Int, Lanes};
use crate::math::{Rgba, Vec3};
use crate::out_of_line;

/// A texture's geometry. Coordinates have three components, of which a shape may ignore some.
pub(super) trait Shape: Copy {
    fn image(&self) -> &AnyImage<'_>;

    /// How many texels of the first level a small change of the coordinate spans.
    fn in_texels<L: Lanes>(self, at: Vec3<L>, change: Vec3<L>) -> Vec3<L>;

    /// Filters one mip level.
    fn filter_level<L: Lanes>(self, at: Vec3<L>, level: Int<L>, filter: Filter) -> Rgba<L>;

    #[inline(always)]
    fn sample<L: Lanes>(self, at: Vec3<L>, ddx: Vec3<L>, ddy: Vec3<L>) -> Rgba<L> {
        out_of_line!(L, || average_probes(self, at, ddx, ddy))
    }

    #[inline(always)]
    fn sample_level<L: Lanes>(self, at: Vec3<L>, lod: L) -> Rgba<L> {
        out_of_line!(L, move || probe(self, at, lod))
    }
}

#[inline(always)]
fn average_probes<L: Lanes>(shape: impl Shape, at: Vec3<L>, ddx: Vec3<L>, ddy: Vec3<L>) -> Rgba<L> {
    let (in_x, in_y) = (shape.in_texels(at, ddx), shape.in_texels(at, ddy));
    let footprint = out_of_line!(L, || Footprint::new(
        in_x.to_array(),
        in_y.to_array(),
        shape.image().sampler.anisotropy
    ));
    let step = ddx * footprint.step.x + ddy * footprint.step.y;
    average(
        footprint.probes,
        at.to_array(),
        step.to_array(),
        #[inline(always)]
        |at| shape.sample_level(at.into(), footprint.lod),
    )
}

#[inline(always)]
fn probe<L: Lanes>(shape: impl Shape, at: Vec3<L>, lod: L) -> Rgba<L> {
    let AnyImage { chain, sampler, .. } = *shape.image();
    let lod = sampler.adjusted(lod);
    let minified = lod.greater(0);
    if !minified.any() {
        return filter_level(shape, &at, Int::splat(0), sampler.magnify);
    }
    let level = chain.level_for(lod, sampler.mipmaps);
    let (mut colour, weight) = (filter_level(shape, &at, level >> 8, sampler.minify), level & 0xff);
    if weight.greater(0).any() {
        let coarser = filter_level(shape, &at, (level + 255) >> 8, sampler.minify);
        // A weight of zero would make a NaN of an infinite texel, but only beside other lanes.
        colour = Rgba::select(
            weight.greater(0),
            colour.lerp(coarser, L::from_unorm(weight, 256)),
            colour,
        );
    }
    if sampler.magnify == sampler.minify || minified.all() {
        return colour;
    }
    Rgba::select(minified, colour, filter_level(shape, &at, Int::splat(0), sampler.magnify))
}

#[inline(always)]
fn filter_level<L: Lanes>(
    shape: impl Shape,
    at: &Vec3<L>,
    level: Int<L>,
    filter: Filter,
) -> Rgba<L> {
    out_of_line!(L, move || shape.image().limit(shape.filter_level(*at, level, filter)))
}
