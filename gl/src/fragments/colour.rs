//! The alpha test, blending, logic operations and the colour buffer's masks (sections 4.1 and 4.2).

use rastrum_core::lanes::Lanes;
use rastrum_core::math::Rgba;
use rastrum_core::{Blend, BlendEquation, BlendFactor, BlendOperation, LogicOperation};

use super::tests::compare;
use crate::error::{Error, Result, numbered};
use crate::{Context, gl};

#[derive(Clone, Copy)]
pub struct ColourBuffer {
    pub alpha_function: u32,
    pub alpha_reference: f32,
    /// The source and the destination of colours, and then of alphas.
    pub factors: [u32; 4],
    /// Of colours and of alphas.
    pub equations: [u32; 2],
    pub constant: Rgba,
    pub logic_operation: u32,
    pub draw_buffer: u32,
    pub mask: [bool; 4],
    pub clear: Rgba,
    /// These two count only in colour-index mode.
    pub index_mask: u32,
    pub clear_index: f32,
}

impl Default for ColourBuffer {
    fn default() -> Self {
        Self {
            alpha_function: gl::ALWAYS,
            alpha_reference: 0.0,
            factors: [gl::ONE, gl::ZERO, gl::ONE, gl::ZERO],
            equations: [gl::FUNC_ADD; 2],
            constant: Rgba::all(0.0),
            logic_operation: gl::COPY,
            draw_buffer: gl::FRONT,
            mask: [true; 4],
            clear: Rgba::all(0.0),
            index_mask: u32::MAX,
            clear_index: 0.0,
        }
    }
}

fn factor(name: u32) -> Result<BlendFactor> {
    Ok(match name {
        gl::ZERO => BlendFactor::Zero,
        gl::ONE => BlendFactor::One,
        gl::SRC_COLOR => BlendFactor::SourceColour,
        gl::ONE_MINUS_SRC_COLOR => BlendFactor::OneMinusSourceColour,
        gl::DST_COLOR => BlendFactor::DestinationColour,
        gl::ONE_MINUS_DST_COLOR => BlendFactor::OneMinusDestinationColour,
        gl::SRC_ALPHA => BlendFactor::SourceAlpha,
        gl::ONE_MINUS_SRC_ALPHA => BlendFactor::OneMinusSourceAlpha,
        gl::DST_ALPHA => BlendFactor::DestinationAlpha,
        gl::ONE_MINUS_DST_ALPHA => BlendFactor::OneMinusDestinationAlpha,
        gl::CONSTANT_COLOR => BlendFactor::ConstantColour,
        gl::ONE_MINUS_CONSTANT_COLOR => BlendFactor::OneMinusConstantColour,
        gl::CONSTANT_ALPHA => BlendFactor::ConstantAlpha,
        gl::ONE_MINUS_CONSTANT_ALPHA => BlendFactor::OneMinusConstantAlpha,
        gl::SRC_ALPHA_SATURATE => BlendFactor::SourceAlphaSaturate,
        _ => return Err(Error::InvalidEnum),
    })
}

/// None for the equation of `EXT_blend_logic_op`.
fn operation(name: u32) -> Result<Option<BlendOperation>> {
    Ok(Some(match name {
        gl::FUNC_ADD => BlendOperation::Add,
        gl::FUNC_SUBTRACT => BlendOperation::Subtract,
        gl::FUNC_REVERSE_SUBTRACT => BlendOperation::ReverseSubtract,
        gl::MIN => BlendOperation::Min,
        gl::MAX => BlendOperation::Max,
        gl::LOGIC_OP => return Ok(None),
        _ => return Err(Error::InvalidEnum),
    }))
}

impl ColourBuffer {
    pub fn written(&self) -> [bool; 4] {
        if self.draw_buffer == gl::NONE { [false; 4] } else { self.mask }
    }

    /// None if it would change nothing.
    pub fn blend(&self) -> Result<Option<Blend>> {
        let equation = |at: usize| {
            let operation = operation(self.equations[at])?.ok_or(Error::InvalidEnum)?;
            Ok::<_, Error>(BlendEquation::new(
                factor(self.factors[2 * at])?,
                operation,
                factor(self.factors[2 * at + 1])?,
            ))
        };
        let blend = Blend::separate(equation(0)?, equation(1)?);
        Ok((blend != Blend::new(BlendFactor::One, BlendFactor::Zero))
            .then_some(blend.with_constant(self.constant)))
    }

