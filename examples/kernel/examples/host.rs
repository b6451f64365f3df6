//! `host WIDTH HEIGHT` draws the kernel's scene in one piece, and prints it as a PPM file.

use std::env;
use std::error::Error;
use std::io::{self, Write};

use rastrum_core::format::{Depth16, Rgb8};
use rastrum_core::{Buffer, Target};

fn main() -> Result<(), Box<dyn Error>> {
    let size = env::args().skip(1).map(|side| side.parse()).collect::<Result<Vec<u32>, _>>()?;
    let [width, height] = size[..] else { return Err("usage: host WIDTH HEIGHT".into()) };

    let len = Buffer::<Rgb8>::len_for(width, height);
    let (mut colour, mut depth) = (vec![[0; 3]; len], vec![0; len]);
    let mut target = Target::new(Buffer::new(Rgb8, &mut colour, width, height)?)
        .with_depth(Buffer::new(Depth16, &mut depth, width, height)?)?;
    kernel::frame([width, height], &mut [])?(&mut target)?;
    // Two empty pictures would be equal too.
    if depth.iter().filter(|&&depth| depth < u16::MAX).count() < len / 10 {
        return Err("the model covers less than a tenth of the frame".into());
    }

    let mut out = io::stdout().lock();
    write!(out, "P6\n{width} {height}\n255\n")?;
    Ok(out.write_all(colour.as_flattened())?)
}
