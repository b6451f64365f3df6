//! `rastrum bake`, as a user runs it.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::Command;

const WIDE: &str = "v 0 0 0\nv 50000 0 0\nv 0 1 0\nf 1 2 3\n";

/// Whether it succeeded, and its messages.
fn bake(folder: &Path, model: impl AsRef<OsStr>, flags: &str) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rastrum"));
    command.current_dir(folder).arg("bake").arg(model).args(flags.split(' '));
    let output = command.output().unwrap();
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_failure_says_what_to_do_and_leaves_every_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, obj) = (folder.path(), format!("{WIDE}p 1\n"));
    fs::write(folder.join("wide.obj"), &obj).unwrap();
    fs::write(folder.join("old.rs"), "old").unwrap();
    for (flags, advice) in [
        ("-o old.rs --fixed", "reaches 50000.0, but these numbers allow ±4096.0; add --normalise"),
        ("-o old.rs --strict", "not baked: points"),
        ("-o old.rs --max-texture-size 0", "--max-texture-size"),
        ("-o wide.obj", "end its name in .rs"),
        ("-o missing/new.rs", "its folder does not exist"),
    ] {
        let (succeeded, messages) = bake(folder, "wide.obj", flags);
        assert!(!succeeded && messages.contains(advice), "{flags}: {messages}");
    }
    assert_eq!(fs::read_to_string(folder.join("old.rs")).unwrap(), "old");
    assert_eq!(fs::read_to_string(folder.join("wide.obj")).unwrap(), obj);
    assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
}

#[test]
fn the_flags_are_the_options_of_the_library() {
    let (folder, sample) = (
        tempfile::tempdir().unwrap(),
        concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/sample.obj"),
    );
    let flags = "-o new.rs --fixed --compact --normalise --cluster-size 20 --texels grey \
                 --max-texture-size 16 --no-mipmaps --strict";
    let (succeeded, messages) = bake(folder.path(), sample, flags);
    assert!(succeeded && messages.ends_with("textures 256\n"), "{messages}");
    let options = crate::options(|o| {
        (o.fixed, o.compact, o.normalise, o.mipmaps) = (true, true, true, false);
        (o.cluster_size, o.max_texture_size) = (20.try_into().unwrap(), 16.try_into().unwrap());
        o.texels = rastrum::bake::Texels::Grey;
    });
    let model = rastrum::Model::load(sample).unwrap();
    let expected = rastrum::bake::Baked::new("sample.obj", &model, &options).unwrap().to_string();
    assert!(fs::read_to_string(folder.path().join("new.rs")).unwrap() == expected);
}

#[test]
fn the_firmware_flag_stands_for_others_and_gives_way_to_them() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("m.mtl"), "newmtl m\nmap_Kd m.png\n").unwrap();
    rastrum::Picture::from_fn(64, 64, |_, _| [255; 4])
        .unwrap()
        .save(folder.path().join("m.png"))
        .unwrap();
    let with =
        |flags| baked_source(folder.path(), &format!("mtllib m.mtl\nusemtl m\n{WIDE}"), flags);
    assert!(with("--firmware") == with("--fixed --compact --normalise --texels auto --no-mipmaps"));
    assert!(
        with("--firmware --mipmaps --texels grey")
            == with("--fixed --compact --normalise --texels grey")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_are_not_utf8_stay_text() {
    use std::os::unix::ffi::OsStrExt;

    let (folder, name) = (tempfile::tempdir().unwrap(), OsStr::from_bytes(b"a\xff\n\".obj"));
    fs::write(folder.path().join(name), [b"usemtl b\xfe\"\n", WIDE.as_bytes()].concat()).unwrap();
    let (succeeded, messages) = bake(folder.path(), name, "-o new.rs");
    assert!(succeeded, "{messages}");
    let source = fs::read_to_string(folder.path().join("new.rs")).unwrap();
    assert!(source.contains(r#"Model::new("a\u{fffd}\n\".obj", "#), "{source}");
    assert!(source.contains(r#" "b\u{fffd}\"","#), "{source}");
}

fn baked_source(folder: &Path, obj: &str, flags: &str) -> String {
    fs::write(folder.join("model.obj"), obj).unwrap();
    let (succeeded, messages) = bake(folder, "model.obj", format!("-o new.rs {flags}").trim());
    assert!(succeeded, "{messages}");
    fs::read_to_string(folder.join("new.rs")).unwrap()
}

#[test]
fn a_model_with_z_up_bakes_as_its_twin_with_y_up() {
    let folder = tempfile::tempdir().unwrap();
    let with_z = "v 1 2 3\nv 4 6 5\nv 9 7 8\nvn 1 2 -2\nf 1//1 2//1 3//1\n";
    let with_y = "v 1 3 -2\nv 4 5 -6\nv 9 8 -7\nvn 1 -2 -2\nf 1//1 2//1 3//1\n";
    let expected = baked_source(folder.path(), with_y, "");
    assert_eq!(baked_source(folder.path(), with_z, "--up z"), expected);
    assert_ne!(baked_source(folder.path(), with_z, ""), expected);
}

#[test]
fn of_a_winding_and_a_normal_that_disagree_the_inward_one_is_turned() {
    let folder = tempfile::tempdir().unwrap();
    let tetrahedron = |normals: i32, is_mirrored: bool| {
        let mut obj = String::new();
        for [x, y, z] in [[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]] {
            obj += &format!("v {x} {y} {z}\nvn {} {} {}\n", x * normals, y * normals, z * normals);
        }
        for [a, b, c] in [[1, 2, 3], [1, 4, 2], [1, 3, 4], [2, 4, 3]] {
            let [b, c] = if is_mirrored { [c, b] } else { [b, c] };
            obj += &format!("f {a}//{a} {b}//{b} {c}//{c}\n");
        }
        baked_source(folder.path(), &obj, "")
    };
    assert_eq!(tetrahedron(1, true), tetrahedron(1, false));
    assert_eq!(tetrahedron(-1, false), tetrahedron(1, false));
    // Both point inwards, as in a room.
    assert_ne!(tetrahedron(-1, true), tetrahedron(1, false));
}

#[test]
fn ignored_alpha_bakes_as_an_opaque_picture() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("m.mtl"), "newmtl m\nmap_Kd m.png\n").unwrap();
    let with_alpha = |alpha: u8, flags: &str| {
        let mut picture = rastrum::Picture::new(2, 1).unwrap();
        picture.pixels_mut().copy_from_slice(&[[10, 20, 30, 255], [40, 50, 60, alpha]]);
        picture.save(folder.path().join("m.png")).unwrap();
        baked_source(folder.path(), &format!("mtllib m.mtl\nusemtl m\n{WIDE}"), flags)
    };
    let opaque = with_alpha(255, "--texels rgba8");
    assert_eq!(with_alpha(0, "--texels rgba8 --ignore-alpha"), opaque);
    assert_ne!(with_alpha(0, "--texels rgba8"), opaque);
}
