//! Tangents, against the directions in which `u` and `v` grow.

use rastrum::Model;
use rastrum::math::Vec3;

use crate::soundness::assert_sound;
use crate::{CORNERS, load};

/// Two squares side by side that face +Z, with these `u` from left to right.
fn strip([left, middle, right]: [u8; 3]) -> Model {
    let corners = "v -1 0 0\nv 0 0 0\nv 1 0 0\nv -1 1 0\nv 0 1 0\nv 1 1 0";
    let uvs = [0, 1].map(|v| format!("vt {left} {v}\nvt {middle} {v}\nvt {right} {v}\n")).concat();
    let mut model = load(format!("{corners}\n{uvs}f 1/1 2/2 5/5 4/4\nf 2/2 3/3 6/6 5/5"));
    assert!(model.tangents.is_empty() && model.vertices.len() == 6);
    model.generate_tangents().unwrap();
    assert_sound(&model);
    model
}

fn corner_tangents(model: &Model) -> Vec<[f32; 4]> {
    let corners = model.parts.iter().flat_map(|part| part.triangles.as_flattened());
    corners.map(|&index| model.tangents[index as usize]).collect()
}

#[test]
fn vertices_whose_tangents_agree_stay_whole() {
    assert_eq!(strip([0, 1, 2]).tangents, [[1.0, 0.0, 0.0, 1.0]; 6]);
}

#[test]
fn a_mirrored_texture_splits_its_vertices_and_turns_tangent_and_sign() {
    let model = strip([1, 0, 1]);
    assert_eq!(model.vertices.len(), 8);
    let [mirrored, plain] = [[[-1.0, 0.0, 0.0, -1.0]; 6], [[1.0, 0.0, 0.0, 1.0]; 6]];
    assert_eq!(corner_tangents(&model), [mirrored, plain].concat());
}

#[test]
fn on_a_cylinder_tangents_follow_the_circle() {
    let angle = |step: u8| f32::from(step) * 0.3;
    let mut obj = String::new();
    for (step, y) in (0..9).flat_map(|step| [(step, 0), (step, 1)]) {
        let (x, z) = angle(step).sin_cos();
        obj += &format!("v {x} {y} {z}\nvn {x} 0 {z}\nvt {step} {y}\n");
        if step > 0 && y == 1 {
            obj += "f -4/-4/-4 -2/-2/-2 -1/-1/-1 -3/-3/-3\n";
        }
    }
    let mut model = load(obj);
    model.generate_tangents().unwrap();
    assert_eq!(model.tangents.len(), 18);
    for (vertex, &[x, y, z, sign]) in model.vertices.iter().zip(&model.tangents) {
        let bitangent = Vec3::from(vertex.normal).cross(Vec3::new(x, y, z)) * sign;
        assert!((bitangent - Vec3::new(0.0, 1.0, 0.0)).length() < 1e-5, "{bitangent:?}");
    }
}

#[test]
fn without_texture_coordinates_or_area_tangents_still_lie_across_the_normals() {
    for faces in ["v 0 0 1\nf 1 3 4\nf 2 3 4\nl 1 2", "f 1 1 2\nf 1 2 3", "p 1 2 3"] {
        let mut model = load(format!("{CORNERS}{faces}"));
        model.generate_tangents().unwrap();
        assert_eq!(model.tangents.len(), model.vertices.len());
        for (vertex, &[x, y, z, _]) in model.vertices.iter().zip(&model.tangents) {
            let tangent = Vec3::new(x, y, z);
            assert!(
                (tangent.length() - 1.0).abs() + tangent.dot(vertex.normal.into()).abs() < 1e-5
            );
        }
    }
}
