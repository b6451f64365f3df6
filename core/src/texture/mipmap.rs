//! Mipmap chains: each level is half the one before, rounded down, until one texel is left.

use super::{Region, TexelFormat, update_mipmaps};
use crate::error::Error;
use crate::format::ColourFormat;
use crate::limits::MAX_SIZE;

/// The most texels in a first level, so that an `i32` can index the whole chain.
const MAX_VOLUME: u32 = 1 << 30;

pub(super) const fn check_size([width, height, depth]: [u32; 3]) -> Result<(), Error> {
    match (Error::check_size(width, height), depth) {
        (checked, 1) => checked,
        (Ok(()), 2..=MAX_SIZE) if volume([width, height, depth]) <= MAX_VOLUME => Ok(()),
        _ => Err(Error::VolumeOutOfRange),
    }
}

pub(super) const fn check_len(len: usize, needed: usize) -> Result<(), Error> {
    if len < needed { Err(Error::BufferTooShort { needed, len }) } else { Ok(()) }
}

pub(super) const fn volume([width, height, depth]: [u32; 3]) -> u32 {
    width.saturating_mul(height).saturating_mul(depth)
}

pub(super) const fn last_level([width, height, depth]: [u32; 3]) -> u32 {
    (width | height | depth | 1).ilog2()
}

/// The size of the next level.
pub(super) const fn halved([width, height, depth]: [u32; 3]) -> [u32; 3] {
    const fn half(side: u32) -> u32 {
        if side < 2 { 1 } else { side / 2 }
    }
    [half(width), half(height), half(depth)]
}

/// Where each level starts. The entry after the last level is the length of the chain.
pub(super) const fn level_starts(mut size: [u32; 3]) -> [u32; 16] {
    let (mut starts, mut level) = ([0u32; 16], 0);
    while level < 15 {
        starts[level + 1] = starts[level].saturating_add(volume(size));
        size = halved(size);
        level += 1;
    }
    starts
}

/// The number of texels in all levels of a texture, about a third more than in the first.
///
/// A one-dimensional texture has a height of one, and a cube has six such chains.
pub const fn mipmap_len(width: u32, height: u32) -> usize {
    mipmap_len_3d(width, height, 1)
}

/// [`mipmap_len`] for a three-dimensional texture.
pub const fn mipmap_len_3d(width: u32, height: u32, depth: u32) -> usize {
    let end = last_level([width, height, depth]) as usize + 1;
    level_starts([width, height, depth])[if end < 15 { end } else { 15 }] as usize
}

/// Fills in the smaller levels behind the first, which must be at the start of `texels`.
///
/// Each texel is the average of the area that it covers in the level before: 2 x 2 texels where
/// that level's size is even. [`Srgba8`](crate::format::Srgba8) is averaged as linear light.
#[doc(alias = "glGenerateMipmap")]
pub fn generate_mipmaps<F: TexelFormat + ColourFormat>(
    format: F,
    texels: &mut [F::Texel],
    width: u32,
    height: u32,
) -> Result<(), Error> {
    update_mipmaps(format, texels, [width, height], Region::new([0; 2], [width, height]))
}

/// [`generate_mipmaps`] for a three-dimensional texture.
pub fn generate_mipmaps_3d<F: TexelFormat + ColourFormat>(
    format: F,
    texels: &mut [F::Texel],
    width: u32,
    height: u32,
    depth: u32,
) -> Result<(), Error> {
    let size = [width, height, depth];
    update_mipmaps(format, texels, size, Region::new([0; 3], size))
}

/// [`generate_mipmaps`] for each face of a cube. Face `n` starts at `n * mipmap_len(side, side)`.
pub fn generate_cube_mipmaps<F: TexelFormat + ColourFormat>(
    format: F,
    texels: &mut [F::Texel],
    side: u32,
) -> Result<(), Error> {
    Error::check_size(side, side)?;
    let face_len = mipmap_len(side, side);
    check_len(texels.len(), 6 * face_len)?;
    let mut faces = texels.chunks_mut(face_len.max(1)).take(6);
    faces.try_for_each(|face| generate_mipmaps(format, face, side, side))
}
