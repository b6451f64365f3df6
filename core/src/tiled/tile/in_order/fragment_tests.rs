//! The alpha, stencil and depth tests of fragments that are drawn in order.
//!
//! They come before the shader where that cannot change their outcome (early Z), and otherwise
//! after it (late Z). Even then, a fragment that is sure to fail is not shaded.

use crate::invariant::below;
use crate::lanes::{Int, Lanes, Mask};
use crate::limits::SAMPLES;
use crate::math::{Block, Rgba};
use crate::merge::{Candidates, DepthTest, coverage_of_alpha};
use crate::out_of_line;
use crate::program::SampleAlpha;
use crate::state::{AlphaTest, Compare, Stencil};
use crate::target::{AnyPixels, AnyTarget, Blocks, SampleBuffers, TargetInfo};
use crate::tiled::drawable::Description;
use crate::tiled::queue::Queue;
use crate::tiled::tile::visibility::{TileWords, VisibilityBuffer, offset_of};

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
    early_depth: DepthTest,
    shader_writes_depth: bool,
}

impl<'a> FragmentTests<'a> {
    pub fn new<S>(description: &Description<'a, S>, target: &TargetInfo) -> Self {
        let &Description { state, effects, .. } = description;
        let depth = DepthTest::new(state, target.has_depth, target.depth_format);
        let stencil = state.stencil.as_ref().filter(|_| target.has_stencil);
        let are_late = description.tests_late(target);
        let early_depth = if !are_late {
            depth
        } else if effects.writes_depth || stencil.is_some() {
            DepthTest { compare: Compare::Always, write: false, ..depth }
        } else {
            depth.foreseen()
        };
        Self {
            are_late,
            sample_alpha: effects.sample_alpha(state, target.samples),
            dropped_samples: state.dropped_samples(target.samples),
            outputs: effects.colours,
            alpha: effects.alpha_test(state),
            stencil,
            depth,
            early_depth,
            shader_writes_depth: effects.writes_depth,
        }
    }

    #[inline(always)]
    pub fn has_stencil(&self) -> bool {
        self.stencil.is_some()
    }

    /// What is done about depth before the shader.
    #[inline(always)]
    pub fn early_depth(&self) -> DepthTest {
        self.early_depth
    }

    /// Runs the tests that come before the shader on one sample of a block, and says which fragments
    /// go on. A tile's `keys` take the place of the depth buffer.
    #[inline(always)]
    pub fn apply_early<L: Lanes>(
        &self,
        buffers: &mut SampleBuffers<'_>,
        keys: Option<&mut TileWords>,
        candidates: Candidates<L>,
    ) -> Mask<L> {
        let stencil = self.stencil.filter(|_| !self.are_late);
        apply(stencil, self.early_depth, buffers, keys, candidates)
    }

    /// Tests shaded fragments, takes the samples that fail out of their coverage masks, and counts
    /// the others.
    #[inline(always)]
    pub fn apply_late<L: Lanes>(
        &self,
        queue: &mut Queue,
        mut visibility: Option<&mut VisibilityBuffer>,
        target: &mut AnyTarget<'_>,
    ) -> u64 {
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
                    let keys =
                        visibility.as_deref_mut().map(|tile| tile.samples[sample].keys_mut());
                    let candidates = Candidates { block, live, depth, is_front };
                    let live = apply(self.stencil, self.depth, buffers, keys, candidates);
                    after |= live.select_int(1 << sample, 0);
                    passed += u64::from(live.bits().count_ones());
                }
                after.store_in(&mut queue.coverage, at);
            }
            passed
        })
    }
}

#[inline(always)]
fn apply<L: Lanes>(
    stencil: Option<&[Stencil; 2]>,
    test: DepthTest,
    buffers: &mut SampleBuffers<'_>,
    keys: Option<&mut TileWords>,
    candidates @ Candidates { block, live, depth, is_front }: Candidates<L>,
) -> Mask<L> {
    let depths = &mut keys.map_or(Depths::Target(&mut buffers.depth), Depths::Tile);
    match stencil {
        None => test.apply(depths, block, live, depth),
        Some([front, back]) => {
            let face = if is_front { front } else { back };
            face.apply(&mut buffers.stencil, test, depths, candidates)
        }
    }
}

/// The depth of one sample.
enum Depths<'a, 't> {
    Tile(&'a mut TileWords),
    Target(&'a mut AnyPixels<'t>),
}

impl Blocks for Depths<'_, '_> {
    #[inline(always)]
    fn load<L: Lanes>(&mut self, block: Block) -> Int<L> {
        match self {
            Self::Tile(keys) => Int::load_from(keys, offset_of(block)),
            Self::Target(buffer) => buffer.load(block),
        }
    }

    #[inline(always)]
    fn store<L: Lanes>(&mut self, block: Block, words: Int<L>) {
        match self {
            Self::Tile(keys) => words.store_in(keys, offset_of(block)),
            Self::Target(buffer) => buffer.store(block, words),
        }
    }
}
