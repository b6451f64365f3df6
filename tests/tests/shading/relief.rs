//! A flat square with a relief shades like the hills that it was baked from.

use glam::{DMat4, DVec2, DVec3, DVec4};
use rastrum_core::lanes::Scalar;
use rastrum_core::math::Vec2;
use rastrum_core::shading::{
    Displacement, Light, Lighting, Maps, Material, MaterialShader, MaterialVertex, Relief, Viewer,
};
use rastrum_tests::nearest;

use crate::numbers::{mat4, vec3, vec4};
use crate::picture::*;

in_both_scalars! {
    a_relief_shades_like_real_hills_however_its_map_is_laid_out,
    a_tangent_space_map_is_read_in_the_interpolated_frame,
    displacement_makes_the_real_hills,
}

/// The height of the highest hill over the deepest valley, which is at zero.
const TOP: f64 = 0.3;

fn height(at: DVec2) -> f64 {
    TOP * (0.5 + 0.3 * (3.0 * at.x + at.y).sin() + 0.2 * (4.0 * at.y - 1.0).cos())
}

fn hill_normal(at: DVec2) -> DVec3 {
    let slope = |axis: DVec2| (height(at + axis * 1e-6) - height(at)) / 1e-6;
    DVec3::new(-slope(DVec2::X), -slope(DVec2::Y), 1.0).normalize()
}

fn encoded(normal: DVec3) -> DVec4 {
    (normal * 0.5 + 0.5).extend(1.0)
}

/// Red and green light from two sides, so that a picture shows both slopes.
fn shader<'a, S: Scalar>(to_world: DMat4) -> MaterialShader<'a, S> {
    let lights = [DVec3::X, DVec3::Y]
        .map(|axis| Light::directional(vec3(axis + DVec3::Z)).with_colour(vec3(axis)));
    let lighting = Lighting::new(Viewer::Distant(vec3(DVec3::Z))).with_lights(&lights).unwrap();
    MaterialShader::new(mat4(from_above() * to_world), lighting, Material::matte(vec3(DVec3::ONE)))
        .with_placement(mat4(to_world))
}

/// The square in cells of half a pixel, at the given heights.
fn grid<S: Scalar>(height: fn(DVec2) -> f64) -> Vec<MaterialVertex<S>> {
    let cell = |i: u32| {
        square(|corner| {
            let centre = DVec2::new((i % 128).into(), (i / 128).into()) * 2.0 - 127.0;
            let at = (centre + corner.truncate()) / 128.0;
            vertex(at.extend(height(at)), DVec3::Z).into()
        })
    };
    (0..128 * 128).flat_map(cell).collect()
}

/// Its normals come from its triangles alone.
fn real_hills(to_world: DMat4) -> Picture {
    draw(shader::<f32>(to_world).with_face_normals(true), &grid(height))
}

/// Leaves out the edge, where a map is clamped.
#[track_caller]
fn assert_alike(found: &Picture, wanted: &Picture, [mean, worst]: [f64; 2], context: &str) {
    let errors: Vec<_> = (found.pixels().zip(wanted.pixels()))
        .filter(|((at, _), _)| at.abs().max_element() < 0.94)
        .map(|((_, found), (_, wanted))| (found - wanted).abs().max_element() / STEP)
        .collect();
    let found_mean = errors.iter().sum::<f64>() / errors.len() as f64;
    let found_worst = errors.into_iter().fold(0.0, f64::max);
    assert!(found_mean <= mean && found_worst <= worst, "{context}: {found_mean}, {found_worst}");
}

