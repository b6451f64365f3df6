//! Line segments (section 3.4).

use rastrum_core::math::{Vec2, Vec4};

use crate::backend::{Kind, Shape};
use crate::error::{Error, Result};
use crate::limits::MAX_WIDTH;
use crate::operation::vertex::Vertex;
use crate::{Context, gl};

#[derive(Clone, Copy)]
pub struct Lines {
    pub width: f32,
    pub stipple_factor: i32,
    pub stipple_pattern: u16,
}

impl Default for Lines {
    fn default() -> Self {
        Self { width: 1.0, stipple_factor: 1, stipple_pattern: u16::MAX }
    }
}

impl Context {
    pub(crate) fn line_width(&mut self, width: f32) -> Result {
        Error::InvalidValue.unless(width > 0.0)?;
        self.state.line.width = width;
        Ok(())
    }

    pub(crate) fn line_stipple(&mut self, factor: i32, pattern: u16) -> Result {
        (self.state.line.stipple_factor, self.state.line.stipple_pattern) =
            (factor.clamp(1, 256), pattern);
        Ok(())
    }

    /// The first segment of a primitive starts the stipple anew.
    pub(crate) fn line(&mut self, ends: [&Vertex; 2], is_first: bool) -> Result {
        if is_first {
            self.primitive.stipple_counter = 0.0;
        }
        let Some([a, b]) = &self.prepared.volume().clip_line(ends) else { return Ok(()) };
        self.window_line([a, b].map(|end| (self.state.viewport.project(end.clip), end)), is_first)
    }

    /// Draws a segment that has been clipped.
    pub(crate) fn window_line(&mut self, ends: [(Vec4, &Vertex); 2], is_first: bool) -> Result {
        if self.render_mode != gl::RENDER {
            return self
                .report(if is_first { gl::LINE_RESET_TOKEN } else { gl::LINE_TOKEN }, &ends);
        }
        let way = (ends[1].0 - ends[0].0).xy();
        let is_smooth = self.is_smooth(gl::LINE_SMOOTH);
        let length = if is_smooth || self.is_multisampling() {
            way.length()
        } else {
            way.x.abs().max(way.y.abs())
        };
        // A little is added, as a line that starts at a pixel's centre would have each on a border.
        let start = self.primitive.stipple_counter + 1.0 / 64.0;
        let period = 16.0 * self.state.line.stipple_factor as f32;
        self.primitive.stipple_counter = rastrum_core::lanes::glsl::Functions::modulo(
            self.primitive.stipple_counter + length,
            period,
        );
        if is_smooth {
            return self.smooth_line(ends, way.normalize(), start, length);
        }
        let mut batch = self.batch(Kind::Lines)?;
        let mut add = |(place, vertex): (Vec4, &Vertex), along| {
            batch.add_in_window(place, vertex, &vertex.colours[0], Shape { along, ..Shape::WHOLE })
        };
        let indices = [add(ends[0], start)?, add(ends[1], start + length)?];
        batch.add_indices(&indices)
    }

    /// A rectangle with half a pixel more on each side, where its coverage falls to zero.
    fn smooth_line(
        &mut self,
        ends: [(Vec4, &Vertex); 2],
        direction: Vec2,
        start: f32,
        length: f32,
    ) -> Result {
        let half = self.state.line.width.min(MAX_WIDTH) / 2.0;
        let (mut batch, mut corners) = (self.batch(Kind::SmoothLines)?, [0; 4]);
        for (at, corner) in corners.iter_mut().enumerate() {
            let ((place, vertex), beyond) = (ends[at / 2], [-0.5, 0.5][at / 2]);
            let (along, across) =
                (length * (at / 2) as f32 + beyond, [-1.0, 1.0][at % 2] * (half + 0.5));
            let shift = direction * beyond + Vec2::new(-direction.y, direction.x) * across;
            let edges = Vec4::new(half + across, half - across, along, length - along);
            let shape = Shape { edges, along: start + along, ..Shape::WHOLE };
            *corner = batch.add_in_window(
                place + shift.extend(0.0).extend(0.0),
                vertex,
                &vertex.colours[0],
                shape,
            )?;
        }
        batch.add_indices(&[0, 1, 2, 2, 1, 3].map(|at| corners[at]))
    }
}
