//! Plane equations: values that change linearly across the screen.
//!
//! A triangle's planes all count from one *anchor* near its first vertex, so a pixel's value depends
//! only on the triangle and on the pixel's place in the frame. Floats anchor at the vertex itself.
//! Fixed point anchors at the centre of its pixel, and keeps anchors, offsets and planes as plain
//! integers in the bits of a `Fixed`.

use super::{FloatingPoint, PIXEL};
use crate::lanes::{Int, Lanes, compound};

/// `at_anchor + per_x * dx + per_y * dy`, for an offset from the anchor in pixels.
#[derive(Clone, Copy)]
pub struct Plane<T> {
    pub at_anchor: T,
    pub per_x: T,
    pub per_y: T,
}

impl<T: Copy> Plane<T> {
    #[inline(always)]
    pub(crate) const fn from_array([at_anchor, per_x, per_y]: [T; 3]) -> Self {
        Self { at_anchor, per_x, per_y }
    }

    #[inline(always)]
    pub(crate) fn to_array(self) -> [T; 3] {
        [self.at_anchor, self.per_x, self.per_y]
    }

    /// The change for each pixel along `x`, which is axis 0, or along `y`.
    #[inline(always)]
    pub(crate) fn slope(&self, axis: usize) -> T {
        if axis == 0 { self.per_x } else { self.per_y }
    }
}

/// What all of a triangle's planes are made from.
#[derive(Clone, Copy)]
pub struct Gradients<T> {
    /// In pixels, counted so that pixels' centres are at whole numbers.
    pub anchor: [T; 2],
    /// The barycentric weights of the second and the third vertex, without perspective.
    pub weights: [Plane<T>; 2],
    /// The fraction bits of integer weights, which vary with the triangle's size. Zero for floats.
    pub fraction_bits: u32,
}

pub trait PlaneArithmetic<L: Lanes> {
    /// Sets up a triangle from its vertices, clockwise and in sub-pixels, and its inverse area.
    fn gradients(vertices: [[Int<L>; 2]; 3], inverse_area: L) -> Gradients<L>;

    /// The plane through a value at each vertex. In fixed point their bits must differ by less
    /// than 2³¹.
    fn plane(gradients: &Gradients<L>, values: [L; 3]) -> Plane<L>;

    /// How far the centres of pixels are from an anchor, exactly.
    fn offset(anchor: [L; 2], pixels: [Int<L>; 2]) -> [L; 2];

    /// A plane's value at such an offset.
    fn evaluate(plane: &Plane<L>, offset: [L; 2]) -> L;
}

impl<L: Lanes<Scalar = f32>> PlaneArithmetic<L> for FloatingPoint {
    #[inline(always)]
    fn gradients(
        [[ax, ay], [bx, by], [cx, cy]]: [[Int<L>; 2]; 3],
        inverse_area: L,
    ) -> Gradients<L> {
        compound!(L, {
            let to_pixels = 1.0 / PIXEL as f32;
            let (x, y) = (L::from_int(ax - PIXEL / 2), L::from_int(ay - PIXEL / 2));
            let scale = inverse_area.abs() * to_pixels;
            Gradients {
                anchor: [x * to_pixels, y * to_pixels],
                weights: [weight([cy - ay, ax - cx], scale), weight([ay - by, bx - ax], scale)],
                fraction_bits: 0,
            }
        })
    }

    #[inline(always)]
    fn plane(gradients: &Gradients<L>, [a, b, c]: [L; 3]) -> Plane<L> {
        compound!(L, {
            let [second, third] = &gradients.weights;
            Plane {
                at_anchor: a,
                per_x: (b - a) * second.per_x + (c - a) * third.per_x,
                per_y: (b - a) * second.per_y + (c - a) * third.per_y,
            }
        })
    }

    #[inline(always)]
    fn offset([anchor_x, anchor_y]: [L; 2], [x, y]: [Int<L>; 2]) -> [L; 2] {
        compound!(L, [L::from_int(x) - anchor_x, L::from_int(y) - anchor_y])
    }

    /// Always in this order, so that every back end rounds alike.
    #[inline(always)]
    fn evaluate(plane: &Plane<L>, [dx, dy]: [L; 2]) -> L {
        compound!(L, (plane.at_anchor + plane.per_y * dy) + plane.per_x * dx)
    }
}

/// A vertex's weight grows along the inward normal of the edge opposite to it.
#[inline(always)]
fn weight<L: Lanes>([x, y]: [Int<L>; 2], scale: L) -> Plane<L> {
    Plane { at_anchor: L::zero(), per_x: L::from_int(x) * scale, per_y: L::from_int(y) * scale }
}
