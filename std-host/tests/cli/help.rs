//! `--help` and completions.

use tempfile::tempdir;

use crate::{folder_with, program, rastrum, succeeded};

#[test]
fn every_example_in_the_help_runs() {
    let triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
    let models = ["teapot.obj", "room.obj", "chair.obj", "part.obj"];
    let folder = folder_with(&models.map(|name| (name, triangle)));
    ["frames", "src"]
        .iter()
        .for_each(|name| std::fs::create_dir(folder.path().join(name)).unwrap());
    for name in ["paint.png", "dents.png", "sky.jpg"] {
        rastrum::Picture::new(2, 2).unwrap().save(folder.path().join(name)).unwrap();
    }
    for command in ["", "render", "info", "bench", "bake"] {
        let help = succeeded(
            program(&folder).args(command.split_whitespace()).arg("--help").output().unwrap(),
        );
        let (_, examples) = help.split_once("Examples:\n").unwrap();
        for example in examples.lines().filter(|line| !line.contains("rastrum view")) {
            let words = example.split_whitespace().skip(1).take_while(|word| !"|>".contains(word));
            // Fewer frames, for speed.
            let words = words.map(|word| if word.parse::<u8>().is_ok() { "2" } else { word });
            let output = program(&folder).args(words).output().unwrap();
            assert!(output.status.success(), "{example}: {output:?}");
        }
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = succeeded(rastrum(&tempdir().unwrap(), "completions", shell, ""));
        assert!(
            ["view", "turntable", "strict"].iter().all(|word| script.contains(word)),
            "{shell}"
        );
    }
}
