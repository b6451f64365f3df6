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

/// A model's triangles for `bevy_mikktspace`, and the tangents that it gives their corners.
struct Reference(Vec<[rastrum::Vertex; 3]>, Vec<[f32; 4]>);

impl bevy_mikktspace::Geometry for Reference {
    fn num_faces(&self) -> usize {
        self.0.len()
    }
    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }
    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0[face][corner].position
    }
    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0[face][corner].normal
    }
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        self.0[face][corner].uv
    }
    fn set_tangent(
        &mut self,
        space: Option<bevy_mikktspace::TangentSpace>,
        face: usize,
        corner: usize,
    ) {
        self.1[3 * face + corner] = space.unwrap().tangent_encoded();
    }
}

#[test]
fn on_a_rough_sheet_with_folded_texture_coordinates_tangents_are_those_of_mikktspace() {
    let noise = |seed: u32| (seed.wrapping_mul(2_654_435_761) >> 24) as f32 / 256.0;
    let mut obj = "s 1\n".to_owned();
    for (at, x, y) in (0..400).map(|at| (at, (at % 20) as f32, (at / 20) as f32)) {
        let (u, v) = ((x - 9.0).abs() + 0.4 * noise(at * at), y + 0.4 * noise(at * 7));
        obj += &format!("v {x} {y} {}\nvt {u} {v}\n", noise(at * at * at));
        if x > 0.0 && y > 0.0 {
            obj += "f -22/-22 -21/-21 -1/-1\nf -22/-22 -1/-1 -2/-2\n";
        }
    }
    let mut model = load(obj);
    let mut reference = Reference(crate::triangles(&model), vec![[0.0; 4]; 19 * 19 * 6]);
    bevy_mikktspace::generate_tangents(&mut reference).unwrap();
    model.generate_tangents().unwrap();
    for (own, wanted) in corner_tangents(&model).iter().zip(&reference.1) {
        assert!(
            (0..4).all(|axis| (own[axis] - wanted[axis]).abs() < 1e-4),
            "{own:?} is not {wanted:?}"
        );
    }
}

/// A search from each corner through its neighbours would take hours, or overflow the stack.
#[test]
fn a_fan_of_100_000_triangles_gets_its_tangents_with_or_without_area() {
    for height in [1, 0] {
        let mut obj = format!("v 0 {height} 0\nvt 0 1\nvn 0 0 1\nv 0 0 0\nvt 0 0\n");
        obj.extend(
            (1..=100_000).map(|x| format!("v {x} 0 0\nvt {x} 0\nf 1/1/1 -2/-2/1 -1/-1/1\n")),
        );
        let mut model = load(obj);
        model.generate_tangents().unwrap();
        assert_eq!(model.tangents.len(), 100_002);
        assert!(model.tangents.iter().all(|&[x, ..]| x > 0.999));
    }
}
