//! Both sides of a face, and the light on them.

use crate::{assert_shows, folder_with, from_front, letters, render, square_with};

const CORNERS: &str = "mtllib a.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvn 0 0 1\nvn 0 0 -1\n";
const PAINTS: &str = "newmtl r\nKd 1 0 0\nnewmtl g\nKd 0 1 0";

#[test]
fn a_face_is_lit_whatever_its_winding_and_normals() {
    for (order, normal) in
        [[1, 2, 3, 4], [4, 3, 2, 1]].into_iter().flat_map(|own| [(own, 1), (own, 2)])
    {
        let face = order.map(|corner| format!(" {corner}//{normal}")).concat();
        let folder =
            folder_with(&[("a.obj", &format!("{CORNERS}usemtl r\nf{face}")), ("a.mtl", PAINTS)]);
        for shading in ["flat", "gouraud", "phong"] {
            let flags = format!("--ambient 0 --light 0,3,4 --shading {shading}");
            assert_shows(from_front(&folder, 3, &flags).pixels()[1], [0.8, 0.0, 0.0]);
        }
    }
}

#[test]
fn normals_that_lie_almost_in_a_face_point_to_the_same_side_as_most_others() {
    // The middle square's normal leans just past it, and towards the light.
    let squares = "v -9 -1 0\nv -9 1 0\nv 9 -1 0\nv 9 1 0\nvn 0 24 -7\nusemtl r";
    for order in [[0, 1, 2, 3], [3, 2, 1, 0]] {
        let faces =
            [([1, 2, 3, 4], 3), ([5, 1, 4, 6], 1), ([2, 7, 8, 3], 1)].map(|(at, normal)| {
                format!("\nf{}", order.map(|corner| format!(" {}//{normal}", at[corner])).concat())
            });
        let obj = format!("{CORNERS}{squares}{}", faces.concat());
        let folder = folder_with(&[("a.obj", &obj), ("a.mtl", PAINTS)]);
        let picture = from_front(&folder, 3, "--ambient 0 --light 0,1,0 --shading gouraud");
        assert_shows(picture.pixels()[4], [0.96, 0.0, 0.0]);
    }
}

#[test]
fn where_both_sides_coincide_the_front_wins() {
    let (front, back) = ("usemtl r\nf 1 2 3 4\n", "usemtl g\nf 4 3 2 1\n");
    for faces in [[front, back], [back, front]] {
        let folder =
            folder_with(&[("a.obj", &format!("{CORNERS}{}", faces.concat())), ("a.mtl", PAINTS)]);
        for (view, shown, hidden) in
            [("35,25", 'r', 'g'), ("-140,40", 'g', 'r'), ("70,5 --ortho", 'r', 'g')]
        {
            let picture =
                render(&folder, "a.obj", &format!("--size 90 --shading unlit --view {view}"));
            let seen = letters(&picture).concat();
            assert!(seen.contains(shown) && !seen.contains(hidden), "{view}");
        }
    }
}

#[test]
fn ns_0_is_matte() {
    let folder = square_with("", "Kd 0.5 0 0\nKs 1 1 1\nNs 0");
    assert_shows(from_front(&folder, 3, "--ambient 0 --light 0,0,1").pixels()[4], [0.5, 0.0, 0.0]);
}

#[test]
fn an_explicit_shading_lights_even_an_unlit_material() {
    let folder = square_with("usemtl b\nv 9 9 0\nf 3 5 4", "Kd 1 0 0\nillum 0\nnewmtl b");
    for (flags, red) in [("", 1.0), ("--shading phong", 0.8)] {
        let picture = from_front(&folder, 3, &format!("--ambient 0 --light 0,3,4 {flags}"));
        assert_shows(picture.pixels()[7], [red, 0.0, 0.0]);
    }
}
