//! A picture as the texels that a chip reads from flash.

use std::borrow::Cow;

use rastrum_core::texture::Rgb565Palette;

use super::palette::{distance, palettise};
use super::{BakeError, Options, Texels};
use crate::Model;
use crate::texels::Recipe;

/// The greatest mean square error of a palette that is chosen unasked: 37 dB. RGB565 has about 41.
const TOLERANCE: f64 = 13.0;

/// The levels that are kept of a picture. They are filtered at full precision, and rounded to a
/// format only once.
pub(super) struct Levels {
    pub size: [u32; 2],
    texels: Vec<[u8; 4]>,
}

/// The texels of every level.
pub(super) enum Data {
    Rgb565(Vec<u16>),
    Grey(Vec<u8>),
    Paletted { indices: Vec<u8>, palette: Vec<[u8; 4]> },
    Paletted565 { indices: Vec<u8>, palette: Vec<u16> },
    Rgba8(Vec<[u8; 4]>),
}

/// Stores all of a model's textures in one format, and says which. That is never `Auto`.
pub(super) fn encode(textures: &[Levels], wanted: Texels) -> (Texels, Vec<Data>) {
    let in_format =
        |format| (format, textures.iter().map(|own| own.encode(format)).collect::<Vec<_>>());
    if wanted != Texels::Auto {
        return in_format(wanted);
    }
    let has_alpha = textures.iter().flat_map(|own| &own.texels).any(|texel| texel[3] < u8::MAX);
    let [paletted, direct] = match has_alpha {
        true => [Texels::Paletted, Texels::Rgba8].map(in_format),
        false => [Texels::Paletted565, Texels::Rgb565].map(in_format),
    };
    let bytes = |(_, data): &(Texels, Vec<Data>)| data.iter().map(Data::bytes).sum::<usize>();
    let is_faithful = textures.iter().zip(&paletted.1).all(|(own, data)| own.is_kept_by(data));
    if is_faithful && bytes(&paletted) < bytes(&direct) { paletted } else { direct }
}

impl Data {
    pub fn bytes(&self) -> usize {
        match self {
            Self::Rgb565(texels) => size_of_val(&texels[..]),
            Self::Grey(texels) => texels.len(),
            Self::Paletted { indices, palette } => indices.len() + size_of_val(&palette[..]),
            Self::Paletted565 { indices, .. } => indices.len() + size_of::<Rgb565Palette>(),
            Self::Rgba8(texels) => size_of_val(&texels[..]),
        }
    }
}

impl Levels {
    pub fn new(model: &Model, recipe: Recipe, options: &Options) -> Result<Self, BakeError> {
        let picture = &model.pictures[recipe.picture()];
        let mipmaps = recipe.make(Cow::Borrowed(picture), None, false)?;
        let texels = mipmaps.texels(false);
        let (mut size, mut start) = ([picture.width(), picture.height()], 0);
        while size.iter().any(|&side| side > options.max_texture_size.get()) {
            start += area(size);
            size = size.map(|side| (side / 2).max(1));
        }
        let end = if options.mipmaps { texels.len() } else { start + area(size) };
        Ok(Self { size, texels: texels[start..end].to_vec() })
    }

    fn encode(&self, format: Texels) -> Data {
        let texels = self.texels.iter().copied();
        match format {
            Texels::Rgb565 | Texels::Auto => Data::Rgb565(texels.map(rgb565).collect()),
            Texels::Grey => Data::Grey(texels.map(luma).collect()),
            Texels::Rgba8 => Data::Rgba8(texels.collect()),
            Texels::Paletted => {
                let (indices, palette) = palettise(&self.texels, area(self.size));
                Data::Paletted { indices, palette }
            }
            Texels::Paletted565 => {
                let rounded: Vec<_> = texels.map(rgb565).map(widen).collect();
                let (indices, palette) = palettise(&rounded, area(self.size));
                Data::Paletted565 { indices, palette: palette.into_iter().map(rgb565).collect() }
            }
        }
    }

    /// Whether a palette is within the [`TOLERANCE`].
    fn is_kept_by(&self, data: &Data) -> bool {
        let stored = |at: usize| match data {
            Data::Paletted { indices, palette } => palette[usize::from(indices[at])],
            Data::Paletted565 { indices, palette } => widen(palette[usize::from(indices[at])]),
            _ => self.texels[at],
        };
        let pairs = self.texels.iter().enumerate().map(|(at, &texel)| (texel, stored(at)));
        let error: u64 = pairs.map(|(texel, stored)| u64::from(distance(texel, stored))).sum();
        error as f64 <= TOLERANCE * 3.0 * self.texels.len() as f64
    }
}

fn area([width, height]: [u32; 2]) -> usize {
    width as usize * height as usize
}

fn rgb565([red, green, blue, _]: [u8; 4]) -> u16 {
    let round = |byte: u8, max: u16| (u16::from(byte) * max + 127) / 255;
    round(red, 31) << 11 | round(green, 63) << 5 | round(blue, 31)
}

fn widen(pixel: u16) -> [u8; 4] {
    let byte = |field: u16, max: u16| (((field & max) * 255 + max / 2) / max) as u8;
    [byte(pixel >> 11, 31), byte(pixel >> 5, 63), byte(pixel, 31), u8::MAX]
}

/// By the weights of Rec. 601, as [`Grey8`](crate::format::Grey8) has it.
fn luma(texel: [u8; 4]) -> u8 {
    let [red, green, blue, _] = texel.map(u32::from);
    ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u8
}
