//! The normals that are generated where a file has none.

use std::f32::consts::PI;

use rastrum::{Error, Model};

use crate::soundness::assert_sound;
use crate::{CORNERS, load, triangles};

const UP: [f32; 3] = [0.0, 0.0, 1.0];

/// A ridge along Y, whose two faces fall by `drop` over a width of 4.
fn roof(drop: u32, [left, right]: [&str; 2]) -> Model {
    load(format!(
        "v 0 0 0\nv 0 1 0\nv -4 0 -{drop}\nv 4 0 -{drop}\n{left}\nf 1 2 3\n{right}\nf 2 1 4"
    ))
}

/// Each face's normal at one of its corners on the ridge.
fn ridge_normals(model: &Model) -> Vec<[f32; 3]> {
    triangles(model).iter().map(|triangle| triangle[0].normal).collect()
}

#[test]
fn faces_of_one_group_are_smooth_however_sharply_they_meet() {
    for group in ["s 7", "s on"] {
        assert_eq!(ridge_normals(&roof(40, [group, ""])), [UP; 2]);
    }
}

#[test]
fn faces_of_no_group_or_of_different_groups_are_flat() {
    for groups in [["s off", ""], ["s 0", ""], ["s 1", "s 2"]] {
        assert_eq!(ridge_normals(&roof(3, groups)), [[-0.6, 0.0, 0.8], [0.6, 0.0, 0.8]]);
        assert_eq!(roof(1, groups).vertices.len(), 6);
    }
}

#[test]
fn without_groups_a_gentle_edge_is_smooth_and_a_crease_is_sharp() {
    assert_eq!(ridge_normals(&roof(2, ["", ""])), [UP; 2], "53 degrees");
    assert_eq!(
        ridge_normals(&roof(3, ["", ""])),
        [[-0.6, 0.0, 0.8], [0.6, 0.0, 0.8]],
        "74 degrees"
    );
}

#[test]
fn a_larger_face_weighs_more() {
    // At right angles, with areas in the ratio 3 : 4.
    let model = load("s 1\nv 0 0 0\nv 0 1 0\nv -4 0 0\nv 0 0 -3\nf 1 2 3\nf 2 1 4");
    assert_eq!(ridge_normals(&model), [[0.6, 0.0, 0.8]; 2]);
}

#[test]
fn a_seam_in_the_texture_is_no_seam_in_the_normals() {
    let faces = "vt 0 0\nvt 1 1\nf 1/1 2/1 3/1\nf 2/2 1/2 4/2";
    let model = load(format!("v 0 0 0\nv 0 1 0\nv -4 0 -1\nv 4 0 -1\n{faces}"));
    assert_eq!(ridge_normals(&model), [UP; 2]);
}

#[test]
fn the_two_sides_of_a_sheet_are_smoothed_apart() {
    let faces = "f 1 2 3\nf 2 1 3\nf 2 1 4\nf 1 2 4";
    let model = load(format!("s 1\nv 0 0 0\nv 0 1 0\nv -4 0 -1\nv 4 0 -1\n{faces}"));
    let down = [0.0, 0.0, -1.0];
    assert_eq!(ridge_normals(&model), [UP, down, UP, down]);
}

#[test]
fn a_normal_without_a_direction_is_replaced() {
    for word in ["0", "nan", "-nan(ind)", "-1.#IND00", "1.#QNAN", "inf"] {
        let normals = format!("vn {word} {word} {word}\nvn 1 0 0");
        let model = load(format!("{CORNERS}{normals}\nf 1//1 2//2 3//1"));
        assert_eq!(triangles(&model)[0].map(|v| v.normal), [UP, [1.0, 0.0, 0.0], UP], "{word}");
    }
}

#[test]
fn a_face_without_area_does_not_harm_its_neighbours() {
    let model = load(format!("s 1\n{CORNERS}f 1 2 3\nf 2 1 1"));
    assert_eq!(triangles(&model)[0].map(|v| v.normal), [UP; 3]);
}

#[test]
fn smoothing_a_model_joins_and_splits_vertices_at_the_crease_angle() {
    // The faces meet at 74 degrees.
    let mut model = roof(3, ["s off", ""]);
    let flat = model.clone();
    model.smooth_normals(75f32.to_radians()).unwrap();
    assert_eq!((ridge_normals(&model), model.vertices.len()), (vec![UP; 2], 4));
    model.smooth_normals(73f32.to_radians()).unwrap();
    assert_eq!(model, flat);
}

#[test]
fn smoothing_weighs_by_area_across_seams_and_keeps_colours_and_lines() {
    let corners = "v 0 0 0 1 0 0\nv 0 1 0 0 1 0\nv -4 0 0 0 0 1\nv 0 0 -3 1 1 0\nvt 0 0\nvt 1 1";
    let mut model = load(format!("{corners}\nf 1/1 2/1 3/1\nf 2/2 1/2 4/2\nl 3 4"));
    model.smooth_normals(PI).unwrap();
    assert_sound(&model);
    assert_eq!(ridge_normals(&model), [[0.6, 0.0, 0.8]; 2]);
    let ends = model.parts[0].lines[0].map(|index| model.colours[index as usize]);
    assert_eq!(ends, [[0.0, 0.0, 1.0], [1.0, 1.0, 0.0]]);
}

#[test]
fn a_model_with_an_index_out_of_range_is_refused_and_left_as_it_is() {
    let mut model = roof(1, ["", ""]);
    model.parts[0].points.push(4);
    let (before, error) = (model.clone(), Err(Error::IndexOutOfRange { index: 4, vertices: 4 }));
    assert_eq!([model.smooth_normals(1.0), model.generate_tangents()], [error; 2]);
    assert_eq!(model, before);
}
