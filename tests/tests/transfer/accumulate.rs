//! The accumulation buffer.

use rastrum_core::format::{R32U, Rgba8};
use rastrum_core::lanes::{Fixed, Scalar, Simd};
use rastrum_core::math::{Rect, Rgba};
use rastrum_core::transfer::{Accumulator, Pixels};
use rastrum_core::{Buffer, Error};

use crate::{assert_rounded, everywhere, noise};

const WIDTH: u32 = 70;
const HEIGHT: u32 = 3;

/// Lets `work` have an empty sum and two pictures, and writes the sum times `scale` over the first.
fn returned<S: Scalar>(
    scale: f32,
    work: impl Fn(&mut Accumulator<'_, S>, [Pixels<'_, Rgba8>; 2]),
) -> impl Iterator<Item = (u8, [f64; 2])> {
    let pictures = [1, 2].map(|seed| noise(seed, WIDTH * HEIGHT));
    let found = everywhere(|simd| {
        let mut words = vec![0; Accumulator::<S>::len_for(WIDTH, HEIGHT)];
        let mut sum = Accumulator::new(simd, &mut words, WIDTH, HEIGHT).unwrap();
        work(
            &mut sum,
            pictures.each_ref().map(|own| Pixels::new(Rgba8, own, WIDTH, HEIGHT).unwrap()),
        );
        let mut result = pictures[0].clone();
        let mut buffer = Buffer::new(Rgba8, &mut result, WIDTH, HEIGHT).unwrap();
        sum.write_to(&mut buffer, S::literal(scale)).unwrap();
        result
    });
    let [first, second] = pictures.map(Vec::into_flattened);
    let levels = first.into_iter().zip(second).map(|(a, b)| [a.into(), b.into()]);
    found.into_flattened().into_iter().zip(levels)
}

fn check_operations<S: Scalar>() {
    let channels = returned::<S>(0.75, |sum, [first, second]| {
        sum.clear(Rgba::all(S::ONE));
        sum.load(&first, S::literal(1.5)).unwrap();
        sum.accumulate(&second, S::literal(-2.0)).unwrap();
        sum.multiply(S::literal(0.5));
        sum.add(S::literal(0.625));
    });
    for (found, [a, b]) in channels {
        assert_rounded(found, ((1.5 * a - 2.0 * b) * 0.5 + 0.625 * 255.0) * 0.75);
    }
}

#[test]
fn each_operation_follows_its_formula() {
    check_operations::<f32>();
    check_operations::<Fixed>();
}

#[test]
fn the_scissor_limits_every_operation_and_the_mask_only_the_last() {
    let channels = returned::<f32>(1.0, |sum, [_, second]| {
        sum.set_colour_write([true, false, true, true]);
        sum.clear(Rgba::all(0.2));
        sum.set_scissor(Some(Rect::new(60, -5, 100, 7)));
        sum.accumulate(&second, 0.5).unwrap();
        sum.set_scissor(Some(Rect::new(10, 0, 100, 100)));
    });
    for (at, (found, [a, b])) in (0..).zip(channels) {
        let (x, y, channel) = (at / 4 % WIDTH, at / 4 / WIDTH, at % 4);
        let added = if x >= 60 && y < 2 { 0.5 * b } else { 0.0 };
        assert_rounded(found, if x < 10 || channel == 1 { a } else { 51.0 + added });
    }
}

#[test]
fn pictures_that_do_not_fit_are_refused() {
    let mut words = [0; 8];
    let short = Accumulator::<f32>::new(Simd::SCALAR, &mut words, 3, 1).err();
    assert_eq!(short, Some(Error::BufferTooShort { needed: 12, len: 8 }));
    let mut sum = Accumulator::<f32>::new(Simd::SCALAR, &mut words, 2, 1).unwrap();
    let tall = Pixels::new(Rgba8, &[[255; 4]; 2], 1, 2).unwrap();
    assert_eq!(sum.load(&tall, 1.0), Err(Error::SizeMismatch));
    let integers = Pixels::new(R32U, &[1, 2], 2, 1).unwrap();
    assert_eq!(sum.accumulate(&integers, 1.0), Err(Error::NotConvertible));
    assert_eq!(words, [0; 8]);
}
