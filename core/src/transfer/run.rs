//! A short piece of a row, as colours.
//!
//! Every conversion goes through one, so code is compiled for each format and not for each pair.

use core::marker::PhantomData;

use super::Convertible;
use crate::format::{Format, Unit};
use crate::invariant::present;
use crate::lanes::{Int, Kernel, Lanes, Scalar, Simd};
use crate::math::{Mat4, Rgba, Vec4};

/// The most pixels in a run.
pub(super) const RUN: usize = 64;

/// Cuts a row of `width` pixels into runs, and gives the start and length of each.
pub(super) fn runs(width: u32) -> impl DoubleEndedIterator<Item = (usize, usize)> {
    let width = width as usize;
    (0..width.div_ceil(RUN)).map(move |run| (run * RUN, RUN.min(width - run * RUN)))
}

/// Copies `len` elements, if both slices have them.
#[inline(always)]
pub(super) fn move_units<U: Copy>(
    source: &[U],
    from: usize,
    destination: &mut [U],
    to: usize,
    len: usize,
) {
    if let (Some(source), Some(destination)) =
        (source.get(from..from + len), destination.get_mut(to..to + len))
    {
        destination.copy_from_slice(source);
    }
}

pub(super) struct Run<S> {
    /// The bits of red, green, blue and alpha.
    pub channels: [[u32; RUN]; 4],
    pub len: usize,
    simd: Simd,
    scalar: PhantomData<S>,
}

impl<S: Scalar> Run<S> {
    pub fn new(simd: Simd) -> Self {
        Self { channels: [[0; RUN]; 4], len: 0, simd, scalar: PhantomData }
    }

    /// Takes `len` pixels of a row, `step` apart from `x` on.
    pub fn read<F: Convertible>(
        &mut self,
        format: F,
        row: &[F::Unit],
        (x, len): (usize, usize),
        step: usize,
    ) {
        self.len = len;
        self.simd.run::<S, _>(Read { run: self, format, row, x, step });
    }

    /// Writes the wanted channels to a row, from `x` on. That uses the colours up.
    pub fn write<F: Convertible>(
        &mut self,
        format: F,
        row: &mut [F::Unit],
        x: usize,
        wanted: [bool; 4],
    ) {
        self.simd.run::<S, _>(Write { run: self, format, row, x, wanted });
    }

    /// Changes every colour.
    pub fn apply(&mut self, operation: Operation<'_, S>) {
        self.simd.run::<S, _>(Apply { run: self, operation });
    }

    /// The first pixel of each vector.
    #[inline(always)]
    fn vectors<L: Lanes>(&self) -> impl Iterator<Item = usize> + use<L, S> {
        (0..self.len.div_ceil(L::WIDTH)).map(|vector| vector * L::WIDTH)
    }

    #[inline(always)]
    fn words<L: Lanes>(&self, at: usize) -> [Int<L>; 4] {
        let [r, g, b, a] = &self.channels;
        [Int::load_from(r, at), Int::load_from(g, at), Int::load_from(b, at), Int::load_from(a, at)]
    }

    #[inline(always)]
    fn colours<L: Lanes>(&self, at: usize) -> Rgba<L> {
        let [r, g, b, a] = self.words(at);
        Rgba::new(L::from_bits(r), L::from_bits(g), L::from_bits(b), L::from_bits(a))
    }

    #[inline(always)]
    fn set_colours<L: Lanes>(&mut self, at: usize, colours: Rgba<L>) {
        let colours = colours.to_array();
        for channel in 0..4 {
            colours[channel].to_bits().store_in(&mut self.channels[channel], at);
        }
    }
}

/// What can be done to a run's colours.
#[derive(Clone, Copy)]
pub(super) enum Operation<'a, S> {
    Add(S),
    Multiply(S),
    Divide(S),
    /// Adds another run, times a weight.
    Accumulate(&'a Run<S>, S),
    /// A matrix, and then a bias.
    Transform(&'a Mat4<S>, Rgba<S>),
}

struct Apply<'a, S> {
    run: &'a mut Run<S>,
    operation: Operation<'a, S>,
}

