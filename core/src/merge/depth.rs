//! The depth test.

use crate::format::DepthFormat;
use crate::lanes::{Int, Lanes, Mask};
use crate::target::Block;
use crate::{Buffer, Compare, State};

impl Compare {
    /// Has no branch on `self`, and folds to one comparison where that is a constant.
    #[inline(always)]
    pub(crate) fn passes<L: Lanes>(self, new: Int<L>, stored: Int<L>) -> Mask<L> {
        let verdict = |outcome: Self| -i32::from(self as u8 & outcome as u8 != 0);
        let not_less = new.greater(stored).select_int(verdict(Self::Greater), verdict(Self::Equal));
        new.less(stored).select_int(verdict(Self::Less), not_less).less(0)
    }
}

/// Clamps a shader's or a caller's depth, and gives it the form that triangles' depths have.
#[inline(always)]
pub(crate) fn to_depth<L: Lanes>(depth: L) -> L {
    let depth = depth.saturate();
    if L::FIXED { L::from_bits((depth.to_bits() << 14).min((1 << 30) - 1)) } else { depth }
}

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
