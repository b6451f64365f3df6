//! Runs the OpenGL program in `opengl/`, which is C. `run` links it, and the library.

#![no_std]
#![no_main]

mod console;
mod machine;
mod screen;

use core::arch::asm;
use core::arch::x86_64::__cpuid;
use core::ffi::{CStr, c_char};

use rastrum_core::format::{ChannelMasks, Xrgb8888};
use rastrum_core::lanes::{Fixed, Simd};
use rastrum_core::transfer::{Pixels, Transfer};
use rastrum_core::{Buffer, Error};
use screen::Screen;
use static_cell::ConstStaticCell;
use uefi::{Status, entry};

const WIDTH: usize = 320;
const HEIGHT: usize = 240;

static PIXELS: ConstStaticCell<[u32; WIDTH * HEIGHT]> = ConstStaticCell::new([0; _]);
static HEAP: ConstStaticCell<[u8; 4 << 20]> = ConstStaticCell::new([0; _]);

unsafe extern "C" {
    fn draw_scene(pixels: *mut u32, heap: *mut u8, heap_size: usize) -> *const c_char;
}

#[entry]
fn main() -> Status {
    machine::run(|screen| {
        enable_avx();
        let (pixels, heap) = (PIXELS.take(), HEAP.take());
        // SAFETY: both are as large as `scene.h` asks, and the name is a static C string.
        let renderer = unsafe {
            draw_scene(pixels.as_mut_ptr(), heap.as_mut_ptr(), heap.len())
                .as_ref()
                .map(|name| CStr::from_ptr(name))
        };
        show(screen, pixels).map_err(|_| "the screen cannot show it")?;
        renderer.and_then(|name| name.to_str().ok()).ok_or("OpenGL has set an error")
    })
}

/// Says that this kernel looks after the AVX registers, which is what the library asks the CPU. With
/// one task and no interrupts, there is nothing to save. UEFI has turned SSE on.
fn enable_avx() {
    const XSAVE_AND_AVX: u32 = 1 << 26 | 1 << 28;
    const OSXSAVE: u32 = 18;
    const X87_SSE_AND_AVX: u32 = 0b111;
    if __cpuid(1).ecx & XSAVE_AND_AVX == XSAVE_AND_AVX {
        // SAFETY: the CPU has both, and this is ring zero.
        unsafe {
            asm!("mov {0}, cr4", "bts {0}, {bit}", "mov cr4, {0}", out(reg) _, bit = const OSXSAVE);
            asm!("xsetbv", in("ecx") 0, in("eax") X87_SSE_AND_AVX, in("edx") 0);
        }
    }
}

/// Puts the picture at the top left, on black.
fn show(screen: &mut Screen, pixels: &[u32]) -> Result<(), Error> {
    let mut rows = pixels.chunks(WIDTH);
    for y in 0..screen.size[1] as usize {
        let mut row = [0; 4096];
        if let Some(source) = rows.next() {
            let source = Pixels::new(Xrgb8888, source, WIDTH as u32, 1)?;
            Buffer::<ChannelMasks>::new(screen.format, &mut row, WIDTH as u32, 1)?
                .copy_from::<Fixed>(Simd::SCALAR, &source, &Transfer::default())?;
        }
        screen.write_row(y, &row[..row.len().min(screen.size[0] as usize)]);
    }
    Ok(())
}
