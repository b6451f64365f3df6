//! Sampling with any sampler and in any shape and format, out of line.
//!
//! A sample is the average of one or more *probes*, and a probe mixes up to two filtered levels.
//! Each of the three steps is a function of its own, so no step's code stands twice.

use super::Filter;
use super::footprint::Footprint;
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

    /// A whole probe, if the quick filters can take it.
    #[inline(always)]
    fn filter_bytes<L: Lanes>(self, _at: Vec3<L>, _lod: Int<L>) -> Option<Rgba<L>> {
        None
    }

    #[inline(always)]
    fn sample<L: Lanes>(self, at: Vec3<L>, ddx: Vec3<L>, ddy: Vec3<L>) -> Rgba<L> {
        out_of_line!(L, move || average_probes(self, at, ddx, ddy))
    }

    #[inline(always)]
    fn sample_level<L: Lanes>(self, at: Vec3<L>, lod: L) -> Rgba<L> {
        out_of_line!(L, move || probe(self, at, lod))
    }
}

/// A level of detail, rounded down to 256ths.
#[inline(always)]
pub(super) fn in_256ths<L: Lanes>(lod: L) -> Int<L> {
    (lod.clamp(L::literal(-16.0), L::literal(16.0)) * 256.0).to_int()
}

#[inline(always)]
fn average_probes<L: Lanes>(shape: impl Shape, at: Vec3<L>, ddx: Vec3<L>, ddy: Vec3<L>) -> Rgba<L> {
    let (in_x, in_y) = (shape.in_texels(at, ddx), shape.in_texels(at, ddy));
    let Footprint { lod, probes, step } =
        Footprint::new(in_x, in_y, shape.image().sampler.anisotropy);
    let several = probes.greater(1);
    if !several.any() {
        return shape.sample_level(at, lod);
    }
    let step = Vec3::select(several, ddx * step.x + ddy * step.y, Vec3::all(L::zero()));
    let (middle, mut sum) = (L::from_int(probes - 1) * 0.5, Rgba::all(L::zero()));
    for number in 0..probes.greatest() {
        // A lane that is done stays where it is, on texels that are in the cache.
        let steps = L::from_int((probes - 1).min(number)) - middle;
        let colour = shape.sample_level(at + step * steps, lod);
        sum = Rgba::select(probes.greater(number), sum + colour, sum);
    }
    sum / L::from_int(probes)
}

#[inline(always)]
fn probe<L: Lanes>(shape: impl Shape, at: Vec3<L>, lod: L) -> Rgba<L> {
    let AnyImage { chain, sampler, .. } = *shape.image();
    let [least, greatest] = sampler.level_limits.map(i32::from);
    let lod = in_256ths(lod + sampler.level_bias).max(least).min(greatest);
    if let Some(colour) = shape.filter_bytes(at, lod) {
        return colour;
    }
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
