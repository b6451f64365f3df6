//! The `rastrum` command, as a user runs it.

#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use rastrum::Picture;
use rastrum::lanes::Simd;
use tempfile::{TempDir, tempdir};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/sample.obj");

/// Runs the command in `folder`. `flags` are split at spaces.
fn rastrum(folder: &TempDir, command: &str, model: &str, flags: &str) -> Output {
    let mut rastrum = Command::new(env!("CARGO_BIN_EXE_rastrum"));
    rastrum.current_dir(folder).args([command, model]).args(flags.split(' ')).output().unwrap()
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

#[test]
fn with_no_flags_the_sample_is_centred_whole_large_and_lit() {
    let picture = render(&tempdir().unwrap(), SAMPLE, "");
    let (size, background) = ([picture.width(), picture.height()], picture.pixels()[0]);
    let model: Vec<_> =
        (0..).zip(picture.pixels()).filter(|&(_, &own)| own != background).collect();
    let margins = [0, 1].map(|axis| {
        let places = model.iter().map(|(at, _)| [at % size[0], at / size[0]][axis]);
        let (before, after) =
            (places.clone().min().unwrap(), size[axis] - 1 - places.max().unwrap());
        assert!(before > 0 && before.abs_diff(after) < size[axis] / 10, "{before} and {after}");
        f64::from(before + after) / f64::from(size[axis])
    });
    assert!(margins[0].min(margins[1]) < 0.2, "{margins:?}");
    let brightest = |pixel: &[u8; 4]| pixel[..3].iter().copied().max().unwrap();
    let lit = model.iter().filter(|(_, pixel)| brightest(pixel) > 100).count();
    assert!(lit > model.len() / 2, "{lit} of {}", model.len());
}

#[test]
fn the_camera_and_light_flags_give_the_formulas_picture() {
    let folder = tempdir().unwrap();
    let quad = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";
    fs::write(folder.path().join("a.obj"), quad).unwrap();
    fs::write(folder.path().join("a.mtl"), "newmtl a\nKd 1 0.5 0\nillum 1\n").unwrap();
    let flags = "--size 4x4 --eye 0,0,1 --target 0,0,0 --fov 90 --background 1,2,3";
    let picture = render(&folder, "a.obj", &format!("{flags} --light 0,4,3 --ambient 0.2"));
    // The quad is the upper right quarter, and has 0.2 + 3/5 of its colour.
    let (lit, behind) = ([204, 102, 0, 255], [1, 2, 3, 255]);
    let (upper, lower) = ([behind, behind, lit, lit], [behind; 4]);
    assert_eq!(picture.pixels(), [upper, upper, lower, lower].as_flattened());
}

#[test]
fn threads_and_instruction_sets_do_not_change_the_picture() {
    let folder = tempdir().unwrap();
    for look in ["phong --filter trilinear", "gouraud --filter bilinear", "unlit --filter nearest"]
    {
        let with = |simd: &str, threads: usize| {
            let flags =
                format!("--size 200x150 --shading {look} --simd {simd} --threads {threads}");
            render(&folder, SAMPLE, &flags)
        };
        let wanted = with("auto", 1);
        for (simd, threads) in Simd::available().zip(2..) {
            assert!(with(simd.name(), threads).pixels() == wanted.pixels(), "{look}, {simd:?}");
        }
    }
}

#[test]
fn bench_prints_one_json_object_and_draws_what_render_does() {
    let folder = tempdir().unwrap();
    let flags = "--size 90x70 --frames 4 --threads 3 --simd scalar --json -o bench.png";
    let printed = succeeded(rastrum(&folder, "bench", SAMPLE, flags));
    let report: serde_json::Value = serde_json::from_str(&printed).unwrap();
    let times = report["frame_ms"].as_array().unwrap();
    assert_eq!(times.iter().filter(|time| time.is_f64()).count(), 4);
    assert_eq!((&report["simd"], &report["threads"]), (&"scalar".into(), &3.into()));
    let last = Picture::load(folder.path().join("bench.png")).unwrap();
    assert!(last.pixels() == render(&folder, SAMPLE, "--size 90x70").pixels());
}

#[test]
fn bad_input_prints_its_cause_fails_and_leaves_the_output_as_it_was() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("bad.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n").unwrap();
    fs::write(folder.path().join("out.png"), "precious").unwrap();
    for (model, flags, cause) in [
        ("missing.obj", "-o out.png", "missing.obj"),
        ("bad.obj", "-o out.png", "bad.obj:4"),
        (SAMPLE, "-o out.png --size 16385x1", "16384"),
        (SAMPLE, "-o out.png --size 0x9", "--size"),
        (SAMPLE, "-o out.png --eye nan,0,0", "finite"),
        (SAMPLE, "-o out.png --eye 1,2,3 --target 1,2,3", "the same point"),
        (SAMPLE, "-o out.png --near 5 --far 2", "--near"),
        (SAMPLE, "-o out.png --fov 180", "--fov"),
        (SAMPLE, "-o out.png --threads 0", "--threads"),
        (SAMPLE, "-o out.xyz", "out.xyz"),
        (SAMPLE, "-o nowhere/out.png --size 9x9", "nowhere"),
    ] {
        for command in ["render", "bench"] {
            let output = rastrum(&folder, command, model, flags);
            let printed = String::from_utf8_lossy(&output.stderr);
            assert!(matches!(output.status.code(), Some(1 | 2)), "{flags}: {}", output.status);
            assert!(
                printed.starts_with("error: ") && printed.contains(cause),
                "{flags}: {printed}"
            );
            assert_eq!(fs::read(folder.path().join("out.png")).unwrap(), b"precious");
            assert_eq!(file_names(folder.path()), ["bad.obj", "out.png"]);
        }
    }
}

#[test]
fn a_picture_that_would_lack_something_says_so() {
    let folder = tempdir().unwrap();
    for (obj, status, message) in [
        ("v 0 0 0\nv 1 0 0\nl 1 2\n", 0, "lines and points are not drawn"),
        ("v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nf 1 2 3\n", 0, "vertex colours"),
        ("v 0 0 0\nv 1e25 0 0\nv 0 1 0\nf 1 2 3\n", 1, "1.0e25 across"),
        ("v 0 0 0\nv 1e-25 0 0\nv 0 1e-25 0\nf 1 2 3\n", 1, "1.0e-25 across"),
    ] {
        fs::write(folder.path().join("a.obj"), obj).unwrap();
        let output = rastrum(&folder, "render", "a.obj", "-o out.png --size 9x9");
        let printed = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{printed}");
        assert!(printed.contains("a.obj") && printed.contains(message), "{printed}");
    }
}
