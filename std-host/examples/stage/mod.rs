//! What the small examples share: shapes, a camera, a light, and their pictures' way out.

// Each example uses a part of this.
#![allow(dead_code)]

use std::env;
use std::f32::consts::TAU;

use rastrum::math::{Mat4, Rgba, Vec3};
use rastrum::shading::{Gouraud, Material, Sun, Sunlit, Untextured, Vertex};
use rastrum::{Clear, Compare, Picture, State};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub const WIDTH: u32 = 400;
pub const HEIGHT: u32 = 300;
pub const PIXELS: usize = (WIDTH * HEIGHT) as usize;

pub const SOLID: State = State::new().with_depth_test(Compare::Less);
pub const SKY: Clear = Clear::to(Rgba::new(0.15, 0.17, 0.21, 1.0));
pub const UP: Vec3 = Vec3::new(0.0, 1.0, 0.0);
pub const EYE: Vec3 = Vec3::new(0.0, 3.5, 7.0);
pub const SUN: Sun = Sun::white(Vec3::new(-0.6, 0.72, 0.35), 0.3);

/// From the world to the clip space of a camera at `eye`.
pub fn camera(eye: Vec3, target: Vec3) -> Mat4 {
    Mat4::perspective(0.7, WIDTH as f32 / HEIGHT as f32, 0.5, 60.0) * Mat4::look_at(eye, target, UP)
}

/// The index of the pixel in which a point of the world is seen.
pub fn pixel_of(to_clip: Mat4, point: Vec3) -> usize {
    let clip = to_clip.transform_point(point);
    let (x, y) = (0.5 + 0.5 * clip.x / clip.w, 0.5 - 0.5 * clip.y / clip.w);
    (y * HEIGHT as f32) as usize * WIDTH as usize + (x * WIDTH as f32) as usize
}

pub fn matte(to_clip: Mat4, colour: [f32; 3], sun: Sun) -> Gouraud<f32, Untextured> {
    Gouraud::new(to_clip, Sunlit::new(&Material::matte(colour.into()), &sun, EYE), Untextured)
}

/// The triangles of a box, given its centre and half its sides.
pub fn block(centre: [f32; 3], reach: [f32; 3]) -> Vec<Vertex> {
    let axes = Mat4::IDENTITY.linear().columns;
    let face = |(axis, side): (usize, f32)| {
        let (normal, u, v) = (axes[axis] * side, axes[(axis + 1) % 3] * side, axes[(axis + 2) % 3]);
        [-u - v, u - v, u + v, -u - v, u + v, v - u].map(|corner| {
            let position = Vec3::from(centre) + (normal + corner) * Vec3::from(reach);
            Vertex::from((position, normal))
        })
    };
    (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]).flat_map(face).collect()
}

/// The triangles of a ring of radius one, moved by `placement`.
pub fn ring(placement: Mat4) -> Vec<Vertex> {
    let corner = |along: u32, around: u32| {
        let [(sin, cos), (up, out)] = [along as f32 / 48.0, around as f32 / 24.0]
            .map(|turns| libm::sincosf(TAU * turns.fract()));
        let (radial, normal) = (Vec3::new(cos, sin, 0.0), Vec3::new(cos * out, sin * out, up));
        let position = placement.transform_point(radial + normal * 0.3).xyz();
        Vertex::from((position, placement.linear() * normal))
    };
    let cell = |number: u32| {
        let steps = [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]];
        steps.map(|[along, around]| corner(number / 24 + along, number % 24 + around))
    };
    (0..48 * 24).flat_map(cell).collect()
}

/// Writes the picture to the program's argument, or to a file of the example's name.
pub fn save(picture: &Picture) -> Result {
    let path = env::args().nth(1).unwrap_or(format!("{}.png", env!("CARGO_CRATE_NAME")));
    picture.save(&path)?;
    println!("{path}");
    Ok(())
}

/// Asserts that the picture is the one in `docs/examples`.
#[cfg(test)]
pub fn assert_golden(picture: &Picture) {
    let name = concat!("docs/examples/", env!("CARGO_CRATE_NAME"), ".png");
    let golden = Picture::load(format!("{}/../{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    assert!(*picture == golden, "it has changed: run the example with {name}, and look at that");
}
