//! `check NAME FRAMES PICTURE` compares the frames that a board sent with the host's, prints their
//! cost, and saves the first as a PNG.

mod reference;

use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use rastrum::Picture;
use scene::{HEIGHT, STRIP_ROWS, WIDTH};

const FRAME_BYTES: usize = 2 * WIDTH * HEIGHT;
const COST_BYTES: usize = size_of::<[u32; 5]>();

fn main() -> Result<()> {
    let [_, name, frames, path] = &env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: check NAME FRAMES PICTURE");
    };
    // The whole frame at once, with no cache.
    let (mut expected, mut depth) = (vec![0; WIDTH * HEIGHT], vec![0; WIDTH * HEIGHT]);
    scene::draw([&mut expected, &mut depth], &mut [], &mut |_| ())?;

    let bytes = fs::read(frames).with_context(|| frames.clone())?;
    let (records, rest) = bytes.as_chunks::<{ FRAME_BYTES + COST_BYTES }>();
    ensure!(records.len() == STRIP_ROWS.len() && rest.is_empty(), "the board sent too little");
    for (number, record) in records.iter().enumerate() {
        let (pixels, cost) = record.split_at(FRAME_BYTES);
        let pixels: Vec<_> = pixels.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        let [rows, stack, instructions, flash, data] =
            bytemuck::pod_read_unaligned::<[u32; 5]>(cost).map(u32::from_le);
        if number == 0 {
            let picture = widen(&pixels)?;
            picture.save(path)?;
            let reference = reference::draw()?;
            reference.save(concat!(env!("SHOT"), "/reference.png"))?;
            let psnr = psnr(&picture, &reference);
            println!(
                "{name} instructions={instructions} flash={flash} stack={stack} data={data} psnr={psnr:.1}"
            );
        } else {
            let strips = HEIGHT.div_ceil(rows as usize);
            println!("  in {strips} strips: instructions={instructions} stack={stack}");
        }
        let wrong = pixels.iter().zip(&expected).filter(|(board, host)| board != host).count();
        ensure!(wrong == 0, "{name}: {wrong} pixels differ from the host's");
    }
    Ok(())
}

fn widen(pixels: &[u16]) -> Result<Picture> {
    let channel = |field: u16, max: u16| (((field & max) * 255 + max / 2) / max) as u8;
    Ok(Picture::from_fn(WIDTH as u32, HEIGHT as u32, |x, y| {
        let pixel = pixels[y as usize * WIDTH + x as usize];
        [channel(pixel >> 11, 31), channel(pixel >> 5, 63), channel(pixel, 31), 255]
    })?)
}

/// The peak signal-to-noise ratio in decibels, over the pixels that are not black in both.
fn psnr(a: &Picture, b: &Picture) -> f64 {
    let pairs = a.pixels().iter().zip(b.pixels());
    let covered = pairs.filter(|(a, b)| a[..3] != [0; 3] || b[..3] != [0; 3]);
    let errors: Vec<_> = covered.flat_map(|(a, b)| (0..3).map(|i| a[i].abs_diff(b[i]))).collect();
    let sum: f64 = errors.iter().map(|&error| f64::from(error).powi(2)).sum();
    10.0 * (255.0 * 255.0 * errors.len() as f64 / sum).log10()
}
