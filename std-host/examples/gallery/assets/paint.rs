//! The textures of surfaces. Colours are written as sRGB.

use rastrum::format::Srgba8;
use rastrum::math::{Rgba, Vec2, Vec3};
use rastrum::shading::{fractal_noise, noise};

use super::image::{Bytes, centre, to_bytes};
use super::shape::frame;
use super::shapes::{PEBBLES, globe, gourd};
use super::{Image, ease, turn};

/// For a whole ball.
const GLOBE: [u32; 2] = [512, 256];
const TILE: [u32; 2] = [128; 2];

const CREAM: Vec3 = Vec3::new(0.96, 0.92, 0.82);
const NAVY: Vec3 = Vec3::new(0.1, 0.24, 0.45);
const RED: Vec3 = Vec3::new(0.9, 0.3, 0.2);
const YELLOW: Vec3 = Vec3::new(0.98, 0.78, 0.25);

/// The sea is below zero.
fn altitude(uv: Vec2) -> f32 {
    fractal_noise(globe(uv) * 1.5 + Vec3::new(5.2, 1.3, 2.6), 4)
}

pub fn planet() -> Image<Srgba8> {
    Image::new(Srgba8, GLOBE, |uv| {
        let height = altitude(uv);
        let sea = NAVY.lerp(Vec3::new(0.15, 0.55, 0.7), ease(-0.25, 0.0, height));
        let land =
            Vec3::new(0.3, 0.6, 0.25).lerp(Vec3::new(0.8, 0.7, 0.45), ease(0.1, 0.5, height));
        let ice = ease(0.13, 0.12, uv.y - 0.1 * height);
        Rgba::opaque(sea.lerp(land, ease(0.0, 0.02, height)).lerp(Vec3::all(0.97), ice))
    })
}

pub fn seas() -> Image {
    Image::grey(GLOBE, |uv| ease(0.02, 0.0, altitude(uv)))
}

pub fn embers() -> Image<Srgba8> {
    Image::new(Srgba8, GLOBE, |uv| {
        let from_crack = fractal_noise(globe(uv) * 2.4 + 0.3, 2).abs();
        let glow = Vec3::new(0.2, 0.07, 0.025).to_array().map(|reach| ease(reach, 0.0, from_crack));
        Rgba::opaque(glow.into())
    })
}

/// Rough bands between polished ones.
pub fn bands() -> Image {
    Image::grey(TILE, |uv| 0.04 + 0.96 * ease(-0.1, 0.1, turn(uv.x + uv.y).0))
}

pub fn lattice() -> Image {
    Image::grey(TILE, |uv| 0.5 + 2.0 * ((uv - 0.5).length() - 0.41))
}

/// The share of the sky that each point of a floor of that reach sees past the pebbles.
pub fn sky_on_floor(reach: f32) -> Image {
    Image::grey([512; 2], |uv| {
        let point = Vec3::new((2.0 * uv.x - 1.0) * reach, -1.0, (2.0 * uv.y - 1.0) * reach);
        let past = |&(at, radius): &([f32; 3], f32)| {
            let sine = radius / (Vec3::from(at) - point).length();
            1.0 - sine * sine * sine
        };
        PEBBLES.iter().map(past).product()
    })
}

/// The same for a ball above a dim floor.
pub fn sky_on_ball() -> Image {
    Image::grey([1, 256], |uv| 0.53 + 0.47 * globe(uv).y)
}

pub fn scale_normals() -> Image {
    let height = |uv: Vec2| {
        let dome = |shift: f32| {
            let from_middle =
                Vec2::new((uv.x + shift).rem_euclid(1.0), (uv.y + shift).rem_euclid(1.0)) - 0.5;
            0.09 * ease(0.42, 0.05, from_middle.length())
        };
        dome(0.0).max(dome(0.5))
    };
    Image::normals(TILE, |uv| {
        let slope = |step: Vec2| (height(uv + step) - height(uv - step)) / 0.01;
        Vec3::new(-slope(Vec2::new(0.005, 0.0)), -slope(Vec2::new(0.0, 0.005)), 1.0)
    })
}

