//! What the two methods of perspective correction have in common.
//!
//! `1 / w` itself would have too few steps in Q16.16. Only its ratios matter, so each method scales
//! it, for each triangle, to be near 2²⁹. That is the *scaled inverse* below.

use crate::geometry::ScreenVertex;
use crate::lanes::arithmetic::{Gradients, Plane};
use crate::lanes::{Fixed, Lanes};

/// Names one of a triangle's 32-bit planes, for a caller that steps them itself.
#[derive(Clone, Copy)]
pub(crate) enum PlaneId {
    Depth,
    InverseW,
    /// That of the varying with this index.
    Varying(usize),
}

/// A method of interpolating smooth varyings, set up for one triangle. Varyings are Q16.16.
pub(crate) trait Perspective: Copy {
    /// Whether each varying's coefficients are a plane.
    const HAS_VARYING_PLANES: bool;

    /// What the varyings at one pixel share.
    type AtPixel;

    /// Without smooth varyings, only [`inverse_w`](Self::inverse_w) has to work.
    fn new<L: Lanes>(
        vertices: [&ScreenVertex<L>; 3],
        gradients: &Gradients<i32>,
        has_smooth_varyings: bool,
    ) -> Self;

    /// The three numbers that stand for a varying with these values at the vertices.
    fn coefficients(&self, gradients: &Gradients<i32>, values: [i32; 3]) -> [i32; 3];

    /// The plane of the scaled inverse, if the method has it in 32 bits.
    fn inverse_w_plane(&self) -> Option<&Plane<i32>>;

    /// Takes a pixel's offset from the anchor, and a function that gives the value there of the
    /// [`inverse_w_plane`](Self::inverse_w_plane).
    fn at(&self, offset: [i32; 2], evaluate: impl Fn(&Plane<i32>) -> i32) -> Self::AtPixel;

    /// The true `1 / w`.
    fn inverse_w(&self, pixel: &Self::AtPixel) -> Fixed;

    /// A varying's difference from its value at the first vertex. If its coefficients are a plane,
    /// `evaluate` gives that plane's value at the pixel.
    fn difference(
        &self,
        pixel: &Self::AtPixel,
        coefficients: [i32; 3],
        evaluate: impl Fn(&Plane<i32>) -> i32,
    ) -> i32;

    /// A varying's derivative along `x`, which is axis 0, or along `y`. `difference` is what
    /// [`difference`](Self::difference) gives.
    fn derivative(
        &self,
        pixel: &Self::AtPixel,
        coefficients: [i32; 3],
        difference: i32,
        axis: usize,
    ) -> i32;
}

/// From a scaled inverse to `1 / w`, given the `w` at which the scaled inverse is 2²⁹.
#[inline(always)]
pub(super) fn unscale_inverse(scaled: i32, reference_w: Fixed) -> Fixed {
    Fixed::from_raw(scaled >> 13) / reference_w
}
