//! Faces, polygon modes, offsets and samples.

use rastrum_core::{Compare, Cull, PolygonMode, PolygonOffset, State, Topology, Winding};

use super::primitives::COUNTING;
use super::strokes::loose_points;
use super::{check, check_drawn};
use crate::dice::Dice;
use crate::mesa::{Mesa, Named};
use crate::ours::Ours;
use crate::scene::{Part, Scene, Show, Surface};

cases![
    front_face_and_culling,
    culling_spares_lines_and_points,
    polygon_modes_of_each_face,
    a_polygon_has_no_inner_edges,
    polygon_offset,
    a_unit_of_offset_is_one_step_of_sixteen_bits,
    polygon_offset_of_lines_and_points,
    one_unit_of_offset_parts_equal_depths,
    multisampling_and_its_resolve,
    multisampling_turned_off,
];

fn front_face_and_culling(mesa: &Mesa) {
    let vertices = Dice::new(1).scattered(36, 0.5);
    for front_face in [Winding::CounterClockwise, Winding::Clockwise] {
        for cull in [Cull::None, Cull::Front, Cull::Back, Cull::FrontAndBack] {
            let state = COUNTING.with_front_face(front_face).with_cull(cull);
            let part = Part::triangles(vertices.clone(), state).showing(Show::Facing);
            let is_empty =
                check(mesa, &Scene::new(Surface::Plain, [part])).stencil.iter().max() == Some(&0);
            assert_eq!(is_empty, cull == Cull::FrontAndBack);
        }
    }
}

fn culling_spares_lines_and_points(mesa: &Mesa) {
    let mut dice = Dice::new(2);
    for (topology, strays) in [(Topology::Points, 0), (Topology::Lines, 4)] {
        let (points, state) = (loose_points(&mut dice, 8), COUNTING.with_cull(Cull::FrontAndBack));
        let part = Part::new(topology, dice.level(&points, 0.5), state).showing(Show::Facing);
        check_drawn(mesa, &Scene::new(Surface::Plain, [part]).with_strays(strays));
    }
}

fn polygon_modes_of_each_face(mesa: &Mesa) {
    let mut dice = Dice::new(3);
    for &front in PolygonMode::ALL {
        for &back in PolygonMode::ALL {
            for cull in [Cull::None, Cull::Front] {
                let mut points = loose_points(&mut dice, 3);
                // The same triangle again, beside it and turned over.
                points.extend([2, 1, 0].map(|at| points[at].map(|own| own + 4.0)));
                let state = COUNTING.with_polygon_modes([front, back]).with_cull(cull);
                let part = Part::triangles(dice.level(&points, 0.5), state.with_point_size(3.0));
                let edges = [front, back].iter().filter(|&&mode| mode == PolygonMode::Line).count();
                let scene = Scene::new(Surface::Plain, [part.showing(Show::Facing)]);
                check_drawn(mesa, &scene.with_strays(3 * edges));
            }
        }
    }
}

fn a_polygon_has_no_inner_edges(mesa: &Mesa) {
    let mut dice = Dice::new(4);
    dice.margin = 4.0;
    for topology in [Topology::Polygon, Topology::TriangleFan] {
        for (mode, strays) in [(PolygonMode::Line, 12), (PolygonMode::Point, 0)] {
            let points: Vec<_> =
                dice.convex_points(6).iter().map(|at| at.map(|own| own + 0.05)).collect();
            let part =
                Part::new(topology, dice.level(&points, 0.5), COUNTING.with_polygon_mode(mode));
            check_drawn(mesa, &Scene::new(Surface::Plain, [part]).with_strays(strays));
        }
    }
}

