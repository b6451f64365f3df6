//! From any primitive to the triangles that draw it, one primitive at a time.
//!
//! A filled triangle that needs no clipping has quicker ways, which give the same
//! result. All else comes here, so the stages after this one know only triangles.

use heapless::Vec;

use super::clip::{ClippedVertex, Polygon, clip_line};
use super::offset::Offset;
use super::primitive::{Primitive, PrimitiveType, slot};
use super::stroke;
use super::triangle::{Orientation, ScreenVertex, Triangle};
use super::viewport::PLANES;
use super::volume::Volume;
use crate::format::DepthStep;
use crate::lanes::Scalar;
use crate::math::{Layout, Vec4};
use crate::state::{Cull, PolygonMode, State, Winding};

const MAX_VERTICES: usize = 3 + 2 * PLANES as usize;

/// A vertex of a piece, and how its varyings follow from those of the primitive's vertices.
#[derive(Clone, Copy)]
struct PieceVertex<S: Scalar> {
    screen: ScreenVertex<S>,
    /// The primitive's vertices that `clipped` mixes. Without that, this is the first of them.
    sources: [usize; 3],
    clipped: Option<ClippedVertex<S>>,
    /// For a point: whether this corner is at its right, and at its bottom.
    sprite_corner: Option<[bool; 2]>,
}

/// A triangle that draws a part of a primitive.
pub(crate) struct Piece<'a, S: Scalar> {
    pub triangle: Triangle<S>,
    nodes: [&'a PieceVertex<S>; 3],
    provoking: usize,
}

impl<S: Scalar> Piece<'_, S> {
    /// The value at one of its corners of a varying that has `values` at the primitive's vertices.
    pub fn varying(&self, corner: usize, layout: Layout, index: usize, values: [S; 3]) -> S {
        let PieceVertex { sources, clipped, sprite_corner, .. } = self.nodes[slot(corner)];
        if let (Some(first), Some(corner)) = (layout.point_coordinates, sprite_corner)
            && let Some(&is_far) = corner.get(index.wrapping_sub(first.into()))
        {
            return if is_far { S::ONE } else { S::ZERO };
        }
        match clipped {
            _ if layout.is_flat(index) => values[slot(self.provoking)],
            Some(new) => new.varying(layout, index, sources.map(|vertex| values[slot(vertex)])),
            None => values[slot(sources[0])],
        }
    }
}

/// What the varyings of a primitive's vertices say of them as points.
#[derive(Clone, Copy)]
pub(crate) struct PointStyle {
    sizes: Option<[f32; 3]>,
    is_sprite: bool,
}

impl PointStyle {
    /// `varying` gives the values of one at the three vertices.
    #[inline(always)]
    pub fn new<S: Scalar>(layout: Layout, varying: impl FnOnce(usize) -> [S; 3]) -> Self {
        let sizes = layout.point_size.map(|index| varying(index.into()).map(S::to_f32));
        Self { sizes, is_sprite: layout.point_coordinates.is_some() }
    }
}

/// Cuts the primitives of one draw into [`Piece`]s.
pub(crate) struct Clipper<'a, S> {
    pub volume: Volume<S>,
    state: &'a State,
    depth_step: DepthStep,
    is_multisampled: bool,
}

impl<'a, S: Scalar> Clipper<'a, S> {
    pub fn new(volume: Volume<S>, state: &'a State, depth_step: DepthStep, samples: usize) -> Self {
        Self { volume, state, depth_step, is_multisampled: samples > 1 && state.multisample }
    }

    /// Gives a filled triangle that needs no clipping its polygon offset.
    #[inline(always)]
    pub fn offset(&self, corners: &mut [ScreenVertex<S>; 3]) {
        if let Some(offset) = self.state.polygon_offset {
            let offset = Offset::new(offset, self.depth_step, corners.each_ref());
            corners.iter_mut().for_each(|corner| offset.apply(corner));
        }
    }

    /// Takes the positions that the shaders gave.
    #[inline(never)]
    pub fn cut(
        &self,
        primitive: &Primitive<Vec4<S>>,
        points: PointStyle,
        emit: &mut dyn FnMut(&Piece<'_, S>),
    ) {
        let positions = primitive.vertices.map(|position| self.volume.homogeneous(position));
        let mut corners = [self.volume.corner(positions[0]); 3];
        for vertex in 1..primitive.kind as usize {
            corners[slot(vertex)] = self.volume.corner(positions[slot(vertex)]);
        }
        let provoking = slot(primitive.provoking);
        let mut clipping = Clipping {
            clipper: self,
            positions,
            corners,
            provoking,
            points,
            is_front: true,
            offset: None,
            emit,
        };
        match primitive.kind {
            PrimitiveType::Point => clipping.point(0),
            PrimitiveType::Line => clipping.line(0, 1),
            PrimitiveType::Triangle => clipping.polygon(primitive.outline),
        }
    }
}

/// One primitive, as it is being clipped and cut into pieces.
struct Clipping<'a, S: Scalar> {
    clipper: &'a Clipper<'a, S>,
    positions: [Vec4<S>; 3],
    corners: [ScreenVertex<S>; 3],
    provoking: usize,
    points: PointStyle,
    is_front: bool,
    offset: Option<Offset<S>>,
    emit: &'a mut dyn FnMut(&Piece<'_, S>),
}

