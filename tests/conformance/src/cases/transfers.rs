//! Rectangles of pixels. Mesa has no colour matrix and no accumulation buffer for these targets, so
//! its scales and its blending stand in for those.

use bytemuck::Pod;
use rastrum_core::format::{Bgra8, Depth16, Depth32F, Rgb565, Rgba8, Rgba32F};
use rastrum_core::lanes::{Fixed, Lanes, Simd};
use rastrum_core::math::{Mat4, Rect, Rgba, Vec4};
use rastrum_core::transfer::{Accumulator, Convertible, Pixels, Transfer};
use rastrum_core::{Blend, BlendFactor, Buffer, Clear, Compare, State};
use rastrum_opengl::gl;

use crate::dice::Dice;
use crate::mesa::{BYTES, FLOATS, Framebuffer, Layout, Mesa, PACKED};
use crate::picture::{Leeway, Picture};
use crate::scene::{HEIGHT, PIXELS, Part, Scene, Show, Surface, WIDTH};

cases![
    reading_converts,
    writing_converts_scales_and_masks,
    copies_may_overlap,
    accumulation,
    supersampling
];

type Bytes = Vec<[u8; 4]>;

/// Runs `$check` with each scalar type, as `S`, and each back end.
macro_rules! on_every_lane_type {
    (|$simd:ident| $check:expr) => {
        for $simd in Simd::available() {
            type S = f32;
            $check;
        }
        {
            type S = Fixed;
            let $simd = Simd::SCALAR;
            $check;
        }
    };
}

fn frame<F: Convertible>(format: F, units: &mut [F::Unit]) -> Buffer<'_, F> {
    Buffer::new(format, units, WIDTH, HEIGHT).unwrap()
}

fn noise(dice: &mut Dice) -> Bytes {
    (0..PIXELS).map(|_| [(); 4].map(|()| dice.byte())).collect()
}

#[track_caller]
fn assert_near(colour: Bytes, wanted: &Bytes, levels: u8) {
    let wanted = Picture { colour: wanted.clone(), ..Picture::default() };
    let found = Picture { colour, ..Picture::default() };
    assert_eq!(found.compare(&wanted, Leeway { levels, ..Leeway::USUAL }), Ok(()));
}

/// Draws a frame's worth of pixels into the bound framebuffer.
fn draw_pixels<T: Pod>(mesa: &Mesa, pixels: &[T], [format, kind]: Layout, [x, y]: [i32; 2]) {
    assert_eq!(pixels.len(), PIXELS);
    // SAFETY: the context is current, and each caller gives the layout of its `T`.
    unsafe {
        mesa.WindowPos2i(x, y);
        mesa.DrawPixels(WIDTH as i32, HEIGHT as i32, format, kind, pixels.as_ptr().cast());
    }
}

fn holding<'a>(mesa: &'a Mesa, pixels: &Bytes) -> Framebuffer<'a> {
    let framebuffer = Framebuffer::of(mesa, Surface::Plain);
    mesa.restoring(|| draw_pixels(mesa, pixels, BYTES, [0, 0]));
    framebuffer
}

fn reading_converts(mesa: &Mesa) {
    let part =
        Part::triangles(Dice::new(1).slanted(8), State::new().with_depth_test(Compare::Less));
    let (theirs, _) = mesa.draw_and_keep(&Scene::new(Surface::Plain, [part.showing(Show::Smooth)]));
    let mut source = theirs.picture(Surface::Plain);
    let (colours, depths) = (frame(Rgba8, &mut source.colour), frame(Depth32F, &mut source.depth));
    let swapped: Bytes = theirs.read(0, [gl::BGRA, gl::UNSIGNED_BYTE]);
    let keys: Vec<u16> = theirs.read(0, [gl::DEPTH_COMPONENT, gl::UNSIGNED_SHORT]);
    let wanted = Picture {
        rgb565: theirs.read(0, PACKED),
        vectors: theirs.read(0, FLOATS),
        ..Picture::default()
    };
    on_every_lane_type!(|simd| {
        let (mut found, mut bytes, mut words) =
            (wanted.clone(), vec![[0; 4]; PIXELS], vec![0; PIXELS]);
        found.rgb565.fill(0);
        found.vectors.fill([0.0; 4]);
        let all = Transfer::new();
        frame(Rgb565, &mut found.rgb565).copy_from::<S>(simd, &colours, &all).unwrap();
        frame(Rgba32F, &mut found.vectors).copy_from::<S>(simd, &colours, &all).unwrap();
        frame(Bgra8, &mut bytes).copy_from::<S>(simd, &colours, &all).unwrap();
        frame(Depth16, &mut words).copy_from::<S>(simd, &depths, &all).unwrap();
        assert_eq!(found.compare(&wanted, Leeway::USUAL), Ok(()));
        assert_near(bytes, &swapped, 0);
        assert!(
            words.iter().zip(&keys).all(|(found, wanted): (&u16, _)| found.abs_diff(*wanted) <= 1)
        );
    });
}

