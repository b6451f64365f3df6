//! The flags for lights, against formulas.

use crate::{assert_shows, from_front, square_with};

const MATTE: &str = "Kd 1 1 1\nillum 1";

#[test]
fn each_lighting_model_follows_its_formula() {
    // At the middle, n.l is 0.6, and the viewer is along the normal.
    let folder = square_with("", "Kd 1 0 0\nKs 0 1 0\nNs 2");
    for (model, diffuse, highlight) in [
        ("blinn-phong", 0.6, 0.8),
        ("phong", 0.6, 0.36),
        ("lambert", 0.6, 0.0),
        ("half-lambert", 0.64, 0.0),
        ("toon", 2.0 / 3.0, 1.0),
    ] {
        for shading in ["phong", "flat"] {
            let flags = format!("--light 0,4,3 --ambient 0 --lighting {model} --shading {shading}");
            assert_shows(from_front(&folder, 1, &flags).pixels()[0], [diffuse, highlight, 0.0]);
        }
    }
}

#[test]
fn lights_add_up_and_a_point_light_fades_by_the_inverse_square() {
    let flags = "--ambient 0 --light 0,4,3:colour=255,0,0 --light 0,0,1:strength=0.1 \
        --point-light 0,0,2:colour=0,255,0:reach=1";
    assert_shows(from_front(&square_with("", MATTE), 1, flags).pixels()[0], [0.7, 0.35, 0.1]);
}

#[test]
fn a_spot_light_ends_at_its_angle() {
    // The pixels beside the middle are 33.7 degrees from the axis, and the corners 43.3.
    let picture = from_front(&square_with("", MATTE), 3, "--ambient 0 --spot-light 0,0,1:angle=40");
    assert_shows(picture.pixels()[4], [1.0; 3]);
    assert_shows(picture.pixels()[1], [3.0 / 13f64.sqrt(); 3]);
    assert_shows(picture.pixels()[0], [0.0; 3]);
}

#[test]
fn a_face_out_of_sight_casts_a_shadow_from_every_kind_of_light() {
    let behind_the_eye = "v 0 -9 2\nv 9 -9 2\nv 9 9 2\nv 0 9 2\nf 5 6 7 8";
    let folder = square_with(behind_the_eye, MATTE);
    for light in ["--light 0,0,1", "--point-light 0,0,5", "--spot-light 0,0,5:at=0,0,0"] {
        let flags = format!("--ambient 0.1 {light}:strength=0.5");
        let plain = from_front(&folder, 2, &flags);
        let shadowed = from_front(&folder, 2, &format!("{flags} --shadows"));
        assert!(plain.pixels()[1][0] > 140 && shadowed.pixels()[0][0] > 140, "{light}");
        assert_shows(shadowed.pixels()[1], [0.1; 3]);
    }
}

#[test]
fn the_suns_shadow_takes_away_highlights_and_leaves_what_glows() {
    let behind_the_eye = "v 0 -9 2\nv 9 -9 2\nv 9 9 2\nv 0 9 2\nf 5 6 7 8";
    let folder = square_with(behind_the_eye, "Kd 1 0 0\nKs 0 1 0\nKe 0 0 0.4\nNs 2");
    let flags = "--ambient 0 --light 0,0,1";
    let plain = from_front(&folder, 2, flags);
    let shadowed = from_front(&folder, 2, &format!("{flags} --shadows"));
    assert!(plain.pixels()[1][1] > 200);
    assert_eq!(shadowed.pixels()[0], plain.pixels()[0]);
    assert_shows(shadowed.pixels()[1], [0.0, 0.0, 0.4]);
}

#[test]
fn with_srgb_light_is_multiplied_as_light() {
    let folder = square_with("", "Kd 1 0.5 0\nillum 1");
    let picture = from_front(&folder, 1, "--srgb --ambient 0 --light 0,0,1:strength=0.5");
    let encoded = |light: f64| 1.055 * light.powf(1.0 / 2.4) - 0.055;
    let half = (0.555f64 / 1.055).powf(2.4);
    assert_shows(picture.pixels()[0], [encoded(0.5), encoded(0.5 * half), 0.0]);
}
