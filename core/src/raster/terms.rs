//! The three numbers that stand for a varying across a triangle.

use super::plane::{Gradients, from_raw, raw};
use super::shallow;
use crate::lanes::Lanes;
use crate::math::{Components, build};

/// The extra fraction bits of a fixed-point screen-linear plane, whose error grows with each pixel.
const LINEAR_BITS: u32 = 4;

/// Whether all varyings are smooth floats. Asking this first spares the compiler the other cases,
/// which it would otherwise copy for each component.
pub(super) const fn is_plain<L: Lanes, V: Components<L>>() -> bool {
    !L::FIXED && V::LAYOUT.is_all_smooth()
}

/// One of an interpolator's terms.
#[inline(always)]
pub(super) fn terms<L: Lanes, V: Components<L>, const TERM: usize>(
    gradients: &Gradients<L>,
    [a, b, c]: [&V; 3],
    shallow_inverses: Option<[L; 3]>,
) -> V {
    build(
        #[inline(always)]
        |index| {
            let [a, b, c] = [a.component(index), b.component(index), c.component(index)];
            let plane = if const { is_plain::<L, V>() } {
                return [a, b - a, c - a][TERM];
            } else if V::LAYOUT.is_prescaled(index) {
                gradients.plane([a, b, c])
            } else if V::LAYOUT.is_screen_linear(index) {
                gradients.plane([widen(a), widen(b), widen(c)])
            } else if V::LAYOUT.is_smooth(index)
                && let Some([_, second, third]) = shallow_inverses
            {
                let over_w = |value: L, inverse: L| {
                    from_raw(shallow::over_w(raw(value).wrapping_sub(raw(a)), raw(inverse)))
                };
                gradients.plane([L::zero(), over_w(b, second), over_w(c, third)])
            } else {
                return [a, b - a, c - a][TERM];
            };
            [plane.at_anchor, plane.per_x, plane.per_y][TERM]
        },
    )
}

#[inline(always)]
fn widen<L: Lanes>(value: L) -> L {
    const LIMIT: i32 = 1 << (30 - LINEAR_BITS);
    if L::FIXED {
        L::from_bits(value.to_bits().max(-LIMIT).min(LIMIT - 1) << LINEAR_BITS)
    } else {
        value
    }
}

#[inline(always)]
pub(super) fn narrow<L: Lanes, V: Components<L>>(index: usize, value: L) -> L {
    if L::FIXED && !V::LAYOUT.is_prescaled(index) {
        L::from_bits(value.to_bits() >> LINEAR_BITS)
    } else {
        value
    }
}
