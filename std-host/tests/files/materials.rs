//! The statements of MTL files, and how faces come by their materials.

use rastrum::{Channel, Map, Material, Model};

use crate::{CORNERS, load_with, swatch, warnings};

/// A triangle in a material with these statements. `a.png` and `2 b.png` lie beside it.
fn load_statements(statements: &str) -> Model {
    let mtl = format!("newmtl m\n{statements}");
    let files = [("m.mtl", mtl.as_bytes()), ("a.png", &swatch(1)), ("2 b.png", &swatch(2))];
    load_with(format!("mtllib m.mtl\nusemtl m\n{CORNERS}f 1 2 3"), &files)
}

#[track_caller]
fn material(statements: &str) -> Material {
    let mut model = load_statements(statements);
    assert_eq!(model.warnings, []);
    model.materials.remove(0)
}

#[track_caller]
fn map(text: &str) -> Map {
    material(&format!("map_Kd {text}")).diffuse_map.unwrap()
}

/// The red of each part's material.
fn reds(model: &Model) -> Vec<f32> {
    model.parts.iter().map(|part| model.materials[part.material].diffuse[0]).collect()
}

#[test]
fn each_statement_sets_its_own_property() {
    let m = material("Ka 1 2 3\nKd 4 5 6\nKs 7 8 9\nKe 0.5\nNs 10\nd 0.25\nillum 1\nNi 1.5\nKdx 0");
    assert_eq!(m.ambient, Some([1.0, 2.0, 3.0]));
    assert_eq!([m.diffuse, m.specular, m.emission], [[4.0, 5.0, 6.0], [7.0, 8.0, 9.0], [0.5; 3]]);
    assert_eq!((m.shininess, m.opacity, m.illum, &*m.name), (10.0, 0.25, 1, "m"));
    assert_eq!(material("").ambient, None);
}

#[test]
fn each_map_statement_sets_its_own_map() {
    let plain = ["map_Ka", "map_Kd", "map_Ks", "map_Ke", "map_Ns", "map_d", "bump", "norm", "disp"];
    let others = [("refl -type sphere", "refl"), ("map_Bump", "bump"), ("MAP_KD", "map_Kd")];
    for (statement, keyword) in plain.map(|keyword| (keyword, keyword)).into_iter().chain(others) {
        let material = material(&format!("{statement} a.png"));
        assert_eq!(material.maps().map(|(keyword, _)| keyword).collect::<Vec<_>>(), [keyword]);
    }
}

#[test]
fn d_wins_over_tr_which_is_its_complement() {
    for text in ["Tr 0.75", "d 0.25\nTr 1", "Tr 0\nd 0.25", "d -halo 0.25"] {
        assert_eq!(material(text).opacity, 0.25, "{text}");
    }
}

#[test]
fn tr_1_alone_is_opaque_with_a_warning() {
    let model = load_statements("Tr 1");
    assert_eq!(model.materials[0].opacity, 1.0);
    assert_eq!(warnings(&model), ["m.mtl:2: `Tr 1` would be invisible; taken as opaque"]);
}

#[test]
fn a_map_is_not_darkened_by_a_colour_that_is_absent_or_a_placeholder() {
    assert_eq!(material("map_Kd a.png").diffuse, [1.0; 3]);
    assert_eq!(material("Kd 0 0 0\nmap_Kd a.png").diffuse, [1.0; 3]);
    assert_eq!(material("Kd 0.5\nmap_Kd a.png").diffuse, [0.5; 3]);
    assert_eq!(material("Kd 0 0 0").diffuse, [0.0; 3]);
    assert_eq!(material("map_Ks a.png").specular, [1.0; 3]);
    assert_eq!(material("map_Ke a.png").emission, [1.0; 3]);
}

#[test]
fn a_broken_statement_is_a_warning_and_the_rest_stands() {
    let model = load_statements("Kd 0,5 0,5 0,5\nKs 1 1\nNs nan\nmap_Kd -s a.png\nd 0.5");
    let lines: Vec<_> = model.warnings.iter().map(|warning| warning.line).collect();
    assert_eq!(lines, [2, 3, 4, 5].map(Some));
    assert_eq!(model.materials[0], material("d 0.5"));
}

#[test]
fn a_face_of_a_cube_map_is_not_taken_for_a_sphere_map() {
    let model = load_statements("refl -type cube_top a.png");
    assert_eq!((&model.materials[0].reflection_map, model.warnings.len()), (&None, 1));
    assert_eq!(warnings(&model), ["m.mtl:2: the cube map has no `refl -type cube_right`; skipped"]);
}

