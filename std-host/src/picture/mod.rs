//! Pictures in memory, and their files.

mod budget;
mod decode;
mod encode;
mod tga;

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

pub(crate) use budget::PixelBudget;
pub(crate) use decode::size_in;
use rastrum_core::Buffer;
use rastrum_core::format::Rgba8;

use crate::files::{Disk, destination};
use crate::{Cause, FileError, SideFiles, limits, write_whole};

/// Rows of RGBA pixels, top row first, with no padding. Alpha is not premultiplied.
#[derive(Clone, PartialEq, Eq)]
#[doc(alias("image", "bitmap", "framebuffer"))]
pub struct Picture {
    width: u32,
    height: u32,
    /// Words, so that the pixels can be lent either as words or as bytes.
    pixels: Vec<u32>,
}

impl Picture {
    /// A picture of transparent black. Each side is from 1 to [`limits::PICTURE_SIDE`].
    pub fn new(width: u32, height: u32) -> Result<Self, Cause> {
        check_size(width, height)?;
        let pixels = bytemuck::allocation::try_zeroed_vec(width as usize * height as usize)
            .map_err(|()| Cause::out_of_memory())?;
        Ok(Self { width, height, pixels })
    }

    /// A picture with the colour that `paint` gives for each column and row.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut paint: impl FnMut(u32, u32) -> [u8; 4],
    ) -> Result<Self, Cause> {
        let mut picture = Self::new(width, height)?;
        for (y, row) in (0..).zip(picture.pixels_mut().chunks_mut(width as usize)) {
            (0..).zip(row).for_each(|(x, pixel)| *pixel = paint(x, y));
        }
        Ok(picture)
    }

    /// Reads a TGA, PNG or JPEG file, whatever its extension. The feature `picture-formats` adds
    /// BMP, DDS, GIF, PNM, QOI, TIFF and WebP.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        Self::from_bytes(path, &Disk.read(path).map_err(|error| FileError::new(path, error))?)
    }

    /// Decodes the contents of such a file. `name` appears in messages.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, FileError> {
        decode::decode(bytes).map_err(|cause| FileError::new(name.as_ref(), cause))
    }

    /// Writes a file in the format that its extension names, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        self.save_as(&path, PictureFormat::for_output(&path)?)
    }

    /// Writes a file in the given format, whole or not at all.
    pub fn save_as(&self, path: impl AsRef<Path>, format: PictureFormat) -> Result<(), FileError> {
        write_whole(path, |out| self.encode(format, out))
    }

    /// Writes the contents of a file, a few rows at a time. An opaque picture is stored without
    /// alpha.
    pub fn encode(&self, format: PictureFormat, mut out: impl Write) -> io::Result<()> {
        encode::encode(self, format, &mut out)
    }

    /// Pixels in a row.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// Rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Every pixel, as red, green, blue and alpha.
    pub fn pixels(&self) -> &[[u8; 4]] {
        bytemuck::cast_slice(&self.pixels)
    }

    /// Every pixel, to draw on.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        bytemuck::cast_slice_mut(&mut self.pixels)
    }

    /// Every pixel, for a [`Target`](crate::Target).
    pub fn buffer(&mut self) -> Buffer<'_, Rgba8> {
        let (width, height) = (self.width, self.height);
        Buffer::new(Rgba8, self.pixels_mut(), width, height).expect("its size has been checked")
    }

    /// The same memory as [`Self::pixels`], a word for each pixel.
    pub fn words(&self) -> &[u32] {
        &self.pixels
    }

    /// The same memory as [`Self::pixels_mut`], a word for each pixel.
    pub fn words_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    pub(crate) fn into_words(self) -> Vec<u32> {
        self.pixels
    }

    /// Whether every pixel's alpha is 255.
    pub fn is_opaque(&self) -> bool {
        self.pixels().iter().all(|&[.., alpha]| alpha == u8::MAX)
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Picture({} x {})", self.width, self.height)
    }
}

/// The formats that a [`Picture`] is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias = "image format")]
pub enum PictureFormat {
    /// Uncompressed TGA.
    Tga,
    /// Run-length encoded TGA.
    TgaRle,
    /// PNG.
    Png,
    /// JPEG, which loses some detail and all alpha.
    Jpeg,
}

impl PictureFormat {
    /// The format that a path's extension names; for `.tga`, the uncompressed one.
    ///
    /// It also fails if the path's folder is missing, or what is at the path cannot be replaced,
    /// so it serves as a check before a long render.
    pub fn for_output(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let format = match image::ImageFormat::from_path(path) {
            Ok(image::ImageFormat::Tga) => Self::Tga,
            Ok(image::ImageFormat::Png) => Self::Png,
            Ok(image::ImageFormat::Jpeg) => Self::Jpeg,
            _ => return Err(FileError::new(path, Cause::UnknownExtension)),
        };
        destination(path).map_err(|error| FileError::new(path, error))?;
        Ok(format)
    }
}

fn check_size(width: u32, height: u32) -> Result<(), Cause> {
    let allowed = |side| (1..=limits::PICTURE_SIDE).contains(&side);
    if allowed(width) && allowed(height) { Ok(()) } else { Err(Cause::PictureSize(width, height)) }
}
