//! Filters, wrapping and mipmaps, against OpenGL's formulas in `f64`.

use fastrand::Rng;
use proptest::prelude::*;
use proptest::sample::select;
use rastrum_core::format::{Rgb8, Rgba8};
use rastrum_core::lanes::{Fixed, Kernel, Lanes, Scalar, Simd};
use rastrum_core::math::Vec2;
use rastrum_core::texture::{
    Filter, Mipmaps, Sampler, TexelFormat, Texture, Wrap, generate_mipmaps, mipmap_len,
};
use rastrum_tests::{Way, assert_near, exact, nearest, seeded};

/// `u`, `v`, their change with `x`, and their change with `y`.
type Lookup = [f64; 6];

/// Samples at each lookup. If `EXPLICIT`, its third number is the level.
struct Sample<'a, F: TexelFormat, const EXPLICIT: bool>(&'a Texture<'a, F>, &'a [Lookup; 16]);

impl<S: Scalar, F: TexelFormat, const EXPLICIT: bool> Kernel<S> for Sample<'_, F, EXPLICIT> {
    type Output = Vec<[f64; 4]>;
    const LONG_CHAIN: bool = !EXPLICIT;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) -> Self::Output {
        let (Self(texture, lookups), mut colours) = (self, Vec::new());
        for lookups in lookups.chunks(L::WIDTH) {
            let load = |at: usize| L::from_lanes(|lane| nearest(lookups[lane][at]));
            let [uv, ddx, ddy] = [0, 2, 4].map(|at| Vec2::new(load(at), load(at + 1)));
            let colour = if EXPLICIT {
                texture.sample_level(uv, ddx.x)
            } else {
                texture.sample(uv, ddx, ddy)
            };
            let lane = |at| colour.to_array().map(|channel| 255.0 * exact(channel.lane(at)));
            colours.extend((0..L::WIDTH).map(lane));
        }
        colours
    }
}

/// Channels from 0 to 255, on which all back ends agree.
fn agreed<S: Scalar, F: TexelFormat, const EXPLICIT: bool>(
    texture: &Texture<'_, F>,
    lookups: &[Lookup; 16],
) -> Vec<[f64; 4]> {
    let on = |simd: Simd| simd.run::<S, _>(Sample::<F, EXPLICIT>(texture, lookups));
    let colours = on(Simd::SCALAR);
    Way::back_ends::<S>().for_each(|simd| assert_eq!(on(simd), colours, "{simd:?}"));
    colours
}

/// The colours in floating point, and then in fixed point.
fn sample(texture: &Texture<'_>, lookups: &[Lookup; 16], explicit: bool) -> Vec<[f64; 4]> {
    let both = match explicit {
        true => [agreed::<f32, _, true>, agreed::<Fixed, _, true>],
        false => [agreed::<f32, _, false>, agreed::<Fixed, _, false>],
    };
    both.map(|own| own(texture, lookups)).concat()
}

/// One level of a chain.
struct Level<'a> {
    size: [u32; 2],
    texels: &'a [[u8; 4]],
}

fn levels(mut texels: &[[u8; 4]], mut size: [u32; 2]) -> Vec<Level<'_>> {
    let mut levels = Vec::new();
    while let Some(own) = texels.split_off(..(size[0] * size[1]) as usize) {
        levels.push(Level { size, texels: own });
        size = size.map(|side| (side / 2).max(1));
    }
    levels
}

impl Level<'_> {
    fn texel(&self, at: [f64; 2], wrap: [Wrap; 2], channel: usize) -> f64 {
        let [x, y] = [0, 1].map(|axis| {
            let (at, size) = (at[axis].floor() as i64, i64::from(self.size[axis]));
            match wrap[axis] {
                Wrap::Repeat => at.rem_euclid(size),
                Wrap::Mirror => at.rem_euclid(2 * size).min((-1 - at).rem_euclid(2 * size)),
                _ => at.clamp(0, size - 1),
            }
        });
        self.texels[(y * i64::from(self.size[0]) + x) as usize][channel].into()
    }

    fn filter(&self, uv: [f64; 2], filter: Filter, wrap: [Wrap; 2], channel: usize) -> f64 {
        let [x, y] = [0, 1].map(|axis| uv[axis] * f64::from(self.size[axis]));
        let texel = |dx: f64, dy: f64| self.texel([x + dx, y + dy], wrap, channel);
        let row = |dy| mix(texel(-0.5, dy), texel(0.5, dy), x - 0.5);
        if filter == Filter::Nearest { texel(0.0, 0.0) } else { mix(row(-0.5), row(0.5), y - 0.5) }
    }
}

