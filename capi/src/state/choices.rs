//! The enums of the pipeline's state. Their values mean what OpenGL's of those names do.

#![expect(missing_docs)]

use rastrum_core as rs;

use crate::caller::choices;

/// What the positions that `to_clip` gives mean.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Coordinates {
    /// OpenGL's clip space.
    Clip = 0,
    /// The same, but depth runs from 0 to 1.
    ClipDepthFromZero = 1,
    /// x and y count pixels from the viewport's top left, and z runs from 0 to 1.
    Pixels = 2,
}

/// The order of a front face's corners in the picture.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Winding {
    CounterClockwise = 0,
    Clockwise = 1,
}

/// Which faces are dropped.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Cull {
    None = 0,
    Front = 1,
    Back = 2,
    FrontAndBack = 3,
}

/// How a face is drawn.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum PolygonMode {
    Fill = 0,
    Line = 1,
    Point = 2,
}

/// How a new value must compare with the stored one, or with a reference.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Compare {
    /// The test is turned off.
    Off = 0,
    Never = 1,
    Less = 2,
    Equal = 3,
    LessEqual = 4,
    Greater = 5,
    NotEqual = 6,
    GreaterEqual = 7,
    Always = 8,
}

/// What becomes of a stored stencil value.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum StencilOperation {
    Keep = 0,
    Zero = 1,
    Replace = 2,
    Increment = 3,
    Decrement = 4,
    Invert = 5,
    IncrementWrap = 6,
    DecrementWrap = 7,
}

/// How a fragment, the source, is joined with the stored colour, the destination.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum BlendOperation {
    /// The source replaces the destination.
    Off = 0,
    Add = 1,
    Subtract = 2,
    ReverseSubtract = 3,
    Min = 4,
    Max = 5,
}

/// What the source or the destination is multiplied by.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum BlendFactor {
    Zero = 0,
    One = 1,
    SourceColour = 2,
    OneMinusSourceColour = 3,
    DestinationColour = 4,
    OneMinusDestinationColour = 5,
    SourceAlpha = 6,
    OneMinusSourceAlpha = 7,
    DestinationAlpha = 8,
    OneMinusDestinationAlpha = 9,
    ConstantColour = 10,
    OneMinusConstantColour = 11,
    ConstantAlpha = 12,
    OneMinusConstantAlpha = 13,
    SourceAlphaSaturate = 14,
}

choices! {
    Coordinates => rs::Coordinates { Clip, ClipDepthFromZero, Pixels }
    Winding => rs::Winding { CounterClockwise, Clockwise }
    Cull => rs::Cull { None, Front, Back, FrontAndBack }
    PolygonMode => rs::PolygonMode { Fill, Line, Point }
    Compare => Option<rs::Compare> {
        Off => None,
        Never => Some(rs::Compare::Never),
        Less => Some(rs::Compare::Less),
        Equal => Some(rs::Compare::Equal),
        LessEqual => Some(rs::Compare::LessEqual),
        Greater => Some(rs::Compare::Greater),
        NotEqual => Some(rs::Compare::NotEqual),
        GreaterEqual => Some(rs::Compare::GreaterEqual),
        Always => Some(rs::Compare::Always),
    }
    StencilOperation => rs::StencilOperation {
        Keep, Zero, Replace, Increment, Decrement, Invert, IncrementWrap, DecrementWrap,
    }
    BlendOperation => Option<rs::BlendOperation> {
        Off => None,
        Add => Some(rs::BlendOperation::Add),
        Subtract => Some(rs::BlendOperation::Subtract),
        ReverseSubtract => Some(rs::BlendOperation::ReverseSubtract),
        Min => Some(rs::BlendOperation::Min),
        Max => Some(rs::BlendOperation::Max),
    }
    BlendFactor => rs::BlendFactor {
        Zero, One, SourceColour, OneMinusSourceColour, DestinationColour,
        OneMinusDestinationColour, SourceAlpha, OneMinusSourceAlpha, DestinationAlpha,
        OneMinusDestinationAlpha, ConstantColour, OneMinusConstantColour, ConstantAlpha,
        OneMinusConstantAlpha, SourceAlphaSaturate,
    }
}
