//! Spins a model on an SPI panel, a strip at a time, with a caption over it.

#![no_std]
#![no_main]

mod board;
mod scene;

use core::f32::consts::TAU;

use board::{HEIGHT, WIDTH};
use cortex_m::singleton;
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
use embedded_graphics::prelude::*;
use embedded_graphics::text::Text;
use panic_halt as _;
use rastrum_core::format::{Depth16, Rgb565};
use rastrum_core::lanes::{Fixed, Lanes, Scalar};
use rastrum_core::{Buffer, Strips};
use scene::{CACHE_LEN, MODEL, View};

/// Taller strips take more RAM, and shade fewer vertices twice.
const ROWS: u32 = 40;
const STRIP_LEN: usize = Buffer::<Rgb565>::len_for(WIDTH, ROWS);

const ASPECT: Fixed = Fixed::from_f32(WIDTH as f32 / HEIGHT as f32);
const TURN_PER_FRAME: Fixed = Fixed::from_f32(1.0 / 64.0);

#[rp2040_hal::entry]
fn main() -> ! {
    let mut panel = board::panel();
    let colour = singleton!(: [u16; STRIP_LEN] = [0; STRIP_LEN]).unwrap();
    let depth = singleton!(: [u16; STRIP_LEN] = [0; STRIP_LEN]).unwrap();
    let cache = singleton!(: [u32; CACHE_LEN] = [0; CACHE_LEN]).unwrap();
    let style = MonoTextStyle::new(&FONT_6X10, RgbColor::WHITE);
    let caption = Text::new(MODEL.name, Point::new(8, HEIGHT as i32 - 8), style);

    let mut turn = Fixed::ZERO;
    loop {
        let view = View::new(turn * TAU, ASPECT);
        for strip in Strips::new([WIDTH, HEIGHT], ROWS).unwrap() {
            let depth = strip.buffer(Depth16, depth).unwrap();
            let mut target = strip.target(Rgb565, colour).unwrap().with_depth(depth).unwrap();
            view.draw(&mut target, cache).unwrap();
            let Ok(_) = caption.draw(&mut target);
            target.send_to(&mut panel).unwrap();
        }
        turn = (turn + TURN_PER_FRAME).fract();
    }
}
