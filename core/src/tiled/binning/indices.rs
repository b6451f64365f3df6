//! Finding the vertices that a batch of triangles uses, so that each is shaded once.

use crate::geometry::{Indices, Primitives};
use crate::invariant::below;

pub(super) const MAX_TRIANGLES: usize = 256;
/// Three for each triangle, rounded up to a power of two.
pub(super) const MAX_VERTICES: usize = 1024;
const SEEN_SLOTS: usize = 1024;

#[repr(C, align(64))]
pub(super) struct BatchIndices {
    /// For each corner of each triangle, its vertex's place in `vertices`.
    pub corners: [u32; MAX_VERTICES],
    /// The mesh's index of each vertex to shade.
    vertices: [u32; MAX_VERTICES],
    /// A guess at where an index is in `vertices`. It is checked, so it never needs clearing.
    seen: [u16; SEEN_SLOTS],
}

impl BatchIndices {
    pub const EMPTY: Self = Self { corners: [0; _], vertices: [0; _], seen: [0; _] };

    /// Reads `count` primitives from `first` on, each as three corners of which the last provokes.
    /// Gives the indices of the vertices to shade, and their number. Copies of the first follow
    /// them, up to a multiple of `width`.
    #[inline(always)]
    pub fn read(
        &mut self,
        primitives: &mut Primitives<'_>,
        first: u32,
        count: usize,
        width: usize,
    ) -> (&[u32], usize) {
        let corners = &mut self.corners[..3 * count.min(MAX_TRIANGLES)];
        let list = primitives.as_list();
        match list {
            Some(indices) => indices.read(first, corners),
            None => read_any(primitives, first, corners),
        }
        let (mut least, mut greatest) = (u32::MAX, 0);
        for &index in &*corners {
            (least, greatest) = (least.min(index), greatest.max(index));
        }
        let span = greatest.wrapping_sub(least) as usize;
        let mut len = 0;
        // Shading a few unused vertices is cheaper than looking each index up.
        if span < corners.len() / 2 || matches!(list, Some(Indices::InOrder(_))) {
            len = span.saturating_add(1).min(corners.len());
            for corner in corners {
                *corner = corner.wrapping_sub(least);
            }
            for (place, vertex) in self.vertices[..len].iter_mut().enumerate() {
                *vertex = least.wrapping_add(place as u32);
            }
        } else {
            for corner in corners {
                // Fibonacci hashing. The index is also written after the last vertex, which spares
                // a branch: a wrong guess then stays there as a new vertex.
                let seen = &mut self.seen[(corner.wrapping_mul(0x9e37_79b9) >> 22) as usize];
                self.vertices[below(len, MAX_VERTICES)] = *corner;
                let guess = usize::from(*seen).min(len);
                let place =
                    if self.vertices[below(guess, MAX_VERTICES)] == *corner { guess } else { len };
                len += usize::from(place == len);
                (*seen, *corner) = (place as u16, place as u32);
            }
        }
        let (padded, first) = (len.next_multiple_of(width).min(MAX_VERTICES), self.vertices[0]);
        self.vertices[len.min(padded)..padded].fill(first);
        (&self.vertices[..padded], len)
    }
}

/// A number that has no primitive gets a triangle with no area.
#[inline(never)]
fn read_any(primitives: &mut Primitives<'_>, first: u32, corners: &mut [u32]) {
    let mut latest = 0;
    for (step, corners) in corners.as_chunks_mut().0.iter_mut().enumerate() {
        let primitive = primitives.get(first.wrapping_add(step as u32));
        *corners = primitive.map_or([latest; 3], |primitive| primitive.provoking_last());
        latest = corners[2];
    }
}
