//! What a TGA file says about its alpha, after the Truevision TGA specification, version 2.0.
//!
//! `image` decodes the pixels, but takes every fourth byte for alpha, drops the alpha bit of a 16-bit
//! colour, and is strict about a count of attribute bits that exporters often get wrong.

use std::io::Read;

use image::codecs::tga::TgaDecoder;

use super::decode::{broken, ends_early, read_pixels};
use super::{Picture, check_size};
use crate::Cause;

pub(super) const HEADER_BYTES: usize = 18;

// Offsets in the header.
const ID_BYTES: usize = 0;
const IMAGE_TYPE: usize = 2;
const MAP_ENTRIES: usize = 5;
const MAP_ENTRY_BITS: usize = 7;
const WIDTH: usize = 12;
pub(super) const HEIGHT: usize = 14;
const PIXEL_BITS: usize = 16;
const DESCRIPTOR: usize = 17;

/// The descriptor's count of attribute bits in a pixel.
const ATTRIBUTE_BITS: u8 = 0x0f;

/// The most pixels that one packet holds.
const LONGEST_RUN: usize = 128;

/// The format has no signature, but few other files have a valid map type and image type.
pub(super) fn is_tga(bytes: &[u8]) -> bool {
    matches!(bytes, [_, 0 | 1, 1..=3 | 9..=11, ..])
}

pub(super) fn size_in(bytes: &[u8]) -> Result<[u32; 2], Cause> {
    let (header, body) = bytes.split_first_chunk::<HEADER_BYTES>().ok_or_else(ends_early)?;
    let [width, height] = [WIDTH, HEIGHT].map(|at| u32::from(word_at(header, at)));
    check_size(width, height)?;
    if (width as usize * height as usize).div_ceil(LONGEST_RUN) > body.len() {
        return Err(ends_early());
    }
    Ok([width, height])
}

pub(super) fn decode(bytes: &[u8]) -> Result<Picture, Cause> {
    size_in(bytes)?;
    let (&header, body) = bytes.split_first_chunk::<HEADER_BYTES>().ok_or_else(ends_early)?;
    let claims_alpha = header[DESCRIPTOR] & ATTRIBUTE_BITS != 0;
    let mut picture = match (header[IMAGE_TYPE], header[PIXEL_BITS], header[MAP_ENTRY_BITS]) {
        (2 | 10, 16, _) => read_16_bit_pixels(header, body)?,
        (1 | 9, _, 16) => read_with_16_bit_map(header, body)?,
        _ => read(header, body)?,
    };

    let pixels = picture.pixels_mut();
    let is_blank = |pixels: &[[u8; 4]]| pixels.iter().all(|&[.., alpha]| alpha == 0);
    match attributes_type(bytes) {
        Some(STRAIGHT_ALPHA) => {}
        Some(PREMULTIPLIED_ALPHA) => pixels.iter_mut().for_each(unpremultiply),
        None if claims_alpha && !is_blank(pixels) => {}
        _ => pixels.iter_mut().for_each(|[.., alpha]| *alpha = u8::MAX),
    }
    Ok(picture)
}

fn word_at(header: &[u8; HEADER_BYTES], at: usize) -> u16 {
    u16::from_le_bytes([header[at], header[at + 1]])
}

fn read(mut header: [u8; HEADER_BYTES], body: impl Read) -> Result<Picture, Cause> {
    header[DESCRIPTOR] = header[DESCRIPTOR] & !ATTRIBUTE_BITS | room_for_alpha(&header);
    let is_mapped = matches!(header[IMAGE_TYPE], 1 | 9);
    read_pixels(TgaDecoder::new(header.chain(body)).map_err(broken)?, is_mapped.into())
}

/// Has them decoded as grey and alpha, which leaves both bytes as they are.
fn read_16_bit_pixels(mut header: [u8; HEADER_BYTES], body: &[u8]) -> Result<Picture, Cause> {
    header[IMAGE_TYPE] += 1;
    let mut picture = read(header, body)?;
    for pixel in picture.pixels_mut() {
        *pixel = unpack_16_bits([pixel[0], pixel[3]]);
    }
    Ok(picture)
}

/// Has it decoded with the same colour map in 32 bits.
fn read_with_16_bit_map(mut header: [u8; HEADER_BYTES], body: &[u8]) -> Result<Picture, Cause> {
    let map_bytes = 2 * usize::from(word_at(&header, MAP_ENTRIES));
    let after_id = body.get(header[ID_BYTES].into()..).unwrap_or_default();
    let (map, pixels) = after_id.split_at_checked(map_bytes).ok_or_else(ends_early)?;
    let colours = map.as_chunks().0.iter().map(|&entry| unpack_16_bits(entry));
    let map: Vec<_> =
        colours.flat_map(|[red, green, blue, alpha]| [blue, green, red, alpha]).collect();
    (header[ID_BYTES], header[MAP_ENTRY_BITS]) = (0, 32);
    read(header, map.chain(pixels))
}

/// From the top, one bit is alpha, and five each are red, green and blue.
fn unpack_16_bits(bytes: [u8; 2]) -> [u8; 4] {
    let word = u16::from_le_bytes(bytes);
    let channel = |shift: u16| (((word >> shift & 31) * 255 + 15) / 31) as u8;
    [channel(10), channel(5), channel(0), (word >> 15) as u8 * u8::MAX]
}

/// The bits of a pixel that its colour leaves over for alpha.
fn room_for_alpha(header: &[u8; HEADER_BYTES]) -> u8 {
    match (header[IMAGE_TYPE], header[PIXEL_BITS], header[MAP_ENTRY_BITS]) {
        (1 | 9, _, 32) | (2 | 10, 32, _) | (3 | 11, 16, _) => 8,
        _ => 0,
    }
}

// The attributes types that mean alpha. Those below say that there is none, or that it is undefined.
const STRAIGHT_ALPHA: u8 = 3;
const PREMULTIPLIED_ALPHA: u8 = 4;

const EXTENSION_BYTES: usize = 495;
const SIGNATURE: &[u8] = b"TRUEVISION-XFILE.\0";

/// The last field of the extension area, if the file's footer points to one.
fn attributes_type(bytes: &[u8]) -> Option<u8> {
    let &[a, b, c, d, _, _, _, _] = bytes.strip_suffix(SIGNATURE)?.last_chunk()?;
    let start = u32::from_le_bytes([a, b, c, d]) as usize;
    let field = bytes.get(start..)?.get(EXTENSION_BYTES - 1).copied();
    field.filter(|&field| start >= HEADER_BYTES && field <= PREMULTIPLIED_ALPHA)
}

/// An extension area and a footer, to follow `start` bytes, which say that the alpha is real.
pub(super) fn alpha_trailer(start: u32) -> Vec<u8> {
    let mut extension = [0; EXTENSION_BYTES];
    extension[..2].copy_from_slice(&(EXTENSION_BYTES as u16).to_le_bytes());
    extension[EXTENSION_BYTES - 1] = STRAIGHT_ALPHA;
    [&extension[..], &start.to_le_bytes(), &[0; 4], SIGNATURE].concat()
}

fn unpremultiply([colour @ .., alpha]: &mut [u8; 4]) {
    let alpha = u32::from(*alpha).max(1);
    *colour = colour.map(|channel| ((u32::from(channel) * 255 + alpha / 2) / alpha).min(255) as u8);
}
