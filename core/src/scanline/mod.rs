//! Drawing one triangle at a time on one lane: the way for microcontrollers and kernels.
//!
//! The shader, the state and the formats are all compiled into one loop, which visits only covered
//! pixels.

mod cache;
mod edge_walker;
mod fill;
mod pieces;
mod plane_table;
mod span;

use core::borrow::Borrow;

use crate::error::Error;
use crate::format::DepthFormat;
use crate::geometry::{Assembly, Culler, Polygon, ScreenVertex, Vertices, Viewport};
use crate::lanes::{Int, Scalar};
use crate::math::{Components, Rect, Vec4, build, zeroed};
use crate::merge::Query;
use crate::program::{Draw, OutputParts as _, Shader, attributes};
use crate::state::State;
use crate::target::{Colours, Target};
use cache::Cache;
use fill::Visible;

impl<C: Colours, D: DepthFormat> Target<'_, C, D> {
    /// Draws at once, on one lane and with no scratch memory, shading three vertices for each
    /// triangle. Gives a rectangle of the frame that holds every pixel it changed.
    ///
    /// With SIMD, a [`Workspace`](crate::Workspace) or a [`Frame`](crate::Frame) gives the same
    /// bytes many times faster.
    pub fn draw<Sh: Shader, V, St, A>(
        &mut self,
        draw: &Draw<'_, Sh, V, St, A>,
    ) -> Result<Rect, Error>
    where
        V: Vertices<Item: Into<Sh::Attributes<Sh::Scalar>>>,
        St: Borrow<State>,
        A: Borrow<Assembly>,
    {
        self.draw_cached(draw, &mut [])
    }

    /// Like [`draw`](Self::draw), but keeps shaded vertices in `cache` for the triangles that share
    /// them. Any length works; see [`Draw::cache_len`]. Lines, points, samples, clip planes, depth
    /// ranges, polygon offset and geometry shaders do without it.
    pub fn draw_cached<Sh: Shader, V, St, A>(
        &mut self,
        draw: &Draw<'_, Sh, V, St, A>,
        cache: &mut [u32],
    ) -> Result<Rect, Error>
    where
        V: Vertices<Item: Into<Sh::Attributes<Sh::Scalar>>>,
        St: Borrow<State>,
        A: Borrow<Assembly>,
    {
        let state = draw.state.borrow();
        <Sh::Output<Sh::Scalar>>::EFFECTS.check::<C>()?;
        if C::SAMPLES > 1
            || !draw.fills_triangles()
            || !state.has_plain_volume()
            || state.polygon_offset.is_some()
        {
            return Ok(pieces::draw::<false, _, _, _, _, _, _>(self, draw)?.0);
        }
        let viewport = Viewport::new(state, self.frame(), self.window())?;
        // Made in place: moving it into an `Option` would take its size in stack again.
        let mut place;
        let mut culler = None;
        if let Some(clusters) = draw.usable_clusters() {
            place = Culler::new(clusters, &viewport, state.front_face, state.cull);
            culler = Some(&mut place);
        }
        let mut stream = Stream { target: self, draw, viewport, cache: Cache::new(cache) };
        let corner = ScreenVertex::from_words([Int::splat(0); 4]);
        let mut vertices = [Shaded { corner, varyings: zeroed() }; 3];
        let mut touched = Touched::NOTHING;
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
                    && let Some(bounds) = stream.assemble([provoking, a, b], &mut vertices)
                {
                    touched.add(bounds);
                }
            }
        }
        Ok(if touched.0.is_empty() { Rect::EMPTY } else { touched.0 })
    }

    /// Like [`draw`](Self::draw), but counts the samples that pass.
    pub fn query<Sh: Shader, V, St, A>(
        &mut self,
        draw: &Draw<'_, Sh, V, St, A>,
    ) -> Result<Query, Error>
    where
        V: Vertices<Item: Into<Sh::Attributes<Sh::Scalar>>>,
        St: Borrow<State>,
        A: Borrow<Assembly>,
    {
        <Sh::Output<Sh::Scalar>>::EFFECTS.check::<C>()?;
        Ok(pieces::draw::<true, _, _, _, _, _, _>(self, draw)?.1)
    }
}

impl<Sh: Shader, V, St, A> Draw<'_, Sh, V, St, A> {
    /// The length of a cache for [`Target::draw_cached`] that holds so many vertices. It uses the
    /// greatest power of two that fits.
    pub const fn cache_len(vertices: usize) -> usize {
        vertices.saturating_mul(Cache::<Sh::Scalar, Sh::Varyings<Sh::Scalar>>::LEN_PER_VERTEX)
    }
}

/// A union of bounds. It has no branch, so a caller that ignores it does not pay for it.
struct Touched(Rect);

