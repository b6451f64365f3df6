//! Points (section 3.3), and the sprites of `ARB_point_sprite`.

use rastrum_core::lanes::Lanes;
use rastrum_core::math::Vec4;

use crate::api::{Parameters, rounded};
use crate::backend::{Kind, Shape};
use crate::error::{Error, Result};
use crate::limits::MAX_WIDTH;
use crate::operation::vertex::Vertex;
use crate::{Context, gl};

#[derive(Clone, Copy)]
pub struct Points {
    pub size: f32,
    pub limits: [f32; 2],
    pub fade_threshold: f32,
    pub attenuation: [f32; 3],
}

impl Default for Points {
    fn default() -> Self {
        Self {
            size: 1.0,
            limits: [0.0, MAX_WIDTH],
            fade_threshold: 1.0,
            attenuation: [1.0, 0.0, 0.0],
        }
    }
}

impl Points {
    pub fn is_attenuated(&self) -> bool {
        self.attenuation != [1.0, 0.0, 0.0]
    }

    /// As in Mesa, the distance is that from the plane of the eye.
    pub fn size_at(&self, distance: f32) -> f32 {
        let [constant, linear, quadratic] = self.attenuation;
        let size = self.size / Lanes::sqrt(constant + (linear + quadratic * distance) * distance);
        size.max(self.limits[0]).min(self.limits[1]).min(MAX_WIDTH)
    }
}

impl Context {
    pub(crate) fn point_size(&mut self, size: f32) -> Result {
        Error::InvalidValue.unless(size > 0.0)?;
        self.state.point.size = size;
        Ok(())
    }

    pub(crate) fn point_parameter_len(name: u32) -> usize {
        if name == gl::POINT_DISTANCE_ATTENUATION { 3 } else { 1 }
    }

    pub(crate) fn point_parameter(&mut self, name: u32, values: Parameters) -> Result {
        let points = &mut self.state.point;
        match name {
            gl::POINT_SIZE_MIN => points.limits[0] = values.within(0.0..)?,
            gl::POINT_SIZE_MAX => points.limits[1] = values.within(0.0..)?,
            gl::POINT_FADE_THRESHOLD_SIZE => points.fade_threshold = values.within(0.0..)?,
            gl::POINT_DISTANCE_ATTENUATION => points.attenuation = values.vector()?.xyz().into(),
            _ => return Err(Error::InvalidEnum),
        }
        Ok(())
    }

    pub(crate) fn point(&mut self, vertex: &Vertex) -> Result {
        if !self.prepared.volume().contains(vertex) {
            return Ok(());
        }
        self.window_point(self.state.viewport.project(vertex.clip), vertex)
    }

    /// Draws a point that has passed clipping.
    pub(crate) fn window_point(&mut self, mut place: Vec4, vertex: &Vertex) -> Result {
        if self.render_mode != gl::RENDER {
            return self.report(gl::POINT_TOKEN, &[(place, vertex)]);
        }
        let (points, is_sprite) = (self.state.point, self.state.enabled.has(gl::POINT_SPRITE_ARB));
        let (mut size, mut colours) = (
            points.size_at(if points.is_attenuated() { vertex.eye.z.abs() } else { 0.0 }),
            vertex.colours[0],
        );
        let is_smooth = self.is_smooth(gl::POINT_SMOOTH) && !is_sprite;
        if self.is_multisampling() {
            let share = (size / points.fade_threshold).min(1.0);
            (size, colours.primary.a) =
                (size.max(points.fade_threshold), colours.primary.a * share * share);
        } else if is_smooth {
            // There is room for the rim.
            size += 1.0;
        } else if is_sprite {
            size = size.max(1.0);
        } else {
            size = rounded(size.into()).max(1) as f32;
        }
        let kind = match is_smooth {
            true => Kind::SmoothPoints,
            false if is_sprite || points.is_attenuated() => Kind::SizedPoints,
            false => Kind::Points { size },
        };
        // The core takes the general shader's points for sprites, and does not do this for them.
        if !is_smooth
            && (kind == Kind::SizedPoints || self.recording.is_general())
            && !is_sprite
            && !self.is_multisampling()
        {
            // A point on the border between pixels belongs to the one after it.
            (place.x, place.y) = (place.x + 1.0 / 256.0, place.y + 1.0 / 256.0);
        }
        let mut batch = self.batch(kind)?;
        let index = batch.add_in_window(place, vertex, &colours, Shape { size, ..Shape::WHOLE })?;
        batch.add_indices(&[index])
    }
}
