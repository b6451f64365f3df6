//! Polygons (section 3.5), where they take more than the core's plain triangles.

use rastrum_core::math::{Mat3, Vec2, Vec3, Vec4};

use super::pixels::Image;
use crate::api::{Sink, Source};
use crate::backend::{Kind, Shape};
use crate::error::{Result, numbered, one_of};
use crate::limits::DEPTH_STEP;
use crate::operation::clipping::{MAX_VERTICES, Polygon};
use crate::operation::lighting_commands::sides;
use crate::operation::vertex::Vertex;
use crate::{Context, gl};

/// How far the corner of a smooth sliver may move outwards, in pixels.
const MAX_MITRE: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Polygons {
    pub cull_face: u32,
    pub front_face: u32,
    /// Of the front and the back.
    pub modes: [u32; 2],
    /// The factor and the units.
    pub offset: [f32; 2],
}

impl Default for Polygons {
    fn default() -> Self {
        Self { cull_face: gl::BACK, front_face: gl::CCW, modes: [gl::FILL; 2], offset: [0.0; 2] }
    }
}

/// A word for each row, with its left pixel in the lowest bit.
#[derive(Clone, Copy, PartialEq)]
pub struct Stipple(pub [u32; 32]);

impl Default for Stipple {
    fn default() -> Self {
        Self([u32::MAX; 32])
    }
}

type Corner<'a> = (Vec4, &'a Vertex);

impl Context {
    pub(crate) fn cull_face(&mut self, face: u32) -> Result {
        sides(face)?;
        self.state.polygon.cull_face = face;
        Ok(())
    }

    pub(crate) fn front_face(&mut self, winding: u32) -> Result {
        self.state.polygon.front_face = one_of(winding, &[gl::CW, gl::CCW])?;
        Ok(())
    }

    pub(crate) fn polygon_mode(&mut self, face: u32, mode: u32) -> Result {
        numbered(mode, gl::POINT, 3)?;
        self.state.polygon.modes[sides(face)?].fill(mode);
        Ok(())
    }

    pub(crate) fn polygon_offset(&mut self, factor: f32, units: f32) -> Result {
        self.state.polygon.offset = [factor, units];
        Ok(())
    }

    pub(crate) fn polygon_stipple(&mut self, mask: Source) -> Result {
        self.compile_image(mask, [32, 32, 1], 2, [gl::COLOR_INDEX, gl::BITMAP], |context, image| {
            let image = image?;
            let row = |y| {
                (0..32).fold(0, |bits, x| bits | u32::from(image.pixel([x, y, 0])[0] != 0.0) << x)
            };
            context.state.stipple = Stipple(core::array::from_fn(row));
            Ok(())
        })
    }

    pub(crate) fn get_polygon_stipple(&mut self, out: Sink) -> Result {
        let rows = self.state.stipple.0.map(|row| row.reverse_bits().to_be_bytes());
        let bits = [gl::COLOR_INDEX, gl::BITMAP];
        let image = Image::tight(rows.as_flattened(), [32, 32, 1], bits)?;
        self.stores.pack.arrange(image.size(), 2, bits)?.pack(out, [0; 2], image, None);
        Ok(())
    }

    /// The last corner gives a flat triangle its colours.
    pub(crate) fn triangle(
        &mut self,
        corners: [&Vertex; 3],
        outline: [bool; 3],
        is_first: bool,
    ) -> Result {
        let Polygons { cull_face, front_face, modes, .. } = self.state.polygon;
        // In homogeneous coordinates, this holds also for a triangle that passes behind the eye.
        let area =
            Mat3 { columns: corners.map(|Vertex { clip, .. }| Vec3::new(clip.x, clip.y, clip.w)) }
                .determinant();
        let side = usize::from((area > 0.0) != (front_face == gl::CCW));
        if is_first {
            self.primitive.stipple_counter = 0.0;
        }
        if self.state.enabled.has(gl::CULL_FACE) && sides(cull_face)?.contains(&side) {
            return Ok(());
        }
        let (lit_side, is_flat) = (
            if self.has_two_sides() { side } else { 0 },
            self.state.lighting.shade_model == gl::FLAT,
        );
        let colours = |at: usize| &corners[if is_flat { 2 } else { at }].colours[lit_side];

        let is_plain = modes[side] == gl::FILL
            && self.render_mode == gl::RENDER
            && !self.is_smooth(gl::POLYGON_SMOOTH);
        let volume =
            if is_plain { self.prepared.volume().without_view() } else { self.prepared.volume() };
        if is_plain && corners.iter().all(|corner| volume.contains(corner)) {
            let mut batch = self.batch(Kind::Polygons)?;
            let indices = [
                batch.add(corners[0], colours(0))?,
                batch.add(corners[1], colours(1))?,
                batch.add(corners[2], colours(2))?,
            ];
            return batch.add_indices(&indices);
        }
        let polygon = volume.clip_triangle(&[0, 1, 2].map(|at| Vertex {
            colours: [*colours(at); 2],
            is_edge: outline[at],
            ..*corners[at]
        }));
        if polygon.is_empty() {
            Ok(())
        } else if is_plain {
            let mut batch = self.batch(Kind::Polygons)?;
            let first = batch.add_vertices(&polygon)?;
            (2..polygon.len() as u32)
                .try_for_each(|last| batch.add_indices(&[first, first + last - 1, first + last]))
        } else {
            self.window_polygon(&polygon, modes[side], is_first)
        }
    }

