//! How a fragment's colour, the *source*, is mixed with the stored one, the *destination*
//! (OpenGL 3.3, section 4.1.8).

use crate::math::Rgba;
use crate::setters::setters;

/// How colours are mixed, and how alphas are.
#[doc(alias("glBlendFunc", "glBlendFuncSeparate", "glBlendEquation"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Blend {
    /// For red, green and blue.
    pub colour: BlendEquation,
    /// For alpha.
    pub alpha: BlendEquation,
    /// What the constant factors read. Zero by default.
    pub constant: Rgba,
}

impl Blend {
    /// The source covers the destination by its alpha: OpenGL's usual transparency.
    pub const ALPHA: Self = Self::new(BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha);
    /// The same for a source that has been multiplied by its alpha.
    pub const PREMULTIPLIED: Self = Self::new(BlendFactor::One, BlendFactor::OneMinusSourceAlpha);
    /// The two are added.
    pub const ADD: Self = Self::new(BlendFactor::One, BlendFactor::One);

    /// Adds the two, each times its factor.
    pub const fn new(source: BlendFactor, destination: BlendFactor) -> Self {
        let equation = BlendEquation::new(source, BlendOperation::Add, destination);
        Self::separate(equation, equation)
    }

    /// Takes one equation for colours and one for alphas.
    pub const fn separate(colour: BlendEquation, alpha: BlendEquation) -> Self {
        Self { colour, alpha, constant: Rgba::all(0.0) }
    }

    setters! {
        with_alpha(alpha: BlendEquation) = alpha;
        with_constant(constant: Rgba) = constant;
    }
}

/// An operation on the source and the destination, each times its factor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct BlendEquation {
    /// What the source is multiplied by.
    pub source: BlendFactor,
    /// How the products are joined.
    pub operation: BlendOperation,
    /// What the destination is multiplied by.
    pub destination: BlendFactor,
}

impl BlendEquation {
    /// Takes the fields in order.
    pub const fn new(
        source: BlendFactor,
        operation: BlendOperation,
        destination: BlendFactor,
    ) -> Self {
        Self { source, operation, destination }
    }
}

/// How the source and the destination are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BlendOperation {
    /// Source plus destination.
    Add,
    /// Source less destination.
    Subtract,
    /// Destination less source.
    ReverseSubtract,
    /// The lesser. The factors are ignored.
    Min,
    /// The greater. The factors are ignored.
    Max,
}

/// What a channel is multiplied by. In an equation for alpha, a colour stands for its alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BlendFactor {
    /// 0.
    Zero,
    /// 1.
    One,
    /// The source's channel.
    SourceColour,
    /// One less the source's channel.
    OneMinusSourceColour,
    /// The destination's channel.
    DestinationColour,
    /// One less the destination's channel.
    OneMinusDestinationColour,
    /// The source's alpha.
    SourceAlpha,
    /// One less the source's alpha.
    OneMinusSourceAlpha,
    /// The destination's alpha.
    DestinationAlpha,
    /// One less the destination's alpha.
    OneMinusDestinationAlpha,
    /// The constant's channel.
    ConstantColour,
    /// One less the constant's channel.
    OneMinusConstantColour,
    /// The constant's alpha.
    ConstantAlpha,
    /// One less the constant's alpha.
    OneMinusConstantAlpha,
    /// The lesser of the source's alpha and one less the destination's; for alpha, 1.
    SourceAlphaSaturate,
}

/// How the bits of a fragment's pixel, the *source*, are joined with the stored ones.
// Each value is the truth table: from the lowest, its bits stand for 11, 10, 01 and 00 of source and destination.
#[doc(alias = "glLogicOp")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum LogicOperation {
    /// `0`.
    Clear = 0b0000,
    /// `source & stored`.
    And = 0b0001,
    /// `source & !stored`.
    AndReverse = 0b0010,
    /// `source`.
    Copy = 0b0011,
    /// `!source & stored`.
    AndInverted = 0b0100,
    /// `stored`.
    Keep = 0b0101,
    /// `source ^ stored`.
    Xor = 0b0110,
    /// `source | stored`.
    Or = 0b0111,
    /// `!(source | stored)`.
    Nor = 0b1000,
    /// `!(source ^ stored)`.
    Equivalent = 0b1001,
    /// `!stored`.
    Invert = 0b1010,
    /// `source | !stored`.
    OrReverse = 0b1011,
    /// `!source`.
    CopyInverted = 0b1100,
    /// `!source | stored`.
    OrInverted = 0b1101,
    /// `!(source & stored)`.
    Nand = 0b1110,
    /// `!0`.
    Set = 0b1111,
}
