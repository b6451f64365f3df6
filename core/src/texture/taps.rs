//! The texels that a filter reads along each axis, and their weighted sum.

use core::ops::{Add, Mul};

use super::filter::position;
use super::{Filter, Wrap};
use crate::lanes::{Int, Lanes, Mask};
use crate::math::{Components, zeroed};

impl Filter {
    /// The logarithm of the number of texels on each axis.
    #[inline(always)]
    pub(super) fn log2_taps(self) -> usize {
        match self {
            Self::Nearest => 0,
            Self::Linear => 1,
            Self::Cubic => 2,
        }
    }
}

/// One axis of a filter. Only as many entries count as the filter has texels.
#[derive(Clone, Copy)]
pub(super) struct Taps<L: Lanes> {
    texels: [Int<L>; 4],
    weights: [L; 4],
}

impl<L: Lanes> Taps<L> {
    /// The texels around a position in 256ths of a texel. They may lie outside the texture.
    #[inline(always)]
    pub fn new(filter: Filter, position: Int<L>) -> Self {
        let from_centre = position - 128;
        let (zero, one, t) = (L::zero(), L::one(), L::from_unorm(from_centre & 0xff, 256));
        let (first, weights) = match filter {
            Filter::Nearest => (position >> 8, [one, zero, zero, zero]),
            Filter::Linear => (from_centre >> 8, [one - t, t, zero, zero]),
            Filter::Cubic => ((from_centre >> 8) - 1, catmull_rom(t)),
        };
        Self { texels: [first, first + 1, first + 2, first + 3], weights }
    }

    /// The first texel of a filter that is moved up to `radius` texels to each side.
    #[inline(always)]
    pub fn first_around(&self, radius: usize) -> Int<L> {
        self.texels[0] - radius as i32
    }

    /// The sum of the weights that a texel gets from all those moves. It counts from the first.
    #[inline(always)]
    pub fn weight_around(&self, filter: Filter, radius: usize, texel: usize) -> L {
        let mut sum = L::zero();
        for tap in texel.saturating_sub(2 * radius)..(texel + 1).min(1 << filter.log2_taps()) {
            sum += self.weights[tap % 4];
        }
        sum
    }

    /// The texels around a coordinate on an axis of `size`, as offsets in memory. Those of the
    /// border are negative.
    #[inline(always)]
    pub fn wrapped(
        filter: Filter,
        wrap: Wrap,
        coordinate: L,
        size: Int<L>,
        stride: Int<L>,
    ) -> Self {
        let mut taps = Self::new(filter, wrap.position(coordinate, size, 0));
        for tap in 0..1 << filter.log2_taps() {
            taps.texels[tap % 4] = wrap.texel(taps.texels[tap % 4], size) * stride;
        }
        taps
    }
}

/// The weights of four texels, at `t` of the way from the second to the third.
#[inline(always)]
fn catmull_rom<L: Lanes>(t: L) -> [L; 4] {
    let rest = L::one() - t;
    let dip = t * rest * -0.5;
    let (first, fourth) = (dip * rest, dip * t);
    let third = t + first - (fourth + fourth);
    [first, L::one() - (first + third + fourth), third, fourth]
}

impl Wrap {
    /// A coordinate in 256ths of a texel, near enough for a filter that is moved by up to `radius`
    /// texels to tell no difference.
    #[inline(always)]
    pub(super) fn position<L: Lanes>(self, coordinate: L, size: Int<L>, radius: u8) -> Int<L> {
        if matches!(self, Self::Repeat | Self::Mirror) {
            return position(self.fold(coordinate), size);
        }
        // A cubic filter still reaches a texture of one texel from a texel and a half away.
        let reach = L::from_int(Int::splat(2 + i32::from(radius)));
        let coordinate = coordinate.clamp(-reach, reach + 1.0);
        position(coordinate.fract(), size) + coordinate.to_int() * (size << 8)
    }

    /// Moves a texel by whole periods, until [`texel`](Self::texel) can take it.
    #[inline(always)]
    pub(super) fn brought_near<L: Lanes>(self, mut texel: Int<L>, size: Int<L>) -> Int<L> {
        if matches!(self, Self::Repeat | Self::Mirror) {
            let period = size << 1;
            while (texel.less(-size) | texel.greater(period - 1)).any() {
                texel +=
                    texel.less(-size).select_int(period, texel.less(period).select_int(0, -period));
            }
        }
        texel
    }

    /// The texel that stands for one near [`position`](Self::position), or -1 for the border.
    #[inline(always)]
    pub(super) fn texel<L: Lanes>(self, texel: Int<L>, size: Int<L>) -> Int<L> {
        let last = size - 1;
        let (before, after) = (texel.less(0), texel.greater(last));
        let texel = match self {
            Self::Repeat => texel + before.select_int(size, after.select_int(-size, 0)),
            Self::Mirror => before.select_int(texel ^ -1, texel.min(size + last - texel)),
            Self::ClampToEdge => texel,
            Self::ClampToBorder => return after.select_int(-1, texel.max(-1)),
        };
        texel.max(0).min(last)
    }
}

/// The index that the offsets of [`Taps::wrapped`] add up to, and whether it is of the border.
#[inline(always)]
pub(super) fn locate<L: Lanes, const N: usize>(offsets: [Int<L>; N]) -> (Int<L>, Mask<L>) {
    let (mut index, mut signs) = (Int::splat(0), Int::splat(0));
    for &offset in &offsets {
        (index, signs) = (index + offset, signs | offset);
    }
    (index, signs.less(0))
}

/// Adds up `texel` for every way to take one tap from each axis.
#[inline(always)]
pub(super) fn weigh<L: Lanes, T, const N: usize>(
    filter: Filter,
    axes: &[Taps<L>; N],
    texel: impl Fn([Int<L>; N]) -> T,
) -> T
where
    T: Components<L> + Add<Output = T> + Mul<L, Output = T>,
{
    let (bits, mut sum) = (filter.log2_taps(), zeroed::<L, T>());
    for combination in 0..1usize << (bits * N) {
        let (mut place, mut weight) = ([Int::splat(0); N], L::one());
        for axis in 0..N {
            let tap = (combination >> (bits * axis) & ((1 << bits) - 1)) % 4;
            place[axis] = axes[axis].texels[tap];
            weight *= axes[axis].weights[tap];
        }
        sum = sum + texel(place) * weight;
    }
    sum
}
