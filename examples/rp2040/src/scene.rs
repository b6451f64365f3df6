//! The turning model. Nothing here knows the chip or the panel.

use core::f32::consts::TAU;

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
use embedded_graphics::prelude::*;
use embedded_graphics::text::Text;
use rastrum_core::baked::ModelDraw;
use rastrum_core::format::{Depth16, Rgb565Swapped};
use rastrum_core::lanes::{Fixed, Lanes, Scalar};
use rastrum_core::math::{Mat4, Rgba, Vec3};
use rastrum_core::shading::Sun;
use rastrum_core::{Buffer, Clear, Error, Target};

include!(concat!(env!("OUT_DIR"), "/model.rs"));

pub const SIZE: [u32; 2] = [320, 240];

const ASPECT: Fixed = Fixed::from_f32(SIZE[0] as f32 / SIZE[1] as f32);
const BACKGROUND: Clear = Clear::to(Rgba::new(0.15, 0.16, 0.2, 1.0));

/// In the byte order of an SPI panel.
pub type Strip<'a> = Target<'a, Buffer<'a, Rgb565Swapped>, Depth16>;

/// Gives what draws each strip of a frame. The model turns once in 256 frames.
pub fn frame(
    number: u8,
    cache: &mut [u32],
) -> Result<impl FnMut(&mut Strip) -> Result<(), Error>, Error> {
    // The eye and the sun circle the model, so that both stay in the model's own space.
    let up = Vec3::literal(0.0, 1.0, 0.0);
    let turn = Mat4::rotation(up, Fixed::from_raw(i32::from(number) << 8) * TAU).linear();
    let middle = MODEL.centre - Vec3::literal(0.0, 0.15, 0.0);
    let view = Mat4::look_at(turn * Vec3::literal(0.0, 1.2, 3.0), middle, up);
    let lens = Mat4::perspective(Fixed::literal(0.62), ASPECT, Fixed::ONE, Fixed::literal(6.0));
    let sun = Sun::white(turn * Vec3::literal(-0.5, 0.7, 0.6), Fixed::literal(0.22));
    let mut draw = ModelDraw::new(&MODEL, lens * view, sun, cache)?.dithered();

    let style = MonoTextStyle::new(&FONT_6X10, RgbColor::WHITE);
    let caption = Text::new(MODEL.name, Point::new(8, SIZE[1] as i32 - 8), style);
    Ok(move |strip: &mut Strip| {
        strip.clear(BACKGROUND);
        strip.draw_model(&mut draw)?;
        if strip.window().bottom > caption.bounding_box().top_left.y {
            let Ok(_) = caption.draw(strip);
        }
        Ok(())
    })
}
