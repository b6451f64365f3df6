//! The sample's texture: waves in cobalt blue, between ruled bands.

use libm::{floor, hypot};
use rastrum::{Cause, Picture};

/// The ranges of `v` that the body and the lid show.
pub const BODY: [f64; 2] = [0.0, 0.75];
pub const LID: [f64; 2] = [0.76, 0.99];

const SIDE: u32 = 1024;
const WHITE: [u32; 3] = [243, 240, 230];
const COBALT: [u32; 3] = [24, 52, 138];
const SKY: [u32; 3] = [104, 150, 214];
const GOLD: [u32; 3] = [212, 153, 51];

pub fn picture() -> Result<Picture, Cause> {
    // Each pixel is the mean of a grid of samples.
    const GRID: u32 = 3;
    let centre = |sample: u32| (f64::from(sample) + 0.5) / f64::from(SIDE * GRID);
    Picture::from_fn(SIDE, SIDE, |x, y| {
        let sample = |i| colour(centre(x * GRID + i % GRID), 1.0 - centre(y * GRID + i / GRID));
        let add = |sum: [u32; 3], colour: [u32; 3]| [0, 1, 2].map(|c| sum[c] + colour[c]);
        let [r, g, b] = (0..GRID * GRID).map(sample).fold([0; 3], add).map(|c| c / (GRID * GRID));
        [r as u8, g as u8, b as u8, u8::MAX]
    })
}

fn colour(u: f64, v: f64) -> [u32; 3] {
    match v {
        ..0.09 => COBALT,
        ..0.1 => GOLD,
        ..0.58 => waves(u * 4.0, (v - 0.1) * 18.0),
        ..0.59 => GOLD,
        ..0.66 => beads(u * 16.0, (v - 0.625) * 32.0),
        ..0.67 => GOLD,
        ..0.8 => WHITE,
        _ => petals(u * 8.0, (v - 0.8) * 16.0),
    }
}

/// Rows of ringed discs, one unit wide, each row half hidden by the one below it.
fn waves(x: f64, y: f64) -> [u32; 3] {
    const ROWS_TO_A_RADIUS: f64 = 2.0;
    let distance = |row: f64| {
        let along = x + row / 2.0;
        hypot(2.0 * (along - floor(along) - 0.5), (y - row) / ROWS_TO_A_RADIUS)
    };
    // The top row shows whole, against the white.
    let rows =
        [-1.0, 0.0, 1.0].map(|offset| floor(y) + offset).into_iter().filter(|&row| row < 7.0);
    match rows.map(distance).find(|&distance| distance < 1.0) {
        Some(0.84.. | 0.56..0.7 | ..0.18) => COBALT,
        Some(0.3..0.44) => SKY,
        _ => WHITE,
    }
}

fn beads(x: f64, y: f64) -> [u32; 3] {
    if hypot(x - floor(x) - 0.5, y * 0.7) < 0.26 { WHITE } else { COBALT }
}

/// Round-ended petals that hang from the top.
fn petals(x: f64, y: f64) -> [u32; 3] {
    match hypot(2.0 * (x - floor(x) - 0.5), (1.0 - y).max(0.0)) {
        ..0.3 => SKY,
        0.45..0.92 => COBALT,
        _ => WHITE,
    }
}