impl<S: Scalar> Clipping<'_, S> {
    fn polygon(&mut self, outline: [bool; 3]) {
        let Clipper { state, depth_step, .. } = *self.clipper;
        let nodes = self.clipped();
        let [first, others @ ..] = nodes.as_slice() else { return };
        let fan = || others.iter().zip(others.iter().skip(1)).map(|(b, c)| [first, b, c]);
        // Snapping can turn a sliver over, so the largest triangle speaks for the polygon.
        let Some(largest) = fan().max_by_key(|&nodes| doubled_area(nodes).unsigned_abs()) else {
            return;
        };
        self.is_front = (doubled_area(largest) > 0) == (state.front_face == Winding::Clockwise);
        let corners = largest.map(|node| &node.screen);
        self.offset = state.polygon_offset.map(|offset| Offset::new(offset, depth_step, corners));
        let is_culled = match state.cull {
            Cull::None => false,
            Cull::Front => self.is_front,
            Cull::Back => !self.is_front,
            Cull::FrontAndBack => true,
        };
        let vertices = (0..3).filter(|&vertex| outline[vertex] && !is_culled);
        match state.polygon_modes[usize::from(!self.is_front)] {
            PolygonMode::Fill => {
                fan().for_each(|nodes| self.triangle(nodes, state.front_face, state.cull))
            }
            PolygonMode::Line => vertices.for_each(|vertex| self.line(vertex, (vertex + 1) % 3)),
            PolygonMode::Point => vertices.for_each(|vertex| self.point(vertex)),
        }
    }

    /// What is left of the triangle, from its provoking vertex on.
    fn clipped(&self) -> Vec<PieceVertex<S>, MAX_VERTICES, u8> {
        let vertices = [0, 1, 2].map(|step| (slot(self.provoking) + step) % 3);
        let (volume, mut nodes) = (&self.clipper.volume, Vec::new());
        if !ScreenVertex::any_outside(&self.corners).any() {
            vertices.iter().for_each(|&vertex| _ = nodes.push(self.unclipped(vertex)));
        } else if !ScreenVertex::all_outside(&self.corners).any() {
            let positions = vertices.map(|vertex| self.positions[slot(vertex)]);
            for new in Polygon::<S, MAX_VERTICES>::clipped(positions, volume).vertices(volume) {
                _ = nodes.push(PieceVertex {
                    screen: new.screen,
                    sources: vertices,
                    clipped: Some(new),
                    sprite_corner: None,
                });
            }
        }
        nodes
    }

    fn line(&mut self, from: usize, to: usize) {
        let Clipper { volume, state, is_multisampled, .. } = self.clipper;
        let mut ends = [self.unclipped(from), self.unclipped(to)];
        if ScreenVertex::any_outside(&[ends[0].screen, ends[1].screen, ends[1].screen]).any() {
            let positions = [self.positions[slot(from)], self.positions[slot(to)]];
            let Some(clipped) = clip_line(positions, volume) else { return };
            ends = clipped.map(|new| PieceVertex {
                screen: new.screen,
                sources: [from, to, from],
                clipped: Some(new),
                sprite_corner: None,
            });
        }
        let places = ends.map(|PieceVertex { screen, .. }| [screen.x.lane(0), screen.y.lane(0)]);
        let offsets = stroke::line::<S>(places, state.line_width, *is_multisampled);
        self.quadrilateral(&ends, offsets, false);
    }

    fn point(&mut self, vertex: usize) {
        let Clipper { volume, state, is_multisampled, .. } = self.clipper;
        let node = self.unclipped(vertex);
        if !ScreenVertex::any_outside(&[node.screen; 3]).any()
            && volume.is_in_viewport(&node.screen)
        {
            let PointStyle { sizes, is_sprite } = self.points;
            let size = sizes.map_or(state.point_size, |sizes| sizes[slot(vertex)]);
            self.quadrilateral(
                &[node; 2],
                stroke::point(size, *is_multisampled || is_sprite),
                is_sprite,
            );
        }
    }

    fn unclipped(&self, vertex: usize) -> PieceVertex<S> {
        PieceVertex {
            screen: self.corners[slot(vertex)],
            sources: [vertex; 3],
            clipped: None,
            sprite_corner: None,
        }
    }

    /// Draws a point or a line as two triangles.
    fn quadrilateral(
        &mut self,
        ends: &[PieceVertex<S>; 2],
        offsets: stroke::Quadrilateral,
        is_sprite: bool,
    ) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|at| PieceVertex {
            screen: ends[at / 2].screen.shifted(offsets[at]),
            sprite_corner: is_sprite.then_some([at >= 2, at == 1 || at == 2]),
            ..ends[at / 2]
        });
        for nodes in [[&a, &b, &c], [&a, &c, &d]] {
            // Whichever way it is wound, it faces as its primitive does.
            let is_clockwise = doubled_area(nodes) > 0;
            let front_face = if is_clockwise == self.is_front {
                Winding::Clockwise
            } else {
                Winding::CounterClockwise
            };
            self.triangle(nodes, front_face, Cull::None);
        }
    }

    fn triangle(
        &mut self,
        nodes @ [a, b, c]: [&PieceVertex<S>; 3],
        front_face: Winding,
        cull: Cull,
    ) {
        let Orientation { kept, reversed, inverse_area } =
            Orientation::of(&nodes.map(|node| node.screen), front_face, cull);
        if !kept.any() {
            return;
        }
        let nodes = if reversed.any() { [a, c, b] } else { nodes };
        let mut corners = nodes.map(|node| node.screen);
        if let Some(offset) = self.offset {
            corners.iter_mut().for_each(|corner| offset.apply(corner));
        }
        (self.emit)(&Piece {
            triangle: Triangle { corners, inverse_area },
            nodes,
            provoking: self.provoking,
        });
    }
}

/// Positive for clockwise corners.
fn doubled_area<S: Scalar>(nodes: [&PieceVertex<S>; 3]) -> i64 {
    let [a, b, c] = nodes.map(|node| node.screen);
    let [x1, y1, x2, y2] =
        [b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y].map(|run| i64::from(run.lane(0)));
    (x1 * y2).wrapping_sub(x2 * y1)
}
