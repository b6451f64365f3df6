//! The formats and types of pixels in memory (tables 3.5 to 3.12).

use crate::api::Type;
use crate::error::{Error, Result};
use crate::gl;

/// Red, green, blue and alpha; or an index or a depth, in the first place.
pub type Pixel = [f64; 4];

/// The channel that stands for red, green and blue at once.
pub const LUMINANCE: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Colour,
    ColourIndex,
    Stencil,
    Depth,
    /// A depth, and a stencil value after it.
    DepthStencil,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Packing {
    /// A bit for each pixel.
    Bitmap,
    /// A number for each channel.
    Separate,
    /// One number for each pixel, with the place and the width of each channel's bits.
    Fields([(u8, u8); 4]),
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub content: Content,
    pub channels: &'static [usize],
    pub packing: Packing,
    pub kind: Type,
}

impl Layout {
    pub fn new([format, kind]: [u32; 2]) -> Result<Self> {
        let (content, channels): (_, &[usize]) = match format {
            gl::COLOR_INDEX => (Content::ColourIndex, &[0]),
            gl::STENCIL_INDEX => (Content::Stencil, &[0]),
            gl::DEPTH_COMPONENT => (Content::Depth, &[0]),
            gl::DEPTH_STENCIL_EXT => (Content::DepthStencil, &[0, 1]),
            gl::RED => (Content::Colour, &[0]),
            gl::GREEN => (Content::Colour, &[1]),
            gl::BLUE => (Content::Colour, &[2]),
            gl::ALPHA => (Content::Colour, &[3]),
            gl::RGB => (Content::Colour, &[0, 1, 2]),
            gl::BGR => (Content::Colour, &[2, 1, 0]),
            gl::RGBA => (Content::Colour, &[0, 1, 2, 3]),
            gl::BGRA => (Content::Colour, &[2, 1, 0, 3]),
            gl::LUMINANCE => (Content::Colour, &[LUMINANCE]),
            gl::LUMINANCE_ALPHA => (Content::Colour, &[LUMINANCE, 3]),
            // A packed type names the formats that it goes with, and any other is a mismatch.
            _ if Self::new([gl::RGB, kind])
                .or(Self::new([gl::RGBA, kind]))
                .is_ok_and(|own| own.packing != Packing::Separate) =>
            {
                return Err(Error::InvalidOperation);
            }
            _ => return Err(Error::InvalidEnum),
        };
        // The widths go from the first channel to the last.
        let (unit, widths, is_reversed) = match kind {
            gl::UNSIGNED_BYTE_3_3_2 => (Type::UnsignedByte, [3, 3, 2, 0], false),
            gl::UNSIGNED_BYTE_2_3_3_REV => (Type::UnsignedByte, [3, 3, 2, 0], true),
            gl::UNSIGNED_SHORT_5_6_5 => (Type::UnsignedShort, [5, 6, 5, 0], false),
            gl::UNSIGNED_SHORT_5_6_5_REV => (Type::UnsignedShort, [5, 6, 5, 0], true),
            gl::UNSIGNED_SHORT_4_4_4_4 => (Type::UnsignedShort, [4; 4], false),
            gl::UNSIGNED_SHORT_4_4_4_4_REV => (Type::UnsignedShort, [4; 4], true),
            gl::UNSIGNED_SHORT_5_5_5_1 => (Type::UnsignedShort, [5, 5, 5, 1], false),
            gl::UNSIGNED_SHORT_1_5_5_5_REV => (Type::UnsignedShort, [5, 5, 5, 1], true),
            gl::UNSIGNED_INT_8_8_8_8 => (Type::UnsignedInt, [8; 4], false),
            gl::UNSIGNED_INT_8_8_8_8_REV => (Type::UnsignedInt, [8; 4], true),
            gl::UNSIGNED_INT_10_10_10_2 => (Type::UnsignedInt, [10, 10, 10, 2], false),
            gl::UNSIGNED_INT_2_10_10_10_REV => (Type::UnsignedInt, [10, 10, 10, 2], true),
            gl::UNSIGNED_INT_24_8_EXT => (Type::UnsignedInt, [24, 8, 0, 0], false),
            gl::BITMAP if matches!(content, Content::ColourIndex | Content::Stencil) => {
                return Ok(Self {
                    content,
                    channels,
                    packing: Packing::Bitmap,
                    kind: Type::UnsignedByte,
                });
            }
            _ if kind == gl::DOUBLE || content == Content::DepthStencil => {
                return Err(Error::InvalidEnum);
            }
            _ => {
                return Ok(Self {
                    content,
                    channels,
                    packing: Packing::Separate,
                    kind: Type::named(kind)?,
                });
            }
        };
        Error::InvalidOperation.unless(match widths {
            [.., 0, 0] => content == Content::DepthStencil,
            [.., 0] => format == gl::RGB,
            _ => channels.len() == 4,
        })?;
        let fields = core::array::from_fn(|at| {
            (if is_reversed { &widths[..at] } else { &widths[at + 1..] }.iter().sum(), widths[at])
        });
        Ok(Self { content, channels, packing: Packing::Fields(fields), kind: unit })
    }

