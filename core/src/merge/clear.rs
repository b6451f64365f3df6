//! Clearing a target.

use crate::format::{ColourFormat, Content, DepthFormat};
use crate::lanes::Fixed;
use crate::math::{Block, Rect, Rgba};
use crate::state::setters;
use crate::target::{Buffer, Colours, Place, Target, Visitor, sample_rows};

/// What to fill a target's buffers with. Clearing uses no floating point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Clear {
    /// The colour, or `None` to leave it.
    pub colour: Option<Rgba>,
    /// The value for buffers of integers, or `None` to leave them.
    pub integer: Option<u32>,
    /// The depth from 0 to 1, or `None` to leave it.
    pub depth: Option<f32>,
    /// The stencil value, or `None` to leave it.
    pub stencil: Option<u8>,
    /// Only these pixels of the frame are cleared. Off by default.
    pub scissor: Option<Rect>,
    /// Which of red, green, blue and alpha are cleared. All by default.
    pub colour_write: [bool; 4],
    /// Which bits of the stencil are cleared. All by default.
    pub stencil_write: u8,
}

impl Clear {
    /// Leaves every buffer as it is.
    pub const NOTHING: Self = Self {
        colour: None,
        integer: None,
        depth: None,
        stencil: None,
        scissor: None,
        colour_write: [true; 4],
        stencil_write: 0xff,
    };

    /// Clears to a colour, to the depth of the far plane, and integers and stencil to zero.
    pub const fn to(colour: Rgba) -> Self {
        Self::NOTHING.with_colour(colour).with_integer(0).with_depth(1.0).with_stencil(0)
    }

    setters! {
        with_colour(colour: Rgba) = Some(colour);
        with_integer(integer: u32) = Some(integer);
        with_depth(depth: f32) = Some(depth);
        with_stencil(stencil: u8) = Some(stencil);
        with_scissor(scissor: Rect) = Some(scissor);
        with_colour_write(colour_write: [bool; 4]) = colour_write;
        with_stencil_write(stencil_write: u8) = stencil_write;
    }

    /// The word that the depth buffer is filled with.
    pub(crate) fn depth_key<D: DepthFormat>(&self) -> Option<u32> {
        Some(D::clear_key(self.depth?))
    }
}

impl Default for Clear {
    fn default() -> Self {
        Self::NOTHING
    }
}

impl<C: Colours, D: DepthFormat> Target<'_, C, D> {
    /// Fills the buffers.
    #[inline(always)]
    pub fn clear(&mut self, clear: Clear) {
        let window = self.window();
        let part = clear.scissor.map(|scissor| match scissor.intersection(window) {
            part if part.is_empty() => Rect::EMPTY,
            part => sample_rows(part.relative_to(window), C::SAMPLES),
        });
        self.colours.for_each(&mut Fill { clear, part });
        if let Some(key) = clear.depth_key::<D>() {
            self.depth.fill(part.unwrap_or(self.depth.bounds()), key);
        }
        if let Some(value) = clear.stencil.filter(|_| self.has_stencil()) {
            let part = part.unwrap_or(self.stencil.bounds());
            match clear.stencil_write {
                0xff => self.stencil.fill(part, value.into()),
                written => self.stencil.fill_bits(part, value.into(), written.into()),
            }
        }
    }
}

struct Fill {
    clear: Clear,
    part: Option<Rect>,
}

impl Visitor for Fill {
    #[inline(always)]
    fn visit<F: ColourFormat>(&mut self, _: usize, buffer: &mut Buffer<'_, F>) {
        let (format, channels) = (buffer.format(), self.clear.colour_write);
        let part = self.part.unwrap_or(buffer.bounds());
        let word = match (F::CONTENT, self.clear.colour, self.clear.integer) {
            (Content::Integer, _, Some(integer)) => integer,
            (Content::Unorm, Some(Rgba { r, g, b, a }), _) => {
                format.pack(Rgba::<Fixed>::literal(r, g, b, a), None).lane(0) as u32
            }
            (Content::Float, Some(colour), _) => colour.r.to_bits(),
            (Content::FourFloats, Some(colour), _) => {
                for y in part.top..part.bottom {
                    for x in part.left..part.right {
                        buffer.store_colours(Place::Whole(Block { x, y }), colour, None, channels);
                    }
                }
                return;
            }
            _ => return,
        };
        if channels == [true; 4] {
            buffer.fill(part, word);
        } else {
            buffer.fill_bits(part, word, format.bits_of(channels));
        }
    }
}
