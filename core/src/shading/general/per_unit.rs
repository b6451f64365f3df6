//! A varying for each texture unit.

use crate::lanes::Lanes;
use crate::math::{Components, Layout, Vec4};

/// An array that is built with no loop. In a loop, a component's index is not a constant, and the
/// compiler spends minutes on the code that finds it among dozens of varyings.
#[derive(Clone, Copy)]
pub struct PerUnit<L, const UNITS: usize>(pub [Vec4<L>; UNITS]);

impl<L: Lanes, const UNITS: usize> Components<L> for PerUnit<L, UNITS> {
    type With<M: Lanes> = PerUnit<M, UNITS>;
    const LAYOUT: Layout = {
        assert!(UNITS <= 10, "there are at most ten texture units");
        <[Vec4<L>; UNITS] as Components<L>>::LAYOUT
    };

    #[inline(always)]
    fn component(&self, index: usize) -> L {
        self.0.component(index)
    }

    #[inline(always)]
    fn from_components(first: usize, component: &mut impl FnMut(usize) -> L) -> Self {
        let mut units = [Vec4::all(L::zero()); UNITS];
        macro_rules! fill {
            ($($unit:literal)*) => {$(
                if const { $unit < UNITS } && let Some(unit) = units.get_mut($unit) {
                    *unit = Vec4::from_components(first + 4 * $unit, component);
                }
            )*};
        }
        fill!(0 1 2 3 4 5 6 7 8 9);
        Self(units)
    }
}
