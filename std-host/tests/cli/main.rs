//! The `rastrum` command, as a user runs it.

#![cfg(feature = "cli")]

mod camera;
mod cut_outs;
mod faults;
mod help;
mod info;
mod lights;
mod maps;
mod outputs;
mod pictures;
mod sides;
mod surfaces;
mod turntable;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use rastrum::Picture;
use tempfile::{TempDir, tempdir};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/sample.obj");

/// Runs the command in `folder`. `flags` are split at spaces.
fn rastrum(folder: &TempDir, command: &str, model: &str, flags: &str) -> Output {
    program(folder).args([command, model]).args(flags.split_whitespace()).output().unwrap()
}

/// The command, in `folder` and with no display.
fn program(folder: &TempDir) -> Command {
    let mut program = Command::new(env!("CARGO_BIN_EXE_rastrum"));
    program.current_dir(folder);
    program.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    program
}

#[track_caller]
fn succeeded(output: Output) -> String {
    assert_eq!(
        (output.status.code(), String::from_utf8_lossy(&output.stderr)),
        (Some(0), "".into())
    );
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn render(folder: &TempDir, model: &str, flags: &str) -> Picture {
    succeeded(rastrum(folder, "render", model, format!("-o out.tga {flags}").trim()));
    Picture::load(folder.path().join("out.tga")).unwrap()
}

fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|own| own.unwrap().file_name().display().to_string()).collect();
    names.sort();
    names
}

/// A new folder with these files in it.
fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// A letter for each pixel, and a string for each row: the first of red, green and blue that is full.
fn letters(picture: &Picture) -> Vec<String> {
    let letter = |pixel: &[u8; 4]| "rgb".chars().zip(*pixel).find(|own| own.1 == 255);
    let rows = picture.pixels().chunks(picture.width() as usize);
    rows.map(|row| row.iter().map(|pixel| letter(pixel).map_or('.', |own| own.0)).collect())
        .collect()
}

/// A square in the plane z = 0 that fills the view of [`FRONT`], with the material `a`.
const SQUARE: &str = "mtllib a.mtl\nusemtl a\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0
vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";
const FRONT: &str = "--eye 0,0,1 --target 0,0,0 --fov 90 --near 0.1 --far 9 --background 0,0,0";

/// A folder with `a.obj`, which is [`SQUARE`] and more, and `a.mtl`, which starts its material.
fn square_with(more: &str, material: &str) -> TempDir {
    folder_with(&[
        ("a.obj", &format!("{SQUARE}{more}")),
        ("a.mtl", &format!("newmtl a\n{material}")),
    ])
}

/// Draws `a.obj` from [`FRONT`], `side` pixels each way.
#[track_caller]
fn from_front(folder: &TempDir, side: u32, flags: &str) -> Picture {
    render(folder, "a.obj", &format!("{FRONT} --size {side}x{side} {flags}"))
}

/// Holds a pixel's red, green and blue to within a level and a half of shares from 0 to 1.
#[track_caller]
fn assert_shows(pixel: [u8; 4], wanted: [f64; 3]) {
    let is_near = |(level, share): (u8, f64)| (f64::from(level) - share * 255.0).abs() < 1.5;
    assert!(pixel.into_iter().zip(wanted).all(is_near), "{pixel:?} is not {wanted:?}");
}
