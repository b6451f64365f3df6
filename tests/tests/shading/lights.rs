//! Lights and fog.

use fastrand::Rng;
use glam::DVec3;
use rastrum_core::Error;
use rastrum_core::lanes::{Lanes, Scalar};
use rastrum_core::math::Vec3;
use rastrum_core::shading::{Fog, Light, LightModel, Lighting, MAX_LIGHTS, Sun, Sunlit, Viewer};
use rastrum_tests::{assert_near, exact, nearest};

use crate::numbers::{Part, assert_all_near, evaluate, joined, random, random_direction, vec3};
use crate::reference::{Lamp, Lamps, Paint};

rastrum_core::shader! {
    /// From a position, a normal and a shininess to ambient, diffuse and specular light.
    impl<S: Scalar> Part<S, 7, 9> for Lighting<'_, S> {
        fn run<L: Lanes<Scalar = S>>(&self, [x, y, z, i, j, k, shininess]: [L; 7]) -> [L; 9] {
            let light = self.illuminate(Vec3::new(x, y, z), Vec3::new(i, j, k), Some(shininess));
            let (a, d, s) = (light.ambient, light.diffuse, light.specular);
            [a.x, a.y, a.z, d.x, d.y, d.z, s.x, s.y, s.z]
        }
    }

    impl<S: Scalar> Part<S, 1, 3> for Fog<S> {
        fn run<L: Lanes<Scalar = S>>(&self, [distance]: [L; 1]) -> [L; 3] {
            self.apply(Vec3::literal(1.0, 0.0, 0.25), distance).to_array()
        }
    }
}

in_both_scalars! {
    each_model_follows_its_formula,
    light_falls_with_the_square_of_distance_however_far,
    a_spot_light_ends_at_its_cut_off,
    toon_shading_has_as_many_levels_as_bands,
    a_light_on_the_surface_gives_numbers,
    a_sun_lights_alike_as_a_light,
    fog_follows_its_formulas,
}

fn each_model_follows_its_formula<S: Scalar>() {
    use LightModel::*;
    let rng = &mut Rng::with_seed(1);
    let tolerance = if S::FIXED { 4e-3 } else { 5e-4 };
    for model in [BlinnPhong, Phong, Lambert, HalfLambert, Toon { bands: 3 }, Unlit] {
        let mut checked = 0;
        for count in 0..=MAX_LIGHTS {
            let viewer = random_direction(rng);
            let scene = Lamps {
                lamps: (0..count).map(|_| Lamp::random(rng)).collect(),
                ambient: random(rng, 0.0, 0.3),
                viewer: if count % 2 == 0 {
                    (viewer * 5.0).extend(1.0)
                } else {
                    viewer.extend(0.0)
                },
                model,
            };
            let inputs: Vec<[f64; 7]> = (0..200)
                .map(|i| {
                    let (point, normal) = (random(rng, -1.0, 1.0), random_direction(rng));
                    let shininess = [0.0, 1.0, 8.0, 50.0][i % 4];
                    joined(&[&point.to_array(), &normal.to_array(), &[shininess]])
                })
                .collect();
            for (input, found) in inputs.iter().zip(evaluate(&scene.lighting::<S>(), &inputs)) {
                let (point, normal) = (DVec3::from_slice(input), DVec3::from_slice(&input[3..]));
                let at =
                    |nudge: DVec3| scene.illuminate(point + nudge, normal + nudge / 4.0, input[6]);
                let wanted = at(DVec3::ZERO);
                // Rounding may put a point on either side of an edge of a cone or of a band.
                let is_on_edge = DVec3::AXES
                    .iter()
                    .flat_map(|&axis| [axis, -axis])
                    .any(|axis| (0..3).any(|i| at(axis * 4e-4)[i].distance(wanted[i]) > 0.01));
                if !is_on_edge {
                    let wanted = wanted.map(|light| light.to_array());
                    assert_all_near(
                        &found,
                        wanted.as_flattened(),
                        tolerance,
                        &format!("{model:?}"),
                    );
                    checked += 1;
                }
            }
        }
        assert!(checked > 1750, "{checked} points for {model:?}");
    }
}

/// The diffuse red that one light gives points that face +Z.
fn brightness<S: Scalar>(light: Light<S>, points: &[DVec3]) -> Vec<f64> {
    let lighting = Lighting::new(Viewer::Distant(vec3(DVec3::Z))).with_lights(&[light]).unwrap();
    let inputs: Vec<_> = points.iter().map(|p| [p.x, p.y, p.z, 0.0, 0.0, 1.0, 1.0]).collect();
    let lights = evaluate(&lighting, &inputs);
    assert!(lights.as_flattened().iter().all(|channel| channel.is_finite()));
    lights.iter().map(|light| light[3]).collect()
}

