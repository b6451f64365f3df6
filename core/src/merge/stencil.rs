//! The stencil test, around the depth test.

use super::{Candidates, DepthTest};
use crate::format::Stencil8;
use crate::lanes::{Int, Lanes, Mask};
use crate::out_of_line;
use crate::state::{Stencil, StencilOperation};
use crate::target::{Blocks, Buffer};

impl Stencil {
    #[inline(always)]
    pub(crate) fn apply<L: Lanes>(
        &self,
        stencil: &mut Buffer<'_, Stencil8>,
        depth_test: DepthTest,
        depths: &mut impl Blocks,
        Candidates { block, live, depth, .. }: Candidates<L>,
    ) -> Mask<L> {
        out_of_line!(L, || {
            let stored = stencil.load::<L>(block);
            let reference = Int::splat((self.reference & self.read_mask).into());
            let admitted =
                live & self.compare.passes(reference, stored & i32::from(self.read_mask));
            let passed = depth_test.apply(depths, block, admitted, depth);
            let failed = admitted
                .select_int(self.result(self.depth_fail, stored), self.result(self.fail, stored));
            let changed = passed.select_int(self.result(self.pass, stored), failed) ^ stored;
            stencil.store(block, stored ^ changed & live.select_int(i32::from(self.write_mask), 0));
            passed
        })
    }

    /// Only the low byte counts.
    #[inline(always)]
    fn result<L: Lanes>(&self, operation: StencilOperation, stored: Int<L>) -> Int<L> {
        match operation {
            StencilOperation::Keep => stored,
            StencilOperation::Zero => Int::splat(0),
            StencilOperation::Replace => Int::splat(self.reference.into()),
            StencilOperation::Increment => (stored + 1).min(255),
            StencilOperation::Decrement => (stored - 1).max(0),
            StencilOperation::Invert => stored ^ -1,
            StencilOperation::IncrementWrap => stored + 1,
            StencilOperation::DecrementWrap => stored - 1,
        }
    }
}
