//! The depth test.

use crate::format::DepthStep;
use crate::lanes::{Lanes, Mask};
use crate::math::Block;
use crate::state::{Compare, State};
use crate::target::Blocks;

/// What a state asks of a target's depth buffer.
#[derive(Clone, Copy)]
pub(crate) struct DepthTest {
    pub compare: Compare,
    pub write: bool,
    pub format: DepthStep,
}

impl DepthTest {
    #[inline(always)]
    pub fn new(state: &State, has_depth: bool, format: DepthStep) -> Self {
        match state.depth_test {
            Some(compare) if has_depth => Self { compare, write: state.depth_write, format },
            _ => Self { compare: Compare::Always, write: false, format },
        }
    }

    /// A test that writes nothing, and that only those fragments fail which will fail this one, even
    /// after others have passed it.
    #[inline(always)]
    pub fn foreseen(self) -> Self {
        let holds = !self.write || self.compare.bounds_depth();
        Self { compare: if holds { self.compare } else { Compare::Always }, write: false, ..self }
    }

    /// Tests the `live` fragments of a block, stores those that pass, and says which they are.
    #[inline(always)]
    pub fn apply<L: Lanes>(
        self,
        buffer: &mut impl Blocks,
        block: Block,
        live: Mask<L>,
        depth: L,
    ) -> Mask<L> {
        if self.compare == Compare::Always && !self.write {
            return live;
        }
        let key = self.format.key(depth);
        let stored = buffer.load(block);
        // The usual tests are a third as long, and what comes next waits for them.
        let passed = live
            & match self.compare {
                Compare::Less if L::WIDTH > 1 => key.less(stored),
                Compare::Greater if L::WIDTH > 1 => key.greater(stored),
                compare => compare.passes(key, stored),
            };
        if self.write {
            buffer.store_where(block, passed, key);
        }
        passed
    }
}
