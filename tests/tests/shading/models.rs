//! Every lighting model at every rate, and blending in linear light.

use glam::{DVec3, DVec4};
use rastrum_core::format::Srgba8;
use rastrum_core::lanes::Scalar;
use rastrum_core::shading::LightModel;
use rastrum_core::{Blend, Buffer, Draw, Mesh, State, Target, Workspace};
use rastrum_tests::Way;

use crate::material::{EYE, bulge, bulging_square, flat_square, shader, to_clip};
use crate::numbers::assert_all_near;
use crate::picture::*;
use crate::reference::{Lamps, Paint};

in_both_scalars! {
    each_model_lights_faces_vertices_and_pixels,
    an_srgb_target_blends_in_linear_light,
}

fn each_model_lights_faces_vertices_and_pixels<S: Scalar>() {
    use LightModel::*;
    for model in [BlinnPhong, Phong, Lambert, HalfLambert, Toon { bands: 4 }] {
        let lamps = Lamps { model, ..Lamps::studio(EYE) };
        let (shader, square) = (shader::<S>(&lamps, to_clip(EYE)), bulging_square());
        let flat = |point| lamps.colour(&Paint::FRONT, point, DVec3::Z);
        let smooth = |point| lamps.colour(&Paint::FRONT, point, bulge(point).normalize());
        let check = |rate, picture: Picture, wanted: &dyn Fn(DVec3) -> DVec4| {
            let mut checked = 0;
            for (pixel, colour) in picture.pixels() {
                let point = on_plane(to_clip(EYE), pixel);
                // Rounding may put a point on either side of the edge of a band.
                let jumps = |by: DVec3| wanted(point + by).distance(wanted(point - by)) > 0.01;
                let is_on_edge = jumps(DVec3::X * 1e-3) || jumps(DVec3::Y * 1e-3);
                if point.abs().max_element() < 0.97 && !is_on_edge {
                    let [found, wanted] = [colour, saturate(wanted(point))].map(|c| c.to_array());
                    assert_all_near(&found, &wanted, STEP, &format!("{model:?} per {rate}"));
                    checked += 1;
                }
            }
            assert!(checked > 1000, "{checked} pixels of {model:?} per {rate}");
        };
        check("face", draw(shader.with_face_normals(true), &square), &flat);
        check("vertex", draw(shader.per_vertex(), &square), &|point| interpolate(point, smooth));
        check("pixel", draw(shader, &square), &smooth);
    }
}

fn an_srgb_target_blends_in_linear_light<S: Scalar>() {
    let decode = |x: f64| ((x + 0.055) / 1.055).powf(2.4);
    let encode = |x: f64| 1.055 * x.powf(1.0 / 2.4) - 0.055;
    let (lamps, behind) = (Lamps::studio(EYE), [30, 240, 128, 255]);
    let (square, state) = (flat_square::<S>(), State::new().with_blend(Blend::ALPHA));
    let draw = Draw::new(Mesh::new(&square[..]).unwrap(), shader(&lamps, to_clip(EYE)), state);
    for simd in Way::back_ends::<S>() {
        let mut pixels = vec![behind; (SIZE * SIZE) as usize];
        let mut target = Target::new(Buffer::new(Srgba8, &mut pixels, SIZE, SIZE).unwrap());
        Workspace::new(simd).draw(&mut target, &draw).unwrap();
        Picture(pixels).assert_square(to_clip(EYE), 1.0, "blended", |point| {
            let colour = saturate(lamps.colour(&Paint::FRONT, point, DVec3::Z));
            let light = from_bytes(behind).truncate().map(decode).lerp(colour.truncate(), colour.w);
            light.map(encode).extend(colour.w * colour.w + 1.0 - colour.w)
        });
    }
}
