//! The painter's algorithm: far triangles first, for targets with no depth buffer.

use super::{Indices, Mesh, Vertices};
use crate::error::Error;
use crate::lanes::Scalar;
use crate::lanes::arithmetic::Conversion;

/// The length of the scratch that [`Mesh::back_to_front`] needs for so many triangles.
pub const fn sort_len(triangles: usize) -> usize {
    triangles.saturating_mul(3)
}

/// The element of a sort's scratch: `u32`, or `u16` for up to 65,536 vertices and triangles.
pub trait SortIndex: Sealed {}

pub trait Sealed: Copy + Ord + Into<u32> {
    const MAX: u32;

    fn truncate(value: u32) -> Self;
    fn indices(triangles: &[[Self; 3]]) -> Indices<'_>;
}

macro_rules! sort_indices {
    ($($index:ty),*) => {$(
        impl SortIndex for $index {}

        impl Sealed for $index {
            const MAX: u32 = <$index>::MAX as u32;

            #[inline(always)]
            fn truncate(value: u32) -> Self {
                value as Self
            }

            #[inline(always)]
            fn indices(triangles: &[[Self; 3]]) -> Indices<'_> {
                triangles.into()
            }
        }
    )*};
}
sort_indices!(u16, u32);

impl<V: Vertices + Copy> Mesh<'_, V> {
    /// The same triangles, farthest first by the mean `depth` of their corners. Equally far ones
    /// keep their order. The new indices are kept in `scratch`, which takes [`sort_len`] elements.
    ///
    /// Triangles that cross, or that differ much in size, can still come out in the wrong order.
    /// The mesh's clusters do not describe the result.
    ///
    /// ```
    /// use rastrum_core::math::{Mat4, Vec3};
    /// use rastrum_core::{Mesh, sort_len};
    ///
    /// # let (positions, to_clip) = ([Vec3::all(0.0); 36], Mat4::<f32>::IDENTITY);
    /// let mut scratch = [0u16; sort_len(12)];
    /// let cube = Mesh::new(&positions)?;
    /// let sorted = cube.back_to_front(&mut scratch, |point| to_clip.transform_point(point).z)?;
    /// # Ok::<(), rastrum_core::Error>(())
    /// ```
    #[doc(alias("depth_sort", "painters_algorithm"))]
    pub fn back_to_front<'s, I: SortIndex, S: Scalar>(
        &self,
        scratch: &'s mut [I],
        depth: impl Fn(V::Item) -> S,
    ) -> Result<Mesh<'s, V>, Error> {
        let count = self.indices.triangle_count() as usize;
        if count.max(self.vertices.count()).saturating_sub(1) > I::MAX as usize {
            return Err(Error::IndicesTooNarrow);
        }
        let too_short = Error::BufferTooShort { needed: sort_len(count), len: scratch.len() };
        let entries = scratch.as_chunks_mut().0.get_mut(..count).ok_or(too_short)?;

        // Until they are sorted, a triangle's three elements hold its key and its number.
        let corners = |number| {
            debug_assert!((number as usize) < count);
            self.indices.triangle(number).unwrap_or_default()
        };
        let depth = |index: u32| self.vertices.vertex(index as usize).map_or(S::ZERO, &depth);
        for (number, entry) in entries.iter_mut().enumerate() {
            let key = far_first(corners(number as u32).map(depth));
            *entry = [key >> 16, key & 0xffff, number as u32].map(I::truncate);
        }
        heapsort(entries, |&[high, low, number]| (high.into() << 16 | low.into(), number));
        for entry in entries.iter_mut() {
            *entry = corners(entry[2].into()).map(I::truncate);
        }
        Ok(Mesh { indices: I::indices(entries), ..*self })
    }
}

/// A key that falls as the sum of the depths grows. NaN counts as the nearest.
#[inline(always)]
fn far_first<S: Scalar>(depths: [S; 3]) -> u32 {
    // Quarters are exact, and their sum cannot overflow.
    let sum = S::dot(depths, [S::literal(0.25); 3]).max(S::literal(f32::NEG_INFINITY));
    S::Arithmetic::descending_key(sum)
}

/// The sorts in `core` have a path that panics, and take kilobytes of flash.
fn heapsort<T: Copy, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for root in (0..items.len() / 2).rev() {
        sift_down(items, root, &key);
    }
    let mut heap = items;
    while let [greatest, .., last] = heap {
        core::mem::swap(greatest, last);
        let [rest @ .., _] = heap else { break };
        sift_down(rest, 0, &key);
        heap = rest;
    }
}

/// Moves the item at `hole` down until neither of its children is greater.
fn sift_down<T: Copy, K: Ord>(heap: &mut [T], mut hole: usize, key: &impl Fn(&T) -> K) {
    let Some(&item) = heap.get(hole) else { return };
    loop {
        let first = hole.saturating_mul(2).saturating_add(1);
        let child = match heap.get(first..) {
            Some(&[left, right, ..]) if key(&right) > key(&left) => {
                Some((first.wrapping_add(1), right))
            }
            Some(&[left, ..]) => Some((first, left)),
            _ => None,
        };
        let Some(slot) = heap.get_mut(hole) else { return };
        match child {
            Some((place, child)) if key(&child) > key(&item) => (*slot, hole) = (child, place),
            _ => return *slot = item,
        }
    }
}
