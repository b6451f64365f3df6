//! A camera worked out in `f32`. CI looks for soft-float routines in the other programs, and shows
//! with this one that it can find them.

#![no_std]
#![no_main]

use core::hint::black_box;

use rastrum_core::math::{Mat4, Vec3};

#[board::entry]
fn main() -> ! {
    let [eye, target, up] = black_box([Vec3::all(1f32); 3]);
    black_box(Mat4::look_at(eye, target, up));
    semihosting::process::exit(0)
}
