//! Draws the scene on a board, and sends the frames and their cost to the host by semihosting.
//!
//! Each frame goes to the file `frames` as its pixels, followed by five words: the rows of a strip,
//! the bytes of stack, the instructions, and the bytes of code and of constant data.

#![no_std]
#![no_main]

mod measure;

#[cfg(target_arch = "arm")]
use cortex_m_rt::entry;
use measure::Stopwatch;
#[cfg(target_arch = "riscv32")]
use riscv_rt::entry;
use scene::{CACHE_LENS, LONGEST_CACHE, MOST_ROWS, STRIP_ROWS, WIDTH};
use semihosting::fs::File;
use semihosting::io::Write;
use semihosting::process;

struct Ram {
    colour: [u16; WIDTH * MOST_ROWS],
    depth: [u16; WIDTH * MOST_ROWS],
    cache: [u32; LONGEST_CACHE],
}

static mut RAM: Ram = Ram { colour: [0; _], depth: [0; _], cache: [0; _] };

#[entry]
fn main() -> ! {
    let ram = &raw mut RAM;
    // SAFETY: the entry point runs once, so this is the only reference.
    let succeeded = draw_frames(unsafe { &mut *ram }).is_some();
    process::exit(if succeeded { 0 } else { 1 })
}

fn draw_frames(ram: &mut Ram) -> Option<()> {
    let mut file = File::create(c"frames").ok()?;
    let mut stopwatch = Stopwatch::new()?;
    for (&rows, &cache_len) in STRIP_ROWS.iter().zip(CACHE_LENS) {
        let buffers = [&mut ram.colour[..WIDTH * rows], &mut ram.depth[..WIDTH * rows]];
        let (mut instructions, mut sent) = (0, true);
        measure::paint_stack();
        stopwatch.start();
        // Here your firmware would send the strip to its display.
        let mut show = |strip: &[u16]| {
            instructions += stopwatch.stop();
            sent &= file.write_all(bytemuck::cast_slice(strip)).is_ok();
            stopwatch.start();
        };
        scene::draw(buffers, &mut ram.cache[..cache_len], &mut show).ok()?;
        instructions += stopwatch.stop();
        measure::mark_frame();
        let cost = [rows as u32, measure::stack(), instructions, measure::code(), measure::data()];
        file.write_all(bytemuck::cast_slice(&cost)).ok().filter(|()| sent)?;
    }
    Some(())
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    process::exit(2)
}