fn writing_converts_scales_and_masks(mesa: &Mesa) {
    let mut dice = Dice::new(2);
    for _ in 0..8 {
        let before = noise(&mut dice);
        let sprite: Vec<u16> = (0..PIXELS).map(|_| dice.below(1 << 16) as u16).collect();
        let (Rect { left, top, .. }, channels) = (dice.rect(), [(); 4].map(|()| !dice.one_in(4)));
        let (scale, bias) = ((dice.colour() * 1.5).to_array(), dice.colour() * 0.5 - 0.25);
        let theirs = holding(mesa, &before);
        mesa.restoring(|| {
            let scales = [gl::RED_SCALE, gl::GREEN_SCALE, gl::BLUE_SCALE, gl::ALPHA_SCALE];
            let biases = [gl::RED_BIAS, gl::GREEN_BIAS, gl::BLUE_BIAS, gl::ALPHA_BIAS];
            for (name, value) in
                scales.into_iter().zip(scale).chain(biases.into_iter().zip(bias.to_array()))
            {
                // SAFETY: the context is current.
                unsafe { mesa.PixelTransferf(name, value) };
            }
            mesa.set_region(None, channels);
            draw_pixels(mesa, &sprite, PACKED, [left, top]);
        });
        let wanted = theirs.read(0, BYTES);
        let matrix = Mat4 { columns: Mat4::IDENTITY.columns.map(|axis| axis * Vec4::from(scale)) };
        let transfer = Transfer::new()
            .with_position([left, top])
            .with_colour_matrix(matrix)
            .with_bias(bias)
            .with_colour_write(channels);
        let sprite = Pixels::new(Rgb565, &sprite, WIDTH, HEIGHT).unwrap();
        on_every_lane_type!(|simd| {
            let mut found = before.clone();
            frame(Rgba8, &mut found).copy_from::<S>(simd, &sprite, &transfer).unwrap();
            assert_near(found, &wanted, 2);
        });
    }
}

fn copies_may_overlap(mesa: &Mesa) {
    let mut dice = Dice::new(3);
    for [x, y] in [[12, 11], [8, 9], [13, 7], [-5, 50], [10, 10]] {
        let (before, part) = (noise(&mut dice), Rect::new(10, 10, 50, 40));
        let theirs = holding(mesa, &before);
        // SAFETY: the context is current.
        mesa.restoring(|| unsafe {
            mesa.WindowPos2i(x, y);
            mesa.CopyPixels(
                part.left,
                part.top,
                part.width() as i32,
                part.height() as i32,
                gl::COLOR,
            );
        });
        let (wanted, transfer) =
            (theirs.read(0, BYTES), Transfer::new().with_part(part).with_position([x, y]));
        on_every_lane_type!(|simd| {
            let mut found = before.clone();
            frame(Rgba8, &mut found).copy_within::<S>(simd, &transfer);
            assert_near(found, &wanted, 0);
        });
    }
}

fn accumulation(mesa: &Mesa) {
    let mut dice = Dice::new(4);
    let pictures = [0.5, 0.375, -0.25, 0.125, 0.5].map(|weight| (noise(&mut dice), weight));
    let theirs = Framebuffer::new(mesa, &[gl::RGBA32F], [WIDTH, HEIGHT], 1);
    mesa.clear(Clear::to(Rgba::all(0.0)), Surface::Plain);
    for (pixels, weight) in &pictures {
        let sum = Blend::new(BlendFactor::ConstantAlpha, BlendFactor::One);
        mesa.restoring(|| {
            mesa.set_state(&State::new().with_blend(sum.with_constant(Rgba::all(*weight))));
            draw_pixels(mesa, pixels, BYTES, [0, 0]);
        });
    }
    let wanted = theirs.read(0, BYTES);
    on_every_lane_type!(|simd| {
        let (mut words, mut found) = (vec![0; 4 * PIXELS], vec![[0; 4]; PIXELS]);
        let mut sum = Accumulator::<S>::new(simd, &mut words, WIDTH, HEIGHT).unwrap();
        for (pixels, weight) in &pictures {
            let pixels = Pixels::new(Rgba8, pixels, WIDTH, HEIGHT).unwrap();
            sum.accumulate(&pixels, S::literal(*weight)).unwrap();
        }
        sum.write_to(&mut frame(Rgba8, &mut found), S::one()).unwrap();
        assert_near(found, &wanted, 1);
    });
}

fn supersampling(mesa: &Mesa) {
    let (large, [width, height]) = (noise(&mut Dice::new(5)), [WIDTH / 2, HEIGHT / 2]);
    let wanted = holding(mesa, &large).blitted([width, height]);
    let large = Pixels::new(Rgba8, &large, WIDTH, HEIGHT).unwrap();
    on_every_lane_type!(|simd| {
        let mut found = vec![[0; 4]; PIXELS / 4];
        let mut small = Buffer::new(Rgba8, &mut found, width, height).unwrap();
        small.reduce_from::<S>(simd, &large).unwrap();
        assert_near(found, &wanted, 1);
    });
}
