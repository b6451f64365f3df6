//! Draws whose alpha is known to be one.
//!
//! Many programs leave blending or the alpha test on for all that they draw. Where neither can
//! change anything, the core may shade only the fragments that are seen.

use rastrum_core::{Blend, BlendEquation, BlendFactor, Compare, State};

use super::combine::Combiner;
use super::program::Program;
use crate::gl;
use crate::rasterization::texture::Function;

impl Program {
    /// Whether every fragment's alpha is one, given whether that of the primary colour is.
    pub(super) fn is_opaque(&self, primary: bool) -> bool {
        self.stages.iter().fold(primary, |previous, stage| {
            let Combiner::Any([colour, alpha], constant) = &stage.combiner else {
                return previous && stage.is_opaque;
            };
            let is_one = |source| match source {
                gl::CONSTANT => constant.a == 1.0,
                gl::PRIMARY_COLOR => primary,
                gl::PREVIOUS => previous,
                number => self.stages[number as usize].is_opaque,
            };
            !matches!(colour.operation, gl::DOT3_RGBA | gl::DOT3_RGBA_EXT)
                && keeps_one(alpha)
                && alpha.sources[..alpha.arity()].iter().all(|&source| is_one(source))
        })
    }
}

/// Whether it gives one if all its sources are one.
fn keeps_one(function: &Function) -> bool {
    matches!(function.operation, gl::REPLACE | gl::MODULATE | gl::ADD | gl::INTERPOLATE)
        && function.operands[..function.arity()]
            .iter()
            .all(|&operand| matches!(operand, gl::SRC_COLOR | gl::SRC_ALPHA))
}

/// Takes out of a state what has no effect on fragments whose alpha is one.
pub(super) fn simplify_for_opaque(state: &mut State) {
    let factor = |factor| match factor {
        BlendFactor::SourceAlpha => BlendFactor::One,
        BlendFactor::OneMinusSourceAlpha => BlendFactor::Zero,
        other => other,
    };
    let replaces = |BlendEquation { source, operation, destination, .. }| {
        BlendEquation::new(factor(source), operation, factor(destination))
            == Blend::new(BlendFactor::One, BlendFactor::Zero).colour
    };
    state.blend.take_if(|blend| replaces(blend.colour) && replaces(blend.alpha));
    // Alphas are compared as bytes.
    state.alpha_test.take_if(|test| match test.compare {
        Compare::Greater | Compare::NotEqual => test.reference <= 254.0 / 255.0,
        Compare::GreaterEqual => true,
        _ => false,
    });
}
