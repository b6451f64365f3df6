//! A hall with two rows of pillars, to be seen from inside: 172 triangles and two 64 x 64 textures.

use anyhow::Result;
use rastrum::math::Vec3;
use rastrum::{Model, Picture};

use crate::grid::{add_grid, add_part, vertex};

const HALF_SIZE: Vec3 = Vec3::new(0.6, 0.3, 1.0);
const HALF_PILLAR: Vec3 = Vec3::new(0.05, HALF_SIZE.y, 0.05);
/// How often a texture repeats in a unit of length.
const REPEATS: f32 = 2.5;

pub fn model() -> Result<Model> {
    let mut model = Model::default();
    let [x, y, z] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(Vec3::from);
    add_part(&mut model, [1.0; 3], Some(Picture::from_fn(64, 64, planks)?));
    for normal in [y, -y] {
        add_face(&mut model, -normal * HALF_SIZE, [z, normal.cross(z)], HALF_SIZE, [5, 3]);
    }
    add_part(&mut model, [1.0; 3], Some(Picture::from_fn(64, 64, stones)?));
    for normal in [x, -x, z, -z] {
        let axes = [y.cross(normal), y];
        add_face(&mut model, -normal * HALF_SIZE, axes, HALF_SIZE, [4, 2]);
        for pillar in (0..6).map(|number| [number % 2 * 2 - 1, number / 2 - 1]) {
            let centre = x * (0.3 * pillar[0] as f32) + z * (0.5 * pillar[1] as f32);
            add_face(&mut model, centre + normal * HALF_PILLAR, axes, HALF_PILLAR, [1, 1]);
        }
    }
    Ok(model)
}

/// A face of a box, which spans two of its `axes`.
fn add_face(
    model: &mut Model,
    centre: Vec3,
    axes @ [right, up]: [Vec3; 2],
    half_size: Vec3,
    quads: [u32; 2],
) {
    add_grid(model, quads, |across, along| {
        let position =
            centre + (right * (2.0 * across - 1.0) + up * (2.0 * along - 1.0)) * half_size;
        vertex(
            position.into(),
            right.cross(up).into(),
            axes.map(|axis| axis.dot(position) * REPEATS),
        )
    });
}

fn planks(x: u32, y: u32) -> [u8; 4] {
    let plank = y / 16;
    let is_gap = y.is_multiple_of(16) || (x + 23 * plank).is_multiple_of(64);
    speckled(if is_gap { [70, 45, 30] } else { [165, 115, 70] }, [x / 8, y])
}

fn stones(x: u32, y: u32) -> [u8; 4] {
    let is_joint = y % 32 < 2 || (x + y / 32 * 16) % 32 < 2;
    speckled(if is_joint { [95, 90, 85] } else { [185, 180, 165] }, [x, y])
}

/// Brightens a colour by up to 23 levels, by a hash of its place.
fn speckled(colour: [u8; 3], [x, y]: [u32; 2]) -> [u8; 4] {
    let hash = (x + 64 * y).wrapping_mul(0x9e37_79b1);
    let noise = ((hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b) >> 24) % 24;
    let [red, green, blue] = colour.map(|channel| channel + noise as u8);
    [red, green, blue, 255]
}
