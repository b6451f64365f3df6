//! Where a picture goes, and what it may never replace.

use std::fs;

use rastrum::Picture;

use crate::maps::save;
use crate::{file_names, program, rastrum, render, square_with};

#[test]
fn no_command_replaces_a_file_that_it_has_read() {
    let folder = square_with("", "map_Kd t.png\nbump f-0002.png");
    let names = ["t.png", "f-0002.png", "flag.png", "sky.png"];
    names.iter().for_each(|name| save(&folder, name, 1, &[[9; 4]]));
    let contents = || names.map(|name| fs::read(folder.path().join(name)).unwrap());
    let before = contents();
    for (command, flags) in [
        ("render", "-o t.png"),
        ("bench", "-o ./t.png"),
        ("render", "-o f.png --turntable 3"),
        ("render", "-o flag.png --texture flag.png"),
        ("render", "-o sky.png --environment sky.png"),
        ("render", "-o a.obj --format png"),
        ("render", "-o a.mtl --format gif --turntable 2"),
    ] {
        let output = rastrum(&folder, command, "a.obj", flags);
        let printed = String::from_utf8_lossy(&output.stderr);
        assert!(
            !output.status.success() && printed.contains("one of the inputs"),
            "{flags}: {printed}"
        );
        assert!(contents() == before && file_names(folder.path()).len() == 6);
    }
}

#[test]
fn format_lets_the_output_have_any_name_or_be_the_standard_output() {
    let folder = square_with("", "");
    let wanted = render(&folder, "a.obj", "--size 7x7");
    let piped = rastrum(&folder, "render", "a.obj", "--size 7 -o - --format png").stdout;
    assert!(piped.starts_with(b"\x89PNG"));
    assert_eq!(Picture::from_bytes("-", &piped).unwrap(), wanted);
    rastrum(&folder, "render", "a.obj", "--size 7 -o thumb.jpg --format png");
    assert_eq!(fs::read(folder.path().join("thumb.jpg")).unwrap(), piped);
}

#[test]
fn a_warning_that_cannot_be_written_does_not_lose_the_picture() {
    let folder = square_with("", "map_Kd gone.png");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = program(&folder);
    let status = command.args(["render", "a.obj", "--size=7", "-oa.png"]).stderr(writer).status();
    assert!(status.unwrap().success());
    assert_eq!(Picture::load(folder.path().join("a.png")).unwrap().width(), 7);
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_an_error_that_names_the_picture() {
    let folder = square_with("", "map_Kd big.tga");
    // Runs of 128 black pixels, for a picture of 1 GiB.
    let header = [0, 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 64, 0, 64, 8, 0];
    fs::write(folder.path().join("big.tga"), [&header[..], &[0xff, 0].repeat(1 << 21)].concat())
        .unwrap();
    let limited = |arguments: &str| {
        let script = format!("ulimit -v 700000; exec \"$0\" {arguments}");
        let mut shell = std::process::Command::new("sh");
        shell
            .current_dir(&folder)
            .args(["-c", &script, env!("CARGO_BIN_EXE_rastrum")])
            .output()
            .unwrap()
    };
    let output = limited("render a.obj -o a.png --threads 1");
    let printed = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), &*printed), (Some(1), "error: big.tga: out of memory\n"));
    assert!(crate::succeeded(limited("info a.obj")).contains("16384 x 16384"));
}
