//! One model made of several.

use rastrum::Model;

use crate::soundness::assert_sound;
use crate::{CORNERS, load, load_with, swatch};

#[test]
fn an_appended_model_keeps_every_map_and_element_of_its_own() {
    let plain = "map_Ka map_Kd map_Ks map_Ke map_Ns map_d bump norm disp refl".split(' ');
    let cube =
        "right left top bottom front back".split(' ').map(|f| format!("refl -type cube_{f}"));
    let maps: String = plain.map(String::from).chain(cube).map(|map| map + " a.png\n").collect();
    let mut whole = Model::default();
    for red in [1, 2] {
        let mtl = format!("newmtl m\n{maps}");
        let obj = format!("mtllib m.mtl\nusemtl m\n{CORNERS}f 1 2 3\nl 1 2\np 3");
        whole.append(load_with(obj, &[("m.mtl", mtl.as_bytes()), ("a.png", &swatch(red))]));
    }
    assert_sound(&whole);
    for (part, red) in whole.parts.iter().zip([1, 2]) {
        let maps = whole.materials[part.material].maps();
        let reds: Vec<_> =
            maps.map(|(_, map)| whole.pictures[map.picture].pixels()[0][0]).collect();
        assert_eq!(reds, [red; 16]);
    }
}

#[test]
fn a_model_without_colours_is_white_beside_one_with_them() {
    let mut whole = load("v 0 0 0");
    whole.generate_tangents().unwrap();
    whole.append(load("v 1 0 0 1 0 0"));
    whole.append(load("v 2 0 0"));
    assert_eq!(whole.colours, [[1.0; 3], [1.0, 0.0, 0.0], [1.0; 3]]);
    assert!(whole.tangents.is_empty());
}
