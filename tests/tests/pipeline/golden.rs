//! Pictures that must not change on any CPU. They show only that: the other tests show what is right.
//!
//! After a change that is meant, look at the pictures that a failure names, and then accept them:
//!
//! ```sh
//! BLESS=1 cargo test -p rastrum-tests golden
//! ```

use std::f32::consts::TAU;
use std::fs::{self, File};
use std::io::Cursor;
use std::path::Path;

use rastrum_core::format::{Depth16, Rgb565, Rgba8};
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::math::{Mat4, Rgba, Vec3};
use rastrum_core::shading::{BlinnPhong, Gouraud, Material, Sun, Sunlit, Unlit, Vertex};
use rastrum_core::texture::{Sampler, Texture, generate_mipmaps, mipmap_len};
use rastrum_core::{Clear, Compare, Cull, Draw, Mesh, State};
use rastrum_tests::Canvas;

use crate::shading::Ramp;

const WIDTH: u32 = 160;
const HEIGHT: u32 = 120;
const SOLID: State = State::new().with_cull(Cull::Back).with_depth_test(Compare::Less);

fn canvas() -> Canvas {
    Canvas { clear: Clear::to(Rgba::new(0.2, 0.4, 0.6, 1.0)), ..Canvas::new(WIDTH, HEIGHT) }
}

fn camera<S: Scalar>(eye: Vec3) -> Mat4<S> {
    let [fov, aspect, near, far] = [0.9, WIDTH as f32 / HEIGHT as f32, 0.25, 100.0].map(S::literal);
    let view = Mat4::look_at(eye.cast(), Vec3::all(S::ZERO), Vec3::literal(0.0, 1.0, 0.0));
    Mat4::perspective(fov, aspect, near, far) * view
}

fn lighting<S: Scalar>(eye: Vec3) -> Sunlit<S> {
    let material = Material::matte(Vec3::literal(1.0, 0.6, 0.3))
        .with_highlights(Vec3::literal(0.6, 0.6, 0.6), S::literal(24.0));
    let light = Sun::white(Vec3::literal(-0.5, 0.8, 0.45), S::literal(0.15));
    Sunlit::new(&material, &light, eye.cast())
}

/// Checks of odd size, with all their levels.
fn checks() -> Vec<[u8; 4]> {
    let texel = |at: u32| match (at % 30 / 15, at / 30 / 11) {
        (0, 0) => [200, 40, 40, 255],
        (1, 1) => [30, 30, 30, 255],
        _ => [240, 240, 220, 255],
    };
    let mut texels: Vec<_> = (0..mipmap_len(30, 22) as u32).map(texel).collect();
    generate_mipmaps(Rgba8, &mut texels, 30, 22).unwrap();
    texels
}

/// Its sines come from the core, so that it is the same on every platform.
fn torus<S: Scalar>() -> Vec<Vertex<S>> {
    let vertex = |[i, j]: [u32; 2]| {
        let [u, v] = [i as f32 / 32.0, j as f32 / 16.0];
        let [(z, x), (y, out)] = [u, v].map(|turns| Scalar::sin_cos(TAU * turns.fract()));
        let position = [x * (1.0 + 0.4 * out), 0.4 * y, z * (1.0 + 0.4 * out)];
        Vertex::new(position, [x * out, y, z * out], [u, v]).cast()
    };
    let quads = (0..32 * 16).map(|at| [at / 16, at % 16]);
    quads
        .flat_map(|[i, j]| [[i, j], [i, j + 1], [i + 1, j], [i + 1, j], [i, j + 1], [i + 1, j + 1]])
        .map(vertex)
        .collect()
}

/// It reaches behind the eye and past the far plane.
fn floor<S: Scalar>() -> [Vertex<S>; 6] {
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
    corners.map(|[x, z]| {
        Vertex::new([120.0 * x, -0.2, 120.0 * z], [0.0, 1.0, 0.0], [90.0 * x, 90.0 * z]).cast()
    })
}

