//! A mesh covers each pixel exactly once, wherever its triangles are clipped.

use std::sync::Arc;

use fastrand::Rng;
use proptest::prelude::*;
use proptest::sample::select;
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::math::{Mat4, Vec3};
use rastrum_tests::{Canvas, Corner, Layer, Log, Picture, Way, seeded};

use crate::scenes::ball;

/// Draws a layer in every way, and asserts that no pixel gets two fragments.
fn drawn_once<S: Scalar>(canvas: Canvas, layer: Layer) -> Picture {
    let picture = canvas.render_all::<S>(std::slice::from_ref(&layer));
    // If two triangles shared a pixel, their order would decide its value.
    let indices = layer.indices.as_chunks::<3>().0.iter().rev().flatten().copied().collect();
    let backwards = canvas.render_all::<S>(&[Layer { indices, ..layer.clone() }]);
    backwards.assert_part_of(&picture, "backwards");
    // That would miss two pieces of one clipped triangle.
    let log = Arc::new(Log::default());
    canvas.render::<S>(Way::Scanline, &[Layer { log: Some(log.clone()), ..layer }]);
    let covered = picture.colour.iter().filter(|&&word| word != 0).count();
    assert_eq!(log.fragments.lock().unwrap().len(), covered);
    picture
}

/// A jittered grid from `-reach` to `reach` in `x / w` and `y / w`, with `z / w = slope * x / w`.
fn sheet(rng: &mut Rng, cells: u32, reach: f64, slope: f64) -> Layer {
    let side = cells + 1;
    let corners = (0..side * side).map(|index| {
        let [x, y] = [index % side, index / side].map(|at| {
            let jitter = if at % cells == 0 { 0.0 } else { 0.4 * (rng.f64() - 0.5) };
            reach * (2.0 * (f64::from(at) + jitter) / f64::from(cells) - 1.0)
        });
        Corner { position: [x, y, slope * x, 1.0], value: 1.0 }.with_w(1.0 + 7.0 * rng.f64())
    });
    let corners: Vec<_> = corners.collect();
    let cells = (0..side * cells).filter(|a| a % side < cells);
    let triangles = cells.flat_map(|a| [[a, a + 1, a + side], [a + 1, a + side + 1, a + side]]);
    numbered(triangles, &corners)
}

fn numbered(triangles: impl Iterator<Item = [u32; 3]>, corners: &[Corner]) -> Layer {
    Layer::new(triangles.zip(1u32..).map(|(indices, number)| {
        indices.map(|at| Corner { value: number.into(), ..corners[at as usize] })
    }))
}

fn assert_fills_between_near_and_far<S: Scalar>(canvas: Canvas, sheet: Layer, slope: f64) {
    let picture = drawn_once::<S>(canvas, sheet);
    let width = f64::from(canvas.size[0]);
    for [x, y] in picture.pixels() {
        let from_middle = (f64::from(x) + 0.5 - width / 2.0).abs();
        let inside_by = width / 2.0 / slope.abs() - from_middle;
        if inside_by.abs() > 0.05 {
            assert_eq!(picture.at([x, y])[0] != 0, inside_by > 0.0, "{x}, {y}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_sheet_through_the_near_plane_the_far_plane_and_the_guard_band(
        size in [20..140u32, 20..140u32],
        cells in 1..24u32,
        reach in select(&[1.0, 1.5, 30.0, 200.0, 1000.0][..]),
        slope in select(&[0.0, 0.0, 0.9, 1.7, -3.0][..]),
        seed: u64,
    ) {
        let canvas = Canvas::new(size[0], size[1]);
        let sheet = sheet(&mut Rng::with_seed(seed), cells, reach, slope);
        assert_fills_between_near_and_far::<f32>(canvas, sheet.clone(), slope);
        assert_fills_between_near_and_far::<Fixed>(canvas, sheet, slope);
    }

    /// Half the ball is behind the eye, and its large faces reach from there into the picture.
    #[test]
    fn a_ball_around_the_eye(
        rings in 2..10u32,
        eye in [-0.2f32..0.2, -0.2f32..0.2, -0.2f32..0.2],
        axis in [-1f32..1.0, -1f32..1.0, 0.1f32..1.0],
        angle in 0f32..6.3,
        near in select(&[0.002f32, 0.1][..]),
    ) {
        let view = Mat4::rotation(axis.into(), angle) * Mat4::translation(Vec3::from(eye));
        let to_clip = Some(Mat4::perspective(1.8, 1.3, near, 10.0) * view);
        let ball = ball(rings);
        let layer = Layer { to_clip, ..numbered(ball.indices.as_chunks().0.iter().copied(), &ball.corners) };
        prop_assert!(!drawn_once::<f32>(Canvas::new(91, 70), layer.clone()).colour.contains(&0));
        prop_assert!(!drawn_once::<Fixed>(Canvas::new(91, 70), layer).colour.contains(&0));
    }
}
