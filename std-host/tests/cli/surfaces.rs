//! Samples, transparency, lines, points, vertex colours, and pictures of data.

use crate::{assert_shows, folder_with, from_front, letters, render, square_with};

const HALF: &str = "mtllib a.mtl\nusemtl a\nv -1 -1 0\nv 0 -1 0\nv 0 1 0\nv -1 1 0\nf 1 2 3 4";

#[test]
fn a_half_covered_pixel_is_half_as_bright_or_half_opaque() {
    let folder = folder_with(&[("a.obj", HALF), ("a.mtl", "newmtl a\nKd 1 0 0")]);
    assert_shows(from_front(&folder, 1, "--shading unlit").pixels()[0], [0.5, 0.0, 0.0]);
    let flags =
        "--eye 0,0,1 --target 0,0,0 --fov 90 --size 3x1 --shading unlit --background transparent";
    assert_eq!(render(&folder, "a.obj", flags).pixels(), [[0; 4], [255, 0, 0, 128], [0; 4]]);
}

#[test]
fn translucent_faces_blend_from_back_to_front_in_any_order_of_the_file() {
    let layer = |name: &str, z: f32| {
        format!("usemtl {name}\nv -9 -9 {z}\nv 9 -9 {z}\nv 0 9 {z}\nf -3 -2 -1\n")
    };
    let [near, middle, far] = [layer("red", 0.0), layer("green", -1.0), layer("blue", -2.0)];
    let mtl = "newmtl red\nKd 1 0 0\nd 0.5\nnewmtl green\nKd 0 1 0\nTr 0.5\nnewmtl blue\nKd 0 0 1";
    for obj in [format!("{near}{middle}{far}"), format!("{far}{middle}{near}")] {
        let folder = folder_with(&[("a.obj", &format!("mtllib a.mtl\n{obj}")), ("a.mtl", mtl)]);
        assert_shows(from_front(&folder, 1, "--shading unlit").pixels()[0], [0.5, 0.25, 0.25]);
    }
}

#[test]
fn lines_points_and_a_point_cloud_show_their_vertex_colours() {
    let vertices = "v -1 0.75 0 1 0 0\nv 1 0.75 0 1 0 0\nv 0.25 -0.25 0 0 1 0\n";
    let white = ("a.mtl", "newmtl a\nKd 1 1 1");
    let obj = format!("mtllib a.mtl\nusemtl a\n{vertices}l 1 2\np 3");
    let picture = from_front(&folder_with(&[("a.obj", &obj), white]), 4, "--point-size 1");
    assert_eq!(letters(&picture), ["rrrr", "....", "..g.", "...."]);

    let cloud = folder_with(&[("a.obj", "v -0.5 0.5 0 1 0 0\nv 0.5 -0.5 0 0 0 1")]);
    assert_eq!(letters(&from_front(&cloud, 4, "")), ["rr..", "rr..", "..bb", "..bb"]);
}

#[test]
fn depth_normals_and_ids_have_their_stated_encodings() {
    let folder = square_with("", "Kd 0.2 0.3 0.4");
    let shown = |kind| from_front(&folder, 1, &format!("--output-kind {kind}")).pixels()[0];
    assert_shows(shown("depth"), [(9.0 - 1.0) / (9.0 - 0.1); 3]);
    assert_shows(shown("normals"), [0.5, 0.5, 1.0]);
    assert_eq!(shown("ids"), [128, 0, 0, 255]);
}
