//! Reads a picture in whichever format its first bytes show.

use std::io::{Cursor, ErrorKind};

use bstr::ByteSlice;
use image::codecs::{jpeg::JpegDecoder, png::PngDecoder};
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, Limits};

use super::{Picture, tga};
use crate::Cause;
use crate::files::is_lfs_pointer;

pub(super) fn decode(bytes: &[u8]) -> Result<Picture, Cause> {
    let reader = Cursor::new(bytes);
    match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => {
            // The limits bound what the chunks beside the pixels may inflate to.
            read_pixels(PngDecoder::with_limits(reader, Limits::default()).map_err(broken)?)
        }
        Ok(ImageFormat::Jpeg) if jpeg_ends_early(bytes) => Err(ends_early()),
        Ok(ImageFormat::Jpeg) => read_pixels(JpegDecoder::new(reader).map_err(broken)?),
        _ if tga::is_tga(bytes) => tga::decode(bytes),
        _ if is_lfs_pointer(bytes) => Err(Cause::LfsPointer),
        _ => Err(Cause::NotAPicture),
    }
}

/// The decoder fills in what a JPEG file lacks with grey, and says nothing.
fn jpeg_ends_early(bytes: &[u8]) -> bool {
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // The application segments come first, and may hold a thumbnail with an end of its own.
    let mut rest = &bytes[2..];
    while let &[0xff, 0xe0..=0xef, high, low, ..] = rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.contains_str(END_OF_IMAGE)
}

pub(super) fn read_pixels(decoder: impl ImageDecoder) -> Result<Picture, Cause> {
    let (width, height) = decoder.dimensions();
    let mut picture = Picture::new(width, height)?;
    let bytes = picture.pixels_mut().as_flattened_mut();
    let expand = match decoder.color_type() {
        ColorType::L8 => |bytes| expand(bytes, |[grey]| [grey, grey, grey, u8::MAX]),
        ColorType::La8 => |bytes| expand(bytes, |[grey, alpha]| [grey, grey, grey, alpha]),
        ColorType::Rgb8 => |bytes| expand(bytes, |[r, g, b]| [r, g, b, u8::MAX]),
        ColorType::Rgba8 => |_| {},
        _ => {
            bytes.copy_from_slice(
                &DynamicImage::from_decoder(decoder).map_err(broken)?.into_rgba8(),
            );
            return Ok(picture);
        }
    };
    let length = decoder.total_bytes() as usize;
    decoder.read_image(&mut bytes[..length]).map_err(broken)?;
    expand(bytes);
    Ok(picture)
}

/// Spreads pixels of `N` bytes from the start of a picture over all of it, which spares a second
/// picture's memory. Going backwards overwrites none that is yet to be read.
fn expand<const N: usize>(bytes: &mut [u8], to_rgba: impl Fn([u8; N]) -> [u8; 4]) {
    for index in (0..bytes.len() / 4).rev() {
        bytes.as_chunks_mut().0[index] = to_rgba(bytes.as_chunks().0[index]);
    }
}

pub(super) fn broken(error: ImageError) -> Cause {
    match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => ends_early(),
        _ => Cause::BrokenPicture(error.to_string().trim_end().to_owned()),
    }
}

pub(super) fn ends_early() -> Cause {
    Cause::BrokenPicture("the file ends early".to_owned())
}
