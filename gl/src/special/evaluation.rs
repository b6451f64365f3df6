//! Making vertices with the evaluators' maps (section 5.1).

use rastrum_core::math::Vec4;

use super::evaluators::{FIRST_NAMES, KINDS};
use crate::error::{Error, Result, one_of};
use crate::operation::vertex::{NORMAL, POSITION};
use crate::{Context, gl};

/// A mesh of more points is refused, as it would take minutes.
const MAX_MESH_POINTS: u64 = 1 << 22;

impl Context {
    /// `set` is zero for the maps of one dimension. The current values stay as they are.
    fn evaluate(&mut self, set: usize, place: [f32; 2]) -> Result {
        let (mut attributes, mut surface) = (self.state.current, None);
        // Of two maps for one attribute, the one with more values comes later.
        for (kind, &(slot, len)) in KINDS.iter().enumerate() {
            if self.state.enabled.has(FIRST_NAMES[set] + kind as u32) {
                let values = self.maps.0[set][kind].evaluate(kind, place);
                attributes[slot] = if len < 4 { Vec4 { w: 1.0, ..values[0] } } else { values[0] };
                surface = (slot == POSITION).then_some(values);
            }
        }
        let Some([point, along_u, along_v]) = surface else { return Ok(()) };
        if set == 1 && self.state.enabled.has(gl::AUTO_NORMAL) {
            // The quotient rule, without its positive divisor.
            let tangent = |along: Vec4| along.xyz() * point.w - point.xyz() * along.w;
            attributes[NORMAL] = tangent(along_u).cross(tangent(along_v)).normalize().extend(1.0);
        }
        self.add_vertex(&attributes)
    }

    pub(crate) fn eval_coord1(&mut self, place: Vec4) -> Result {
        self.evaluate(0, [place.x, 0.0])
    }

    pub(crate) fn eval_coord2(&mut self, place: Vec4) -> Result {
        self.evaluate(1, [place.x, place.y])
    }

    pub(crate) fn eval_point1(&mut self, i: i32) -> Result {
        self.evaluate(0, [self.state.grids[0].at(i), 0.0])
    }

    pub(crate) fn eval_point2(&mut self, i: i32, j: i32) -> Result {
        self.evaluate(1, [self.state.grids[1].at(i), self.state.grids[2].at(j)])
    }

    pub(crate) fn eval_mesh1(&mut self, mode: u32, i1: i32, i2: i32) -> Result {
        one_of(mode, &[gl::POINT, gl::LINE])?;
        check_size([[i1, i2], [0; 2]])?;
        self.within(if mode == gl::POINT { gl::POINTS } else { gl::LINE_STRIP }, &|own| {
            (i1..=i2).try_for_each(|i| own.eval_point1(i))
        })
    }

    pub(crate) fn eval_mesh2(&mut self, mode: u32, i1: i32, i2: i32, j1: i32, j2: i32) -> Result {
        one_of(mode, &[gl::POINT, gl::LINE, gl::FILL])?;
        check_size([[i1, i2], [j1, j2]])?;
        let row = |own: &mut Self, j| (i1..=i2).try_for_each(|i| own.eval_point2(i, j));
        match mode {
            gl::POINT => (j1..=j2).try_for_each(|j| self.within(gl::POINTS, &|own| row(own, j))),
            gl::LINE => {
                (j1..=j2).try_for_each(|j| self.within(gl::LINE_STRIP, &|own| row(own, j)))?;
                (i1..=i2).try_for_each(|i| {
                    self.within(gl::LINE_STRIP, &|own| {
                        (j1..=j2).try_for_each(|j| own.eval_point2(i, j))
                    })
                })
            }
            _ => (j1..j2).try_for_each(|j| {
                self.within(gl::QUAD_STRIP, &|own| {
                    (i1..=i2).try_for_each(|i| {
                        own.eval_point2(i, j).and_then(|()| own.eval_point2(i, j + 1))
                    })
                })
            }),
        }
    }
}

fn check_size(ranges: [[i32; 2]; 2]) -> Result {
    let [columns, rows] =
        ranges.map(|[first, last]| u64::from(last.max(first).abs_diff(first)) + 1);
    Error::OutOfMemory.unless(columns.saturating_mul(rows) <= MAX_MESH_POINTS)
}
