//! Views of large, odd and turned scenes.

use tempfile::TempDir;

use crate::{folder_with, from_front, letters, rastrum, render, square_with};

/// A red square of one unit, lying at `height` over a green ground of ten kilometres.
fn over_ground(height: f64) -> TempDir {
    let square = |reach: f64, y: f64| {
        let corners = [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];
        corners.map(|(x, z)| format!("v {} {y} {}\n", x * reach, z * reach)).concat()
            + "f -4 -3 -2 -1\n"
    };
    let obj =
        format!("mtllib a.mtl\nusemtl g\n{}usemtl r\n{}", square(5e3, 0.0), square(0.5, height));
    folder_with(&[
        ("a.obj", &obj),
        ("a.mtl", "newmtl r\nKd 1 0 0\nillum 1\nnewmtl g\nKd 0 1 0\nillum 1"),
    ])
}

#[test]
fn within_a_large_scene_what_is_close_is_whole_and_in_order() {
    let flags = "--size 64 --shading unlit --eye 0,0.6,1.5 --target 0,0,0 --fov 60";
    let folder = over_ground(0.005);
    let plain = letters(&render(&folder, "a.obj", flags));
    assert_eq!(plain, letters(&render(&folder, "a.obj", &format!("{flags} --near 0.1"))));
    assert!(plain[32].contains(&"r".repeat(30)) && plain[63] == "g".repeat(64), "{plain:#?}");
}

#[test]
fn a_shadow_on_a_large_ground_is_as_sharp_as_the_view() {
    // From above, 4 units wide. The shadow lies beside the square, from x = 0.75 to 1.75.
    let flags = "--size 64 --eye 0,2,0 --target 0,0,0 --fov 90 --shadows --light -5,1,0:strength=9 --ambient 0";
    let row = &letters(&render(&over_ground(0.25), "a.obj", flags))[32];
    assert_eq!((&row[42..43], &row[45..59], &row[61..]), ("g", &*".".repeat(14), "ggg"), "{row}");
}

#[test]
fn extreme_planes_and_a_lone_point_are_drawn() {
    let folder = square_with("", "Kd 1 0 0");
    for flags in
        ["--ortho --far inf", "--far inf", "--near 1e-30", "--near 1e-30 --far inf --shadows"]
    {
        let picture =
            render(&folder, "a.obj", &format!("--size 3 --view 0,0 --light 0,0,1 {flags}"));
        assert_eq!(&letters(&picture)[1][1..2], "r", "{flags}");
    }
    for (point, flags) in [("0 0 0", ""), ("1e6 -7 3", ""), ("1 2 3", "--ortho")] {
        let folder = folder_with(&[("a.obj", &format!("v {point} 1 0 0"))]);
        let picture = render(&folder, "a.obj", &format!("--size 4 --shading unlit {flags}"));
        assert_eq!(letters(&picture), ["....", ".rr.", ".rr.", "...."], "{point}");
    }
}

#[test]
fn a_picture_in_which_nothing_shows_gets_a_warning_with_the_cause() {
    for (more, flags, cause) in [
        ("", "--eye 0,0,1 --target 0,0,2", "outside the camera's view"),
        ("", "--eye 0,0,5 --far 2", "beyond the far one"),
        ("", "--view 180,0 --cull back", "culled"),
        ("", "--view 90,0 --ortho", "edge on"),
        ("v 1e7 0 0\nv 1e7 1 0\nv 1e7 0 1\nf 5 6 7", "", "stray vertex"),
        ("", "--background 255,0,0 --shading unlit", "background's colour"),
    ] {
        let folder = square_with(more, "Kd 1 0 0");
        let output = rastrum(&folder, "render", "a.obj", &format!("-o a.png --size 50 {flags}"));
        let printed = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && printed.starts_with("warning:"), "{flags}: {printed}");
        assert!(printed.contains(cause), "{flags}: {printed}");
    }
    from_front(&square_with("", ""), 1, "--strict");
}

#[test]
fn up_names_the_axis_that_a_model_stands_on() {
    let tetrahedron = |turn: fn([i8; 3]) -> [i8; 3]| {
        let corners = [[0, 0, 0], [3, 0, 0], [0, 2, 0], [0, 0, 1]].map(turn);
        let lines = corners.map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat();
        folder_with(&[("a.obj", &(lines + "f 2 3 4\nf 1 3 2\nf 1 2 4\nf 1 4 3"))])
    };
    let upright = render(&tetrahedron(|point| point), "a.obj", "--size 40");
    let turned = render(&tetrahedron(|[x, y, z]| [x, -z, y]), "a.obj", "--size 40 --up z");
    let differing =
        upright.pixels().iter().zip(turned.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 1);
    assert!(differing.count() < 4);
    assert_ne!(upright, render(&tetrahedron(|point| point), "a.obj", "--size 40 --up -y"));
}
