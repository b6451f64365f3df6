//! Making mipmaps, and updating a part of a texture.

use fastrand::Rng;
use proptest::prelude::*;
use rastrum_core::format::{Rgba8, Srgba8};
use rastrum_core::texture::{
    CubeTexture, Region, Texture1D, Texture3D, generate_cube_mipmaps, generate_mipmaps,
    generate_mipmaps_3d, mipmap_len, mipmap_len_3d, update_mipmaps, update_texels,
};
use rastrum_core::{Error, MAX_SIZE};
use rastrum_tests::{assert_near, seeded};

use crate::inputs::{chain_len, noise, padded, sizes};
use crate::reference::{Level, levels, to_srgb};

fn generate(texels: &mut [[u8; 4]], size: &[u32], srgb: bool) {
    match (padded(size), srgb) {
        ([width, height, 1], false) => generate_mipmaps(Rgba8, texels, width, height),
        ([width, height, 1], true) => generate_mipmaps(Srgba8, texels, width, height),
        ([width, height, depth], false) => generate_mipmaps_3d(Rgba8, texels, width, height, depth),
        ([width, height, depth], true) => generate_mipmaps_3d(Srgba8, texels, width, height, depth),
    }
    .unwrap();
}

/// The mean of `fine` over one texel of `coarse`.
fn mean_under(fine: &Level<'_>, coarse: &Level<'_>, index: usize, srgb: bool) -> [f64; 4] {
    let mut parts = vec![(0, 1.0)];
    for axis in (0..fine.size.len()).rev() {
        let (side, at) = (fine.size[axis], coarse.place(index)[axis]);
        let scale = f64::from(side) / f64::from(coarse.size[axis]);
        let (low, high) = (f64::from(at) * scale, f64::from(at + 1) * scale);
        let split = |&(outer, share): &(u32, f64)| {
            (low as u32..(high.ceil() as u32).min(side)).map(move |own| {
                let overlap = f64::from(own + 1).min(high) - f64::from(own).max(low);
                (outer * side + own, share * overlap / scale)
            })
        };
        parts = parts.iter().flat_map(split).collect();
    }
    [0, 1, 2, 3].map(|channel| {
        parts.iter().map(|&(own, share)| share * fine.colour(own as usize, srgb)[channel]).sum()
    })
}

fn assert_update_is_as_generating<const N: usize>(rng: &mut Rng, size: [u32; N]) {
    let mut texels = noise(rng, chain_len(&size));
    generate(&mut texels, &size, false);
    let origin = size.map(|side| rng.u32(..side));
    let extent: [u32; N] = core::array::from_fn(|at| rng.u32(..=size[at] - origin[at]));
    let source = noise(rng, extent.iter().product::<u32>() as usize);

    let (mut wanted, mut new) = (texels.clone(), source.iter());
    let first = &levels(&texels, &size)[0];
    for (index, texel) in wanted[..first.texels.len()].iter_mut().enumerate() {
        if (0..N).all(|at| first.place(index)[at].wrapping_sub(origin[at]) < extent[at]) {
            *texel = *new.next().unwrap();
        }
    }
    generate(&mut wanted, &size, false);

    update_texels(&mut texels, size, Region::new(origin, extent), &source).unwrap();
    update_mipmaps(Rgba8, &mut texels, size, Region::new(origin, extent)).unwrap();
    assert_eq!(texels, wanted, "{extent:?} from {origin:?}");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn each_level_averages_the_light_under_it(size in sizes(), srgb: bool, is_dark: bool, seed: u64) {
        let mut texels = noise(&mut Rng::with_seed(seed), chain_len(&size));
        texels.as_flattened_mut().iter_mut().filter(|_| is_dark).for_each(|byte| *byte /= 16);
        generate(&mut texels, &size, srgb);
        let levels = levels(&texels, &size);
        prop_assert_eq!(levels.iter().position(|level| level.texels.len() == 1), Some(levels.len() - 1));
        for [fine, coarse] in levels.array_windows() {
            for (index, texel) in coarse.texels.iter().enumerate() {
                for (channel, mean) in mean_under(fine, coarse, index, srgb).into_iter().enumerate() {
                    let wanted = if srgb && channel < 3 { to_srgb(mean) } else { mean };
                    // Light has 16 bits, and the darkest step of sRGB is 20 of those.
                    let tolerance = if srgb { 0.56 } else { 0.5001 };
                    assert_near!(texel[channel].into(), 255.0 * wanted, tolerance, "texel {index} of {:?}", coarse.size);
                }
            }
        }
    }

    #[test]
    fn an_update_gives_the_chain_of_the_new_picture(size in sizes(), seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        match size[..] {
            [width] => assert_update_is_as_generating(rng, [width]),
            [width, height] => assert_update_is_as_generating(rng, [width, height]),
            _ => assert_update_is_as_generating(rng, padded(&size)),
        }
    }
}