    pub fn bits(&self) -> usize {
        match self.packing {
            Packing::Bitmap => 1,
            Packing::Separate => 8 * self.kind.size() * self.channels.len(),
            Packing::Fields(_) => 8 * self.kind.size(),
        }
    }

    /// Whether it has a byte for each channel of a colour, in the order of the channels.
    pub fn is_bytes(&self, swaps_bytes: bool) -> bool {
        let is_low_byte_first = cfg!(target_endian = "little") != swaps_bytes;
        match self.packing {
            Packing::Separate => self.content == Content::Colour && self.kind == Type::UnsignedByte,
            packing => {
                is_low_byte_first
                    && packing == Packing::Fields([0, 8, 16, 24].map(|place| (place, 8)))
            }
        }
    }

    fn is_index(&self) -> bool {
        matches!(self.content, Content::ColourIndex | Content::Stencil)
    }

    /// Takes the bytes of a pixel that is not a bit.
    pub fn decode(&self, bytes: &[u8]) -> Pixel {
        let mut pixel = [0.0, 0.0, 0.0, 1.0];
        for (at, &channel) in self.channels.iter().enumerate() {
            let value = match self.packing {
                Packing::Fields(fields) => {
                    let (place, greatest) = (fields[at].0, (1 << fields[at].1) - 1);
                    f64::from(self.kind.read(bytes, 0) as u32 >> place & greatest)
                        / f64::from(greatest)
                }
                _ if self.is_index() => self.kind.read(bytes, at),
                _ => self.kind.to_fraction(self.kind.read(bytes, at)),
            };
            pixel[if channel == LUMINANCE { 0..3 } else { channel..channel + 1 }].fill(value);
        }
        if self.content == Content::DepthStencil {
            pixel[1] = (self.kind.read(bytes, 0) as u32 & 0xff).into();
        }
        pixel
    }

    /// The bytes of a pixel that is not a bit, and zeros after them.
    pub fn encode(&self, mut pixel: Pixel) -> [u8; 16] {
        if self.content == Content::DepthStencil {
            pixel[1] = f64::from(pixel[1] as i64 as u8) / 255.0;
        }
        let (mut bytes, size, mut word) = ([0; 16], self.kind.size(), 0);
        for (at, &channel) in self.channels.iter().enumerate() {
            let value = pixel.get(channel).copied().unwrap_or(pixel[0] + pixel[1] + pixel[2]);
            let (place, number) = match self.packing {
                Packing::Fields(fields) => {
                    word |= ((value.clamp(0.0, 1.0) * f64::from((1 << fields[at].1) - 1) + 0.5)
                        as u32)
                        << fields[at].0;
                    (0, self.kind.encode(word.into()))
                }
                _ if self.is_index() => (at, self.kind.encode(self.kind.masked(value))),
                _ => (at, self.kind.encode_fraction(value.clamp(0.0, 1.0))),
            };
            bytes[place * size..][..size].copy_from_slice(&number[..size]);
        }
        bytes
    }
}
