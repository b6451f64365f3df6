//! The fixed-point interpolator, which chooses a method for each triangle.

use super::mild::MildPerspective;
use super::set_up::FixedSetUp;
use super::strong::StrongPerspective;
use crate::geometry::Triangle;
use crate::lanes::{Int, Lanes};
use crate::math::Components;
use crate::raster::fragment::Fragment;
use crate::raster::interpolator::Interpolator;

/// This asks at each pixel which method the triangle has. A loop that is compiled for each method
/// uses a [`FixedSetUp`] directly, and gets the same values.
#[derive(Clone, Copy)]
pub(crate) enum FixedInterpolator<L: Lanes, V> {
    Mild(FixedSetUp<L, V, MildPerspective>),
    Strong(FixedSetUp<L, V, StrongPerspective>),
}

impl<L: Lanes, V: Components<L>> Interpolator<L, V> for FixedInterpolator<L, V> {
    #[inline(always)]
    fn new(triangle: &Triangle<L>, varyings: &[V; 3]) -> Self {
        let (vertices, varyings) = (triangle.corners.each_ref(), varyings.each_ref());
        if MildPerspective::suits(vertices, varyings) {
            Self::Mild(FixedSetUp::new(vertices, varyings, triangle.is_front()))
        } else {
            Self::Strong(FixedSetUp::new(vertices, varyings, triangle.is_front()))
        }
    }

    #[inline(always)]
    fn at(&self, pixels: [Int<L>; 2]) -> Fragment<L, V> {
        match self {
            Self::Mild(set_up) => set_up.fragment(pixels, |_| None),
            Self::Strong(set_up) => set_up.fragment(pixels, |_| None),
        }
    }
}
