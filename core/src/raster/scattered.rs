//! Interpolating where every lane has a triangle of its own.

use super::{Barycentrics, Coefficients, Fragment, Gradients, coefficients};
use crate::geometry::Triangle;
use crate::lanes::{Int, Lanes};
use crate::math::{Components, Layout, for_each_four};

/// `fours` gives each vertex's four components from an index on.
#[inline(always)]
pub(crate) fn interpolate_scattered<L: Lanes, V: Components<L>>(
    triangle: &Triangle<L>,
    pixels: [Int<L>; 2],
    mut fours: impl FnMut(usize) -> [[Int<L>; 4]; 3],
) -> Fragment<L, V> {
    let gradients = Gradients::new(triangle);
    let mut varyings: [Coefficients<L>; Layout::MAX_COUNT] = [[L::zero(); 3]; _];
    for_each_four::<L, V>(
        #[inline(always)]
        |first| {
            let [a, b, c] = fours(first);
            for i in 0..4 {
                let values = [L::from_bits(a[i]), L::from_bits(b[i]), L::from_bits(c[i])];
                varyings[first + i] = coefficients(&gradients, V::LAYOUT, first + i, values);
            }
        },
    );
    Barycentrics::new(triangle, &gradients).fragment(
        pixels,
        #[inline(always)]
        |index| varyings[index],
    )
}