impl<S: Scalar> Kernel<S> for Apply<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) {
        for at in self.run.vectors::<L>() {
            let old = self.run.colours::<L>(at);
            let new = match self.operation {
                Operation::Add(value) => old + Rgba::all(L::splat(value)),
                Operation::Multiply(factor) => old * L::splat(factor),
                Operation::Divide(divisor) => old / L::splat(divisor),
                Operation::Accumulate(other, weight) => old + other.colours(at) * L::splat(weight),
                Operation::Transform(matrix, bias) => {
                    let Vec4 { x, y, z, w } =
                        Mat4::<L>::splat(matrix) * Vec4::new(old.r, old.g, old.b, old.a);
                    Rgba::new(x, y, z, w) + Rgba::splat(bias)
                }
            };
            self.run.set_colours(at, new);
        }
    }
}

struct Read<'a, S, F: Format> {
    run: &'a mut Run<S>,
    format: F,
    row: &'a [F::Unit],
    x: usize,
    step: usize,
}

impl<S: Scalar, F: Convertible> Kernel<S> for Read<'_, S, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) {
        let Self { run, format, row, x, step } = self;
        debug_assert!(x / F::PIXELS_PER_UNIT as usize <= row.len());
        let rest = row.get(x..).unwrap_or_default();
        for word in 0..F::Unit::WORDS {
            let words = run.channels[word].iter_mut().take(run.len);
            if F::PIXELS_PER_UNIT != 1 {
                for (i, bit) in words.enumerate() {
                    let x = x + i * step;
                    *bit = row.get(x / 8).map_or(0, |byte| byte.word() >> (7 - x % 8) & 1);
                }
            } else if step == 1 {
                for (slot, unit) in words.zip(rest) {
                    *slot = unit.words()[word];
                }
            } else {
                for (i, slot) in words.enumerate() {
                    *slot = rest.get(i * step).map_or(0, |unit| unit.words()[word]);
                }
            }
        }
        for at in run.vectors::<L>() {
            run.set_colours::<L>(at, format.decode(run.words(at)));
        }
    }
}

struct Write<'a, S, F: Format> {
    run: &'a mut Run<S>,
    format: F,
    row: &'a mut [F::Unit],
    x: usize,
    wanted: [bool; 4],
}

impl<S: Scalar, F: Convertible> Kernel<S> for Write<'_, S, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) {
        let Self { run, format, row, x, wanted } = self;
        for at in run.vectors::<L>() {
            let words = format.encode::<L>(run.colours(at));
            for word in 0..F::Unit::WORDS {
                words[word].store_in(&mut run.channels[word], at);
            }
        }
        let written = if wanted == [true; 4] { u32::MAX } else { format.written_bits(wanted) };
        let words = run.channels[0].iter().take(run.len);
        if F::PIXELS_PER_UNIT != 1 {
            for (i, bit) in words.enumerate() {
                let Some(byte) = present(row.get_mut((x + i) / 8)) else { return };
                let shift = 7 - (x + i) % 8;
                merge(byte, bit << shift, (written & 1) << shift);
            }
            return;
        }
        let rest = present(row.get_mut(x..)).unwrap_or_default();
        if F::Unit::WORDS == 1 {
            for (unit, &word) in rest.iter_mut().zip(words) {
                merge(unit, word, written);
            }
        } else {
            let [r, g, b, a] = &run.channels;
            for (at, unit) in (0..run.len.min(RUN)).zip(rest) {
                unit.set_words([r[at], g[at], b[at], a[at]], wanted);
            }
        }
    }
}

#[inline(always)]
fn merge<U: Unit>(unit: &mut U, word: u32, written: u32) {
    // A framebuffer may be very slow to read.
    let kept = if written == u32::MAX { 0 } else { unit.word() & !written };
    *unit = U::from_word(word & written | kept);
}
