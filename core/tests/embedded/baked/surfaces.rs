//! The colours of the pixels: light, textures, transparency and dither.

use rastrum_core::Cull;
use rastrum_core::baked::ModelDraw;
use rastrum_core::format::{Rgb565, Rgb565Swapped, Rgba8};
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::math::{Mat4, Vec3};
use rastrum_core::shading::{Sun, Vertex};
use rastrum_core::texture::{Rgb565Palette, Sampler, TexelFormat, Texture, Wrap};

use super::{AnyPart, Pixels, SIDE, ambient, exact, is_covered, model, part, sun, whole};
use crate::camera;

const PIXELS: usize = (SIDE * SIDE) as usize;

/// So many quads along each side. `vertex` takes two numbers from -1 to 1.
fn grid(quads: u16, vertex: impl Fn(f32, f32) -> Vertex) -> Vec<Vertex> {
    let corners = (0..quads * quads).flat_map(|quad| {
        [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]]
            .map(|[x, y]| [quad % quads + x, quad / quads + y])
    });
    let place = |corner: u16| 2.0 * f32::from(corner) / f32::from(quads) - 1.0;
    corners.map(|[x, y]| vertex(place(x), place(y))).collect()
}

/// Fills the frame without a camera, and has its texture so many times along each side.
fn wall(quads: u16, repeats: f32) -> Vec<Vertex> {
    grid(quads, |x, y| {
        Vertex::new([x, y, 0.0], [0.0, 0.0, 1.0], [x, y].map(|own| (own + 1.0) / 2.0 * repeats))
    })
}

