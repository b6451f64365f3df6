//! The things in the pictures. Each is about two units across, and the floor is at `y = -1`.

use rastrum::math::{Rgba, Vec2, Vec3};
use rastrum::shading::fractal_noise;

use super::{Shape, ease, turn};

/// The point of the unit sphere at a longitude and a latitude. The seam is at the back.
pub fn globe(uv: Vec2) -> Vec3 {
    let (radius, y) = turn(uv.y / 2.0);
    lathe(uv.x, radius, y)
}

/// A globe with twisted ribs.
pub fn gourd(uv: Vec2) -> Vec3 {
    globe(uv) * (1.0 + 0.05 * turn(uv.y / 2.0).0 * turn(14.0 * uv.x + 3.0 * uv.y).0)
}

fn lathe(u: f32, radius: f32, y: f32) -> Vec3 {
    let (sin, cos) = turn(u);
    Vec3::new(-radius * sin, y, -radius * cos)
}

pub fn ball() -> Shape {
    Shape::surface([96, 48], globe)
}

pub fn fine_ball() -> Shape {
    Shape::surface([320, 160], globe)
}

pub fn coarse_ball() -> Shape {
    Shape::surface([18, 10], globe)
}

pub fn ring() -> Shape {
    let point = |uv: Vec2| {
        let (out, up) = turn(uv.y);
        lathe(uv.x, 0.88 + 0.42 * out, 0.42 * up)
    };
    Shape::surface([96, 48], point).turned([1.0, 0.0, 0.5], 0.55)
}

/// A trefoil.
pub fn knot() -> Shape {
    let centre = |u: f32| {
        let ((sin, cos), (depth, swing)) = (turn(2.0 * u), turn(3.0 * u));
        Vec3::new(sin, cos, 0.0) * (0.66 + 0.3 * swing) + Vec3::new(0.0, -0.1, 0.32 * depth)
    };
    let point = |uv: Vec2| {
        let ahead = (centre(uv.x + 0.02) - centre(uv.x - 0.02)).normalize();
        let side = ahead.cross(Vec3::new(0.0, 0.0, 1.0)).normalize();
        let (sin, cos) = turn(uv.y);
        centre(uv.x) + (side * cos + ahead.cross(side) * sin) * 0.23
    };
    Shape::surface([256, 32], point).turned([1.0, 0.6, 0.0], -0.35)
}

/// A knot that runs through the hues.
pub fn rainbow_knot() -> Shape {
    knot().changed(|vertex| {
        let hue = [0.0, 1.0, 2.0].map(|third| 0.55 + 0.45 * turn(vertex.uv.x + third / 3.0).1);
        vertex.colour = Rgba::opaque(Vec3::from(hue).to_linear());
    })
}

/// An open flower, whose front is its outside.
pub fn bell() -> Shape {
    let point = |Vec2 { x: u, y: v }| {
        let flare = ease(0.7, -0.3, v) * (0.75 + 0.14 * turn(7.0 * u).0);
        lathe(u, 0.6 * libm::sqrtf((1.0 - v * v).max(0.0)) + flare, 0.65 - 1.7 * v)
    };
    Shape::surface([140, 48], point).turned([1.0, 0.0, 0.9], 0.55)
}

/// A square that faces the camera.
pub fn card() -> Shape {
    let point = |uv: Vec2| Vec3::new(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0);
    Shape::surface([1, 1], point).turned([1.0, 0.0, 0.0], -0.343)
}

/// A square that reaches so far to each side.
pub fn floor(reach: f32) -> Shape {
    let point = |uv: Vec2| Vec3::new(2.0 * uv.x - 1.0, 0.0, 2.0 * uv.y - 1.0);
    Shape::surface([1, 1], point).placed(reach, [0.0, -1.0, 0.0])
}

/// The centre and the radius of each of a few balls on the floor.
pub const PEBBLES: [([f32; 3], f32); 3] =
    [([0.1, -0.25, -1.7], 0.75), ([-1.1, -0.55, -0.7], 0.45), ([1.05, -0.65, -0.5], 0.35)];

pub fn pebbles() -> Shape {
    PEBBLES.iter().fold(Shape::default(), |all, &(at, radius)| all.and(ball().placed(radius, at)))
}

/// Two rows of pillars that run into the distance.
pub fn avenue() -> Shape {
    let pillar = Shape::surface([24, 24], |Vec2 { x: u, y: v }| {
        lathe(u, 0.2 + 0.03 * v + 0.12 * ease(0.88, 1.0, v), 2.5 - 3.5 * v)
    });
    let feet = (0..16).flat_map(|row| [-1.3, 1.3].map(|x| [x, 0.0, -0.5 - 1.7 * row as f32]));
    feet.fold(Shape::default(), |all, foot| all.and(pillar.clone().placed(1.0, foot)))
}

/// Heights from zero to about one.
pub fn island() -> Shape {
    Shape::surface([160, 160], |uv| {
        let (out, radius) = (lathe(uv.x, 1.5 * uv.y, 0.0), 1.5 * uv.y);
        let hills = 0.62 + 0.42 * fractal_noise(out * 1.3 + Vec3::new(3.3, 0.4, 7.1), 3);
        Vec3 { y: (hills * ease(1.75, 0.0, radius) * 1.3 - 0.12).max(0.0), ..out }
    })
}