fn torus_on_floor<S: Scalar>(eye: Vec3, sampler: Sampler) -> Vec<[u8; 3]> {
    let (texels, torus, floor) = (checks(), torus::<S>(), floor::<S>());
    let map = Texture::mipmapped(Rgba8, &texels, 30, 22).unwrap().with_sampler(sampler);
    let (to_clip, green) = (camera(eye), Rgba::literal(0.7, 0.9, 0.7, 1.0));
    let floor = Draw::new(Mesh::new(&floor[..]).unwrap(), Unlit::new(to_clip, green, map), SOLID);
    let shader = BlinnPhong::new(to_clip, lighting(eye), None::<Ramp>);
    let torus = Draw::new(Mesh::new(&torus[..]).unwrap(), shader, SOLID);
    let words = canvas().draw_all(&[&floor, &torus]).colour;
    words.iter().map(|word| [0, 8, 16].map(|shift| (word >> shift) as u8)).collect()
}

fn dithered_torus<S: Scalar>() -> Vec<[u8; 3]> {
    let (eye, torus) = (Vec3::new(0.0, 1.9, 2.4), torus::<S>());
    let shader = Gouraud::new(camera(eye), lighting(eye), None::<Ramp>);
    let draw = Draw::new(Mesh::new(&torus[..]).unwrap(), shader, SOLID.with_dither(true));
    let words = canvas().with_formats(Rgb565, Depth16).draw_all(&[&draw]).colour;
    words
        .iter()
        .map(|word| [word >> 11 << 3, word >> 5 << 2, word << 3].map(|own| own as u8))
        .collect()
}

fn write(path: &Path, pixels: &[[u8; 3]]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let mut encoder = png::Encoder::new(File::create(path).unwrap(), WIDTH, HEIGHT);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
}

fn read(path: &Path) -> Vec<[u8; 3]> {
    let file = fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let mut pixels = vec![[0; 3]; (WIDTH * HEIGHT) as usize];
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    reader.next_frame(pixels.as_flattened_mut()).unwrap();
    pixels
}

fn assert_golden(name: &str, found: &[[u8; 3]]) {
    let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("golden/{name}.png"));
    if std::env::var_os("BLESS").is_some() {
        write(&golden, found);
    }
    let wanted = read(&golden);
    if found != wanted {
        // A channel that is off by one level must be easy to see.
        let mark = |a: u8, b: u8| if a == b { 0 } else { a.abs_diff(b).saturating_add(127) };
        let pairs = found.iter().zip(&wanted);
        let difference: Vec<_> =
            pairs.map(|(a, b)| [0, 1, 2].map(|at| mark(a[at], b[at]))).collect();
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("golden");
        write(&folder.join(format!("{name}.png")), found);
        write(&folder.join(format!("{name}-difference.png")), &difference);
        let count = difference.iter().filter(|&&pixel| pixel != [0; 3]).count();
        panic!("{count} pixels of {name} have changed: see {}", folder.display());
    }
}

macro_rules! pictures {
    ($($name:ident = $pixels:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_golden(stringify!($name), &$pixels);
        }
    )*};
}

const AFAR: Vec3 = Vec3::new(1.0, 1.1, 2.8);
/// So close that the near plane cuts the torus.
const CLOSE: Vec3 = Vec3::new(0.3, 0.5, 1.3);

pictures! {
    trilinear = torus_on_floor::<f32>(AFAR, Sampler::TRILINEAR);
    trilinear_fixed = torus_on_floor::<Fixed>(AFAR, Sampler::TRILINEAR);
    nearest = torus_on_floor::<f32>(AFAR, Sampler::NEAREST);
    clipped = torus_on_floor::<f32>(CLOSE, Sampler::BILINEAR);
    clipped_fixed = torus_on_floor::<Fixed>(CLOSE, Sampler::BILINEAR);
    dithered = dithered_torus::<f32>();
    dithered_fixed = dithered_torus::<Fixed>();
}
