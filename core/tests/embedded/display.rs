use std::fmt::Debug;

use embedded_graphics::mock_display::{ColorMapping, MockDisplay};
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
use embedded_graphics::pixelcolor::{self, BinaryColor, Gray8, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Rectangle};
use embedded_graphics::text::Text;
use rastrum_core::format::*;
use rastrum_core::math::Rect;
use rastrum_core::{Buffer, Strips, Target};

/// Fills, single pixels and text, partly outside the frame.
fn draw_2d<T: DrawTarget<Error: Debug>>(target: &mut T, paper: T::Color, ink: T::Color) {
    target.clear(paper).unwrap();
    let circle = Circle::with_center(target.bounding_box().center(), 70);
    circle.into_styled(PrimitiveStyle::with_stroke(ink, 2)).draw(target).unwrap();
    target.fill_solid(&Rectangle::new(Point::new(-5, 30), Size::new(20, 9)), ink).unwrap();
    Text::new("rastrum", Point::new(27, 20), MonoTextStyle::new(&FONT_6X10, ink))
        .draw(target)
        .unwrap();
}

fn check_strips<F>(format: F, paper: F::Colour, ink: F::Colour)
where
    F: DisplayFormat<Unit: Default, Colour: ColorMapping>,
{
    let mut direct = MockDisplay::new();
    direct.set_allow_overdraw(true);
    direct.set_allow_out_of_bounds_drawing(true);
    draw_2d(&mut direct, paper, ink);

    // This one fails on a pixel that is sent twice, or outside it.
    let mut display = MockDisplay::<F::Colour>::new();
    let mut pixels = [F::Unit::default(); 64 * 7];
    for half in [Rect::new(0, 0, 29, 64), Rect::new(29, 0, 35, 64)] {
        for strip in Strips::new([64, 64], 7).unwrap().within(half) {
            let mut target = strip.target(format, &mut pixels).unwrap();
            draw_2d(&mut target, paper, ink);
            target.send_to(&mut display).unwrap();
        }
    }
    display.assert_eq(&direct);
}

#[test]
fn drawing_over_strips_and_sending_them_equals_drawing_on_the_display() {
    check_strips(Rgb565, pixelcolor::Rgb565::BLUE, pixelcolor::Rgb565::YELLOW);
    check_strips(Rgb565Swapped, pixelcolor::Rgb565::RED, pixelcolor::Rgb565::GREEN);
    check_strips(Bgra8, Rgb888::RED, Rgb888::CYAN);
    check_strips(Grey8, Gray8::new(0x22), Gray8::new(0xcc));
    check_strips(Mono1, BinaryColor::Off, BinaryColor::On);
}

/// What one pixel of `colour` is stored as. It must come back as it went in.
fn stored<F: DisplayFormat<Unit: Default, Colour: Debug>>(format: F, colour: F::Colour) -> F::Unit {
    let (mut pixel, mut display) = ([F::Unit::default()], MockDisplay::<F::Colour>::new());
    let mut target = Target::new(Buffer::new(format, &mut pixel, 1, 1).unwrap());
    let Ok(()) = Pixel(Point::zero(), colour).draw(&mut target);
    target.send_to(&mut display).unwrap();
    assert_eq!(display.get_pixel(Point::zero()), Some(colour));
    pixel[0]
}

#[test]
fn colours_are_stored_as_each_format_says() {
    for level in 0..=255 {
        assert_eq!(stored(Rgba8, Rgb888::new(level, 2, !level)), [level, 2, !level, 255]);
    }
    let colour = Rgb888::new(1, 2, 3);
    assert_eq!(stored(Bgra8, colour), [3, 2, 1, 255]);
    assert_eq!(stored(Rgb8, colour), [1, 2, 3]);
    assert_eq!(stored(Xrgb8888, colour), 0x01_0203);
    assert_eq!(
        stored(ChannelMasks::new(0xff00, 0xff, 0xff << 24, 0).unwrap(), colour),
        0x0300_0102
    );
    assert_eq!(stored(Rgb565, pixelcolor::Rgb565::new(31, 0, 1)), 0xf801);
    assert_eq!(stored(Rgb565Swapped, pixelcolor::Rgb565::new(31, 0, 1)), 0x01f8);
    assert_eq!(stored(Grey8, Gray8::new(7)), 7);
    assert_eq!(stored(Mono1, BinaryColor::On), 0x80);
}

#[test]
fn only_the_area_is_sent_in_the_colours_of_the_display() {
    let (mut pixels, mut display) = ([255, 0, 255, 0, 255, 0], MockDisplay::<BinaryColor>::new());
    let target = Target::new(Buffer::new(Grey8, &mut pixels, 3, 2).unwrap());
    let target = target.window_of([8, 8], [1, 1]).unwrap();
    target.send_area_to(Rect::new(2, -4, 50, 50), &mut display).unwrap();
    target.send_area_to(Rect::new(5, 5, 2, 2), &mut display).unwrap();
    display.assert_pattern(&["    ", "  .#", "  #."]);
}

#[test]
fn drawing_at_the_ends_of_the_integers_changes_nothing() {
    let mut pixels = [0; 4];
    let target = Target::new(Buffer::new(Grey8, &mut pixels, 2, 2).unwrap());
    let mut target = target.window_of([8, 8], [3, 3]).unwrap();
    for (x, y) in [(i32::MIN, 3), (3, i32::MIN), (i32::MAX, i32::MAX), (2, 3), (3, 5)] {
        let Ok(()) = Pixel(Point::new(x, y), Gray8::WHITE).draw(&mut target);
        let area = Rectangle::new(Point::new(x, y), Size::new(1, 1));
        let Ok(()) = target.fill_solid(&area, Gray8::WHITE);
    }
    assert_eq!(pixels, [0; 4]);
}
