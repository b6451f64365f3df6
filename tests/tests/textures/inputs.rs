//! Random textures, samplers and lookups.

use fastrand::Rng;
use proptest::prelude::*;
use proptest::sample::select;
use rastrum_core::math::Rgba;
use rastrum_core::texture::{Filter, Mipmaps, Sampler, Wrap, mipmap_len_3d};

use crate::run::{Call, Lookup};

/// Gives the axes that a texture lacks a side of one.
pub fn padded(size: &[u32]) -> [u32; 3] {
    [0, 1, 2].map(|axis| size.get(axis).copied().unwrap_or(1))
}

pub fn chain_len(size: &[u32]) -> usize {
    let [width, height, depth] = padded(size);
    mipmap_len_3d(width, height, depth)
}

pub fn noise(rng: &mut Rng, len: usize) -> Vec<[u8; 4]> {
    (0..len).map(|_| rng.u32(..).to_le_bytes()).collect()
}

/// Sides under `limit`, with powers of two and the smallest ones often.
pub fn sides(limit: u32) -> impl Strategy<Value = u32> {
    prop_oneof![3 => 1..limit, 2 => (0..=limit.ilog2()).prop_map(|log| 1 << log), 1 => 1..4u32]
}

/// Sizes of one, two and three dimensions.
pub fn sizes() -> impl Strategy<Value = Vec<u32>> {
    use prop::collection::vec;
    prop_oneof![1 => vec(sides(70), 1), 3 => vec(sides(70), 2), 1 => vec(sides(18), 3)]
}

pub fn filters() -> impl Strategy<Value = Filter> {
    prop_oneof![2 => Just(Filter::Nearest), 2 => Just(Filter::Linear), 1 => Just(Filter::Cubic)]
}

pub fn wraps() -> impl Strategy<Value = Wrap> {
    let quick = select(&[Wrap::Repeat, Wrap::Mirror, Wrap::ClampToEdge][..]);
    prop_oneof![5 => quick, 1 => Just(Wrap::ClampToBorder)]
}

/// Samplers with every setting but anisotropy. About a third need only the quick filters.
pub fn samplers() -> impl Strategy<Value = Sampler> {
    let mipmaps = select(&[Mipmaps::Off, Mipmaps::Nearest, Mipmaps::Linear][..]);
    let bias = prop_oneof![6 => Just(0.0), 1 => -3.0..3.0f32];
    let rare = (prop::bool::weighted(0.15), bias, prop::array::uniform4(-0.2..1.2f32));
    (filters(), filters(), mipmaps, [wraps(), wraps(), wraps()], rare).prop_map(
        |(magnify, minify, mipmaps, [u, v, w], (srgb, bias, border))| {
            Sampler::NEAREST
                .with_filters(magnify, minify)
                .with_mipmaps(mipmaps)
                .with_wrap_3d(u, v, w)
                .with_srgb(srgb)
                .with_level_bias(bias)
                .with_border(Rgba::from(border))
        },
    )
}

pub fn calls() -> impl Strategy<Value = Call> {
    select(&[Call::Sample, Call::Level][..])
}

/// Lookups that fixed point holds exactly: far apart, or as close as a block of pixels has them.
pub fn lookups(rng: &mut Rng, call: Call) -> [Lookup; 16] {
    let (spread, step) = if rng.bool() { (0.05, 1.0 / 65536.0) } else { (3.0, 1.0 / 4096.0) };
    let distance = if rng.bool() { 0.6 } else { 2.5 };
    let mut signed = |reach: f64| (reach * (2.0 * rng.f64() - 1.0) / step).round() * step;
    let (middle, slope) = ([(); 3].map(|()| 0.5 + signed(distance)), signed(4.0) - 4.0);
    [(); 16].map(|()| {
        let reach = if call == Call::Level { 7.0 } else { (slope + signed(spread)).exp2() };
        let at = middle.map(|own| own + signed(spread));
        [at, [reach; 3].map(&mut signed), [reach; 3].map(&mut signed)]
    })
}

pub fn wild_lookups() -> impl Strategy<Value = [Lookup; 16]> {
    use prop::array::{uniform3, uniform16};
    uniform16(uniform3(uniform3(select(&rastrum_tests::WILD[..]))))
}
