//! The tests and the writes for a queue of fragments that are drawn in order.

use super::drawable::Description;
use super::queue::Queue;
use crate::format::DepthFormat;
use crate::lanes::{Int, Lanes, Mask};
use crate::merge::{Candidates, DepthTest, test, write_colours, writes_colour};
use crate::out_of_line;
use crate::program::Effects;
use crate::state::{Blend, State};
use crate::target::{Colours, Place, Target};

/// The state of most draws that keep their order. Saying so drops the tests for all others.
const TRANSLUCENT: State = State::new().with_blend(Blend::ALPHA);

/// What a draw asks of its target, worked out once.
#[derive(Clone, Copy)]
pub(super) struct Merger<'a> {
    pub state: &'a State,
    pub tests_late: bool,
    effects: Effects,
    /// Unless there is a stencil test too.
    depth_alone: Option<DepthTest>,
    /// Whether, after the shader, it does just what [`TRANSLUCENT`] does.
    is_translucent: bool,
}

impl<'a> Merger<'a> {
    pub fn new<C: Colours, D: DepthFormat>(
        &Description { state, effects, .. }: &Description<'a, impl Sized>,
        has_stencil: bool,
    ) -> Self {
        let (tests_late, tests_stencil) =
            (effects.tests_late(state), has_stencil && state.stencil.is_some());
        let is_translucent = state.blend.is_some_and(|blend| blend.is_usual())
            && (state.colour_write, state.dither, tests_late) == ([true; 4], false, false)
            && effects.colours >= C::COUNT;
        let depth_alone = (!tests_stencil).then_some(DepthTest::new::<D>(state));
        Self { state, tests_late, effects, depth_alone, is_translucent }
    }

    pub fn tests_only_depth_early(&self) -> bool {
        self.depth_alone.is_some() && !self.tests_late
    }

    /// Runs the stencil and the depth test on one sample.
    #[inline(always)]
    pub fn test<L: Lanes, C: Colours, D: DepthFormat>(
        &self,
        target: &mut Target<'_, C, D>,
        sample: usize,
        candidates @ Candidates { block, live, depth, .. }: Candidates<L>,
    ) -> Mask<L> {
        target.with_sample(
            sample,
            #[inline(always)]
            |target| match self.depth_alone {
                Some(test) => test.apply(&mut target.depth, block, live, depth),
                None => out_of_line!(L, || test(target, self.state, candidates)),
            },
        )
    }

    /// Writes shaded fragments, and counts the samples that pass tests which had to wait for that.
    #[inline(always)]
    pub fn merge<L: Lanes, C: Colours, D: DepthFormat>(
        self,
        queue: &Queue,
        target: &mut Target<'_, C, D>,
    ) -> u64 {
        if L::WIDTH > 1 && self.is_translucent {
            out_of_line!(L, move || blend::<L, C, D>(queue, target));
            return 0;
        }
        out_of_line!(L, move || self.merge_any::<L, C, D>(queue, target))
    }

    #[inline(always)]
    fn merge_any<L: Lanes, C: Colours, D: DepthFormat>(
        &self,
        queue: &Queue,
        target: &mut Target<'_, C, D>,
    ) -> u64 {
        let (Self { state, effects, .. }, mut passed) = (*self, 0);
        for at in queue.vectors::<L>() {
            let (block, mut samples) = (queue.block(at), Int::<L>::load_wrapping(&queue.live, at));
            if let Some(alpha_test) = effects.alpha_test(state) {
                samples = alpha_test.passes(queue.colour::<L>(0, at).a).select_int(samples, 0);
            }
            for sample in 0..C::SAMPLES {
                let mut live = (samples & 1 << sample).greater(0);
                if self.tests_late {
                    let depths = &queue.depths[if effects.writes_depth { 0 } else { sample }];
                    let depth = L::from_bits(Int::load_wrapping(depths, at));
                    let is_front = queue.is_front[at % queue.is_front.len()];
                    live = self.test(target, sample, Candidates { block, live, depth, is_front });
                    passed += u64::from(live.bits().count_ones());
                }
                if writes_colour::<C>(state) && live.any() {
                    let place =
                        if live.all() { Place::Whole(block) } else { Place::Part(block, live) };
                    write(target, state, (sample, place), effects.colours, (queue, at));
                }
            }
        }
        passed
    }
}

#[inline(always)]
fn blend<L: Lanes, C: Colours, D: DepthFormat>(queue: &Queue, target: &mut Target<'_, C, D>) {
    for at in queue.vectors::<L>() {
        let samples = Int::<L>::load_wrapping(&queue.live, at);
        for sample in 0..C::SAMPLES {
            // The old pixels are read anyway, so a whole block has nothing to save.
            let place = Place::Part(queue.block(at), (samples & 1 << sample).greater(0));
            write(target, &TRANSLUCENT, (sample, place), C::COUNT, (queue, at));
        }
    }
}

#[inline(always)]
fn write<L: Lanes, C: Colours, D: DepthFormat>(
    target: &mut Target<'_, C, D>,
    state: &State,
    (sample, place): (usize, Place<L>),
    colours: usize,
    (queue, at): (&Queue, usize),
) {
    target.with_sample(
        sample,
        #[inline(always)]
        |target| {
            write_colours(
                target,
                state,
                place,
                colours,
                #[inline(always)]
                |index| queue.colour(index, at),
            );
        },
    );
}
