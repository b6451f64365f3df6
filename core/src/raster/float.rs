//! The floating-point interpolator: [`Barycentrics`], with the coefficients of each varying.

use super::barycentrics::{Barycentrics, coefficients};
use super::depth::DepthPlane;
use super::fragment::Fragment;
use super::interpolator::Interpolator;
use super::plane::Gradients;
use crate::geometry::Triangle;
use crate::lanes::{Int, Lanes};
use crate::math::{Components, build};

#[derive(Clone, Copy)]
pub(crate) struct FloatInterpolator<L: Lanes, V> {
    barycentrics: Barycentrics<L>,
    /// The first, the second and the third coefficient of every varying.
    coefficients: [V; 3],
}

impl<L: Lanes, V: Components<L>> FloatInterpolator<L, V> {
    #[inline(always)]
    pub fn depth(&self) -> &DepthPlane<L> {
        &self.barycentrics.depth
    }
}

impl<L: Lanes, V: Components<L>> Interpolator<L, V> for FloatInterpolator<L, V> {
    #[inline(always)]
    fn new(triangle: &Triangle<L>, varyings: &[V; 3]) -> Self {
        let gradients = Gradients::new(triangle);
        Self {
            barycentrics: Barycentrics::new(triangle, &gradients),
            coefficients: [
                nth_coefficients::<L, V, 0>(&gradients, varyings),
                nth_coefficients::<L, V, 1>(&gradients, varyings),
                nth_coefficients::<L, V, 2>(&gradients, varyings),
            ],
        }
    }

    #[inline(always)]
    fn at(&self, pixels: [Int<L>; 2]) -> Fragment<L, V> {
        let [a, b, c] = &self.coefficients;
        self.barycentrics.fragment(
            pixels,
            None,
            #[inline(always)]
            |index| [a.component(index), b.component(index), c.component(index)],
        )
    }
}

#[inline(always)]
fn nth_coefficients<L: Lanes, V: Components<L>, const N: usize>(
    gradients: &Gradients<L>,
    [a, b, c]: &[V; 3],
) -> V {
    build(
        #[inline(always)]
        |index| {
            let values = [a.component(index), b.component(index), c.component(index)];
            coefficients(gradients, V::LAYOUT, index, values)[N]
        },
    )
}
