//! Hidden fragments and unseen clusters are not shaded, and leaving them out changes nothing.

use std::collections::BTreeSet;
use std::sync::Arc;

use proptest::prelude::*;
use rastrum_core::lanes::{Fixed, Scalar, Simd};
use rastrum_core::math::{Mat4, Vec3};
use rastrum_core::{AlphaTest, Compare, Cull, State};
use rastrum_tests::reference::PIXEL;
use rastrum_tests::{Canvas, Corner, Effect, Layer, Log, Tiling, Way, seeded};

use crate::scenes::{Shape, ball, canvases, states};

const SOLID: State = State::new().with_depth_test(Compare::Less);

fn logged(layers: &mut [Layer]) -> Arc<Log> {
    let log = Arc::new(Log::default());
    layers.iter_mut().for_each(|layer| layer.log = Some(log.clone()));
    log
}

#[test]
fn a_frame_shades_each_visible_pixel_once() {
    let canvas = Canvas::new(150, 100);
    let mut layers = [(30, 200), (2000, 2), (200, 25), (30, 200)].map(|(count, pixels)| {
        let shape = Shape::Soup { count, reach: pixels * PIXEL, level: false };
        Layer { state: SOLID, ..shape.layer(canvas.size, count as u64 + pixels as u64) }
    });
    for simd in Simd::available() {
        let log = logged(&mut layers);
        let picture = canvas.render::<f32>(Way::Tiled(simd, Tiling::ROOMY), &layers);
        let visible: BTreeSet<_> = (picture.pixels().map(|pixel| (pixel, picture.at(pixel)[0])))
            .filter(|&(_, word)| word != 0)
            .collect();
        let lanes = log.fragments.lock().unwrap();
        let shaded = lanes.iter().map(|&[x, y, value]| ([x as i32, y as i32], value.to_bits()));
        assert!(shaded.collect::<BTreeSet<_>>() == visible, "{simd:?} shaded a hidden fragment");
        // Lanes that are left over at the end of a batch repeat a pixel.
        let spare = if simd == Simd::SCALAR { 0 } else { visible.len() / 10 };
        assert!(lanes.len() <= visible.len() + spare, "{simd:?} used {} lanes", lanes.len());
    }
}

#[test]
fn fragments_that_may_be_discarded_are_not_shaded_behind_a_wall() {
    let canvas = Canvas::new(150, 100);
    let wall = |depth, value| {
        [[-1, -1], [400, -1], [-1, 400]]
            .map(|point| Corner::at(canvas.size, point.map(|at| at * PIXEL), depth, value))
    };
    let tested = SOLID.with_alpha_test(AlphaTest::new(Compare::GreaterEqual, 0.0));
    for (state, effect) in [(tested, Effect::Plain), (SOLID, Effect::Discards)] {
        // The wall is drawn apart, or as the first of the same draw.
        for front in [Layer { state: SOLID, ..Layer::new([wall(0.2, 0.75)]) }, Layer::new([])] {
            let walls = [wall(0.25, 0.75), wall(0.5, 1.0), wall(0.75, 1.0)];
            let mut layers = [front, Layer { state, effect, ..Layer::new(walls) }];
            for simd in Simd::available() {
                let log = logged(&mut layers);
                canvas.render::<f32>(Way::Tiled(simd, Tiling::ROOMY), &layers);
                let lanes = log.fragments.lock().unwrap();
                let hidden = lanes.iter().filter(|&&[.., value]| value == 1.0).count();
                // Only the few that share a batch with their wall's last fragments may be.
                let allowed = if layers[0].indices.is_empty() { 150 * 100 / 10 } else { 0 };
                assert!(lanes.len() >= 150 * 100 && hidden <= allowed, "{simd:?}: {hidden}");
            }
        }
    }
}

#[test]
fn a_draw_that_writes_no_colour_shades_no_fragment_in_batches_or_tiles() {
    let state = SOLID.with_colour_write([false; 4]);
    let mut layers = [Layer { state, to_clip: Some(Mat4::IDENTITY), ..ball(8) }];
    let log = logged(&mut layers);
    for way in Simd::available().flat_map(|s| [Way::Batched(s), Way::Tiled(s, Tiling::ROOMY)]) {
        let picture = Canvas::new(40, 40).render::<f32>(way, &layers);
        assert!(f32::from_bits(picture.at([20, 20])[1]) < 0.05, "{way:?}");
        assert_eq!(log.fragments.lock().unwrap().len(), 0, "{way:?}");
    }
}

/// Looks down on a ball's pole, whose rings are then clusters that face the same way.
fn assert_shades_only<S: Scalar>(
    target: Vec3,
    state: State,
    allowed: impl Fn(f32) -> bool,
) -> usize {
    let view = Mat4::look_at(Vec3::new(0.0, 4.0, 0.0), target, Vec3::new(0.0, 0.0, 1.0));
    let to_clip = Some(Mat4::perspective(0.8, 1.0, 0.5, 20.0) * view);
    let mut layers = [Layer { state, to_clip, cluster_len: Some(8), ..ball(16) }];
    let log = logged(&mut layers);
    Canvas::new(60, 60).render_all::<S>(&layers);
    let values = log.vertices.lock().unwrap();
    assert_eq!(values.iter().find(|&&value| !allowed(value)), None);
    values.len()
}

#[test]
fn clusters_out_of_sight_shade_no_vertex() {
    for target in [Vec3::new(9.0, 0.0, 0.0), Vec3::new(0.0, 9.0, 0.0), Vec3::new(0.0, 0.0, -9.0)] {
        assert_shades_only::<f32>(target, SOLID, |_| false);
        assert_shades_only::<Fixed>(target, SOLID, |_| false);
    }
}

#[test]
fn clusters_that_face_away_shade_no_vertex() {
    // Values grow from the near pole to the far one.
    let (origin, state) = (Vec3::all(0.0), SOLID.with_cull(Cull::Back));
    assert_ne!(assert_shades_only::<f32>(origin, state, |value| value < 0.8), 0);
    assert_ne!(assert_shades_only::<Fixed>(origin, state, |value| value < 0.8), 0);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn clusters_do_not_change_the_picture(
        canvas in canvases(),
        state in states(),
        rings in 3..20u32,
        cluster_len in 1..30usize,
        seed: u64,
    ) {
        let ball = |cluster_len| [Layer { state, ..Shape::Ball { rings, cluster_len }.layer(canvas.size, seed) }];
        let (plain, clustered) = (ball(None), ball(Some(cluster_len)));
        let way = Way::Scanline;
        canvas.render::<f32>(way, &clustered).assert_part_of(&canvas.render::<f32>(way, &plain), "f32");
        canvas.render::<Fixed>(way, &clustered).assert_part_of(&canvas.render::<Fixed>(way, &plain), "fixed");
    }
}
