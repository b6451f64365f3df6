//! Polygons become triangles that cover them exactly, and face the same way.

use rastrum::{Cause, Vertex};

use crate::{fault, load, triangles};

type Point = [i32; 2];

const U: &[Point] = &[[0, 0], [3, 0], [3, 3], [2, 3], [2, 1], [1, 1], [1, 3], [0, 3]];
const DART: &[Point] = &[[0, 0], [2, 1], [4, 0], [2, 4]];
const FRAME: &[Point] =
    &[[0, 0], [5, 0], [5, 5], [0, 5], [0, 0], [1, 2], [1, 4], [3, 4], [3, 2], [1, 2]];

fn twice_the_area(outline: &[Point]) -> i64 {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    sides.map(|(a, b)| i64::from(a[0]) * i64::from(b[1]) - i64::from(a[1]) * i64::from(b[0])).sum()
}

/// Loads an outline that lies in the plane of two axes, and gives its triangles in that plane.
fn cut(outline: &[Point], [x, y]: [usize; 2]) -> Vec<[Point; 3]> {
    let mut obj = String::new();
    for point in outline {
        let mut position = [0; 3];
        [position[x], position[y]] = *point;
        obj += &format!("v {} {} {}\n", position[0], position[1], position[2]);
    }
    obj += "f";
    obj.extend((1..=outline.len()).map(|index| format!(" {index}")));
    let flatten = |vertex: Vertex| [x, y].map(|axis| vertex.position[axis] as i32);
    triangles(&load(obj)).into_iter().map(|triangle| triangle.map(flatten)).collect()
}

/// A triangle that strayed outside, or faced backwards, would change the sum or have a bad sign.
#[track_caller]
fn assert_covered(outline: &[Point], axes: [usize; 2]) {
    let areas: Vec<_> =
        cut(outline, axes).iter().map(|triangle| twice_the_area(triangle)).collect();
    assert!(areas.iter().all(|&area| area > 0));
    assert_eq!(areas.iter().sum::<i64>(), twice_the_area(outline));
}

#[test]
fn notches_and_bridged_holes_stay_open_in_any_plane_from_any_first_corner() {
    for outline in [U, DART, FRAME] {
        for axes in [[0, 1], [1, 0], [1, 2], [2, 1], [2, 0], [0, 2]] {
            for first in 0..outline.len() {
                assert_covered(&[&outline[first..], &outline[..first]].concat(), axes);
            }
        }
    }
}

#[test]
fn a_convex_polygon_is_a_fan_from_its_first_corner() {
    let [a, b, c, d] = [[0, 0], [2, 0], [3, 2], [0, 1]];
    assert_eq!(cut(&[a, b, c, d], [0, 1]), [[a, b, c], [a, c, d]]);
}

#[test]
fn a_repeated_corner_does_not_hide_a_notch() {
    assert_covered(&[[0, 0], [2, 1], [2, 1], [4, 0], [2, 4], [0, 0]], [0, 1]);
}

#[test]
fn a_corner_on_a_straight_side_is_kept() {
    let outline = [[0, 0], [1, 0], [2, 0], [2, 2]];
    assert_covered(&outline, [0, 1]);
    assert_eq!(cut(&outline, [0, 1]).len(), 2);
}

#[test]
fn a_spike_without_width_adds_nothing() {
    assert_covered(&[[0, 0], [4, 0], [4, 2], [9, 2], [4, 2], [4, 4], [0, 4]], [0, 1]);
}

#[test]
fn a_quad_with_its_corners_out_of_order_is_still_drawn() {
    let [a, b, c, d] = [[0, 0], [1, 0], [0, 1], [1, 1]];
    assert_eq!(cut(&[a, b, c, d], [0, 1]), [[a, b, c], [a, c, d]]);
}

#[test]
fn sides_that_cross_spoil_only_their_own_neighbourhood() {
    // The saw's last two corners are swapped.
    let mut outline = vec![[100, 0], [0, 0]];
    outline.extend((0..=100).map(|x| [x, -10 - 5 * (x % 2)]));
    outline.swap(101, 102);
    let triangles = cut(&outline, [0, 1]);
    let area: i64 = triangles.iter().map(|triangle| twice_the_area(triangle)).sum();
    assert!((area - twice_the_area(&outline)).abs() < 50, "{area}");
}

#[test]
fn a_bridge_in_line_with_a_side_of_a_long_outline_divides_nothing() {
    let mut outline = vec![[0, 0], [2000, 0]];
    outline.extend((0..=2000).rev().map(|x| [x, 20 + x % 2]));
    let (step, hole) = ([[0, 10], [3, 10]], [[60, 10], [61, 12], [63, 10], [61, 8], [60, 10]]);
    outline.extend(step.into_iter().chain(hole).chain([[3, 10], [0, 5]]));
    assert_covered(&outline, [0, 1]);
}

#[test]
fn a_long_outline_without_area_draws_nothing() {
    for corners in [" 1", " 1 2"] {
        let obj = format!("v 0 0 0\nv 1 0 0\nf{}", corners.repeat(2000));
        assert_eq!(fault(obj), (None, Cause::NoGeometry));
    }
}

#[test]
fn a_saw_of_100_000_corners_is_covered() {
    let mut outline = vec![[0, 0], [99_997, 0]];
    outline.extend((0..99_998).rev().map(|x| [x, 1 + 1000 * (x % 2)]));
    assert_covered(&outline, [0, 1]);
}

#[test]
fn a_strip_of_100_000_corners_is_covered() {
    let (bottom, top) = ((0..50_000).map(|x| [x, 0]), (0..50_000).rev().map(|x| [x, 1]));
    assert_covered(&bottom.chain(top).collect::<Vec<_>>(), [0, 1]);
}

/// Inserted in the outline's order, these corners would take minutes.
#[test]
fn a_smooth_concave_polygon_of_many_corners_is_covered() {
    let parabola = (-10_000..=10_000).map(|x| [-x, x * x / 8 + 1]);
    let outline: Vec<_> = [[-10_000, 0], [10_000, 0]].into_iter().chain(parabola).collect();
    let areas: Vec<_> = cut(&outline, [0, 1]).iter().map(|own| twice_the_area(own)).collect();
    assert!(areas.iter().all(|&area| area >= 0));
    assert_eq!(areas.iter().sum::<i64>(), twice_the_area(&outline));
}
