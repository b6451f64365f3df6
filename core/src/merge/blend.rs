//! Mixing a fragment's colour with the stored one.

use crate::lanes::Lanes;
use crate::math::{Rgba, Vec3};
use crate::out_of_line;
use crate::state::{Blend, BlendEquation, BlendFactor, BlendOperation};

impl Blend {
    /// Whether it does what [`ALPHA`](Self::ALPHA) does.
    #[inline(always)]
    pub(crate) fn is_usual(&self) -> bool {
        (self.colour, self.alpha) == (Self::ALPHA.colour, Self::ALPHA.alpha)
    }

    /// `clamps` says that the buffer is UNORM, and so takes all inputs within 0..=1.
    #[inline(always)]
    pub(super) fn apply<L: Lanes>(
        &self,
        source: Rgba<L>,
        destination: Rgba<L>,
        clamps: bool,
    ) -> Rgba<L> {
        let source = if clamps { source.saturate() } else { source };
        // The usual blend has nothing left to decide.
        if L::WIDTH > 1 && self.is_usual() {
            return Inputs { source, destination, constant: source }.mixed(&Self::ALPHA);
        }
        out_of_line!(L, || {
            let Rgba { r, g, b, a } = self.constant;
            let constant = Rgba::literal(r, g, b, a);
            let constant = if clamps { constant.saturate() } else { constant };
            Inputs { source, destination, constant }.mixed(self)
        })
    }
}

#[derive(Clone, Copy)]
struct Inputs<L> {
    source: Rgba<L>,
    destination: Rgba<L>,
    constant: Rgba<L>,
}

impl<L: Lanes> Inputs<L> {
    #[inline(always)]
    fn mixed(&self, blend: &Blend) -> Rgba<L> {
        Rgba { a: self.solve(blend.alpha).a, ..self.solve(blend.colour) }
    }

    #[inline(always)]
    fn solve(&self, equation: BlendEquation) -> Rgba<L> {
        let source = self.source * self.factor(equation.source);
        let destination = self.destination * self.factor(equation.destination);
        match equation.operation {
            BlendOperation::Add => source + destination,
            BlendOperation::Subtract => source - destination,
            BlendOperation::ReverseSubtract => destination - source,
            BlendOperation::Min => self.source.min(self.destination),
            BlendOperation::Max => self.source.max(self.destination),
        }
    }

    #[inline(always)]
    fn factor(&self, factor: BlendFactor) -> Rgba<L> {
        let (Self { source, destination, constant }, one) = (*self, Rgba::all(L::one()));
        match factor {
            BlendFactor::Zero => Rgba::all(L::zero()),
            BlendFactor::One => one,
            BlendFactor::SourceColour => source,
            BlendFactor::OneMinusSourceColour => one - source,
            BlendFactor::DestinationColour => destination,
            BlendFactor::OneMinusDestinationColour => one - destination,
            BlendFactor::SourceAlpha => Rgba::all(source.a),
            BlendFactor::OneMinusSourceAlpha => one - source.a,
            BlendFactor::DestinationAlpha => Rgba::all(destination.a),
            BlendFactor::OneMinusDestinationAlpha => one - destination.a,
            BlendFactor::ConstantColour => constant,
            BlendFactor::OneMinusConstantColour => one - constant,
            BlendFactor::ConstantAlpha => Rgba::all(constant.a),
            BlendFactor::OneMinusConstantAlpha => one - constant.a,
            BlendFactor::SourceAlphaSaturate => {
                Rgba::opaque(Vec3::all(source.a.min(L::one() - destination.a)))
            }
        }
    }
}