    pub fn logic(&self) -> Result<LogicOperation> {
        use LogicOperation::*;
        let all = [
            Clear,
            And,
            AndReverse,
            Copy,
            AndInverted,
            Keep,
            Xor,
            Or,
            Nor,
            Equivalent,
            Invert,
            OrReverse,
            CopyInverted,
            OrInverted,
            Nand,
            Set,
        ];
        Ok(all[numbered(self.logic_operation, gl::CLEAR, all.len())?])
    }
}

/// There is one colour buffer, which serves as the front and the back.
pub fn check_buffer(name: u32) -> Result {
    match name {
        gl::FRONT | gl::BACK | gl::LEFT | gl::FRONT_LEFT | gl::BACK_LEFT | gl::FRONT_AND_BACK => {
            Ok(())
        }
        gl::RIGHT | gl::FRONT_RIGHT | gl::BACK_RIGHT | gl::AUX0..=gl::AUX3 => {
            Err(Error::InvalidOperation)
        }
        _ => Err(Error::InvalidEnum),
    }
}

impl Context {
    pub(crate) fn alpha_func(&mut self, function: u32, reference: f32) -> Result {
        compare(function)?;
        (self.state.colour.alpha_function, self.state.colour.alpha_reference) =
            (function, reference.saturate());
        Ok(())
    }

    pub(crate) fn blend_func(&mut self, source: u32, destination: u32) -> Result {
        self.blend_func_separate(source, destination, source, destination)
    }

    pub(crate) fn blend_func_separate(
        &mut self,
        source: u32,
        destination: u32,
        source_alpha: u32,
        destination_alpha: u32,
    ) -> Result {
        let factors = [source, destination, source_alpha, destination_alpha];
        factors.iter().try_for_each(|&name| factor(name).map(drop))?;
        Error::InvalidEnum
            .unless(![destination, destination_alpha].contains(&gl::SRC_ALPHA_SATURATE))?;
        self.state.colour.factors = factors;
        Ok(())
    }

    pub(crate) fn blend_equation(&mut self, equation: u32) -> Result {
        operation(equation)?;
        self.state.colour.equations = [equation; 2];
        Ok(())
    }

    pub(crate) fn blend_equation_separate(&mut self, colour: u32, alpha: u32) -> Result {
        ColourBuffer { equations: [colour, alpha], ..self.state.colour }.blend()?;
        self.state.colour.equations = [colour, alpha];
        Ok(())
    }

    pub(crate) fn blend_color(&mut self, r: f32, g: f32, b: f32, a: f32) -> Result {
        self.state.colour.constant = Rgba::new(r, g, b, a).saturate();
        Ok(())
    }

    pub(crate) fn logic_op(&mut self, logic_operation: u32) -> Result {
        ColourBuffer { logic_operation, ..self.state.colour }.logic()?;
        self.state.colour.logic_operation = logic_operation;
        Ok(())
    }

    pub(crate) fn draw_buffer(&mut self, buffer: u32) -> Result {
        if buffer != gl::NONE {
            check_buffer(buffer)?;
        }
        self.state.colour.draw_buffer = buffer;
        Ok(())
    }

    pub(crate) fn color_mask(&mut self, r: bool, g: bool, b: bool, a: bool) -> Result {
        self.state.colour.mask = [r, g, b, a];
        Ok(())
    }

    pub(crate) fn clear_color(&mut self, r: f32, g: f32, b: f32, a: f32) -> Result {
        self.state.colour.clear = Rgba::new(r, g, b, a).saturate();
        Ok(())
    }

    pub(crate) fn index_mask(&mut self, mask: u32) -> Result {
        self.state.colour.index_mask = mask;
        Ok(())
    }

    pub(crate) fn clear_index(&mut self, index: f32) -> Result {
        self.state.colour.clear_index = index;
        Ok(())
    }
}
