//! Where a multisampled pixel's samples are.
//!
//! A sample sees a triangle as the pixel's centre sees that triangle moved by a little. So coverage
//! and depth have no other code for samples.

use super::triangle::{ScreenVertex, Triangle};
use crate::lanes::Lanes;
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
    if samples > 1 && state.multisample { [-x, -y] } else { [0; 2] }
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
}
