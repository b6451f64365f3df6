//! From any primitive to the triangles that draw it, one primitive at a time.
//!
//! A filled triangle that needs no clipping and no offset has quicker ways, which give the same
//! result. All else comes here, so the stages after this one know only triangles.

use heapless::Vec;

use super::clip::{ClippedVertex, clip_line};
use super::offset::Offset;
use super::viewport::PLANES;
use super::{Kind, Orientation, Polygon, Primitive, ScreenVertex, Triangle, Volume, stroke};
use crate::format::DepthStep;
use crate::lanes::Scalar;
use crate::math::{Layout, Vec4};
use crate::state::{Cull, PolygonMode, State, Winding};

const MAX_CORNERS: usize = 3 + 2 * PLANES as usize;

/// A corner, and how its varyings follow from those of the primitive's vertices.
#[derive(Clone, Copy)]
struct Node<S: Scalar> {
    corner: ScreenVertex<S>,
    /// The vertices that `cut` mixes. Without a cut, it is the first of them.
    vertices: [usize; 3],
    cut: Option<ClippedVertex<S>>,
}

/// A triangle that draws a part of a primitive.
pub(crate) struct Piece<'a, S: Scalar> {
    pub triangle: Triangle<S>,
    nodes: [&'a Node<S>; 3],
    provoking: usize,
}

impl<S: Scalar> Piece<'_, S> {
    /// The value at one of its corners of a varying that has `values` at the primitive's vertices.
    pub fn varying(&self, corner: usize, layout: Layout, index: usize, values: [S; 3]) -> S {
        let Node { vertices, cut, .. } = self.nodes[corner % 3];
        match cut {
            _ if layout.is_flat(index) => values[self.provoking % 3],
            Some(cut) => cut.varying(layout, index, vertices.map(|vertex| values[vertex % 3])),
            None => values[vertices[0] % 3],
        }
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

    /// Takes the positions that the shaders gave.
    #[inline(never)]
    pub fn cut(&self, primitive: &Primitive<Vec4<S>>, emit: &mut dyn FnMut(&Piece<'_, S>)) {
        let positions = primitive.vertices.map(|position| self.volume.homogeneous(position));
        let mut corners = [self.volume.corner(positions[0]); 3];
        for vertex in 1..primitive.kind as usize {
            corners[vertex % 3] = self.volume.corner(positions[vertex % 3]);
        }
        let provoking = primitive.provoking % 3;
        let mut cut = Cut {
            clipper: self,
            positions,
            corners,
            provoking,
            is_front: true,
            offset: None,
            emit,
        };
        match primitive.kind {
            Kind::Point => cut.point(0),
            Kind::Line => cut.line(0, 1),
            Kind::Triangle => cut.polygon(primitive.outline),
        }
    }
}

/// One primitive, as it is being cut.
struct Cut<'a, S: Scalar> {
    clipper: &'a Clipper<'a, S>,
    positions: [Vec4<S>; 3],
    corners: [ScreenVertex<S>; 3],
    provoking: usize,
    is_front: bool,
    offset: Option<Offset<S>>,
    emit: &'a mut dyn FnMut(&Piece<'_, S>),
}

impl<S: Scalar> Cut<'_, S> {
    fn polygon(&mut self, outline: [bool; 3]) {
        let Clipper { state, depth_step, .. } = *self.clipper;
        let nodes = self.clipped();
        let [hub, rim @ ..] = nodes.as_slice() else { return };
        let fan = || rim.iter().zip(rim.iter().skip(1)).map(|(b, c)| [hub, b, c]);
        // Snapping can turn a sliver over, so the largest triangle speaks for the polygon.
        let Some(largest) = fan().max_by_key(|&nodes| doubled_area(nodes).unsigned_abs()) else {
            return;
        };
        self.is_front = (doubled_area(largest) > 0) == (state.front_face == Winding::Clockwise);
        let corners = largest.map(|node| &node.corner);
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
    fn clipped(&self) -> Vec<Node<S>, MAX_CORNERS, u8> {
        let vertices = [0, 1, 2].map(|step| (self.provoking % 3 + step) % 3);
        let (volume, mut nodes) = (&self.clipper.volume, Vec::new());
        if !ScreenVertex::any_outside(&self.corners).any() {
            vertices.iter().for_each(|&vertex| _ = nodes.push(self.whole(vertex)));
        } else if !ScreenVertex::all_outside(&self.corners).any() {
            let positions = vertices.map(|vertex| self.positions[vertex % 3]);
            for new in Polygon::<S, MAX_CORNERS>::clipped(positions, volume).corners(volume) {
                _ = nodes.push(Node { corner: new.corner, vertices, cut: Some(new) });
            }
        }
        nodes
    }

    fn line(&mut self, from: usize, to: usize) {
        let Clipper { volume, state, is_multisampled, .. } = self.clipper;
        let mut ends = [self.whole(from), self.whole(to)];
        if ScreenVertex::any_outside(&[ends[0].corner, ends[1].corner, ends[1].corner]).any() {
            let positions = [self.positions[from % 3], self.positions[to % 3]];
            let Some(clipped) = clip_line(positions, volume) else { return };
            ends = clipped.map(|new| Node {
                corner: new.corner,
                vertices: [from, to, from],
                cut: Some(new),
            });
        }
        let places = ends.map(|Node { corner, .. }| [corner.x.lane(0), corner.y.lane(0)]);
        self.quad(&ends, stroke::line::<S>(places, state.line_width, *is_multisampled));
    }

    fn point(&mut self, vertex: usize) {
        let Clipper { volume, state, is_multisampled, .. } = self.clipper;
        let node = self.whole(vertex);
        if !ScreenVertex::any_outside(&[node.corner; 3]).any()
            && volume.is_in_viewport(&node.corner)
        {
            self.quad(&[node; 2], stroke::point(state.point_size, *is_multisampled));
        }
    }

    fn whole(&self, vertex: usize) -> Node<S> {
        Node { corner: self.corners[vertex % 3], vertices: [vertex; 3], cut: None }
    }

    fn quad(&mut self, ends: &[Node<S>; 2], quad: stroke::Quadrilateral) {
        let [a, b, c, d] = [0, 1, 2, 3]
            .map(|at| Node { corner: ends[at / 2].corner.shifted(quad[at]), ..ends[at / 2] });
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

    fn triangle(&mut self, nodes @ [a, b, c]: [&Node<S>; 3], front_face: Winding, cull: Cull) {
        let Orientation { kept, reversed, inverse_area } =
            Orientation::of(&nodes.map(|node| node.corner), front_face, cull);
        if !kept.any() {
            return;
        }
        let nodes = if reversed.any() { [a, c, b] } else { nodes };
        let mut corners = nodes.map(|node| node.corner);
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
fn doubled_area<S: Scalar>(nodes: [&Node<S>; 3]) -> i64 {
    let [a, b, c] = nodes.map(|node| node.corner);
    let [x1, y1, x2, y2] =
        [b.x - a.x, b.y - a.y, c.x - a.x, c.y - a.y].map(|run| i64::from(run.lane(0)));
    (x1 * y2).wrapping_sub(x2 * y1)
}
