//! What a frame's strips share: lit vertices, and what is left to draw of each cluster.
//!
//! Vertices are direct-mapped. Baking numbers them in the order of their use, so a short cache holds
//! the latest.

use crate::spans::{FINISHED, LitVertex, VertexWords};

/// The words of a [`Pending`].
pub(super) const PENDING_LEN: usize = 2;

/// A vertex's number, and then its words.
pub(super) const ENTRY_LEN: usize = 1 + size_of::<VertexWords>() / size_of::<u32>();

/// No model has a vertex of this number.
const VACANT: u32 = u32::MAX;

/// The triangles of a cluster that go on below the strips that have been drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pending {
    /// A bit for each. The last stands for all from the 32nd on.
    pub triangles: u32,
    /// The first row that any of them has.
    pub top: i32,
}

impl Pending {
    /// For a cluster whose triangles have not been looked at.
    pub const UNSEEN: Self = Self { triangles: u32::MAX, top: i32::MIN };
    pub const NONE: Self = Self { triangles: 0, top: FINISHED };
}

pub(super) struct Cache<'a> {
    clusters: &'a mut [[u32; PENDING_LEN]],
    entries: &'a mut [[u32; ENTRY_LEN]],
    /// Takes a vertex's number to its entry's.
    mask: u32,
}

impl<'a> Cache<'a> {
    /// Clusters get their words first, but at most half of them.
    pub fn new(words: &'a mut [u32], clusters: usize, vertices: usize) -> Self {
        let (clusters, rest) =
            words.split_at_mut(clusters.saturating_mul(PENDING_LEN).min(words.len() / 2));
        let entries = rest.as_chunks_mut().0;
        let (len, mask) = match entries.len().checked_ilog2() {
            Some(bits) if entries.len() < vertices => (1 << bits, !u32::MAX.unbounded_shl(bits)),
            _ => (vertices, u32::MAX),
        };
        let entries = entries.get_mut(..len).unwrap_or(&mut []);
        Self { clusters: clusters.as_chunks_mut().0, entries, mask }
    }

    pub fn forget_vertices(&mut self) {
        self.entries.iter_mut().for_each(|[number, ..]| *number = VACANT);
    }

    pub fn forget_clusters(&mut self) {
        (0..self.clusters.len()).for_each(|cluster| self.keep_pending(cluster, Pending::UNSEEN));
    }

    #[inline(always)]
    pub fn pending(&self, cluster: usize) -> Pending {
        let read = |&[triangles, top]: &[u32; PENDING_LEN]| Pending { triangles, top: top as i32 };
        self.clusters.get(cluster).map_or(Pending::UNSEEN, read)
    }

    #[inline(always)]
    pub fn keep_pending(&mut self, cluster: usize, Pending { triangles, top }: Pending) {
        if let Some(words) = self.clusters.get_mut(cluster) {
            *words = [triangles, top as u32];
        }
    }

    /// A triangle's corners, unless they cannot all be held at once. Calls `shade` for those that
    /// are missing.
    #[inline(always)]
    pub fn triangle(
        &mut self,
        [a, b, c]: [u32; 3],
        shade: impl Fn(u32, &mut VertexWords),
    ) -> Option<[LitVertex<'_>; 3]> {
        let (entries, mask) = (&mut *self.entries, self.mask);
        let [i, j, k] = [(a & mask) as usize, (b & mask) as usize, (c & mask) as usize];
        if i >= entries.len() || j >= entries.len() || k >= entries.len() {
            return None;
        }
        let mut load = |number: u32, slot: usize| {
            let [held, words @ ..] = &mut entries[slot];
            if *held != number {
                *held = number;
                shade(number, words);
            }
        };
        load(a, i);
        load(b, j);
        load(c, k);
        let ([first, a_words @ ..], [second, b_words @ ..], [_, c_words @ ..]) =
            (&entries[i], &entries[j], &entries[k]);
        (*first == a && *second == b).then_some([
            LitVertex(a_words),
            LitVertex(b_words),
            LitVertex(c_words),
        ])
    }
}