pub fn gourd_normals() -> Image {
    Image::normals(GLOBE, |uv| frame(gourd, uv).1)
}

pub fn ridges() -> Image {
    Image::grey(GLOBE, |uv| ease(0.55, -0.1, noise(globe(uv) * 2.6 + 0.4).abs()))
}

pub fn chequers<F: Bytes>(format: F) -> Image<F> {
    Image::new(format, TILE, |uv| {
        Rgba::opaque(if (uv.x < 0.5) == (uv.y < 0.5) { CREAM } else { NAVY })
    })
}

/// A sun over a hill, which shows which way it is turned.
pub fn emblem(side: u32) -> Image<Srgba8> {
    Image::new(Srgba8, [side; 2], |uv| {
        let is_sun = (uv - Vec2::new(0.68, 0.3)).length() < 0.18;
        let is_hill = uv.y > 0.35 + (uv.x - 0.25).abs() * 0.7;
        Rgba::opaque(if is_hill {
            RED
        } else if is_sun {
            YELLOW
        } else {
            NAVY
        })
    })
}

/// Opaque dots on a clear ground.
pub fn dots() -> Image<Srgba8> {
    Image::new(Srgba8, TILE, |uv| {
        let inside = ease(0.32, 0.3, (uv - 0.5).length());
        Rgba::from_rgb(NAVY.lerp(YELLOW, inside), inside)
    })
}

/// A rose window, on black.
pub fn slide() -> Image<Srgba8> {
    Image::new(Srgba8, [256; 2], |uv| {
        let at = uv - 0.5;
        let (ring, spoke) =
            (at.length() * 6.3, libm::atan2f(at.y, at.x) * 6.0 / std::f32::consts::PI);
        let is_lead =
            ring > 3.0 || ring.fract() > 0.88 || (ring > 1.0 && (spoke + 6.0).fract() < 0.1);
        let glass = [YELLOW, RED, Vec3::new(0.3, 0.7, 0.95)];
        let pane = ring as usize + if ring > 1.0 { (spoke + 6.0) as usize % 2 } else { 0 };
        Rgba::opaque(if is_lead { Vec3::all(0.0) } else { glass[pane % 3] })
    })
}

/// The colours of a map, from the sea to the peaks, with contour lines.
pub fn contours() -> Vec<[u8; 4]> {
    let colour = |i: u32| {
        let height = centre(i, 256);
        let land = (Vec3::new(0.3, 0.6, 0.3).lerp(YELLOW, ease(0.05, 0.4, height)))
            .lerp(RED, ease(0.35, 0.7, height))
            .lerp(CREAM, ease(0.7, 0.85, height));
        if i < 2 { Vec3::new(0.2, 0.45, 0.7) } else { land * if i % 20 < 2 { 0.55 } else { 1.0 } }
    };
    (0..256).map(|i| to_bytes(Rgba::opaque(colour(i).to_linear()))).collect()
}

/// A cube of voxels: a ring of cloud, lit from above, with its density in alpha.
pub fn cloud(side: u32) -> Vec<[u8; 4]> {
    let mut voxels = vec![[0; 4]; (side * side * side) as usize];
    for (x, z) in (0..side * side).map(|column| (column % side, column / side)) {
        let mut sunlight = 1.0;
        for y in (0..side).rev() {
            let at = Vec3::from([x, y, z].map(|i| 2.0 * centre(i, side) - 1.0));
            let from_ring =
                Vec2::new(Vec2::new(at.x, at.z).length() - 0.56, at.y + 0.45 * at.z).length();
            let density = ease(0.3, 0.16, from_ring + 0.17 * fractal_noise(at * 3.7 + 0.5, 3));
            let colour = Vec3::new(0.2, 0.13, 0.4).lerp(Vec3::new(1.0, 0.8, 0.6), sunlight);
            voxels[((z * side + y) * side + x) as usize] =
                to_bytes(Rgba::from_rgb(colour, density));
            sunlight *= 1.0 - density * 12.0 / side as f32;
        }
    }
    voxels
}
