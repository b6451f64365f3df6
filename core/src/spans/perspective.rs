//! Texture coordinates with perspective, at single pixels.
//!
//! With `q = 1 / w`, both `q` and `u * q` are linear on the screen, and `u` is their quotient. Here
//! `q` is one at the nearest corner, and `u` counts from there, so that it is most exact where texels
//! are largest.

use super::mip::{self, log_of_normalised};
use super::vertex::{LitVertex, each};
use crate::invariant::below;
use crate::lanes::arithmetic::{Gradients, Plane};
use crate::lanes::fixed_math::{fraction, mul_shift};
use crate::lanes::multiply::{inverse, scale};
use crate::registers::loop_barrier;

/// A quotient is in Q28 of the triangle's range of texture coordinates.
const QUOTIENT_BITS: u32 = 28;

/// The length of a span, by how many more leading zeros the slope of `q` has than `q`.
///
/// The middle of an affine span is off by `length² * slope / (4 * q)` pixels. These keep that near a
/// sixteenth.
const SPAN_LENGTHS: [u8; 16] = [4, 4, 4, 4, 4, 4, 4, 6, 8, 11, 16, 23, 32, 45, 63, 63];

/// One over each length, in Q16. A span of no length takes no step.
const INVERSE_LENGTHS: [u16; 64] = {
    let (mut table, mut length) = ([0; 64], 1);
    while length < table.len() {
        table[length] = (0xffff / length) as u16;
        length += 1;
    }
    table
};

/// A change over a span, for each of its pixels. It falls a little short, and so never overshoots.
#[inline(always)]
pub(super) fn per_pixel(change: i32, length: u32) -> i32 {
    scale(change << 1, INVERSE_LENGTHS[below(length as usize, INVERSE_LENGTHS.len())].into())
}

pub(super) struct Perspective {
    /// `q` in Q30, and half of each coordinate's share of the range times that.
    planes: [Plane<i32>; 3],
    /// The texture coordinate of the nearest corner, in Q16.
    nearest: [i32; 2],
    /// From a quotient to Q32.
    shift: u32,
    slope_zeros: u32,
    /// The [`mip::density`] where `q` is the least step of its Q30, if there are mipmaps.
    density: i32,
}

/// What the division gives at a pixel.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub quotients: [i32; 2],
    /// `q` without its leading zeros, and their number.
    normalised: u32,
    zeros: u32,
}

impl Perspective {
    #[inline(always)]
    pub fn new(
        gradients: &Gradients<i32>,
        corners: [LitVertex<'_>; 3],
        log_of_texels: Option<i32>,
    ) -> Self {
        let [a, b, c] = corners;
        let nearer = |a: LitVertex<'_>, b: LitVertex<'_>| {
            if a.w() <= b.w() { (a.w(), a.uv()) } else { (b.w(), b.uv()) }
        };
        let (least_w, nearest) = if a.w() <= b.w() { nearer(a, c) } else { nearer(b, c) };
        let offsets =
            each(corners, |own| [0, 1].map(|axis| own.uv()[axis].wrapping_sub(nearest[axis])));
        let farthest = offsets.as_flattened().iter().fold(0, |bits, own| bits | own.unsigned_abs());
        let range_bits = (32 - farthest.leading_zeros()).clamp(QUOTIENT_BITS - 16, QUOTIENT_BITS);

        let mut values = [[0; 3]; 3];
        for corner in 0..3 {
            loop_barrier();
            let q = fraction((least_w as u32).into(), (corners[corner].w() as u32).into());
            values[0][corner] = q;
            for axis in 0..2 {
                values[1 + axis][corner] =
                    mul_shift(offsets[corner][axis] << (31 - range_bits), q, 32);
            }
        }
        let planes = values.map(|values| plane_through(gradients, values));
        // Texels for each pixel go as one over the cube of `q`.
        let density = log_of_texels.map_or(0, |log_of_texels| {
            let logs: i32 = values[0].iter().map(|&q| mip::log(q as u32)).sum();
            mip::density(corners, log_of_texels) + logs
        });
        let slope_zeros = planes[0].per_x.unsigned_abs().leading_zeros();
        Self { planes, nearest, shift: range_bits + 16 - QUOTIENT_BITS, slope_zeros, density }
    }

    /// The planes' values at an offset from their anchor.
    #[inline(always)]
    pub fn values_at(&self, offset: [i32; 2]) -> [i32; 3] {
        let [q, u, v] = &self.planes;
        [q.value_at(offset), u.value_at(offset), v.value_at(offset)]
    }

    /// Those values, so many pixels to the right.
    #[inline(always)]
    pub fn values_after(&self, values: [i32; 3], pixels: u32) -> [i32; 3] {
        let moved = |index: usize| {
            values[index].wrapping_add(self.planes[index].per_x.wrapping_mul(pixels as i32))
        };
        [moved(0), moved(1), moved(2)]
    }

    /// A point's texture coordinate in Q32.
    #[inline(always)]
    pub fn repeated(&self, quotients: [i32; 2]) -> [u32; 2] {
        let [u, v] = self.change(quotients);
        [
            u.wrapping_add((self.nearest[0] as u32) << 16),
            v.wrapping_add((self.nearest[1] as u32) << 16),
        ]
    }

    /// A difference of quotients in Q32.
    #[inline(always)]
    pub fn change(&self, [u, v]: [i32; 2]) -> [u32; 2] {
        [(u as u32).wrapping_shl(self.shift), (v as u32).wrapping_shl(self.shift)]
    }

    /// A point's texture coordinate in Q16, with its whole part.
    #[inline(always)]
    pub fn whole(&self, quotients: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| {
            self.nearest[axis].wrapping_add(quotients[axis].wrapping_shr(16 - self.shift))
        })
    }

    /// How far an affine span may run from a point.
    #[inline(always)]
    pub fn span_length(&self, from: &Point) -> u32 {
        SPAN_LENGTHS[self.slope_zeros.saturating_sub(from.zeros).min(15) as usize].into()
    }

    #[inline(always)]
    pub fn density_at(&self, point: &Point) -> i32 {
        self.density - 3 * log_of_normalised(point.normalised, point.zeros)
    }
}

impl Point {
    /// Divides by the top 16 bits of `q`.
    #[inline(always)]
    pub fn of([q, u, v]: [i32; 3]) -> Self {
        let q = q.max(1) as u32;
        let zeros = q.leading_zeros();
        let normalised = q << zeros;
        let inverse = inverse(normalised >> 16 | 1 << 15) >> 1;
        let quotients = [scale(u << (zeros - 1), inverse), scale(v << (zeros - 1), inverse)];
        Self { quotients, normalised, zeros }
    }
}

/// Out of line, as a large triangle has up to seven planes.
#[inline(never)]
pub(super) fn plane_through(gradients: &Gradients<i32>, values: [i32; 3]) -> Plane<i32> {
    gradients.plane_through(values)
}
