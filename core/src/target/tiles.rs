//! Cutting a target into tiles that different threads may draw.

#![allow(unsafe_code)]

use super::{Colours, Target, sample_rows};
use crate::format::DepthFormat;
use crate::limits::TILE_SIZE;
use crate::math::Rect;

/// A target's tiles, row by row, each as a window of the same frame.
///
/// The tiles have the lifetime of the target's memory, which is longer than they may be used. So
/// this type stays inside the crate, and whatever holds a tile also holds the borrow `'t`.
pub(crate) struct Tiles<'t, 'a, C, D: DepthFormat> {
    target: &'t mut Target<'a, C, D>,
    x: u32,
    y: u32,
}

/// A tile, which keeps its target borrowed.
pub(crate) struct Tile<'t, 'a, C, D: DepthFormat> {
    pub target: Target<'a, C, D>,
    parent: core::marker::PhantomData<&'t mut ()>,
}

impl<'t, 'a, C: Colours, D: DepthFormat> Tiles<'t, 'a, C, D> {
    pub fn new(target: &'t mut Target<'a, C, D>) -> Self {
        Self { target, x: 0, y: 0 }
    }
}

impl<'t, 'a, C: Colours, D: DepthFormat> Iterator for Tiles<'t, 'a, C, D> {
    type Item = Tile<'t, 'a, C, D>;

    fn next(&mut self) -> Option<Self::Item> {
        let Target { colours, depth, stencil, window, frame } = &*self.target;
        if self.y >= window.height() {
            return None;
        }
        let part = Rect::new(self.x as i32, self.y as i32, TILE_SIZE, TILE_SIZE);
        self.x += TILE_SIZE;
        if self.x >= window.width() {
            (self.x, self.y) = (0, self.y + TILE_SIZE);
        }
        let place = Rect::new(window.left + part.left, window.top + part.top, TILE_SIZE, TILE_SIZE);
        let rows = sample_rows(part, C::SAMPLES);
        // SAFETY: the target is borrowed for as long as any tile lives, and each part is handed out
        // once. Parts start at multiples of `TILE_SIZE`, so no two share a byte in any format.
        let (colours, depth, stencil) =
            unsafe { (colours.alias(part), depth.alias(rows), stencil.alias(rows)) };
        let target =
            Target { colours, depth, stencil, window: place.intersection(*window), frame: *frame };
        Some(Tile { target, parent: core::marker::PhantomData })
    }
}
