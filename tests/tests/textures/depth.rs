//! Depth textures, and their comparisons.

use fastrand::Rng;
use proptest::prelude::*;
use proptest::sample::select;
use rastrum_core::format::{Depth16, Depth32F};
use rastrum_core::lanes::Lanes;
use rastrum_core::math::{Rgba, Vec2, Vec3, Vec4};
use rastrum_core::texture::{DepthTexelFormat, DepthTexture, Filter, Wrap};
use rastrum_core::{Buffer, Compare, Draw, Error, Mesh, PerPixel, State, Target};
use rastrum_tests::{assert_near, seeded};

use crate::inputs::{filters, lookups, sides, wild_lookups, wraps};
use crate::reference::taps;
use crate::run::{Call, Job, in_both, xy};

/// The third coordinate is the reference.
impl<D: DepthTexelFormat> Job for DepthTexture<'_, D> {
    #[inline(always)]
    fn run<L: Lanes>(&self, [at, ..]: [Vec3<L>; 3]) -> [L; 4] {
        [self.compare(xy(at), at.z), self.depth(xy(at)), L::zero(), L::zero()]
    }
}

/// A square of comparisons with this radius, at one go and one by one.
struct Around<'a>(DepthTexture<'a>, u8);

impl Job for Around<'_> {
    #[inline(always)]
    fn run<L: Lanes>(&self, [at, ..]: [Vec3<L>; 3]) -> [L; 4] {
        let (Self(texture, radius), mut sum) = (self, L::zero());
        let ([width, height], reach) = (texture.size().map(|side| side as f32), i32::from(*radius));
        for (x, y) in (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (x, y))) {
            let offset = Vec2::literal(x as f32 / width, y as f32 / height);
            sum += texture.compare(xy(at) + offset, at.z);
        }
        let mean = sum / (2 * reach + 1).pow(2) as f32;
        [texture.compare_around(xy(at), at.z, *radius), mean, L::zero(), L::zero()]
    }
}

type Passes = fn(&f64, &f64) -> bool;

const COMPARISONS: [(Compare, Passes); 8] = [
    (Compare::Never, |_, _| false),
    (Compare::Less, f64::lt),
    (Compare::Equal, f64::eq),
    (Compare::LessEqual, f64::le),
    (Compare::Greater, f64::gt),
    (Compare::NotEqual, f64::ne),
    (Compare::GreaterEqual, f64::ge),
    (Compare::Always, |_, _| true),
];

/// Depths that every format and lane type holds well enough to find them equal.
const DEPTHS: [f64; 4] = [0.0, 0.125, 0.25, 1.0];

