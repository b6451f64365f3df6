//! Choices that lean towards what real programs do. When the bytes run out, each takes its plainest.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;
use rastrum_core::math::{Rect, Rgba};

pub(super) struct Chooser<'a>(Unstructured<'a>);

impl<'a> Chooser<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(Unstructured::new(bytes))
    }

    pub fn within(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.0.int_in_range(range).unwrap()
    }

    pub fn byte(&mut self) -> u8 {
        self.within(0..=255) as u8
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.within(1..=times) == times
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        *self.0.choose(choices).unwrap()
    }

    pub fn sometimes<T>(&mut self, one_in: u32, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.one_in(one_in).then(|| make(self))
    }

    /// Mostly a number in `range`, on a grid coarse enough for ties; now and then any number.
    pub fn number(&mut self, range: RangeInclusive<f32>) -> f32 {
        const STRANGE: [f32; 7] =
            [0.0, -0.0, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, 1e-40, f32::NAN];
        match self.byte() {
            255 => self.one_of(&STRANGE),
            // Signalling NaNs are outside the promise of equal bytes.
            254 => Some(f32::from_bits(self.within(0..=u32::MAX)))
                .filter(|any| !any.is_nan())
                .unwrap_or(f32::NAN),
            steps => range.start() + (range.end() - range.start()) * f32::from(steps % 129) / 128.0,
        }
    }

    pub fn colour(&mut self) -> Rgba {
        [(); 4].map(|()| self.number(-0.1..=1.1)).into()
    }

    pub fn channels(&mut self) -> [bool; 4] {
        self.sometimes(6, |this| [(); 4].map(|()| this.one_in(2))).unwrap_or([true; 4])
    }

    pub fn rect(&mut self) -> Rect {
        let [x, y] = [(); 2].map(|()| self.within(0..=60) as i32 - 30);
        Rect::new(x, y, self.within(0..=200), self.within(0..=200))
    }
}
