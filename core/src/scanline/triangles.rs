//! The quick path, for filled triangles under a plain state: from indices to visible triangles.
//!
//! A vertex is shaded in two halves. Its position comes first, and its varyings only once a triangle
//! that uses it is known to be visible. So the lighting of back faces is never worked out.

use core::borrow::Borrow;

use super::cache::VertexCache;
use super::fill::VisibleTriangle;
use super::vertex::{ShadedVertex, VertexOf};
use crate::error::Error;
use crate::format::DepthFormat;
use crate::geometry::{Assembly, Culler, Polygon, ScreenVertex, Vertices, Viewport};
use crate::lanes::{Int, Scalar};
use crate::math::{Components, Rect, Vec4, build, zeroed};
use crate::program::{Attributes, Converts, Draw, Shader, read_attributes};
use crate::state::State;
use crate::target::{Colours, Target};

/// Gives the bounds of what it may have changed.
#[inline(always)]
pub(super) fn draw<C: Colours, D: DepthFormat, Sh: Shader, V, St, A, R>(
    target: &mut Target<'_, C, D>,
    draw: &Draw<'_, Sh, V, St, A, R>,
    cache: &mut [u32],
) -> Result<Rect, Error>
where
    V: Vertices,
    R: Converts<V::Item, Attributes<Sh>>,
    St: Borrow<State>,
    A: Borrow<Assembly>,
{
    let state = draw.state.borrow();
    let viewport = Viewport::new(state, target.frame(), target.window())?;
    // The culler is made in place: moving it into an `Option` would take its size in stack again.
    let mut culler_storage;
    let mut culler = None;
    if let Some(clusters) = draw.usable_clusters() {
        culler_storage = Culler::new(clusters, &viewport, state.front_face, state.cull);
        culler = Some(&mut culler_storage);
    }
    let mut assembler = Assembler { target, draw, viewport, cache: VertexCache::new(cache) };
    let screen = ScreenVertex::from_words([Int::splat(0); 4]);
    let mut vertices = [ShadedVertex { screen, varyings: zeroed() }; 3];
    let mut dirty = DirtyRect::NOTHING;
    let mut primitives = draw.primitives();
    let list = primitives.as_list();
    let mut rest = 0..primitives.count();
    while !rest.is_empty() {
        let run = culler.as_mut().map_or(rest.clone(), |culler| culler.next_run(rest.clone()));
        rest.start = run.end;
        for number in run {
            let triangle = match list {
                Some(indices) => indices.triangle(number),
                None => primitives.get(number).map(|primitive| primitive.provoking_last()),
            };
            if let Some([a, b, provoking]) = triangle
                && let Some(bounds) = assembler.draw_triangle([provoking, a, b], &mut vertices)
            {
                dirty.add(bounds);
            }
        }
    }
    Ok(if dirty.0.is_empty() { Rect::EMPTY } else { dirty.0 })
}

/// The union of the bounds of what has been drawn. It has no branch, so a caller that ignores it
/// does not pay for it.
struct DirtyRect(Rect);

impl DirtyRect {
    const NOTHING: Self = Self(Rect { left: i32::MAX, top: i32::MAX, right: 0, bottom: 0 });

    #[inline(always)]
    fn add(&mut self, Rect { left, top, right, bottom }: Rect) {
        let Self(rect) = self;
        (rect.left, rect.top) = (rect.left.min(left), rect.top.min(top));
        (rect.right, rect.bottom) = (rect.right.max(right), rect.bottom.max(bottom));
    }
}

/// What a draw needs to turn three indices into a triangle on the screen.
struct Assembler<'s, 'a, C, D: DepthFormat, Sh: Shader, V, St, A, R> {
    target: &'s mut Target<'a, C, D>,
    draw: &'s Draw<'s, Sh, V, St, A, R>,
    viewport: Viewport<Sh::Scalar>,
    cache: VertexCache<'s, Sh::Scalar, Sh::Varyings<Sh::Scalar>>,
}