#[test]
fn an_update_works_only_under_its_region() {
    let mut texels = [[8; 4]; mipmap_len(8, 8)];
    texels[64..].fill([0; 4]);
    update_mipmaps(Rgba8, &mut texels, [8, 8], Region::new([2, 4], [2, 2])).unwrap();
    let changed: Vec<_> = (64..texels.len()).filter(|&at| texels[at] != [0; 4]).collect();
    assert_eq!(changed, [64 + 2 * 4 + 1, 80 + 2, 84]);
}

#[test]
fn a_refused_update_changes_nothing() {
    let before = noise(&mut Rng::with_seed(1), mipmap_len(4, 4));
    let (mut texels, source) = (before.clone(), [[0; 4]; 16]);
    let too_short = |needed, len| Err(Error::BufferTooShort { needed, len });
    for (origin, size) in [([3, 0], [2, 1]), ([0, 4], [1, 1]), ([2, 0], [u32::MAX, 1])] {
        let (region, outside) = (Region::new(origin, size), Err(Error::RegionOutsideTexture));
        assert_eq!(update_texels(&mut texels, [4, 4], region, &source), outside);
        assert_eq!(update_mipmaps(Rgba8, &mut texels, [4, 4], region), outside);
    }
    let region = Region::new([1, 1], [3, 2]);
    assert_eq!(update_texels(&mut texels, [4, 4], region, &source[..5]), too_short(6, 5));
    assert_eq!(update_texels(&mut texels[..15], [4, 4], region, &source), too_short(16, 15));
    assert_eq!(update_mipmaps(Rgba8, &mut texels[..20], [4, 4], region), too_short(21, 20));
    assert_eq!(generate_cube_mipmaps(Rgba8, &mut texels, 2), too_short(30, 21));
    assert_eq!(texels, before);
}

#[test]
fn every_shape_checks_its_size_and_its_texels() {
    let texels = [[0; 4]; 8];
    let too_short = |needed| Some(Error::BufferTooShort { needed, len: 8 });
    assert_eq!(Texture1D::mipmapped(Rgba8, &texels, 6).err(), too_short(10));
    assert_eq!(Texture3D::new(Rgba8, &texels, 2, 2, 2).map(|own| own.size()), Ok([2; 3]));
    assert_eq!(Texture3D::mipmapped(Rgba8, &texels, 2, 2, 2).err(), too_short(9));
    assert_eq!(Texture3D::new(Rgba8, &texels, 1024, 1024, 1024).err(), too_short(1 << 30));
    assert_eq!(CubeTexture::new(Rgba8, &texels, 2).err(), too_short(24));
    assert_eq!(CubeTexture::mipmapped(Rgba8, &texels, MAX_SIZE).err(), too_short((1 << 31) - 2));
    for [width, height, depth] in
        [[1, 1, 0], [0, 1, 2], [1, 1, MAX_SIZE + 1], [1025, 1024, 1024], [u32::MAX; 3]]
    {
        let wanted = Some(Error::VolumeOutOfRange);
        assert_eq!(Texture3D::new(Rgba8, &texels, width, height, depth).err(), wanted);
        assert_eq!(generate_mipmaps_3d(Rgba8, &mut [], width, height, depth).err(), wanted);
    }
}

#[test]
fn a_chain_ends_with_one_texel() {
    assert_eq!([mipmap_len(1, 1), mipmap_len(4, 4), mipmap_len(7, 2)], [1, 16 + 4 + 1, 14 + 3 + 1]);
    assert_eq!(mipmap_len(16384, 16384), ((1 << 30) - 1) / 3);
    assert_eq!(mipmap_len_3d(2, 3, 9), 54 + 4 + 2 + 1);
}

#[test]
fn limits_and_a_short_chain_keep_to_their_levels() {
    use rastrum_core::texture::{Sampler, Texture};

    use crate::run::{Any, Call, on_level, sample};

    // Each level of 8 x 8 texels is forty times its number.
    let texels: Vec<_> =
        (0..4u8).flat_map(|level| vec![[40 * level; 4]; 64 >> (2 * level)]).collect();
    let levels_read = |count: usize, sampler| {
        let texture =
            Texture::with_levels(Rgba8, &texels[..[64, 80, 84, 85][count - 1]], 8, 8, count as u32);
        let lookups = [0.0, 1.0, 9.0].map(|level| on_level([0.3; 3], level));
        let found =
            sample(Any::Plane(texture.unwrap().with_sampler(sampler)), Call::Level, &lookups);
        found.map(|own| own.iter().map(|colour| colour[0].round() / 40.0).collect::<Vec<_>>())
    };
    assert_eq!(levels_read(3, Sampler::TRILINEAR), [[0.0, 1.0, 2.0]; 2]);
    assert_eq!(
        levels_read(4, Sampler::TRILINEAR.with_level_limits(0.5, 2.25)),
        [[0.5, 1.0, 2.25]; 2]
    );
}
