//! Spins a model on an SPI panel. Each core draws half of the frame in strips, and DMA sends them.

#![no_std]
#![no_main]

mod board;
mod panel;
mod scene;

use core::sync::atomic::{AtomicU8, Ordering};

use panel::{STRIP_LEN, STRIP_SIZE};
use panic_halt as _;
use rastrum_core::format::{Depth16, Rgb565Swapped};
use rastrum_core::math::Rect;
use rastrum_core::{Error, Strips};
use scene::SIZE;
use static_cell::ConstStaticCell;

/// What one core draws in.
struct Memory {
    colour: [u16; STRIP_LEN],
    depth: [u16; STRIP_LEN],
    /// Any length works. This holds 2,048 vertices, and a model's clusters.
    cache: [u32; 17 << 10],
}

static MEMORY: ConstStaticCell<[Memory; 2]> =
    ConstStaticCell::new([const { Memory { colour: [0; _], depth: [0; _], cache: [0; _] } }; 2]);

#[rp2040_hal::entry]
fn main() -> ! {
    let [first, second] = MEMORY.take();
    board::start(move || draw_frames(1, second).unwrap());
    draw_frames(0, first).unwrap();
    unreachable!()
}

/// Draws the left or the right half, and returns only with an error. Taking turns at whole strips
/// would have both cores light most vertices.
fn draw_frames(
    core: usize,
    Memory { colour, depth, cache }: &'static mut Memory,
) -> Result<(), Error> {
    let ([width, rows], mut colour) = (STRIP_SIZE, colour);
    let half = Rect::new(core as i32 * width as i32, 0, width, SIZE[1]);
    for frame in (0..=u8::MAX).cycle() {
        wait_for_other_core(core, frame);
        let mut draw = scene::frame(frame, cache)?;
        for strip in Strips::new(SIZE, rows)?.within(half) {
            let depth = strip.buffer(Depth16, depth)?;
            draw(&mut strip.target(Rgb565Swapped, colour)?.with_depth(depth)?)?;
            colour = panel::send(strip.window(), colour);
        }
    }
    Ok(())
}

/// Keeps the two halves at the same frame.
fn wait_for_other_core(core: usize, frame: u8) {
    static REACHED: [AtomicU8; 2] = [const { AtomicU8::new(0) }; 2];
    REACHED[core].store(frame, Ordering::Relaxed);
    while REACHED[1 - core].load(Ordering::Relaxed) == frame.wrapping_sub(1) {
        core::hint::spin_loop();
    }
}
