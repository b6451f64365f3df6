//! Filters, wrapping and levels in one, two and three dimensions.

use fastrand::Rng;
use proptest::prelude::*;
use rastrum_core::MAX_SIZE;
use rastrum_core::format::{Rgb8, Rgba8, Srgba8};
use rastrum_core::lanes::Lanes;
use rastrum_core::math::{Rgba, Vec3};
use rastrum_core::texture::{Sampler, TexelFormat, Texture, Wrap};
use rastrum_tests::{assert_near, seeded};

use crate::inputs::{calls, chain_len, lookups, noise, samplers, sides, sizes, wild_lookups};
use crate::reference::{self, distance, levels};
use crate::run::{Any, Call, Job, in_both, on_level, sample, xy};

impl<F: TexelFormat> Job for Texture<'_, F> {
    #[inline(always)]
    fn run<L: Lanes>(&self, [at, ddx, ddy]: [Vec3<L>; 3]) -> [L; 4] {
        self.sample_shared(xy(at), xy(ddx), xy(ddy)).to_array()
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn sampling_follows_opengl(
        size in sizes(),
        sampler in samplers(),
        mipmapped in prop::bool::weighted(0.8),
        call in calls(),
        seed: u64,
    ) {
        let rng = &mut Rng::with_seed(seed);
        let (texels, lookups) = (noise(rng, chain_len(&size)), lookups(rng, call));
        let levels = levels(&texels, &size);
        let levels = if mipmapped { &levels[..] } else { &levels[..1] };
        let found = sample(Any::grid(&texels, &size, mipmapped, sampler), call, &lookups).concat();
        for (&[at, ddx, ddy], found) in lookups.iter().cycle().zip(found) {
            let length = |change: [f64; 3]| {
                size.iter().zip(change).fold(0.0, |sum, (&side, own)| (own * f64::from(side)).hypot(sum))
            };
            let detail = if call == Call::Level { ddx[0] } else { length(ddx).max(length(ddy)).log2() };
            // On the border between two texels or two levels, either will do.
            let mut nearby = (0..24).map(|choice| {
                let at = [0, 1, 2].map(|axis| at[axis] + [-2e-5, 2e-5][choice >> axis & 1]);
                reference::sample(levels, &sampler, &at, detail + [0.0, -0.01, 0.01][choice / 8])
            });
            // Each of three mixes has a weight of eight bits, and is rounded.
            prop_assert!(
                nearby.any(|wanted| distance(found, wanted) <= 3.0),
                "{:?} at {:?} on level {}, for {:?}",
                found, at, detail, reference::sample(levels, &sampler, &at, detail),
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_shared_sample_is_the_same_as_an_inlined_one(
        size in [sides(70), sides(70)],
        sampler in samplers(),
        anisotropy in prop_oneof![Just(1), 0..20u8],
        seed: u64,
    ) {
        let rng = &mut Rng::with_seed(seed);
        let (texels, lookups) = (noise(rng, chain_len(&size)), lookups(rng, Call::Sample));
        let texture = Any::grid(&texels, &size, true, sampler.with_anisotropy(anisotropy));
        prop_assert_eq!(sample(texture, Call::Shared, &lookups), sample(texture, Call::Sample, &lookups));
    }

    /// Three-byte texels are read one by one, and four-byte ones in pairs.
    #[test]
    fn the_texel_format_does_not_change_the_filter(
        [width, height] in [sides(70), sides(70)],
        sampler in samplers(),
        seed: u64,
    ) {
        let rng = &mut Rng::with_seed(seed);
        let narrow: Vec<_> = noise(rng, chain_len(&[width, height])).iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        let wide: Vec<_> = narrow.iter().map(|&[r, g, b]| [r, g, b, 255]).collect();
        let lookups = lookups(rng, Call::Sample);
        let as_rgba = |sampler| in_both(&(Any::grid(&wide, &[width, height], true, sampler), Call::Shared), &lookups);
        let narrow = Texture::mipmapped(Rgb8, &narrow, width, height).unwrap().with_sampler(sampler);
        prop_assert_eq!(in_both(&narrow, &lookups), as_rgba(sampler));
        let encoded = Texture::mipmapped(Srgba8, &wide, width, height).unwrap().with_sampler(sampler);
        prop_assert_eq!(in_both(&encoded, &lookups), as_rgba(sampler.with_srgb(true)));
    }

    #[test]
    fn any_coordinate_reads_only_the_texture(
        size in sizes(),
        is_cube in prop::bool::weighted(0.25),
        sampler in samplers(),
        anisotropy in prop_oneof![Just(1), any::<u8>()],
        bias in prop_oneof![3 => Just(0.0), 1 => prop::sample::select(&rastrum_tests::WILD[..])],
        call in calls(),
        lookups in wild_lookups(),
    ) {
        // The ends of the range are the same in sRGB.
        let colour = [255, 0, 255, 40];
        let border = Rgba::from(colour.map(|byte| f32::from(byte) / 255.0));
        let sampler = sampler.with_border(border).with_anisotropy(anisotropy).with_level_bias(bias as f32);
        let mut texels = vec![colour; if is_cube { 6 * chain_len(&[size[0]; 2]) } else { chain_len(&size) }];
        texels.extend([[0, 255, 0, 255]; 200]);
        let texture = match is_cube {
            true => Any::cube(&texels, size[0], sampler),
            false => Any::grid(&texels, &size, true, sampler),
        };
        for found in sample(texture, call, &lookups).concat() {
            prop_assert_eq!(found.map(f64::round), colour.map(f64::from));
        }
    }
}

/// Four texels determine a cubic, and Catmull-Rom's is exact up to the second degree.
#[test]
fn a_cubic_filter_restores_a_parabola() {
    let texels: Vec<_> = (0..8).map(|x: u8| [5 * x * x; 4]).collect();
    let lookups: Vec<_> = (12..52).map(|at| on_level([f64::from(at) / 64.0; 3], 0.0)).collect();
    let found = sample(Any::grid(&texels, &[8], false, Sampler::BICUBIC), Call::Level, &lookups);
    for (lookup, found) in lookups.iter().cycle().zip(found.concat()) {
        let x = 8.0 * lookup[0][0] - 0.5;
        assert_near!(found[0], 5.0 * x * x, 0.02, "at {x}");
    }
}

#[test]
fn the_longest_side_reaches_its_last_texel_and_the_border() {
    let mut texels = vec![[0; 4]; MAX_SIZE as usize];
    texels[MAX_SIZE as usize - 1] = [200; 4];
    let sampler = Sampler::BILINEAR.with_wrap(Wrap::ClampToBorder, Wrap::Repeat);
    let texture = Any::grid(&texels, &[MAX_SIZE, 1], false, sampler.with_border(Rgba::all(1.0)));
    let last = 1.0 - 0.5 / f64::from(MAX_SIZE);
    let lookups = [0.5, last, 1.0, 2.9, -1.9].map(|u| on_level([u, 0.5, 0.0], 0.0));
    for found in sample(texture, Call::Level, &lookups) {
        for (found, wanted) in found.iter().zip([0.0, 200.0, 227.5, 255.0, 255.0]) {
            assert_near!(found[0], wanted, 0.01, "");
        }
    }
}

#[test]
fn a_texture_is_trilinear_and_repeats_by_default() {
    assert_eq!(Sampler::default(), Sampler::TRILINEAR);
    let texels = [[0; 4], [200; 4], [40; 4]];
    let texture = Any::Plane(Texture::mipmapped(Rgba8, &texels, 2, 1).unwrap());
    let [found, _] = sample(texture, Call::Level, &[on_level([1.0; 3], 0.5)]);
    assert_near!(found[0][0], (100.0 + 40.0) / 2.0, 0.01, "");
}
