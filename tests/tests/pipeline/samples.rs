//! Centroid interpolation and alpha to coverage, on the scanline engine. `any_state` holds the other
//! ways of drawing to its bytes. And frames that discard their samples.

use proptest::prelude::*;
use rastrum_core::format::{ColourFormat, Depth32F, Rgb565, Rgba8, Srgba8};
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::math::{Rect, Rgba, Vec4};
use rastrum_core::{
    Buffer, Clear, Compare, Draw, Frame, Mesh, SAMPLES, State, Target, Workspace, arena_len,
};
use rastrum_tests::reference::{PIXEL, Point, doubled_area};
use rastrum_tests::{Corner, Plain, Probe, Quantity, Way, assert_near, exact, nearest, seeded};

const SIDE: u32 = 16;
/// From a pixel's centre, in sixteenths of a pixel.
const POSITIONS: [Point; 4] = [[-2, -6], [6, -2], [-6, 2], [2, 6]];

/// Each pixel's centre in sub-pixels, and its samples: `None` where nothing was drawn.
fn draw<S: Scalar>(
    corners: [Corner; 3],
    show: Quantity,
    state: State,
) -> Vec<(Point, [Option<[u8; 4]>; 4])> {
    const UNTOUCHED: [u8; 4] = [1, 2, 3, 0x7f];
    let vertices: [(Vec4<S>, S); 3] =
        corners.map(|corner| (corner.position.map(nearest).into(), nearest(corner.value)));
    let (mut picture, mut samples) = ([UNTOUCHED; 256], [UNTOUCHED; 1024]);
    let shader = Probe { to_clip: None, show, log: None, finish: Plain };
    Target::new(Buffer::new(Rgba8, &mut picture, SIDE, SIDE).unwrap())
        .with_samples(Buffer::new(Rgba8, &mut samples, SIDE, SIDE * SAMPLES).unwrap())
        .unwrap()
        .draw(&Draw::new(Mesh::new(&vertices[..]).unwrap(), shader, state))
        .unwrap();
    let pixel = |(x, y): (usize, usize)| {
        let own = [0, 1, 2, 3].map(|sample| samples[(4 * y + sample) * 16 + x]);
        let centre = [x, y].map(|at| at as i64 * PIXEL + PIXEL / 2);
        (centre, own.map(|sample| Some(sample).filter(|&sample| sample != UNTOUCHED)))
    };
    (0..256).map(|at| (at % 16, at / 16)).map(pixel).collect()
}

