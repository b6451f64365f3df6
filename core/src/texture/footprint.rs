//! The patch of a texture that a pixel covers, and the probes that cover it in turn.
//!
//! A round pixel covers an ellipse. Anisotropic filtering takes the LOD from the ellipse's width,
//! and lines probes up along its length. The two derivatives are not its axes: on a floor seen
//! along a diagonal of the screen, both are long.

use crate::lanes::{Int, Lanes};
use crate::math::{Vec2, Vec3};
use crate::out_of_line;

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
    pub fn new(ddx: Vec3<L>, ddy: Vec3<L>, anisotropy: u8) -> Self {
        out_of_line!(L, || {
            // At this scale no square overflows, even in fixed point.
            let Vec3 { x, y, z } = ddx.abs().max(ddy.abs());
            let scale = x.max(y).max(z).clamp(L::literal(1.0 / 65536.0), L::literal(32767.0));
            let (ddx, ddy) = (ddx / scale, ddy / scale);
            if anisotropy > 1 {
                return Self::ellipse(ddx, ddy, scale, anisotropy.min(MAX_PROBES));
            }
            let lod = ddx.dot(ddx).max(ddy.dot(ddy)).log2() * 0.5 + scale.log2();
            Self { lod, probes: Int::splat(1), step: Vec2::all(L::zero()) }
        })
    }

    #[inline(always)]
    fn ellipse(ddx: Vec3<L>, ddy: Vec3<L>, scale: L, max_probes: u8) -> Self {
        let major_axis = most_stretched(ddx, ddy);
        let length = (ddx * major_axis.x + ddy * major_axis.y).length();
        let width = (ddy * major_axis.x - ddx * major_axis.y).length();
        // A probe is never narrower than a texel.
        let ratio = length / width.max(L::one() / scale);
        let ratio = ratio.clamp(L::one(), L::from_int(Int::splat(max_probes.into())));
        // The slack spares a second probe where the ellipse is all but a circle.
        let gaps = (ratio - 0.125).to_int();
        // Each probe covers `1 / ratio` of the length, and the outer ones reach to its ends.
        let step = (L::one() - L::one() / ratio) / L::from_int(gaps.max(1));
        Self {
            lod: (length / ratio).log2() + scale.log2(),
            probes: gaps + 1,
            step: major_axis * step,
        }
    }
}

/// The unit direction on the screen in which the coordinate changes fastest: an eigenvector of the
/// derivatives' dot products.
#[inline(always)]
fn most_stretched<L: Lanes>(ddx: Vec3<L>, ddy: Vec3<L>) -> Vec2<L> {
    let (difference, skew) = ((ddx.dot(ddx) - ddy.dot(ddy)) * 0.5, ddx.dot(ddy));
    // The floor gives a circle a direction too.
    let larger = (Vec2::new(difference, skew).length() + difference.abs()).max(L::literal(1e-3));
    let slope = skew / larger;
    let is_flat = difference.greater_equal(L::zero());
    let major_axis = Vec2::select(is_flat, Vec2::new(L::one(), slope), Vec2::new(slope, L::one()));
    major_axis / major_axis.length()
}
