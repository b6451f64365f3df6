//! Where a multisampled pixel's samples are.
//!
//! A sample sees a triangle as the pixel's centre sees that triangle moved by a little. So coverage
//! and depth have no other code for samples.

use super::triangle::{ScreenVertex, Triangle};
use crate::lanes::arithmetic::{PIXEL, ProjectionArithmetic, SUBPIXEL_BITS};
use crate::lanes::{Int, Lanes};
use crate::state::State;

/// From the pixel's centre, in sub-pixels: the rotated grid that GPUs and llvmpipe use.
const SAMPLE_POSITIONS: [[i32; 2]; 4] = [[-32, -96], [96, -32], [-96, 32], [32, 96]];

/// How far from its pixel's centre any of so many samples is, along an axis.
pub(crate) const fn sample_reach(samples: usize) -> i32 {
    if samples > 1 { 96 } else { 0 }
}

/// How far to move a triangle for one of so many samples.
#[inline(always)]
pub(crate) fn sample_shift(state: &State, sample: usize, samples: usize) -> [i32; 2] {
    debug_assert!(sample < SAMPLE_POSITIONS.len());
    let [x, y] = SAMPLE_POSITIONS[sample % SAMPLE_POSITIONS.len()];
    if state.spreads_samples(samples) { [-x, -y] } else { [0; 2] }
}

impl<L: Lanes> ScreenVertex<L> {
    #[inline(always)]
    pub fn shifted(self, [x, y]: [i32; 2]) -> Self {
        Self { x: self.x + x, y: self.y + y, ..self }
    }
}

impl<L: Lanes> Triangle<L> {
    #[inline(always)]
    pub fn shifted(&self, by: [i32; 2]) -> Self {
        let [a, b, c] = self.corners;
        Self { corners: [a.shifted(by), b.shifted(by), c.shifted(by)], ..*self }
    }

    /// How far to move the triangle for centroid interpolation (OpenGL 3.3, section 3.9.2), so that
    /// a pixel's centre sees a point inside it. That is the centre itself if it is inside, and
    /// otherwise the sample that is farthest inside.
    #[inline(always)]
    pub fn centroid_shift(&self, [x, y]: [Int<L>; 2]) -> [Int<L>; 2] {
        let (x, y) = ((x << SUBPIXEL_BITS) + PIXEL / 2, (y << SUBPIXEL_BITS) + PIXEL / 2);
        let [a, b, c] = &self.corners;
        let (a, b, c) = ([a.x - x, a.y - y], [b.x - x, b.y - y], [c.x - x, c.y - y]);
        // The least of the edge functions is positive inside the triangle, and zero on its edges.
        let (ab, bc) = (L::Arithmetic::doubled_area(a, b), L::Arithmetic::doubled_area(b, c));
        let ca = L::Arithmetic::doubled_area(c, a);
        let (mut shift, mut best) = ([Int::splat(0); 2], ab.min(bc).min(ca));
        let needs_shift = best.less_equal(L::zero());
        for sample @ [x, y] in SAMPLE_POSITIONS {
            let inside = L::Arithmetic::shifted_area(ab, a, b, sample)
                .min(L::Arithmetic::shifted_area(bc, b, c, sample))
                .min(L::Arithmetic::shifted_area(ca, c, a, sample));
            let is_better = needs_shift & inside.greater(best);
            shift = [is_better.select_int(-x, shift[0]), is_better.select_int(-y, shift[1])];
            best = best.max(inside);
        }
        shift
    }
}
