//! One row of a target, as a target of its own.

#![allow(unsafe_code)]

use super::{Buffer, Colours, Target};
use crate::format::{DepthFormat, Stencil8};
use crate::math::Rect;

impl<C: Colours, D: DepthFormat> Target<'_, C, D> {
    /// The number of rows in the buffers.
    #[inline(always)]
    pub(crate) fn height(&self) -> u32 {
        self.window.relative_to(self.window).bottom as u32
    }

    /// Lends the first `width` pixels of row `y` of the buffers, if they have them, and no samples.
    ///
    /// All its buffers have that one width, so the compiler drops every bounds check from a loop that
    /// stays under it.
    #[inline(always)]
    pub(crate) fn with_row(&mut self, y: u32, width: u32, work: impl FnOnce(&mut Self)) {
        // One sample of a target has fewer rows than its window says.
        debug_assert!(C::SAMPLES == 1, "a multisampled target has no plain rows");
        if C::SAMPLES != 1 {
            return;
        }
        // The same size either way, but the first takes no subtraction.
        let size =
            if D::PRESENT { self.depth.bounds() } else { self.window.relative_to(self.window) };
        if y >= size.bottom as u32 || width > size.right as u32 {
            return;
        }
        // SAFETY: each buffer that is present has at least the window's size. This target is borrowed for as
        // long as the row lives, and the closures of this crate move no buffer out of it.
        let (colours, depth, stencil) = unsafe {
            let depth = match D::PRESENT {
                true => self.depth.alias_row(y, width),
                false => Buffer::absent(self.depth.format()),
            };
            let stencil = match self.has_stencil() {
                true => self.stencil.alias_row(y, width),
                false => Buffer::absent(Stencil8),
            };
            (self.colours.alias_row(y, width), depth, stencil)
        };
        let top = self.window.top.wrapping_add_unsigned(y);
        let window = Rect::new(self.window.left, top, width, 1);
        work(&mut Self { colours, depth, stencil, window, frame: self.frame });
    }
}
