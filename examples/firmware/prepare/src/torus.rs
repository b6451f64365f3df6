//! An orange torus of 2,304 triangles, with or without a 64 x 64 texture of checks.

use std::f32::consts::TAU;

use anyhow::Result;
use rastrum::{Model, Picture};

use crate::grid::{add_grid, add_part, vertex};

const RADII: [f32; 2] = [1.0, 0.4];

pub fn model(is_textured: bool) -> Result<Model> {
    let colours = [[74, 77, 255, 255], [255; 4]];
    let checks = Picture::from_fn(64, 64, |x, y| colours[(x / 8 + y / 8) as usize % 2])?;
    let mut model = Model::default();
    add_part(&mut model, [1.0, 0.6, 0.3], is_textured.then_some(checks));
    add_grid(&mut model, [24, 48], |tube, ring| {
        let ((ring_sin, ring_cos), (tube_sin, tube_cos)) =
            ((ring * TAU).sin_cos(), (tube * TAU).sin_cos());
        let radius = RADII[0] + RADII[1] * tube_cos;
        let position = [radius * ring_cos, RADII[1] * tube_sin, radius * ring_sin];
        vertex(
            position,
            [tube_cos * ring_cos, tube_sin, tube_cos * ring_sin],
            [4.0 * ring, 2.0 * tube],
        )
    });
    Ok(model)
}
