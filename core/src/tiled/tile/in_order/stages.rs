//! What follows the rasterizer: the shader, the tests that wait for it, and the output merger.

use super::fragment_tests::FragmentTests;
use crate::lanes::{Lanes, Scalar};
use crate::out_of_line;
use crate::state::State;
use crate::target::AnyTarget;
use crate::tiled::queue::Queue;
use crate::tiled::tile::output::{Arrangement, write_fragments};
use crate::tiled::tile::shading::Shading;
use crate::tiled::tile::visibility::VisibilityBuffer;

/// A run of one draw's triangles.
pub(crate) struct InOrder<'a, 't, S> {
    pub shading: Shading<'a, S>,
    pub ids: &'a [u32],
    /// Whether a query wants the number of samples that pass.
    pub is_counted: bool,
    pub queue: &'a mut Queue,
    /// Where the depth is if the target is a tile. No deferred draw may be pending in it.
    pub visibility: Option<&'a mut VisibilityBuffer>,
    pub target: &'a mut AnyTarget<'t>,
}

pub(super) struct FragmentStages<'a, 't, S> {
    pub run: InOrder<'a, 't, S>,
    pub state: &'a State,
    pub tests: FragmentTests<'a>,
    pub is_shaded: bool,
    pub passed: u64,
    outputs: usize,
}

impl<'a, 't, S: Scalar> FragmentStages<'a, 't, S> {
    pub fn new(run: InOrder<'a, 't, S>) -> Self {
        let (description, info) = (run.shading.program.describe(), &run.target.info);
        run.queue.len = 0;
        Self {
            state: description.state,
            tests: FragmentTests::new(&description, info),
            is_shaded: description.is_shaded(info),
            passed: 0,
            outputs: description.effects.colours,
            run,
        }
    }

    /// Whether a run with one sample needs nothing but a tile's depth, the shader and the merger.
    #[inline(always)]
    pub fn is_usual(&self) -> bool {
        let InOrder { visibility, is_counted, .. } = &self.run;
        visibility.is_some() && !is_counted && self.is_shaded && !self.tests.has_stencil()
    }

    /// Counts a vector that has been put at the end of the queue, and makes room for the next.
    #[inline(always)]
    pub fn advance<L: Lanes<Scalar = S>>(&mut self) {
        self.run.queue.len += L::WIDTH;
        if Queue::is_full(self.run.queue.len) {
            self.flush::<L>();
        }
    }

    /// Shades the queue, and merges it into the target.
    #[inline(always)]
    pub fn flush<L: Lanes<Scalar = S>>(&mut self) {
        out_of_line!(L, move || {
            let InOrder { shading, queue, visibility, target, .. } = &mut self.run;
            if queue.len == 0 {
                return;
            }
            shading.shade::<L>(queue, target.info.samples);
            if self.tests.are_late {
                self.passed += self.tests.apply_late::<L>(queue, visibility.as_deref_mut(), target);
            }
            if self.state.colour_write != [false; 4] {
                let blocks = Arrangement { is_scattered: false, has_coverage: true };
                write_fragments::<L>(queue, blocks, self.state, self.outputs, target);
            }
            queue.len = 0;
        });
    }
}
