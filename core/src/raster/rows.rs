//! Fixed-point planes, laid out for a loop over rows and their pixels.
//!
//! Integers wrap exactly, so the values are those that [`Interpolator::at`] gives, wherever they are
//! counted from. That does not hold for floats, which are left to it.

use core::hint::black_box;

use super::plane::{Plane, from_raw, raw};
use super::{Fragment, Interpolator};
use crate::lanes::{Int, Lanes};
use crate::math::{Components, build, for_each_component};

/// Arm's microcontrollers have thirteen registers to work with.
const FEW_REGISTERS: bool = cfg!(target_arch = "arm");

/// Keeps a loop as it is written where registers are few: not unrolled, since its rounds are few
/// too, and with the [`Lines`] that are in memory read afresh. It takes no instruction.
#[inline(always)]
pub(crate) fn keep_loop() {
    if FEW_REGISTERS {
        black_box(());
    }
}

const DEPTH: usize = 0;
const DENOMINATOR: usize = 1;
const VARYINGS: usize = 2;
/// Planes past these are left to the interpolator.
const COUNT: usize = VARYINGS + 6;

/// A plane down a window's first column, and along the row at hand: each a value and its slope.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
struct Line {
    column: [i32; 2],
    row: [i32; 2],
}

#[inline(always)]
fn at([value, slope]: [i32; 2], distance: i32) -> i32 {
    value.wrapping_add(slope.wrapping_mul(distance))
}

/// The memory that [`Rows`] works in.
pub(crate) struct Lines([Line; COUNT]);

impl Lines {
    /// `origin` is the window's top left pixel.
    #[inline(always)]
    pub fn new<L: Lanes, V: Components<L>>(from: &Interpolator<L, V>, origin: [i32; 2]) -> Self {
        let offset = from.depth.offset(origin.map(Int::splat));
        // Not zeros, which would be written by a call.
        let mut lines = [Line { column: origin, row: origin }; COUNT];
        for_each_plane(from, |line, plane| {
            let value = raw(plane.at(offset));
            lines[line] =
                Line { column: [value, raw(plane.per_y)], row: [value, raw(plane.per_x)] };
        });
        Self(lines)
    }
}

/// A triangle's fragments in a window, row by row.
pub(crate) struct Rows<'a, L: Lanes, V> {
    interpolator: &'a Interpolator<L, V>,
    lines: &'a mut [Line; COUNT],
}

impl<'a, L: Lanes, V: Components<L>> Rows<'a, L, V> {
    #[inline(always)]
    pub fn new(interpolator: &'a Interpolator<L, V>, Lines(lines): &'a mut Lines) -> Self {
        // So many lines would be spilled word by word. Behind a pointer, a pair is one load.
        let are_many = V::LAYOUT.has_smooth() || V::LAYOUT.count() > 3;
        let lines = if FEW_REGISTERS && L::FIXED && are_many { black_box(lines) } else { lines };
        Self { interpolator, lines }
    }

    #[inline(always)]
    pub fn go_to_row(&mut self, y: i32) {
        for_each_plane(self.interpolator, |line, _| {
            self.lines[line].row[0] = at(self.lines[line].column, y);
        });
    }

    /// The depth in column `x` of the row, which is `pixel` of the frame. Fixed point leaves its
    /// clamping to the depth format.
    #[inline(always)]
    pub fn depth(&self, x: i32, pixel: [Int<L>; 2]) -> L {
        if L::FIXED {
            from_raw(at(self.lines[DEPTH].row, x))
        } else {
            self.interpolator.depth.at(pixel)
        }
    }

    /// The fragment there.
    #[inline(always)]
    pub fn fragment(&self, x: i32, pixel: [Int<L>; 2]) -> Fragment<L, V> {
        let from = self.interpolator;
        if !L::FIXED {
            return from.at(pixel);
        }
        let offset = from.depth.offset(pixel);
        let value = |line: usize, plane: Plane<L>| match has_line(from, line) {
            true => from_raw(at(self.lines[line % COUNT].row, x)),
            false => plane.at(offset),
        };
        // Anchored at the pixel itself, the planes have nothing left to compute.
        let mut here = *from;
        here.depth.anchor = pixel.map(L::from_bits);
        here.depth.plane.at_anchor = value(DEPTH, from.depth.plane);
        let [first, second, denominator] = from.perspective(offset);
        (here.numerators[0].at_anchor, here.numerators[1].at_anchor) = (first, second);
        here.denominator.at_anchor = match has_line(from, DENOMINATOR) {
            true => value(DENOMINATOR, from.denominator),
            false => denominator,
        };
        here.fine = None;
        here.terms[0] = build(
            #[inline(always)]
            |index| match from.has_plane(index) {
                true => value(VARYINGS + index, from.plane(index)),
                false => from.terms[0].component(index),
            },
        );
        here.at(pixel)
    }
}

#[inline(always)]
fn has_line<L: Lanes, V: Components<L>>(interpolator: &Interpolator<L, V>, line: usize) -> bool {
    L::FIXED
        && match line {
            DEPTH => true,
            DENOMINATOR => V::LAYOUT.has_smooth() && interpolator.fine.is_none(),
            _ => line < COUNT && interpolator.has_plane(line - VARYINGS),
        }
}

/// Visits the planes that have lines.
#[inline(always)]
fn for_each_plane<L: Lanes, V: Components<L>>(
    interpolator: &Interpolator<L, V>,
    mut visit: impl FnMut(usize, Plane<L>),
) {
    let mut visit = |line: usize, plane| {
        if has_line(interpolator, line) {
            visit(line % COUNT, plane);
        }
    };
    visit(DEPTH, interpolator.depth.plane);
    visit(DENOMINATOR, interpolator.denominator);
    for_each_component(
        &interpolator.terms[0],
        #[inline(always)]
        |index, _: L| visit(VARYINGS + index, interpolator.plane(index)),
    );
}