    fn window_polygon(&mut self, polygon: &Polygon, mode: u32, mut is_first: bool) -> Result {
        let mut corners: heapless::Vec<Corner<'_>, MAX_VERTICES> =
            polygon.iter().map(|own| (self.state.viewport.project(own.clip), own)).collect();
        let switch = [gl::POLYGON_OFFSET_POINT, gl::POLYGON_OFFSET_LINE, gl::POLYGON_OFFSET_FILL]
            [(mode - gl::POINT) as usize];
        if self.state.enabled.has(switch) && self.render_mode == gl::RENDER {
            let normal =
                (corners[1].0 - corners[0].0).xyz().cross((corners[2].0 - corners[0].0).xyz());
            let slope = if normal.z == 0.0 {
                0.0
            } else {
                normal.x.abs().max(normal.y.abs()) / normal.z.abs()
            };
            let [factor, units] = self.state.polygon.offset;
            corners
                .iter_mut()
                .for_each(|(place, _)| place.z += factor * slope + units * DEPTH_STEP);
        }
        let mut outline =
            corners.iter().zip(corners.iter().cycle().skip(1)).filter(|(from, _)| from.1.is_edge);
        match mode {
            gl::POINT => {
                outline.try_for_each(|(&(place, vertex), _)| self.window_point(place, vertex))
            }
            gl::LINE => outline.try_for_each(|(&from, &to)| {
                self.window_line([from, to], core::mem::take(&mut is_first))
            }),
            _ if self.render_mode != gl::RENDER => self.report(gl::POLYGON_TOKEN, &corners),
            _ => (2..corners.len()).try_for_each(|last| {
                let fan = [corners[0], corners[last - 1], corners[last]];
                let is_outer = [last == 2, true, last + 1 == corners.len()];
                self.smooth_triangle(fan, [0, 1, 2].map(|at| is_outer[at] && fan[at].1.is_edge))
            }),
        }
    }

    /// Each edge of the outline moves out by half a pixel, where its coverage falls to zero.
    fn smooth_triangle(&mut self, corners: [Corner<'_>; 3], outline: [bool; 3]) -> Result {
        let places = corners.map(|(place, _)| place.xy());
        let cross = |a: Vec2, b: Vec2| a.x * b.y - a.y * b.x;
        let turn = 1f32.copysign(cross(places[1] - places[0], places[2] - places[0]));
        let inwards = [0, 1, 2].map(|at| {
            let way = (places[(at + 1) % 3] - places[at]).normalize() * turn;
            Vec2::new(-way.y, way.x)
        });
        let (mut batch, mut indices) = (self.batch(Kind::SmoothPolygons)?, [0; 3]);
        for (at, &(place, vertex)) in corners.iter().enumerate() {
            let [(a, by_a), (b, by_b)] = [at, (at + 2) % 3]
                .map(|edge| (inwards[edge], if outline[edge] { -0.5 } else { 0.0 }));
            let shift = Vec2::new(by_a * b.y - by_b * a.y, by_b * a.x - by_a * b.x) / cross(a, b);
            let moved = place.xy() + shift.normalize() * shift.length().min(MAX_MITRE);
            let edges = [0, 1, 2].map(|edge| {
                if outline[edge] { inwards[edge].dot(moved - places[edge]) } else { 1.0 }
            });
            let shape = Shape { edges: Vec3::from(edges).extend(1.0), ..Shape::WHOLE };
            indices[at] = batch.add_in_window(
                Vec4 { x: moved.x, y: moved.y, ..place },
                vertex,
                &vertex.colours[0],
                shape,
            )?;
        }
        batch.add_indices(&indices)
    }
}
