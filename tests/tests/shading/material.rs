//! The material shader's options, but for its maps.

use glam::{DMat3, DMat4, DVec3, DVec4};
use rastrum_core::lanes::Scalar;
use rastrum_core::shading::{Fog, LightModel, MaterialShader, MaterialVertex, VertexColour};
use rastrum_tests::nearest;

use crate::numbers::{mat4, rgba, vec3};
use crate::picture::*;
use crate::reference::{Lamps, Paint};

in_both_scalars! {
    each_pixel_is_lit_where_the_mesh_is_placed,
    per_vertex_shading_interpolates_the_light_of_the_corners,
    back_faces_are_lit_as_their_fronts_unless_lighting_is_two_sided,
    face_normals_need_no_normals_and_survive_a_mirror,
    unlit_vertex_colours_need_no_normals,
    fog_thickens_with_distance_from_the_viewer,
}

pub const EYE: DVec3 = DVec3::new(0.9, -0.6, 2.6);

pub fn to_clip(eye: DVec3) -> DMat4 {
    perspective() * view_from(eye)
}

pub fn shader<S: Scalar>(lamps: &Lamps, to_clip: DMat4) -> MaterialShader<'static, S> {
    MaterialShader::new(mat4(to_clip), lamps.lighting(), Paint::FRONT.material())
}

pub fn flat_square<S: Scalar>() -> [MaterialVertex<S>; 6] {
    square(|corner| vertex(corner, DVec3::Z).into())
}

pub fn bulge(point: DVec3) -> DVec3 {
    point * 0.3 + DVec3::Z
}

pub fn bulging_square<S: Scalar>() -> [MaterialVertex<S>; 6] {
    square(|corner| vertex(corner, bulge(corner)).into())
}

fn each_pixel_is_lit_where_the_mesh_is_placed<S: Scalar>() {
    let to_world = DMat4::from_translation(DVec3::new(0.1, 0.0, -0.2))
        * DMat4::from_rotation_z(0.4)
        * DMat4::from_scale(DVec3::new(1.2, 0.8, 0.7));
    let (to_clip, normals) = (to_clip(EYE) * to_world, DMat3::from_mat4(to_world).inverse());
    for model in [LightModel::BlinnPhong, LightModel::Phong, LightModel::HalfLambert] {
        let lamps = Lamps { model, ..Lamps::studio(EYE) };
        let shader = shader::<S>(&lamps, to_clip).with_placement(mat4(to_world));
        draw(shader, &bulging_square()).assert_square(to_clip, 1.0, "placed", |point| {
            let normal = (normals.transpose() * bulge(point)).normalize();
            lamps.colour(&Paint::FRONT, to_world.transform_point3(point), normal)
        });
    }
}

fn per_vertex_shading_interpolates_the_light_of_the_corners<S: Scalar>() {
    for (side, paint) in [(1.0, Paint::FRONT), (-1.0, Paint::BACK)] {
        let (lamps, to_clip) = (Lamps::studio(EYE * side), to_clip(EYE * side));
        let lighting = lamps.lighting::<S>().with_two_sided(true);
        let shader = MaterialShader::new(mat4(to_clip), lighting, Paint::FRONT.material());
        let picture =
            draw(shader.with_back(Paint::BACK.material()).per_vertex(), &bulging_square());
        picture.assert_square(to_clip, 1.0, "per vertex", |point| {
            interpolate(point, |at| lamps.colour(&paint, at, bulge(at).normalize() * side))
        });
    }
}

fn back_faces_are_lit_as_their_fronts_unless_lighting_is_two_sided<S: Scalar>() {
    let (lamps, to_clip) = (Lamps::studio(-EYE), to_clip(-EYE));
    for (two_sided, paint, normal) in [(false, Paint::FRONT, 1.0), (true, Paint::BACK, -1.0)] {
        let lighting = lamps.lighting::<S>().with_two_sided(two_sided);
        let shader = MaterialShader::new(mat4(to_clip), lighting, Paint::FRONT.material());
        let shader = shader.with_back(Paint::BACK.material());
        for face_normals in [false, true] {
            let picture = draw(shader.with_face_normals(face_normals), &flat_square());
            let wanted = |point| lamps.colour(&paint, point, DVec3::Z * normal);
            picture.assert_square(to_clip, 1.0, "from behind", wanted);
        }
    }
}

fn face_normals_need_no_normals_and_survive_a_mirror<S: Scalar>() {
    let lamps = Lamps::studio(EYE);
    for mirror in [1.0, -1.0] {
        let to_clip = DMat4::from_scale(DVec3::new(mirror, 1.0, 1.0)) * to_clip(EYE);
        let mut vertices = square(|corner| vertex::<S>(corner, DVec3::ZERO).into());
        if mirror < 0.0 {
            vertices.reverse();
        }
        let picture = draw(shader(&lamps, to_clip).with_face_normals(true), &vertices);
        let wanted = |point| lamps.colour(&Paint::FRONT, point, DVec3::Z);
        picture.assert_square(to_clip, 1.0, "flat", wanted);
    }
}

fn unlit_vertex_colours_need_no_normals<S: Scalar>() {
    let lamps = Lamps { model: LightModel::Unlit, ..Lamps::studio(EYE) };
    let colour = |point| uv_of(point).extend(0.5).extend(0.75);
    let vertices = square(|at| (vertex::<S>(at, DVec3::ZERO), rgba(colour(at))).into());
    let Paint { diffuse, opacity, emission, .. } = Paint::FRONT;
    let shader = shader(&lamps, to_clip(EYE));
    draw(shader, &vertices).assert_square(to_clip(EYE), 1.0, "tinted", |point| {
        diffuse.extend(opacity) * colour(point) + emission.extend(0.0)
    });
    let picture = draw(shader.with_vertex_colour(VertexColour::Diffuse), &vertices);
    picture.assert_square(to_clip(EYE), 1.0, "replaced", |at| colour(at) + emission.extend(0.0));
}

fn fog_thickens_with_distance_from_the_viewer<S: Scalar>() {
    let lamps = Lamps::studio(EYE);
    let shader =
        shader::<S>(&lamps, to_clip(EYE)).with_fog(Fog::exp(vec3(DVec3::Y), nearest(0.25)));
    draw(shader, &flat_square()).assert_square(to_clip(EYE), 1.0, "fog", |point| {
        let colour = saturate(lamps.colour(&Paint::FRONT, point, DVec3::Z));
        DVec4::Y.with_w(colour.w).lerp(colour, (-0.25 * point.distance(EYE)).exp())
    });
}
