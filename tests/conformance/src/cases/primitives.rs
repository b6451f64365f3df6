//! How vertices make triangles.

use rastrum_core::math::{Rect, Vec4};
use rastrum_core::{Compare, Coordinates, Provoking, State, Stencil, StencilOperation, Topology};

use super::check_drawn;
use crate::dice::Dice;
use crate::mesa::{Mesa, Named};
use crate::scene::{HEIGHT, Part, RESTART, Scene, Show, Surface, WIDTH};

cases![
    triangles_cover_the_same_samples,
    tiny_triangles_cover_the_same_samples,
    strips_and_fans,
    convex_polygons,
    primitive_restart,
    base_vertex,
    instancing,
    triangles_given_in_pixels,
];

/// Leaves in the stencil buffer how often each sample is covered.
pub const COUNTING: State = State::new()
    .with_stencil(Stencil::new(Compare::Always, 0).on_pass(StencilOperation::Increment));

fn triangles_cover_the_same_samples(mesa: &Mesa) {
    let mut dice = Dice::new(1);
    for surface in Surface::BOTH.repeat(8) {
        check_drawn(
            mesa,
            &Scene::new(surface, [Part::triangles(dice.scattered(90, 0.5), COUNTING)]),
        );
    }
}

fn tiny_triangles_cover_the_same_samples(mesa: &Mesa) {
    let mut dice = Dice::new(2);
    dice.margin = 3.0;
    for surface in Surface::BOTH.repeat(2) {
        let mut vertices = Vec::new();
        for _ in 0..1000 {
            let centre = dice.point();
            let points = [(); 3].map(|()| centre.map(|at| at + dice.below(9) as f32 / 2.0 - 2.0));
            vertices.extend(dice.level(&points, 0.5));
        }
        // The second is a state in which a frame takes a triangle to each lane.
        for state in [COUNTING, State::new().with_depth_test(Compare::Less)] {
            check_drawn(mesa, &Scene::new(surface, [Part::triangles(vertices.clone(), state)]));
        }
    }
}

fn strips_and_fans(mesa: &Mesa) {
    let mut dice = Dice::new(3);
    for topology in [Topology::TriangleStrip, Topology::TriangleFan] {
        for &provoking in Provoking::ALL {
            let part =
                Part::new(topology, dice.scattered(9, 0.5), COUNTING.with_provoking(provoking));
            check_drawn(mesa, &Scene::new(Surface::Plain, [part.showing(Show::Facing)]));
        }
    }
}

fn convex_polygons(mesa: &Mesa) {
    let mut dice = Dice::new(4);
    for corners in 3..9 {
        for &provoking in Provoking::ALL {
            let points = dice.convex_points(corners);
            let state = COUNTING.with_provoking(provoking);
            let part = Part::new(Topology::Polygon, dice.level(&points, 0.5), state);
            let scene = Scene::new(dice.pick(&Surface::BOTH), [part.showing(Show::Facing)]);
            assert_eq!(check_drawn(mesa, &scene).stencil.iter().max(), Some(&1));
        }
    }
}

fn primitive_restart(mesa: &Mesa) {
    use Topology::*;
    const R: u32 = RESTART;
    let mut dice = Dice::new(5);
    for topology in [Points, Triangles, TriangleStrip, TriangleFan, Polygon] {
        for has_short_indices in [false, true] {
            let points = dice.convex_points(12);
            let mut part = Part::new(topology, dice.level(&points, 0.5), COUNTING);
            part.indices = vec![R, 0, 2, 5, 7, 9, R, R, 1, 3, R, 4, 6, 11, R, 8, R, 1, 4, 8, 10];
            part.assembly.restarts = true;
            let part = Part { has_short_indices, show: Show::Facing, ..part };
            check_drawn(mesa, &Scene::new(Surface::Plain, [part]));
        }
    }
}

fn base_vertex(mesa: &Mesa) {
    let mut dice = Dice::new(6);
    for base in [-1000, -1, 1, 5] {
        let mut part = Part::triangles(dice.scattered(14, 0.5), COUNTING);
        part.assembly = part.assembly.with_base_vertex(base).with_restarts(true);
        part.indices = (5..14).map(|vertex: u32| vertex.wrapping_add_signed(-base)).collect();
        // An index restarts before the base is added.
        part.indices.insert(4, RESTART);
        check_drawn(mesa, &Scene::new(Surface::Plain, [part]));
    }
}

fn instancing(mesa: &Mesa) {
    let mut dice = Dice::new(7);
    dice.margin = 20.0;
    for topology in [Topology::Triangles, Topology::TriangleStrip, Topology::TriangleFan] {
        // A list has a vertex left over, which must not join the next instance's.
        let mut part = Part::new(topology, dice.scattered(7, 0.5), COUNTING);
        let mut step = |size: u32| (dice.below(41) as f32 - 20.0) * 2.0 / size as f32;
        part.shifts = (0..9).map(|_| Vec4::new(step(WIDTH), step(HEIGHT), 0.0, 0.0)).collect();
        check_drawn(mesa, &Scene::new(Surface::Plain, [part.showing(Show::Facing)]));
    }
}

fn triangles_given_in_pixels(mesa: &Mesa) {
    let mut dice = Dice::new(8);
    for surface in Surface::BOTH {
        for viewport in [dice.viewport, Rect::new(9, -5, 61, 50)] {
            dice.viewport = viewport;
            let state = COUNTING.with_viewport(viewport).with_depth_test(Compare::Less);
            let part = Part::triangles(dice.slanted(6), state).showing(Show::Smooth);
            check_drawn(mesa, &Scene::new(surface, [part.in_coordinates(Coordinates::Pixels)]));
        }
    }
}
