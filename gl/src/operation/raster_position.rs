//! The current raster position (section 2.13).

use rastrum_core::lanes::Lanes;
use rastrum_core::math::{Rgba, Vec3, Vec4};

use super::vertex::{COLOUR, COORDINATES, Colours, FOG, INDEX, POSITION, SECONDARY, Vertex};
use crate::error::Result;
use crate::{Context, gl};

#[derive(Clone, Copy)]
pub struct RasterPosition {
    pub is_valid: bool,
    pub window: Vec4,
    /// Its colours and coordinates. Its fog is the raster distance.
    pub vertex: Vertex,
    pub index: f32,
}

impl Default for RasterPosition {
    fn default() -> Self {
        let colours = [Colours { primary: Rgba::all(1.0), secondary: Vec3::all(0.0) }; 2];
        Self {
            is_valid: true,
            window: Vec4::new(0.0, 0.0, 0.0, 1.0),
            vertex: Vertex { colours, ..Vertex::ZERO },
            index: 1.0,
        }
    }
}

impl Context {
    pub(crate) fn raster_pos(&mut self, position: Vec4) -> Result {
        let (mut attributes, mut vertex) = (self.state.current, Vertex::ZERO);
        attributes[POSITION] = position;
        self.prepare_vertices(true);
        self.prepared.process(&self.state, &self.matrices, &attributes, &mut vertex);
        if !self.prepared.volume().contains(&vertex) {
            self.state.raster.is_valid = false;
            return Ok(());
        }
        if self.state.fog.source != gl::FOG_COORD {
            vertex.fog = vertex.fog.abs();
        }
        self.set_raster_position(self.state.viewport.project(vertex.clip), vertex)
    }

    pub(crate) fn window_pos(&mut self, position: Vec4) -> Result {
        let (current, [near, far]) = (&self.state.current, self.state.viewport.depth_range);
        let colours = Colours {
            primary: current[COLOUR].saturate().to_array().into(),
            secondary: current[SECONDARY].xyz().saturate(),
        };
        let vertex = Vertex {
            colours: [colours; 2],
            fog: if self.state.fog.source == gl::FOG_COORD { current[FOG].x } else { 0.0 },
            coordinates: core::array::from_fn(|unit| current[COORDINATES + unit]),
            ..Vertex::ZERO
        };
        self.set_raster_position(
            Vec4 { z: near + (far - near) * position.z.saturate(), ..position },
            vertex,
        )
    }

    fn set_raster_position(&mut self, window: Vec4, vertex: Vertex) -> Result {
        self.state.raster =
            RasterPosition { is_valid: true, window, vertex, index: self.state.current[INDEX].x };
        if self.render_mode == gl::SELECT {
            self.selection.hit(window.z);
        }
        Ok(())
    }
}
