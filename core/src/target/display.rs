//! The bridge to `embedded-graphics`: a target is a `DrawTarget`, and can be sent to any other.

use core::convert::Infallible;

use embedded_graphics_core::pixelcolor::raw::RawU16;
use embedded_graphics_core::pixelcolor::{self, BinaryColor, Gray8, Rgb888};
use embedded_graphics_core::prelude::*;
use embedded_graphics_core::primitives::Rectangle;

use super::format::{
    Bgra8, ChannelMasks, ColourFormat, DepthFormat, Grey8, Mono1, Rgb8, Rgb565, Rgb565Swapped,
    Rgba8, Xrgb8888,
};
use super::{Buffer, Target};
use crate::lanes::{Fixed, Int};
use crate::math::Rect;

/// A colour format's counterpart in `embedded-graphics`, which has no alpha: that is dropped on the
/// way out, and opaque on the way in.
pub trait DisplayFormat: ColourFormat {
    /// `Rgb565`, `Gray8` or `BinaryColor` where the format matches one, and otherwise `Rgb888`.
    type Colour: PixelColor;

    #[doc(hidden)]
    fn to_colour(self, word: u32) -> Self::Colour;
    #[doc(hidden)]
    fn to_word(self, colour: Self::Colour) -> u32;
}

macro_rules! display_formats {
    ($($($format:ty),+ => $colour:ty: $to_colour:expr, $to_word:expr;)*) => {$($(
        impl DisplayFormat for $format {
            type Colour = $colour;

            #[inline(always)]
            fn to_colour(self, word: u32) -> $colour {
                $to_colour(self, word)
            }

            #[inline(always)]
            fn to_word(self, colour: $colour) -> u32 {
                $to_word(self, colour)
            }
        }
    )+)*};
}

display_formats! {
    Rgba8, Bgra8, Rgb8, Xrgb8888, ChannelMasks => Rgb888: to_rgb888, from_rgb888;
    Rgb565 => pixelcolor::Rgb565:
        |_, word| RawU16::new(word as u16).into(),
        |_, colour| u32::from(IntoStorage::into_storage(colour));
    Rgb565Swapped => pixelcolor::Rgb565:
        |_, word| RawU16::new((word as u16).swap_bytes()).into(),
        |_, colour| u32::from(u16::swap_bytes(IntoStorage::into_storage(colour)));
    Grey8 => Gray8: |_, word| Gray8::new(word as u8), |_, grey| u32::from(Gray8::luma(&grey));
    Mono1 => BinaryColor: |_, word| BinaryColor::from(word != 0), |_, bit| u32::from(BinaryColor::is_on(bit));
}

#[inline(always)]
fn to_rgb888(format: impl ColourFormat, word: u32) -> Rgb888 {
    let [r, g, b, _] = format.widen(Int::<Fixed>::splat(word as i32)).lane(0).to_le_bytes();
    Rgb888::new(r, g, b)
}

#[inline(always)]
fn from_rgb888(format: impl ColourFormat, colour: Rgb888) -> u32 {
    let word = i32::from_le_bytes([colour.r(), colour.g(), colour.b(), 255]);
    format.pack(Rgba8.unpack(Int::<Fixed>::splat(word)), None).lane(0) as u32
}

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
