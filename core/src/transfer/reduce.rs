//! Supersampling: from a picture that is a whole number of times too large to its final size.

use super::convertible::{Meaning, check_conversion, is_same, meaning_of};
use super::run::{Operation, RUN, Run, runs};
use super::{Convertible, Source};
use crate::error::Error;
use crate::format::{Bgra8, Format, Grey8, Rgb8, Rgba8, Unit, Xrgb8888};
use crate::invariant::present;
use crate::lanes::{Int, Kernel, Lanes, Scalar, Simd};
use crate::limits::MAX_REDUCTION;
use crate::target::Buffer;

impl<F: Convertible> Buffer<'_, F> {
    /// Gives each pixel the mean of a square of the source's pixels. The source is the same whole
    /// number of times as wide and as high as this buffer, up to [`MAX_REDUCTION`].
    ///
    /// Channels are averaged one by one, so colours should be premultiplied by their alpha.
    /// [`Srgba8`](crate::format::Srgba8) is averaged as light. Depths and integers are not averaged:
    /// they take the square's top left pixel. From a linear format with a byte for each channel to
    /// the same one is the fastest, and exact, with halves rounded up.
    ///
    /// ```
    /// use rastrum_core::Buffer;
    /// use rastrum_core::format::Grey8;
    /// use rastrum_core::lanes::Simd;
    /// use rastrum_core::transfer::Pixels;
    ///
    /// let large = Pixels::new(Grey8, &[0, 0, 0, 80, 0, 40, 80, 80], 4, 2)?;
    /// let mut small = [0; 2];
    /// Buffer::new(Grey8, &mut small, 2, 1)?.reduce_from::<f32>(Simd::detect(), &large)?;
    /// assert_eq!(small, [10, 60]);
    /// # Ok::<(), rastrum_core::Error>(())
    /// ```
    #[doc(alias("downsample", "supersampling", "SSAA"))]
    pub fn reduce_from<S: Scalar>(
        &mut self,
        simd: Simd,
        source: &impl Source<Format: Convertible>,
    ) -> Result<(), Error> {
        check_conversion(meaning_of(source), F::MEANING)?;
        let (large, small) = (source.bounds(), self.bounds());
        let factor = large.width().checked_div(small.width()).unwrap_or(0);
        if !(1..=MAX_REDUCTION).contains(&factor)
            || [large.width(), large.height()] != [small.width() * factor, small.height() * factor]
        {
            return Err(Error::NoWholeFactor);
        }
        if is_same(self.format(), source.format()) && has_linear_bytes(self.format()) {
            self.reduce_bytes::<S>(simd, source, factor);
        } else {
            self.reduce_colours::<S>(simd, source, factor);
        }
        Ok(())
    }

    fn reduce_colours<S: Scalar>(
        &mut self,
        simd: Simd,
        source: &impl Source<Format: Convertible>,
        factor: u32,
    ) {
        let samples = if meaning_of(source) == Meaning::Colour { factor * factor } else { 1 };
        let (mut sum, mut run) = (Run::<S>::new(simd), Run::new(simd));
        let (format, step) = (source.format(), factor as usize);
        for y in 0..self.bounds().height() {
            for (x, len) in runs(self.bounds().width()) {
                sum.read(format, source.row(y * factor), (x * step, len), step);
                for sample in 1..samples {
                    let (column, row) = ((sample % factor) as usize, sample / factor);
                    run.read(format, source.row(y * factor + row), (x * step + column, len), step);
                    sum.apply(Operation::Accumulate(&run, S::ONE));
                }
                if samples > 1 {
                    sum.apply(Operation::Divide(S::from_int(Int::splat(samples as i32))));
                }
                sum.write(self.format(), self.row_mut(y), x, [true; 4]);
            }
        }
    }

    fn reduce_bytes<S: Scalar>(&mut self, simd: Simd, source: &impl Source, factor: u32) {
        for y in 0..self.bounds().height() {
            let mut rows = [&[][..]; MAX_REDUCTION as usize];
            for (down, row) in (0..factor).zip(&mut rows) {
                let units = bytemuck::try_cast_slice(source.row(y * factor + down));
                *row = present(units.ok()).unwrap_or_default();
            }
            let rows = present(rows.get(..factor as usize)).unwrap_or_default();
            simd.run::<S, _>(MeanOfBytes { rows, means: self.row_mut(y) });
        }
    }
}

#[inline(always)]
fn has_linear_bytes(format: impl Format) -> bool {
    is_same(format, Rgba8)
        || is_same(format, Bgra8)
        || is_same(format, Rgb8)
        || is_same(format, Xrgb8888)
        || is_same(format, Grey8)
}

/// One row of the result, from as many rows as the factor.
///
/// A word holds the sums of two bytes, in 16 bits each: enough for 16 x 16 pixels.
struct MeanOfBytes<'a, U> {
    rows: &'a [&'a [U]],
    means: &'a mut [U],
}

impl<S: Scalar, U: Unit> Kernel<S> for MeanOfBytes<'_, U> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) {
        let factor = self.rows.len().max(1);
        let count = (factor * factor) as u32;
        // The reciprocal's excess, times the greatest sum, stays under 2²⁴. So quotients are exact.
        let (half, reciprocal) = (count as i32 / 2, (1u32 << 24).div_ceil(count) as i32);
        for (run, means) in self.means.chunks_mut(RUN).enumerate() {
            let mut sums = [[0; RUN]; 2];
            for row in self.rows {
                let pixels = present(row.get(run * RUN * factor..)).unwrap_or_default();
                // With a known factor, the compiler takes the squares apart by shuffles.
                match factor {
                    2 => add_groups(&mut sums, pixels, 2),
                    3 => add_groups(&mut sums, pixels, 3),
                    4 => add_groups(&mut sums, pixels, 4),
                    _ => add_groups(&mut sums, pixels, factor),
                }
            }
            for vector in 0..means.len().div_ceil(L::WIDTH) {
                let (at, mut word) = (vector * L::WIDTH, Int::<L>::splat(0));
                for byte in 0..4 {
                    let pair = Int::<L>::load_from(&sums[byte as usize % 2], at);
                    let sum = pair.unsigned_shr(byte / 2 * 16) & 0xffff;
                    word |= ((sum + half) * reciprocal).unsigned_shr(24) << (8 * byte);
                }
                word.store_in(&mut sums[0], at);
            }
            for (mean, &word) in means.iter_mut().zip(&sums[0]) {
                *mean = U::from_word(word);
            }
        }
    }
}

/// Adds each `factor` pixels to one sum of the even bytes and one of the odd.
#[inline(always)]
fn add_groups<U: Unit>([even, odd]: &mut [[u32; RUN]; 2], pixels: &[U], factor: usize) {
    for ((even, odd), group) in even.iter_mut().zip(odd).zip(pixels.chunks_exact(factor)) {
        for pixel in group {
            *even = even.wrapping_add(pixel.word() & 0x00ff_00ff);
            *odd = odd.wrapping_add(pixel.word() >> 8 & 0x00ff_00ff);
        }
    }
}
