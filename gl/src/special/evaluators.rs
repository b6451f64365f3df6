//! The maps and grids of evaluators (section 5.1).

use alloc::vec::Vec;

use rastrum_core::math::Vec4;

use crate::api::{Sink, Source};
use crate::error::{Error, Result, numbered};
use crate::limits::MAX_EVALUATOR_ORDER;
use crate::operation::vertex::{COLOUR, COORDINATES, FIRST_ATTRIBUTES, INDEX, NORMAL, POSITION};
use crate::{Context, gl, heap};

/// The attribute of each map and its number of values, in the order of their names.
pub const KINDS: [(usize, usize); 9] = [
    (COLOUR, 4),
    (INDEX, 1),
    (NORMAL, 3),
    (COORDINATES, 1),
    (COORDINATES, 2),
    (COORDINATES, 3),
    (COORDINATES, 4),
    (POSITION, 3),
    (POSITION, 4),
];
/// For one dimension and for two.
pub const FIRST_NAMES: [u32; 2] = [gl::MAP1_COLOR_4, gl::MAP2_COLOR_4];

/// One of one dimension has the order one along `v`.
pub struct Map {
    orders: [usize; 2],
    domain: [[f32; 2]; 2],
    /// With `v` changing fastest. If there are none, the one point is the attribute's first value.
    points: Vec<Vec4>,
}

impl Default for Map {
    fn default() -> Self {
        Self { orders: [1; 2], domain: [[0.0, 1.0]; 2], points: Vec::new() }
    }
}

/// A point of a Bézier curve and its tangent, by de Casteljau's construction.
fn curve(points: impl Iterator<Item = Vec4>, t: f32) -> [Vec4; 2] {
    let mut points: heapless::Vec<Vec4, MAX_EVALUATOR_ORDER> = points.collect();
    let (degree, mut tangent) = (points.len() - 1, Vec4::all(0.0));
    for len in (1..=degree).rev() {
        tangent = (points[1] - points[0]) * degree as f32;
        // In this form, both ends are exact.
        (0..len).for_each(|at| points[at] = points[at] * (1.0 - t) + points[at + 1] * t);
    }
    [points[0], tangent]
}

impl Map {
    fn points(&self, kind: usize) -> &[Vec4] {
        if self.points.is_empty() {
            core::slice::from_ref(&const { &FIRST_ATTRIBUTES }[KINDS[kind].0])
        } else {
            &self.points
        }
    }

    /// The value at a place, and how it changes with `u` and with `v`.
    pub fn evaluate(&self, kind: usize, place: [f32; 2]) -> [Vec4; 3] {
        let spans = self.domain.map(|[start, end]| end - start);
        let [u, v] = [0, 1].map(|axis| (place[axis] - self.domain[axis][0]) / spans[axis]);
        let rows =
            self.points(kind).chunks(self.orders[1]).map(|row| curve(row.iter().copied(), v));
        let rows: heapless::Vec<_, MAX_EVALUATOR_ORDER> = rows.collect();
        let ([value, along_u], [along_v, _]) =
            (curve(rows.iter().map(|row| row[0]), u), curve(rows.iter().map(|row| row[1]), u));
        [value, along_u / spans[0], along_v / spans[1]]
    }
}

#[derive(Default)]
pub struct Maps(pub [[Map; KINDS.len()]; 2]);

#[derive(Clone, Copy)]
pub struct Grid {
    pub segments: i32,
    pub domain: [f32; 2],
}

impl Default for Grid {
    fn default() -> Self {
        Self { segments: 1, domain: [0.0, 1.0] }
    }
}

impl Grid {
    fn new(segments: i32, start: f32, end: f32) -> Result<Self> {
        Error::InvalidValue.unless(segments > 0).map(|()| Self { segments, domain: [start, end] })
    }

    pub fn at(self, step: i32) -> f32 {
        let [start, end] = self.domain;
        if step == self.segments {
            end
        } else {
            step as f32 * ((end - start) / self.segments as f32) + start
        }
    }
}

