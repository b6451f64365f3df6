//! Clearing a target.

use crate::format::{ColourFormat, DepthFormat};
use crate::lanes::Fixed;
use crate::math::Rgba;
use crate::state::setters;
use crate::target::Visitor;
use crate::{Buffer, Colours, Target};

/// What to fill a target's buffers with. Clearing uses no floating point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Clear {
    /// The colour, or `None` to leave it.
    pub colour: Option<Rgba>,
    /// The depth from 0 to 1, or `None` to leave it.
    pub depth: Option<f32>,
}

impl Clear {
    /// Leaves every buffer as it is.
    pub const NOTHING: Self = Self { colour: None, depth: None };

    /// Clears to a colour, and to the depth of the far plane.
    pub const fn to(colour: Rgba) -> Self {
        Self { colour: Some(colour), depth: Some(1.0) }
    }

    setters! {
        with_colour(colour: Rgba) = Some(colour);
        with_depth(depth: f32) = Some(depth);
    }

    /// The word that the depth buffer is filled with.
    #[inline(always)]
    pub(crate) fn depth_key<D: DepthFormat>(&self) -> Option<u32> {
        Some(D::clear_key(self.depth?))
    }
}

impl<C: Colours, D: DepthFormat> Target<'_, C, D> {
    /// Fills the buffers.
    #[inline]
    pub fn clear(&mut self, clear: Clear) {
        if let Some(Rgba { r, g, b, a }) = clear.colour {
            self.colours.for_each(&mut Fill(Rgba::literal(r, g, b, a)));
        }
        if let Some(key) = clear.depth_key::<D>() {
            self.depth.fill(self.depth.bounds(), key);
        }
    }
}

struct Fill(Rgba<Fixed>);

impl Visitor for Fill {
    #[inline(always)]
    fn visit<F: ColourFormat>(&mut self, _: usize, buffer: &mut Buffer<'_, F>) {
        buffer.fill(buffer.bounds(), buffer.format().pack(self.0, None).lane(0) as u32);
    }
}
