//! The options of `run`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

const SIZE: [u32; 2] = [320, 240];
/// The bytes for colour, depth and the cache: a chip with 320 KiB, less its stack.
const RAM: u32 = 316 << 10;

/// Draws a model at 320 x 240 on an emulated board, and prints what that costs
///
/// The model is centred and scaled to reach ±1, and the camera and the light are in that space.
#[derive(clap::Parser)]
#[command(name = "run", bin_name = "run BOARD")]
pub struct Shot {
    /// An OBJ file, or one of the generated models: room, torus or plain-torus
    #[arg(long, value_name = "FILE.obj")]
    pub model: PathBuf,
    /// The number of strips in a frame; with several numbers, a frame is drawn for each
    #[arg(long, value_name = "N", default_value = "1", value_delimiter = ',',
        value_parser = clap::value_parser!(u32).range(1..=i64::from(SIZE[1])))]
    strips: Vec<u32>,
    /// The memory for the vertex cache [default: what the strips leave of 316 KiB]
    #[arg(long, value_name = "BYTES", value_parser = clap::value_parser!(u32).range(..=1 << 20))]
    cache: Option<u32>,
    /// Where the camera is
    #[arg(long, value_name = "X,Y,Z", default_value = "1.2,1.4,3", value_parser = vector)]
    eye: [f32; 3],
    /// What it looks at
    #[arg(long, value_name = "X,Y,Z", default_value = "0,0,0", value_parser = vector)]
    target: [f32; 3],
    /// Its vertical field of view
    #[arg(long, value_name = "DEGREES", default_value_t = 40.0, value_parser = angle)]
    fov: f32,
    /// The distance to its near plane
    #[arg(long, default_value_t = 0.5, value_parser = distance)]
    near: f32,
    /// The distance to its far plane
    #[arg(long, default_value_t = 20.0, value_parser = distance)]
    far: f32,
    /// The direction towards the light
    #[arg(long, value_name = "X,Y,Z", default_value = "-0.3,0.7,0.6", value_parser = vector)]
    light: [f32; 3],
    /// The strength of the light from all around
    #[arg(long, default_value_t = 0.2, value_parser = number)]
    ambient: f32,
    /// The strength of the direct light
    #[arg(long, default_value_t = 1.0, value_parser = number)]
    strength: f32,
    /// Add an ordered dither
    #[arg(long)]
    dither: bool,
    /// Mix four texels for each pixel
    #[arg(long)]
    bilinear: bool,
    /// Bake mipmaps, and read them
    #[arg(long)]
    pub mipmaps: bool,
}

impl Shot {
    pub fn check(&self) -> Result<()> {
        ensure!(self.near < self.far, "--near must be less than --far");
        let sideways = [0, 2].map(|axis| self.eye[axis] - self.target[axis]);
        ensure!(
            sideways != [0.0; 2],
            "--eye must not be at --target, or straight above or below it"
        );
        Ok(())
    }

    /// The constants that `scene` includes.
    pub fn source(&self) -> String {
        let Self { eye, target, near, far, light, ambient, strength, dither, bilinear, .. } = self;
        let rows: Vec<_> = self.strips.iter().map(|&strips| SIZE[1].div_ceil(strips)).collect();
        let most_rows = rows.iter().max().unwrap_or(&SIZE[1]);
        let cache_len = |&rows: &u32| self.cache.unwrap_or(RAM - 4 * SIZE[0] * rows) / 4;
        let cache_lens: Vec<_> = rows.iter().map(cache_len).collect();
        let longest_cache = cache_lens.iter().max().unwrap_or(&0);
        let ([width, height], fov) = (SIZE, self.fov);
        format!(
            "pub const WIDTH: usize = {width};
            pub const HEIGHT: usize = {height};
            pub const STRIP_ROWS: &[usize] = &{rows:?};
            pub const MOST_ROWS: usize = {most_rows};
            pub const CACHE_LENS: &[usize] = &{cache_lens:?};
            pub const LONGEST_CACHE: usize = {longest_cache};
            const DITHER: bool = {dither};
            pub const BILINEAR: bool = {bilinear};
            pub const EYE: [f32; 3] = {eye:?};
            pub const TARGET: [f32; 3] = {target:?};
            pub const FOV_NEAR_FAR: [f32; 3] = [f32::to_radians({fov:?}), {near:?}, {far:?}];
            pub const TO_LIGHT: [f32; 3] = {light:?};
            pub const AMBIENT: f32 = {ambient:?};
            pub const STRENGTH: f32 = {strength:?};"
        )
    }
}

fn number(text: &str) -> Result<f32> {
    let number: f32 = text.trim().parse()?;
    ensure!(number.abs() <= 1000.0, "it must be within ±1000");
    Ok(number)
}

fn distance(text: &str) -> Result<f32> {
    number(text).ok().filter(|&own| own >= 0.001).context("it must be from 0.001 to 1000")
}

fn angle(text: &str) -> Result<f32> {
    number(text)
        .ok()
        .filter(|own| (1.0..180.0).contains(own))
        .context("it must be from 1 to under 180")
}

fn vector(text: &str) -> Result<[f32; 3]> {
    let numbers = text.split(',').map(number).collect::<Result<Vec<_>>>()?;
    numbers.try_into().ok().context("it must be three numbers with commas between them")
}
