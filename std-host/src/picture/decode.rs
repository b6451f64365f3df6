//! Reads a picture in whichever format its first bytes show.

use std::io::{Cursor, ErrorKind};

use bstr::ByteSlice;
use image::{ColorType, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::{Picture, check_size, tga};
use crate::Cause;
use crate::files::is_lfs_pointer;

pub(super) fn decode(bytes: &[u8]) -> Result<Picture, Cause> {
    if tga::is_tga(bytes) {
        return tga::decode(bytes);
    }
    let (format, decoder) = open(bytes)?;
    if format == ImageFormat::Jpeg && jpeg_ends_early(bytes) {
        return Err(ends_early());
    }
    read_pixels(decoder, if format == ImageFormat::Png { 0 } else { 2 })
}

/// The width and height that a file's header gives.
pub(crate) fn size_in(bytes: &[u8]) -> Result<[u32; 2], Cause> {
    if tga::is_tga(bytes) {
        return tga::size_in(bytes);
    }
    let (width, height) = open(bytes)?.1.dimensions();
    check_size(width, height).map(|()| [width, height])
}

fn open(bytes: &[u8]) -> Result<(ImageFormat, impl ImageDecoder), Cause> {
    let format = image::guess_format(bytes)
        .map_err(|_| if is_lfs_pointer(bytes) { Cause::LfsPointer } else { Cause::NotAPicture })?;
    if !format.reading_enabled() {
        return Err(Cause::UnreadPictureFormat(format.extensions_str()[0].to_uppercase()));
    }
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    // In a PNG file the default limit bounds what the chunks beside the pixels inflate to. Other
    // decoders count the pixels against it too.
    if format != ImageFormat::Png {
        let mut limits = Limits::default();
        limits.max_alloc = Some(4 << 30);
        reader.limits(limits);
    }
    Ok((format, reader.into_decoder().map_err(broken)?))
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

/// The decoder may hold so many `copies` of the pixels for itself.
pub(super) fn read_pixels(decoder: impl ImageDecoder, copies: u64) -> Result<Picture, Cause> {
    let (width, height) = decoder.dimensions();
    let mut picture = Picture::new(width, height)?;
    let bytes = picture.pixels_mut().as_flattened_mut();
    check_memory(copies * decoder.total_bytes())?;
    let expand = match decoder.color_type() {
        ColorType::L8 => |bytes| expand(bytes, |[grey]| [grey, grey, grey, u8::MAX]),
        ColorType::La8 => |bytes| expand(bytes, |[grey, alpha]| [grey, grey, grey, alpha]),
        ColorType::Rgb8 => |bytes| expand(bytes, |[r, g, b]| [r, g, b, u8::MAX]),
        ColorType::Rgba8 => |_| {},
        _ => {
            check_memory((copies + 1) * decoder.total_bytes() + bytes.len() as u64)?;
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

/// `image` aborts the process if an allocation fails, so the same amount is asked for beforehand.
fn check_memory(bytes: u64) -> Result<(), Cause> {
    let mut trial = Vec::<u8>::new();
    let outcome = trial.try_reserve_exact(bytes.try_into().unwrap_or(usize::MAX));
    // An allocation that nothing uses may be optimised away.
    std::hint::black_box(trial);
    outcome.map_err(|_| Cause::out_of_memory())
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
