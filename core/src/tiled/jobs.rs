//! The two kinds of job that a frame is cut into. Any thread may run any of them.

use super::arena::Pass;
use super::binning::bin_primitives;
use super::drawable::Programs;
use super::tile::draw_tile;
use super::workspace::Workspace;
use crate::format::DepthFormat;
use crate::lanes::Scalar;
use crate::state::Query;
use crate::target::{Colours, TargetInfo, Tile};

/// Shades the vertices of some of a [`Frame`](crate::Frame)'s triangles, and bins those.
#[doc(alias("binning", "front end"))]
#[must_use = "a job does nothing until it is run"]
pub struct GeometryJob<'j, S: Scalar> {
    pub(super) draws: &'j dyn Programs<S>,
    pub(super) segment: &'j mut [u32],
    /// Where the segment starts in the arena.
    pub(super) base: u32,
    pub(super) target: TargetInfo,
}

impl<S: Scalar> GeometryJob<'_, S> {
    /// Bins until its triangles are done or its part of the arena is full.
    pub fn run(self, workspace: &mut Workspace) {
        let Workspace { geometry, simd, .. } = workspace;
        bin_primitives(*simd, self.draws, &self.target, self.segment, self.base, geometry);
    }
}

/// Draws one tile of a [`Frame`](crate::Frame).
#[doc(alias = "back end")]
#[must_use = "a job does nothing until it is run"]
pub struct TileJob<'j, 'a, S: Scalar, C, D: DepthFormat> {
    pub(super) pass: Pass<'j, S>,
    pub(super) number: usize,
    pub(super) tile: Tile<'j, 'a, C, D>,
}

impl<S: Scalar, C: Colours, D: DepthFormat> TileJob<'_, '_, S, C, D> {
    /// Draws the tile.
    pub fn run(self, workspace: &mut Workspace) {
        self.run_with_queries(workspace, &mut []);
    }

    /// The same, and counts as [`Frame::finish_with_queries`](crate::Frame::finish_with_queries)
    /// does. Give each thread a list of its own, and add them up afterwards.
    pub fn run_with_queries(mut self, workspace: &mut Workspace, queries: &mut [Query]) {
        let (Workspace { tile, simd, .. }, target) = (workspace, &mut self.tile.target.erase());
        draw_tile(*simd, &self.pass, self.number, target, tile, queries);
    }
}
