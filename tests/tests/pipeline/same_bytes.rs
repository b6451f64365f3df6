//! Every back end, way of drawing, window, thread count and arena size gives the same bytes.

use proptest::prelude::*;
use rastrum_core::format::{ColourFormat, Depth16, DepthFormat, Rgb565};
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::math::Rect;
use rastrum_core::{Compare, State};
use rastrum_tests::reference::PIXEL;
use rastrum_tests::{Canvas, Layer, Quantity, Tiling, Way, seeded};

use crate::scenes::{Shape, canvases, layers, recipes, sane_shapes};

prop_compose! {
    fn tilings()(
        threads in 1..=4usize,
        jobs in 0..12usize,
        spare_words in prop_oneof![0..16usize, 0..4000usize, 0..100_000usize],
        keeps_depth in prop::bool::weighted(0.8),
    ) -> Tiling {
        Tiling { threads, jobs, spare_words, keeps_depth }
    }
}

/// Holds each way's window to the whole frame, drawn one triangle at a time.
fn assert_all_agree<S: Scalar, F: ColourFormat, D: DepthFormat>(
    canvas: Canvas<F, D>,
    layers: &[Layer],
    tiling: Tiling,
) {
    let frame = Rect::new(0, 0, canvas.size[0], canvas.size[1]);
    let whole = Canvas { window: frame, ..canvas }.render::<S>(Way::Scanline, layers);
    let shared = Way::back_ends::<S>().map(|simd| Way::Tiled(simd, tiling));
    for way in Way::all::<S>().into_iter().chain(shared).chain([Way::Cached(tiling.spare_words)]) {
        let mut picture = canvas.render::<S>(way, layers);
        if let Way::Tiled(_, Tiling { keeps_depth: false, .. }) = way {
            picture.depth = picture.pixels().map(|pixel| whole.at(pixel)[1]).collect();
        }
        picture.assert_part_of(&whole, way);
    }
}

fn wild_shapes() -> impl Strategy<Value = Shape> {
    (1..150usize).prop_map(|count| Shape::Wild { count })
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn in_floating_point(canvas in canvases(), scene in recipes(sane_shapes()), tiling in tilings()) {
        assert_all_agree::<f32, _, _>(canvas, &layers(&scene, canvas.size), tiling);
    }

    #[test]
    fn in_sixteen_bits(canvas in canvases(), scene in recipes(sane_shapes()), tiling in tilings()) {
        let canvas = canvas.with_formats(Rgb565, Depth16);
        assert_all_agree::<f32, _, _>(canvas, &layers(&scene, canvas.size), tiling);
    }

    #[test]
    fn in_fixed_point(canvas in canvases(), scene in recipes(sane_shapes()), tiling in tilings()) {
        let layers = layers(&scene, canvas.size);
        assert_all_agree::<Fixed, _, _>(canvas, &layers, tiling);
        assert_all_agree::<Fixed, _, _>(canvas.with_formats(Rgb565, Depth16), &layers, tiling);
    }

    /// The canvas also checks that nothing is written outside the target.
    #[test]
    fn for_nan_infinite_huge_and_degenerate_vertices(
        canvas in canvases(),
        scene in recipes(wild_shapes()),
        tiling in tilings(),
    ) {
        let layers = layers(&scene, canvas.size);
        assert_all_agree::<f32, _, _>(canvas, &layers, tiling);
        assert_all_agree::<Fixed, _, _>(canvas.with_formats(Rgb565, Depth16), &layers, tiling);
    }
}

#[test]
fn for_hundreds_of_draws_in_one_tile() {
    let (canvas, state) = (Canvas::new(70, 50), State::new().with_depth_test(Compare::LessEqual));
    let shape = Shape::Soup { count: 3, reach: 9 * PIXEL, level: true };
    let layer = |seed| Layer { state, show: Quantity::Smooth, ..shape.layer(canvas.size, seed) };
    let layers: Vec<_> = (0..1500).map(layer).collect();
    for spare_words in [0, 30_000, 500_000] {
        let tiling = Tiling { threads: 2, jobs: 5, spare_words, keeps_depth: true };
        assert_all_agree::<f32, _, _>(canvas, &layers, tiling);
    }
}

/// The arena then fills up between the pieces of one triangle.
#[test]
fn for_large_clipped_triangles_in_the_least_arena() {
    let (canvas, state) = (Canvas::new(330, 260), State::new().with_depth_test(Compare::NotEqual));
    let layer = Layer { state, ..Shape::Clipped { count: 60 }.layer(canvas.size, 1) };
    assert_all_agree::<f32, _, _>(canvas, &[layer], Tiling { spare_words: 0, ..Tiling::ROOMY });
}