impl Touched {
    const NOTHING: Self = Self(Rect { left: i32::MAX, top: i32::MAX, right: 0, bottom: 0 });

    #[inline(always)]
    fn add(&mut self, Rect { left, top, right, bottom }: Rect) {
        let Self(rect) = self;
        (rect.left, rect.top) = (rect.left.min(left), rect.top.min(top));
        (rect.right, rect.bottom) = (rect.right.max(right), rect.bottom.max(bottom));
    }
}

/// A vertex after its shader and its projection.
#[derive(Clone, Copy)]
struct Shaded<S: Scalar, V> {
    corner: ScreenVertex<S>,
    varyings: V,
}

type Vertex<Sh> = Shaded<<Sh as Shader>::Scalar, <Sh as Shader>::Varyings<<Sh as Shader>::Scalar>>;

struct Stream<'s, 'a, C, D: DepthFormat, Sh: Shader, V, St, A> {
    target: &'s mut Target<'a, C, D>,
    draw: &'s Draw<'s, Sh, V, St, A>,
    viewport: Viewport<Sh::Scalar>,
    cache: Cache<'s, Sh::Scalar, Sh::Varyings<Sh::Scalar>>,
}

impl<S, C, D, Sh, V, St, A> Stream<'_, '_, C, D, Sh, V, St, A>
where
    S: Scalar,
    C: Colours,
    D: DepthFormat,
    Sh: Shader<Scalar = S>,
    V: Vertices<Item: Into<Sh::Attributes<S>>>,
    St: Borrow<State>,
    A: Borrow<Assembly>,
{
    /// Draws a triangle, and gives the bounds of what it may have changed.
    ///
    /// The vertices are filled in where they lie, since one that is returned gets copied several
    /// times over.
    #[inline(always)]
    fn assemble(&mut self, indices: [u32; 3], [a, b, c]: &mut [Vertex<Sh>; 3]) -> Option<Rect> {
        self.fetch_corner(indices[0], &mut a.corner);
        self.fetch_corner(indices[1], &mut b.corner);
        self.fetch_corner(indices[2], &mut c.corner);
        let corners = [a.corner, b.corner, c.corner];
        if ScreenVertex::any_outside(&corners).any() {
            let [a, b, c] = indices;
            return (!ScreenVertex::all_outside(&corners).any()).then(|| self.clip(a, b, c));
        }
        let visible = Visible::of(&corners, self.draw.state.borrow(), self.viewport.visible)?;
        self.fetch_varyings(indices[0], &mut a.varyings);
        self.fetch_varyings(indices[1], &mut b.varyings);
        self.fetch_varyings(indices[2], &mut c.varyings);
        visible.fill(self.target, self.draw, [a, b, c]);
        Some(visible.bounds)
    }

    #[inline(always)]
    fn fetch_corner(&mut self, index: u32, corner: &mut ScreenVertex<S>) {
        match self.cache.corner(index) {
            Some(cached) => *corner = cached,
            None => self.shade_corner(index, corner),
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
        self.draw.shader.vertex(attributes::<Sh>(&self.draw.mesh.vertices, index))
    }

    #[inline(never)]
    fn shade_corner(&mut self, index: u32, corner: &mut ScreenVertex<S>) {
        *corner = self.viewport.corner(self.shade(index).0);
        self.cache.keep_corner(index, *corner);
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

    #[cold]
    #[inline(never)]
    fn clip(&mut self, a: u32, b: u32, c: u32) -> Rect {
        let positions = [self.shade_position(a), self.shade_position(b), self.shade_position(c)];
        let polygon = Polygon::<S>::clipped(positions, &self.viewport);
        let mut originals = [zeroed::<S, Sh::Varyings<S>>(); 3];
        for (index, varyings) in [a, b, c].into_iter().zip(&mut originals) {
            self.shade_varyings(index, varyings);
        }
        let (mut fan, mut touched) = (None, Touched::NOTHING);
        for (number, new) in polygon.corners(&self.viewport).enumerate() {
            let varyings = build(|index| {
                let values = originals.each_ref().map(|varyings| varyings.component(index));
                new.varying(<Sh::Varyings<S>>::LAYOUT, index, values)
            });
            let next = Shaded { corner: new.corner, varyings };
            let [first, previous] = fan.get_or_insert([next; 2]);
            let corners = [first.corner, previous.corner, next.corner];
            if number >= 2
                && let Some(visible) =
                    Visible::of(&corners, self.draw.state.borrow(), self.viewport.visible)
            {
                visible.fill(self.target, self.draw, [first, previous, &next]);
                touched.add(visible.bounds);
            }
            *previous = next;
        }
        touched.0
    }
}
