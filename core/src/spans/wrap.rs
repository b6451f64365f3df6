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
    /// How far coordinates keep from 0 and 1: at least half a texel, and less than a whole one.
    margins: [i32; 2],
}

impl Edges {
    /// There is no border colour, so a texture with a border is clamped to its edge.
    #[inline(always)]
    pub fn new(wrap: Wrap, size: [u32; 2]) -> Option<Self> {
        let margins = size.map(|side| (ONE / 2) >> (side | 1).ilog2());
        (wrap != Wrap::Repeat).then_some(Self { mirrors: wrap == Wrap::Mirror, margins })
    }

    /// The same for a mip level.
    #[inline(always)]
    pub fn on_level(self, level: u32) -> Self {
        Self { margins: self.margins.map(|own| own.wrapping_shl(level).min(ONE / 2)), ..self }
    }

    /// Whether a point is left where it is.
    #[inline(always)]
    pub fn contain(&self, uv: [i32; 2]) -> bool {
        (0..2).all(|axis| (self.margins[axis]..=ONE - self.margins[axis]).contains(&uv[axis]))
    }

    /// Where a point reads the texture, and for each axis a number for the piece that it is in.
    #[inline(never)]
    pub fn fold(&self, uv: [i32; 2]) -> ([i32; 2], [i32; 2]) {
        let (mut folded, mut pieces) = ([0; 2], [0; 2]);
        for axis in 0..2 {
            let (copy, margin) =
                (if self.mirrors { uv[axis] >> 16 } else { 0 }, self.margins[axis]);
            let within = uv[axis] - (copy << 16);
            let within = if copy & 1 == 0 { within } else { ONE - within };
            folded[axis] = within.max(margin).min(ONE - margin);
            pieces[axis] = 3 * copy + i32::from(within > folded[axis]) - i32::from(within < margin);
        }
        (folded, pieces)
    }
}
