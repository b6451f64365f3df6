//! A picture as the texels that a chip reads from flash.

use std::borrow::Cow;

use super::palette::palettise;
use super::{BakeError, Options, Texels};
use crate::Model;
use crate::texels::Recipe;

pub(super) struct BakedTexture {
    pub recipe: Recipe,
    pub size: [u32; 2],
    pub data: Data,
}

/// The texels of every level.
pub(super) enum Data {
    Rgb565(Vec<u16>),
    Grey(Vec<u8>),
    Paletted { indices: Vec<u8>, palette: Vec<[u8; 4]> },
    Rgba8(Vec<[u8; 4]>),
}

impl BakedTexture {
    pub fn new(model: &Model, recipe: Recipe, options: &Options) -> Result<Self, BakeError> {
        // Every level is filtered at full precision, and rounded to the format once.
        let (size, texels) = mip_levels(model, recipe, options)?;
        let data = match options.texels {
            Texels::Rgb565 => Data::Rgb565(texels.into_iter().map(rgb565).collect()),
            Texels::Grey => Data::Grey(texels.into_iter().map(luma).collect()),
            Texels::Rgba8 => Data::Rgba8(texels),
            Texels::Paletted => {
                let (indices, palette) = palettise(&texels, area(size));
                Data::Paletted { indices, palette }
            }
        };
        Ok(Self { recipe, size, data })
    }

    pub fn bytes(&self) -> usize {
        match &self.data {
            Data::Rgb565(texels) => size_of_val(&texels[..]),
            Data::Grey(texels) => texels.len(),
            Data::Paletted { indices, palette } => indices.len() + size_of_val(&palette[..]),
            Data::Rgba8(texels) => size_of_val(&texels[..]),
        }
    }
}

/// The mip levels that are kept, and the size of the first.
fn mip_levels(
    model: &Model,
    recipe: Recipe,
    options: &Options,
) -> Result<([u32; 2], Vec<[u8; 4]>), BakeError> {
    let picture = &model.pictures[recipe.picture()];
    let mipmaps = recipe.make(Cow::Borrowed(picture), None, false)?;
    let texels = mipmaps.texels(false);
    let (mut size, mut start) = ([picture.width(), picture.height()], 0);
    while size.iter().any(|&side| side > options.max_texture_size.get()) {
        start += area(size);
        size = size.map(|side| (side / 2).max(1));
    }
    let end = if options.mipmaps { texels.len() } else { start + area(size) };
    Ok((size, texels[start..end].to_vec()))
}

fn area([width, height]: [u32; 2]) -> usize {
    width as usize * height as usize
}

fn rgb565([red, green, blue, _]: [u8; 4]) -> u16 {
    let round = |byte: u8, max: u16| (u16::from(byte) * max + 127) / 255;
    round(red, 31) << 11 | round(green, 63) << 5 | round(blue, 31)
}

/// By the weights of Rec. 601, as [`Grey8`](crate::format::Grey8) has it.
fn luma(texel: [u8; 4]) -> u8 {
    let [red, green, blue, _] = texel.map(u32::from);
    ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u8
}
