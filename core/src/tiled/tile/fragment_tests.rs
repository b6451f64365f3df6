//! The alpha, stencil and depth tests of fragments that are drawn in order.
//!
//! They come before the shader where that cannot change their outcome (early Z), and otherwise
//! after it (late Z).

use crate::invariant::below;
use crate::lanes::{Int, Lanes, Mask};
use crate::limits::SAMPLES;
use crate::math::Rgba;
use crate::merge::{Candidates, DepthTest, coverage_of_alpha};
use crate::out_of_line;
use crate::program::SampleAlpha;
use crate::state::{AlphaTest, Stencil};
use crate::target::{AnyTarget, SampleBuffers, TargetInfo};
use crate::tiled::drawable::Description;
use crate::tiled::queue::Queue;

/// The tests that a draw asks of its target.
#[derive(Clone, Copy)]
pub(super) struct FragmentTests<'a> {
    /// Whether they wait for the shader.
    pub are_late: bool,
    sample_alpha: SampleAlpha,
    dropped_samples: u8,
    outputs: usize,
    alpha: Option<AlphaTest>,
    /// For front faces and for back faces.
    stencil: Option<&'a [Stencil; 2]>,
    depth: DepthTest,
    shader_writes_depth: bool,
}

impl<'a> FragmentTests<'a> {
    pub fn new<S>(description: &Description<'a, S>, target: &TargetInfo) -> Self {
        let &Description { state, effects, .. } = description;
        Self {
            are_late: description.tests_late(target),
            sample_alpha: effects.sample_alpha(state, target.samples),
            dropped_samples: state.dropped_samples(target.samples),
            outputs: effects.colours,
            alpha: effects.alpha_test(state),
            stencil: state.stencil.as_ref().filter(|_| target.has_stencil),
            depth: DepthTest::new(state, target.has_depth, target.depth_format),
            shader_writes_depth: effects.writes_depth,
        }
    }

    #[inline]
    pub fn is_early_depth_alone(&self) -> bool {
        self.stencil.is_none() && !self.are_late
    }

    /// Runs the stencil and the depth test on one sample of a block, and says which fragments pass.
    #[inline(always)]
    pub fn apply<L: Lanes>(
        &self,
        buffers: &mut SampleBuffers<'_>,
        candidates @ Candidates { block, live, depth, is_front }: Candidates<L>,
    ) -> Mask<L> {
        match self.stencil {
            None => self.depth.apply(&mut buffers.depth, block, live, depth),
            Some([front, back]) => {
                let face = if is_front { front } else { back };
                face.apply(&mut buffers.stencil, self.depth, &mut buffers.depth, candidates)
            }
        }
    }

    /// Tests shaded fragments, takes the samples that fail out of their coverage masks, and counts
    /// the others.
    #[inline(always)]
    pub fn apply_late<L: Lanes>(self, queue: &mut Queue, target: &mut AnyTarget<'_>) -> u64 {
        out_of_line!(L, move || {
            let mut passed = 0;
            for at in queue.vectors::<L>() {
                let (block, is_front) = (queue.block(at), *queue.is_front(at));
                let mut before =
                    Int::<L>::load_from(&queue.coverage, at) & !i32::from(self.dropped_samples);
                if self.sample_alpha.to_coverage {
                    before &= coverage_of_alpha(queue.colour::<L>(0, at).a);
                }
                if self.sample_alpha.to_one {
                    for buffer in 0..self.outputs {
                        queue.set_colour(
                            buffer,
                            at,
                            Rgba::opaque(queue.colour::<L>(buffer, at).rgb()),
                        );
                    }
                }
                if let Some(alpha_test) = self.alpha {
                    before = alpha_test.passes(queue.colour::<L>(0, at).a).select_int(before, 0);
                }
                let mut after = Int::splat(0);
                for (sample, buffers) in target.samples.iter_mut().enumerate() {
                    let sample = below(sample, SAMPLES as usize);
                    let depths = &queue.depths[if self.shader_writes_depth { 0 } else { sample }];
                    let depth = L::from_bits(Int::load_from(depths, at));
                    let live = (before & 1 << sample).greater(0);
                    let live = self.apply(buffers, Candidates { block, live, depth, is_front });
                    after |= live.select_int(1 << sample, 0);
                    passed += u64::from(live.bits().count_ones());
                }
                after.store_in(&mut queue.coverage, at);
            }
            passed
        })
    }
}
