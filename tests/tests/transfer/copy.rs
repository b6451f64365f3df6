//! Reading, writing and copying rectangles.

use proptest::prelude::*;
use rastrum_core::format::*;
use rastrum_core::lanes::{Fixed, Scalar, Simd};
use rastrum_core::math::{Mat4, Rect, Rgba, Vec4};
use rastrum_core::transfer::{Convertible, Pixels, Source, Transfer};
use rastrum_core::{Buffer, Error};
use rastrum_tests::seeded;

use crate::{assert_rounded, everywhere, noise};

/// Wider than two of the pieces that a row is converted in.
const WIDTH: u32 = 150;
const HEIGHT: u32 = 6;

fn transfers() -> impl Strategy<Value = Transfer> {
    let part = (-20..150, -3..6, 0..180u32, 0..9u32);
    let masks = prop_oneof![Just([true; 4]), any::<[bool; 4]>()];
    (part, -80..150, -4..6, masks).prop_map(|((left, top, width, height), x, y, mask)| {
        let part = Rect::new(left, top, width, height);
        Transfer::new().with_part(part).with_position([x, y]).with_colour_write(mask)
    })
}

/// What a transfer with no matrix does, a channel at a time.
fn reference(source: &[[u8; 4]], destination: &[[u8; 4]], transfer: &Transfer) -> Vec<[u8; 4]> {
    let index = |x: i32, y: i32| {
        let is_inside = (0..WIDTH as i32).contains(&x) && (0..HEIGHT as i32).contains(&y);
        is_inside.then_some((y * WIDTH as i32 + x) as usize)
    };
    let (part, [left, top]) = (transfer.part.unwrap(), transfer.position);
    let mut result = destination.to_vec();
    for (x, y) in (part.top..part.bottom).flat_map(|y| (part.left..part.right).map(move |x| (x, y)))
    {
        let places = index(x, y).zip(index(x - part.left + left, y - part.top + top));
        if let Some((from, to)) = places {
            for channel in (0..4).filter(|&channel| transfer.colour_write[channel]) {
                result[to][channel] = source[from][channel];
            }
        }
    }
    result
}

fn copied<S: Scalar, A: Convertible, B: Convertible<Unit: PartialEq + std::fmt::Debug>>(
    source: Pixels<'_, A>,
    (format, destination): (B, &[B::Unit]),
    transfer: &Transfer,
) -> Result<Vec<B::Unit>, Error> {
    let bounds = source.bounds();
    everywhere(|simd| {
        let mut pixels = destination.to_vec();
        let mut buffer = Buffer::new(format, &mut pixels, bounds.width(), bounds.height())?;
        buffer.copy_from::<S>(simd, &source, transfer).map(|()| pixels)
    })
}

/// One pixel in another format, which must be the same in floating and in fixed point.
fn converted<A: Convertible, B: Convertible<Unit: PartialEq + std::fmt::Debug>>(
    (from, pixel): (A, A::Unit),
    to: B,
) -> Result<B::Unit, Error> {
    let (pixel, blank) = ([pixel], [bytemuck::Zeroable::zeroed()]);
    let source = Pixels::new(from, &pixel, 1, 1)?;
    let float = copied::<f32, _, _>(source, (to, &blank), &Transfer::new());
    assert_eq!(copied::<Fixed, _, _>(source, (to, &blank), &Transfer::new()), float);
    float.map(|pixels| pixels[0])
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_copy_moves_the_pixels_that_both_buffers_have(transfer in transfers()) {
        let (source, destination) = (noise(1, WIDTH * HEIGHT), noise(2, WIDTH * HEIGHT));
        let wanted = Ok(reference(&source, &destination, &transfer));
        let pixels = Pixels::new(Rgba8, &source, WIDTH, HEIGHT)?;
        prop_assert_eq!(&copied::<f32, _, _>(pixels, (Rgba8, &destination), &transfer), &wanted);

        let swapped: Vec<_> = source.iter().map(|&[r, g, b, a]| [b, g, r, a]).collect();
        let pixels = Pixels::new(Bgra8, &swapped, WIDTH, HEIGHT)?;
        prop_assert_eq!(&copied::<f32, _, _>(pixels, (Rgba8, &destination), &transfer), &wanted);
        prop_assert_eq!(&copied::<Fixed, _, _>(pixels, (Rgba8, &destination), &transfer), &wanted);
    }

    #[test]
    fn an_overlapping_copy_reads_each_pixel_before_it_is_replaced(transfer in transfers()) {
        let before = noise(3, WIDTH * HEIGHT);
        let after = everywhere(|simd| {
            let mut pixels = before.clone();
            let mut buffer = Buffer::new(Rgba8, &mut pixels, WIDTH, HEIGHT).unwrap();
            buffer.copy_within::<f32>(simd, &transfer);
            pixels
        });
        prop_assert_eq!(after, reference(&before, &before, &transfer));
    }
}

