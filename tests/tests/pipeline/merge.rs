//! The scissor, discard, the depth test and the write masks, against a model of one pixel.

use fastrand::Rng;
use proptest::prelude::*;
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::math::Rect;
use rastrum_core::{Compare, Cull, State};
use rastrum_tests::reference::{PIXEL, Point, covers};
use rastrum_tests::{Canvas, Corner, Effect, Layer, assert_near, nearest, seeded};

use crate::coverage::holds;
use crate::scenes::{effects, states, triangle};

const SIZE: [u32; 2] = [80, 70];

/// A triangle of one depth and one value, with its draw's settings.
#[derive(Clone, Copy)]
struct Level {
    points: [Point; 3],
    depth: f64,
    value: f64,
    state: State,
    effect: Effect,
}

/// OpenGL 3.3, section 4.1.
fn merge<S: Scalar>(level: &Level, pixel: [i32; 2], (colour, stored): &mut ([u8; 4], f64)) {
    let Level { points, value, state, effect, .. } = *level;
    let depth = if effect == Effect::SetsDepth { value.clamp(0.0, 1.0) } else { level.depth };
    let passes = match state.depth_test {
        None | Some(Compare::Always) => true,
        Some(Compare::Never) => false,
        Some(Compare::Less) => depth < *stored,
        Some(Compare::LessEqual) => depth <= *stored,
        Some(Compare::Equal) => depth == *stored,
        Some(Compare::NotEqual) => depth != *stored,
        Some(Compare::GreaterEqual) => depth >= *stored,
        Some(Compare::Greater) => depth > *stored,
    };
    let is_cut = state.scissor.is_some_and(|scissor| !holds(scissor, pixel));
    let is_discarded = effect == Effect::Discards && value < 0.5;
    if !covers(points, pixel) || is_cut || is_discarded || !passes {
        return;
    }
    if state.depth_test.is_some() && state.depth_write {
        *stored = depth;
    }
    let bytes = nearest::<S>(value).to_word().to_le_bytes();
    for channel in (0..4).filter(|&at| state.colour_write[at] && effect != Effect::Colourless) {
        colour[channel] = bytes[channel];
    }
}

fn assert_follows_the_model<S: Scalar>(draws: &[Vec<Level>]) {
    let corners = |own: &Level| own.points.map(|at| Corner::at(SIZE, at, own.depth, own.value));
    let layer = |levels: &Vec<Level>| Layer {
        state: levels[0].state,
        effect: levels[0].effect,
        ..Layer::new(levels.iter().map(corners))
    };
    let canvas = Canvas::new(SIZE[0], SIZE[1]);
    let canvas = Canvas { clear: canvas.clear.with_depth(0.5), ..canvas };
    let picture = canvas.render_all::<S>(&draws.iter().map(layer).collect::<Vec<_>>());
    for pixel in picture.pixels() {
        let mut wanted = ([0; 4], 0.5);
        draws.iter().flatten().for_each(|level| merge::<S>(level, pixel, &mut wanted));
        let [colour, depth] = picture.at(pixel);
        assert_eq!(colour.to_le_bytes(), wanted.0, "{pixel:?}, fixed {}", S::FIXED);
        assert_near!(f32::from_bits(depth).into(), wanted.1, 1e-4, "{pixel:?}");
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn each_pixel_follows_the_model(
        settings in prop::collection::vec((states(), effects()), 1..6),
        seed: u64,
    ) {
        let rng = &mut Rng::with_seed(seed);
        let draws: Vec<Vec<_>> = settings.into_iter().map(|(mut state, effect)| {
            (state.viewport, state.cull, state.dither) = (None, Cull::None, false);
            let level = |pixels: i64| Level {
                points: triangle(rng, Rect::new(0, 0, SIZE[0], SIZE[1]), pixels * PIXEL),
                depth: [0.25, 0.5, 0.75][rng.usize(..3)],
                value: f64::from(rng.i32(-10_000..80_000) | 1) / 65536.0,
                state,
                effect,
            };
            [150, 2, 40, 2, 2, 150, 9, 2, 40].map(level).to_vec()
        }).collect();
        assert_follows_the_model::<f32>(&draws);
        assert_follows_the_model::<Fixed>(&draws);
    }
}

/// Such a draw may skip the test where a tile holds nothing nearer, so ties and later writes count.
#[test]
fn a_draw_in_order_is_hidden_by_whatever_was_written_before_it() {
    let level = |size: i64, depth, value, state| {
        let points = [[0, 0], [size * PIXEL, 0], [0, size * PIXEL]];
        vec![Level { points, depth, value, state, effect: Effect::Plain }]
    };
    for compare in [Compare::Less, Compare::LessEqual] {
        let solid = State::new().with_depth_test(compare);
        let masked = solid.with_colour_write([true, true, true, false]);
        let veil = masked.with_depth_write(false);
        for (writer, depth) in [(solid, 0.25), (solid, 0.375), (masked, 0.25), (masked, 0.375)] {
            assert_follows_the_model::<f32>(&[
                level(160, 0.375, 0.1, veil),
                level(30, 0.25, 0.2, writer),
                level(160, depth, 0.3, veil),
                level(10, 0.125, 0.4, veil),
                level(160, 0.5, 0.7, veil),
            ]);
        }
    }
}
