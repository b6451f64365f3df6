//! From a run of vertices to points, lines and triangles (section 2.6.1).

use core::mem::take;

use super::vertex::Vertex;
use crate::backend::Kind;
use crate::error::Result;
use crate::{Context, gl};

/// A triangle of a primitive, by the places of its vertices. The last gives a flat one its colours.
struct Triangle {
    places: [usize; 3],
    /// Which of its edges are the primitive's.
    outline: [bool; 3],
    /// Whether it is the first of its polygon.
    is_first: bool,
}

/// Quadrilaterals are cut as Mesa cuts them.
#[inline(always)]
fn for_each_triangle(mode: u32, len: usize, mut visit: impl FnMut(Triangle) -> Result) -> Result {
    let whole = |places| Triangle { places, outline: [true; 3], is_first: true };
    let mut ends = 2..len.max(2);
    match mode {
        gl::TRIANGLES => {
            (0..len / 3).try_for_each(|at| visit(whole([3 * at, 3 * at + 1, 3 * at + 2])))
        }
        gl::TRIANGLE_STRIP => {
            ends.try_for_each(|at| visit(whole([at - 2 + at % 2, at - 1 - at % 2, at])))
        }
        gl::TRIANGLE_FAN => ends.try_for_each(|at| visit(whole([0, at - 1, at]))),
        gl::POLYGON => ends.try_for_each(|at| {
            visit(Triangle {
                places: [at - 1, at, 0],
                outline: [true, at + 1 == len, at == 2],
                is_first: at == 2,
            })
        }),
        _ => (3..len.max(3)).step_by(if mode == gl::QUADS { 4 } else { 2 }).try_for_each(|last| {
            let [a, b, c] =
                if mode == gl::QUADS { [3, 2, 1] } else { [1, 3, 2] }.map(|back| last - back);
            visit(Triangle { places: [a, b, last], outline: [true, false, true], is_first: true })?;
            visit(Triangle { places: [b, c, last], outline: [true, true, false], is_first: false })
        }),
    }
}

impl Context {
    /// Draws the primitive's vertices, in order or by its indices.
    pub(crate) fn assemble(&mut self, mode: u32, is_indexed: bool) -> Result {
        let (vertices, indices) =
            (take(&mut self.primitive.vertices), take(&mut self.primitive.indices));
        let used = &vertices[..self.primitive.len];
        let result = if is_indexed {
            self.assemble_from(mode, used, indices.len(), |place| indices[place] as usize)
        } else {
            self.assemble_from(mode, used, used.len(), |place| place)
        };
        (self.primitive.vertices, self.primitive.indices) = (vertices, indices);
        result
    }

    #[inline(always)]
    fn assemble_from(
        &mut self,
        mode: u32,
        vertices: &[Vertex],
        len: usize,
        index: impl Fn(usize) -> usize,
    ) -> Result {
        self.choose_layout(vertices);
        if mode < gl::TRIANGLES || !self.has_plain_polygons() {
            return self.assemble_each(mode, len, &|place| &vertices[index(place)]);
        }
        let mut batch = self.batch(Kind::Polygons)?;
        let first = batch.add_vertices(vertices)?;
        batch.indices.try_reserve(3 * len)?;
        for_each_triangle(mode, len, |Triangle { places, .. }| {
            batch.indices.extend_from_slice(&places.map(|place| first + index(place) as u32));
            Ok(())
        })
    }

    /// Whether triangles can share their vertices, and leave all the rest to the core.
    fn has_plain_polygons(&self) -> bool {
        let state = &self.state;
        self.render_mode == gl::RENDER
            && (state.lighting.shade_model == gl::SMOOTH || self.recording.is_solid())
            && state.polygon.modes == [gl::FILL; 2]
            && !self.has_two_sides()
            && !self.is_smooth(gl::POLYGON_SMOOTH)
            && self.prepared.clip_planes.is_empty()
    }

    pub(crate) fn has_two_sides(&self) -> bool {
        self.state.lighting.is_two_sided && self.state.enabled.has(gl::LIGHTING)
    }

    #[inline(never)]
    fn assemble_each<'a>(
        &mut self,
        mode: u32,
        len: usize,
        vertex: &dyn Fn(usize) -> &'a Vertex,
    ) -> Result {
        let is_flat = self.state.lighting.shade_model == gl::FLAT;
        let line = |context: &mut Self, from: usize, to: usize, is_first: bool| {
            let (from, to) = (vertex(from), vertex(to));
            let colours = if is_flat { to.colours } else { from.colours };
            context.line([&Vertex { colours, ..*from }, to], is_first)
        };
        match mode {
            gl::POINTS => (0..len).try_for_each(|at| self.point(vertex(at))),
            gl::LINES => (0..len / 2).try_for_each(|at| line(self, 2 * at, 2 * at + 1, true)),
            gl::LINE_STRIP | gl::LINE_LOOP => {
                (1..len.max(1)).try_for_each(|at| line(self, at - 1, at, at == 1))?;
                if mode == gl::LINE_LOOP && len > 1 {
                    line(self, len - 1, 0, false)
                } else {
                    Ok(())
                }
            }
            _ => for_each_triangle(mode, len, |Triangle { places, outline, is_first }| {
                let has_flags = matches!(mode, gl::TRIANGLES | gl::QUADS | gl::POLYGON);
                let corners = places.map(vertex);
                let outline =
                    [0, 1, 2].map(|at| outline[at] && (corners[at].is_edge || !has_flags));
                self.triangle(corners, outline, is_first)
            }),
        }
    }
}
