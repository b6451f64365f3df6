//! One row of a target, as a target of its own.

#![allow(unsafe_code)]

use super::format::DepthFormat;
use super::{Buffer, Colours, Target};
use crate::math::Rect;

impl<C: Colours, D: DepthFormat> Target<'_, C, D> {
    /// Lends the pixels of row `y` up to column `end`, both counted from the window's top left.
    ///
    /// All its buffers have one width, so the compiler drops every bounds check from a loop that
    /// stays under that. `work` is given the width too.
    #[inline(always)]
    pub(crate) fn with_row(&mut self, y: u32, end: u32, work: impl FnOnce(&mut Self, u32)) {
        let size = self.window.relative_to(self.window);
        if y >= size.bottom as u32 {
            return;
        }
        let width = end.min(size.right as u32);
        // SAFETY: each buffer that is present has the window's size. This target is borrowed for as
        // long as the row lives, and the closures of this crate move no buffer out of it.
        let (colours, depth) = unsafe {
            let depth = match D::PRESENT {
                true => self.depth.alias_row(y, width),
                false => Buffer::absent(self.depth.format()),
            };
            (self.colours.alias_row(y, width), depth)
        };
        let top = self.window.top.wrapping_add_unsigned(y);
        let window = Rect::new(self.window.left, top, width, 1);
        work(&mut Self { colours, depth, window, frame: self.frame }, width);
    }
}
