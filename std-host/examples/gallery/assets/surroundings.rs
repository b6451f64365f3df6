//! What lies in each direction, in each of the forms that an environment takes.

use rastrum::format::Srgba8;
use rastrum::math::{Rgba, Vec3};
use rastrum::shading::{fractal_noise, reflect};
use rastrum::texture::{generate_cube_mipmaps, mipmap_len};

use super::image::{centre, to_bytes};
use super::shapes::globe;
use super::{Image, ease};

/// Dusk over mountains and a lake that mirrors them.
fn dusk(towards: Vec3) -> Vec3 {
    let above = Vec3 { y: towards.y.abs(), ..towards };
    let from_sun = (above - Vec3::new(-0.27, 0.1, -0.96)).length();
    let sky = (Vec3::new(1.0, 0.62, 0.35)
        .lerp(Vec3::new(0.75, 0.5, 0.62), ease(0.0, 0.3, above.y)))
    .lerp(Vec3::new(0.2, 0.33, 0.65), ease(0.15, 0.8, above.y))
    .lerp(Vec3::new(1.0, 0.95, 0.7), ease(0.05, 0.035, from_sun));
    let around = Vec3 { y: 0.0, ..towards }.normalize();
    let range = |fineness: f32, height: f32| {
        let ridge = height * (1.0 + fractal_noise(around * fineness + 0.37, 3));
        ease(0.004, -0.004, above.y - ridge)
    };
    let land = (sky.lerp(Vec3::new(0.45, 0.3, 0.45), range(4.0, 0.09)))
        .lerp(Vec3::new(0.2, 0.16, 0.3), range(6.5, 0.04));
    land * if towards.y < 0.0 { 0.7 } else { 1.0 }
}

/// A room with a chequered floor and tall windows.
fn hall(towards: Vec3) -> Vec3 {
    let wall = towards / towards.x.abs().max(towards.z.abs());
    if wall.y < -0.3 {
        let floor = towards * (-1.5 / towards.y);
        let is_light = (floor.x.floor() + floor.z.floor()) % 2.0 == 0.0;
        return if is_light { Vec3::new(0.85, 0.8, 0.7) } else { Vec3::new(0.5, 0.22, 0.18) };
    }
    let bay = ((wall.x + wall.z) * 2.5).rem_euclid(1.0) - 0.5;
    let arch = Vec3::new(bay, (wall.y - 0.3).max(0.0) * 2.5, 0.0).length();
    if arch < 0.28 && wall.y > -0.15 {
        return Vec3::new(1.0, 0.97, 0.85)
            .lerp(Vec3::new(0.55, 0.78, 1.0), ease(-0.15, 0.4, wall.y));
    }
    Vec3::new(0.2, 0.33, 0.36).lerp(Vec3::new(0.7, 0.68, 0.6), ease(0.5, 1.2, wall.y))
}

/// The hall in a mirror ball.
pub fn mirror_ball() -> Image<Srgba8> {
    Image::new(Srgba8, [512; 2], |uv| {
        let (x, y) = (2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y);
        let normal = Vec3::new(x, y, (1.0 - x * x - y * y).max(0.0).sqrt()).normalize();
        Rgba::opaque(hall(reflect(Vec3::new(0.0, 0.0, -1.0), normal)))
    })
}

/// The lake by longitude and latitude.
pub fn panorama() -> Image<Srgba8> {
    Image::new(Srgba8, [2048, 1024], |uv| Rgba::opaque(dusk(globe(uv) * Vec3::new(1.0, 1.0, -1.0))))
}

/// The hall on the faces of a cube, with mipmaps.
pub fn cube(side: u32) -> Vec<[u8; 4]> {
    let mut texels = Vec::new();
    for face in 0..6 {
        texels.extend((0..side * side).map(|i| {
            let [s, t] = [i % side, i / side].map(|texel| 2.0 * centre(texel, side) - 1.0);
            let faces = [
                [1.0, -t, -s],
                [-1.0, -t, s],
                [s, 1.0, t],
                [s, -1.0, -t],
                [s, -t, 1.0],
                [-s, -t, -1.0],
            ];
            to_bytes(Rgba::opaque(hall(faces[face].into())))
        }));
        texels.resize((face + 1) * mipmap_len(side, side), [0; 4]);
    }
    generate_cube_mipmaps(Srgba8, &mut texels, side).expect("there is room for mipmaps");
    texels
}
