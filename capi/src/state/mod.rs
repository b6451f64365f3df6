//! The pipeline's state.

mod choices;

use core::mem::MaybeUninit;

pub use choices::*;
use rastrum_core as rs;

use crate::caller::{Caller, Growing};
use crate::status::{Result, Status};
use crate::target::Rect;

/// The stencil test of one face, and what it leaves in the buffer.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Stencil {
    /// How the reference must compare with the stored value.
    pub compare: MaybeUninit<Compare>,
    /// What happens where this test fails.
    pub fail: MaybeUninit<StencilOperation>,
    /// What happens where it passes, and the depth test fails.
    pub depth_fail: MaybeUninit<StencilOperation>,
    /// What happens where both pass.
    pub pass: MaybeUninit<StencilOperation>,
    /// What is compared, and what a replacement stores.
    pub reference: u8,
    /// The bits that are not compared.
    pub ignore: u8,
    /// The bits that never change.
    pub keep: u8,
}

/// An operation on the source and the destination, each times its factor.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct BlendEquation {
    /// What the source is multiplied by.
    pub source: MaybeUninit<BlendFactor>,
    /// How the products are joined.
    pub operation: MaybeUninit<BlendOperation>,
    /// What the destination is multiplied by.
    pub destination: MaybeUninit<BlendFactor>,
}

/// Everything about a draw that is not its mesh or its shader. The defaults are OpenGL's.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct State {
    /// `sizeof (RastrumState)`.
    pub size: usize,
    /// Optional: the pixels that clip space maps to. The whole frame by default.
    pub viewport: *const Rect,
    /// Optional: only these pixels are drawn.
    pub scissor: *const Rect,
    /// Optional: the two depths of the near and the far plane. 0 and 1 by default.
    pub depth_range: *const f32,
    /// Four numbers for each plane, in clip space. What has a negative dot product is cut off.
    pub clip_planes: *const f32,
    /// How many there are, up to six.
    pub clip_plane_count: u32,
    /// What positions mean.
    pub coordinates: MaybeUninit<Coordinates>,
    /// Which faces are the front.
    pub front_face: MaybeUninit<Winding>,
    /// Which faces are dropped.
    pub cull: MaybeUninit<Cull>,
    /// How front faces are drawn.
    pub front_mode: MaybeUninit<PolygonMode>,
    /// How back faces are drawn.
    pub back_mode: MaybeUninit<PolygonMode>,
    /// How many times a polygon's slope is added to its depth.
    pub offset_factor: f32,
    /// How many of the depth buffer's least steps are added to a polygon's depth.
    pub offset_units: f32,
    /// The side of a point in pixels. Zero stands for one.
    pub point_size: f32,
    /// The width of a line in pixels. Zero stands for one.
    pub line_width: f32,
    /// How a fragment's alpha must compare with `alpha_reference`.
    pub alpha_test: MaybeUninit<Compare>,
    /// From 0 to 1.
    pub alpha_reference: f32,
    /// For front faces, lines and points.
    pub stencil: Stencil,
    /// For back faces. While its test is off, they use `stencil`.
    pub back_stencil: Stencil,
    /// How a fragment's depth must compare with the stored one. While it is off, none is stored.
    pub depth_test: MaybeUninit<Compare>,
    /// For red, green and blue.
    pub blend: BlendEquation,
    /// For alpha. While its operation is off, alpha uses `blend`.
    pub alpha_blend: BlendEquation,
    /// What the constant factors read.
    pub blend_constant: [f32; 4],
    /// Not zero for each of red, green, blue and alpha that is not written.
    pub keep_colour: [u8; 4],
    /// Not zero if depth is not written.
    pub keep_depth: u8,
    /// Not zero to round colours by a 4 x 4 ordered dither.
    pub dither: u8,
    /// Not zero to put all of a pixel's samples at its centre.
    pub centre_samples: u8,
}

// SAFETY: it starts with its size, and holds numbers and raw pointers.
unsafe impl Growing for State {}

impl State {
    pub(crate) fn convert(&self, caller: Caller<'_>) -> Result<rs::State> {
        let or_one = |size: f32| if size == 0.0 { 1.0 } else { size };
        let mut state = rs::State::new()
            .with_coordinates(caller.choice(self.coordinates)?)
            .with_front_face(caller.choice(self.front_face)?)
            .with_cull(caller.choice(self.cull)?)
            .with_polygon_modes([caller.choice(self.front_mode)?, caller.choice(self.back_mode)?])
            .with_point_size(or_one(self.point_size))
            .with_line_width(or_one(self.line_width))
            .with_multisample(self.centre_samples == 0)
            .with_depth_write(self.keep_depth == 0)
            .with_dither(self.dither != 0)
            .with_colour_write(self.keep_colour.map(|keep| keep == 0));
        let count = self.clip_plane_count as usize;
        let places = state.clip_planes.get_mut(..count).ok_or(Status::OutOfRange)?;
        let planes = caller.slice(self.clip_planes.cast::<[f32; 4]>(), count)?;
        places.iter_mut().zip(planes).for_each(|(place, &plane)| *place = Some(plane.into()));
        state.viewport = caller.rect(self.viewport)?;
        state.scissor = caller.rect(self.scissor)?;
        if !self.depth_range.is_null() {
            state.depth_range = Some(caller.array(self.depth_range)?);
        }
        if [self.offset_factor, self.offset_units] != [0.0; 2] {
            state.polygon_offset =
                Some(rs::PolygonOffset::new(self.offset_factor, self.offset_units));
        }
        let alpha_test = caller.choice(self.alpha_test)?;
        state.alpha_test = alpha_test.map(|own| rs::AlphaTest::new(own, self.alpha_reference));
        state.depth_test = caller.choice(self.depth_test)?;

        let (front, back) = (self.stencil.convert(caller)?, self.back_stencil.convert(caller)?);
        let idle = rs::Stencil::new(rs::Compare::Always, 0);
        state.stencil = back.or(front).map(|back| [front.unwrap_or(idle), back]);

        let (colour, alpha) = (self.blend.convert(caller)?, self.alpha_blend.convert(caller)?);
        let replace = rs::Blend::new(rs::BlendFactor::One, rs::BlendFactor::Zero).colour;
        let blend = alpha.or(colour).map(|own| rs::Blend::separate(colour.unwrap_or(replace), own));
        state.blend = blend.map(|own| own.with_constant(self.blend_constant.into()));
        Ok(state)
    }
}

impl Stencil {
    fn convert(&self, caller: Caller<'_>) -> Result<Option<rs::Stencil>> {
        let compare = caller.choice(self.compare)?;
        let stencil = rs::Stencil::new(compare.unwrap_or(rs::Compare::Always), self.reference)
            .with_read_mask(!self.ignore)
            .with_write_mask(!self.keep)
            .on_fail(caller.choice(self.fail)?)
            .on_depth_fail(caller.choice(self.depth_fail)?)
            .on_pass(caller.choice(self.pass)?);
        Ok(compare.and(Some(stencil)))
    }
}

impl BlendEquation {
    fn convert(&self, caller: Caller<'_>) -> Result<Option<rs::BlendEquation>> {
        let (source, destination) = (caller.choice(self.source)?, caller.choice(self.destination)?);
        let operation = caller.choice(self.operation)?;
        Ok(operation.map(|operation| rs::BlendEquation::new(source, operation, destination)))
    }
}
