//! A camera worked out in `f32`. CI looks for soft-float routines in the other programs, and shows
//! with this one that it can find them.

#![no_std]
#![no_main]

use core::hint::black_box;

#[cfg(target_arch = "arm")]
use cortex_m_rt::entry;
use rastrum_core::math::{Mat4, Vec3};
#[cfg(target_arch = "riscv32")]
use riscv_rt::entry;

#[entry]
fn main() -> ! {
    let [eye, target, up] = black_box([Vec3::all(1f32); 3]);
    black_box(Mat4::look_at(eye, target, up));
    semihosting::process::exit(0)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    semihosting::process::exit(2)
}
