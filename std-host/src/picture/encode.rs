//! Writes a picture without ever holding a second copy of it.

use std::io::{self, Write};

use image::codecs::{jpeg::JpegEncoder, tga::TgaEncoder};
use image::{ExtendedColorType, ImageBuffer, ImageError, Rgba};

use super::{Picture, PictureFormat, tga};

/// High enough that the hard edges of a render do not ring.
const JPEG_QUALITY: u8 = 92;

pub(super) fn encode(
    picture: &Picture,
    format: PictureFormat,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        PictureFormat::Tga => encode_tga(picture, false, out),
        PictureFormat::TgaRle => encode_tga(picture, true, out),
        PictureFormat::Png => encode_png(picture, out),
        PictureFormat::Jpeg => encode_jpeg(picture, out),
    }
}

/// `image` copies all that it is given and lets packets cross rows, which the format forbids. So
/// each row is encoded as a picture of its own, and the first one's header stands for them all.
fn encode_tga(picture: &Picture, run_length: bool, out: &mut dyn Write) -> io::Result<()> {
    let opaque = picture.is_opaque();
    let colour = if opaque { ExtendedColorType::Rgb8 } else { ExtendedColorType::Rgba8 };
    let (mut file, mut written) = (Vec::new(), 0);
    for_each_row(picture, opaque, |row| {
        file.clear();
        let encoder = TgaEncoder::new(&mut file);
        let encoder = if run_length { encoder } else { encoder.disable_rle() };
        encoder.encode(row, picture.width, 1, colour).map_err(into_io)?;
        file[tga::HEIGHT..][..2].copy_from_slice(&(picture.height as u16).to_le_bytes());
        let new = if written == 0 { &file[..] } else { &file[tga::HEADER_BYTES..] };
        written += new.len() as u32;
        out.write_all(new)
    })?;
    if opaque { Ok(()) } else { out.write_all(&tga::alpha_trailer(written)) }
}

/// Through `png` itself, since `image` compresses a whole picture before it writes any of it.
fn encode_png(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let opaque = picture.is_opaque();
    let mut encoder = png::Encoder::new(out, picture.width, picture.height);
    encoder.set_color(if opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
    let mut file = encoder.write_header()?;
    let mut rows = file.stream_writer_with_size(1 << 16)?;
    for_each_row(picture, opaque, |row| rows.write_all(row))?;
    rows.finish()?;
    Ok(file.finish()?)
}

fn encode_jpeg(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    let bytes = picture.pixels().as_flattened();
    let view = ImageBuffer::<Rgba<u8>, _>::from_raw(picture.width, picture.height, bytes)
        .expect("a picture holds width x height pixels");
    JpegEncoder::new_with_quality(out, JPEG_QUALITY).encode_image(&view).map_err(into_io)
}

fn for_each_row(
    picture: &Picture,
    drop_alpha: bool,
    mut write: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    let mut rgb = Vec::new();
    picture.pixels().chunks(picture.width as usize).try_for_each(|row| {
        if !drop_alpha {
            return write(row.as_flattened());
        }
        rgb.clear();
        rgb.extend(row.iter().map(|&[r, g, b, _]| [r, g, b]));
        write(rgb.as_flattened())
    })
}

fn into_io(error: ImageError) -> io::Error {
    match error {
        ImageError::IoError(error) => error,
        _ => io::Error::other(error),
    }
}
