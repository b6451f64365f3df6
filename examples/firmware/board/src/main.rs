//! Draws the scene on a board, and sends the frames and their cost to the host by semihosting.
//!
//! Each frame goes to the file `frames` as its pixels, followed by four words: the number of
//! strips, the instructions, the bytes of code and the bytes of stack.

#![no_std]

mod measure;

#[cfg(target_arch = "arm")]
pub use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
pub use riscv_rt::entry;

use measure::Stopwatch;
use scene::{HEIGHT, Memory, Mode, Scene, WIDTH};
use semihosting::fs::File;
use semihosting::io::Write;
use semihosting::process;

/// The height of the strips, for each frame that is drawn. The first is the greatest.
const STRIP_ROWS: &[usize] = if cfg!(machine = "microbit") { &[8] } else { &[HEIGHT, 16] };
const CACHED_VERTICES: usize = if cfg!(machine = "microbit") { 64 } else { 128 };

struct Ram {
    colour: [u16; WIDTH * STRIP_ROWS[0]],
    depth: [u16; WIDTH * STRIP_ROWS[0]],
    cache: [u32; scene::cache_len(CACHED_VERTICES)],
}

/// Draws, and stops the machine.
///
/// # Safety
/// Only one call may ever be made.
pub unsafe fn run(mode: impl Mode) -> ! {
    static mut RAM: Ram = Ram { colour: [0; _], depth: [0; _], cache: [0; _] };
    let ram = &raw mut RAM;
    // SAFETY: this is the only reference, as there is only one call.
    let succeeded = draw_frames(mode, unsafe { &mut *ram }).is_some();
    process::exit(if succeeded { 0 } else { 1 })
}

fn draw_frames(mode: impl Mode, ram: &mut Ram) -> Option<()> {
    let scene = Scene::new().ok()?;
    let mut file = File::create(c"frames").ok()?;
    let mut stopwatch = Stopwatch::new()?;
    for &rows in STRIP_ROWS {
        let memory = Memory {
            colour: &mut ram.colour[..WIDTH * rows],
            depth: &mut ram.depth[..WIDTH * rows],
            cache: &mut ram.cache,
        };
        let (mut instructions, mut sent) = (0, true);
        measure::paint_stack();
        stopwatch.lap();
        // Here your firmware would send the strip to its display.
        let mut show = |strip: &[u16]| {
            instructions += stopwatch.lap();
            sent &= file.write_all(bytemuck::cast_slice(strip)).is_ok();
            stopwatch.lap();
        };
        scene.draw(mode, memory, &mut show).ok()?;
        let cost = [HEIGHT.div_ceil(rows) as u32, instructions, measure::code(), measure::stack()];
        file.write_all(bytemuck::cast_slice(&cost)).ok().filter(|()| sent)?;
    }
    Some(())
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    process::exit(2)
}
