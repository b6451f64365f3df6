//! Chapter 6: the state, its queries and its stacks.

mod enables;
mod get;
mod stacks;

pub use stacks::Stacks;

use self::enables::Enabled;
use crate::fragments::colour::ColourBuffer;
use crate::fragments::tests::{Depth, SampleCoverage, Stencil};
use crate::operation::lighting::Lighting;
use crate::operation::raster_position::RasterPosition;
use crate::operation::transform::{Transform, Viewport};
use crate::operation::vertex::{Attributes, FIRST_ATTRIBUTES};
use crate::rasterization::fog::Fog;
use crate::rasterization::lines::Lines;
use crate::rasterization::pixels::PixelMode;
use crate::rasterization::points::Points;
use crate::rasterization::polygons::{Polygons, Stipple};
use crate::rasterization::texture::Texturing;
use crate::special::evaluators::Grid;
use crate::special::hints::Hints;

macro_rules! state {
    ($($(#[$doc:meta])* $field:ident: $kind:ty $(= $first:expr)?, in $group:ident;)*) => {
        /// All that `glPushAttrib` can save, but for the parameters of textures.
        #[derive(Clone, Copy)]
        pub struct State {
            pub enabled: Enabled,
            $($(#[$doc])* pub $field: $kind,)*
        }

        impl Default for State {
            fn default() -> Self {
                Self { enabled: Enabled::default(), $($field: state!(@first $($first)?),)* }
            }
        }

        impl State {
            /// Takes from `saved` the fields of the groups in `mask`.
            fn restore_fields(&mut self, saved: &Self, mask: u32) {
                $(if mask & crate::gl::$group != 0 {
                    self.$field = saved.$field;
                })*
            }
        }
    };
    (@first) => { Default::default() };
    (@first $value:expr) => { $value };
}

state! {
    current: Attributes = FIRST_ATTRIBUTES, in CURRENT_BIT;
    raster: RasterPosition, in CURRENT_BIT;
    transform: Transform, in TRANSFORM_BIT;
    viewport: Viewport, in VIEWPORT_BIT;
    lighting: Lighting, in LIGHTING_BIT;
    point: Points, in POINT_BIT;
    line: Lines, in LINE_BIT;
    polygon: Polygons, in POLYGON_BIT;
    stipple: Stipple, in POLYGON_STIPPLE_BIT;
    pixel_mode: PixelMode, in PIXEL_MODE_BIT;
    texturing: Texturing, in TEXTURE_BIT;
    fog: Fog, in FOG_BIT;
    /// The lower left corner, and the size.
    scissor: [i32; 4], in SCISSOR_BIT;
    coverage: SampleCoverage, in MULTISAMPLE_BIT;
    stencil: Stencil, in STENCIL_BUFFER_BIT;
    depth: Depth, in DEPTH_BUFFER_BIT;
    colour: ColourBuffer, in COLOR_BUFFER_BIT;
    accumulation_clear: [f32; 4], in ACCUM_BUFFER_BIT;
    /// That of one dimension, and the two of two.
    grids: [Grid; 3], in EVAL_BIT;
    list_base: u32, in LIST_BIT;
    hints: Hints, in HINT_BIT;
}
