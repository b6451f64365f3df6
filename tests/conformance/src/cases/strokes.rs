//! Points and lines. OpenGL lets a line differ a little from its rule, so lines are held to those
//! limits, and are near to llvmpipe's.

use std::collections::BTreeSet;

use rastrum_core::math::Vec4;
use rastrum_core::{Compare, Provoking, State, Topology};

use super::primitives::COUNTING;
use super::{check_clipped, check_drawn};
use crate::dice::Dice;
use crate::mesa::{Mesa, Named};
use crate::ours::Ours;
use crate::scene::{PIXELS, Part, RESTART, Scene, Show, Surface, Vertex, WIDTH};

cases![
    points_of_any_size,
    points_are_clipped_by_their_centres,
    points_are_tested_and_shaded,
    lines_keep_near_the_diamond_exit_rule,
    joined_lines_neither_overlap_nor_part,
    wide_lines_repeat_the_thin_one,
    lines_strips_and_loops,
    multisampled_lines_are_rectangles,
    lines_are_clipped_tested_and_shaded,
];

/// Points that are on no border of pixels or of samples, and far enough from the frame's sides.
pub fn loose_points(dice: &mut Dice, count: usize) -> Vec<[f32; 2]> {
    dice.margin = 9.0;
    let points = (0..count).map(|_| dice.point().map(|at| at.floor() + odd_fraction(dice)));
    points.collect()
}

fn odd_fraction(dice: &mut Dice) -> f32 {
    (2 * dice.below(128) + 1) as f32 / 256.0
}

fn points_of_any_size(mesa: &Mesa) {
    let mut dice = Dice::new(1);
    for surface in Surface::BOTH {
        for size in [1.0, 2.0, 3.0, 1.25, 2.75, 6.0, 11.0] {
            let points = loose_points(&mut dice, 30);
            let state = COUNTING.with_point_size(size);
            let part = Part::new(Topology::Points, dice.level(&points, 0.5), state);
            check_drawn(mesa, &Scene::new(surface, [part]));
        }
    }
}

fn points_are_clipped_by_their_centres(mesa: &Mesa) {
    let mut dice = Dice::new(2);
    let mut vertices = Vec::new();
    for point in loose_points(&mut dice, 80) {
        let depth = dice.number(-0.3..1.3);
        vertices.push(dice.vertex(point, depth));
    }
    let state = COUNTING.with_point_size(5.0).with_clip_planes([Vec4::new(1.0, 0.5, 0.0, 0.3)]);
    check_drawn(mesa, &Scene::new(Surface::Plain, [Part::new(Topology::Points, vertices, state)]));

    // llvmpipe draws the part of such a point that is inside, which the specification does not.
    let outside = dice.level(&[[-0.5, 30.0], [80.5, 30.0], [30.0, -0.5], [30.0, 72.5]], 0.5);
    let part = Part::new(Topology::Points, outside, COUNTING.with_point_size(9.0));
    assert!(covered(part).is_empty());
}

fn points_are_tested_and_shaded(mesa: &Mesa) {
    let mut dice = Dice::new(3);
    for show in [Show::Smooth, Show::ScreenLinear, Show::Facing, Show::Position] {
        let (mut parts, points) = (dice.backdrop(State::new()), loose_points(&mut dice, 40));
        let state = State::new().with_point_size(5.0).with_depth_test(Compare::Less);
        parts.push(Part::new(Topology::Points, dice.level(&points, 0.5625), state).showing(show));
        check_drawn(mesa, &Scene::new(Surface::Plain, parts));
    }
}

/// Each fragment that a part makes, which must be the same in every way.
fn covered(part: Part) -> Vec<[i32; 2]> {
    let scene = Scene::new(Surface::Plain, [part]);
    let mut stencils = Ours::all().into_iter().map(|ours| ours.draw(&scene).stencil);
    let first = stencils.next().unwrap();
    assert!(stencils.all(|other| other == first), "the ways of drawing differ");
    let place = |at: usize| [at as i32 % WIDTH as i32, at as i32 / WIDTH as i32];
    (0..PIXELS).flat_map(|at| vec![place(at); first[at].into()]).collect()
}

fn strip(dice: &mut Dice, points: &[[f32; 2]], width: f32) -> Vec<[i32; 2]> {
    covered(Part::new(
        Topology::LineStrip,
        dice.level(points, 0.5),
        COUNTING.with_line_width(width),
    ))
}

