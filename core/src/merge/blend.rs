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
        // The usual blend has nothing left to decide.
        if L::WIDTH > 1 && self.is_usual() {
            return Self::ALPHA.apply_inline(source, destination, clamps);
        }
        out_of_line!(L, || self.apply_inline(source, destination, clamps))
    }

    /// The same, for a loop that does little else. Its branches go the same way for a whole draw.
    #[inline(always)]
    pub(crate) fn apply_inline<L: Lanes>(
        &self,
        source: Rgba<L>,
        destination: Rgba<L>,
        clamps: bool,
    ) -> Rgba<L> {
        let source = if clamps { source.saturate() } else { source };
        let inputs = Inputs { source, destination, constant: &self.constant, clamps };
        Rgba { a: inputs.solve(self.alpha).a, ..inputs.solve(self.colour) }
    }
}

struct Inputs<'a, L> {
    source: Rgba<L>,
    destination: Rgba<L>,
    constant: &'a Rgba,
    clamps: bool,
}

impl<L: Lanes> Inputs<'_, L> {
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
    fn constant(&self) -> Rgba<L> {
        let Rgba { r, g, b, a } = *self.constant;
        let constant = Rgba::literal(r, g, b, a);
        if self.clamps { constant.saturate() } else { constant }
    }

    #[inline(always)]
    fn factor(&self, factor: BlendFactor) -> Rgba<L> {
        let (&Self { source, destination, .. }, one) = (self, Rgba::all(L::one()));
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
            BlendFactor::ConstantColour => self.constant(),
            BlendFactor::OneMinusConstantColour => one - self.constant(),
            BlendFactor::ConstantAlpha => Rgba::all(self.constant().a),
            BlendFactor::OneMinusConstantAlpha => one - self.constant().a,
            BlendFactor::SourceAlphaSaturate => {
                Rgba::opaque(Vec3::all(source.a.min(L::one() - destination.a)))
            }
        }
    }
}
