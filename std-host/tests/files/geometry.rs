//! Indices, attributes, lines and points.

use rastrum::{Bounds, Model, Vertex};

use crate::{CORNERS, load, positions, triangles, try_load, warnings};

const ATTRIBUTES: &str = "vt 0.25 0.5\nvn 0 3 4\n";

#[test]
fn each_index_form_names_its_own_attributes() {
    let (given, generated) = ([0.0, 0.6, 0.8], [0.0, 0.0, 1.0]);
    for (suffix, uv, normal) in [
        ("", [0.0; 2], generated),
        ("/", [0.0; 2], generated),
        ("//", [0.0; 2], generated),
        ("/1", [0.25, 0.5], generated),
        ("/1/", [0.25, 0.5], generated),
        ("//1", [0.0; 2], given),
        ("/+1/-1", [0.25, 0.5], given),
    ] {
        let model = load(format!("{CORNERS}{ATTRIBUTES}f 1{suffix} 2{suffix} 3{suffix}"));
        assert_eq!(model.vertices[1], Vertex { position: [1.0, 0.0, 0.0], normal, uv }, "{suffix}");
    }
}

#[test]
fn zero_stands_for_an_attribute_that_the_file_has_none_of() {
    assert_eq!(load(format!("{CORNERS}f 1/0/0 2/0/0 3/0/0")), load(format!("{CORNERS}f 1 2 3")));
}

#[test]
fn a_negative_index_counts_back_from_its_own_line() {
    let model = load(format!("{CORNERS}f -3 -2 -1\nv 5 5 5\nf -1 -2 -3"));
    assert_eq!(model, load(format!("{CORNERS}v 5 5 5\nf 1 2 3\nf 4 3 2")));
}

#[test]
fn a_positive_index_may_point_forward() {
    let face = "f 1/1/1 2/1/1 3/1/1\n";
    let attributes = format!("{CORNERS}{ATTRIBUTES}");
    assert_eq!(load(format!("{face}{attributes}")), load(format!("{attributes}{face}")));
}

#[test]
fn indices_carry_on_across_objects_and_groups() {
    let model = load("o a\nv 0 0 0\ng b c\nv 1 0 0\no d\nv 0 1 0\ng\nf 1 2 3");
    assert_eq!(model, load(format!("{CORNERS}f 1 2 3")));
}

#[test]
fn each_distinct_corner_is_one_vertex_in_the_order_of_first_use() {
    let faces = "f 3/1 1/1 2/1\nf 2/1 4/1 3/2\nf 3/2 1/1 2/1";
    let model = load(format!("{CORNERS}v 1 1 0\nv 9 9 9\nvt 0 0\nvt 1 1\n{faces}"));
    assert_eq!(model.parts[0].triangles, [[0, 1, 2], [2, 3, 4], [4, 1, 2]]);
    assert_eq!(model.vertices[0].position, [0.0, 1.0, 0.0]);
    assert_eq!(model.bounds(), Some(Bounds { min: [0.0; 3], max: [1.0, 1.0, 0.0] }));
    assert_eq!(Model::default().bounds(), None);
}

#[test]
fn texture_coordinates_have_one_to_three_numbers_and_nan_is_zero() {
    let model = load(format!("{CORNERS}vt 0.5\nvt 2 -3 4\nvt nan 1.#QNAN0\nf 1/1 2/2 3/3"));
    assert_eq!(triangles(&model)[0].map(|v| v.uv), [[0.5, 0.0], [2.0, -3.0], [0.0, 0.0]]);
}

#[test]
fn a_fourth_number_is_neither_a_divisor_nor_a_colour() {
    assert_eq!(load("v 2 4 6 2"), load("v 2 4 6"));
}

#[test]
fn vertex_colours_run_to_1_or_to_255_and_tint_white() {
    for colours in [["1.001 0.2 0", "0 0 0.4 1"], ["255 51 0", "0 0 102 255"]] {
        let [first, third] = colours;
        let model = load(format!("v 0 0 0 {first}\nv 1 0 0\nv 0 1 0 {third}\nv 1 1 0\nf 3 1 2 4"));
        let colour_at = |position| {
            model.colours[positions(&model).iter().position(|&p| p == position).unwrap()]
        };
        assert_eq!(colour_at([0.0, 0.0, 0.0]), [1.0, 0.2, 0.0]);
        assert_eq!(colour_at([0.0, 1.0, 0.0]), [0.0, 0.0, 0.4]);
        assert_eq!(colour_at([1.0, 0.0, 0.0]), [1.0; 3]);
        assert_eq!(model.materials[0].diffuse, [1.0; 3]);
    }
    assert!(load(CORNERS).colours.is_empty());
}

#[test]
fn a_model_far_from_the_origin_keeps_its_detail() {
    let unused = "v 0 0 0";
    let model =
        load(format!("v 500000 4500000.03125 20\nv 500001 4500000.09375 20\n{unused}\nl 1 2"));
    assert_eq!(model.origin, [500_000.5, 4_500_000.062_5, 20.0]);
    assert_eq!(positions(&model), [[-0.5, -0.03125, 0.0], [0.5, 0.03125, 0.0]]);
}

#[test]
fn a_model_near_the_origin_keeps_its_coordinates() {
    let model = load("v 100 0 0\nv 101 0 0");
    assert_eq!((model.origin, model.vertices[0].position), ([0.0; 3], [100.0, 0.0, 0.0]));
}

#[test]
fn lines_are_cut_into_segments_and_points_are_listed() {
    let part = &load(format!("{CORNERS}vt 0 0\nl 1 2 3 1\nl 2 1\np 3 1\np -2")).parts[0];
    assert_eq!(part.lines, [[0, 1], [1, 2], [2, 0], [1, 0]]);
    assert_eq!(part.points, [2, 0, 1]);
    assert!(part.triangles.is_empty());
}

#[test]
fn vertices_alone_are_a_point_cloud_with_their_normals() {
    let model = load("v 1 2 3\nvn 1 0 0\nv 4 5 6\nvn 0 1 0");
    assert_eq!(model.parts[0].points, [0, 1]);
    assert_eq!(model.vertices[1].normal, [0.0, 1.0, 0.0]);
    assert_eq!(load("v 1 2 3").vertices[0].normal, [0.0; 3]);
}

#[test]
fn an_element_with_too_few_corners_is_skipped_with_a_warning() {
    let model = try_load(format!("{CORNERS}f 1 2 3\nf 3 1\nl 2\nf\nf 2 3 1")).unwrap();
    assert_eq!(model.parts[0].triangles, [[0, 1, 2], [1, 2, 0]]);
    assert_eq!(warnings(&model), ["model.obj:5: too few corners; skipped"]);
}
