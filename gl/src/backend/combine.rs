//! From a fragment's colours and texels to its final colour (sections 3.8.13, 3.9 and 3.10).

use rastrum_core::lanes::Lanes;
use rastrum_core::math::{Rgba, Vec3, Vec4};
use rastrum_core::out_of_line;

use super::program::Program;
use crate::gl;
use crate::rasterization::fog::Fog;
use crate::rasterization::texture::Base;
use crate::rasterization::texture::environment::{Environment, Function};

#[derive(Clone, Copy, PartialEq)]
pub enum Combiner {
    /// The product of the texel and the previous colour, as nearly all draws have it.
    Modulate,
    /// For colour and for alpha. A source that is a texture is named by the number of its stage.
    Any([Function; 2], Rgba),
}

impl Combiner {
    /// `units` are those that have a stage.
    pub fn new(environment: &Environment, base: Base, own_unit: usize, units: &[usize]) -> Self {
        let mut functions = environment.functions(base);
        let is_product = |function: &Function, operand| {
            let sources = [function.sources[0], function.sources[1]];
            (function.operation, function.scale) == (gl::MODULATE, 1.0)
                && (sources == [gl::TEXTURE, gl::PREVIOUS]
                    || sources == [gl::PREVIOUS, gl::TEXTURE])
                && function.operands[..2].iter().all(|&own| own == operand || own == gl::SRC_COLOR)
        };
        if is_product(&functions[0], gl::SRC_COLOR) && is_product(&functions[1], gl::SRC_ALPHA) {
            return Self::Modulate;
        }
        let mut lacks_texture = false;
        for function in &mut functions {
            let arity = function.arity();
            for source in function.sources[..arity]
                .iter_mut()
                .filter(|own| !(gl::CONSTANT..=gl::PREVIOUS).contains(own))
            {
                let unit = if *source == gl::TEXTURE {
                    own_unit
                } else {
                    (*source - gl::TEXTURE0) as usize
                };
                let stage = units.iter().position(|&own| own == unit);
                (*source, lacks_texture) =
                    (stage.unwrap_or(0) as u32, lacks_texture || stage.is_none());
            }
        }
        if lacks_texture {
            functions = [Function {
                operation: gl::REPLACE,
                sources: [gl::PREVIOUS; 3],
                operands: [gl::SRC_COLOR; 3],
                scale: 1.0,
            }; 2];
        }
        Self::Any(functions, environment.constant)
    }
}

struct Inputs<'a, L> {
    primary: Rgba<L>,
    previous: Rgba<L>,
    texels: &'a [Rgba<L>],
}

rastrum_core::shader! {
    impl<L: Lanes<Scalar = f32>> Inputs<'_, L> {
        fn combine(&self, functions: &[Function; 2], constant: &Rgba) -> Rgba<L> {
            out_of_line!(L, move || {
                let colour = self.evaluate(&functions[0], constant);
                match functions[0].operation {
                    gl::DOT3_RGBA | gl::DOT3_RGBA_EXT => colour,
                    _ => Rgba { a: self.evaluate(&functions[1], constant).a, ..colour },
                }
                .saturate()
            })
        }

        fn evaluate(&self, function: &Function, constant: &Rgba) -> Rgba<L> {
            let first = self.argument(function, 0, constant);
            if function.operation == gl::REPLACE {
                return first * function.scale;
            }
            let second = self.argument(function, 1, constant);
            let result = match function.operation {
                gl::MODULATE => first * second,
                gl::ADD => first + second,
                gl::ADD_SIGNED => first + second - 0.5,
                gl::SUBTRACT => first - second,
                gl::INTERPOLATE => second + (first - second) * self.argument(function, 2, constant),
                _ => Rgba::all((first.rgb() - 0.5).dot(second.rgb() - 0.5) * 4.0),
            };
            // The older extension's products are not scaled.
            if matches!(function.operation, gl::DOT3_RGB_EXT | gl::DOT3_RGBA_EXT) { result } else { result * function.scale }
        }

        fn argument(&self, function: &Function, at: usize, constant: &Rgba) -> Rgba<L> {
            let source = match function.sources[at] {
                gl::CONSTANT => Rgba::splat(*constant),
                gl::PRIMARY_COLOR => self.primary,
                stage if (stage as usize) < self.texels.len() => self.texels[stage as usize],
                _ => self.previous,
            };
            match function.operands[at] {
                gl::SRC_COLOR => source,
                gl::ONE_MINUS_SRC_COLOR => source.one_minus(),
                gl::SRC_ALPHA => Rgba::all(source.a),
                _ => Rgba::all(source.a.one_minus()),
            }
        }
    }

    impl Program {
        /// Takes a texel for each stage, and perhaps more.
        pub(super) fn texture<L: Lanes<Scalar = f32>, const N: usize>(&self, primary: Rgba<L>, texels: &[Rgba<L>; N]) -> Rgba<L> {
            let mut previous = primary;
            for at in 0..N.min(self.stages.len()) {
                previous = match &self.stages[at].combiner {
                    Combiner::Modulate => previous * texels[at],
                    Combiner::Any(functions, constant) => {
                        // A few texels can stay in registers if only a copy's address is taken.
                        let texels = if const { N <= 2 } { &{ *texels } } else { texels };
                        Inputs { primary, previous, texels }.combine(functions, constant)
                    }
                };
            }
            previous
        }

        /// Takes the secondary colour, and the fog coordinate after it.
        pub(super) fn sum_and_fog<L: Lanes<Scalar = f32>>(&self, colour: Rgba<L>, later: Vec4<L>) -> Rgba<L> {
            let sum = colour.rgb() + later.xyz();
            let Some(Fog { mode, colour: fog, density, start, end, .. }) = self.fog else { return Rgba::from_rgb(sum, colour.a) };
            let distance = later.w.abs();
            let clearness = if mode == gl::LINEAR {
                (-distance + end) * if start == end { 1.0 } else { 1.0 / (end - start) }
            } else {
                let depth = distance * density;
                (-if mode == gl::EXP { depth } else { depth * depth }).exp()
            };
            Rgba::from_rgb(Vec3::splat(fog.rgb()).lerp(sum.saturate(), clearness.saturate()), colour.a)
        }
    }
}
