//! From a map's picture to the texels of a texture, for scenes and for baking alike.

mod bleed;
mod mipmaps;
mod values;

use std::borrow::Cow;

pub(crate) use mipmaps::{Averaging, Mipmaps};
use rastrum_core::Error;
use rastrum_core::format::Rgba8;
use rastrum_core::math::Vec2;
use rastrum_core::texture::{Sampler, Texture, Wrap};
pub(crate) use values::{Alpha, Range, Values};

use crate::{Map, Picture};

/// The exponent that white stands for in a texture made from roughness.
pub(crate) const SMOOTHEST_SHININESS: f32 = 1000.0;

/// The opacity up to which a texel counts as clear, with the noise of a lossy file.
pub(crate) const CLEAR: u8 = 8;

/// What a texture is made of. Equal recipes give equal textures.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Recipe {
    /// Red, green and blue, with `opacity` as alpha. That may come from a smaller picture.
    Colours { picture: usize, range: Range, opacity: Option<Values> },
    /// Red, green and blue as they are, which are never sRGB.
    Normals { picture: usize },
    /// One value, in every channel.
    Values(Values),
    /// The same for the shininess that a roughness stands for.
    Shininess { roughness: Values },
}

impl Recipe {
    pub fn colours(map: &Map, opacity: Option<Values>) -> Self {
        Self::Colours { picture: map.picture, range: Range::of(map), opacity }
    }

    /// The picture whose pixels become the texels.
    pub fn picture(&self) -> usize {
        match *self {
            Self::Colours { picture, .. } | Self::Normals { picture } => picture,
            Self::Values(values) | Self::Shininess { roughness: values } => values.picture,
        }
    }

    /// The other picture that it reads, if any.
    pub fn mask(&self) -> Option<usize> {
        let Self::Colours { picture, opacity, .. } = *self else { return None };
        opacity.map(|values| values.picture).filter(|&mask| mask != picture)
    }

    /// Takes the recipe's [`picture`](Self::picture) and [`mask`](Self::mask). An owned picture
    /// becomes the texture in place. Rows are flipped, as `v = 0` is a picture's bottom row.
    pub fn make(
        self,
        picture: Cow<'_, Picture>,
        mask: Option<&Picture>,
        srgb: bool,
    ) -> Result<Mipmaps, Error> {
        let width = picture.width() as usize;
        let averaging = match self {
            Self::Colours { opacity, .. } => Averaging { srgb, by_alpha: opacity.is_some() },
            _ => Averaging::PLAIN,
        };
        Mipmaps::of(picture, averaging, |texels| {
            self.convert(texels, width, mask)?;
            let (top, bottom) = texels.split_at_mut(texels.len() / width / 2 * width);
            let pairs = top.chunks_exact_mut(width).zip(bottom.rchunks_exact_mut(width));
            pairs.for_each(|(upper, lower)| upper.swap_with_slice(lower));
            Ok(())
        })
    }

    fn convert(
        self,
        texels: &mut [[u8; 4]],
        width: usize,
        mask: Option<&Picture>,
    ) -> Result<(), Error> {
        match self {
            Self::Colours { range, opacity, .. } => {
                match (opacity, mask) {
                    (None, _) => set_alpha(texels, |_| u8::MAX),
                    (Some(values), None) => set_alpha(texels, values.reader()),
                    (Some(values), Some(mask)) => stretch_into_alpha(texels, width, mask, values)?,
                }
                if range != Range::WHOLE {
                    let table = range.table();
                    for [colour @ .., _] in texels {
                        *colour = colour.map(|byte| table[usize::from(byte)]);
                    }
                }
            }
            Self::Normals { .. } => set_alpha(texels, |_| u8::MAX),
            Self::Values(values) => {
                let read = values.reader();
                texels.iter_mut().for_each(|texel| *texel = [read(*texel); 4]);
            }
            Self::Shininess { roughness } => {
                let read = roughness.reader();
                for texel in texels {
                    let smoothness = u32::from(u8::MAX - read(*texel));
                    *texel = [((smoothness.pow(2) + 127) / 255) as u8; 4];
                }
            }
        }
        Ok(())
    }
}

fn set_alpha(texels: &mut [[u8; 4]], alpha: impl Fn([u8; 4]) -> u8) {
    texels.iter_mut().for_each(|texel| texel[3] = alpha(*texel));
}

fn stretch_into_alpha(
    texels: &mut [[u8; 4]],
    width: usize,
    mask: &Picture,
    values: Values,
) -> Result<(), Error> {
    let (read, height) = (values.reader(), texels.len() / width);
    if [mask.width() as usize, mask.height() as usize] == [width, height] {
        texels.iter_mut().zip(mask.pixels()).for_each(|(texel, &pixel)| texel[3] = read(pixel));
        return Ok(());
    }
    let sampler = Sampler::BILINEAR.with_wrap(Wrap::ClampToEdge, Wrap::ClampToEdge);
    let mask =
        Texture::new(Rgba8, mask.pixels(), mask.width(), mask.height())?.with_sampler(sampler);
    let size = Vec2::new(width as f32, height as f32);
    for (y, row) in texels.chunks_mut(width).enumerate() {
        for (x, texel) in row.iter_mut().enumerate() {
            let pixel = mask.sample_level((Vec2::new(x as f32, y as f32) + 0.5) / size, 0.0);
            texel[3] = read(pixel.to_array().map(|channel| (channel * 255.0 + 0.5) as u8));
        }
    }
    Ok(())
}
