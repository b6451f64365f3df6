//! Maps, from materials and from flags.

use rastrum::Picture;
use tempfile::TempDir;

use crate::{assert_shows, from_front, letters, square_with};

pub fn save(folder: &TempDir, name: &str, width: u32, texels: &[[u8; 4]]) {
    let mut picture = Picture::new(width, texels.len() as u32 / width).unwrap();
    picture.pixels_mut().copy_from_slice(texels);
    picture.save(folder.path().join(name)).unwrap();
}

#[test]
fn a_texture_stands_upright_whether_a_material_or_the_flag_names_it() {
    let texels = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 255]];
    for (material, flag) in [("map_Kd t.png", ""), ("Kd 0.1 0.1 0.1", "--texture t.png")] {
        let folder = square_with("", material);
        save(&folder, "t.png", 2, &texels);
        let picture = from_front(&folder, 2, &format!("--shading unlit --filter nearest {flag}"));
        assert_eq!(letters(&picture), ["rg", "b."]);
    }
}

#[test]
fn a_normal_map_tilts_towards_its_green_and_heights_away_from_their_rise() {
    let (matte, light) = ("Kd 1 1 1\nillum 1\n", "--ambient 0 --light 0,3,4");
    for (statement, flags) in [
        ("norm n.png", ""),
        ("", "--normal-map n.png"),
        ("", "--normal-map n.png --normal-space object"),
    ] {
        let folder = square_with("", &format!("{matte}{statement}"));
        // The normal (0, 0.6, 0.8), where the flat square would have 0.8 of the light.
        save(&folder, "n.png", 1, &[[128, 204, 230, 255]]);
        assert_shows(from_front(&folder, 1, &format!("{light} {flags}")).pixels()[0], [1.0; 3]);
    }
    let folder = square_with("", matte);
    let rising_downwards: Vec<_> = (0..64).map(|row| [4 * row, 4 * row, 4 * row, 255]).collect();
    save(&folder, "h.png", 1, &rising_downwards);
    let middle = |flags: &str| from_front(&folder, 65, flags).pixels()[65 * 65 / 2][0];
    let [above, below] =
        [3, -3].map(|y| middle(&format!("--ambient 0 --light 0,{y},4 --bump-map h.png")));
    assert!(above > 204 && below < 204, "{above} and {below}");
}

#[test]
fn specular_and_emission_maps_multiply_their_colours() {
    let folder = square_with("", "Kd 0 0 0\nKs 1 0 0\nKe 0 0.5 0\nmap_Ks m.png\nmap_Ke m.png");
    save(&folder, "m.png", 1, &[[102, 204, 51, 255]]);
    let light = "--ambient 0 --light 0,0,1 --msaa 1";
    assert_shows(from_front(&folder, 1, light).pixels()[0], [0.4, 0.4, 0.0]);
    save(&folder, "s.png", 1, &[[0, 0, 153, 255]]);
    let flags = format!("{light} --specular-map s.png");
    assert_shows(from_front(&folder, 1, &flags).pixels()[0], [0.0, 0.4, 0.6]);
}

#[test]
fn an_opacity_map_cuts_holes() {
    let folder = square_with("", "Kd 1 0 0\nmap_d d.png");
    save(&folder, "d.png", 2, &[[255; 4], [0, 0, 0, 255]]);
    assert_eq!(letters(&from_front(&folder, 2, "--shading unlit --filter nearest")), ["r.", "r."]);
}

#[test]
fn an_environment_shows_in_a_mirror_and_behind_the_scene() {
    // +Z, which is behind the eye, is red, and -Z green.
    let mut faces = [[0, 0, 0, 255]; 6];
    (faces[4], faces[5]) = ([255, 0, 0, 255], [0, 255, 0, 255]);
    for (material, wanted) in [("Kd 0 0 0\nKs 1 1 1\nillum 3", "r"), ("d 0.001", "g")] {
        let folder = square_with("", material);
        save(&folder, "sky.png", 6, &faces);
        let flags = "--environment sky.png --filter nearest --ambient 0 --light 0,0,-1";
        assert_eq!(letters(&from_front(&folder, 1, flags)), [wanted]);
    }
}

#[test]
fn mm_moves_and_scales_a_colour_map() {
    let folder = square_with("", "map_Kd -mm 0.2 0.5 t.png");
    save(&folder, "t.png", 1, &[[0, 102, 255, 255]]);
    assert_shows(from_front(&folder, 1, "--shading unlit").pixels()[0], [0.2, 0.4, 0.7]);
}

#[test]
fn roughness_gives_the_exponent_that_blender_would_have_written() {
    let shiny = "Kd 0 0 0\nKs 1 1 1\n";
    let [mapped, plain] = ["map_Ns r.png", "Ns 40"].map(|statement| {
        let folder = square_with("", &format!("{shiny}{statement}"));
        save(&folder, "r.png", 1, &[[204, 204, 204, 255]]);
        // With samples, only the textured one would be shaded at centroids.
        from_front(&folder, 9, "--light 0,0,1 --msaa 1")
    });
    // 1000 (1 - 0.8)^2, to the precision of a byte.
    assert!(mapped.pixels().iter().zip(plain.pixels()).all(|(a, b)| a[0].abs_diff(b[0]) < 4));
    assert!(plain.pixels()[40][0] > 240 && plain.pixels()[0][0] < 20);
}

#[test]
fn displacement_without_a_range_is_a_fiftieth_of_the_maps_side() {
    for (statement, height) in [("disp t.png", 0.04), ("disp -mm 0 0.5 t.png", 0.5)] {
        let folder = square_with("", statement);
        save(&folder, "t.png", 1, &[[255; 4]]);
        let model = rastrum::Model::load(folder.path().join("a.obj")).unwrap();
        assert!((rastrum::Scene::new(&model).unwrap().bounds().max[2] - height).abs() < 1e-6);
    }
}

#[test]
fn with_samples_no_texel_outside_a_triangle_is_read() {
    // The square shows only the red half of its map, on a background that has no green either.
    let folder = square_with("", "map_Kd -s 0.48 1 -o 0.01 0 t.png");
    save(&folder, "t.png", 2, &[[255, 0, 0, 255], [0, 255, 0, 255]]);
    let flags = "--size 40 --filter nearest --shading unlit --background 0,0,0 --view 60,30";
    let picture = crate::render(&folder, "a.obj", flags);
    assert!(picture.pixels().iter().all(|pixel| pixel[1] == 0));
    assert!(picture.pixels().iter().any(|pixel| (1..255).contains(&pixel[0])));
}
