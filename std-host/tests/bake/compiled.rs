//! Compiles baked files into a program, and looks at what that draws and prints.

use std::fmt::Write;
use std::fs;
use std::num::NonZeroU32;
use std::path::Path;
use std::process::Command;

use rastrum::bake::{Baked, Options, Texels};
use rastrum::{Map, Material, Model, Part, Picture, Vertex};

use crate::{load, options, psnr, reference};

const HOST: &str = env!("CARGO_MANIFEST_DIR");

/// Compiles each model as a module of a crate that denies warnings, runs the `statement` with
/// `model` bound to each in turn, and gives what it wrote to `out`.
fn run(name: &str, models: impl IntoIterator<Item = Baked>, statement: &str) -> Vec<u8> {
    let programs = Path::new(env!("CARGO_TARGET_TMPDIR")).join("baked");
    let folder = programs.join(name);
    fs::create_dir_all(folder.join("src")).unwrap();
    let manifest = format!(
        "[workspace]\n[package]\nname = {name:?}\nedition = '2024'\n\
         [dependencies.rastrum-core]\npath = {:?}\nfeatures = ['single-simd']\n\
         [profile.dev]\ndebug = false\nincremental = false",
        format!("{HOST}/../core"),
    );
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(format!("{HOST}/../Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    fs::write(folder.join("src/draw.rs"), include_str!("draw.rs")).unwrap();

    let (mut modules, mut body) = (String::new(), String::new());
    for (number, model) in models.into_iter().enumerate() {
        model.save(folder.join(format!("src/model{number}.rs"))).unwrap();
        // Both ways in which a program can take in the file.
        let included = format!(" {{ include!(\"model{number}.rs\"); }}");
        writeln!(modules, "mod model{number}{}", [";", &included][number % 2]).unwrap();
        writeln!(body, "let model = &model{number}::MODEL; {statement}").unwrap();
    }
    let main = format!(
        "#![deny(warnings)]\nuse std::io::Write;\n#[allow(dead_code)]\nmod draw;\n{modules}\
         fn main() {{ let mut out = std::io::stdout();\n{body}}}"
    );
    fs::write(folder.join("src/main.rs"), main).unwrap();

    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--offline", "--target-dir"]).arg(programs.join("target"));
    let output = cargo.current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn transformed(model: &Model, scale: f32, offset: f32) -> Model {
    let mut model = model.clone();
    for vertex in &mut model.vertices {
        vertex.position = vertex.position.map(|value| value * scale + offset);
    }
    model
}

#[test]
fn a_baked_model_looks_like_the_loaded_one() {
    let sample = Model::load(format!("{HOST}/../assets/sample.obj")).unwrap();
    let reach = sample.vertices.iter().flat_map(|v| v.position).map(f32::abs).fold(0.0, f32::max);
    let largest = transformed(&sample, 4095.0 / reach, 0.0);
    let huge = transformed(&sample, 1e6, 3e6);
    // The model, its options, and the least PSNR in decibels.
    let cases = [
        (&sample, options(|o| o.texels = Texels::Rgba8), 55.0),
        (&sample, options(|o| (o.compact, o.texels) = (true, Texels::Paletted)), 45.0),
        (&largest, options(|o| o.fixed = true), 40.0),
        (&huge, options(|o| (o.fixed, o.compact, o.normalise) = (true, true, true)), 40.0),
    ];
    let baked = cases.iter().map(|(model, options, _)| Baked::new("", model, options).unwrap());
    let output =
        run("pictures", baked, "out.write_all(draw::picture(model).as_flattened()).unwrap();");

    let expected = reference(&sample);
    assert_eq!(output.len(), cases.len() * size_of_val(&expected[..]));
    for (picture, (_, options, least)) in output.as_chunks().0.chunks(expected.len()).zip(&cases) {
        let psnr = psnr(picture, &expected);
        println!("{psnr:.1} dB with {options:?}");
        assert!(psnr >= *least, "{psnr:.1} dB with {options:?}");
    }
}

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";

#[test]
fn names_stay_text() {
    let names = [
        "a\ncompile_error!(\"\");\r//",
        "\"; } \"# \\",
        "*/ /* \\*",
        "\u{202e}\u{2066}\0\x1b[2J\u{2028}\u{feff}",
        "{MODEL} {{ '茶' \u{fffd}",
        "",
    ];
    let baked = names.map(|name| {
        let mut model = load(TRIANGLE);
        model.materials[0].name = name.into();
        let baked = Baked::new(name, &model, &Options::default()).unwrap();
        let source = baked.to_string();
        assert!(source.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')));
        assert!(!source.contains("*/") && !source.contains("/*"));
        baked
    });
    let output =
        run("names", baked, r#"write!(out, "{}|{}|", model.name, model.parts[0].name).unwrap();"#);
    assert_eq!(
        String::from_utf8(output).unwrap(),
        names.map(|name| format!("{name}|{name}|")).concat()
    );
}

fn textured(picture: Picture) -> Model {
    let mut model = load(TRIANGLE);
    model.materials[0].diffuse_map = Some(Map::new(0));
    model.pictures.push(picture);
    model
}

#[test]
fn each_format_holds_the_picture_as_well_as_it_can() {
    let colours = [[255, 0, 0, 255], [0, 0, 255, 255], [10, 200, 30, 40], [100, 100, 100, 255]];
    // Each colour is a block of 4 x 2, so that halving loses nothing.
    let model =
        textured(Picture::from_fn(8, 4, |x, y| colours[(x / 4 + y / 2 * 2) as usize]).unwrap());
    let formats =
        [Texels::Rgba8, Texels::Paletted, Texels::Rgb565, Texels::Paletted565, Texels::Grey];
    let cap = NonZeroU32::new(7).unwrap();
    let baked = formats.map(|texels| {
        let mipmaps = texels != Texels::Grey;
        let options =
            options(|o| (o.texels, o.max_texture_size, o.mipmaps) = (texels, cap, mipmaps));
        Baked::new("", &model, &options).unwrap()
    });
    // Levels of 4 x 2, 2 x 1 and 1 x 1, in which the palette finds three blends.
    assert_eq!(
        baked.each_ref().map(Baked::texture_bytes),
        [11 * 4, 11 + 7 * 4, 11 * 2, 11 + 256 * 4, 8]
    );

    let statement = "
        let texture = model.parts[0].texture.unwrap();
        out.write_all(&texture.size().map(|side| side as u8)).unwrap();
        for uv in [[0.125, 0.75], [0.625, 0.75], [0.125, 0.25], [0.625, 0.25]] {
            let colour = texture.sample_level(uv.into(), 0f32).to_array();
            out.write_all(&colour.map(|level| (level * 255.0).round() as u8)).unwrap();
        }";
    let rgb565 = [[255, 0, 0, 255], [0, 0, 255, 255], [8, 199, 33, 255], [99, 101, 99, 255]];
    let grey = [76, 29, 124, 100].map(|luma| [luma, luma, luma, 255]);
    let expected = [colours, colours, rgb565, rgb565, grey]
        .map(|texels| [&[4, 2], texels.as_flattened()].concat());
    assert_eq!(run("textures", baked, statement), expected.concat());
}

#[test]
fn automatic_texels_take_a_palette_only_if_it_is_smaller_and_faithful() {
    let chosen = |side: u32, texel: fn(u32, u32) -> [u8; 4]| {
        let model = textured(Picture::from_fn(side, side, texel).unwrap());
        Baked::new("", &model, &Options::firmware()).unwrap().texels()
    };
    fn noise(x: u32, y: u32) -> [u8; 4] {
        (x + 64 * y).wrapping_mul(0x9e37_79b1).to_be_bytes()
    }
    assert_eq!(chosen(64, |x, _| [4 * x as u8, 0, 0, 255]), Texels::Paletted565);
    assert_eq!(chosen(16, |x, _| [4 * x as u8, 0, 0, 255]), Texels::Rgb565);
    assert_eq!(
        chosen(64, |x, y| [noise(x, y)[0], noise(x, y)[1], noise(x, y)[2], 255]),
        Texels::Rgb565
    );
    assert_eq!(chosen(64, |x, _| [255, 0, 0, 4 * x as u8]), Texels::Paletted);
    assert_eq!(chosen(64, noise), Texels::Rgba8);
}

#[test]
fn indices_are_16_bits_while_they_can_be() {
    let with_vertices = |count: u32| {
        let mut model = Model::default();
        model.vertices = vec![Vertex::default(); count as usize];
        let triangles =
            (0..count.div_ceil(3)).map(|n| [0, 1, 2].map(|i| (3 * n + i).min(count - 1)));
        model.parts.push(Part::new(0, triangles.collect()));
        model.materials.push(Material::default());
        Baked::new("", &model, &Options::default()).unwrap()
    };
    assert!(with_vertices(65_536).to_string().contains("Indices::U16("));
    let statement = r#"write!(out, "{}", model.parts[0].clusters.last().unwrap().end).unwrap();"#;
    assert_eq!(run("indices", [with_vertices(65_537)], statement), b"21846");
}
