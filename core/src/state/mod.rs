//! The fixed-function state of a draw, with OpenGL's meanings and defaults.

mod blend;
mod fragment;
mod primitive;
mod query;

pub use blend::{Blend, BlendEquation, BlendFactor, BlendOperation, LogicOperation};
pub use fragment::{AlphaTest, Compare, Stencil, StencilOperation};
pub use primitive::{Coordinates, Cull, PolygonMode, PolygonOffset, Provoking, Winding};
pub use query::Query;

use crate::invariant::below;
use crate::limits::MAX_COLOUR_BUFFERS;
use crate::math::{Rect, Vec4};
use crate::setters::{padded, setters};

/// Everything about a draw that is not its mesh or its shader, in the order in which it applies.
///
/// ```
/// use rastrum_core::{Blend, Compare, Cull, State};
///
/// const SOLID: State = State::new().with_cull(Cull::Back).with_depth_test(Compare::Less);
/// const GLASS: State = SOLID.with_depth_write(false).with_blend(Blend::ALPHA);
/// ```
#[doc(alias("pipeline state", "render state"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct State {
    /// What the vertex shader's positions mean. OpenGL's clip space by default.
    pub coordinates: Coordinates,
    /// Which of a primitive's vertices gives its flat varyings. The last by default.
    pub provoking: Provoking,
    /// Only the points whose dot product with each plane is not negative are drawn. The planes are
    /// in the space of the positions: see [`Mat4::transform_plane`](crate::math::Mat4::transform_plane).
    pub clip_planes: [Option<Vec4>; 6],
    /// The pixels that clip space maps to. `None`, the default, is the whole frame.
    pub viewport: Option<Rect>,
    /// The depths of the near and the far plane, each within 0..=1. `None`, the default, is 0 and 1.
    pub depth_range: Option<[f32; 2]>,
    /// The winding of a front face, as seen in the picture. Counter-clockwise by default.
    pub front_face: Winding,
    /// Which faces are dropped. None by default.
    pub cull: Cull,
    /// How front faces, and back faces, are drawn. Filled by default.
    pub polygon_modes: [PolygonMode; 2],
    /// What is added to the depth of polygons, in any mode. Nothing by default.
    pub polygon_offset: Option<PolygonOffset>,
    /// The side of a point's square, up to 1024 pixels. One by default.
    pub point_size: f32,
    /// The width of a line, up to 1024 pixels. One by default.
    pub line_width: f32,
    /// Whether the samples of a [multisampled](crate::Target::with_samples) target are at their own
    /// places, or all at their pixel's centre. On by default.
    pub multisample: bool,
    /// Whether a pixel whose centre is outside the primitive is shaded at a sample that is inside.
    /// No varying is then extrapolated, so no texel beyond a triangle's part of an atlas is read.
    /// It matters only with samples. Off by default.
    pub centroid: bool,
    /// Only these pixels of the frame are drawn. Off by default.
    pub scissor: Option<Rect>,
    /// Whether a fragment keeps only as large a share of its pixel's samples as its alpha says.
    /// That smooths the edges of a cut-out, with no need to sort. It matters only with samples. Off
    /// by default.
    #[doc(alias = "GL_SAMPLE_ALPHA_TO_COVERAGE")]
    pub alpha_to_coverage: bool,
    /// Whether alpha then becomes one, so that the samples that are kept are opaque. It matters
    /// only with samples. Off by default.
    #[doc(alias = "GL_SAMPLE_ALPHA_TO_ONE")]
    pub alpha_to_one: bool,
    /// A bit for each of a pixel's samples that may be drawn. It matters only with samples. All by
    /// default.
    #[doc(alias("glSampleMask", "glSampleCoverage"))]
    pub sample_mask: u8,
    /// Drops fragments by their alpha. Off by default.
    pub alpha_test: Option<AlphaTest>,
    /// The stencil test of front faces, lines and points, and that of back faces. Off by default,
    /// and on a target with no stencil buffer.
    pub stencil: Option<[Stencil; 2]>,
    /// How a fragment's depth must compare with the stored one. Off by default, and then depth is
    /// not written either.
    pub depth_test: Option<Compare>,
    /// Whether fragments that pass the depth test store their depth. On by default.
    pub depth_write: bool,
    /// How a fragment's colour is mixed with the stored one. It replaces it by default.
    pub blend: Option<Blend>,
    /// For each colour buffer, a blend that takes the place of [`blend`](Self::blend).
    pub blends: [Option<Blend>; MAX_COLOUR_BUFFERS],
    /// Whether colours are rounded by a 4 x 4 ordered dither. Off by default.
    pub dither: bool,
    /// Joins the bits of each pixel with the stored ones, in place of any blend. Buffers of floats
    /// are only written. Off by default.
    pub logic: Option<LogicOperation>,
    /// Which of red, green, blue and alpha are written. All by default.
    pub colour_write: [bool; 4],
}

impl State {
    /// The defaults.
    pub const fn new() -> Self {
        Self {
            coordinates: Coordinates::Clip,
            provoking: Provoking::Last,
            clip_planes: [None; 6],
            viewport: None,
            depth_range: None,
            front_face: Winding::CounterClockwise,
            cull: Cull::None,
            polygon_modes: [PolygonMode::Fill; 2],
            polygon_offset: None,
            point_size: 1.0,
            line_width: 1.0,
            multisample: true,
            centroid: false,
            scissor: None,
            alpha_to_coverage: false,
            alpha_to_one: false,
            sample_mask: u8::MAX,
            alpha_test: None,
            stencil: None,
            depth_test: None,
            depth_write: true,
            blend: None,
            blends: [None; _],
            dither: false,
            logic: None,
            colour_write: [true; 4],
        }
    }

