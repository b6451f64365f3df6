//! What a fragment shader is given, against `f64`.

use proptest::prelude::*;
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::math::Rect;
use rastrum_core::{Compare, State};
use rastrum_tests::reference::{PIXEL, doubled_area, weights_over_w};
use rastrum_tests::{Canvas, Corner, Layer, Quantity, assert_near, seeded};

const SIZE: [u32; 2] = [96, 80];

fn weights_at(corners: [Corner; 3], [x, y]: [f64; 2]) -> [f64; 3] {
    let normalised = [2.0 * x / f64::from(SIZE[0]) - 1.0, 1.0 - 2.0 * y / f64::from(SIZE[1])];
    weights_over_w(corners.map(|corner| corner.position), normalised)
}

/// A quantity at any point of the picture, by OpenGL's formulas.
fn wanted(corners: [Corner; 3], quantity: Quantity, [x, y]: [f64; 2]) -> f64 {
    let weights = weights_at(corners, [x, y]);
    let mix = |own: fn(Corner) -> f64| (0..3).map(|at| weights[at] * own(corners[at])).sum::<f64>();
    match quantity {
        Quantity::Smooth => mix(|corner| corner.value) / mix(|_| 1.0),
        Quantity::Linear => mix(|corner| corner.value * corner.position[3]),
        Quantity::Flat => corners[2].value,
        Quantity::SmoothDdx => slopes(corners, Quantity::Smooth, [x, y])[0],
        Quantity::SmoothDdy => slopes(corners, Quantity::Smooth, [x, y])[1],
        Quantity::LinearDdx => slopes(corners, Quantity::Linear, [x, y])[0],
        Quantity::LinearDdy => slopes(corners, Quantity::Linear, [x, y])[1],
        Quantity::FlatDdx => 0.0,
        Quantity::X => x,
        Quantity::Y => y,
        Quantity::Depth => mix(|corner| corner.position[2]) / 2.0 + 0.5,
        Quantity::InverseW => mix(|_| 1.0),
        Quantity::Facing | Quantity::Colour => unreachable!("not interpolated"),
    }
}

fn slopes(corners: [Corner; 3], quantity: Quantity, [x, y]: [f64; 2]) -> [f64; 2] {
    let (at, step) = (|x, y| wanted(corners, quantity, [x, y]), 1e-3);
    [at(x + step, y) - at(x - step, y), at(x, y + step) - at(x, y - step)].map(|d| d / 2.0 / step)
}

/// Allows an error of `tolerance`, and that of a point that is `drift` pixels away.
fn assert_interpolates<S: Scalar>(
    corners: [Corner; 3],
    show: Quantity,
    tolerance: f64,
    drift: f64,
) {
    let canvas = Canvas { window: Rect::new(5, 3, 85, 70), ..Canvas::new(SIZE[0], SIZE[1]) };
    let canvas = Canvas { clear: canvas.clear.with_depth(0.0), ..canvas };
    let state = State::new().with_depth_test(Compare::Always);
    let picture = canvas.render_all::<S>(&[Layer { show, state, ..Layer::new([corners]) }]);
    for pixel in picture.pixels() {
        let (centre, stored) = (pixel.map(|at| f64::from(at) + 0.5), picture.at(pixel)[1]);
        let check = |found, quantity| {
            let [per_x, per_y] = slopes(corners, quantity, centre);
            let tolerance = tolerance + drift * (per_x.abs() + per_y.abs());
            let wanted = wanted(corners, quantity, centre);
            assert_near!(found, wanted, tolerance, "{quantity:?} at {pixel:?}, fixed {}", S::FIXED);
        };
        if stored != 0 {
            check(picture.shown::<S>(pixel), show);
            check(f32::from_bits(stored).into(), Quantity::Depth);
        } else {
            let is_inside = weights_at(corners, centre).iter().all(|&weight| weight > 0.01);
            let is_in_range = (0.01..0.99).contains(&wanted(corners, Quantity::Depth, centre));
            assert!(!(is_inside && is_in_range), "{pixel:?} is not drawn");
        }
    }
}

/// Triangles with their corners on the sub-pixel grid, so that snapping does not move them.
fn snapped_triangles() -> impl Strategy<Value = [Corner; 3]> {
    let corner =
        || ([-20 * PIXEL..116 * PIXEL, -20 * PIXEL..100 * PIXEL], 0.01..1.0, 8.0..80.0, -2.0..2.0);
    [corner(), corner(), corner()]
        .prop_filter("a sliver", |own| {
            doubled_area(own.map(|own| own.0)).abs() > 200 * PIXEL * PIXEL
        })
        .prop_map(|own| {
            own.map(|(point, depth, w, value)| Corner::at(SIZE, point, depth, value).with_w(w))
        })
}

/// Triangles that reach from the picture to behind the near plane or the eye.
fn clipped_triangles() -> impl Strategy<Value = [Corner; 3]> {
    let corner = |distances: std::ops::Range<f64>| {
        (-6.0..6.0, -6.0..6.0, distances, -2.0..2.0)
            .prop_map(|(x, y, w, value)| Corner { position: [x, y, 1.25 * w - 2.25, w], value })
    };
    let is_seen_edge_on = |corners| {
        let [a, b] = [[0.0, 0.0], [96.0, 80.0]].map(|point| weights_at(corners, point));
        a.iter().chain(&b).any(|weight| weight.abs() > 2.0)
    };
    [corner(3.0..12.0), corner(-4.0..12.0), corner(-4.0..0.9)]
        .prop_shuffle()
        .prop_filter("edge on", move |&corners| !is_seen_edge_on(corners))
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn varyings_derivatives_and_position_agree_with_f64(corners in snapped_triangles()) {
        use Quantity::*;
        for show in [Smooth, Linear, SmoothDdx, SmoothDdy, LinearDdx, LinearDdy, Depth, InverseW] {
            assert_interpolates::<f32>(corners, show, 2e-5, 1e-4);
            assert_interpolates::<Fixed>(corners, show, 5e-4, 4e-3);
        }
        for show in [Flat, FlatDdx, X, Y] {
            assert_interpolates::<f32>(corners, show, 2e-5, 0.0);
            assert_interpolates::<Fixed>(corners, show, 2e-5, 0.0);
        }
    }

    /// The new corners are snapped, which moves everything by a fraction of a sub-pixel.
    #[test]
    fn clipping_keeps_varyings_and_depth(corners in clipped_triangles()) {
        for show in [Quantity::Smooth, Quantity::Linear, Quantity::Flat, Quantity::InverseW] {
            assert_interpolates::<f32>(corners, show, 2e-5, 4e-3);
            assert_interpolates::<Fixed>(corners, show, 1e-3, 1e-2);
        }
    }
}
