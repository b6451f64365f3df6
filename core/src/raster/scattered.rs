//! Interpolating where every lane has a triangle of its own.

use super::plane::Gradients;
use super::{Fragment, Interpolator};
use crate::geometry::Triangle;
use crate::lanes::{Int, Lanes};
use crate::math::{Components, Layout, build, for_each_four};

/// The fragments that an [`Interpolator`] would give, for floats.
///
/// `fours` gives each corner's four components from an index on. They are used up at once, since
/// holding all of them would overflow the registers.
#[inline(always)]
pub(crate) fn interpolate_scattered<L: Lanes, V: Components<L>>(
    triangle: &Triangle<L>,
    pixels: [Int<L>; 2],
    mut fours: impl FnMut(usize) -> [[Int<L>; 4]; 3],
) -> Fragment<L, V> {
    let bare = Interpolator::new(triangle, &[(); 3]);
    let Fragment { position, front_facing, .. } = bare.at(pixels);
    let offset = bare.depth.offset(pixels);
    let weights = bare.float_weights(offset, bare.denominator.at(offset));
    let mixer = Mixer { gradients: Gradients::new(triangle), offset, weights };
    let mut mixed = [[L::zero(); 3]; Layout::MAX_COUNT];
    for_each_four::<L, V>(
        #[inline(always)]
        |first| {
            let fours = fours(first);
            mixed[first] = mixer.mix::<V, 0>(first, &fours);
            mixed[first + 1] = mixer.mix::<V, 1>(first, &fours);
            mixed[first + 2] = mixer.mix::<V, 2>(first, &fours);
            mixed[first + 3] = mixer.mix::<V, 3>(first, &fours);
        },
    );
    let (varyings, ddx, ddy) = (column(&mixed, 0), column(&mixed, 1), column(&mixed, 2));
    Fragment { varyings, ddx, ddy, position, front_facing }
}

struct Mixer<L: Lanes> {
    gradients: Gradients<L>,
    offset: [L; 2],
    weights: [[L; 2]; 3],
}

impl<L: Lanes> Mixer<L> {
    /// The value of a four's component `I`, its change with `x`, and its change with `y`.
    #[inline(always)]
    fn mix<V: Components<L>, const I: usize>(&self, first: usize, at: &[[Int<L>; 4]; 3]) -> [L; 3] {
        let [a, b, c] = [L::from_bits(at[0][I]), L::from_bits(at[1][I]), L::from_bits(at[2][I])];
        if const { !V::LAYOUT.is_all_smooth() } {
            if V::LAYOUT.is_flat(first + I) {
                return [a, L::zero(), L::zero()];
            }
            if V::LAYOUT.is_screen_linear(first + I) {
                let plane = self.gradients.plane([a, b, c]);
                return [plane.at(self.offset), plane.per_x, plane.per_y];
            }
        }
        let (rises, [here, per_x, per_y]) = ([b - a, c - a], self.weights);
        [a + L::dot(rises, here), L::dot(rises, per_x), L::dot(rises, per_y)]
    }
}

#[inline(always)]
fn column<L: Lanes, V: Components<L>>(mixed: &[[L; 3]; Layout::MAX_COUNT], which: usize) -> V {
    build(
        #[inline(always)]
        |index| mixed[index][which],
    )
}
