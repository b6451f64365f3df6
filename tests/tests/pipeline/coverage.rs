//! Which pixels a triangle covers.

use fastrand::Rng;
use proptest::prelude::*;
use proptest::sample::select;
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::math::Rect;
use rastrum_core::{Cull, MAX_SIZE, State, Winding};
use rastrum_tests::reference::{PIXEL, Point, covers, doubled_area};
use rastrum_tests::{Canvas, Corner, Layer, Picture, Quantity, Way, seeded};

use crate::scenes::{canvases, rects, triangle};

/// Triangles that show their numbers, from one on.
fn numbered(size: [u32; 2], triangles: &[[Point; 3]]) -> Layer {
    let corners = |(points, number): (&[Point; 3], u32)| {
        points.map(|point| Corner::at(size, point, 0.5, number.into()))
    };
    Layer::new(triangles.iter().zip(1..).map(corners))
}

fn assert_matches_reference<S: Scalar>(canvas: Canvas, triangles: &[[Point; 3]]) {
    let picture = canvas.render_all::<S>(&[numbered(canvas.size, triangles)]);
    for pixel in picture.pixels() {
        let last = triangles.iter().rposition(|&points| covers(points, pixel));
        assert_eq!(picture.shown::<S>(pixel), last.map_or(0.0, |at| at as f64 + 1.0), "{pixel:?}");
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn equals_the_reference(
        Canvas { size, window, .. } in canvases(),
        pixels in select(&[1, 2, 3, 6, 20, 100, 1800][..]),
        seed: u64,
    ) {
        let (rng, reach) = (&mut Rng::with_seed(seed), pixels.min(20 * size[0].min(size[1])));
        let triangles = (0..2 + 80 / pixels).map(|_| triangle(rng, window, i64::from(reach) * PIXEL));
        let triangles: Vec<_> = triangles.collect();
        let canvas = Canvas { window, ..Canvas::new(size[0], size[1]) };
        assert_matches_reference::<f32>(canvas, &triangles);
        assert_matches_reference::<Fixed>(canvas, &triangles);
    }

    /// Edges as long as the frame pass through the window, where they must still be exact.
    #[test]
    fn equals_the_reference_in_the_largest_frame(x in 0..=16314, y in 0..=16334, seed: u64) {
        let (rng, window) = (&mut Rng::with_seed(seed), Rect::new(x, y, 70, 50));
        let end = i64::from(MAX_SIZE) * PIXEL;
        let triangles = [(); 4].map(|()| {
            let [near, ..] = triangle(rng, window, PIXEL);
            let [a, b] = [(); 2].map(|()| [rng.i64(0..=end), rng.i64(0..=end)]);
            [a, b, [0, 1].map(|axis| (2 * near[axis] - a[axis]).clamp(0, end))]
        });
        let canvas = Canvas { window, ..Canvas::new(MAX_SIZE, MAX_SIZE) };
        assert_matches_reference::<f32>(canvas, &triangles);
        assert_matches_reference::<Fixed>(canvas, &triangles);
    }

    /// Where few of its pixels are wanted, a triangle gets narrower arithmetic unless it is too long.
    /// A window leaves the draw deferred, and a scissor makes it go in order.
    #[test]
    fn equals_the_reference_in_a_small_part(pixels in 20..200i64, seed: u64) {
        let (size, part) = ([500, 500], Rect::new(231, 237, 19, 17));
        let points = triangle(&mut Rng::with_seed(seed), part, pixels * PIXEL);
        for (window, state) in
            [(part, State::new()), (Rect::new(220, 220, 40, 40), State::new().with_scissor(part))]
        {
            let layer = Layer { state, ..numbered(size, &[points]) };
            let picture = Canvas { window, ..Canvas::new(500, 500) }.render_all::<f32>(&[layer]);
            for pixel in picture.pixels() {
                let wanted = holds(part, pixel) && covers(points, pixel);
                prop_assert_eq!(picture.at(pixel)[0] != 0, wanted, "{:?}", pixel);
            }
        }
    }

    #[test]
    fn a_viewport_moves_the_picture_and_cuts_it(viewport in rects(), seed: u64) {
        let size = [viewport.width().max(1), viewport.height().max(1)];
        let points = triangle(&mut Rng::with_seed(seed), Rect::new(0, 0, size[0], size[1]), 60 * PIXEL);
        let layer = Layer { state: State::new().with_viewport(viewport), ..numbered(size, &[points]) };
        let picture = Canvas::new(90, 70).render_all::<f32>(&[layer]);
        for [x, y] in picture.pixels() {
            let wanted = holds(viewport, [x, y]) && covers(points, [x - viewport.left, y - viewport.top]);
            prop_assert_eq!(picture.at([x, y])[0] != 0, wanted, "{}, {}", x, y);
        }
    }

    #[test]
    fn a_draw_reports_a_tight_rectangle_around_what_it_changed(seed: u64) {
        let canvas = Canvas { window: Rect::new(7, 9, 80, 70), ..Canvas::new(100, 90) };
        let points = triangle(&mut Rng::with_seed(seed), canvas.window, 30 * PIXEL);
        let around = |[x, y]: Point| Rect::new((x / PIXEL) as i32 - 1, (y / PIXEL) as i32 - 1, 3, 3);
        let limit = points.map(around).into_iter().fold(Rect::EMPTY, Rect::union);
        for way in Way::all::<f32>() {
            let picture = canvas.render::<f32>(way, &[numbered(canvas.size, &[points])]);
            let Some(touched) = picture.touched else { continue };
            prop_assert!(picture.pixels().all(|at| holds(touched, at) || picture.at(at)[0] == 0));
            prop_assert!(touched.is_empty() || touched == touched.intersection(limit).intersection(canvas.window));
        }
    }
}

pub fn holds(rect: Rect, [x, y]: [i32; 2]) -> bool {
    (rect.left..rect.right).contains(&x) && (rect.top..rect.bottom).contains(&y)
}

fn to_text<S: Scalar>(picture: &Picture) -> Vec<String> {
    let symbol = |pixel| char::from(b".abcdefgh"[picture.shown::<S>(pixel) as usize]);
    let symbols: Vec<_> = picture.pixels().map(symbol).collect();
    symbols.chunks(picture.window.width() as usize).map(String::from_iter).collect()
}

/// Takes corners in pixels, and draws them in either winding.
#[track_caller]
fn assert_draws(triangles: &[[[f64; 2]; 3]], rows: &[&str]) {
    let canvas = Canvas::new(rows[0].len() as u32, rows.len() as u32);
    let on_grid = |corner: [f64; 2]| corner.map(|pixels| (pixels * PIXEL as f64) as i64);
    for order in [[0, 1, 2], [2, 1, 0]] {
        let points: Vec<_> = triangles.iter().map(|own| order.map(|at| on_grid(own[at]))).collect();
        let layers = [numbered(canvas.size, &points)];
        assert_eq!(to_text::<f32>(&canvas.render_all::<f32>(&layers)), rows);
        assert_eq!(to_text::<Fixed>(&canvas.render_all::<Fixed>(&layers)), rows);
    }
}

#[test]
#[rustfmt::skip]
fn centres_on_a_top_or_left_edge_are_covered_and_on_a_bottom_or_right_one_are_not() {
    assert_draws(&[[[0.5, 0.5], [4.5, 0.5], [0.5, 4.5]]], &[
        "aaaa.",
        "aaa..",
        "aa...",
        "a....",
        ".....",
    ]);
    assert_draws(&[[[4.5, 0.5], [4.5, 4.5], [0.5, 4.5]]], &[
        ".....",
        "...a.",
        "..aa.",
        ".aaa.",
        ".....",
    ]);
}

#[test]
#[rustfmt::skip]
fn a_centre_where_four_triangles_meet_belongs_to_the_one_on_its_right() {
    let [nw, ne, se, sw, middle] = [[0.0, 0.0], [5.0, 0.0], [5.0, 5.0], [0.0, 5.0], [2.5, 2.5]];
    assert_draws(&[[ne, se, middle], [nw, ne, middle], [se, sw, middle], [sw, nw, middle]], &[
        "bbbba",
        "dbbaa",
        "ddaaa",
        "dccaa",
        "cccca",
    ]);
}

#[test]
#[rustfmt::skip]
fn a_sliver_covers_only_the_centres_that_it_holds() {
    let step = 1.0 / PIXEL as f64;
    assert_draws(&[
        [[0.0, 0.5], [6.0, 0.5], [3.0, 0.5 + step]],
        [[0.0, 1.5], [6.0, 1.5], [3.0, 1.5 - step]],
        [[0.0, 2.5], [6.0, 2.5], [3.0, 2.5]],
        [[2.5, 3.5], [2.5 + step, 3.5], [2.5, 3.5 + step]],
    ], &[
        "aaaaaa",
        "......",
        "......",
        "..d...",
    ]);
}

#[test]
fn culling_and_facing_follow_the_winding_in_the_picture() {
    fn check<S: Scalar>(points: [Point; 3], cull: Cull, front_face: Winding) {
        let is_front = (doubled_area(points) > 0) == (front_face == Winding::Clockwise);
        let wanted = match (cull, is_front) {
            (Cull::None | Cull::Back, true) => 1.0,
            (Cull::None | Cull::Front, false) => 2.0,
            _ => 0.0,
        };
        let state = State::new().with_cull(cull).with_front_face(front_face);
        let layer = Layer { state, show: Quantity::Facing, ..numbered([64, 64], &[points]) };
        let picture = Canvas::new(64, 64).render_all::<S>(&[layer]);
        assert_eq!(picture.shown::<S>([1, 1]), wanted, "{points:?}, {cull:?}, {front_face:?}");
    }
    // Tiny, large, and clipped by the guard band.
    for side in [4, 60, 9000].map(|pixels| pixels * PIXEL) {
        for points in [[[0, 0], [side, 0], [0, side]], [[0, 0], [0, side], [side, 0]]] {
            for cull in [Cull::None, Cull::Front, Cull::Back, Cull::FrontAndBack] {
                for front_face in [Winding::Clockwise, Winding::CounterClockwise] {
                    check::<f32>(points, cull, front_face);
                    check::<Fixed>(points, cull, front_face);
                }
            }
        }
    }
}
