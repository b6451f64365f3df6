//! Runs each program, and looks at what it writes.

use std::fs;
use std::process::Command;

use rastrum::Picture;
use tempfile::{TempDir, tempdir};

fn run(program: &str) -> TempDir {
    let folder = tempdir().unwrap();
    let square = "v -1 -1 0 1 0 0\nv 1 -1 0 1 0 0\nv 1 1 0 1 0 0\nv -1 1 0 1 0 0\nf 1 2 3 4";
    fs::write(folder.path().join("model.obj"), square).unwrap();
    assert!(Command::new(program).current_dir(&folder).status().unwrap().success());
    folder
}

/// The pixels in the top left corner and in the middle.
fn corner_and_middle(program: &str) -> [[u8; 4]; 2] {
    let picture = Picture::load(run(program).path().join("out.png")).unwrap();
    let middle = picture.height() / 2 * picture.width() + picture.width() / 2;
    [picture.pixels()[0], picture.pixels()[middle as usize]]
}

#[test]
fn the_triangle_mixes_its_corners_colours() {
    // That pixel's centre is at (1, -1) / 256, where the weights are 0.2488, 0.2537 and 0.4976.
    assert_eq!(corner_and_middle(env!("CARGO_BIN_EXE_triangle"))[1], [63, 65, 127, 255]);
}

#[test]
fn the_readme_shows_that_program() {
    let (_, program) = include_str!("../src/bin/triangle.rs").split_once("\n\n").unwrap();
    assert!(include_str!("../../../README.md").contains(program));
}

#[test]
fn the_glam_camera_sees_the_middle_of_the_near_face() {
    let wanted = [[0, 0, 0, 255], [85, 85, 85, 255]];
    assert_eq!(corner_and_middle(env!("CARGO_BIN_EXE_glam_shader")), wanted);
}

#[test]
fn bgra_is_written_and_its_padding_is_not() {
    let bytes = fs::read(run(env!("CARGO_BIN_EXE_padded_bgra")).path().join("out.bgra")).unwrap();
    let (blue, orange) = ([255, 0, 0, 255], [0, 102, 255, 255]);
    let rows = [[blue; 5], [blue, orange, orange, orange, blue], [blue; 5]];
    assert_eq!(bytes, rows.map(|row| [row.as_flattened(), &[0xee; 3]].concat()).concat());
}

#[test]
fn the_model_is_framed_and_lit() {
    let [corner, middle] = corner_and_middle(env!("CARGO_BIN_EXE_model"));
    assert!(corner == [28, 32, 42, 255] && middle[0] > middle[1].saturating_add(100), "{middle:?}");
}
