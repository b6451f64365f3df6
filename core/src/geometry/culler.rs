//! Rejecting whole runs of triangles by their bounds and by the cone of their normals.

use core::ops::Range;

use super::cluster::{Cluster, Clusters};
use super::frustum::Frustum;
use super::viewport::Viewport;
use crate::lanes::Scalar;
use crate::state::{Cull, Winding};

/// Walks a mesh's triangles, past the clusters that cannot be seen.
pub(crate) struct Culler<'a, S> {
    /// The clusters that have not been passed.
    ahead: &'a [Cluster<S>],
    frustum: Frustum<S>,
}

impl<'a, S: Scalar> Culler<'a, S> {
    /// Out of line, so that its temporaries leave the stack before anything is drawn.
    #[inline(never)]
    pub fn new(
        Clusters { list, to_clip }: &Clusters<'a, S>,
        viewport: &Viewport<S>,
        front_face: Winding,
        cull: Cull,
    ) -> Self {
        let eye = Frustum::eye(to_clip, front_face, cull);
        Self { ahead: list, frustum: Frustum::new(to_clip, viewport, eye) }
    }

    /// The first run within `triangles` that may be visible. It is empty if none is, and never
    /// spans two clusters. Each call must start no earlier than the one before.
    #[inline(never)]
    pub fn next_run(&mut self, Range { mut start, end }: Range<u32>) -> Range<u32> {
        let (mut ahead, mut stop) = (self.ahead, end);
        while let [cluster, rest @ ..] = ahead
            && start < end
        {
            if cluster.end > start {
                if !self.frustum.is_below_or_above(cluster) && self.may_see(cluster) {
                    stop = cluster.end.min(end);
                    break;
                }
                start = cluster.end;
            }
            ahead = rest;
        }
        self.ahead = ahead;
        start.min(end)..stop
    }

    /// Takes a cluster that is neither below nor above what is visible.
    #[inline(never)]
    fn may_see(&self, cluster: &Cluster<S>) -> bool {
        !self.frustum.faces_away(cluster) && !self.frustum.is_beside_or_beyond(cluster)
    }
}