fn flat<'a, F: TexelFormat>(parts: &'a [AnyPart<'a, f32, F>]) -> ModelDraw<'a, f32, Vertex, F> {
    ModelDraw::new(&model(parts), Mat4::IDENTITY, ambient(), &mut []).unwrap()
}

fn widen(pixels: Pixels<u16>) -> Pixels<[u8; 4]> {
    let channel = |field: u16, max: u16| (((field & max) * 255 + max / 2) / max) as u8;
    let colour = |own: u16| [channel(own >> 11, 31), channel(own >> 5, 63), channel(own, 31), 255];
    pixels.into_iter().map(|(own, depth)| (colour(own), depth)).collect()
}

/// The peak signal-to-noise ratio in decibels, over the pixels that both cover.
fn psnr(a: &Pixels<[u8; 4]>, b: &Pixels<[u8; 4]>) -> f64 {
    let covered = a.iter().zip(b).filter(|(a, b)| is_covered(a) && is_covered(b));
    let errors: Vec<_> =
        covered.flat_map(|(a, b)| (0..3).map(|i| f64::from(a.0[i].abs_diff(b.0[i])))).collect();
    assert!(errors.len() > PIXELS, "the pictures are nearly empty");
    10.0 * (255.0 * 255.0 * errors.len() as f64 / errors.iter().map(|own| own * own).sum::<f64>())
        .log10()
}

#[test]
fn a_floor_in_perspective_looks_as_it_does_in_f32() {
    let wave = |at: u16, max: f32| {
        ((f32::from(at) * std::f32::consts::FRAC_PI_8).sin().mul_add(0.45, 0.5) * max) as u16
    };
    let texels: Vec<_> = (0..24 * 16)
        .map(|at| {
            wave(at % 24, 31.0) << 11 | wave(at / 24, 63.0) << 5 | wave(at % 24 + at / 24, 31.0)
        })
        .collect();
    let texture = Texture::new(Rgb565, &texels, 24, 16).unwrap();
    // It passes the eye, and the finer one has small triangles in the distance.
    // Only that one has light that varies, since `VertexLit` clips light in another way.
    for (quads, bend) in [(1, 0.0), (14, 1.0)] {
        let vertices = grid(quads, |x, y| {
            Vertex::new(
                [3.0 * x, -1.0, -4.0 - 5.0 * y],
                [x * bend, 1.0, y * bend],
                [1.7 * x, 1.7 * y],
            )
        });
        for wrap in [Wrap::Repeat, Wrap::Mirror, Wrap::ClampToEdge] {
            for colour in [[0.9; 3], [1.0, 0.7, 0.4]] {
                let parts = [part(&vertices, colour).with_texture(texture, wrap)];
                let draw = || ModelDraw::new(&model(&parts), camera(), sun(), &mut []).unwrap();
                let nearest = exact(Rgba8, &parts[0], camera(), (Sampler::NEAREST, Cull::Back));
                let bilinear = exact(Rgba8, &parts[0], camera(), (Sampler::BILINEAR, Cull::Back));
                // Rounding to RGB565 alone leaves 41 dB.
                for (found, expected, least) in [
                    (widen(whole(Rgb565, draw())), &nearest, 38.0),
                    (widen(whole(Rgb565, draw().bilinear())), &bilinear, 38.0),
                    (whole(Rgba8, draw()), &nearest, 44.0),
                    (whole(Rgba8, draw().bilinear()), &bilinear, 49.0),
                ] {
                    let psnr = psnr(&found, expected);
                    assert!(
                        psnr >= least,
                        "{psnr:.1} dB, not {least}: {quads} {wrap:?} {colour:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn light_is_blinn_phong_with_the_viewer_far_away() {
    let normal = Vec3::new(0.2f32, 0.1, 1.0).normalize();
    let vertices = grid(1, |x, y| Vertex::new([x, y, 0.0], normal.into(), [0.0; 2]));
    let mut parts = [part::<_, Rgb565>(&vertices, [0.6, 0.3, 0.1])];
    let material = &mut parts[0].material;
    (material.specular, material.shininess) = (Vec3::new(0.1, 0.5, 0.3), 20.0);
    material.emission = Vec3::new(0.0, 0.0, 0.25);
    let (material, sun) = (*material, Sun::white(Vec3::new(0.6, 0.0, 0.8), 0.1));
    let half = (sun.direction + Vec3::new(0.0, 0.0, 1.0)).normalize();
    let expected = material.emission
        + material.ambient * 0.1
        + material.diffuse * normal.dot(sun.direction)
        + material.specular * normal.dot(half).powi(20);

    let to_clip = Mat4::orthographic(-1.0, 1.0, -1.0, 1.0, -1.0, 1.0);
    for (colour, _) in whole(Rgba8, ModelDraw::new(&model(&parts), to_clip, sun, &mut []).unwrap())
    {
        for (found, expected) in colour.into_iter().zip(expected.to_array()) {
            assert!((f32::from(found) - 255.0 * expected).abs() <= 1.0, "{colour:?}");
        }
    }
}

#[test]
fn full_light_shows_each_texel_as_it_is_in_any_format() {
    let colours: Vec<u16> = (0..64).map(|at: u16| at.wrapping_mul(40_503)).collect();
    let (numbers, palette): (Vec<u8>, _) = ((0..64).collect(), Rgb565Palette::new(&colours));
    // The wall has the texture's first row at its foot.
    let expected: Vec<_> =
        (0..PIXELS).map(|at| colours[(7 - at / 128 / 16) * 8 + at % 128 / 16]).collect();
    for quads in [1, 8] {
        let vertices = wall(quads, 1.0);
        let direct = Texture::new(Rgb565, &colours, 8, 8).unwrap();
        let direct = [part(&vertices, [1.0; 3]).with_texture(direct, Wrap::Repeat)];
        let paletted = Texture::new(&palette, &numbers, 8, 8).unwrap();
        let paletted = [part(&vertices, [1.0; 3]).with_texture(paletted, Wrap::ClampToEdge)];
        let is_expected = |pixels: Pixels<u16>, to_rgb565: fn(u16) -> u16| {
            pixels.iter().map(|own| to_rgb565(own.0)).eq(expected.iter().copied())
        };
        assert!(is_expected(whole(Rgb565, flat(&direct)), |own| own), "{quads}");
        assert!(is_expected(whole(Rgb565, flat(&direct).dithered()), |own| own), "{quads}");
        assert!(is_expected(whole(Rgb565Swapped, flat(&paletted)), u16::swap_bytes), "{quads}");
    }
}

#[test]
fn the_mip_level_is_the_one_with_a_texel_to_a_pixel() {
    // Each level is its own number throughout.
    let texels: Vec<u16> =
        (0..=6).flat_map(|level| vec![level; (64 * 64) >> (2 * level)]).collect();
    let texture = Texture::mipmapped(Rgb565, &texels, 64, 64).unwrap();
    for (repeats, level) in
        [(0.5, 0), (2.0, 0), (2.6, 0), (3.1, 1), (4.0, 1), (16.0, 3), (500.0, 6)]
    {
        for quads in [1, 8] {
            let vertices = wall(quads, repeats);
            let parts = [part(&vertices, [1.0; 3]).with_texture(texture, Wrap::Repeat)];
            assert!(
                whole(Rgb565, flat(&parts)).iter().all(|own| own.0 == level),
                "{repeats} {quads}"
            );
        }
    }
}

#[test]
fn texels_under_half_opaque_write_neither_colour_nor_depth() {
    let texels = [[255, 255, 255, 127], [255, 0, 0, 128]];
    let texture = Texture::new(Rgba8, &texels, 2, 1).unwrap();
    for quads in [1, 8] {
        let vertices = wall(quads, 1.0);
        let parts = [part(&vertices, [1.0; 3]).with_texture(texture, Wrap::Repeat)];
        for (at, pixel) in whole(Rgb565, flat(&parts)).iter().enumerate() {
            let expected = if at % 128 < 64 { (0, false) } else { (0xf800, true) };
            assert_eq!((pixel.0, is_covered(pixel)), expected, "{at}");
        }
    }
}

#[test]
fn a_translucent_material_covers_its_share_of_the_pixels() {
    for (quads, sixteenths) in [(1, 0), (1, 5), (8, 5), (8, 15), (8, 16)] {
        let vertices = wall(quads, 1.0);
        let mut parts = [part::<_, Rgb565>(&vertices, [1.0; 3])];
        parts[0].material.opacity = sixteenths as f32 / 16.0;
        let covered = whole(Rgb565, flat(&parts)).iter().filter(|pixel| is_covered(pixel)).count();
        assert_eq!(covered, PIXELS / 16 * sixteenths);
    }
}

#[test]
fn dither_keeps_the_mean_of_a_colour_between_two_steps() {
    let (vertices, white) = (wall(8, 1.0), Texture::new(Rgb565, &[0xffff], 1, 1).unwrap());
    for red in [10.4, 10.6, 20.5] {
        let plain = part(&vertices, [red / 31.0; 3]);
        let tinted = part(&vertices, [red / 31.0, 1.0, 1.0]);
        for part in [
            plain,
            plain.with_texture(white, Wrap::Repeat),
            tinted.with_texture(white, Wrap::Repeat),
        ] {
            let sum: f32 = whole(Rgb565, flat(&[part]).dithered())
                .iter()
                .map(|own| f32::from(own.0 >> 11))
                .sum();
            // Grey light has six bits, which is a quarter of a step either way.
            assert!((sum / PIXELS as f32 - red).abs() < 0.3, "{} for {red}", sum / PIXELS as f32);
        }
    }
}

#[test]
fn a_model_in_f32_has_the_bytes_of_its_twin_in_fixed_point() {
    let fixed: Vec<Vertex<Fixed>> =
        grid(5, |x, y| Vertex::new([x, y, x - 3.0], [x, y, 1.0], [0.0; 2]))
            .iter()
            .map(|own| own.cast())
            .collect();
    let float: Vec<Vertex> = fixed.iter().map(|own| own.cast()).collect();
    fn picture<S: Scalar>(vertices: &[Vertex<S>]) -> Pixels<u16> {
        let parts = [part::<_, Rgb565>(vertices, [1.0, 0.5, 0.25])];
        whole(
            Rgb565,
            ModelDraw::new(&model(&parts), camera::<Fixed>().cast(), sun(), &mut []).unwrap(),
        )
    }
    assert!(picture(&fixed).iter().any(is_covered) && picture(&fixed) == picture(&float));
}
