//! Every type and origin of TGA file, built byte by byte.

use rastrum::{Cause, Picture};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const TOP_LEFT: u8 = 0x20;

/// A file of 2 x 2 pixels. `body` holds its colour map, of two entries of `map_bits`, if any.
fn file(image_type: u8, map_bits: u8, bits: u8, descriptor: u8, body: &[u8]) -> Vec<u8> {
    let mapped = u8::from(map_bits > 0);
    let map = [0, 0, 2 * mapped, 0, map_bits];
    [&[0, mapped, image_type][..], &map, &[7, 0, 9, 0, 2, 0, 2, 0, bits, descriptor], body].concat()
}

#[track_caller]
fn pixels(file: &[u8]) -> Vec<[u8; 4]> {
    Picture::from_bytes("t.tga", file).unwrap().pixels().to_vec()
}

/// Grey pixels of 32 bits, with these fourth bytes.
fn with_fourth_bytes(attribute_bits: u8, bytes: [u8; 4]) -> Vec<u8> {
    file(2, 0, 32, TOP_LEFT | attribute_bits, bytes.map(|byte| [51, 51, 51, byte]).as_flattened())
}

fn with_extension(mut file: Vec<u8>, attributes_type: u8) -> Vec<u8> {
    let start = file.len() as u32;
    file.extend(495_u16.to_le_bytes().into_iter().chain([0; 492]).chain([attributes_type]));
    file.extend(start.to_le_bytes().into_iter().chain([0; 4]).chain(*b"TRUEVISION-XFILE.\0"));
    file
}

#[track_caller]
fn alphas(file: &[u8]) -> Vec<u8> {
    pixels(file).iter().map(|&[.., alpha]| alpha).collect()
}

#[test]
fn every_colour_type_gives_the_same_pixels() {
    let colours: [(u8, &[u8], &[u8]); 4] = [
        (15, &[0, 0x7c], &[0x1f, 0]),
        (16, &[0, 0xfc], &[0x1f, 0x80]),
        (24, &[0, 0, 255], &[255, 0, 0]),
        (32, &[0, 0, 255, 255], &[255, 0, 0, 255]),
    ];
    for (bits, red, blue) in colours {
        // Exporters put all of these in the count of attribute bits, whatever the depth.
        for descriptor in [0, 1, 8].map(|attribute_bits| TOP_LEFT | attribute_bits) {
            for file in [
                file(2, 0, bits, descriptor, &[red, red, red, blue].concat()),
                file(2, 24, bits, descriptor, &[&[9; 6], red, red, red, blue].concat()),
                file(10, 0, bits, descriptor, &[&[0x82], red, &[0], blue].concat()),
                file(1, bits, 8, descriptor, &[red, blue, &[0, 0, 0, 1]].concat()),
                file(9, bits, 8, descriptor, &[red, blue, &[0x82, 0, 0, 1]].concat()),
            ] {
                assert_eq!(pixels(&file), [RED, RED, RED, BLUE], "{file:?}");
            }
        }
    }
    let wide_indices = [0, 0, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0];
    assert_eq!(pixels(&file(1, 24, 16, TOP_LEFT, &wide_indices)), [RED, RED, RED, BLUE]);
}

#[test]
fn grey_has_alpha_only_in_a_second_byte() {
    assert_eq!(pixels(&file(3, 0, 8, 0, &[9; 4])), [[9, 9, 9, 255]; 4]);
    assert_eq!(pixels(&file(11, 0, 8, 8, &[0x83, 9])), [[9, 9, 9, 255]; 4]);
    assert_eq!(pixels(&file(11, 0, 16, 8, &[0x83, 9, 70])), [[9, 9, 9, 70]; 4]);
}

#[test]
fn the_descriptor_says_which_corner_comes_first() {
    for (descriptor, expected) in
        [(0x00, [3, 4, 1, 2]), (0x10, [4, 3, 2, 1]), (0x20, [1, 2, 3, 4]), (0x30, [2, 1, 4, 3])]
    {
        let expected = expected.map(|grey| [grey, grey, grey, 255]);
        assert_eq!(pixels(&file(3, 0, 8, descriptor, &[1, 2, 3, 4])), expected);
    }
}

#[test]
fn the_image_id_is_skipped() {
    let mut file = file(3, 0, 8, 0, b"id\x09\x09\x09\x09");
    file[0] = 2;
    assert_eq!(pixels(&file), [[9, 9, 9, 255]; 4]);
}

#[test]
fn a_fourth_byte_is_alpha_if_the_header_claims_it_and_it_shows_something() {
    assert_eq!(alphas(&with_fourth_bytes(8, [0, 1, 2, 3])), [0, 1, 2, 3]);
    assert_eq!(alphas(&with_fourth_bytes(0, [0, 1, 2, 3])), [255; 4]);
    assert_eq!(alphas(&with_fourth_bytes(8, [0; 4])), [255; 4]);
}

#[test]
fn the_top_bit_of_a_16_bit_colour_is_alpha_by_the_same_rule() {
    for (attribute_bits, top, wanted) in [(1, 0x80, 0), (0, 0x80, 255), (1, 0, 255)] {
        let (descriptor, shown, clear) =
            (TOP_LEFT | attribute_bits, &[0x1f, top][..], &[0x1f, 0][..]);
        for file in [
            file(2, 0, 16, descriptor, &[shown, shown, shown, clear].concat()),
            file(10, 0, 16, descriptor, &[&[0x82], shown, &[0], clear].concat()),
            file(1, 16, 8, descriptor, &[shown, clear, &[0, 0, 0, 1]].concat()),
        ] {
            assert_eq!(pixels(&file), [BLUE, BLUE, BLUE, [0, 0, 255, wanted]]);
        }
    }
}

#[test]
fn an_extension_area_has_the_last_word_on_alpha() {
    for undefined in 0..=2 {
        assert_eq!(
            alphas(&with_extension(with_fourth_bytes(8, [0, 1, 2, 3]), undefined)),
            [255; 4]
        );
    }
    assert_eq!(alphas(&with_extension(with_fourth_bytes(0, [0; 4]), 3)), [0; 4]);
    let premultiplied = with_extension(with_fourth_bytes(8, [85; 4]), 4);
    assert_eq!(pixels(&premultiplied), [[153, 153, 153, 85]; 4]);
}

#[test]
fn a_file_that_ends_early_is_refused_wherever_it_ends() {
    for file in [file(2, 0, 24, 0, &[7; 12]), file(9, 24, 8, 0, &[1, 2, 3, 4, 5, 6, 0x82, 0, 0, 1])]
    {
        for length in 3..file.len() {
            let error = Picture::from_bytes("t.tga", &file[..length]).unwrap_err();
            assert_eq!(error.to_string(), "t.tga: broken picture: the file ends early");
        }
    }
}

#[test]
fn an_index_past_the_colour_map_is_refused() {
    let error = Picture::from_bytes("t.tga", &file(1, 24, 8, 0, &[2; 10])).unwrap_err();
    assert!(matches!(error.cause, Cause::BrokenPicture(why) if why.contains("map index")));
}

#[test]
fn a_size_of_zero_or_past_the_limit_is_refused_from_the_header() {
    for (byte, side) in [(0, 0), (0xff, 65_535)] {
        let mut file = file(2, 0, 24, 0, &[]);
        file[12..16].fill(byte);
        let error = Picture::from_bytes("t.tga", &file).unwrap_err();
        assert_eq!(error.cause, Cause::PictureSize(side, side));
    }
}
