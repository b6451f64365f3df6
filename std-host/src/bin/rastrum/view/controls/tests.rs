use rastrum::math::Vec3;
use rastrum::texture::Sampler;
use rastrum::{Beam, Bounds, Camera, Extent, Lamp, Settings, Shading};

use super::{Controls, Drag, Input};

const CUBE: Bounds = Bounds { min: [-1.0; 3], max: [1.0; 3] };
const ORIGIN: Vec3 = Vec3::all(0.0);

/// Five units along +Z from a cube, in a window of 100 x 100, with the light behind the eye.
fn controls() -> Controls {
    let mut settings = Settings::new(Camera::looking(&CUBE, Vec3::new(0.0, 0.0, 5.0), ORIGIN, 1.0));
    settings.light.direction = Vec3::new(0.0, 0.0, 1.0);
    Controls::new(settings, CUBE, 100)
}

fn drag(controls: &mut Controls, drag: Drag, by: [f32; 2]) {
    for input in [Input::Point([0.0; 2]), Input::Grab(drag), Input::Point(by), Input::Release] {
        controls.apply(input);
    }
}

fn type_keys(controls: &mut Controls, keys: &str) {
    keys.chars().for_each(|key| _ = controls.apply(Input::typed(key).unwrap()));
}

#[track_caller]
fn assert_near(found: Vec3, wanted: [f32; 3]) {
    assert!((found - Vec3::from(wanted)).length() < 1e-3, "{found:?}");
}

#[test]
fn a_drag_to_the_right_shows_the_left_side_and_the_light_comes_along() {
    let mut controls = controls();
    drag(&mut controls, Drag::Orbit, [50.0, 0.0]);
    assert_near(controls.settings.camera.eye, [-5.0, 0.0, 0.0]);
    assert_near(controls.settings.light.direction, [-1.0, 0.0, 0.0]);
}

#[test]
fn an_orbit_stops_overhead_and_comes_back_upright() {
    let mut controls = controls();
    drag(&mut controls, Drag::Orbit, [0.0, 400.0]);
    assert_near(controls.settings.camera.eye, [0.0, 5.0, 0.0]);
    drag(&mut controls, Drag::Orbit, [0.0, -50.0]);
    assert_near(controls.settings.camera.eye, [0.0, 0.0, 5.0]);
    assert_near(controls.settings.camera.up, [0.0, 1.0, 0.0]);
}

#[test]
fn a_long_orbit_neither_rolls_nor_drifts() {
    let mut controls = controls();
    for step in 0..20_000 {
        drag(&mut controls, Drag::Orbit, [3.0, if step % 50 < 25 { 1.0 } else { -1.0 }]);
    }
    let camera = controls.settings.camera;
    assert!(
        camera.axes()[0].y.abs() < 1e-3 && (camera.distance() - 5.0).abs() < 0.05,
        "{camera:?}"
    );
}

#[test]
fn a_pan_keeps_the_target_under_the_pointer_at_any_size_and_projection() {
    for keys in ["", "o"] {
        let mut controls = controls();
        type_keys(&mut controls, keys);
        assert!(controls.apply(Input::Resize { height: 200 }));
        drag(&mut controls, Drag::Pan, [30.0, 10.0]);
        let clip = controls.settings.camera.to_clip(1.0).transform_point(ORIGIN);
        assert_near(Vec3::new(clip.x / clip.w, clip.y / clip.w, 0.0), [0.3, -0.1, 0.0]);
    }
}

#[test]
fn a_zoom_never_reaches_the_target_and_the_planes_follow_it() {
    let mut controls = controls();
    for (notches, distance) in [(1.0, 4.25), (1e9, 0.005), (-1e9, 5000.0)] {
        controls.apply(Input::Zoom(notches));
        let camera = controls.settings.camera;
        assert_near(camera.eye, [0.0, 0.0, distance]);
        assert!(camera.near > 0.0 && camera.far > distance + CUBE.reach(-camera.axes()[2]));
    }
}

#[test]
fn arrows_move_the_light_their_own_way() {
    for [across, up] in [[9.0, 0.0], [0.0, 9.0], [-9.0, 0.0]] {
        let mut controls = controls();
        controls.apply(Input::MoveLight([across, up]));
        assert_near(controls.settings.light.direction, [across / 9.0, up / 9.0, 0.0]);
    }
}

#[test]
fn a_lamp_stays_in_the_scene_during_an_orbit_but_follows_the_arrows() {
    let mut controls = controls();
    controls.settings.lamps.push(Lamp::white(Beam::Point { position: Vec3::new(-3.0, 0.0, 0.0) }));
    drag(&mut controls, Drag::Orbit, [50.0, 0.0]);
    controls.apply(Input::MoveLight([9.0, 0.0]));
    let Beam::Point { position } = controls.settings.lamps[0].beam else { unreachable!() };
    assert_near(position, [0.0, 0.0, 3.0]);
}

#[test]
fn keys_step_through_the_settings_and_r_undoes_everything() {
    let mut controls = controls();
    type_keys(&mut controls, "sSsff+=-wwwllh");
    assert!(controls.settings.wireframe && controls.settings.shadows);
    let Settings { shading, sampler, .. } = controls.settings;
    assert_eq!((shading, sampler), (Shading::Gouraud, Sampler::NEAREST));
    assert_eq!(controls.summary(), "gouraud shading, lambert lighting, nearest, shininess x2");
    type_keys(&mut controls, "++++++++++o");
    assert_eq!(controls.settings.shininess_scale, 64.0);
    drag(&mut controls, Drag::Pan, [5.0, 5.0]);
    type_keys(&mut controls, "r");
    assert_eq!(controls.settings, controls.start);
}

#[test]
fn a_pointer_that_drags_nothing_costs_no_frame() {
    let mut controls = controls();
    let inputs = [Input::Grab(Drag::Orbit), Input::Point([9.0; 2]), Input::Release];
    assert!(!inputs.into_iter().any(|input| controls.apply(input)));
    assert!(!controls.apply(Input::Point([50.0; 2])));
}
