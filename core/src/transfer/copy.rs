//! Copying rectangles of pixels (OpenGL 3.3 compatibility profile, sections 3.7 and 4.3).

use bytemuck::Zeroable;

use super::convertible::{Meaning, check_conversion, is_same, meaning_of};
use super::run::{Operation, RUN, Run, move_units, runs};
use super::{Convertible, Source};
use crate::error::Error;
use crate::format::Format;
use crate::invariant::present;
use crate::lanes::{Scalar, Simd};
use crate::math::{Mat4, Rect, Rgba};
use crate::setters::setters;
use crate::target::Buffer;

/// Which pixels a copy takes, where it puts them, and what it does to their colours.
///
/// Pixels that either buffer lacks are left out, and the others keep their places.
#[doc(alias = "glPixelTransfer")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Transfer {
    /// The pixels of the source to copy. All by default.
    pub part: Option<Rect>,
    /// Where the top left pixel of the part goes. The origin by default.
    pub position: [i32; 2],
    /// Multiplies each colour, as a column of red, green, blue and alpha. Integers ignore it.
    pub colour_matrix: Option<Mat4>,
    /// Is added to each colour after the matrix. Integers ignore it.
    pub bias: Option<Rgba>,
    /// Which of red, green, blue and alpha are written. All by default.
    pub colour_write: [bool; 4],
}

impl Transfer {
    /// Copies everything, unchanged, to the top left.
    pub const fn new() -> Self {
        Self {
            part: None,
            position: [0; 2],
            colour_matrix: None,
            bias: None,
            colour_write: [true; 4],
        }
    }

    setters! {
        with_part(part: Rect) = Some(part);
        with_position(position: [i32; 2]) = position;
        with_colour_matrix(colour_matrix: Mat4) = Some(colour_matrix);
        with_bias(bias: Rgba) = Some(bias);
        with_colour_write(colour_write: [bool; 4]) = colour_write;
    }

    /// The matrix and the bias, if colours change.
    #[inline(always)]
    fn transform<S: Scalar, F: Convertible>(&self) -> Option<(Mat4<S>, Rgba<S>)> {
        let changes = self.colour_matrix.is_some() || self.bias.is_some();
        (changes && F::MEANING != Meaning::Integer).then(|| {
            let bias = self.bias.unwrap_or(Rgba::all(0.0));
            (self.colour_matrix.unwrap_or(Mat4::IDENTITY).cast(), bias.cast())
        })
    }

    /// Whether pixels of one format can be moved as they are in memory.
    #[inline(always)]
    fn moves_units<F: Format>(&self) -> bool {
        let is_plain = self.colour_matrix.is_none() && self.bias.is_none();
        is_plain && self.colour_write == [true; 4] && F::PIXELS_PER_UNIT == 1
    }

    fn clip(&self, source: Rect, destination: Rect) -> Option<[Span; 2]> {
        let part = self.part.unwrap_or(source);
        let [x, y] = self.position;
        Some([
            Span::clip([part.left, part.right], x, [source.right, destination.right])?,
            Span::clip([part.top, part.bottom], y, [source.bottom, destination.bottom])?,
        ])
    }
}

impl Default for Transfer {
    fn default() -> Self {
        Self::new()
    }
}

/// The columns or the rows of a copy that both buffers have.
#[derive(Clone, Copy)]
struct Span {
    from: u32,
    to: u32,
    len: u32,
}

impl Span {
    fn clip([start, end]: [i32; 2], position: i32, sizes: [i32; 2]) -> Option<Self> {
        let shift = i64::from(position) - i64::from(start);
        let from = i64::from(start.max(0)).max(-shift);
        let end = i64::from(end.min(sizes[0])).min(i64::from(sizes[1]) - shift);
        (from < end).then(|| Self {
            from: from as u32,
            to: (from + shift) as u32,
            len: (end - from) as u32,
        })
    }

    /// Gives `steps` in the order that reads each pixel before it is written over.
    fn ordered<T>(self, mut steps: impl DoubleEndedIterator<Item = T>) -> impl Iterator<Item = T> {
        core::iter::from_fn(
            move || if self.to > self.from { steps.next_back() } else { steps.next() },
        )
    }
}

