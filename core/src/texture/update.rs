//! Changing a part of a texture, and the mipmaps under it.

use core::ops::Range;

use super::mipmap::{check_len, check_size, halved, last_level, mipmap_len_3d, volume};
use super::{TexelFormat, reduce};
use crate::error::Error;
use crate::format::ColourFormat;
use crate::invariant::present;

/// A run, a rectangle or a box of texels in the first level of a texture of `N` dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Region<const N: usize = 2> {
    origin: [u32; N],
    size: [u32; N],
}

impl<const N: usize> Region<N> {
    /// The texels from `origin` on, so many along each of one to three axes.
    pub const fn new(origin: [u32; N], size: [u32; N]) -> Self {
        const { assert!(matches!(N, 1..=3), "a texture has one to three dimensions") };
        Self { origin, size }
    }

    /// The texture's size and the region's ranges, both checked and on three axes.
    fn within(self, texture: [u32; N]) -> Result<([u32; 3], [Range<u32>; 3]), Error> {
        let (mut size, mut ranges) = ([1; 3], [0..1, 0..1, 0..1]);
        for axis in 0..N {
            size[axis] = texture[axis];
            ranges[axis] = self.origin[axis]..self.origin[axis].saturating_add(self.size[axis]);
        }
        check_size(size)?;
        if ranges.iter().zip(size).any(|(range, side)| range.end > side) {
            return Err(Error::RegionOutsideTexture);
        }
        Ok((size, ranges))
    }
}

/// Copies `source`, whose rows have no gap, into a region of a texture of `size`.
///
/// For a face of a cube, give the texels from that face on.
///
/// ```
/// use rastrum_core::format::Grey8;
/// use rastrum_core::texture::{Region, mipmap_len, update_mipmaps, update_texels};
///
/// let mut texels = [0; mipmap_len(4, 4)];
/// let corner = Region::new([2, 0], [2, 2]);
/// update_texels(&mut texels, [4, 4], corner, &[200; 4])?;
/// update_mipmaps(Grey8, &mut texels, [4, 4], corner)?;
/// assert_eq!(texels[16..], [0, 200, 0, 0, 50]);
/// # Ok::<(), rastrum_core::Error>(())
/// ```
#[doc(alias = "glTexSubImage2D")]
pub fn update_texels<T: Copy, const N: usize>(
    texels: &mut [T],
    size: [u32; N],
    region: Region<N>,
    mut source: &[T],
) -> Result<(), Error> {
    let (size, [columns, rows, slices]) = region.within(size)?;
    check_len(texels.len(), volume(size) as usize)?;
    check_len(source.len(), columns.len() * rows.len() * slices.len())?;
    for z in slices {
        for y in rows.clone() {
            let start = ((z * size[1] + y) * size[0] + columns.start) as usize;
            let new = present(source.split_off(..columns.len())).unwrap_or_default();
            for (texel, new) in texels.iter_mut().skip(start).zip(new) {
                *texel = *new;
            }
        }
    }
    Ok(())
}

/// Works out anew those texels of the smaller levels that depend on a region of the first.
///
/// The result is that of [`generate_mipmaps`](super::generate_mipmaps), if nothing else has changed.
pub fn update_mipmaps<F: TexelFormat + ColourFormat, const N: usize>(
    format: F,
    texels: &mut [F::Texel],
    size: [u32; N],
    region: Region<N>,
) -> Result<(), Error> {
    let (mut size, mut changed) = region.within(size)?;
    check_len(texels.len(), mipmap_len_3d(size[0], size[1], size[2]))?;
    if changed.iter().any(Range::is_empty) {
        return Ok(());
    }
    let mut rest = texels;
    for _ in 0..last_level(size) {
        let Some((source, smaller)) = present(rest.split_at_mut_checked(volume(size) as usize))
        else {
            break;
        };
        changed = [0, 1, 2].map(|axis| reduce::dependants(size[axis], &changed[axis]));
        reduce::fill(format, source, size, smaller, &changed);
        (rest, size) = (smaller, halved(size));
    }
    Ok(())
}