impl<S, C, D, Sh, V, St, A, R> Assembler<'_, '_, C, D, Sh, V, St, A, R>
where
    S: Scalar,
    C: Colours,
    D: DepthFormat,
    Sh: Shader<Scalar = S>,
    V: Vertices,
    R: Converts<V::Item, Attributes<Sh>>,
    St: Borrow<State>,
    A: Borrow<Assembly>,
{
    /// Draws a triangle, and gives the bounds of what it may have changed.
    ///
    /// The vertices are filled in where they lie, since one that is returned gets copied several
    /// times over.
    #[inline(always)]
    fn draw_triangle(
        &mut self,
        indices: [u32; 3],
        [a, b, c]: &mut [VertexOf<Sh>; 3],
    ) -> Option<Rect> {
        self.fetch_position(indices[0], &mut a.screen);
        self.fetch_position(indices[1], &mut b.screen);
        self.fetch_position(indices[2], &mut c.screen);
        let on_screen = [a.screen, b.screen, c.screen];
        if ScreenVertex::any_outside(&on_screen).any() {
            let [a, b, c] = indices;
            return (!ScreenVertex::all_outside(&on_screen).any()).then(|| self.clip(a, b, c));
        }
        let visible =
            VisibleTriangle::of(&on_screen, self.draw.state.borrow(), self.viewport.visible)?;
        self.fetch_varyings(indices[0], &mut a.varyings);
        self.fetch_varyings(indices[1], &mut b.varyings);
        self.fetch_varyings(indices[2], &mut c.varyings);
        visible.fill(self.target, self.draw, [a, b, c]);
        Some(visible.bounds)
    }

    #[inline(always)]
    fn fetch_position(&mut self, index: u32, screen: &mut ScreenVertex<S>) {
        match self.cache.screen_vertex(index) {
            Some(cached) => *screen = cached,
            None => self.shade_and_project(index, screen),
        }
    }

    #[inline(always)]
    fn fetch_varyings(&mut self, index: u32, varyings: &mut Sh::Varyings<S>) {
        match self.cache.varyings(index) {
            Some(cached) => *varyings = cached,
            None => self.shade_varyings(index, varyings),
        }
    }

    /// Each caller uses half of the result, and the compiler leaves out the work for the rest.
    #[inline(always)]
    fn shade(&self, index: u32) -> (Vec4<S>, Sh::Varyings<S>) {
        self.draw.shader.vertex(read_attributes::<_, _, _, R>(&self.draw.mesh.vertices, index))
    }

    /// This and the next two are out of line, so that flash holds each half of the shader once.
    #[inline(never)]
    fn shade_and_project(&mut self, index: u32, screen: &mut ScreenVertex<S>) {
        *screen = self.viewport.corner(self.shade(index).0);
        self.cache.keep_screen_vertex(index, *screen);
    }

    #[inline(never)]
    fn shade_varyings(&mut self, index: u32, varyings: &mut Sh::Varyings<S>) {
        *varyings = self.shade(index).1;
        self.cache.keep_varyings(index, varyings);
    }

    #[inline(never)]
    fn shade_position(&self, index: u32) -> Vec4<S> {
        self.shade(index).0
    }

    /// Clips a triangle, and draws what is left as a fan. Out of line, so that the polygon is on the
    /// stack only for the few triangles that need it.
    #[cold]
    #[inline(never)]
    fn clip(&mut self, a: u32, b: u32, c: u32) -> Rect {
        let positions = [self.shade_position(a), self.shade_position(b), self.shade_position(c)];
        let polygon = Polygon::<S>::clipped(positions, &self.viewport);
        let mut originals = [zeroed::<S, Sh::Varyings<S>>(); 3];
        for (index, varyings) in [a, b, c].into_iter().zip(&mut originals) {
            self.shade_varyings(index, varyings);
        }
        let (mut fan, mut dirty) = (None, DirtyRect::NOTHING);
        for (number, new) in polygon.vertices(&self.viewport).enumerate() {
            let varyings = build(|index| {
                let values = originals.each_ref().map(|varyings| varyings.component(index));
                new.varying(<Sh::Varyings<S>>::LAYOUT, index, values)
            });
            let next = ShadedVertex { screen: new.screen, varyings };
            let [first, previous] = fan.get_or_insert([next; 2]);
            let on_screen = [first.screen, previous.screen, next.screen];
            if number >= 2
                && let Some(visible) =
                    VisibleTriangle::of(&on_screen, self.draw.state.borrow(), self.viewport.visible)
            {
                visible.fill(self.target, self.draw, [first, previous, &next]);
                dirty.add(visible.bounds);
            }
            *previous = next;
        }
        dirty.0
    }
}
