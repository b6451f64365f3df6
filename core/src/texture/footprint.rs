//! The patch of a texture that a pixel covers, and the probes that cover it in turn.
//!
//! A round pixel covers an ellipse. Anisotropic filtering takes the LOD from the ellipse's width,
//! and lines probes up along its length. The two derivatives are not its axes: on a floor seen
//! along a diagonal of the screen, both are long.

use crate::lanes::{Int, Lanes};
use crate::math::{Rgba, Vec2};

const MAX_PROBES: u8 = 16;

pub(super) struct Footprint<L: Lanes> {
    pub lod: L,
    /// From 1 to [`MAX_PROBES`].
    pub probes: Int<L>,
    /// From one probe to the next, in pixels.
    pub step: Vec2<L>,
}

impl<L: Lanes> Footprint<L> {
    /// Takes the derivatives in texels.
    #[inline(always)]
    pub fn new<const N: usize>(mut ddx: [L; N], mut ddy: [L; N], anisotropy: u8) -> Self {
        let scale = bring_into_range(&mut ddx, &mut ddy);
        let (across, down) = (L::dot(ddx, ddx), L::dot(ddy, ddy));
        let (squared_width, probes, step) = if anisotropy > 1 {
            let texel = L::one() / scale.max(L::literal(0.25));
            ellipse([across, down, L::dot(ddx, ddy)], texel, anisotropy.min(MAX_PROBES))
        } else {
            (across.max(down), Int::splat(1), Vec2::all(L::zero()))
        };
        Self { lod: squared_width.log2() * 0.5 + scale.log2(), probes, step }
    }
}

/// Makes the derivatives so small that no product of four overflows. Gives what they have been
/// divided by.
#[inline(always)]
fn bring_into_range<L: Lanes, const N: usize>(ddx: &mut [L; N], ddy: &mut [L; N]) -> L {
    if !L::FIXED {
        let most = L::literal(1e9);
        for axis in 0..N {
            (ddx[axis], ddy[axis]) = (ddx[axis].clamp(-most, most), ddy[axis].clamp(-most, most));
        }
        return L::one();
    }
    let mut scale = L::literal(1.0 / 16384.0);
    for axis in 0..N {
        scale = ddx[axis].abs().max(ddy[axis].abs()).max(scale);
    }
    let scale = scale.min(L::literal(32767.0));
    for axis in 0..N {
        (ddx[axis], ddy[axis]) = (ddx[axis] / scale, ddy[axis] / scale);
    }
    scale
}

/// Takes the derivatives' dot products, whose eigenvalues are the squares of the ellipse's axes, and
/// the size of a texel. Gives the square of a probe's width, their number and their step.
#[inline(always)]
fn ellipse<L: Lanes>([across, down, skew]: [L; 3], texel: L, most: u8) -> (L, Int<L>, Vec2<L>) {
    let (mean, difference) = ((across + down) * 0.5, (across - down) * 0.5);
    let spread = Vec2::new(difference, skew).length();
    let (major, most) = (mean + spread, L::from_int(Int::splat(most.into())));
    // A probe is never narrower than a texel.
    let minor =
        (mean - spread).max(texel * texel).max(major * (L::one() / (most * most))).min(major);
    let ratio = (major / minor).sqrt().clamp(L::one(), most);
    // The slack spares a second probe where the ellipse is all but a circle.
    let gaps = (ratio - 0.125).to_int();
    // The major axis on the screen is an eigenvector. The floor gives a circle a direction too.
    let slope = skew / (spread + difference.abs()).max(L::literal(1e-3));
    let is_flat = difference.greater_equal(L::zero());
    let axis = Vec2::select(is_flat, Vec2::new(L::one(), slope), Vec2::new(slope, L::one()));
    // Each probe covers `1 / ratio` of the length, and the outer ones reach to its ends.
    let divisor = ratio * L::from_int(gaps.short_max(1)) * (slope * slope + 1.0).sqrt();
    (minor, gaps + 1, axis * ((ratio - 1.0) / divisor))
}

/// The mean of so many probes, which lie a `step` apart around a point.
#[inline(always)]
pub(super) fn average<L: Lanes, const N: usize>(
    probes: Int<L>,
    middle: [L; N],
    step: [L; N],
    probe: impl Fn([L; N]) -> Rgba<L>,
) -> Rgba<L> {
    let (several, last) = (probes.greater(1), probes - 1);
    let (mut sum, mut number, mut at) = (Rgba::all(L::zero()), 0, middle);
    loop {
        if several.any() {
            // A lane that is done stays where it is, on texels that are in the cache.
            let steps = L::from_int(last.short_min(number)) - L::from_int(last) * 0.5;
            for axis in 0..N {
                at[axis] = several.select(middle[axis] + step[axis] * steps, middle[axis]);
            }
        }
        let colour = probe(at);
        if !several.any() {
            return colour;
        }
        sum = Rgba::select(probes.greater(number), sum + colour, sum);
        number += 1;
        if !probes.greater(number).any() {
            return sum / L::from_int(probes);
        }
    }
}
