//! Textures that do not repeat.
//!
//! The pixel loop can only repeat. But clamping and mirroring are linear piece by piece, so a span
//! that stays within one piece needs them only at its ends.

use crate::texture::Wrap;

const ONE: i32 = 1 << 16;

/// All coordinates here are in Q16.
#[derive(Clone, Copy)]
pub(super) struct Edges {
    mirrors: bool,
    /// That of the texture's first level.
    size: [u16; 2],
    /// How far coordinates keep from 0 and 1: half a texel.
    margins: [u16; 2],
}

#[inline(never)]
fn half_texels(size: [u16; 2], level: u32) -> [u16; 2] {
    size.map(|side| (ONE as u32 / 2).div_ceil(u32::from(side).wrapping_shr(level).max(1)) as u16)
}

impl Edges {
    /// There is no border colour, so a texture with a border is clamped to its edge.
    #[inline(always)]
    pub fn new(wrap: Wrap, size: [u32; 2]) -> Option<Self> {
        let (mirrors, size) = (wrap == Wrap::Mirror, size.map(|side| side as u16));
        (wrap != Wrap::Repeat).then(|| Self { mirrors, size, margins: half_texels(size, 0) })
    }

    /// The same for a mip level.
    #[inline(always)]
    pub fn on_level(self, level: u32) -> Self {
        if level == 0 { self } else { Self { margins: half_texels(self.size, level), ..self } }
    }

    /// Whether all these points are left where they are.
    #[inline(always)]
    pub fn contain(&self, points: &[[i32; 2]]) -> bool {
        let margins = self.margins.map(i32::from).into_iter().cycle();
        points
            .as_flattened()
            .iter()
            .zip(margins)
            .all(|(own, margin)| (margin..=ONE - margin).contains(own))
    }

    /// Where a point reads the texture, and for each axis a number for the piece that it is in.
    #[inline(never)]
    pub fn fold(&self, uv: [i32; 2]) -> ([i32; 2], [i32; 2]) {
        let (mut folded, mut pieces) = ([0; 2], [0; 2]);
        for axis in 0..2 {
            let (copy, margin) =
                (if self.mirrors { uv[axis] >> 16 } else { 0 }, i32::from(self.margins[axis]));
            let within = uv[axis] - (copy << 16);
            let within = if copy & 1 == 0 { within } else { ONE - within };
            folded[axis] = within.max(margin).min(ONE - margin);
            pieces[axis] = 3 * copy + i32::from(within > folded[axis]) - i32::from(within < margin);
        }
        (folded, pieces)
    }
}