fn polygon_offset(mesa: &Mesa) {
    let mut dice = Dice::new(5);
    let cases = [
        (Surface::Small, -1.5, 0.0),
        (Surface::Plain, 2.0, 0.0),
        (Surface::Plain, -0.5, 10.0),
        (Surface::Multisampled, 1.0, 1.0),
    ];
    for (surface, factor, units) in cases {
        let state = State::new()
            .with_depth_test(Compare::Always)
            .with_depth_range([0.25, 0.75])
            .with_polygon_offset(PolygonOffset::new(factor, units));
        check_drawn(mesa, &Scene::new(surface, [Part::triangles(dice.slanted(8), state)]));
    }
}

/// OpenGL leaves the unit open, and versions of llvmpipe differ in it.
fn a_unit_of_offset_is_one_step_of_sixteen_bits(_: &Mesa) {
    let mut dice = Dice::new(10);
    let state = State::new().with_depth_test(Compare::Always);
    let points = dice.spread_points(3);
    let part = Part::triangles(
        dice.level(&points, 0.25),
        state.with_polygon_offset(PolygonOffset::new(0.0, 300.0)),
    );
    for ours in Ours::all() {
        let depths = ours.draw(&Scene::new(Surface::Small, [part.clone()])).depth;
        let nearest = depths.into_iter().fold(1.0, f32::min);
        assert!((nearest * 65535.0 - (16384.0 + 300.0)).abs() <= 1.01, "{ours:?}: {nearest}");
    }
}

fn polygon_offset_of_lines_and_points(mesa: &Mesa) {
    let mut dice = Dice::new(6);
    let state = State::new()
        .with_depth_test(Compare::Always)
        .with_polygon_offset(PolygonOffset::new(3.0, 0.0))
        .with_point_size(3.0);
    let corners = [([10.3, 10.3], 0.3), ([70.3, 10.3], 0.5), ([10.3, 60.3], 0.6)];
    let vertices = corners.map(|(point, depth)| dice.vertex(point, depth)).to_vec();
    let cases = [
        (Topology::Triangles, PolygonMode::Point, 0),
        // The slanting edge is 60 pixels long, and its depths need not be llvmpipe's.
        (Topology::Triangles, PolygonMode::Line, 63),
        // These are not polygons, so they stay where they are.
        (Topology::Points, PolygonMode::Fill, 0),
        (Topology::Lines, PolygonMode::Fill, 1),
    ];
    for (topology, mode, strays) in cases {
        let part = Part::new(topology, vertices.clone(), state.with_polygon_mode(mode));
        check_drawn(mesa, &Scene::new(Surface::Plain, [part]).with_strays(strays));
    }
}

/// A unit is the least that is sure to make a difference, whatever the format.
fn one_unit_of_offset_parts_equal_depths(mesa: &Mesa) {
    let mut dice = Dice::new(7);
    for surface in [Surface::Plain, Surface::Small] {
        for depth in [0.1, 0.4, 0.9] {
            let (points, state) =
                (dice.spread_points(3), State::new().with_depth_test(Compare::Less));
            let nearer = state.with_polygon_offset(PolygonOffset::new(0.0, -1.0));
            let wall = Part::triangles(dice.level(&points, depth), state);
            let decal = Part { state: nearer, show: Show::Position, ..wall.clone() };
            check_drawn(mesa, &Scene::new(surface, [wall, decal]));
        }
    }
}

fn multisampling_and_its_resolve(mesa: &Mesa) {
    let mut dice = Dice::new(8);
    for show in [Show::Flat, Show::Smooth].repeat(3) {
        let mut parts = dice.backdrop(State::new());
        let state = COUNTING.with_depth_test(Compare::Less);
        parts.push(Part::triangles(dice.slanted(8), state).showing(show));
        check_drawn(mesa, &Scene::new(Surface::Multisampled, parts));
    }
}

fn multisampling_turned_off(mesa: &Mesa) {
    let mut dice = Dice::new(9);
    let mut parts = dice.backdrop(State::new().with_multisample(false));
    let state = COUNTING.with_depth_test(Compare::Less).with_multisample(false);
    parts.push(Part::triangles(dice.slanted(8), state).showing(Show::Smooth));
    check_drawn(mesa, &Scene::new(Surface::Multisampled, parts));
}
