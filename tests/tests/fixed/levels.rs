//! Colours that go to an RGB565 target by the short way are those of the long way.

use rastrum_core::format::{ColourFormat, Depth16, Rgb565, Rgb565Swapped, Rgba8};
use rastrum_core::lanes::{Fixed, Lanes};
use rastrum_core::math::{Mat4, Vec3};
use rastrum_core::shading::{Map, Material, Sun, Sunlit, Vertex, VertexLit};
use rastrum_core::texture::{Sampler, Texture, Wrap};
use rastrum_core::{Draw, Mesh, State};
use rastrum_tests::{Canvas, Picture, assert_near};

const SIZE: u32 = 60;
/// Five by three texels, so that neither side is a power of two.
const TEXELS: [u16; 15] = [
    0x0000, 0xffff, 0xf800, 0x07e0, 0x001f, 0x8410, 0x7bef, 0x0821, 0xf7de, 0x1234, 0xabcd, 0x5555,
    0xaaaa, 0xffff, 0x0000,
];
const COLOUR: [f32; 3] = [1.0, 0.6, 0.3];

/// Fills the frame with a map under an even light, with `u` and `v` from -1 to 2.
fn render<F: ColourFormat>(format: F, map: impl Map + Sync) -> Picture {
    let vertices = [[-1.0, 1.0], [3.0, 1.0], [-1.0, -3.0]].map(|[x, y]| {
        Vertex::new([x, y, 0.0], [0.0, 0.0, 1.0], [0.5 + 1.5 * x, 0.5 - 1.5 * y]).cast::<Fixed>()
    });
    let material = Material::matte(Vec3::from(COLOUR).cast());
    let light = Sun::white(Vec3::literal(0.0, 0.0, 1.0), Fixed::zero());
    let lighting = Sunlit::new(&material, &light, light.direction);
    let shader = VertexLit::new(Mat4::IDENTITY, lighting).textured(map);
    let draw = Draw::new(Mesh::new(&vertices).unwrap(), shader, State::new());
    Canvas::new(SIZE, SIZE).with_formats(format, Depth16).draw_all(&[&draw])
}

fn fields(word: u32) -> [f64; 3] {
    [word >> 11 & 31, word >> 5 & 63, word & 31].map(f64::from)
}

/// The filtered texel in levels, by OpenGL's rules.
fn reference(pixel: [i32; 2], sampler: Sampler, is_linear: bool) -> [f64; 3] {
    let neighbours = |axis: usize, size: i32| {
        let at = ((f64::from(pixel[axis]) + 0.5) / f64::from(SIZE) * 3.0 - 1.0) * f64::from(size);
        let at = if is_linear { at - 0.5 } else { at.floor() };
        let wrap = |texel: i32| match sampler.wrap()[axis] {
            Wrap::Repeat => texel.rem_euclid(size),
            Wrap::Mirror => texel.rem_euclid(2 * size).min((-1 - texel).rem_euclid(2 * size)),
            _ => texel.clamp(0, size - 1),
        };
        let (first, weight) = (at.floor() as i32, at - at.floor());
        [(wrap(first), 1.0 - weight), (wrap(first + 1), weight)]
    };
    let mut sum = [0.0; 3];
    for (x, across) in neighbours(0, 5) {
        for (y, down) in neighbours(1, 3) {
            for (sum, field) in sum.iter_mut().zip(fields(TEXELS[(y * 5 + x) as usize].into())) {
                *sum += field * across * down;
            }
        }
    }
    sum
}

#[test]
fn a_lit_texel_is_the_product_in_either_byte_order_and_in_eight_bits() {
    let swapped = TEXELS.map(u16::swap_bytes);
    for (sampler, is_linear) in [(Sampler::NEAREST, false), (Sampler::BILINEAR, true)] {
        for wrap in [Wrap::Repeat, Wrap::Mirror, Wrap::ClampToEdge] {
            let sampler = sampler.with_wrap(wrap, wrap);
            let texture = Texture::new(Rgb565, &TEXELS, 5, 3).unwrap().with_sampler(sampler);
            let other = Texture::new(Rgb565Swapped, &swapped, 5, 3).unwrap().with_sampler(sampler);
            let (short, long) = (render(Rgb565, texture), render(Rgba8, texture));
            let turned = render(Rgb565Swapped, other);
            // A weight may be a 256th short on each axis.
            let slack = if is_linear { 2.0 / 256.0 } else { 0.0 } + 2e-4;
            for pixel in short.pixels() {
                let [word, _] = short.at(pixel);
                assert_eq!(word as u16, (turned.at(pixel)[0] as u16).swap_bytes());
                let (texel, bytes) = (reference(pixel, sampler, is_linear), long.at(pixel)[0]);
                for (i, max) in [31.0, 63.0, 31.0].into_iter().enumerate() {
                    let wanted = texel[i] / max * f64::from(COLOUR[i]);
                    let byte = f64::from(bytes.to_le_bytes()[i]);
                    assert_near!(fields(word)[i] / max, wanted, 0.5 / max + slack, "{sampler:?}");
                    assert_near!(byte / 255.0, wanted, 0.5 / 255.0 + slack, "{sampler:?}");
                }
            }
        }
    }
}

#[test]
fn a_constant_map_is_its_texture() {
    rastrum_core::constant_map! {
        struct Constant = (Texture::new(Rgb565, &TEXELS, 5, 3), Sampler::BILINEAR);
    }
    let texture = Texture::new(Rgb565, &TEXELS, 5, 3).unwrap().with_sampler(Sampler::BILINEAR);
    render(Rgb565, Constant).assert_part_of(&render(Rgb565, texture), "constant");
}