fn light_falls_with_the_square_of_distance_however_far<S: Scalar>() {
    // The square of each distance is past the range of fixed point.
    let light = Light::point(Vec3::all(S::ZERO));
    let light = light.with_attenuation(S::ZERO, S::ZERO, nearest(1.0 / 65536.0));
    let found = brightness(light, &[256.0, 512.0, 1024.0].map(|far| DVec3::NEG_Z * far));
    assert_all_near(&found, &[1.0, 0.25, 0.0625], 1e-4, "");
}

fn a_spot_light_ends_at_its_cut_off<S: Scalar>() {
    let light = Light::<S>::spot(vec3(DVec3::Z), vec3(DVec3::Z * -3.0), nearest(0.5), S::ZERO);
    let found = brightness(light, &[0.0, 0.499, 0.501].map(|angle: f64| DVec3::X * angle.tan()));
    assert_all_near(&found, &[1.0, 0.499f64.cos(), 0.0], 1e-4, "");
}

fn a_light_on_the_surface_gives_numbers<S: Scalar>() {
    let light = Light::point(Vec3::all(S::ZERO)).with_attenuation(S::ZERO, S::ZERO, S::ONE);
    assert_eq!(brightness(light, &[DVec3::ZERO]), [0.0]);
}

fn toon_shading_has_as_many_levels_as_bands<S: Scalar>() {
    for (bands, levels) in [(0, 1), (1, 1), (2, 2), (7, 7), (255, 255)] {
        let at =
            |i: i32| exact::<S>(LightModel::Toon { bands }.diffuse(nearest(f64::from(i) / 1e3)));
        let mut found: Vec<_> = (-1000..=1000).map(at).collect();
        found.dedup();
        assert_eq!((found.len(), found[0], found[levels]), (levels + 1, 0.0, 1.0));
    }
}

fn a_sun_lights_alike_as_a_light<S: Scalar>() {
    let mut sun = Sun::<S>::white(Vec3::literal(1.0, 2.0, 3.0), nearest(0.2));
    sun.colour = Vec3::literal(0.9, 0.7, 0.5);
    let (material, eye) = (Paint::FRONT.material(), Vec3::literal(0.0, 1.0, 4.0));
    let sunlit = Sunlit::new(&material, &sun, eye);
    let lighting = Lighting::new(Viewer::Local(eye)).with_lights(&[sun.into()]).unwrap();
    let rng = &mut Rng::with_seed(2);
    for _ in 0..100 {
        let (point, normal) = (vec3::<S>(random(rng, -1.0, 1.0)), vec3(random_direction(rng)));
        let light = lighting.illuminate(point, normal, material.highlight_exponent());
        let colours = [light.colour(&material), sunlit.on_white(sunlit.strengths(point, normal))];
        let [found, wanted] = colours.map(|colour| colour.to_array().map(exact));
        assert_all_near(&found, &wanted, 1e-3, "");
    }
}

#[test]
fn a_ninth_light_is_refused() {
    let light = Light::point(Vec3::all(0.0));
    let full = Lighting::new(Viewer::Local(Vec3::all(1.0))).with_lights(&[light; 8]).unwrap();
    assert_eq!(full.lights().len(), 8);
    assert_eq!(full.with_lights(&[light]).err(), Some(Error::TooManyLights));
}

fn fog_follows_its_formulas<S: Scalar>() {
    let (grey, density) = (Vec3::<S>::literal(0.5, 0.5, 0.5), nearest(0.125));
    let check = |fog: Fog<S>, clearness: fn(f64) -> f64| {
        let distances: Vec<_> = (-8..100).map(|i| [f64::from(i) / 4.0]).chain([[3e4]]).collect();
        for (&[distance], found) in distances.iter().zip(evaluate(&fog, &distances)) {
            for (found, own) in found.into_iter().zip([1.0, 0.0, 0.25]) {
                let wanted = 0.5 + (own - 0.5) * clearness(distance).clamp(0.0, 1.0);
                assert_near!(found, wanted, 1e-4, "{fog:?} at {distance}");
            }
        }
    };
    check(Fog::linear(grey, nearest(2.0), nearest(12.0)), |distance| (12.0 - distance) / 10.0);
    check(Fog::exp(grey, density), |distance| (-distance / 8.0).exp());
    check(Fog::exp2(grey, density), |distance| (-(distance / 8.0).powi(2)).exp());
}
