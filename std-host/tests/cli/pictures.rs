//! What `render` and `bench` draw.

use std::fs;

use rastrum::Picture;
use rastrum::lanes::Simd;
use tempfile::tempdir;

use crate::{SAMPLE, folder_with, letters, rastrum, render, succeeded};

#[test]
fn with_no_flags_the_sample_is_centred_whole_large_and_lit() {
    let picture = render(&tempdir().unwrap(), SAMPLE, "");
    let (size, background) = ([picture.width(), picture.height()], picture.pixels()[0]);
    let model: Vec<_> =
        (0..).zip(picture.pixels()).filter(|&(_, &own)| own != background).collect();
    let margins = [0, 1].map(|axis| {
        let places = model.iter().map(|(at, _)| [at % size[0], at / size[0]][axis]);
        let (before, after) =
            (places.clone().min().unwrap(), size[axis] - 1 - places.max().unwrap());
        assert!(before > 0 && before.abs_diff(after) < size[axis] / 10, "{before} and {after}");
        f64::from(before + after) / f64::from(size[axis])
    });
    assert!(margins[0].min(margins[1]) < 0.2, "{margins:?}");
    let brightest = |pixel: &[u8; 4]| pixel[..3].iter().copied().max().unwrap();
    let lit = model.iter().filter(|(_, pixel)| brightest(pixel) > 100).count();
    assert!(lit > model.len() / 2, "{lit} of {}", model.len());
}

#[test]
fn the_camera_and_light_flags_give_the_formulas_picture() {
    let folder = tempdir().unwrap();
    let quad = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n";
    fs::write(folder.path().join("a.obj"), quad).unwrap();
    fs::write(folder.path().join("a.mtl"), "newmtl a\nKd 1 0.5 0\nillum 1\n").unwrap();
    let flags = "--size 4x4 --eye 0,0,1 --target 0,0,0 --fov 90 --background 1,2,3";
    let picture = render(&folder, "a.obj", &format!("{flags} --light 0,4,3 --ambient 0.2"));
    // The quad is the upper right quarter, and has 0.2 + 3/5 of its colour.
    let (lit, behind) = ([204, 102, 0, 255], [1, 2, 3, 255]);
    let (upper, lower) = ([behind, behind, lit, lit], [behind; 4]);
    assert_eq!(picture.pixels(), [upper, upper, lower, lower].as_flattened());
}

#[test]
fn threads_and_instruction_sets_do_not_change_the_picture() {
    let folder = tempdir().unwrap();
    for look in ["phong --filter trilinear", "gouraud --filter bilinear", "unlit --filter nearest"]
    {
        let with = |simd: &str, threads: usize| {
            let flags =
                format!("--size 200x150 --shading {look} --simd {simd} --threads {threads}");
            render(&folder, SAMPLE, &flags)
        };
        let wanted = with("auto", 1);
        for (simd, threads) in Simd::available().zip(2..) {
            assert!(with(simd.name(), threads).pixels() == wanted.pixels(), "{look}, {simd:?}");
        }
    }
}

#[test]
fn bench_prints_one_json_object_and_draws_what_render_does() {
    let folder = tempdir().unwrap();
    let flags = "--size 90x70 --frames 4 --threads 3 --simd scalar --json -o bench.png";
    let printed = succeeded(rastrum(&folder, "bench", SAMPLE, flags));
    let report: serde_json::Value = serde_json::from_str(&printed).unwrap();
    let times = report["frame_ms"].as_array().unwrap();
    assert_eq!(times.iter().filter(|time| time.is_f64()).count(), 4);
    assert_eq!((&report["simd"], &report["threads"]), (&"scalar".into(), &3.into()));
    let last = Picture::load(folder.path().join("bench.png")).unwrap();
    assert!(last.pixels() == render(&folder, SAMPLE, "--size 90x70").pixels());
}

#[test]
fn several_models_keep_their_places_and_their_own_materials() {
    // So far out that each is loaded with an origin of its own.
    let quad = |library: &str, x: u32| {
        let (left, right) = (50_000_000 + x, 50_000_001 + x);
        let corners = format!("v {left} 0 0\nv {right} 0 0\nv {right} 1 0\nv {left} 1 0");
        format!("mtllib {library}\nusemtl paint\n{corners}\nf 1 2 3 4")
    };
    let folder = folder_with(&[
        ("a.obj", &quad("a.mtl", 0)),
        ("b.obj", &quad("b.mtl", 3)),
        ("a.mtl", "newmtl paint\nKd 1 0 0"),
        ("b.mtl", "newmtl paint\nKd 0 1 0"),
    ]);
    let camera = "--eye 50000002,0,1 --target 50000002,0,0 --fov 90";
    let picture = render(&folder, "a.obj", &format!("b.obj --size 4x2 --shading unlit {camera}"));
    assert_eq!(letters(&picture), ["r..g", "...."]);
}

#[test]
fn with_ortho_distance_does_not_change_size() {
    let near = "usemtl near\nv -2 0 0\nv 0 0 0\nv 0 2 0\nv -2 2 0\nf 1 2 3 4";
    let far = "usemtl far\nv 0 -2 -90\nv 2 -2 -90\nv 2 0 -90\nv 0 0 -90\nf 5 6 7 8";
    let folder = folder_with(&[
        ("a.obj", &format!("mtllib a.mtl\n{near}\n{far}")),
        ("a.mtl", "newmtl near\nKd 1 0 0\nnewmtl far\nKd 0 1 0"),
    ]);
    for camera in ["--view 0,0", "--eye 0,0,2 --target 0,0,0 --fov 90"] {
        let flags = format!("--msaa 1 --ortho --size 6x4 --shading unlit {camera}");
        let picture = render(&folder, "a.obj", &flags);
        assert_eq!(letters(&picture), [".rr...", ".rr...", "...gg.", "...gg."], "{camera}");
    }
}

#[test]
fn rle_changes_a_tga_files_type_and_size_but_not_its_pixels() {
    let folder = tempdir().unwrap();
    let [plain, packed] = ["", "--rle"].map(|flag| {
        let picture = render(&folder, SAMPLE, &format!("--size 90x70 {flag}"));
        (picture, fs::read(folder.path().join("out.tga")).unwrap())
    });
    assert_eq!((plain.1[2], packed.1[2]), (2, 10));
    assert!(plain.0 == packed.0 && packed.1.len() < plain.1.len());
}

#[test]
fn a_wireframe_has_the_edges_and_not_the_inside() {
    // The corners are at the centres of pixels.
    let obj = "mtllib a.mtl\nusemtl a\nv -2.5 -2.5 0\nv 2.5 -2.5 0\nv -2.5 2.5 0\nf 1 2 3";
    let folder = folder_with(&[("a.obj", obj), ("a.mtl", "newmtl a\nKd 1 0 0")]);
    let flags =
        "--msaa 1 --wireframe --size 6x6 --eye 0,0,3 --target 0,0,0 --fov 90 --shading unlit";
    let wanted = ["r.....", "rr....", "r.r...", "r..r..", "r...r.", "rrrrrr"];
    assert_eq!(letters(&render(&folder, "a.obj", flags)), wanted);
}
