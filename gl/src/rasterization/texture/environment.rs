//! Texture environments (section 3.8.13).

use rastrum_core::math::Rgba;

use super::Base;
use crate::api::{Parameters, Sink};
use crate::error::{Error, Result, numbered, one_of};
use crate::limits::UNITS;
use crate::{Context, gl};

const MODES: [u32; 6] = [gl::MODULATE, gl::REPLACE, gl::DECAL, gl::BLEND, gl::ADD, gl::COMBINE];
const OPERATIONS: [u32; 8] = [
    gl::REPLACE,
    gl::MODULATE,
    gl::ADD,
    gl::ADD_SIGNED,
    gl::INTERPOLATE,
    gl::SUBTRACT,
    gl::DOT3_RGB,
    gl::DOT3_RGBA,
];
const OPERANDS: [u32; 4] =
    [gl::SRC_ALPHA, gl::ONE_MINUS_SRC_ALPHA, gl::SRC_COLOR, gl::ONE_MINUS_SRC_COLOR];

/// A combiner of colours, or of alphas.
#[derive(Clone, Copy, PartialEq)]
pub struct Function {
    pub operation: u32,
    pub sources: [u32; 3],
    pub operands: [u32; 3],
    pub scale: f32,
}

impl Function {
    /// The arguments that its operation reads.
    pub fn arity(&self) -> usize {
        match self.operation {
            gl::REPLACE => 1,
            gl::INTERPOLATE => 3,
            _ => 2,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Environment {
    mode: u32,
    pub constant: Rgba,
    pub lod_bias: f32,
    /// For colour and for alpha.
    functions: [Function; 2],
}

impl Default for Environment {
    fn default() -> Self {
        let sources = [gl::TEXTURE, gl::PREVIOUS, gl::CONSTANT];
        let function = |operand| Function {
            operation: gl::MODULATE,
            sources,
            operands: [operand, operand, gl::SRC_ALPHA],
            scale: 1.0,
        };
        Self {
            mode: gl::MODULATE,
            constant: Rgba::all(0.0),
            lod_bias: 0.0,
            functions: [gl::SRC_COLOR, gl::SRC_ALPHA].map(function),
        }
    }
}

impl Environment {
    /// The combiners that do what its mode does to a texture of this format (tables 3.22 and 3.23).
    pub fn functions(&self, base: Base) -> [Function; 2] {
        let plain = |operation, sources| Function {
            operation,
            sources,
            operands: [gl::SRC_COLOR; 3],
            scale: 1.0,
        };
        let of_both = |operation| plain(operation, [gl::TEXTURE, gl::PREVIOUS, gl::CONSTANT]);
        let (previous, blend) = (
            plain(gl::REPLACE, [gl::PREVIOUS; 3]),
            plain(gl::INTERPOLATE, [gl::CONSTANT, gl::PREVIOUS, gl::TEXTURE]),
        );
        let [colour, alpha] = match self.mode {
            gl::COMBINE => return self.functions,
            gl::REPLACE => [
                of_both(gl::REPLACE),
                if base.has_alpha() { of_both(gl::REPLACE) } else { previous },
            ],
            gl::DECAL if matches!(base, Base::Rgb | Base::Rgba) => {
                let operands = [gl::SRC_COLOR, gl::SRC_COLOR, gl::SRC_ALPHA];
                [
                    Function {
                        operands,
                        ..plain(gl::INTERPOLATE, [gl::TEXTURE, gl::PREVIOUS, gl::TEXTURE])
                    },
                    previous,
                ]
            }
            gl::DECAL => [previous; 2],
            gl::BLEND if base == Base::Intensity => [blend; 2],
            gl::BLEND => [blend, of_both(gl::MODULATE)],
            gl::ADD if base == Base::Intensity => [of_both(gl::ADD); 2],
            mode => [of_both(mode), of_both(gl::MODULATE)],
        };
        [if base.has_colour() { colour } else { previous }, alpha]
    }
}

/// For a name in a run such as `GL_SRC0_RGB`: whether it is of alpha, and its argument.
fn argument(name: u32, first: u32) -> Option<(usize, usize)> {
    let number = name.wrapping_sub(first) as usize;
    (number < 16 && number % 8 < 3).then_some((number / 8, number % 8))
}

impl Context {
    pub(crate) fn tex_env_len(name: u32) -> usize {
        if name == gl::TEXTURE_ENV_COLOR { 4 } else { 1 }
    }

    pub(crate) fn tex_env(&mut self, target: u32, name: u32, values: Parameters) -> Result {
        let unit = self.state.texturing.unit_mut();
        let (own, value) = (&mut unit.environment, values.name());
        match (target, name, argument(name, gl::SRC0_RGB), argument(name, gl::OPERAND0_RGB)) {
            (gl::TEXTURE_FILTER_CONTROL, gl::TEXTURE_LOD_BIAS, ..) => own.lod_bias = values.float(),
            (gl::POINT_SPRITE_ARB, gl::COORD_REPLACE_ARB, ..) => {
                unit.replaces_coordinates = values.within(0.0..=1.0)? != 0.0
            }
            _ if target != gl::TEXTURE_ENV => return Err(Error::InvalidEnum),
            (_, gl::TEXTURE_ENV_MODE, ..) => own.mode = one_of(value, &MODES)?,
            (_, gl::TEXTURE_ENV_COLOR, ..) => own.constant = values.colour()?.saturate(),
            (_, gl::COMBINE_RGB, ..) if matches!(value, gl::DOT3_RGB_EXT | gl::DOT3_RGBA_EXT) => {
                own.functions[0].operation = value
            }
            (_, gl::COMBINE_RGB, ..) => own.functions[0].operation = one_of(value, &OPERATIONS)?,
            (_, gl::COMBINE_ALPHA, ..) => {
                own.functions[1].operation = one_of(value, &OPERATIONS[..6])?
            }
            (_, gl::RGB_SCALE | gl::ALPHA_SCALE, ..) => {
                Error::InvalidValue.unless([1.0, 2.0, 4.0].contains(&values.float()))?;
                own.functions[usize::from(name == gl::ALPHA_SCALE)].scale = values.float();
            }
            (.., Some((function, at)), _) => {
                numbered(value, gl::TEXTURE0, UNITS).map(drop).or(one_of(
                    value,
                    &[gl::TEXTURE, gl::CONSTANT, gl::PRIMARY_COLOR, gl::PREVIOUS],
                )
                .map(drop))?;
                own.functions[function].sources[at] = value;
            }
            (.., Some((function, at))) => {
                own.functions[function].operands[at] = one_of(value, &OPERANDS[..[4, 2][function]])?
            }
            _ => return Err(Error::InvalidEnum),
        }
        Ok(())
    }

    pub(crate) fn get_tex_env(&mut self, target: u32, name: u32, out: Sink) -> Result {
        let unit = self.state.texturing.unit();
        let own = &unit.environment;
        match (target, name, argument(name, gl::SRC0_RGB), argument(name, gl::OPERAND0_RGB)) {
            (gl::TEXTURE_FILTER_CONTROL, gl::TEXTURE_LOD_BIAS, ..) => out.floats(&[own.lod_bias]),
            (gl::POINT_SPRITE_ARB, gl::COORD_REPLACE_ARB, ..) => {
                out.integer(unit.replaces_coordinates)
            }
            _ if target != gl::TEXTURE_ENV => Err(Error::InvalidEnum),
            (_, gl::TEXTURE_ENV_MODE, ..) => out.integer(own.mode),
            (_, gl::TEXTURE_ENV_COLOR, ..) => out.fractions(&own.constant.to_array()),
            (_, gl::COMBINE_RGB | gl::COMBINE_ALPHA, ..) => {
                out.integer(own.functions[usize::from(name == gl::COMBINE_ALPHA)].operation)
            }
            (_, gl::RGB_SCALE | gl::ALPHA_SCALE, ..) => {
                out.floats(&[own.functions[usize::from(name == gl::ALPHA_SCALE)].scale])
            }
            (.., Some((function, at)), _) => out.integer(own.functions[function].sources[at]),
            (.., Some((function, at))) => out.integer(own.functions[function].operands[at]),
            _ => Err(Error::InvalidEnum),
        }
    }
}
