//! The ends of a triangle's rows.

use core::ops::Range;

use super::edge::{Edge, Line, first_centre};
use super::vertex::LitVertex;
use crate::registers::loop_barrier;

/// One side of a triangle is a single edge. The other bends at the middle corner.
#[derive(Default)]
pub(super) struct Outline<E> {
    /// The left one and the right one.
    edges: [E; 2],
    /// From this row on, `lower_edge` takes the place of the bent side's.
    bend: i32,
    is_right_bent: bool,
    lower_edge: E,
}

impl<E: Edge> Outline<E> {
    /// Takes corners that run clockwise from the top one, and some `rows` of the frame that cross
    /// the triangle. From then on, columns and rows count from `origin`.
    ///
    /// It is set in place, an edge at a time, which spares a small chip much spilling.
    #[inline(always)]
    pub fn set(
        &mut self,
        [top, right, left]: [LitVertex<'_>; 3],
        rows: Range<i32>,
        origin: [i32; 2],
    ) {
        let edge = |top: LitVertex<'_>, bottom: LitVertex<'_>, row: i32| {
            loop_barrier();
            E::new(&Line::new(top.place(), bottom.place(), origin[0]), row)
        };
        let side = usize::from(right.place()[1] < left.place()[1]);
        let [middle, bottom] = if side == 1 { [right, left] } else { [left, right] };
        let bend = first_centre(middle.place()[1]).max(rows.start);
        (self.bend, self.is_right_bent) = (bend - origin[1], side == 1);
        if bend < rows.end {
            self.lower_edge = edge(middle, bottom, bend);
        }
        if rows.start < bend {
            self.edges[side] = edge(top, middle, rows.start);
        }
        self.edges[1 - side] = edge(top, bottom, rows.start);
    }

    /// The columns of each row in turn.
    #[inline(always)]
    pub fn next(&mut self, row: i32) -> Range<i32> {
        if row == self.bend {
            self.edges[usize::from(self.is_right_bent)] = self.lower_edge;
        }
        self.edges[0].next()..self.edges[1].next()
    }
}
