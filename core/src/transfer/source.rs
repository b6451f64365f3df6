//! Pixels that can be read.

use crate::error::Error;
use crate::format::Format;
use crate::invariant::present;
use crate::math::Rect;
use crate::target::{Buffer, check_extent};

/// Rows of pixels to read: a [`Buffer`], or [`Pixels`].
pub trait Source: Sealed {
    /// How the pixels are stored.
    type Format: Format;

    /// The format of the pixels.
    fn format(&self) -> Self::Format;
    /// All the pixels, with the top left one at the origin.
    fn bounds(&self) -> Rect;
    /// One row, which is empty below the last.
    fn row(&self, y: u32) -> &[<Self::Format as Format>::Unit];
}

pub trait Sealed {}

impl<F: Format> Sealed for Buffer<'_, F> {}

impl<F: Format> Source for Buffer<'_, F> {
    type Format = F;

    fn format(&self) -> F {
        Buffer::format(self)
    }

    fn bounds(&self) -> Rect {
        Buffer::bounds(self)
    }

    #[inline(always)]
    fn row(&self, y: u32) -> &[F::Unit] {
        Buffer::row(self, y)
    }
}

/// A [`Buffer`] that is only read, so that its memory may be shared, or in flash.
#[derive(Clone, Copy)]
pub struct Pixels<'a, F> {
    format: F,
    bytes: &'a [u8],
    width: u32,
    height: u32,
    /// In bytes.
    stride: usize,
}

impl<'a, F: Format> Pixels<'a, F> {
    /// Rows that follow each other with no gap.
    pub fn new(format: F, pixels: &'a [F::Unit], width: u32, height: u32) -> Result<Self, Error> {
        Self::with_stride(format, pixels, width, height, Buffer::<F>::len_for(width, 1))
    }

    /// Rows that start `stride` elements apart.
    pub fn with_stride(
        format: F,
        pixels: &'a [F::Unit],
        width: u32,
        height: u32,
        stride: usize,
    ) -> Result<Self, Error> {
        check_extent(pixels.len(), Buffer::<F>::len_for(width, 1), [width, height], stride)?;
        let stride = stride.wrapping_mul(size_of::<F::Unit>());
        Ok(Self { format, bytes: bytemuck::cast_slice(pixels), width, height, stride })
    }

    /// Rows that start `stride` bytes apart.
    pub fn from_bytes(
        format: F,
        bytes: &'a [u8],
        width: u32,
        height: u32,
        stride: usize,
    ) -> Result<Self, Error> {
        check_extent(bytes.len(), Self::row_bytes(width), [width, height], stride)?;
        let is_aligned = bytes.as_ptr().cast::<F::Unit>().is_aligned();
        if !is_aligned || !stride.is_multiple_of(align_of::<F::Unit>()) {
            return Err(Error::Misaligned);
        }
        Ok(Self { format, bytes, width, height, stride })
    }

    const fn row_bytes(width: u32) -> usize {
        Buffer::<F>::len_for(width, 1).saturating_mul(size_of::<F::Unit>())
    }
}

impl<F> Sealed for Pixels<'_, F> {}

impl<F: Format> Source for Pixels<'_, F> {
    type Format = F;

    fn format(&self) -> F {
        self.format
    }

    fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    #[inline(always)]
    fn row(&self, y: u32) -> &[F::Unit] {
        if y >= self.height {
            return &[];
        }
        let start = y as usize * self.stride;
        let bytes = self.bytes.get(start..start + Self::row_bytes(self.width));
        present(bytes.and_then(|bytes| bytemuck::try_cast_slice(bytes).ok())).unwrap_or_default()
    }
}
