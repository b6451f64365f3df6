//! Pictures in memory, and written in each format.

use rastrum::PictureFormat::{Jpeg, Png, Tga, TgaRle};
use rastrum::{Cause, Picture};

use crate::encode;

/// Flat on the left, for runs, and different in every pixel on the right.
fn pattern(alpha: u8) -> Picture {
    let paint = |x: u32, y: u32| [x.saturating_sub(150) as u8, 10 * y as u8, 200, alpha];
    Picture::from_fn(301, 19, paint).unwrap()
}

fn decode(file: &[u8]) -> Picture {
    Picture::from_bytes("picture", file).unwrap()
}

#[test]
fn pixels_and_words_are_the_same_memory_with_the_top_row_first() {
    let mut picture = Picture::from_fn(2, 2, |x, y| [x as u8, y as u8, 0, 0]).unwrap();
    picture.words_mut()[3] = u32::from_ne_bytes([1, 2, 3, 4]);
    assert_eq!(picture.pixels(), [[0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0], [1, 2, 3, 4]]);
}

#[test]
fn tga_and_png_lose_nothing() {
    for format in [Tga, TgaRle, Png] {
        for picture in [255, 77, 0].map(pattern) {
            assert_eq!(decode(&encode(&picture, format)), picture, "{format:?}");
        }
    }
}

#[test]
fn jpeg_is_close_and_opaque() {
    let decoded = decode(&encode(&pattern(77), Jpeg));
    let expected = pattern(255);
    assert_eq!((decoded.width(), decoded.height()), (301, 19));
    let mut channels = decoded.pixels().as_flattened().iter().zip(expected.pixels().as_flattened());
    assert!(channels.all(|(a, b)| a.abs_diff(*b) <= 6));
}

#[test]
fn an_opaque_tga_file_has_24_bit_pixels_and_packets_that_end_with_their_row() {
    let picture = Picture::from_fn(2, 2, |_, _| [1, 2, 3, 255]).unwrap();
    let header = |image_type| [0, 0, image_type, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 24, 0x20];
    assert_eq!(encode(&picture, Tga), [&header(2)[..], &[3, 2, 1].repeat(4)].concat());
    assert_eq!(encode(&picture, TgaRle), [&header(10)[..], &[0x81, 3, 2, 1].repeat(2)].concat());
}

#[test]
fn a_png_of_16_bits_is_narrowed() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.write_header().unwrap().write_image_data(&[9, 9, 255, 255]).unwrap();
    assert_eq!(decode(&file).pixels(), [[9, 9, 9, 255], [255; 4]]);
}

#[test]
fn a_file_cut_short_is_refused_in_every_format() {
    for format in [Tga, TgaRle, Png, Jpeg] {
        let file = encode(&pattern(255), format);
        let result = Picture::from_bytes("picture", &file[..file.len() * 3 / 4]);
        assert!(matches!(result.unwrap_err().cause, Cause::BrokenPicture(_)), "{format:?}");
    }
}

#[test]
fn the_end_of_a_jpeg_is_not_that_of_its_thumbnail_or_of_what_is_appended() {
    let file = encode(&pattern(255), Jpeg);
    let file = [&file[..2], b"\xff\xe1\0\x06\xff\xd8\xff\xd9", &file[2..], b"\xff\xda"].concat();
    assert_eq!(decode(&file).width(), 301);
    assert!(Picture::from_bytes("picture", &file[..file.len() * 3 / 4]).is_err());
}

#[test]
fn a_writer_that_runs_out_of_room_is_an_error() {
    for format in [Tga, TgaRle, Png, Jpeg] {
        let mut room = vec![0; encode(&pattern(255), format).len() - 1];
        assert!(pattern(255).encode(format, &mut room[..]).is_err(), "{format:?}");
    }
}

#[test]
#[cfg(feature = "picture-formats")]
fn every_common_format_gives_the_same_pixels() {
    use image::ImageFormat::{Bmp, Gif, Pnm, Qoi, Tiff, WebP};
    let colours = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [9, 99, 199]];
    let source = image::RgbImage::from_raw(2, 2, colours.concat()).unwrap();
    for format in [Bmp, Gif, Pnm, Qoi, Tiff, WebP] {
        let mut file = std::io::Cursor::new(Vec::new());
        source.write_to(&mut file, format).unwrap();
        let picture = Picture::from_bytes("map", file.get_ref()).unwrap();
        assert_eq!(picture.pixels(), colours.map(|[r, g, b]| [r, g, b, 255]), "{format:?}");
    }
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let error = Picture::from_bytes("sky", b"#?RADIANCE\n").unwrap_err();
    assert!(matches!(error.cause, Cause::UnreadPictureFormat(name) if name.contains("HDR")));
}
