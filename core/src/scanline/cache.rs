//! The post-transform cache: shaded vertices, kept for the triangles that share them.

use core::marker::PhantomData;

use crate::geometry::ScreenVertex;
use crate::lanes::{Int, Scalar};
use crate::math::{Components, build, for_each_component};

/// No mesh has so many vertices that it reaches this index.
const VACANT: u32 = u32::MAX;

/// Two direct-mapped tables, since most vertices of hidden triangles never need varyings. Each
/// entry starts with a tag, which is its vertex's index.
pub(super) struct VertexCache<'a, S, V> {
    screen_vertices: &'a mut [[u32; 5]],
    varyings: &'a mut [u32],
    entries: PhantomData<(S, V)>,
}

impl<'a, S: Scalar, V: Components<S>> VertexCache<'a, S, V> {
    const VARYINGS_LEN: usize = 1 + V::LAYOUT.count();
    pub const LEN_PER_VERTEX: usize = 5 + Self::VARYINGS_LEN;

    #[inline(always)]
    pub fn new(words: &'a mut [u32]) -> Self {
        let count = (words.len() / Self::LEN_PER_VERTEX).checked_ilog2().map_or(0, |log| 1 << log);
        debug_assert!(count * Self::LEN_PER_VERTEX <= words.len());
        let (screen_vertices, varyings) = words.split_at_mut_checked(5 * count).unwrap_or_default();
        let screen_vertices = screen_vertices.as_chunks_mut().0;
        let varyings = varyings.get_mut(..Self::VARYINGS_LEN * count).unwrap_or_default();
        for (vertex, varyings) in
            screen_vertices.iter_mut().zip(varyings.chunks_exact_mut(Self::VARYINGS_LEN))
        {
            (vertex[0], varyings[0]) = (VACANT, VACANT);
        }
        Self { screen_vertices, varyings, entries: PhantomData }
    }

    #[inline(always)]
    fn slot(&self, index: u32) -> usize {
        index as usize & self.screen_vertices.len().wrapping_sub(1)
    }

    #[inline(always)]
    pub fn screen_vertex(&self, index: u32) -> Option<ScreenVertex<S>> {
        let [tag, words @ ..] = *self.screen_vertices.get(self.slot(index))?;
        (tag == index).then(|| ScreenVertex::from_words(words.map(|word| Int::splat(word as i32))))
    }

    #[inline(always)]
    pub fn keep_screen_vertex(&mut self, index: u32, vertex: ScreenVertex<S>) {
        if let Some([tag, words @ ..]) = self.screen_vertices.get_mut(self.slot(index)) {
            (*tag, *words) = (index, vertex.to_words().map(|word| word.lane(0) as u32));
        }
    }

    #[inline(always)]
    fn varyings_entry(&mut self, index: u32) -> Option<(&mut u32, &mut [u32])> {
        let start = self.slot(index).wrapping_mul(Self::VARYINGS_LEN);
        self.varyings.get_mut(start..)?.get_mut(..Self::VARYINGS_LEN)?.split_first_mut()
    }

    #[inline(always)]
    pub fn varyings(&mut self, index: u32) -> Option<V> {
        let (tag, words) = self.varyings_entry(index)?;
        (*tag == index).then(|| build(|at| S::from_word(words[at])))
    }

    #[inline(always)]
    pub fn keep_varyings(&mut self, index: u32, varyings: &V) {
        if let Some((tag, words)) = self.varyings_entry(index) {
            *tag = index;
            for_each_component(varyings, |at, value: S| words[at] = value.to_word());
        }
    }
}