    setters! {
        with_coordinates(coordinates: Coordinates) = coordinates;
        with_provoking(provoking: Provoking) = provoking;
        with_viewport(viewport: Rect) = Some(viewport);
        with_depth_range(depth_range: [f32; 2]) = Some(depth_range);
        with_front_face(front_face: Winding) = front_face;
        with_cull(cull: Cull) = cull;
        with_polygon_modes(polygon_modes: [PolygonMode; 2]) = polygon_modes;
        with_polygon_offset(polygon_offset: PolygonOffset) = Some(polygon_offset);
        with_point_size(point_size: f32) = point_size;
        with_line_width(line_width: f32) = line_width;
        with_multisample(multisample: bool) = multisample;
        with_centroid(centroid: bool) = centroid;
        with_scissor(scissor: Rect) = Some(scissor);
        with_alpha_to_coverage(alpha_to_coverage: bool) = alpha_to_coverage;
        with_alpha_to_one(alpha_to_one: bool) = alpha_to_one;
        with_sample_mask(sample_mask: u8) = sample_mask;
        with_alpha_test(alpha_test: AlphaTest) = Some(alpha_test);
        with_depth_test(depth_test: Compare) = Some(depth_test);
        with_depth_write(depth_write: bool) = depth_write;
        with_logic(logic: LogicOperation) = Some(logic);
        with_dither(dither: bool) = dither;
        with_colour_write(colour_write: [bool; 4]) = colour_write;
    }

    /// Sets [`clip_planes`](Self::clip_planes) to these. More than six do not compile.
    #[must_use]
    pub const fn with_clip_planes<const N: usize>(mut self, planes: [Vec4; N]) -> Self {
        const { assert!(N <= 6, "there are six clip planes") };
        self.clip_planes = [None; 6];
        let mut number = 0;
        while number < N {
            self.clip_planes[number] = Some(planes[number]);
            number += 1;
        }
        self
    }

    /// Sets [`polygon_modes`](Self::polygon_modes) alike for both faces.
    #[must_use]
    pub const fn with_polygon_mode(self, mode: PolygonMode) -> Self {
        self.with_polygon_modes([mode; 2])
    }

    /// Sets [`stencil`](Self::stencil) alike for both faces.
    #[must_use]
    pub const fn with_stencil(self, stencil: Stencil) -> Self {
        self.with_stencil_faces(stencil, stencil)
    }

    /// Sets [`stencil`](Self::stencil).
    #[must_use]
    pub const fn with_stencil_faces(self, front: Stencil, back: Stencil) -> Self {
        Self { stencil: Some([front, back]), ..self }
    }

    /// Blends all colour buffers in this way.
    #[must_use]
    pub const fn with_blend(self, blend: Blend) -> Self {
        Self { blend: Some(blend), blends: [None; _], ..self }
    }

    /// Gives each of the target's colour buffers its own blend, in order. In one that has `None`, or
    /// no entry, fragments replace what is stored.
    #[doc(alias("glBlendFunci", "glEnablei"))]
    #[must_use]
    pub const fn with_blends<const N: usize>(self, blends: [Option<Blend>; N]) -> Self {
        Self { blend: None, blends: padded(blends), ..self }
    }

    /// A bit for each of so many samples that the [mask](Self::sample_mask) drops.
    #[inline(always)]
    pub(crate) const fn dropped_samples(&self, samples: usize) -> u8 {
        if self.spreads_samples(samples) { !self.sample_mask & 0xf } else { 0 }
    }

    /// The blend of the colour buffer with this index.
    #[inline(always)]
    pub(crate) fn blend_for(&self, buffer: usize) -> Option<&Blend> {
        self.blends[below(buffer, MAX_COLOUR_BUFFERS)].as_ref().or(self.blend.as_ref())
    }

    /// Whether the viewport alone decides what is clipped, and where the rest lands.
    #[inline(always)]
    pub(crate) const fn has_plain_volume(&self) -> bool {
        matches!(self.coordinates, Coordinates::Clip)
            && matches!(self.clip_planes, [None, None, None, None, None, None])
            && self.depth_range.is_none()
    }

    /// Whether a pixel's samples lie apart, on a target with so many.
    #[inline(always)]
    pub(crate) const fn spreads_samples(&self, samples: usize) -> bool {
        samples > 1 && self.multisample
    }

    /// Whether no face is drawn as lines or points.
    #[inline(always)]
    pub(crate) const fn fills_polygons(&self) -> bool {
        matches!(self.polygon_modes, [PolygonMode::Fill, PolygonMode::Fill])
    }
}

impl Default for State {
    fn default() -> Self {
        Self::new()
    }
}

/// Declares a type of no size that stands for one [`State`] or
/// [`Sampler`](crate::texture::Sampler).
///
/// The compiler then knows the value, and leaves out the code and the tests for everything that it
/// turns off. That is what firmware wants; a desktop program gains little.
///
/// ```
/// use rastrum_core::{Compare, Cull, State};
///
/// rastrum_core::constant! {
///     /// Opaque, closed meshes.
///     pub struct Solid: State = State::new().with_cull(Cull::Back).with_depth_test(Compare::Less);
/// }
/// ```
#[macro_export]
macro_rules! constant {
    ($($(#[$meta:meta])* $visibility:vis struct $name:ident: $kind:ty = $value:expr;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default)]
        $visibility struct $name;

        impl ::core::borrow::Borrow<$kind> for $name {
            #[inline(always)]
            fn borrow(&self) -> &$kind {
                const VALUE: &$kind = &$value;
                VALUE
            }
        }
    )*};
}