#[test]
fn a_cube_map_has_its_faces_in_one_order_and_only_if_it_has_all() {
    let faces = [("top", 9), ("back", 6), ("TOP", 3), ("left", 2), ("front", 5), ("bottom", 4)];
    let five =
        faces.map(|(face, mark)| format!("refl -type cube_{face} -bm {mark} a.png\n")).concat();
    let cube = material(&format!("{five}refl a.png -type cube_right")).reflection_cube.unwrap();
    assert_eq!(cube.map(|face| face.bump_multiplier), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    let model = load_statements(&format!("{five}refl -type cube_right gone.png"));
    assert_eq!((model.materials[0].maps().count(), model.warnings.len()), (0, 1));
}

#[test]
fn a_map_without_a_file_is_no_map() {
    for text in ["map_Kd", "map_Kd -bm 1", "map_Kd \"\"", "map_Kd .", "map_Kd # none"] {
        assert_eq!(material(text), material(""));
    }
}

#[test]
fn map_options_are_read_before_or_after_the_name() {
    let options = "-s 2 3 4 -o -0.5 -clamp on -bm 5 -mm 6 7 -imfchan m -t 0 0 -blendu off";
    for text in [format!("{options} a.png"), format!("\"a.png\" {options} # note")] {
        let map = map(&text);
        assert_eq!((map.scale, map.offset, map.clamp), ([2.0, 3.0], [-0.5, 0.0], true));
        assert_eq!((map.bump_multiplier, map.base, map.gain), (5.0, 6.0, 7.0));
        assert_eq!((map.channel, &*map.name), (Some(Channel::Alpha), "a.png"));
    }
    assert_eq!(map("-clamp off -s 1 a.png"), map("a.png"));
}

#[test]
fn a_name_that_starts_with_a_number_follows_a_full_option() {
    assert_eq!(map("-o 0 0 0 2 b.png").name, "2 b.png");
}

#[test]
fn there_is_one_part_for_each_material_that_is_used() {
    let mtl = b"newmtl a\nKd 0.1\nnewmtl b\nKd 0.2\nnewmtl idle\nmap_Kd gone.png";
    let faces = "usemtl idle\nusemtl b\nf 1 2 3\nusemtl a\nf 1 2 3\nusemtl b\ng next\nf 2 3 1";
    let model = load_with(format!("{CORNERS}{faces}\nmtllib m.mtl"), &[("m.mtl", mtl)]);
    assert_eq!(reds(&model), [0.2, 0.1]);
    assert_eq!(model.parts[0].triangles, [[0, 1, 2], [1, 2, 0]]);
    assert_eq!((model.materials.len(), model.warnings.len()), (2, 0));
}

#[test]
fn names_that_differ_in_any_byte_are_different_materials() {
    let pairs: [[&[u8]; 2]; 5] = [
        [b"old oak", b"old ash"],
        [b"Material #25", b"Material #26"],
        [b"Colour #ff8000", b"Colour #ff8001"],
        [b"a#b", b"a#c"],
        [b"bois_\xe9", b"bois_\xe8"],
    ];
    for [a, b] in pairs {
        let mtl = [b"newmtl ", a, b"\nKd 0.1\nnewmtl \"", b, b"\"\nKd 0.2"].concat();
        let obj = [b"mtllib m.mtl\nv 0 0 0\nusemtl ", a, b"\np 1\nusemtl ", b, b"\np 1"].concat();
        assert_eq!(reds(&load_with(obj, &[("m.mtl", &mtl)])), [0.1, 0.2]);
    }
}

#[test]
fn a_missing_or_empty_name_gives_the_default_material() {
    let obj =
        "mtllib m.mtl\nv 0 0 0\nusemtl a\np 1\nusemtl\np 1\nusemtl (null)\np 1\nusemtl b\np 1";
    let model = load_with(obj, &[("m.mtl", b"newmtl a\nKd 0.1")]);
    assert_eq!(reds(&model), [0.1, 0.8, 0.8]);
    assert_eq!(warnings(&model), ["model.obj:9: material `b` is not defined; using the default"]);
}

#[test]
fn the_first_definition_of_a_name_stands() {
    let files = [("a.mtl", &b"newmtl m\nKd 0.1"[..]), ("b.mtl", b"newmtl m\nKd 0.2")];
    assert_eq!(reds(&load_with("mtllib a.mtl b.mtl\nusemtl m\nv 0 0 0", &files)), [0.1]);
}
