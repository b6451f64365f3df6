//! The colour buffers of a target, whatever their number and formats.

#![allow(unsafe_code)]

use super::Buffer;
use super::format::ColourFormat;
use crate::math::Rect;

/// A target's colour buffers: one [`Buffer`], or `()` for none.
pub trait Colours: Sealed + Send {}

impl<T: Sealed + Send> Colours for T {}

pub trait Sealed: Sized {
    const COUNT: usize;

    fn for_each(&mut self, visitor: &mut impl Visitor);

    /// # Safety
    /// As for `Buffer::alias`, for each buffer.
    unsafe fn alias(&self, part: Rect) -> Self;

    /// # Safety
    /// As for `Buffer::alias_row`, for each buffer.
    unsafe fn alias_row(&self, y: u32, width: u32) -> Self;
}

/// A closure that is generic over the format.
pub trait Visitor {
    fn visit<F: ColourFormat>(&mut self, index: usize, buffer: &mut Buffer<'_, F>);
}

impl Sealed for () {
    const COUNT: usize = 0;

    #[inline(always)]
    fn for_each(&mut self, _: &mut impl Visitor) {}

    unsafe fn alias(&self, _: Rect) {}

    unsafe fn alias_row(&self, _: u32, _: u32) {}
}

impl<F: ColourFormat> Sealed for Buffer<'_, F> {
    const COUNT: usize = 1;

    #[inline(always)]
    fn for_each(&mut self, visitor: &mut impl Visitor) {
        visitor.visit(0, self);
    }

    unsafe fn alias(&self, part: Rect) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Buffer::alias(self, part) }
    }

    #[inline(always)]
    unsafe fn alias_row(&self, y: u32, width: u32) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Buffer::alias_row(self, y, width) }
    }
}
