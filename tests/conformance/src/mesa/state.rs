//! A [`State`] or a [`Clear`] as OpenGL's calls. Each starts from OpenGL's defaults.

use rastrum_core::math::{Rect, Rgba};
use rastrum_core::{Blend, Clear, Coordinates, Cull, State, Winding};
use rastrum_opengl::gl::{self, types::*};

use super::{Mesa, Named};
use crate::scene::{FRAME, Surface};

impl Mesa {
    /// Runs `work`, and then puts all state back.
    pub fn restoring<R>(&self, work: impl FnOnce() -> R) -> R {
        // SAFETY: the context is current.
        unsafe {
            self.PushAttrib(gl::ALL_ATTRIB_BITS);
            self.PushClientAttrib(gl::CLIENT_ALL_ATTRIB_BITS);
        }
        let result = work();
        // SAFETY: the context is current.
        unsafe {
            self.UseProgram(0);
            self.PopClientAttrib();
            self.PopAttrib();
        }
        self.check().unwrap();
        result
    }

    pub fn switch(&self, capability: GLenum, is_on: bool) {
        // SAFETY: the context is current.
        unsafe { if is_on { self.Enable(capability) } else { self.Disable(capability) } }
    }

    /// All but the clip planes' values and [`Coordinates::Pixels`], which are the shader's.
    pub fn set_state(&self, state: &State) {
        self.set_primitive_state(state);
        self.set_fragment_state(state);
    }

    fn set_primitive_state(&self, state: &State) {
        let viewport = state.viewport.unwrap_or(FRAME);
        for (plane, value) in (gl::CLIP_DISTANCE0..).zip(state.clip_planes) {
            self.switch(plane, value.is_some());
        }
        self.switch(gl::CULL_FACE, state.cull != Cull::None);
        self.switch(gl::MULTISAMPLE, state.multisample);
        for mode in [gl::POLYGON_OFFSET_FILL, gl::POLYGON_OFFSET_LINE, gl::POLYGON_OFFSET_POINT] {
            self.switch(mode, state.polygon_offset.is_some());
        }
        // SAFETY: the context is current.
        unsafe {
            let is_from_zero = state.coordinates == Coordinates::ClipDepthFromZero;
            let depths = if is_from_zero { gl::ZERO_TO_ONE } else { gl::NEGATIVE_ONE_TO_ONE };
            self.ClipControl(gl::LOWER_LEFT, depths);
            self.ProvokingVertex(state.provoking.name());
            let (width, height) = (viewport.width() as i32, viewport.height() as i32);
            self.Viewport(viewport.left, viewport.top, width, height);
            if let Some([near, far]) = state.depth_range {
                self.DepthRange(near.into(), far.into());
            }
            // The picture is upside down.
            self.FrontFace(if state.front_face == Winding::Clockwise { gl::CCW } else { gl::CW });
            self.CullFace(match state.cull {
                Cull::Front => gl::FRONT,
                Cull::FrontAndBack => gl::FRONT_AND_BACK,
                Cull::None | Cull::Back => gl::BACK,
            });
            self.PolygonMode(gl::FRONT, state.polygon_modes[0].name());
            self.PolygonMode(gl::BACK, state.polygon_modes[1].name());
            if let Some(offset) = state.polygon_offset {
                self.PolygonOffset(offset.factor, offset.units);
            }
            self.PointSize(state.point_size);
            self.LineWidth(state.line_width);
        }
    }

    fn set_fragment_state(&self, state: &State) {
        self.set_region(state.scissor, state.colour_write);
        self.switch(gl::ALPHA_TEST, state.alpha_test.is_some());
        self.switch(gl::STENCIL_TEST, state.stencil.is_some());
        self.switch(gl::DEPTH_TEST, state.depth_test.is_some());
        self.switch(gl::BLEND, state.blend.is_some());
        self.switch(gl::DITHER, state.dither);
        // SAFETY: the context is current.
        unsafe {
            if let Some(test) = state.alpha_test {
                self.AlphaFunc(test.compare.name(), test.reference);
            }
            for (own, face) in state.stencil.into_iter().flatten().zip([gl::FRONT, gl::BACK]) {
                let (reference, mask) = (own.reference.into(), own.read_mask.into());
                self.StencilFuncSeparate(face, own.compare.name(), reference, mask);
                self.StencilOpSeparate(
                    face,
                    own.fail.name(),
                    own.depth_fail.name(),
                    own.pass.name(),
                );
                self.StencilMaskSeparate(face, own.write_mask.into());
            }
            if let Some(compare) = state.depth_test {
                self.DepthFunc(compare.name());
            }
            self.DepthMask(state.depth_write.into());
            if let Some(Blend { colour, alpha, constant: Rgba { r, g, b, a }, .. }) = state.blend {
                self.BlendEquationSeparate(colour.operation.name(), alpha.operation.name());
                self.BlendFuncSeparate(
                    colour.source.name(),
                    colour.destination.name(),
                    alpha.source.name(),
                    alpha.destination.name(),
                );
                self.BlendColor(r, g, b, a);
            }
        }
    }

    /// Limits which pixels and which of their channels are written.
    pub fn set_region(&self, scissor: Option<Rect>, channels: [bool; 4]) {
        let [r, g, b, a] = channels.map(u8::from);
        self.switch(gl::SCISSOR_TEST, scissor.is_some());
        // SAFETY: the context is current.
        unsafe {
            self.ColorMask(r, g, b, a);
            if let Some(rect) = scissor {
                self.Scissor(rect.left, rect.top, rect.width() as i32, rect.height() as i32);
            }
        }
    }

    pub fn clear(&self, clear: Clear, surface: Surface) {
        let is_layered = surface == Surface::Layered;
        // SAFETY: the context is current, and each pointer is to as many values as its buffer has.
        self.restoring(|| unsafe {
            self.set_region(clear.scissor, clear.colour_write);
            self.StencilMask(clear.stencil_write.into());
            if let Some(colour) = clear.colour {
                for buffer in 0..if is_layered { 3 } else { 1 } {
                    self.ClearBufferfv(gl::COLOR, buffer, colour.to_array().as_ptr());
                }
            }
            if let Some(integer) = clear.integer.filter(|_| is_layered) {
                self.ClearBufferuiv(gl::COLOR, 3, [integer; 4].as_ptr());
            }
            if let Some(depth) = clear.depth {
                self.ClearDepth(depth.into());
                self.Clear(gl::DEPTH_BUFFER_BIT);
            }
            if let Some(stencil) = clear.stencil {
                self.ClearBufferiv(gl::STENCIL, 0, &stencil.into());
            }
        });
    }
}
