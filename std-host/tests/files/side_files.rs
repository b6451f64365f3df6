//! Libraries and maps are found from the names that other machines gave them.

use rastrum::{Cause, MemoryFiles, Model};

use crate::{load_with, swatch, warnings};

const TWO_MATERIALS: &str = "v 0 0 0\nusemtl a\np 1\nusemtl b\np 1\n";

/// Which of `paths` is read for a map that `models/lib/m.mtl` calls `name`.
#[track_caller]
fn found<'a>(name: &str, paths: &[&'a str]) -> &'a str {
    let library = ("models/lib/m.mtl", format!("newmtl m\nmap_Kd {name}").into_bytes());
    let pictures = (0..).zip(paths).map(|(red, &path)| (path, swatch(red)));
    let files = MemoryFiles::from_iter(pictures.chain([library]));
    let obj = b"mtllib lib\\m.mtl\nusemtl m\nv 0 0 0";
    let model = Model::from_bytes("models/model.obj", obj, &files).unwrap();
    assert_eq!(model.warnings, []);
    paths[usize::from(model.pictures[0].pixels()[0][0])]
}

#[test]
fn a_map_is_relative_to_its_library_or_else_to_the_model() {
    assert_eq!(found("t.png", &["models/t.png", "models/lib/t.png"]), "models/lib/t.png");
    assert_eq!(found("t.png", &["t.png", "models/t.png"]), "models/t.png");
    assert_eq!(found("../../t.png", &["models/t.png", "t.png"]), "t.png");
}

#[test]
fn a_map_may_be_named_with_blanks_quotes_backslashes_or_another_case() {
    let paths = ["models/lib/Öl - 2.png", "models/lib/my maps/Öl - 2.png"];
    for name in ["my maps/Öl - 2.png", r#"".\my maps\\Öl - 2.png""#, "My Maps/öL - 2.PNG"] {
        assert_eq!(found(name, &paths), paths[1]);
    }
}

#[test]
fn the_exact_case_wins() {
    let paths = ["models/lib/T.png", "models/lib/t.png"];
    assert_eq!([found("T.png", &paths), found("t.png", &paths)], paths);
}

#[test]
fn a_foreign_path_falls_back_to_its_longest_tail() {
    let paths = ["models/lib/t.png", "models/lib/maps/t.png"];
    assert_eq!(found(r"C:\My Scene\maps\t.png", &paths), paths[1]);
    assert_eq!(found("/home/someone/a/b/c/d/t.png", &paths), paths[0]);
}

#[test]
fn a_line_names_one_library_with_blanks_or_several() {
    let (a, b, both) = (&b"newmtl a"[..], &b"newmtl b"[..], &b"newmtl a\nnewmtl b"[..]);
    let files = [("my a.mtl", a), ("b.mtl", b), ("scene.obj copy.mtl", both)];
    for names in ["scene.obj copy.mtl", "my a.mtl b.mtl", r#""my a.mtl" "B.MTL""#] {
        assert_eq!(load_with(format!("mtllib {names}\n{TWO_MATERIALS}"), &files).warnings, []);
    }
}

#[test]
fn the_last_name_of_a_list_is_not_taken_for_the_whole_line() {
    let files = [("lib/a.mtl", &b"newmtl a"[..]), ("lib/b.mtl", b"newmtl b"), ("b.mtl", b"")];
    assert_eq!(
        load_with(format!("mtllib lib/a.mtl lib/b.mtl\n{TWO_MATERIALS}"), &files).warnings,
        []
    );
}

#[test]
fn a_missing_or_broken_library_is_named_and_loses_no_other() {
    let files = [("m.mtl", &b"newmtl a\nnewmtl b"[..]), ("zip.mtl", b"PK\x03\x04\0\0\0")];
    let model = load_with(format!("mtllib gone.mtl zip.mtl m.mtl\n{TWO_MATERIALS}"), &files);
    let expected = [
        "model.obj:1: cannot find `gone.mtl`",
        "zip.mtl: this is ZIP data; convert or unpack it to OBJ first",
    ];
    assert_eq!(warnings(&model), expected);
}

#[test]
fn a_missing_or_broken_map_is_named_once_and_the_colour_stays() {
    let mtl = b"newmtl a\nKd 0.5\nmap_Kd gone.png\nbump bad.png\nnewmtl b\nbump bad.png";
    let files = [("m.mtl", &mtl[..]), ("bad.png", b"<html>")];
    let model = load_with(format!("mtllib m.mtl\n{TWO_MATERIALS}"), &files);
    let expected =
        ["m.mtl:3: cannot find `gone.png`", "bad.png: not a picture in any known format"];
    assert_eq!(warnings(&model), expected);
    assert_eq!(model.materials[0].diffuse, [0.5; 3]);
    assert!(model.materials.iter().all(|material| material.maps().next().is_none()));
}

#[test]
fn a_picture_is_decoded_once_however_it_is_spelled() {
    let mtl = b"newmtl a\nmap_Kd t.png\nbump u.png\nnewmtl b\nmap_Kd ./x/../t.png\nbump T.PNG";
    let files = [("m.mtl", &mtl[..]), ("t.png", &swatch(1)), ("u.png", &swatch(2))];
    let model = load_with(format!("mtllib m.mtl\n{TWO_MATERIALS}"), &files);
    let maps = model.materials.iter().flat_map(|material| material.maps());
    assert_eq!(maps.map(|(_, map)| map.picture).collect::<Vec<_>>(), [0, 1, 0, 0]);
    assert_eq!(model.pictures.len(), 2);
}

#[test]
fn a_git_lfs_pointer_in_place_of_a_side_file_is_named() {
    let pointer = &b"version https://git-lfs.github.com/spec/v1\n"[..];
    let files = [("a.mtl", pointer), ("b.mtl", b"newmtl m\nmap_Kd t.tga"), ("t.tga", pointer)];
    let model = load_with("mtllib a.mtl b.mtl\nusemtl m\nv 0 0 0", &files);
    let causes: Vec<_> = model.warnings.into_iter().map(|warning| warning.cause).collect();
    assert_eq!(causes, [Cause::LfsPointer, Cause::LfsPointer]);
}

#[test]
fn a_backslash_may_escape_a_blank_in_a_name() {
    let files = [
        ("my paint.mtl", &b"newmtl a\nmap_Kd old\\ oak.png\nnewmtl b"[..]),
        ("old oak.png", &swatch(7)),
    ];
    let model = load_with(format!("mtllib my\\ paint.mtl\n{TWO_MATERIALS}"), &files);
    assert_eq!((warnings(&model), model.pictures[0].pixels()[0][0]), (vec![], 7));
}
