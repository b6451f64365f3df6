//! The bridge to `embedded-graphics`: a target is a `DrawTarget`, and can be sent to any other.

use core::convert::Infallible;

use embedded_graphics_core::prelude::*;
use embedded_graphics_core::primitives::Rectangle;

use super::{Buffer, Target, Words};
use crate::format::{DepthFormat, DisplayFormat};
use crate::math::Rect;

impl<F: DisplayFormat, D: DepthFormat> Target<'_, Buffer<'_, F>, D> {
    /// Sends the target's pixels to their place in the frame on `display`.
    pub fn send_to<T>(&self, display: &mut T) -> Result<(), T::Error>
    where
        T: DrawTarget<Color: From<F::Colour>>,
    {
        self.send_area_to(self.window, display)
    }

    /// Sends only those within `area` of the frame, such as the rectangle that a draw touched.
    pub fn send_area_to<T>(&self, area: Rect, display: &mut T) -> Result<(), T::Error>
    where
        T: DrawTarget<Color: From<F::Colour>>,
    {
        let area = area.intersection(self.window);
        if area.is_empty() {
            return Ok(());
        }
        let (buffer, own) = (&self.colours, area.relative_to(self.window));
        let colour = move |x, y| buffer.format().to_colour(buffer.word(x as u32, y as u32)).into();
        let row = |y| (own.left..own.right).map(move |x| colour(x, y));
        display.fill_contiguous(&area.into(), (own.top..own.bottom).flat_map(row))
    }
}

/// The size of the whole frame, so that a layout is the same in every strip.
impl<F: DisplayFormat, D: DepthFormat> OriginDimensions for Target<'_, Buffer<'_, F>, D> {
    fn size(&self) -> Size {
        Size::new(self.frame.width(), self.frame.height())
    }
}

/// Draws in the frame's coordinates, and drops what is outside the window. Depth is left alone.
impl<F: DisplayFormat, D: DepthFormat> DrawTarget for Target<'_, Buffer<'_, F>, D> {
    type Color = F::Colour;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<F::Colour>>,
    {
        for Pixel(Point { x, y }, colour) in pixels {
            // A pixel before the window wraps to far beyond it, where the buffer ignores it.
            let (x, y) = (x.wrapping_sub(self.window.left), y.wrapping_sub(self.window.top));
            self.colours.set_word(x as u32, y as u32, self.colours.format().to_word(colour));
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: F::Colour) -> Result<(), Infallible> {
        let area = Rect::from(*area).intersection(self.window);
        if !area.is_empty() {
            self.colours.fill(area.relative_to(self.window), self.colours.format().to_word(colour));
        }
        Ok(())
    }
}

impl From<Rect> for Rectangle {
    fn from(rect: Rect) -> Self {
        Self::new(Point::new(rect.left, rect.top), Size::new(rect.width(), rect.height()))
    }
}

impl From<Rectangle> for Rect {
    fn from(Rectangle { top_left, size }: Rectangle) -> Self {
        Self::new(top_left.x, top_left.y, size.width, size.height)
    }
}
