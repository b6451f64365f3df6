//! Errors and warnings.

use std::fs;

use tempfile::tempdir;

use crate::{SAMPLE, file_names, folder_with, rastrum};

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
        (SAMPLE, "-o out.png --msaa 2", "--msaa"),
        (SAMPLE, "-o out.png --light 0,0,0", "--light"),
        (SAMPLE, "-o out.png --light 0,1,0:reach=2", "colour, strength"),
        (SAMPLE, "-o out.png --spot-light 1,2,3:at=1,2,3", "aims at"),
        (SAMPLE, &format!("-o out.png {}", "--point-light 0,9,0 ".repeat(9)), "9 lights"),
        (SAMPLE, "-o out.png --texture gone.png", "gone.png"),
        (SAMPLE, "-o out.jpg --background transparent", "JPEG"),
        (SAMPLE, "-o out.png --threads 0", "--threads"),
        (SAMPLE, "bad.obj -o out.png", "bad.obj:4"),
        (SAMPLE, "-o out.png --rle", "--rle"),
        (SAMPLE, "-o out.png --turntable 0", "--turntable"),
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
fn a_model_too_large_or_small_for_floats_is_refused() {
    let folder = tempdir().unwrap();
    for (obj, message) in [
        ("v 0 0 0\nv 1e25 0 0\nv 0 1 0\nf 1 2 3\n", "1.0e25 across"),
        ("v 0 0 0\nv 1e-25 0 0\nv 0 1e-25 0\nf 1 2 3\n", "1.0e-25 across"),
    ] {
        fs::write(folder.path().join("a.obj"), obj).unwrap();
        let output = rastrum(&folder, "render", "a.obj", "-o out.png --size 9x9");
        let printed = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{printed}");
        assert!(printed.contains("a.obj") && printed.contains(message), "{printed}");
    }
}

#[test]
fn strict_makes_a_warning_fail_every_command_that_loads() {
    let folder = folder_with(&[("a.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")]);
    for (command, flags) in [
        ("render", "-o out.png --size 9x9"),
        ("bench", "-o out.png --size 9x9"),
        ("bake", "-o out.rs"),
        ("info", ""),
        ("view", ""),
    ] {
        let before = file_names(folder.path());
        let output = rastrum(&folder, command, "a.obj", &format!("{flags} --strict"));
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(1), "{command}");
        assert!(printed.contains("gone.mtl") && printed.contains("--strict"), "{printed}");
        assert_eq!(file_names(folder.path()), before);
        assert!(command == "view" || rastrum(&folder, command, "a.obj", flags).status.success());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_view_says_so_and_points_to_render() {
    let output = rastrum(&tempdir().unwrap(), "view", SAMPLE, "");
    let printed = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(printed.starts_with("error: no display") && printed.contains("rastrum render"));
    assert!(!printed.contains(".rs:"), "{printed}");
}