#[test]
fn positions_at_the_ends_of_the_integers_copy_nothing() {
    let (source, destination) = (noise(1, 4), noise(2, 4));
    let mut everything = Rect::new(0, 0, 1, 1);
    [everything.left, everything.top, everything.right, everything.bottom] =
        [i32::MIN, i32::MIN, i32::MAX, i32::MAX];
    for position in [[i32::MAX; 2], [i32::MIN, i32::MAX], [0; 2]] {
        let transfer = Transfer::new().with_part(everything).with_position(position);
        let source = Pixels::new(Rgba8, &source, 2, 2).unwrap();
        let found = copied::<f32, _, _>(source, (Rgba8, &destination), &transfer);
        assert_eq!(found.unwrap(), destination);
    }
}

#[test]
fn formats_convert_to_the_nearest_value() {
    let brown = (Rgba8, [204, 102, 51, 153]);
    assert_eq!(converted(brown, Rgb565), Ok(0xcb26));
    assert_eq!(converted(brown, Rgb8), Ok([204, 102, 51]));
    assert_eq!(converted((Rgb565, 0xf81f), Rgba8), Ok([255, 0, 255, 255]));
    assert_eq!(converted((Rgba32F, [0.2, -1.0, 7.0, 0.6]), Rgba8), Ok([51, 0, 255, 153]));
    assert_eq!(converted((Rgba8, [255, 0, 255, 0]), Rgba32F), Ok([1.0, 0.0, 1.0, 0.0]));
    assert_eq!(converted((Mono1, 0x80), Rgba8), Ok([255; 4]));
    assert_eq!(converted((Rgba8, [255; 4]), Mono1), Ok(0x80));
    assert_eq!(converted((Depth16, 0x3333), Rgba8), Ok([51, 51, 51, 255]));
    assert_eq!(converted((Depth32F, 0.25), Depth16), Ok(0x4000));
    assert_eq!(converted((Rgba32F, [2.0, 0.0, 0.0, 0.0]), Depth32F), Ok(1.0));
}

#[test]
fn integers_convert_only_to_integers() {
    assert_eq!(converted((R32U, 0xffff_ff07), Stencil8), Ok(7));
    assert_eq!(converted((Stencil8, 200), R32U), Ok(200));
    assert_eq!(converted((R32U, 1), Rgba8), Err(Error::NotConvertible));
    assert_eq!(converted((Depth32F, 1.0), Stencil8), Err(Error::NotConvertible));
}

#[test]
fn bits_move_within_their_bytes() {
    let mut bits = [0b1011_0000, 0b0000_0001];
    let transfer = Transfer::new().with_part(Rect::new(0, 0, 4, 1)).with_position([6, 0]);
    Buffer::new(Mono1, &mut bits, 16, 1).unwrap().copy_within::<Fixed>(Simd::SCALAR, &transfer);
    assert_eq!(bits, [0b1011_0010, 0b1100_0001]);
}

#[test]
fn the_colour_matrix_comes_before_the_bias() {
    let rows =
        [[0.4, 0.7, 0.2, 0.0], [0.0, -1.0, 0.0, 0.5], [0.3, 0.0, 1.5, 0.0], [0.0, 0.0, 0.2, 0.6]];
    let bias = [-0.1, 0.8, 0.0, 0.1];
    let transfer = Transfer::new()
        .with_colour_matrix(Mat4::from_rows(rows.map(Vec4::from)))
        .with_bias(Rgba::from(bias));
    let source = noise(4, WIDTH);
    let pixels = Pixels::new(Rgba8, &source, WIDTH, 1).unwrap();
    for copy in [copied::<f32, Rgba8, Rgba8>, copied::<Fixed, Rgba8, Rgba8>] {
        for (found, before) in
            copy(pixels, (Rgba8, &source), &transfer).unwrap().iter().zip(&source)
        {
            for ((&found, row), bias) in found.iter().zip(rows).zip(bias) {
                let sum: f32 =
                    row.iter().zip(before).map(|(weight, &byte)| weight * f32::from(byte)).sum();
                assert_rounded(found, (sum + 255.0 * bias).into());
            }
        }
    }
}
