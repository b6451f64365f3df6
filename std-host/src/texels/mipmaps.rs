//! The texels of a texture, with all its levels.

use std::borrow::Cow;
use std::sync::OnceLock;

use bytemuck::{cast_slice, cast_slice_mut};
use rastrum_core::Error;
use rastrum_core::format::{Rgba8, Srgba8};
use rastrum_core::texture::{CubeTexture, Sampler, Texture, generate_mipmaps, mipmap_len};

use super::bleed::recolour_by_alpha;
use crate::Picture;

/// How each level is made from the one before.
#[derive(Clone, Copy)]
pub(crate) struct Averaging {
    /// Whether colours are sRGB, and so are averaged as light.
    pub srgb: bool,
    /// Whether a colour counts only as much as it is opaque.
    pub by_alpha: bool,
}

impl Averaging {
    pub const PLAIN: Self = Self { srgb: false, by_alpha: false };

    fn fill(self, words: &mut [u32], size @ [width, height]: [u32; 2]) -> Result<(), Error> {
        for chain in cast_slice_mut(words).chunks_mut(mipmap_len(width, height)) {
            if self.srgb && !self.by_alpha {
                generate_mipmaps(Srgba8, chain, width, height)?;
            } else {
                generate_mipmaps(Rgba8, chain, width, height)?;
            }
            if self.by_alpha {
                recolour_by_alpha(chain, size, self.srgb);
            }
        }
        Ok(())
    }
}

/// One chain of levels, or one for each face of a cube.
pub(crate) struct Mipmaps {
    words: Vec<u32>,
    averaging: Averaging,
    /// The same with the other choice about sRGB, once that has been [prepared](Self::prepare).
    alternative: OnceLock<Vec<u32>>,
    size: [u32; 2],
}

impl Mipmaps {
    /// `edit` turns the picture's pixels into the first level. An owned picture is not copied.
    pub fn of(
        picture: Cow<'_, Picture>,
        averaging: Averaging,
        edit: impl FnOnce(&mut [[u8; 4]]) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let size = [picture.width(), picture.height()];
        let len = mipmap_len(size[0], size[1]);
        let mut words = match picture {
            Cow::Owned(picture) => with_capacity(picture.into_words(), len)?,
            Cow::Borrowed(picture) => copy(picture.words(), len)?,
        };
        edit(cast_slice_mut(&mut words))?;
        words.resize(len, 0);
        Self::new(words, size, averaging)
    }

    /// `texel` is given a face, and a column and a row of it.
    pub fn of_cube(
        side: u32,
        averaging: Averaging,
        texel: impl Fn(u32, [u32; 2]) -> u32,
    ) -> Result<Self, Error> {
        let len = mipmap_len(side, side);
        let mut words = with_capacity(Vec::new(), len.saturating_mul(6))?;
        for face in 0..6 {
            words.extend((0..side * side).map(|at| texel(face, [at % side, at / side])));
            words.resize((face as usize + 1) * len, 0);
        }
        Self::new(words, [side; 2], averaging)
    }

    fn new(mut words: Vec<u32>, size: [u32; 2], averaging: Averaging) -> Result<Self, Error> {
        averaging.fill(&mut words, size)?;
        Ok(Self { words, averaging, alternative: OnceLock::new(), size })
    }

    /// Makes the levels for samplers that do, or do not, decode sRGB, if it has only the others.
    pub fn prepare(&self, srgb: bool) -> Result<(), Error> {
        if srgb != self.averaging.srgb && self.alternative.get().is_none() {
            let mut words = copy(&self.words, self.words.len())?;
            Averaging { srgb, ..self.averaging }.fill(&mut words, self.size)?;
            self.alternative.get_or_init(|| words);
        }
        Ok(())
    }

    /// Every level, one after another.
    pub fn texels(&self, srgb: bool) -> &[[u8; 4]] {
        let alternative = self.alternative.get().filter(|_| srgb != self.averaging.srgb);
        cast_slice(alternative.unwrap_or(&self.words))
    }

    pub fn texture(&self, sampler: Sampler) -> Option<Texture<'_>> {
        let [width, height] = self.size;
        let texture = Texture::mipmapped(Rgba8, self.texels(sampler.srgb()), width, height);
        Some(texture.ok()?.with_sampler(sampler))
    }

    pub fn cube(&self, sampler: Sampler) -> Option<CubeTexture<'_>> {
        let texture = CubeTexture::mipmapped(Rgba8, self.texels(sampler.srgb()), self.size[0]);
        Some(texture.ok()?.with_sampler(sampler))
    }
}

fn with_capacity(mut words: Vec<u32>, capacity: usize) -> Result<Vec<u32>, Error> {
    words.try_reserve_exact(capacity - words.len()).map_err(|_| Error::OutOfMemory)?;
    Ok(words)
}

fn copy(words: &[u32], capacity: usize) -> Result<Vec<u32>, Error> {
    let mut copy = with_capacity(Vec::new(), capacity)?;
    copy.extend_from_slice(words);
    Ok(copy)
}
