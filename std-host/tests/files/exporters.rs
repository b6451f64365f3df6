//! What exporters mean by what they write in a material library.

use rastrum::{Cause, Material, Model, Picture, PictureFormat};

use crate::{CORNERS, encode, load_with, swatch};

const BLENDER: &str = "# Blender 4.2.0 MTL File: 'None'\n";

/// A triangle in each of these materials. `a.png` is red, and `n.png` holds normals.
fn load_materials(heading: &str, materials: &[&str]) -> Model {
    let (mut obj, mut mtl) = (format!("mtllib m.mtl\n{CORNERS}"), heading.to_owned());
    for (number, statements) in materials.iter().enumerate() {
        obj += &format!("usemtl m{number}\nf 1 2 3\n");
        mtl += &format!("newmtl m{number}\n{statements}\n");
    }
    let normals = Picture::from_fn(2, 2, |_, _| [128, 128, 255, 255]).unwrap();
    let normals = encode(&normals, PictureFormat::Png);
    load_with(obj, &[("m.mtl", mtl.as_bytes()), ("a.png", &swatch(200)), ("n.png", &normals)])
}

#[track_caller]
fn material(heading: &str, statements: &str) -> Material {
    let mut model = load_materials(heading, &[statements]);
    assert_eq!(model.warnings, []);
    model.materials.remove(0)
}

#[test]
fn d_0_is_opaque_only_where_every_material_has_it() {
    let opacities =
        |model: &Model| model.materials.iter().map(|own| own.opacity).collect::<Vec<_>>();
    let model = load_materials("", &["d 0", "d 0"]);
    assert_eq!(
        (opacities(&model), &model.warnings[0].cause),
        (vec![1.0; 2], &Cause::InvisibleModel)
    );
    assert_eq!(opacities(&load_materials("", &["d 0", "d 0.5"])), [0.0, 0.5]);
}

#[test]
fn illum_0_is_lit_only_where_every_material_has_it_and_none_a_texture() {
    for (other, wanted) in [("illum 0", 1), ("illum 2", 0), ("illum 0\nmap_Kd a.png", 0)] {
        assert_eq!(load_materials("", &["illum 0", other]).materials[0].illum, wanted, "{other}");
    }
}

#[test]
fn zero_never_cancels_the_map_beside_it() {
    let zeros = "Kd 0 0 0\nKs 0 0 0\nKe 0 0 0\nNs 0\nd 0";
    let maps = ["Kd", "Ks", "Ke", "Ns", "d"].map(|name| format!("\nmap_{name} a.png")).concat();
    let m = material("", &format!("{zeros}{maps}"));
    assert_eq!(([m.diffuse, m.specular, m.emission], m.opacity), ([[1.0; 3]; 3], 1.0));
    assert!(m.shininess >= 1.0 && m.shininess_map.is_some());
}

#[test]
fn a_metallic_map_is_no_mirror() {
    for (heading, statements, is_mirror) in [
        (BLENDER, "refl a.png\nillum 3", false),
        (BLENDER, "map_refl a.png\nillum 3", false),
        (BLENDER, "refl -type sphere a.png", true),
        ("", "map_refl a.png\nillum 2", false),
        ("", "map_refl a.png\nillum 3", true),
        ("", "refl a.png", true),
    ] {
        assert_eq!(
            material(heading, statements).reflection_map.is_some(),
            is_mirror,
            "{statements}"
        );
    }
}

#[test]
fn a_metallic_value_is_no_ambient_colour() {
    assert_eq!(material(BLENDER, "Ka 0.4 0.4 0.4").ambient, None);
    assert_eq!(material("", "Ka 0.4 0.4 0.4\nillum 3").ambient, None);
    assert_eq!(material("", "Ka 0.4 0.4 0.4\nillum 2").ambient, Some([0.4; 3]));
    assert_eq!(material(BLENDER, "Ka 0.4 0.2 0.1").ambient, Some([0.4, 0.2, 0.1]));
}

#[test]
fn map_ns_is_roughness_from_blender_or_without_ns() {
    for (heading, more, is_roughness) in
        [(BLENDER, "Ns 250", true), ("", "", true), ("", "Ns 250", false)]
    {
        let m = material(heading, &format!("map_Ns a.png\n{more}"));
        assert_eq!(
            (m.roughness_map.is_some(), m.shininess_map.is_none()),
            (is_roughness, is_roughness)
        );
    }
}

#[test]
fn displacement_may_hold_normals_and_is_relative_without_a_range() {
    let m = material("", "map_Disp n.png");
    assert!(m.normal_map.is_some() && m.displacement_map.is_none());
    assert!(material("", "disp a.png").relative_displacement);
    assert!(!material("", "disp -mm 0 1 a.png").relative_displacement);
}