/// The fragments of OpenGL 3.3, section 3.5.1: those whose diamond the line meets, but does not end
/// in. Moving the line by a trifle decides ties.
fn diamond_exits(ends: [[f32; 2]; 2]) -> Vec<[i32; 2]> {
    let [from, to] = ends.map(|[x, y]| [f64::from(x) - 1e-5, f64::from(y) - 1e-10]);
    let pixels = (0..PIXELS as i32).map(|at| [at % WIDTH as i32, at / WIDTH as i32]);
    let is_left = |&[x, y]: &[i32; 2]| {
        // Along the diagonals, a diamond is a square.
        let turned = |[px, py]: [f64; 2]| {
            let (dx, dy) = (px - f64::from(x) - 0.5, py - f64::from(y) - 0.5);
            [dx + dy, dx - dy]
        };
        let (from, to, mut enters, mut leaves) = (turned(from), turned(to), 0f64, f64::INFINITY);
        for axis in 0..2 {
            let [a, b] = [-0.5, 0.5].map(|side| (side - from[axis]) / (to[axis] - from[axis]));
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
        enters < leaves && leaves <= 1.0
    };
    pixels.filter(is_left).collect()
}

fn major_axis([from, to]: [[f32; 2]; 2]) -> usize {
    usize::from((to[0] - from[0]).abs() < (to[1] - from[1]).abs())
}

/// The first three of the four limits in that section.
fn lines_keep_near_the_diamond_exit_rule(_: &Mesa) {
    let mut dice = Dice::new(4);
    dice.margin = 1.0;
    for _ in 0..300 {
        let ends = [dice.point(), dice.point()];
        let (found, ideal) = (strip(&mut dice, &ends, 1.0), diamond_exits(ends));
        for [x, y] in &found {
            let is_near = |[a, b]: &[i32; 2]| x.abs_diff(*a) <= 1 && y.abs_diff(*b) <= 1;
            assert!(ideal.iter().any(is_near) || ideal.is_empty(), "{ends:?} has {x}, {y}");
        }
        assert!(found.len().abs_diff(ideal.len()) <= 1, "{ends:?}: {found:?}, not {ideal:?}");
        let steps: BTreeSet<_> = found.iter().map(|pixel| pixel[major_axis(ends)]).collect();
        assert_eq!(steps.len(), found.len(), "{ends:?} has two fragments in one step");
    }
}

/// The fourth limit, for lines that go on in the same direction along the same axis.
fn joined_lines_neither_overlap_nor_part(_: &Mesa) {
    let mut dice = Dice::new(5);
    for (axis, is_reversed) in [(0, false), (0, true), (1, false), (1, true)].repeat(10) {
        let mut points = vec![[2.0, 36.0]];
        while let Some(&[along, across]) = points.last().filter(|last| last[0] < 60.0) {
            let step = (1 + dice.below(16)) as f32 / 2.0;
            points.push([along + step, across + step * (dice.below(9) as f32 - 4.0) / 8.0]);
        }
        let length = points.last().unwrap()[0] - 2.0;
        points.iter_mut().for_each(|point| point.rotate_left(axis));
        if is_reversed {
            points.reverse();
        }
        let mut steps: Vec<_> = strip(&mut dice, &points, 1.0).iter().map(|at| at[axis]).collect();
        steps.sort_unstable();
        assert!(steps.windows(2).all(|pair| pair[1] == pair[0] + 1), "{points:?}: {steps:?}");
        assert!((steps.len() as f32 - length).abs() <= 0.5, "{points:?}: {steps:?}");
    }
}

/// Section 3.5.2: a thin line that is moved by half of the rest of the width, and repeated.
fn wide_lines_repeat_the_thin_one(_: &Mesa) {
    let mut dice = Dice::new(6);
    dice.margin = 5.0;
    for width in [0.2f32, 1.4, 1.6, 2.0, 3.0, 4.0, 7.0].repeat(6) {
        let (ends, whole) = ([dice.point(), dice.point()], width.round().max(1.0));
        let (across, mut moved) = (1 - major_axis(ends), ends);
        moved.iter_mut().for_each(|end| end[across] -= (whole - 1.0) / 2.0);
        let mut wanted = Vec::new();
        for mut pixel in strip(&mut dice, &moved, 1.0) {
            for _ in 0..whole as u32 {
                wanted.push(pixel);
                pixel[across] += 1;
            }
        }
        wanted.sort_by_key(|&[x, y]| [y, x]);
        assert_eq!(strip(&mut dice, &ends, width), wanted, "{ends:?}, {width} wide");
    }
}

fn lines_strips_and_loops(mesa: &Mesa) {
    let mut dice = Dice::new(7);
    for topology in [Topology::Lines, Topology::LineStrip, Topology::LineLoop] {
        for (&provoking, width) in Provoking::ALL.iter().cycle().zip([1, 1, 2, 3]) {
            let points = loose_points(&mut dice, 7);
            let state = COUNTING.with_provoking(provoking).with_line_width(width as f32);
            let mut part = Part::new(topology, dice.level(&points, 0.5), state);
            (part.indices, part.assembly.restarts) = (vec![0, 1, 2, 3, RESTART, 4, 5, 6], true);
            // One step at either end of a line.
            let scene = Scene::new(Surface::Plain, [part.showing(Show::Facing)]);
            check_drawn(mesa, &scene.with_strays(7 * width));
        }
    }
}

fn multisampled_lines_are_rectangles(mesa: &Mesa) {
    let mut dice = Dice::new(8);
    for width in [1.0, 1.5, 2.25, 6.0] {
        let points = loose_points(&mut dice, 8);
        let state = COUNTING.with_line_width(width);
        let part = Part::new(Topology::Lines, dice.level(&points, 0.5), state);
        // A rectangle's corners are off the grid.
        check_drawn(mesa, &Scene::new(Surface::Multisampled, [part]).with_strays(4));
    }
}

fn lines_are_clipped_tested_and_shaded(mesa: &Mesa) {
    let mut dice = Dice::new(9);
    for show in [Show::Smooth, Show::ScreenLinear, Show::Flat].repeat(2) {
        let mut parts = dice.backdrop(State::new());
        // Along an axis, the specification's interpolation is also that of every usual shortcut.
        let mut vertices: Vec<Vertex> = Vec::new();
        for step in 0..8 {
            let at = 3.3 + 9.0 * step as f32;
            let mut ends =
                if step % 2 == 0 { [[-20.0, at], [99.0, at]] } else { [[at, 90.0], [at, 4.0]] };
            ends.rotate_left(dice.below(2) as usize);
            let depths = [dice.number(-0.4..0.4), dice.number(0.6..1.4)];
            vertices.extend([0, 1].map(|end| dice.vertex(ends[end], depths[end])));
        }
        let state = State::new()
            .with_depth_test(Compare::Less)
            .with_clip_planes([Vec4::new(-1.0, 0.5, 0.0, 0.7)]);
        parts.push(Part::new(Topology::Lines, vertices, state).showing(show));
        check_clipped(mesa, &Scene::new(Surface::Plain, parts).with_strays(8));
    }
}
