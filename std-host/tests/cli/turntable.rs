//! `rastrum render --turntable`.

use std::fs::{self, File};

use rastrum::Picture;
use tempfile::{TempDir, tempdir};

use crate::{SAMPLE, file_names, folder_with, letters, rastrum, succeeded};

fn frames(folder: &TempDir, model: &str, count: usize, flags: &str) -> Vec<Picture> {
    succeeded(rastrum(folder, "render", model, &format!("-o f.png --turntable {count} {flags}")));
    let load = |number| Picture::load(folder.path().join(format!("f-{number:04}.png"))).unwrap();
    (1..=count).map(load).collect()
}

#[test]
fn the_model_turns_counter_clockwise_under_a_light_that_stays() {
    // A red side faces +Z and a green one -X. Each is full only while it faces the light.
    let corners = "v 7 -1 1\nv 9 -1 1\nv 9 1 1\nv 7 1 1\nv 7 -1 -1\nv 7 1 -1";
    let folder = folder_with(&[
        ("a.obj", &format!("mtllib a.mtl\n{corners}\nusemtl r\nf 1 2 3 4\nusemtl g\nf 5 1 4 6")),
        ("a.mtl", "newmtl r\nKd 1 0 0\nnewmtl g\nKd 0 1 0"),
    ]);
    let flags = "--size 1x1 --msaa 1 --view 0,0 --light 0,0,1 --ambient 0 --cull back";
    let seen: Vec<_> = frames(&folder, "a.obj", 4, flags).iter().flat_map(letters).collect();
    assert_eq!(seen, ["r", "g", ".", "."]);
}

#[test]
fn the_model_stays_within_every_frame() {
    let folder = tempdir().unwrap();
    for flags in ["--size 40x60 --view 90,10", "--size 40x60 --view 90,10 --ortho"] {
        let mut widest = 0;
        for frame in frames(&folder, SAMPLE, 12, flags) {
            let model = (0..).zip(frame.pixels()).filter(|&(_, own)| *own != frame.pixels()[0]);
            for (x, y) in model.map(|(at, _)| (at % 40, at / 40)) {
                assert!((1..39).contains(&x) && (1..59).contains(&y), "{flags}");
                widest = widest.max(x);
            }
        }
        assert!(widest > 34, "{flags}: {widest}");
    }
}

#[test]
fn a_gif_loops_through_the_same_frames_at_the_rate_asked_for() {
    let folder = tempdir().unwrap();
    succeeded(rastrum(&folder, "render", SAMPLE, "-o a.gif --turntable 3 --fps 30 --size 90x70"));
    let mut gif = gif::Decoder::new(File::open(folder.path().join("a.gif")).unwrap()).unwrap();
    let palette: Vec<[u8; 3]> = gif.global_palette().unwrap().as_chunks().0.to_vec();
    let mut delays = Vec::new();
    for wanted in frames(&folder, SAMPLE, 3, "--size 90x70") {
        let frame = gif.read_next_frame().unwrap().unwrap();
        let found: Vec<_> = frame.buffer.iter().map(|&index| palette[usize::from(index)]).collect();
        assert_eq!(found[0], wanted.pixels()[0][..3], "the background is exact");
        let channels = found.iter().zip(wanted.pixels()).flat_map(|(a, b)| a.iter().zip(b));
        let error: usize = channels.map(|(a, b)| usize::from(a.abs_diff(*b)).pow(2)).sum();
        assert!(error < 90 * 70 * 3 * 6, "below 40 dB: {error}");
        delays.push(frame.delay);
    }
    assert!(gif.read_next_frame().unwrap().is_none());
    assert_eq!((delays, gif.repeat()), (vec![3, 3, 4], gif::Repeat::Infinite));
}

#[test]
fn if_one_frame_cannot_be_written_none_is() {
    let folder = folder_with(&[("f-0001.png", "precious")]);
    fs::create_dir(folder.path().join("f-0003.png")).unwrap();
    let output = rastrum(&folder, "render", SAMPLE, "-o f.png --turntable 4 --size 9x9");
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("error: f-0003.png"));
    assert_eq!(file_names(folder.path()), ["f-0001.png", "f-0003.png"]);
    assert_eq!(fs::read(folder.path().join("f-0001.png")).unwrap(), b"precious");
}

#[test]
#[cfg(unix)]
#[allow(unsafe_code)]
fn an_interrupted_turntable_leaves_nothing_behind() {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Command, Stdio};
    for (output, signal) in
        [("f.png", libc::SIGINT), ("f.gif", libc::SIGTERM), ("f.png", libc::SIGHUP)]
    {
        let folder = tempdir().unwrap();
        let mut command = crate::program(&folder);
        command.args(["render", SAMPLE, "--turntable", "9999", "-o", output]);
        // The tests may run under `nohup`, or in the background, with the signal ignored.
        let reset = move || {
            // SAFETY: the default action runs no code of ours.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
            Ok(())
        };
        // SAFETY: `signal` may be called between `fork` and `exec`.
        unsafe { command.pre_exec(reset) };
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        while file_names(folder.path()).is_empty() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap();
        let ended = child.wait_with_output().unwrap();
        assert!(String::from_utf8_lossy(&ended.stderr).contains("interrupted"));
        assert_eq!(ended.status.signal(), Some(signal));
        assert_eq!(file_names(folder.path()), [""; 0]);
    }
}
