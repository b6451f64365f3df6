//! The depth test.

use crate::format::DepthFormat;
use crate::lanes::{Lanes, Mask};
use crate::math::Block;
use crate::state::{Compare, State};
use crate::target::Buffer;

/// What a state asks of a target's depth buffer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct DepthTest {
    pub compare: Compare,
    pub write: bool,
}

impl DepthTest {
    #[inline(always)]
    pub fn new<D: DepthFormat>(state: &State) -> Self {
        match state.depth_test {
            Some(compare) if D::PRESENT => Self { compare, write: state.depth_write },
            _ => Self { compare: Compare::Always, write: false },
        }
    }

    /// Tests the `live` fragments of a block, stores those that pass, and says which they are.
    #[inline(always)]
    pub fn apply<L: Lanes, D: DepthFormat>(
        self,
        buffer: &mut Buffer<'_, D>,
        block: Block,
        live: Mask<L>,
        depth: L,
    ) -> Mask<L> {
        if self.compare == Compare::Always && !self.write {
            return live;
        }
        let key = D::key(depth);
        let stored = buffer.load(block);
        // The usual test is a third as long, and what comes next waits for it.
        let is_less = L::WIDTH > 1 && self.compare == Compare::Less;
        let passed =
            live & if is_less { key.less(stored) } else { self.compare.passes(key, stored) };
        if self.write {
            buffer.store_where(block, passed, key);
        }
        passed
    }
}
