//! One fragment's way through the tests, the shader and the output merger.

use super::rgb565::write_rgb565;
use crate::format::{DepthFormat, to_depth};
use crate::lanes::Scalar;
use crate::math::Rgba;
use crate::merge::{Candidates, test, write_colours, writes_colour};
use crate::program::Output;
use crate::state::State;
use crate::target::{Colours, Place, Target};

/// Tests, shades and merges one fragment, and says whether it passed. The depth test comes before
/// the shader, unless that can discard the fragment or move its depth.
#[inline(always)]
pub(super) fn draw_fragment<S: Scalar, C: Colours, D: DepthFormat, O: Output<S>>(
    target: &mut Target<'_, C, D>,
    state: &State,
    mut candidate: Candidates<S>,
    alpha_to_one: bool,
    shader: impl FnOnce() -> O,
) -> bool {
    let (tests_late, pixel) = (O::EFFECTS.tests_late(state), candidate.block);
    if !tests_late && !test(target, state, candidate).any() {
        return false;
    }
    let output = shader();
    let colour = |index| {
        let colour = output.colour(index);
        if alpha_to_one { Rgba::opaque(colour.rgb()) } else { colour }
    };
    if tests_late {
        candidate.depth = output.depth().map_or(candidate.depth, to_depth);
        candidate.live = output.kept();
        if let Some(alpha_test) = O::EFFECTS.alpha_test(state) {
            candidate.live &= alpha_test.passes(colour(0).a);
        }
        if !test(target, state, candidate).any() {
            return false;
        }
    }
    let is_written = |word| write_rgb565(&mut target.colours, state, pixel, word);
    if writes_colour::<C>(state) && !output.rgb565().is_some_and(is_written) {
        write_colours(target, state, Place::Whole(pixel), O::EFFECTS.colours, colour);
    }
    true
}