/// The value is the weight of the last vertex, so it shows where a pixel was shaded.
fn assert_shades_inside<S: Scalar>(points @ [a, b, c]: [Point; 3]) {
    let weights = |at: Point| {
        [[at, b, c], [a, at, c], [a, b, at]]
            .map(|part| doubled_area(part) as f64 / doubled_area(points) as f64)
    };
    let corners = [(a, 0.0), (b, 0.0), (c, 1.0)];
    let corners = corners.map(|(point, value)| Corner::at([SIDE; 2], point, 0.5, value));
    let [at_centres, at_centroids] = [false, true]
        .map(|centroid| draw::<S>(corners, Quantity::Smooth, State::new().with_centroid(centroid)));
    let value = |bytes| exact(S::from_word(u32::from_le_bytes(bytes)));
    for ((centre, plain), (_, samples)) in at_centres.into_iter().zip(at_centroids) {
        assert_eq!(plain.map(|own| own.is_some()), samples.map(|own| own.is_some()));
        let Some(plain) = plain.into_iter().flatten().next() else { continue };
        assert_near!(value(plain), weights(centre)[2], 1e-3, "without the flag, at {centre:?}");

        let found = value(samples.into_iter().flatten().next().unwrap());
        if weights(centre).iter().all(|&weight| weight > 0.0) {
            assert_eq!(found, value(plain), "at {centre:?}");
        } else {
            let inside = POSITIONS.map(|[x, y]| weights([centre[0] + 16 * x, centre[1] + 16 * y]));
            let mut inside = inside.iter().filter(|own| own.iter().all(|&weight| weight >= 0.0));
            assert!(inside.any(|own| (own[2] - found).abs() < 1e-3), "{found} at {centre:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_centroid_is_the_centre_or_else_a_sample_inside(
        points in prop::array::uniform3(prop::array::uniform2(0..16 * PIXEL))
    ) {
        prop_assume!(doubled_area(points).abs() > 20 * PIXEL * PIXEL);
        assert_shades_inside::<f32>(points);
        assert_shades_inside::<Fixed>(points);
    }
}

/// A triangle over the whole picture, whose [`Quantity::Colour`] has this alpha.
fn covering(alpha: f64) -> [Corner; 3] {
    [[-8, -8], [64, -8], [-8, 64]]
        .map(|point| Corner::at([SIDE; 2], point.map(|at| at * PIXEL), 0.5, 1.0 - alpha))
}

#[test]
fn alpha_keeps_the_nearest_number_of_samples() {
    let state = State::new().with_alpha_to_coverage(true);
    for (alpha, count) in [(-1.0, 0), (0.1, 0), (0.15, 1), (0.5, 2), (0.85, 3), (0.9, 4), (2.0, 4)]
    {
        let corners = covering(alpha);
        for (state, count) in [(state, count), (state.with_multisample(false), 4)] {
            let in_float = draw::<f32>(corners, Quantity::Colour, state);
            for (_, samples) in [in_float, draw::<Fixed>(corners, Quantity::Colour, state)].concat()
            {
                assert_eq!(samples.iter().flatten().count(), count, "alpha {alpha}");
            }
        }
    }
}

#[test]
fn alpha_becomes_one_after_it_has_become_coverage() {
    let state = State::new().with_alpha_to_coverage(true);
    for (state, alpha) in [(state, 64), (state.with_alpha_to_one(true), 255)] {
        for (_, samples) in draw::<f32>(covering(0.25), Quantity::Colour, state) {
            assert_eq!(samples, [Some([191, 191, 191, alpha]), None, None, None]);
        }
    }
}

/// Draws a triangle that covers one tile, cuts some and misses others, with the samples kept and
/// discarded. Asserts that the picture and the depth agree, and says whether discarding has left the
/// samples as they were.
fn leaves_samples_alone<F: ColourFormat>(format: F, before: F::Unit, clear: Clear) -> bool
where
    F::Unit: PartialEq,
{
    let size @ [width, height] = [203, 75];
    let vertices = [([-40, -9], 0.1), ([190, -20], 0.5), ([-9, 170], 0.9)].map(|(point, value)| {
        let corner = Corner::at(size, point.map(|at| at * PIXEL), value, value);
        (Vec4::<f32>::from(corner.position.map(nearest)), nearest::<f32>(value))
    });
    let shader = Probe { to_clip: None, show: Quantity::Colour, log: None, finish: Plain };
    let state = State::new().with_depth_test(Compare::Less);
    let draws = [Draw::new(Mesh::new(&vertices[..]).unwrap(), shader, state)];
    let render = |simd, discards| {
        let (len, rows) = ((width * height) as usize, height * SAMPLES);
        let (mut picture, mut samples) = (vec![before; len], vec![before; 4 * len]);
        let (mut depth, mut arena) = (vec![0.0; 4 * len], vec![0; arena_len(width, height, 9, 1)]);
        let mut target = Target::new(Buffer::new(format, &mut picture, width, height).unwrap())
            .with_samples(Buffer::new(format, &mut samples, width, rows).unwrap())
            .and_then(|target| target.with_depth(Buffer::new(Depth32F, &mut depth, width, rows)?))
            .unwrap();
        let frame =
            Frame::new(&mut target, &draws, &mut arena).unwrap().with_clear(clear.with_depth(1.0));
        let frame = if discards { frame.discarding_samples() } else { frame };
        frame.finish(&mut Box::new(Workspace::new(simd)));
        ((picture, depth), samples.iter().all(|&sample| sample == before))
    };
    let mut are_left_alone = true;
    for simd in Way::back_ends::<f32>() {
        let [(kept, _), (discarded, untouched)] =
            [false, true].map(|discards| render(simd, discards));
        assert!(kept == discarded, "{simd:?}");
        are_left_alone &= untouched;
    }
    are_left_alone
}

#[test]
fn discarded_samples_stay_in_the_workspace_where_they_can() {
    let (before, clear) = ([9, 200, 3, 77], Clear::to(Rgba::new(0.2, 0.4, 0.7, 0.9)));
    assert!(leaves_samples_alone(Rgba8, before, clear));
    assert!(leaves_samples_alone(Srgba8, before, clear));
    assert!(!leaves_samples_alone(Rgb565, 0x1234, clear));
    // Each of these leaves something of what the samples held.
    for partial in [
        Clear::NOTHING,
        Clear::NOTHING.with_integer(5),
        clear.with_scissor(Rect::new(3, 3, 20, 20)),
        clear.with_colour_write([true, false, true, true]),
    ] {
        assert!(!leaves_samples_alone(Rgba8, before, partial), "{partial:?}");
    }
}
