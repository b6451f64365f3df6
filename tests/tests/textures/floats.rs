//! Textures of floats, and the fetch of one texel.

use half::f16;
use rastrum_core::format::{R32F, Rgba8, Rgba16F, Rgba32F};
use rastrum_core::lanes::Lanes;
use rastrum_core::math::Vec3;
use rastrum_core::texture::{
    Sampler, TexelFormat, Texture, Texture1D, Texture3D, generate_mipmaps, mipmap_len,
};

use crate::run::{Job, in_both, in_floats, on_level, xy};

/// Takes the coordinates, and the level after them, as whole numbers.
struct Fetch<T>(T);

impl<F: TexelFormat> Job for Fetch<Texture<'_, F>> {
    #[inline(always)]
    fn run<L: Lanes>(&self, [at, level, _]: [Vec3<L>; 3]) -> [L; 4] {
        self.0.fetch([at.x.to_int(), at.y.to_int()], level.x.to_int()).to_array()
    }
}

impl Job for Fetch<(Texture1D<'_>, Texture3D<'_>)> {
    #[inline(always)]
    fn run<L: Lanes>(&self, [at, ..]: [Vec3<L>; 3]) -> [L; 4] {
        let at = [at.x.to_int(), at.y.to_int(), at.z.to_int()];
        let (line, volume) = (self.0.0.fetch(at[0], 0), self.0.1.fetch(at, 0));
        [line.r, volume.r, volume.g, volume.b]
    }
}

struct OnLevel<'a, F: TexelFormat>(Texture<'a, F>);

impl<F: TexelFormat> Job for OnLevel<'_, F> {
    #[inline(always)]
    fn run<L: Lanes>(&self, [at, level, _]: [Vec3<L>; 3]) -> [L; 4] {
        self.0.sample_level(xy(at), level.x).to_array()
    }
}

#[test]
fn floats_are_filtered_and_mipmapped_beyond_zero_to_one() {
    let reds = [-8.0, 1000.0, 0.25, 64.0];
    // A texel's centre, a quarter of the way to the next, the last level, and halfway to that.
    let lookups = [(0.25, 0.0), (0.375, 0.0), (0.25, 1.0), (0.25, 0.5)]
        .map(|(u, level)| on_level([u, 0.25, 0.0], level));
    let wanted = [-8.0, 244.0, 264.0625, 128.03125];
    fn sampled<F: TexelFormat + rastrum_core::format::ColourFormat>(
        format: F,
        mut texels: Vec<F::Texel>,
        lookups: &[crate::run::Lookup],
    ) -> Vec<[f64; 4]> {
        texels.resize(mipmap_len(2, 2), texels[0]);
        generate_mipmaps(format, &mut texels, 2, 2).unwrap();
        let texture = Texture::mipmapped(format, &texels, 2, 2).unwrap();
        in_floats(&OnLevel(texture.with_sampler(Sampler::TRILINEAR)), lookups)
    }
    let four = |red: f32| [red, -red, 2.0 * red, 3.0];
    assert_eq!(sampled(R32F, reds.into(), &lookups), wanted.map(|red| [red, 0.0, 0.0, 1.0]));
    let found = sampled(Rgba32F, reds.map(four).into(), &lookups);
    assert_eq!(found, wanted.map(|red| [red, -red, 2.0 * red, 3.0]));
    let halves = reds.map(|red| four(red).map(|own| f16::from_f32(own).to_bits()));
    // The nearest half float to the mean is 264.
    let wanted = [-8.0, 244.0, 264.0, 128.0].map(|red| [red, -red, 2.0 * red, 3.0]);
    assert_eq!(sampled(Rgba16F, halves.into(), &lookups), wanted);
}

#[test]
fn every_half_float_is_read_exactly() {
    let numbers = (0..=u16::MAX).map(|bits| if f16::from_bits(bits).is_nan() { 0 } else { bits });
    let numbers: Vec<_> = numbers.collect();
    let texture = Texture::new(Rgba16F, numbers.as_chunks().0, 1 << 14, 1).unwrap();
    let lookups: Vec<_> = (0..1 << 14).map(|x| on_level([x.into(), 0.0, 0.0], 0.0)).collect();
    for (found, bits) in in_floats(&Fetch(texture), &lookups).concat().into_iter().zip(&numbers) {
        assert_eq!(found, f16::from_bits(*bits).to_f64());
    }
}

#[test]
fn an_infinite_texel_leaves_its_neighbours_alone() {
    let texture = Texture::new(R32F, &[3.0, f32::INFINITY], 2, 1).unwrap();
    let lookups = [0.25, 0.75].map(|u| on_level([u, 0.5, 0.0], 0.0));
    let found = in_floats(&OnLevel(texture.with_sampler(Sampler::NEAREST)), &lookups);
    assert_eq!([found[0][0], found[1][0]], [3.0, f64::INFINITY]);
}

#[test]
fn a_fetch_reads_the_nearest_texel_that_there_is() {
    let texels: Vec<_> = (0..mipmap_len(5, 3) as u8).map(|index| [index; 4]).collect();
    let texture = Texture::mipmapped(Rgba8, &texels, 5, 3).unwrap();
    let cases = [
        ([3, 1, 0], 8),
        ([-1, 2, 0], 10),
        ([30000, 30000, -4], 14),
        ([1, 0, 1], 16),
        ([4, 2, 1], 16),
        ([0, 0, 9], 17),
    ];
    let lookups = cases.map(|([x, y, level], _)| on_level([x.into(), y.into(), 0.0], level.into()));
    for found in in_both(&Fetch(texture), &lookups) {
        let indices: Vec<_> =
            found.iter().map(|colour| (colour[0] * 255.0).round() as u8).collect();
        assert_eq!(indices, cases.map(|case| case.1));
    }

    let (line, volume) =
        (Texture1D::new(Rgba8, &texels, 4), Texture3D::new(Rgba8, &texels, 2, 3, 2));
    let found =
        in_floats(&Fetch((line.unwrap(), volume.unwrap())), &[on_level([2.0, 1.0, 1.0], 0.0)]);
    assert_eq!(found[0].map(|channel| (channel * 255.0).round()), [2.0, 9.0, 9.0, 9.0]);
}
