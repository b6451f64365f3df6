//! What one part of a model is painted with.

use super::mip;
use super::modulate::RANKS;
use super::wrap::Edges;
use crate::lanes::Fixed;
use crate::texture::{TexelFormat, Texture, Wrap};

/// The opacity of a surface that hides all that is behind it, in 16ths.
const OPAQUE: u32 = 16;

pub(crate) struct Surface<'a, F: TexelFormat> {
    pub(super) texture: Option<&'a Texture<'a, F>>,
    /// The logarithm of the texture's number of texels, if it has mipmaps.
    pub(super) log_of_texels: Option<i32>,
    /// Absent if there is no texture, or it repeats.
    pub(super) edges: Option<Edges>,
    /// Whether the channels of all its vertices' light are equal.
    pub(super) is_grey: bool,
    /// Whether it is opaque, and has neither mipmaps nor edges.
    pub(super) is_plain: bool,
    opacity: u32,
}

impl<'a, F: TexelFormat> Surface<'a, F> {
    #[inline(never)]
    pub fn new(
        texture: Option<&'a Texture<'a, F>>,
        wrap: Wrap,
        opacity: Fixed,
        is_grey: bool,
    ) -> Self {
        let with_mipmaps = texture.filter(|texture| texture.last_level() > 0);
        let log_of_texels =
            with_mipmaps.map(Texture::size).map(|[x, y]| mip::log(x.wrapping_mul(y)));
        let edges = texture.and_then(|texture| Edges::new(wrap, texture.size()));
        let opacity = (opacity.raw().clamp(0, 1 << 16) as u32 + (1 << 11)) >> 12;
        let is_plain = opacity == OPAQUE && log_of_texels.is_none() && edges.is_none();
        Self { texture, log_of_texels, edges, is_grey, is_plain, opacity }
    }

    #[inline(always)]
    pub(super) fn is_opaque(&self) -> bool {
        self.opacity == OPAQUE
    }

    /// Screen-door transparency: whether it shows at a pixel of the frame.
    #[inline(always)]
    pub(super) fn shows_at(&self, [x, y]: [u32; 2]) -> bool {
        u32::from(RANKS[y as usize % 4][x as usize % 4]) < self.opacity
    }
}
