//! Draws the baked model.

#![no_std]
#![no_main]

mod console;
mod machine;
mod screen;

use rastrum_core::format::Depth16;
use rastrum_core::{Error, Strips};
use screen::Screen;
use static_cell::ConstStaticCell;
use uefi::{Status, entry};

/// The pixels of a strip. The wider the screen, the fewer rows that is.
const STRIP_LEN: usize = 1 << 16;

// Not on the stack, of which UEFI promises only 128 KiB.
static COLOUR: ConstStaticCell<[u32; STRIP_LEN]> = ConstStaticCell::new([0; STRIP_LEN]);
static DEPTH: ConstStaticCell<[u16; STRIP_LEN]> = ConstStaticCell::new([0; STRIP_LEN]);
static CACHE: ConstStaticCell<[u32; kernel::CACHE_LEN]> = ConstStaticCell::new([0; _]);

#[entry]
fn main() -> Status {
    machine::run(|screen| draw(screen).map(|()| "in fixed point"))
}

/// Reading video memory is very slow, so each strip is drawn in RAM and then only written there.
fn draw(screen: &mut Screen) -> Result<(), Error> {
    let (colour, depth) = (COLOUR.take(), DEPTH.take());
    let mut draw = kernel::frame(screen.size, CACHE.take())?;
    let rows = (STRIP_LEN as u32 / screen.size[0].max(1)).min(screen.size[1]);
    for strip in Strips::new(screen.size, rows)? {
        let depth = strip.buffer(Depth16, depth)?;
        let mut target = strip.target(screen.format, colour)?.with_depth(depth)?;
        draw(&mut target)?;
        for (row, y) in (0..).zip(strip.window().top..strip.window().bottom) {
            screen.write_row(y as usize, target.colour().row(row));
        }
    }
    Ok(())
}