fn a_relief_shades_like_real_hills_however_its_map_is_laid_out<S: Scalar>() {
    let (x, y) = (DVec3::X, DVec3::Y);
    for to_world in [DMat4::IDENTITY, DMat4::from_scale(DVec3::new(1.3, 1.0, 1.0))] {
        let hills = real_hills(to_world);
        let reds = || hills.0.iter().map(|pixel| pixel[0]);
        assert!(reds().max().unwrap() - reds().min().unwrap() > 60, "the hills should show");
        // Where `u` and `v` grow: as they come, mirrored each way, and turned.
        for (tangent, bitangent) in [(x, y), (-x, y), (x, -y), (y, -x)] {
            let at = |uv: DVec2| tangent * (2.0 * uv.x - 1.0) + bitangent * (2.0 * uv.y - 1.0);
            let in_frame = |v: DVec3| DVec3::new(v.dot(tangent), v.dot(bitangent), v.z);
            let tangents = Baked::new(|uv| encoded(in_frame(hill_normal(at(uv).truncate()))));
            let normals = Baked::new(|uv| encoded(hill_normal(at(uv).truncate())));
            let heights = Baked::new(|uv| DVec4::splat(height(at(uv).truncate()) / TOP));
            let vertices = square(|corner| MaterialVertex::<S> {
                uv: Vec2::from(uv_of(in_frame(corner)).to_array().map(nearest)),
                tangent: vec4(tangent.extend(DVec3::Z.cross(tangent).dot(bitangent))),
                ..vertex(corner, DVec3::Z).into()
            });
            let check = |name, relief, limits| {
                let shader = shader(to_world).with_maps(Maps::NONE.with_relief(relief));
                let context = format!("{name} with u along {tangent} and v along {bitangent}");
                assert_alike(&draw(shader, &vertices), &hills, limits, &context);
            };
            let (map, strength) = (tangents.texture().into(), S::ONE);
            check("tangent space", Relief::TangentNormals { map, strength }, [1.5, 4.0]);
            check("object space", Relief::ObjectNormals(normals.texture().into()), [1.5, 4.0]);
            // A step of the height's byte, over two texels, is a slope worth seven steps of light.
            let (map, scale) = (heights.texture().into(), nearest(TOP));
            check("heights", Relief::Heights { map, scale }, [3.5, 12.0]);
        }
    }
}

/// MikkTSpace bakes against vectors that are interpolated and not normalized again.
fn a_tangent_space_map_is_read_in_the_interpolated_frame<S: Scalar>() {
    let normal = |corner: DVec3| (corner * 0.6 + DVec3::Z).normalize();
    let tangent = |corner: DVec3| DVec3::X.reject_from(normal(corner)).normalize();
    let vertices = square(|c| (vertex::<S>(c, normal(c)), vec4(tangent(c).extend(-1.0))).into());
    let texel = [190, 60, 220, 255];
    let baked = Baked::new(|_| from_bytes(texel));
    let relief = Relief::TangentNormals { map: baked.texture().into(), strength: nearest(0.75) };
    let shader = shader(DMat4::IDENTITY).with_maps(Maps::NONE.with_relief(relief));
    draw(shader, &vertices).assert_square(from_above(), 1.0, "curved", |point| {
        let n = interpolate(point, |corner| normal(corner).extend(0.0)).truncate();
        let t = interpolate(point, |corner| tangent(corner).extend(0.0)).truncate();
        let stored = from_bytes(texel) * 2.0 - 1.0;
        let bent = ((t * stored.x - n.cross(t) * stored.y) * 0.75 + n * stored.z).normalize();
        DVec4::new((bent.x + bent.z) / 2f64.sqrt(), (bent.y + bent.z) / 2f64.sqrt(), 0.0, 1.0)
    });
}

fn displacement_makes_the_real_hills<S: Scalar>() {
    let heights = Baked::new(|uv| DVec4::splat(height(uv * 2.0 - 1.0) / TOP));
    let displacement = Displacement::new(heights.texture(), nearest(-0.1), nearest(TOP));
    // Fog shows each pixel's depth below the plane `z = 0`.
    let fog = rastrum_core::shading::Fog::linear(vec3(DVec3::Z), nearest(0.1 - TOP), nearest(0.1));
    let shader = shader::<S>(DMat4::IDENTITY).with_fog(fog);
    let picture =
        draw(shader.with_maps(Maps::NONE.with_displacement(displacement)), &grid(|_| 0.0));
    picture.assert_square(from_above(), 2.0, "displaced", |point| {
        let lit = DVec4::new(0.5f64.sqrt(), 0.5f64.sqrt(), 0.0, 1.0);
        DVec4::new(0.0, 0.0, 1.0, 1.0).lerp(lit, height(point.truncate()) / TOP)
    });
}
