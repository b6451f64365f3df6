//! Mixing a fragment's colour with the stored one.

use crate::lanes::Lanes;
use crate::math::{Rgba, Vec3};
use crate::out_of_line;
use crate::state::{Blend, BlendEquation, BlendFactor, BlendOperation};

impl Blend {
    /// Whether it does what [`ALPHA`](Self::ALPHA) does.
    #[inline(always)]
    fn is_usual(&self) -> bool {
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

/// A blend that adds, and whose factors are lines in the source's alpha: 0, 1, alpha or one less
/// alpha. Most blends are such, and one loop without branches serves them all.
#[derive(Clone, Copy)]
pub(crate) struct LinearBlend {
    /// The source's factor and the destination's.
    colour: [Line; 2],
    alpha: [Line; 2],
}

/// A factor's value where alpha is zero, and its slope.
type Line = [f32; 2];

impl LinearBlend {
    pub fn new(blend: &Blend) -> Option<Self> {
        let line = |factor| match factor {
            BlendFactor::Zero => Some([0.0, 0.0]),
            BlendFactor::One => Some([1.0, 0.0]),
            BlendFactor::SourceAlpha => Some([0.0, 1.0]),
            BlendFactor::OneMinusSourceAlpha => Some([1.0, -1.0]),
            _ => None,
        };
        let lines = |equation: BlendEquation| match equation.operation {
            BlendOperation::Add => Some([line(equation.source)?, line(equation.destination)?]),
            _ => None,
        };
        Some(Self { colour: lines(blend.colour)?, alpha: lines(blend.alpha)? })
    }

    /// What [`Blend::apply`] gives for a UNORM buffer, to the bit.
    #[inline(always)]
    pub fn apply<L: Lanes>(&self, source: Rgba<L>, destination: Rgba<L>) -> Rgba<L> {
        let source = source.saturate();
        let (colour, alpha) = (factors(self.colour, source.a), factors(self.alpha, source.a));
        Rgba {
            a: source.a * alpha[0] + destination.a * alpha[1],
            ..source * colour[0] + destination * colour[1]
        }
    }
}

#[inline(always)]
fn factors<L: Lanes>([source, destination]: [Line; 2], alpha: L) -> [L; 2] {
    [alpha * source[1] + source[0], alpha * destination[1] + destination[0]]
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
