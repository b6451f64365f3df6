use fastrand::Rng;
use rastrum_core::format::{ColourFormat, Depth16, Mono1, Rgb565};
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::math::{Rect, Rgba};
use rastrum_core::shading::Vertex;
use rastrum_core::{Buffer, Clear, Compare, Draw, Error, Mesh, State, Strips, Target};

use crate::{shader, vertex, within};

const WIDTH: u32 = 53;
const HEIGHT: u32 = 41;

/// Crossing triangles, some of them through the near plane and the sides.
fn draw_scene<S: Scalar, F: ColourFormat>(mut target: Target<Buffer<F>, Depth16>) {
    let rng = &mut Rng::with_seed(1);
    let mut corner = || {
        let position = [within(rng, 3.0), within(rng, 3.0), within(rng, 4.0) - 4.5];
        vertex(rng, position)
    };
    let vertices: [Vertex<S>; 90] = std::array::from_fn(|_| corner());
    let state = State::new().with_depth_test(Compare::Less).with_dither(true);
    target.clear(Clear::to(Rgba::all(0.0)));
    target.draw(&Draw::new(Mesh::new(&vertices).unwrap(), shader::<S>(), state)).unwrap();
}

fn whole_frame<S: Scalar, F: ColourFormat<Unit: Default>>(format: F) -> Vec<F::Unit> {
    let mut colour = vec![F::Unit::default(); Buffer::<F>::len_for(WIDTH, HEIGHT)];
    let mut depth = [0; (WIDTH * HEIGHT) as usize];
    let target = Target::new(Buffer::new(format, &mut colour, WIDTH, HEIGHT).unwrap());
    let depth = Buffer::new(Depth16, &mut depth, WIDTH, HEIGHT).unwrap();
    draw_scene::<S, F>(target.with_depth(depth).unwrap());
    colour
}

/// What a display is sent, through two buffers that take turns.
fn sent<S: Scalar, F: ColourFormat<Unit: Default>>(
    format: F,
    rows: u32,
    area: Rect,
) -> Vec<F::Unit> {
    let mut drawing = vec![F::Unit::default(); Buffer::<F>::len_for(WIDTH, rows)];
    let (mut sending, mut sent) = (drawing.clone(), Vec::new());
    let mut depth = vec![0; (WIDTH * rows) as usize];
    for strip in Strips::new([WIDTH, HEIGHT], rows).unwrap().within(area) {
        let target = strip.target(format, &mut drawing).unwrap();
        draw_scene::<S, F>(target.with_depth(strip.buffer(Depth16, &mut depth).unwrap()).unwrap());
        std::mem::swap(&mut drawing, &mut sending);
        sent.extend_from_slice(&sending[..strip.len_for::<F>()]);
    }
    sent
}

#[test]
fn strips_of_any_height_have_the_bytes_of_a_whole_frame() {
    let (float, fixed) = (whole_frame::<f32, _>(Rgb565), whole_frame::<Fixed, _>(Rgb565));
    let mono = whole_frame::<Fixed, _>(Mono1);
    assert!(fixed.iter().filter(|&&pixel| pixel != 0).count() > fixed.len() / 2);
    let all = Rect::new(0, 0, WIDTH, HEIGHT);
    for rows in 1..=HEIGHT + 1 {
        assert!(sent::<f32, _>(Rgb565, rows, all) == float, "f32, {rows} rows");
        assert!(sent::<Fixed, _>(Rgb565, rows, all) == fixed, "fixed, {rows} rows");
        assert!(sent::<Fixed, _>(Mono1, rows, all) == mono, "one bit, {rows} rows");
    }
}

#[test]
fn strips_within_an_area_have_that_part_of_the_frame() {
    let whole = whole_frame::<Fixed, _>(Rgb565);
    let rows = whole.chunks(WIDTH as usize).skip(7);
    let part: Vec<_> = rows.flat_map(|row| &row[..22]).copied().collect();
    assert_eq!(sent::<Fixed, _>(Rgb565, 5, Rect::new(-8, 7, 30, 1000)), part);
    let part: Vec<_> = whole[3 * WIDTH as usize..][13..20].into();
    assert_eq!(sent::<Fixed, _>(Rgb565, 5, Rect::new(13, 3, 7, 1)), part);
    assert_eq!(sent::<Fixed, _>(Rgb565, 5, Rect::new(i32::MAX, i32::MIN, 9, 9)), []);
}

#[test]
fn the_last_strip_has_the_rows_that_are_left() {
    let windows: Vec<_> = Strips::new([8, 10], 4).unwrap().map(|strip| strip.window()).collect();
    assert_eq!(windows, [Rect::new(0, 0, 8, 4), Rect::new(0, 4, 8, 4), Rect::new(0, 8, 8, 2)]);
}

#[test]
fn empty_strips_and_short_buffers_are_refused() {
    assert_eq!(Strips::new([8, 10], 0), Err(Error::SizeOutOfRange { width: 8, height: 0 }));
    assert_eq!(Strips::new([0, 10], 4), Err(Error::SizeOutOfRange { width: 0, height: 10 }));
    let strip = Strips::new([8, 10], 4).unwrap().next().unwrap();
    let error = strip.target(Rgb565, &mut [0; 31]).err();
    assert_eq!(error, Some(Error::BufferTooShort { needed: 32, len: 31 }));
}