impl<F: Convertible> Buffer<'_, F> {
    /// Copies pixels from another buffer, or from [`Pixels`](super::Pixels), and
    /// [converts](Convertible) them in `S`. A plain copy between equal formats keeps every bit.
    ///
    /// ```
    /// use rastrum_core::Buffer;
    /// use rastrum_core::format::{Rgb565, Rgba8};
    /// use rastrum_core::lanes::{Fixed, Simd};
    /// use rastrum_core::transfer::{Pixels, Transfer};
    ///
    /// let sprite = Pixels::new(Rgba8, &[[255, 0, 0, 255], [0, 0, 255, 255]], 2, 1)?;
    /// let mut pixels = [0; 4];
    /// let mut screen = Buffer::new(Rgb565, &mut pixels, 4, 1)?;
    /// screen.copy_from::<Fixed>(Simd::SCALAR, &sprite, &Transfer::new().with_position([1, 0]))?;
    ///
    /// assert_eq!(pixels, [0, 0xf800, 0x001f, 0]);
    /// # Ok::<(), rastrum_core::Error>(())
    /// ```
    #[doc(alias("blit", "glReadPixels", "glDrawPixels"))]
    #[inline]
    pub fn copy_from<S: Scalar>(
        &mut self,
        simd: Simd,
        source: &impl Source<Format: Convertible>,
        transfer: &Transfer,
    ) -> Result<(), Error> {
        check_conversion(meaning_of(source), F::MEANING)?;
        let Some([columns, rows]) = transfer.clip(source.bounds(), self.bounds()) else {
            return Ok(());
        };
        let (from, to) = (columns.from as usize, columns.to as usize);
        if is_same(self.format(), source.format()) && transfer.moves_units::<F>() {
            for y in 0..rows.len {
                let row = bytemuck::try_cast_slice(source.row(rows.from + y)).ok();
                let row = present(row).unwrap_or_default();
                move_units(row, from, self.row_mut(rows.to + y), to, columns.len as usize);
            }
            return Ok(());
        }
        let (mut run, transform) = (Run::<S>::new(simd), transfer.transform::<S, F>());
        for y in 0..rows.len {
            for (x, len) in runs(columns.len) {
                run.read(source.format(), source.row(rows.from + y), (from + x, len), 1);
                if let Some((matrix, bias)) = &transform {
                    run.apply(Operation::Transform(matrix, *bias));
                }
                run.write(self.format(), self.row_mut(rows.to + y), to + x, transfer.colour_write);
            }
        }
        Ok(())
    }

    /// Copies pixels to another place in this buffer. The two places may overlap.
    #[doc(alias = "glCopyPixels")]
    #[inline]
    pub fn copy_within<S: Scalar>(&mut self, simd: Simd, transfer: &Transfer) {
        let Some([columns, rows]) = transfer.clip(self.bounds(), self.bounds()) else { return };
        let (from, to) = (columns.from as usize, columns.to as usize);
        if transfer.moves_units::<F>() {
            let mut held = [F::Unit::zeroed(); RUN];
            for y in rows.ordered(0..rows.len) {
                for (x, len) in columns.ordered(runs(columns.len)) {
                    move_units(self.row(rows.from + y), from + x, &mut held, 0, len);
                    move_units(&held, 0, self.row_mut(rows.to + y), to + x, len);
                }
            }
            return;
        }
        let (mut run, transform) = (Run::<S>::new(simd), transfer.transform::<S, F>());
        for y in rows.ordered(0..rows.len) {
            for (x, len) in columns.ordered(runs(columns.len)) {
                run.read(self.format(), self.row(rows.from + y), (from + x, len), 1);
                if let Some((matrix, bias)) = &transform {
                    run.apply(Operation::Transform(matrix, *bias));
                }
                run.write(self.format(), self.row_mut(rows.to + y), to + x, transfer.colour_write);
            }
        }
    }
}
