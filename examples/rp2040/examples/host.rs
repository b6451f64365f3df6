//! `host FRAMES` draws the first frames in one piece each, and prints the bytes that the panel must get.

#[path = "../src/scene.rs"]
mod scene;

use std::env;
use std::error::Error;
use std::io::{self, Write};

use rastrum_core::format::{Depth16, Rgb565Swapped};
use rastrum_core::{Buffer, Target};

fn main() -> Result<(), Box<dyn Error>> {
    let [width, height] = scene::SIZE;
    let len = Buffer::<Depth16>::len_for(width, height);
    for frame in 0..env::args().nth(1).ok_or("usage: host FRAMES")?.parse()? {
        let (mut colour, mut depth) = (vec![0; len], vec![0; len]);
        let mut target = Target::new(Buffer::new(Rgb565Swapped, &mut colour, width, height)?)
            .with_depth(Buffer::new(Depth16, &mut depth, width, height)?)?;
        scene::frame(frame, &mut [])?(&mut target)?;
        // Two empty pictures would be equal too.
        if depth.iter().filter(|&&depth| depth < u16::MAX).count() < len / 10 {
            return Err("the model covers less than a tenth of the frame".into());
        }
        io::stdout()
            .write_all(&colour.into_iter().flat_map(u16::to_ne_bytes).collect::<Vec<_>>())?;
    }
    Ok(())
}