fn set_up<D: DepthTexelFormat>(
    texture: Result<DepthTexture<'_, D>, Error>,
    (compare, filter, [u, v], border): (Compare, Filter, [Wrap; 2], f64),
) -> DepthTexture<'_, D> {
    let texture = texture.unwrap().with_compare(compare).with_filter(filter);
    texture.with_wrap(u, v).with_border(border as f32)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_comparisons_are_filtered_and_not_the_depths(
        size in [sides(20), sides(20)],
        comparison in 0..8usize,
        filter in filters(),
        wrap in [wraps(), wraps()],
        seed: u64,
    ) {
        let (rng, (compare, passes)) = (&mut Rng::with_seed(seed), COMPARISONS[comparison]);
        let mut lookups = lookups(rng, Call::Level);
        let mut any_depth = || DEPTHS[rng.usize(..4)];
        lookups.iter_mut().for_each(|lookup| lookup[0][2] = any_depth());
        let depths: Vec<_> = (0..size[0] * size[1]).map(|_| any_depth()).collect();
        let settings @ (.., border) = (compare, filter, wrap, any_depth());

        let floats: Vec<_> = depths.iter().map(|&depth| depth as f32).collect();
        let words: Vec<_> = depths.iter().map(|depth| (depth * 65535.0).round() as u16).collect();
        let floats = set_up(DepthTexture::new(Depth32F, &floats, size[0], size[1]), settings);
        let words = set_up(DepthTexture::new(Depth16, &words, size[0], size[1]), settings);
        let found = [in_both(&floats, &lookups), in_both(&words, &lookups)].concat().concat();
        for (&[[u, v, reference], ..], found) in lookups.iter().cycle().zip(found) {
            let mut nearby = (0..4).map(|choice| {
                let uv = [u + [-2e-5, 2e-5][choice % 2], v + [-2e-5, 2e-5][choice / 2]];
                taps(&size, filter, &wrap, &uv).into_iter().fold([0.0; 2], |[passed, mean], (index, weight)| {
                    let depth = index.map_or(border, |index| depths[index as usize]);
                    [passed + weight * f64::from(passes(&reference, &depth)), mean + weight * depth]
                })
            });
            let is_near = |wanted: [f64; 2]| (0..2).all(|at| (wanted[at].clamp(0.0, 1.0) - found[at]).abs() < 3.0 / 255.0);
            prop_assert!(nearby.any(is_near), "{:?} for {} at {}, {}", found, reference, u, v);
        }
    }

    #[test]
    fn comparing_around_a_point_is_the_mean_of_comparing_at_each_texel(
        // With these sides, a step of one texel is exact.
        [width, height] in [0..6u32, 0..6u32].prop_map(|logs| logs.map(|log| 1u32 << log)),
        compare in select(&[Compare::LessEqual, Compare::Greater][..]),
        filter in select(&[Filter::Nearest, Filter::Linear][..]),
        wrap in [wraps(), wraps()],
        radius in 0..4u8,
        seed: u64,
    ) {
        let rng = &mut Rng::with_seed(seed);
        let mut lookups = lookups(rng, Call::Level);
        // At the very edge of a texel, a mirrored texture could give either neighbour.
        lookups.iter_mut().for_each(|[at, ..]| *at = [at[0], at[1], rng.f64()].map(|own| ((own * 4096.0).round() + 0.5) / 4096.0));
        let depths: Vec<_> = (0..width * height).map(|_| rng.f32()).collect();
        let texture = set_up(DepthTexture::new(Depth32F, &depths, width, height), (compare, filter, wrap, 0.5));
        for [found, wanted, ..] in in_both(&Around(texture, radius), &lookups).concat() {
            assert_near!(found, wanted, 2.0 / 255.0, "seed {seed}");
        }
    }

    #[test]
    fn any_coordinate_reads_only_the_depths(
        [width, height] in [sides(20), sides(20)],
        filter in filters(),
        wrap in [wraps(), wraps()],
        lookups in wild_lookups(),
    ) {
        let mut depths = vec![0.25; (width * height) as usize];
        depths.extend([1.0; 50]);
        let texture = set_up(DepthTexture::new(Depth32F, &depths, width, height), (Compare::Less, filter, wrap, 0.25));
        for (lookup, found) in lookups.iter().cycle().zip(in_both(&texture, &lookups).concat()) {
            assert_near!(found[0], f64::from(lookup[0][2] < 0.25 || lookup[0][2].is_nan()), 1e-3, "{lookup:?}");
            assert_near!(found[1], 0.25, 1e-3, "{lookup:?}");
        }
    }
}

/// Draws a sloping triangle over the top right of the frame, and looks for its shadow.
fn assert_casts_a_shadow<D: DepthTexelFormat>(format: D, far: D::Unit) {
    let slope = |x: f64, y: f64| 0.3 * x + 0.2 * y;
    let corners = [[0.0, 0.0], [3.0, 0.0], [0.0, 3.0]];
    let shader = PerPixel::new(
        |[x, y]: [f32; 2]| (Vec4::new(x, y, slope(x.into(), y.into()) as f32, 1.0), ()),
        |_| Rgba::all(1.0),
    );
    let draw = Draw::new(
        Mesh::new(&corners).unwrap(),
        shader,
        State::new().with_depth_test(Compare::Less),
    );
    let mut depths = [far; 64];
    Target::depth_only(Buffer::new(format, &mut depths, 8, 8).unwrap()).draw(&draw).unwrap();

    let texture = DepthTexture::new(format, &depths, 8, 8).unwrap();
    assert_eq!(texture.size(), [8, 8]);
    for at in 0..64 {
        let [x, y] = [at % 8, at / 8].map(|own| f64::from(own) / 4.0 - 0.875);
        let lookups = [-1e-3, 1e-3]
            .map(|gap| [[(1.0 + x) / 2.0, (1.0 - y) / 2.0, (1.0 + slope(x, y)) / 2.0 + gap]; 3]);
        for found in in_both(&texture, &lookups) {
            let lit_behind = f64::from(x < 0.0 || y < 0.0);
            assert_eq!([found[0][0], found[1][0]], [1.0, lit_behind], "at {x}, {y}");
        }
    }
}

#[test]
fn a_depth_buffer_casts_the_shadow_of_what_was_drawn() {
    assert_casts_a_shadow(Depth16, u16::MAX);
    assert_casts_a_shadow(Depth32F, 1.0);
}

#[test]
fn a_depth_texture_needs_all_its_texels() {
    let error = |width, height| DepthTexture::new(Depth16, &[0; 11], width, height).err();
    assert_eq!(error(4, 3), Some(Error::BufferTooShort { needed: 12, len: 11 }));
    assert_eq!(error(0, 3), Some(Error::SizeOutOfRange { width: 0, height: 3 }));
    assert_eq!(error(u32::MAX, 2), Some(Error::SizeOutOfRange { width: u32::MAX, height: 2 }));
}
