//! The accumulation buffer (OpenGL 3.3 compatibility profile, section 4.2.4).

use core::marker::PhantomData;

use super::convertible::{Meaning, check_conversion, meaning_of};
use super::run::{Operation, Run, move_units, runs};
use super::{Convertible, Source};
use crate::error::Error;
use crate::lanes::{Scalar, Simd};
use crate::math::{Rect, Rgba};
use crate::target::Buffer;

/// A sum of pictures, as for motion blur, depth of field and soft shadows.
///
/// Each channel is an `S`, and is not limited to OpenGL's -1..=1. The pictures must have the
/// accumulator's size, and hold no integers.
///
/// ```
/// use rastrum_core::Buffer;
/// use rastrum_core::format::Grey8;
/// use rastrum_core::lanes::Simd;
/// use rastrum_core::transfer::{Accumulator, Pixels};
///
/// let mut words = [0; Accumulator::<f32>::len_for(2, 1)];
/// let mut sum = Accumulator::<f32>::new(Simd::detect(), &mut words, 2, 1)?;
/// sum.load(&Pixels::new(Grey8, &[200, 0], 2, 1)?, 0.75)?;
/// sum.accumulate(&Pixels::new(Grey8, &[0, 200], 2, 1)?, 0.25)?;
///
/// let mut blurred = [0; 2];
/// sum.write_to(&mut Buffer::new(Grey8, &mut blurred, 2, 1)?, 1.0)?;
/// assert_eq!(blurred, [150, 50]);
/// # Ok::<(), rastrum_core::Error>(())
/// ```
#[doc(alias("glAccum", "accumulation buffer"))]
pub struct Accumulator<'a, S = f32> {
    /// Each row has all its reds, then its greens, its blues and its alphas.
    words: &'a mut [u32],
    bounds: Rect,
    /// The pixels that are within both the bounds and the scissor.
    part: Rect,
    colour_write: [bool; 4],
    simd: Simd,
    scalar: PhantomData<S>,
}

impl<'a, S: Scalar> Accumulator<'a, S> {
    /// The number of words that [`new`](Self::new) needs.
    pub const fn len_for(width: u32, height: u32) -> usize {
        (width as usize).saturating_mul(height as usize).saturating_mul(4)
    }

    /// Keeps the sum in `words`. Zeros are an empty sum, and an earlier accumulator's words go on
    /// with its sum.
    pub fn new(simd: Simd, words: &'a mut [u32], width: u32, height: u32) -> Result<Self, Error> {
        Error::check_size(width, height)?;
        let (needed, len) = (Self::len_for(width, height), words.len());
        if len < needed {
            return Err(Error::BufferTooShort { needed, len });
        }
        let bounds = Rect::new(0, 0, width, height);
        Ok(Self { words, bounds, part: bounds, colour_write: [true; 4], simd, scalar: PhantomData })
    }

    /// Limits all later operations to some pixels, or lifts the limit.
    pub fn set_scissor(&mut self, scissor: Option<Rect>) {
        self.part = scissor.map_or(self.bounds, |scissor| scissor.intersection(self.bounds));
    }

    /// Chooses which of red, green, blue and alpha [`write_to`](Self::write_to) writes.
    pub fn set_colour_write(&mut self, colour_write: [bool; 4]) {
        self.colour_write = colour_write;
    }

    /// Sets every pixel to a colour.
    pub fn clear(&mut self, colour: Rgba<S>) {
        self.update(|sum, _, _| {
            for (channel, value) in sum.channels.iter_mut().zip(colour.to_array()) {
                channel.fill(value.to_word());
            }
        });
    }

    /// Replaces the sum with a picture times `weight`.
    pub fn load(
        &mut self,
        picture: &impl Source<Format: Convertible>,
        weight: S,
    ) -> Result<(), Error> {
        self.check(picture)?;
        self.update(|sum, x, y| {
            sum.read(picture.format(), picture.row(y), (x, sum.len), 1);
            sum.apply(Operation::Multiply(weight));
        });
        Ok(())
    }

    /// Adds a picture times `weight`.
    pub fn accumulate(
        &mut self,
        picture: &impl Source<Format: Convertible>,
        weight: S,
    ) -> Result<(), Error> {
        self.check(picture)?;
        let mut run = Run::new(self.simd);
        self.update(|sum, x, y| {
            run.read(picture.format(), picture.row(y), (x, sum.len), 1);
            sum.apply(Operation::Accumulate(&run, weight));
        });
        Ok(())
    }

    /// Adds `value` to every channel.
    pub fn add(&mut self, value: S) {
        self.update(|sum, _, _| sum.apply(Operation::Add(value)));
    }

    /// Multiplies every channel by `factor`.
    pub fn multiply(&mut self, factor: S) {
        self.update(|sum, _, _| sum.apply(Operation::Multiply(factor)));
    }

    /// Writes the sum times `scale` to a picture, as `GL_RETURN` does. The sum stays as it is.
    pub fn write_to(
        &self,
        picture: &mut Buffer<'_, impl Convertible>,
        scale: S,
    ) -> Result<(), Error> {
        self.check(picture)?;
        let mut sum = Run::new(self.simd);
        for (x, y, len) in runs_in(self.part) {
            self.fetch(&mut sum, x, y, len);
            sum.apply(Operation::Multiply(scale));
            sum.write(picture.format(), picture.row_mut(y), x, self.colour_write);
        }
        Ok(())
    }

    fn check(&self, picture: &impl Source<Format: Convertible>) -> Result<(), Error> {
        check_conversion(meaning_of(picture), Meaning::Colour)?;
        if picture.bounds() == self.bounds { Ok(()) } else { Err(Error::SizeMismatch) }
    }

    /// Lets `change` have each run of the sum, with its column and row.
    fn update(&mut self, mut change: impl FnMut(&mut Run<S>, usize, u32)) {
        let mut sum = Run::new(self.simd);
        for (x, y, len) in runs_in(self.part) {
            self.fetch(&mut sum, x, y, len);
            change(&mut sum, x, y);
            for (channel, words) in sum.channels.iter().enumerate() {
                let start = self.index(x, y, channel);
                move_units(words, 0, self.words, start, len);
            }
        }
    }

    fn fetch(&self, sum: &mut Run<S>, x: usize, y: u32, len: usize) {
        sum.len = len;
        for (channel, words) in sum.channels.iter_mut().enumerate() {
            move_units(self.words, self.index(x, y, channel), words, 0, len);
        }
    }

    fn index(&self, x: usize, y: u32, channel: usize) -> usize {
        (y as usize * 4 + channel) * self.bounds.width() as usize + x
    }
}

/// The column, row and length of each run of a part of a buffer.
fn runs_in(part: Rect) -> impl Iterator<Item = (usize, u32, usize)> {
    (part.top..part.bottom).flat_map(move |y| {
        runs(part.width()).map(move |(x, len)| (part.left as usize + x, y as u32, len))
    })
}
