//! `glBegin` and `glEnd`, and the current values between them (sections 2.6, 2.7 and 2.9).

use alloc::vec::Vec;

use rastrum_core::math::Vec4;

use super::vertex::{
    Attributes, COLOUR, COORDINATES, EDGE_FLAG, FOG, INDEX, NORMAL, POSITION, SECONDARY, Vertex,
};
use crate::error::{Error, Result, numbered};
use crate::limits::UNITS;
use crate::{Context, gl, heap};

/// The vertices of one `glBegin`, or of one draw from arrays.
#[derive(Default)]
pub struct Primitive {
    /// Only between `glBegin` and `glEnd`.
    pub mode: Option<u32>,
    /// The first `len` count. The rest stay, so that a new vertex need not fill in what is unused.
    pub vertices: Vec<Vertex>,
    pub len: usize,
    /// Where the vertices are not used in order.
    pub indices: Vec<u32>,
    /// How far the stipple of a line has come, in pixels.
    pub stipple_counter: f32,
}

pub fn check_mode(mode: u32) -> Result {
    Error::InvalidEnum.unless(mode <= gl::POLYGON)
}

impl Context {
    pub(crate) fn begin(&mut self, mode: u32) -> Result {
        Error::InvalidOperation.unless(self.primitive.mode.is_none())?;
        check_mode(mode)?;
        self.prepare()?;
        (self.primitive.mode, self.primitive.len) = (Some(mode), 0);
        Ok(())
    }

    pub(crate) fn end(&mut self) -> Result {
        let mode = self.primitive.mode.take().ok_or(Error::InvalidOperation)?;
        self.assemble(mode, false)
    }

    pub(crate) fn vertex(&mut self, position: Vec4) -> Result {
        let mut attributes = self.state.current;
        attributes[POSITION] = position;
        self.add_vertex(&attributes)
    }

    /// Outside a primitive, OpenGL leaves this undefined, and it does nothing.
    #[inline(always)]
    pub(crate) fn add_vertex(&mut self, attributes: &Attributes) -> Result {
        let Primitive { mode: Some(_), vertices, len, .. } = &mut self.primitive else {
            return Ok(());
        };
        heap::grow(vertices, *len + 1, Vertex::ZERO)?;
        self.prepared.process(&self.state, &self.matrices, attributes, &mut vertices[*len]);
        *len += 1;
        Ok(())
    }

    pub(crate) fn attribute(&mut self, slot: usize, value: Vec4) -> Result {
        match slot {
            POSITION => return self.vertex(value),
            SECONDARY => self.state.current[slot] = value.xyz().extend(1.0),
            _ => self.state.current[slot] = value,
        }
        if slot == COLOUR {
            self.state.track_colour();
        }
        Ok(())
    }

    pub(crate) fn color(&mut self, colour: Vec4) -> Result {
        self.attribute(COLOUR, colour)
    }

    pub(crate) fn secondary_color(&mut self, colour: Vec4) -> Result {
        self.attribute(SECONDARY, colour)
    }

    pub(crate) fn index(&mut self, index: Vec4) -> Result {
        self.attribute(INDEX, index)
    }

    pub(crate) fn normal(&mut self, normal: Vec4) -> Result {
        self.attribute(NORMAL, normal)
    }

    pub(crate) fn fog_coord(&mut self, coordinate: Vec4) -> Result {
        self.attribute(FOG, coordinate)
    }

    pub(crate) fn edge_flag(&mut self, flag: Vec4) -> Result {
        self.attribute(EDGE_FLAG, flag)
    }

    pub(crate) fn tex_coord(&mut self, coordinates: Vec4) -> Result {
        self.attribute(COORDINATES, coordinates)
    }

    pub(crate) fn multi_tex_coord(&mut self, unit: u32, coordinates: Vec4) -> Result {
        self.attribute(COORDINATES + numbered(unit, gl::TEXTURE0, UNITS)?, coordinates)
    }

    pub(crate) fn rect(&mut self, x1: f32, y1: f32, x2: f32, y2: f32) -> Result {
        let corners = [[x1, y1], [x2, y1], [x2, y2], [x1, y2]];
        self.within(gl::POLYGON, &|own| {
            corners.iter().try_for_each(|&[x, y]| own.vertex(Vec4::new(x, y, 0.0, 1.0)))
        })
    }

    /// Gives vertices between a `glBegin` and a `glEnd`.
    pub(crate) fn within(&mut self, mode: u32, give: &dyn Fn(&mut Self) -> Result) -> Result {
        self.begin(mode)?;
        let given = give(self);
        self.end().and(given)
    }
}
