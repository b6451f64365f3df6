//! One part of a model, from its clusters to triangles on the screen.

use core::ops::Range;

use super::cache::{Cache, Pending};
use super::lighting::Lighting;
use super::to_fixed::ToFixed;
use super::transform::Transform;
use crate::geometry::{
    ClippedVertex, Cluster, Frustum, Indices, Mesh, Polygon, ScreenVertex, Viewport,
};
use crate::invariant::present;
use crate::lanes::{Fixed, Scalar, out_of_line};
use crate::math::{Components, Vec2, Vec3};
use crate::registers::loop_barrier;
use crate::shading::Vertex;
use crate::spans::{Config, FINISHED, FULL_LIGHT, LitVertex, Rasterizer, VertexWords};

/// What is the same for all parts in one target.
pub(super) struct View {
    pub to_clip: Transform,
    pub viewport: Viewport<Fixed>,
    pub frustum: Frustum<Fixed>,
}

pub(super) struct PartDraw<'a, S, V> {
    pub view: &'a View,
    pub mesh: Mesh<'a, &'a [V]>,
    pub clusters: &'a [Cluster<S>],
    pub lighting: Lighting,
    /// The cache's numbers for its first cluster and its first vertex.
    pub first_cluster: usize,
    pub first_vertex: u32,
}