/// Mixes by the fraction of `position`.
fn mix(from: f64, to: f64, position: f64) -> f64 {
    from + (to - from) * (position - position.floor())
}

/// OpenGL 3.3, section 3.8.11.
fn wanted(
    levels: &[Level<'_>],
    sampler: Sampler,
    uv: [f64; 2],
    detail: f64,
    channel: usize,
) -> f64 {
    let filter = if detail > 0.0 { sampler.minify } else { sampler.magnify };
    let on = |level: f64| {
        let [u, v, _] = sampler.wrap;
        levels[(level as usize).min(levels.len() - 1)].filter(uv, filter, [u, v], channel)
    };
    match sampler.mipmaps {
        Mipmaps::Nearest => on((detail - 0.5).ceil()),
        Mipmaps::Linear if detail > 0.0 => mix(on(detail), on(detail + 1.0), detail),
        _ => on(0.0),
    }
}

fn noise(rng: &mut Rng, [width, height]: [u32; 2]) -> Vec<[u8; 4]> {
    (0..mipmap_len(width, height)).map(|_| rng.u32(..).to_le_bytes()).collect()
}

fn sizes() -> impl Strategy<Value = [u32; 2]> {
    prop::array::uniform2(prop_oneof![1..70u32, (0..7u32).prop_map(|log| 1 << log)])
}

fn samplers() -> impl Strategy<Value = Sampler> {
    let filter = || select(&[Filter::Nearest, Filter::Linear][..]);
    let wrap = || select(&[Wrap::Repeat, Wrap::Mirror, Wrap::ClampToEdge][..]);
    let mipmaps = select(&[Mipmaps::Off, Mipmaps::Nearest, Mipmaps::Linear][..]);
    (filter(), filter(), mipmaps, wrap(), wrap()).prop_map(|(magnify, minify, mipmaps, u, v)| {
        Sampler::NEAREST.with_filters(magnify, minify).with_mipmaps(mipmaps).with_wrap(u, v)
    })
}

/// Lookups that fixed point holds exactly: far apart, or as close as a block of pixels has them.
fn lookups(rng: &mut Rng, explicit: bool) -> [Lookup; 16] {
    let (spread, step) = if rng.bool() { (0.05, 1.0 / 65536.0) } else { (3.0, 1.0 / 4096.0) };
    let mut signed = |reach: f64| (reach * (2.0 * rng.f64() - 1.0) / step).round() * step;
    let (middle, slope) = ([signed(2.0), signed(2.0)], signed(4.0) - 4.0);
    [(); 16].map(|()| {
        let reach = if explicit { 7.0 } else { (slope + signed(spread)).exp2() };
        let [u, v, a, b, c, d] = [spread, spread, reach, reach, reach, reach].map(&mut signed);
        [middle[0] + u, middle[1] + v, a, b, c, d]
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn sampling_follows_opengl(
        size in sizes(),
        sampler in samplers(),
        mipmapped in prop::bool::weighted(0.8),
        explicit: bool,
        seed: u64,
    ) {
        let rng = &mut Rng::with_seed(seed);
        let (texels, lookups) = (noise(rng, size), lookups(rng, explicit));
        let make = if mipmapped { Texture::mipmapped } else { Texture::new };
        let texture = make(Rgba8, &texels, size[0], size[1]).unwrap().with_sampler(sampler);
        let levels = levels(&texels, size);
        let levels = if mipmapped { &levels[..] } else { &levels[..1] };
        let found = sample(&texture, &lookups, explicit);
        for (&[u, v, a, b, c, d], colour) in lookups.iter().cycle().zip(found) {
            let length = |du: f64, dv: f64| (du * f64::from(size[0])).hypot(dv * f64::from(size[1]));
            let detail = if explicit { a } else { length(a, b).max(length(c, d)).log2() };
            for (channel, &found) in colour.iter().enumerate() {
                // On the border between two texels or two levels, either will do.
                let nearby = (0..12).map(|at| {
                    let uv = [u + [-2e-5, 2e-5][at % 2], v + [-2e-5, 2e-5][at / 2 % 2]];
                    wanted(levels, sampler, uv, detail + [-0.01, 0.0, 0.01][at / 4], channel)
                });
                let closest = nearby.min_by(|a, b| (a - found).abs().total_cmp(&(b - found).abs()));
                // Each of three mixes has a weight of eight bits, and is rounded.
                assert_near!(found, closest.unwrap(), 3.0, "at {u}, {v} on level {detail}");
            }
        }
    }

    /// Three-byte texels are read one by one, and four-byte ones in pairs.
    #[test]
    fn the_texel_format_does_not_change_the_filter(size in sizes(), sampler in samplers(), seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let narrow: Vec<_> = noise(rng, size).iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        let wide: Vec<_> = narrow.iter().map(|&[r, g, b]| [r, g, b, 255]).collect();
        let narrow = Texture::mipmapped(Rgb8, &narrow, size[0], size[1]).unwrap().with_sampler(sampler);
        let wide = Texture::mipmapped(Rgba8, &wide, size[0], size[1]).unwrap().with_sampler(sampler);
        let lookups = lookups(rng, false);
        let wanted = agreed::<f32, _, false>(&wide, &lookups);
        prop_assert_eq!(agreed::<f32, _, false>(&narrow, &lookups), wanted);
    }

    #[test]
    fn any_coordinate_reads_only_the_texture(
        size in sizes(),
        sampler in samplers(),
        explicit: bool,
        lookups in prop::array::uniform16(prop::array::uniform6(select(&crate::scenes::WILD[..]))),
    ) {
        let mut texels = vec![[10, 20, 30, 40]; mipmap_len(size[0], size[1])];
        texels.extend([[255; 4]; 200]);
        let texture = Texture::mipmapped(Rgba8, &texels, size[0], size[1]).unwrap().with_sampler(sampler);
        for colour in sample(&texture, &lookups, explicit) {
            prop_assert_eq!(colour.map(f64::round), [10.0, 20.0, 30.0, 40.0]);
        }
    }

    #[test]
    fn each_level_averages_the_area_under_it(size in sizes(), seed: u64) {
        let mut texels = noise(&mut Rng::with_seed(seed), size);
        generate_mipmaps(Rgba8, &mut texels, size[0], size[1]).unwrap();
        let levels = levels(&texels, size);
        prop_assert_eq!(levels.iter().position(|level| level.size == [1, 1]), Some(levels.len() - 1));
        for [fine, coarse] in levels.array_windows() {
            for (at, texel) in (0..).zip(coarse.texels) {
                let shares = |axis: usize, at: u32| {
                    let scale = f64::from(fine.size[axis]) / f64::from(coarse.size[axis]);
                    let (low, high) = (f64::from(at) * scale, f64::from(at + 1) * scale);
                    (low as u32..high.ceil() as u32).map(f64::from).map(move |own| (own, ((own + 1.0).min(high) - own.max(low)) / scale))
                };
                let area = shares(1, at / coarse.size[0]).flat_map(|(y, height)| {
                    shares(0, at % coarse.size[0]).map(move |(x, width)| ([x, y], width * height))
                });
                for (channel, &found) in texel.iter().enumerate() {
                    let parts = area.clone().map(|(own, share)| share * fine.texel(own, [Wrap::ClampToEdge; 2], channel));
                    assert_near!(found.into(), parts.sum(), 0.5001, "texel {at} of {:?}", coarse.size);
                }
            }
        }
    }
}

#[test]
fn a_chain_ends_with_one_texel() {
    assert_eq!([mipmap_len(1, 1), mipmap_len(4, 4), mipmap_len(7, 2)], [1, 16 + 4 + 1, 14 + 3 + 1]);
    assert_eq!(mipmap_len(16384, 16384), ((1 << 30) - 1) / 3);
}