/// One axis of `glMap`: its domain, stride and order.
type Axis = ([f32; 2], i32, i32);

impl Context {
    pub(crate) fn map1(
        &mut self,
        name: u32,
        u1: f32,
        u2: f32,
        stride: i32,
        order: i32,
        points: Source,
    ) -> Result {
        self.map(0, name, [([u1, u2], stride, order), ([0.0, 1.0], 4, 1)], points)
    }

    pub(crate) fn map2(
        &mut self,
        name: u32,
        u1: f32,
        u2: f32,
        u_stride: i32,
        u_order: i32,
        v1: f32,
        v2: f32,
        v_stride: i32,
        v_order: i32,
        points: Source,
    ) -> Result {
        self.map(1, name, [([u1, u2], u_stride, u_order), ([v1, v2], v_stride, v_order)], points)
    }

    fn map(&mut self, set: usize, name: u32, axes: [Axis; 2], source: Source) -> Result {
        let kind = numbered(name, FIRST_NAMES[set], KINDS.len()).and_then(|kind| {
            let is_valid = |&([start, end], stride, order): &Axis| {
                start != end
                    && stride >= KINDS[kind].1 as i32
                    && (1..=MAX_EVALUATOR_ORDER).contains(&(order as usize))
            };
            Error::InvalidValue.unless(axes.iter().all(is_valid)).map(|()| kind)
        });
        let (orders, strides) =
            (axes.map(|axis| axis.2 as usize), axes.map(|axis| axis.1 as usize));
        let point = |at: usize, len: usize| {
            let first = (at / orders[1])
                .saturating_mul(strides[0])
                .saturating_add((at % orders[1]).saturating_mul(strides[1]));
            core::array::from_fn(|value| {
                if value < len {
                    source.number(first.saturating_add(value)) as f32
                } else {
                    f32::from(value == 3)
                }
            })
        };
        let points: Vec<[f32; 4]> = match kind {
            Ok(kind) => {
                heap::collected((0..orders[0] * orders[1]).map(|at| point(at, KINDS[kind].1)))?
            }
            Err(_) => Vec::new(),
        };
        self.compile_with(bytemuck::cast_slice(&points), move |context, bytes| {
            context.outside_primitive()?;
            let kind = kind?;
            Error::InvalidOperation.unless(context.state.texturing.active == 0)?;
            let points = heap::collected(
                bytes.chunks(16).map(|own| bytemuck::pod_read_unaligned::<[f32; 4]>(own).into()),
            )?;
            context.maps.0[set][kind] = Map { orders, domain: axes.map(|axis| axis.0), points };
            Ok(())
        })
    }

    pub(crate) fn get_map(&mut self, name: u32, query: u32, out: Sink) -> Result {
        let set = usize::from(name >= FIRST_NAMES[1]);
        let kind = numbered(name, FIRST_NAMES[set], KINDS.len())?;
        let map = &self.maps.0[set][kind];
        match query {
            gl::ORDER => out.integers(map.orders[..=set].iter().map(|&order| order as u32)),
            gl::DOMAIN => out.floats(map.domain[..=set].as_flattened()),
            gl::COEFF => {
                let (points, len) = (map.points(kind), KINDS[kind].1);
                out.floats(&heap::collected(
                    (0..points.len() * len).map(|at| points[at / len].to_array()[at % len]),
                )?)
            }
            _ => Err(Error::InvalidEnum),
        }
    }

    pub(crate) fn map_grid1(&mut self, segments: i32, u1: f32, u2: f32) -> Result {
        self.state.grids[0] = Grid::new(segments, u1, u2)?;
        Ok(())
    }

    pub(crate) fn map_grid2(
        &mut self,
        u_segments: i32,
        u1: f32,
        u2: f32,
        v_segments: i32,
        v1: f32,
        v2: f32,
    ) -> Result {
        self.state.grids =
            [self.state.grids[0], Grid::new(u_segments, u1, u2)?, Grid::new(v_segments, v1, v2)?];
        Ok(())
    }
}
