//! Each of rastrum's choices, with OpenGL's name for it.

use std::fmt::Debug;

use rastrum_core::shading::VertexColour;
use rastrum_core::texture::Wrap;
use rastrum_core::{
    BlendFactor, BlendOperation, Compare, PolygonMode, Provoking, StencilOperation, Topology,
};
use rastrum_opengl::gl::{self, types::GLenum};

pub trait Named: Copy + Debug + PartialEq + 'static {
    const ALL: &[Self];
    const NAMES: &[GLenum];

    fn name(self) -> GLenum {
        let place = Self::ALL.iter().position(|&choice| choice == self);
        Self::NAMES[place.unwrap_or_else(|| panic!("OpenGL has no {self:?}"))]
    }
}

macro_rules! names {
    ($($kind:ident { $($ours:ident = $theirs:ident,)* })*) => {$(
        impl Named for $kind {
            const ALL: &[Self] = &[$(Self::$ours),*];
            const NAMES: &[GLenum] = &[$(gl::$theirs),*];
        }
    )*};
}

names! {
    Topology {
        Points = POINTS, Lines = LINES, LineStrip = LINE_STRIP, LineLoop = LINE_LOOP,
        Triangles = TRIANGLES, TriangleStrip = TRIANGLE_STRIP, TriangleFan = TRIANGLE_FAN,
        Polygon = POLYGON,
    }
    Provoking { First = FIRST_VERTEX_CONVENTION, Last = LAST_VERTEX_CONVENTION, }
    PolygonMode { Fill = FILL, Line = LINE, Point = POINT, }
    Compare {
        Never = NEVER, Less = LESS, Equal = EQUAL, LessEqual = LEQUAL, Greater = GREATER,
        NotEqual = NOTEQUAL, GreaterEqual = GEQUAL, Always = ALWAYS,
    }
    StencilOperation {
        Keep = KEEP, Zero = ZERO, Replace = REPLACE, Increment = INCR, Decrement = DECR,
        Invert = INVERT, IncrementWrap = INCR_WRAP, DecrementWrap = DECR_WRAP,
    }
    BlendOperation {
        Add = FUNC_ADD, Subtract = FUNC_SUBTRACT, ReverseSubtract = FUNC_REVERSE_SUBTRACT,
        Min = MIN, Max = MAX,
    }
    BlendFactor {
        Zero = ZERO, One = ONE,
        SourceColour = SRC_COLOR, OneMinusSourceColour = ONE_MINUS_SRC_COLOR,
        DestinationColour = DST_COLOR, OneMinusDestinationColour = ONE_MINUS_DST_COLOR,
        SourceAlpha = SRC_ALPHA, OneMinusSourceAlpha = ONE_MINUS_SRC_ALPHA,
        DestinationAlpha = DST_ALPHA, OneMinusDestinationAlpha = ONE_MINUS_DST_ALPHA,
        ConstantColour = CONSTANT_COLOR, OneMinusConstantColour = ONE_MINUS_CONSTANT_COLOR,
        ConstantAlpha = CONSTANT_ALPHA, OneMinusConstantAlpha = ONE_MINUS_CONSTANT_ALPHA,
        SourceAlphaSaturate = SRC_ALPHA_SATURATE,
    }
    Wrap {
        Repeat = REPEAT, Mirror = MIRRORED_REPEAT, ClampToEdge = CLAMP_TO_EDGE,
        ClampToBorder = CLAMP_TO_BORDER,
    }
    VertexColour {
        Ambient = AMBIENT, Diffuse = DIFFUSE, AmbientAndDiffuse = AMBIENT_AND_DIFFUSE,
        Specular = SPECULAR, Emission = EMISSION,
    }
}
