//! Shadows fall where geometry says.

use glam::{DMat4, DVec3, DVec4};
use rastrum_core::format::Depth32F;
use rastrum_core::lanes::Scalar;
use rastrum_core::math::Rgba;
use rastrum_core::shading::{
    Light, Lighting, Material, MaterialShader, ShadowMap, Unlit, Untextured, Vertex, Viewer,
};
use rastrum_core::texture::DepthTexture;
use rastrum_core::{Buffer, Compare, Draw, Mesh, State, Target};
use rastrum_tests::nearest;

use crate::material::flat_square;
use crate::numbers::{mat4, vec3};
use crate::picture::*;

in_both_scalars! {
    a_shadow_falls_where_the_caster_hides_the_light,
    a_wider_filter_makes_a_wider_penumbra,
    a_normal_offset_stops_a_surface_from_shadowing_itself,
    what_no_map_sees_is_lit,
    the_first_cascade_that_sees_a_point_decides,
}

const LAMP: DVec3 = DVec3::new(0.9, 0.6, 4.0);
const MAP_SIZE: u32 = 256;
/// A small square that floats over the large one.
const CASTER: DVec3 = DVec3::new(0.4, 0.1, 1.0);
const CASTER_REACH: f64 = 0.3;

fn lamp_view() -> DMat4 {
    perspective() * view_from(LAMP)
}

fn depths<S: Scalar>(to_clip: DMat4) -> Vec<f32> {
    let place = |centre: DVec3, reach: f64| square(|at| vertex(centre + at * reach, DVec3::Z));
    let vertices: [[Vertex<S>; 6]; 2] = [place(DVec3::ZERO, 1.2), place(CASTER, CASTER_REACH)];
    let shader = Unlit::new(mat4(to_clip), Rgba::all(S::ONE), Untextured);
    let state = State::new().with_depth_test(Compare::Less);
    let mut depths = vec![1.0; (MAP_SIZE * MAP_SIZE) as usize];
    Target::depth_only(Buffer::new(Depth32F, &mut depths, MAP_SIZE, MAP_SIZE).unwrap())
        .draw(&Draw::new(Mesh::new(vertices.as_flattened()).unwrap(), shader, state))
        .unwrap();
    depths
}

fn map<S: Scalar>(depths: &[f32], to_clip: DMat4) -> ShadowMap<'_, S> {
    ShadowMap::new(DepthTexture::new(Depth32F, depths, MAP_SIZE, MAP_SIZE).unwrap(), mat4(to_clip))
}

/// For each pixel: its point, how far outside the caster its ray to the lamp passes, and the share
/// of the lamp's light that it shows.
fn observe<S: Scalar>(maps: &[ShadowMap<S>]) -> Vec<(DVec3, f64, f64)> {
    let lamp = Light::point(vec3(LAMP)).with_colour(vec3(DVec3::X)).with_ambient(vec3(DVec3::Y));
    let lighting = Lighting::new(Viewer::Distant(vec3(DVec3::Z)));
    let lighting = lighting.with_lights(&[lamp.with_shadows(maps)]).unwrap();
    let white = Material::matte(vec3(DVec3::ONE));
    let picture = draw(MaterialShader::new(mat4(from_above()), lighting, white), &flat_square());
    let observe = |(pixel, colour): (_, DVec4)| {
        assert_eq!(colour.y, 1.0, "ambient light has no shadow");
        let point = on_plane(from_above(), pixel);
        let passes = (point.lerp(LAMP, CASTER.z / LAMP.z) - CASTER).abs().max_element();
        (point, passes - CASTER_REACH, colour.x / (LAMP - point).normalize().z)
    };
    picture.pixels().map(observe).collect()
}

/// Whether all is as geometry says, but within two and a half texels of the shadow's edge.
fn is_right(seen: &[(DVec3, f64, f64)]) -> bool {
    assert!(seen.iter().filter(|(_, clearance, _)| *clearance < -0.03).count() > 300);
    seen.iter().all(|&(_, clearance, share)| {
        clearance.abs() < 0.03 || (share - f64::from(clearance > 0.0)).abs() < STEP
    })
}

fn a_shadow_falls_where_the_caster_hides_the_light<S: Scalar>() {
    let depths = depths::<S>(lamp_view());
    assert!(is_right(&observe(&[map::<S>(&depths, lamp_view()).with_bias(nearest(0.004))])));
}

fn a_wider_filter_makes_a_wider_penumbra<S: Scalar>() {
    let depths = depths::<S>(lamp_view());
    let [(sharp, sharp_loss), (soft, soft_loss)] = [1, 4].map(|radius| {
        let map = map::<S>(&depths, lamp_view()).with_bias(nearest(0.01)).with_radius(radius);
        let shares: Vec<_> = observe(&[map]).into_iter().map(|(_, _, share)| share).collect();
        let penumbra = shares.iter().filter(|share| (0.1..0.9).contains(*share)).count();
        (penumbra as f64, shares.iter().map(|share| 1.0 - share).sum::<f64>())
    });
    assert!((2.4..3.6).contains(&(soft / sharp)), "nine texels to three: {soft} to {sharp}");
    assert!((soft_loss / sharp_loss - 1.0).abs() < 0.02, "a blur keeps the amount of shadow");
}

fn a_normal_offset_stops_a_surface_from_shadowing_itself<S: Scalar>() {
    let depths = depths::<S>(lamp_view());
    let unbiased = map::<S>(&depths, lamp_view()).with_bias(S::ZERO);
    assert!(!is_right(&observe(&[unbiased])));
    assert!(is_right(&observe(&[unbiased.with_normal_offset(nearest(0.03))])));
}

fn what_no_map_sees_is_lit<S: Scalar>() {
    let halves = [1.0, -1.0].map(|shift| DMat4::from_translation(DVec3::X * shift) * lamp_view());
    let depths = halves.map(depths::<S>);
    let maps = [0, 1].map(|i| map::<S>(&depths[i], halves[i]).with_bias(nearest(0.004)));
    assert!(is_right(&observe(&maps)));
    let seen = observe(&maps[..1]);
    let unseen = seen.iter().filter(|(point, ..)| halves[0].project_point3(*point).x > 1.001);
    assert!(unseen.clone().any(|(_, clearance, _)| *clearance < -0.1));
    assert!(unseen.into_iter().all(|(_, _, share)| (share - 1.0).abs() < STEP));
}

fn the_first_cascade_that_sees_a_point_decides<S: Scalar>() {
    let half = DMat4::from_translation(DVec3::X) * lamp_view();
    let (empty, depths) = (vec![1.0; (MAP_SIZE * MAP_SIZE) as usize], depths::<S>(lamp_view()));
    let (fine, coarse) = (map::<S>(&empty, half), map::<S>(&depths, lamp_view()));
    let coarse = coarse.with_bias(nearest(0.004));
    assert!(is_right(&observe(&[fine, coarse])), "without cascades, the darkest decides");

    let seen = observe(&[fine.with_cascade(true), coarse]);
    let shaded = seen.iter().filter(|(_, clearance, _)| *clearance < -0.03);
    let mut counts = [0; 2];
    for (point, _, share) in shaded {
        let beyond_fine = half.project_point3(*point).x - 1.0;
        if beyond_fine.abs() > 0.001 {
            assert!((share - f64::from(beyond_fine < 0.0)).abs() < STEP, "at {point}");
            counts[usize::from(beyond_fine < 0.0)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 5), "{counts:?}");
}