impl<S: Scalar, V: Copy + Into<Vertex<S>>> PartDraw<'_, S, V> {
    #[inline(always)]
    pub fn draw<K: Config>(&self, rasterizer: &mut Rasterizer<'_, K>, cache: &mut Cache<'_>) {
        let (mut start, bottom) = (0, self.view.viewport.visible.bottom);
        for (index, cluster) in self.clusters.iter().enumerate() {
            let (triangles, number) = (start..cluster.end, self.first_cluster + index);
            start = start.max(cluster.end);
            let pending = cache.pending(number);
            if pending.top < bottom
                && (pending != Pending::UNSEEN || self.may_see(cluster, number, cache))
            {
                let pending = self.draw_triangles(triangles, pending.triangles, rasterizer, cache);
                cache.keep_pending(number, pending);
            }
        }
        self.draw_triangles(start..u32::MAX, u32::MAX, rasterizer, cache);
    }

    /// Judges a cluster by its bounds. One that faces away does so in every strip.
    #[inline(never)]
    fn may_see(&self, cluster: &Cluster<S>, number: usize, cache: &mut Cache<'_>) -> bool {
        let (cluster, frustum) = (cluster.to_fixed(), &self.view.frustum);
        if frustum.is_below_or_above(&cluster) {
            return false;
        }
        if frustum.faces_away(&cluster) {
            cache.keep_pending(number, Pending::NONE);
            return false;
        }
        !frustum.is_beside_or_beyond(&cluster)
    }

    /// Draws those that have their bit of [`Pending::triangles`] in `wanted`.
    #[inline(never)]
    fn draw_triangles<K: Config>(
        &self,
        triangles: Range<u32>,
        wanted: u32,
        rasterizer: &mut Rasterizer<'_, K>,
        cache: &mut Cache<'_>,
    ) -> Pending {
        // Baking makes 16-bit indices wherever it can.
        let list =
            if let Indices::U16(list) = self.mesh.indices { list.as_chunks().0 } else { &[] };
        let (mut pending, mut bit) = (Pending::NONE, 1u32);
        for number in triangles.start..triangles.end.min(self.mesh.indices.triangle_count()) {
            loop_barrier();
            if wanted & bit != 0 {
                let usual = list
                    .get(number as usize)
                    .and_then(|own| self.draw_usual(own, rasterizer, cache));
                let top = usual.unwrap_or_else(|| self.draw_any(number, rasterizer, cache));
                if top != FINISHED {
                    pending =
                        Pending { triangles: pending.triangles | bit, top: pending.top.min(top) };
                }
            }
            bit = bit << 1 | bit & 1 << 31;
        }
        pending
    }

    /// [`draw_any`](Self::draw_any), quickly, but only for a small triangle that the cache can hold.
    #[inline(never)]
    fn draw_usual<K: Config>(
        &self,
        indices: &[u16; 3],
        rasterizer: &mut Rasterizer<'_, K>,
        cache: &mut Cache<'_>,
    ) -> Option<i32> {
        rasterizer.draw_if_near(self.cached(indices.map(u32::from), cache)?)
    }

    /// Gives what [`Rasterizer::draw`] does.
    #[inline(never)]
    fn draw_any<K: Config>(
        &self,
        number: u32,
        rasterizer: &mut Rasterizer<'_, K>,
        cache: &mut Cache<'_>,
    ) -> i32 {
        let Some(indices) = present(self.mesh.indices.triangle(number)) else { return FINISHED };
        let numbers = indices.map(|index| index.wrapping_add(self.first_vertex));
        let uncached;
        let corners = match self.cached(indices, cache) {
            Some(corners) => corners,
            None => {
                uncached = self.shade_all(numbers);
                uncached.each_ref().map(LitVertex)
            }
        };
        let on_screen = corners.map(LitVertex::screen);
        if !ScreenVertex::any_outside(&on_screen).any() {
            rasterizer.draw(corners)
        } else if ScreenVertex::all_outside(&on_screen).any() {
            FINISHED
        } else {
            self.clip(numbers, corners, rasterizer)
        }
    }

    #[inline(always)]
    fn cached<'c>(
        &self,
        [a, b, c]: [u32; 3],
        cache: &'c mut Cache<'_>,
    ) -> Option<[LitVertex<'c>; 3]> {
        let first = self.first_vertex;
        let numbers = [a.wrapping_add(first), b.wrapping_add(first), c.wrapping_add(first)];
        cache.triangle(numbers, |number, words| self.shade(number, words))
    }

    #[cold]
    #[inline(never)]
    fn shade_all(&self, numbers: [u32; 3]) -> [VertexWords; 3] {
        let mut corners = [VertexWords::default(); 3];
        numbers.into_iter().zip(&mut corners).for_each(|(number, words)| self.shade(number, words));
        corners
    }

    /// Takes the cache's number for it.
    #[inline(always)]
    fn vertex(&self, number: u32) -> Option<Vertex<S>> {
        let index = number.wrapping_sub(self.first_vertex);
        present(self.mesh.vertices.get(index as usize)).map(|&vertex| vertex.into())
    }

    #[inline(never)]
    fn shade(&self, number: u32, words: &mut VertexWords) {
        let Some(Vertex { position, normal, uv }) = self.vertex(number) else { return };
        LitVertex::set_uv(words, [uv.x.to_fixed().raw(), uv.y.to_fixed().raw()]);
        LitVertex::set_light(words, self.lighting.at(normal.to_fixed()));
        loop_barrier();
        LitVertex::set_screen(
            words,
            self.view.viewport.corner(self.view.to_clip.apply(position.to_fixed())),
        );
    }

    /// Clips a triangle, and draws what is left as a fan.
    #[inline(never)]
    fn clip<K: Config>(
        &self,
        numbers: [u32; 3],
        corners: [LitVertex<'_>; 3],
        rasterizer: &mut Rasterizer<'_, K>,
    ) -> i32 {
        let Some(polygon) = &self.clipped(numbers) else {
            // It misses this strip, but may be in the next.
            return self.view.viewport.visible.bottom;
        };
        let (mut fan, mut top) = ([VertexWords::default(); 3], FINISHED);
        for (number, new) in polygon.vertices(&self.view.viewport).enumerate() {
            fan[1] = fan[2];
            mix(&new, corners, &mut fan[if number == 0 { 0 } else { 2 }]);
            if number >= 2 {
                top = top.min(rasterizer.draw(fan.each_ref().map(LitVertex)));
            }
        }
        top
    }

    /// Gives nothing for a triangle that misses this strip.
    #[inline(never)]
    fn clipped(&self, numbers: [u32; 3]) -> Option<Polygon<Fixed>> {
        let mut positions = [Vec3::all(Fixed::ZERO); 3];
        for (position, number) in positions.iter_mut().zip(numbers) {
            loop_barrier();
            *position = self.vertex(number)?.position.to_fixed();
        }
        if self.view.frustum.excludes_triangle(&positions) {
            return None;
        }
        let positions =
            positions.map(|own| out_of_line::<Fixed, _>(|| self.view.to_clip.apply(own)));
        Some(Polygon::clipped(positions, &self.view.viewport))
    }
}

/// Sets a vertex that clipping has made from a triangle's corners.
#[inline(never)]
fn mix(new: &ClippedVertex<Fixed>, corners: [LitVertex<'_>; 3], words: &mut VertexWords) {
    let mut attributes = [0; 5];
    for (index, attribute) in attributes.iter_mut().enumerate() {
        loop_barrier();
        let values = corners.map(|own| Fixed::from_raw(own.attributes()[index]));
        *attribute = new.varying(<Vec2<Fixed>>::LAYOUT, 0, values).raw();
    }
    let [u, v, light @ ..] = attributes;
    LitVertex::set_screen(words, new.screen);
    LitVertex::set_uv(words, [u, v]);
    LitVertex::set_light(words, light.map(|channel| channel.clamp(0, FULL_LIGHT as i32) as u32));
}
