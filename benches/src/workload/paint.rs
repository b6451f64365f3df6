//! Generated textures.

use anyhow::Result;
use fastrand::Rng;
use rastrum::Picture;
use rastrum::math::Vec3;

const SIDE: u32 = 1024;
/// Half the width of a joint, in texels.
const JOINT: f32 = 7.0;

/// A square of `counts` blocks of stone, across and down, that repeats without a seam. It has
/// detail at every mipmap level: grain, joints, and a shade for each block.
pub fn masonry(counts: [u32; 2], tint: [f32; 3]) -> Result<Picture> {
    let mut rng = Rng::with_seed(1);
    let shades: Vec<_> = (0..counts[0] * counts[1]).map(|_| 1.0 - 0.3 * rng.f32()).collect();
    let [width, height] = counts.map(|count| SIDE / count);
    let inset = |at: u32, size: u32| (at % size).min(size - 1 - at % size);
    Ok(Picture::from_fn(SIDE, SIDE, |x, y| {
        let course = y / height;
        let x = (x + course % 2 * width / 2) % SIDE;
        let from_edge = inset(x, width).min(inset(y, height)) as f32;
        let joint = 0.4 + 0.6 * (from_edge / JOINT).min(1.0);
        let grain = 1.0 - 0.08 * rng.f32();
        let shade = shades[(course * counts[0] + x / width) as usize] * joint * grain;
        let [red, green, blue] = tint.map(|channel| (255.0 * channel * shade) as u8);
        [red, green, blue, 255]
    })?)
}

/// The tangent-space normals of a surface that stands as high as the picture is red.
pub fn normals_of(picture: &Picture) -> Result<Picture> {
    let height =
        |x: u32, y: u32| f32::from(picture.pixels()[(y % SIDE * SIDE + x % SIDE) as usize][0]);
    Ok(Picture::from_fn(SIDE, SIDE, |x, y| {
        let slopes = [height(x, y) - height(x + 1, y), height(x, y + 1) - height(x, y)];
        let normal = Vec3::new(slopes[0], slopes[1], 40.0).normalize();
        let [red, green, blue] = normal.to_array().map(|axis| (128.0 + 127.0 * axis).round() as u8);
        [red, green, blue, 255]
    })?)
}

/// Five leaves around the middle, with nothing between them.
pub fn sprig() -> Result<Picture> {
    radial(|radius, angle| {
        let reach = 0.95 * (2.5 * angle).sin().abs().sqrt();
        [0.15 + 0.2 * radius, 0.35 + 0.35 * reach, 0.12, 0.5 + 12.0 * (reach - radius)]
    })
}

/// A warm light that fades from the middle.
pub fn glow() -> Result<Picture> {
    radial(|radius, _| [1.0, 0.7 - 0.4 * radius, 0.25, 0.35 * (1.0 - radius).max(0.0).powi(2)])
}

/// A picture of a colour for each distance from its middle, which is one at its sides, and angle.
fn radial(colour: impl Fn(f32, f32) -> [f32; 4]) -> Result<Picture> {
    let side = SIDE / 4;
    Ok(Picture::from_fn(side, side, |x, y| {
        let [x, y] = [x, y].map(|at| (2 * at + 1) as f32 / side as f32 - 1.0);
        colour(x.hypot(y), y.atan2(x)).map(|channel| (255.0 * channel) as u8)
    })?)
}
