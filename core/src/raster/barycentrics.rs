//! Perspective-correct interpolation in floating point (OpenGL 3.3, section 3.6.1).
//!
//! A vertex's barycentric weight over its `w` is linear on the screen, and so is `1 / w`. Their
//! quotient is the weight with perspective, by which each varying is mixed. Derivatives come from
//! the same planes, not from neighbouring pixels, so every lane may hold another triangle.

use super::depth::DepthPlane;
use super::fragment::Fragment;
use super::plane::{Gradients, Plane};
use crate::geometry::Triangle;
use crate::lanes::arithmetic::PIXEL;
use crate::lanes::{Int, Lanes, Mask, compound};
use crate::math::{Components, Layout, Vec4, build};

/// What triangle set-up gives that does not depend on the varyings.
#[derive(Clone, Copy)]
pub(crate) struct Barycentrics<L: Lanes> {
    pub depth: DepthPlane<L>,
    /// The weights of the second and the third vertex, each over its `w`.
    weights_over_w: [Plane<L>; 2],
    inverse_w: Plane<L>,
    front_facing: Mask<L>,
}

/// A varying across a triangle. If it is screen-linear, these are its plane. Otherwise they are its
/// value at the first vertex, and its differences from there to the other two.
pub(crate) type Coefficients<L> = [L; 3];

/// Sets up the varying numbered `index`, from its value at each vertex.
#[inline(always)]
pub(crate) fn coefficients<L: Lanes>(
    gradients: &Gradients<L>,
    layout: Layout,
    index: usize,
    [a, b, c]: [L; 3],
) -> Coefficients<L> {
    if layout.is_screen_linear(index) {
        let plane = gradients.plane([a, b, c]);
        [plane.at_anchor, plane.per_x, plane.per_y]
    } else {
        [a, b - a, c - a]
    }
}

impl<L: Lanes> Barycentrics<L> {
    #[inline(always)]
    pub fn new(triangle: &Triangle<L>, gradients: &Gradients<L>) -> Self {
        let ([a, b, c], [second, third]) = (&triangle.corners, gradients.weights);
        let inverse_w = [a.w_or_inverse, b.w_or_inverse, c.w_or_inverse];
        Self {
            depth: DepthPlane::from_gradients(triangle, gradients),
            weights_over_w: [scaled(second, inverse_w[1]), scaled(third, inverse_w[2])],
            inverse_w: gradients.plane(inverse_w),
            front_facing: triangle.is_front(),
        }
    }

    /// One triangle in every lane.
    #[inline(always)]
    pub fn splat(one: &Barycentrics<L::Scalar>) -> Self {
        let [second, third] = &one.weights_over_w;
        Self {
            depth: DepthPlane::splat(&one.depth),
            weights_over_w: [Plane::splat(second), Plane::splat(third)],
            inverse_w: Plane::splat(&one.inverse_w),
            front_facing: Mask::splat(one.front_facing.any()),
        }
    }

    /// The fragments at pixels of the frame, as if each triangle had moved by `shift` sub-pixels.
    /// This is inlined into the shader, so what that does not read is never computed.
    #[inline(always)]
    pub fn fragment<V: Components<L>>(
        &self,
        pixels: [Int<L>; 2],
        shift: Option<[Int<L>; 2]>,
        varying: impl Fn(usize) -> Coefficients<L>,
    ) -> Fragment<L, V> {
        let mut offset = self.depth.offset(pixels);
        if let Some([x, y]) = shift {
            let to_pixels = L::literal(1.0 / PIXEL as f32);
            offset =
                [offset[0] - L::from_int(x) * to_pixels, offset[1] - L::from_int(y) * to_pixels];
        }
        let inverse_w = self.inverse_w.at(offset);
        let weights = self.weights(offset, inverse_w);
        let (x, y) = (L::from_int(pixels[0]) + 0.5, L::from_int(pixels[1]) + 0.5);
        Fragment {
            varyings: interpolate::<L, V, VALUE>(offset, &weights, &varying),
            ddx: interpolate::<L, V, DDX>(offset, &weights, &varying),
            ddy: interpolate::<L, V, DDY>(offset, &weights, &varying),
            position: Vec4::new(x, y, self.depth.at_offset(offset), inverse_w),
            front_facing: self.front_facing,
        }
    }

    /// The weights of the second and the third vertex, and their derivatives by the quotient rule.
    #[inline(always)]
    fn weights(&self, [dx, dy]: [L; 2], inverse_w: L) -> [[L; 2]; 3] {
        compound!(L, {
            let w = L::one() / inverse_w;
            // Both planes are zero at the anchor, which is the first vertex.
            let [b, c] = &self.weights_over_w;
            let second = (b.per_y * dy + b.per_x * dx) * w;
            let third = (c.per_y * dy + c.per_x * dx) * w;
            let Plane { per_x, per_y, .. } = self.inverse_w;
            [
                [second, third],
                [(b.per_x - second * per_x) * w, (c.per_x - third * per_x) * w],
                [(b.per_y - second * per_y) * w, (c.per_y - third * per_y) * w],
            ]
        })
    }
}

const VALUE: usize = 0;
const DDX: usize = 1;
const DDY: usize = 2;

/// Each varying's [`VALUE`], [`DDX`] or [`DDY`].
#[inline(always)]
fn interpolate<L: Lanes, V: Components<L>, const WHAT: usize>(
    offset: [L; 2],
    weights: &[[L; 2]; 3],
    varying: &impl Fn(usize) -> Coefficients<L>,
) -> V {
    build(
        #[inline(always)]
        |index| {
            let coefficients @ [first, to_second, to_third] = varying(index);
            // Asking this first spares the compiler the other cases for each usual varying.
            if const { !V::LAYOUT.is_all_smooth() } {
                if V::LAYOUT.is_flat(index) {
                    return if WHAT == VALUE { first } else { L::zero() };
                } else if V::LAYOUT.is_screen_linear(index) {
                    let [at_anchor, per_x, per_y] = coefficients;
                    let plane = Plane { at_anchor, per_x, per_y };
                    return if WHAT == VALUE { plane.at(offset) } else { coefficients[WHAT] };
                }
            }
            let change = L::dot([to_second, to_third], weights[WHAT]);
            if WHAT == VALUE { first + change } else { change }
        },
    )
}

#[inline(always)]
fn scaled<L: Lanes>(plane: Plane<L>, factor: L) -> Plane<L> {
    Plane { per_x: plane.per_x * factor, per_y: plane.per_y * factor, ..plane }
}
