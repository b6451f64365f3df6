//! What happens between a fragment and the target: the tests, and the writes
//! (OpenGL 3.3, sections 4.1 and 4.2).

mod blend;
mod clear;
mod colour;
mod depth;
mod resolve;
mod stencil;

pub use clear::Clear;
pub(crate) use colour::{
    Merge, dither, merge_colours, write_colours, writes_all_colours, writes_colour,
};
pub(crate) use depth::DepthTest;
pub(crate) use resolve::resolve_samples;

use crate::format::DepthFormat;
use crate::lanes::{Int, Lanes, Mask};
use crate::limits::SAMPLES;
use crate::math::Block;
use crate::state::{AlphaTest, State};
use crate::target::{Colours, Target};

impl AlphaTest {
    #[inline(always)]
    pub(crate) fn passes<L: Lanes>(self, alpha: L) -> Mask<L> {
        self.compare.passes(alpha.to_unorm(255), L::literal(self.reference).to_unorm(255))
    }
}

/// The coverage mask that an alpha stands for: the nearest number of samples, from the first on.
#[inline(always)]
pub(crate) fn coverage_of_alpha<L: Lanes>(alpha: L) -> Int<L> {
    let (count, mut coverage) = (alpha.to_unorm(SAMPLES as i32), Int::splat(0));
    for sample in 0..SAMPLES as i32 {
        coverage |= count.greater(sample).select_int(1 << sample, 0);
    }
    coverage
}

/// One primitive's fragments in a block.
#[derive(Clone, Copy)]
pub(crate) struct Candidates<L: Lanes> {
    pub block: Block,
    pub live: Mask<L>,
    pub depth: L,
    pub is_front: bool,
}

/// Runs the stencil and the depth test, updates their buffers, and says which fragments pass.
#[inline(always)]
pub(crate) fn test<L: Lanes, C: Colours, D: DepthFormat>(
    target: &mut Target<'_, C, D>,
    state: &State,
    candidates: Candidates<L>,
) -> Mask<L> {
    let depth_test = DepthTest::new(state, D::PRESENT, D::STEP);
    match &state.stencil {
        Some(faces) if target.has_stencil() => {
            let face = &faces[usize::from(!candidates.is_front)];
            face.apply(&mut target.stencil, depth_test, &mut target.depth, candidates)
        }
        _ => {
            depth_test.apply(&mut target.depth, candidates.block, candidates.live, candidates.depth)
        }
    }
}
