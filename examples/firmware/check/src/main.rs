//! `check MODE FRAMES PICTURE` compares the frames that a board sent with the host's, prints their
//! cost, and saves the first as a PNG.

use std::error::Error;
use std::fs::{self, File};
use std::{env, process};

use scene::{HEIGHT, Memory, Mode, Scene, WIDTH};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const FRAME_BYTES: usize = 2 * WIDTH * HEIGHT;
const COST_BYTES: usize = size_of::<[u32; 4]>();

fn main() {
    if let Err(error) = check() {
        eprintln!("check: {error}");
        process::exit(1);
    }
}

fn check() -> Result<()> {
    let [_, mode, frames, picture] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: check MODE FRAMES PICTURE".into());
    };
    let expected = match mode.as_str() {
        "gouraud" => draw(scene::gouraud)?,
        "nearest" => draw(scene::nearest)?,
        "bilinear" => draw(scene::bilinear)?,
        _ => return Err(format!("there is no mode `{mode}`").into()),
    };
    let bytes = fs::read(frames).map_err(|error| format!("{frames}: {error}"))?;
    let (records @ [_, ..], []) = bytes.as_chunks::<{ FRAME_BYTES + COST_BYTES }>() else {
        return Err(format!("{frames} does not hold whole frames").into());
    };
    for (number, record) in records.iter().enumerate() {
        let (pixels, cost) = record.split_at(FRAME_BYTES);
        let pixels: Vec<_> = pixels.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        let [strips, instructions, flash, stack] =
            bytemuck::pod_read_unaligned::<[u32; 4]>(cost).map(u32::from_le);
        if number == 0 {
            save(&pixels, picture)?;
            println!("{mode} instructions={instructions} flash={flash} stack={stack}");
        } else {
            println!("  in {strips} strips: instructions={instructions} stack={stack}");
        }
        let wrong = pixels.iter().zip(&expected).filter(|(board, host)| board != host).count();
        if wrong > 0 {
            return Err(format!("{mode}: {wrong} pixels differ from the host's").into());
        }
    }
    Ok(())
}

/// The whole frame at once, with no vertex cache.
fn draw(mode: impl Mode) -> Result<Vec<u16>> {
    let (mut colour, mut depth) = (vec![0; WIDTH * HEIGHT], vec![0; WIDTH * HEIGHT]);
    let memory = Memory { colour: &mut colour, depth: &mut depth, cache: &mut [] };
    Scene::new()?.draw(mode, memory, &mut |_| ())?;
    Ok(colour)
}

fn save(pixels: &[u16], path: &str) -> Result<()> {
    let channel = |field: u16, max: u16| (((field & max) * 255 + max / 2) / max) as u8;
    let rgb =
        |&pixel: &u16| [channel(pixel >> 11, 31), channel(pixel >> 5, 63), channel(pixel, 31)];
    let mut encoder = png::Encoder::new(File::create(path)?, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgb);
    Ok(encoder
        .write_header()?
        .write_image_data(&pixels.iter().flat_map(rgb).collect::<Vec<_>>())?)
}
