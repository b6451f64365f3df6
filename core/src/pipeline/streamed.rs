//! Drawing one triangle at a time on one lane: the way for microcontrollers and kernels.
//!
//! The shader, the state and the formats are all compiled into one loop, which visits only covered
//! pixels.

use core::borrow::Borrow;

use super::output::Sealed as _;
use super::{Draw, Shader};
use crate::format::DepthFormat;
use crate::geometry::{Bounds, Corner, Culler, Orientation, Polygon, Triangle, Viewport};
use crate::lanes::{Int, Mask, Scalar};
use crate::math::{Components, Rect, Vec4, build, for_each_component};
use crate::merge::{DepthTest, Place, to_depth, write_colours, writes_colour};
use crate::raster::{Interpolator, for_each_span, is_shallow};
use crate::target::Block;
use crate::{Colours, Error, State, Target, Vertices};

impl<C: Colours, D: DepthFormat> Target<'_, C, D> {
    /// Draws at once, on one lane and with no scratch memory, shading three vertices for each
    /// triangle. Gives a rectangle of the frame that holds every pixel it changed.
    ///
    /// With SIMD, a [`Workspace`](crate::Workspace) or a [`Frame`](crate::Frame) gives the same
    /// bytes many times faster.
    pub fn draw<Sh: Shader, V, St>(&mut self, draw: &Draw<'_, Sh, V, St>) -> Result<Rect, Error>
    where
        V: Vertices<Item: Into<Sh::Attributes<Sh::Scalar>>>,
        St: Borrow<State>,
    {
        self.draw_cached(draw, &mut [])
    }

    /// Like [`draw`](Self::draw), but keeps shaded vertices in `cache` for the triangles that share
    /// them. Any length works; see [`Draw::cache_len`].
    pub fn draw_cached<Sh: Shader, V, St>(
        &mut self,
        draw: &Draw<'_, Sh, V, St>,
        cache: &mut [u32],
    ) -> Result<Rect, Error>
    where
        V: Vertices<Item: Into<Sh::Attributes<Sh::Scalar>>>,
        St: Borrow<State>,
    {
        let state = draw.state.borrow();
        let viewport = Viewport::new(state, self.frame(), self.window())?;
        let mut culler = draw.clusters.as_ref().map(|list| Culler::new(list, &viewport, state));
        let mut stream = Stream { target: self, draw, viewport, touched: Rect::EMPTY };
        let mut cache = Cache::new(cache, Draw::<Sh, V, St>::cache_len(1));
        let mut rest = 0..draw.mesh.indices.triangle_count();
        while !rest.is_empty() {
            let run = culler.as_mut().map_or(rest.clone(), |culler| culler.next_run(rest.clone()));
            rest.start = run.end;
            for number in run {
                if let Some([a, b, provoking]) = draw.mesh.indices.triangle(number) {
                    stream.assemble([provoking, a, b], &mut cache);
                }
            }
        }
        Ok(stream.touched)
    }
}

impl<Sh: Shader, V, St> Draw<'_, Sh, V, St> {
    /// The length of a cache for [`Target::draw_cached`] that holds so many vertices. It uses the
    /// greatest power of two that fits.
    pub const fn cache_len(vertices: usize) -> usize {
        vertices.saturating_mul(5 + <Sh::Varyings<Sh::Scalar>>::LAYOUT.count())
    }
}

/// A direct-mapped cache. Each entry is the vertex's index, its corner and its varyings.
struct Cache<'a> {
    words: &'a mut [u32],
    mask: usize,
}

impl<'a> Cache<'a> {
    #[inline(always)]
    fn new(words: &'a mut [u32], entry_len: usize) -> Self {
        let entries = (words.len() / entry_len).checked_ilog2().map_or(0, |log| 1 << log);
        // No slot holds an index that belongs in it, unless there is only one: no mesh reaches -1.
        for (slot, entry) in words.chunks_exact_mut(entry_len).take(entries).enumerate() {
            entry[0] = !(slot as u32);
        }
        Self { words, mask: entries.saturating_sub(1) }
    }
}

#[derive(Clone, Copy)]
struct Shaded<S: Scalar, V> {
    corner: Corner<S>,
    varyings: V,
}

type Vertex<Sh> = Shaded<<Sh as Shader>::Scalar, <Sh as Shader>::Varyings<<Sh as Shader>::Scalar>>;

struct Stream<'s, 'a, C, D: DepthFormat, Sh: Shader, V, St> {
    target: &'s mut Target<'a, C, D>,
    draw: &'s Draw<'s, Sh, V, St>,
    viewport: Viewport<Sh::Scalar>,
    touched: Rect,
}

impl<S, C, D, Sh, V, St> Stream<'_, '_, C, D, Sh, V, St>
where
    S: Scalar,
    C: Colours,
    D: DepthFormat,
    Sh: Shader<Scalar = S>,
    V: Vertices<Item: Into<Sh::Attributes<S>>>,
    St: Borrow<State>,
{
    #[inline(always)]
    fn assemble(&mut self, [a, b, c]: [u32; 3], cache: &mut Cache<'_>) {
        let vertices = [self.vertex(a, cache), self.vertex(b, cache), self.vertex(c, cache)];
        let corners = vertices.map(|vertex| vertex.corner);
        if !Corner::any_outside(&corners).any() {
            self.cull(&vertices);
        } else if !Corner::all_outside(&corners).any() {
            self.clip([a, b, c]);
        }
    }

    #[inline(always)]
    fn vertex(&self, index: u32, cache: &mut Cache<'_>) -> Vertex<Sh> {
        let len = Draw::<Sh, V, St>::cache_len(1);
        let start = (index as usize & cache.mask) * len;
        let Some([tag, x, y, z, w, varyings @ ..]) = cache.words.get_mut(start..start + len) else {
            return self.project(index);
        };
        if *tag == index {
            let corner = Corner::from_quad([*x, *y, *z, *w].map(|word| Int::splat(word as i32)));
            return Shaded { corner, varyings: build(|index| S::from_word(varyings[index])) };
        }
        let vertex = self.project(index);
        *tag = index;
        [*x, *y, *z, *w] = vertex.corner.to_quad().map(|word| word.lane(0) as u32);
        for_each_component(&vertex.varyings, |index, value: S| varyings[index] = value.to_word());
        vertex
    }

    #[inline(never)]
    fn project(&self, index: u32) -> Vertex<Sh> {
        let (position, varyings) = self.shade(index);
        Shaded { corner: self.viewport.corner(position), varyings }
    }

    #[inline(never)]
    fn shade(&self, index: u32) -> (Vec4<S>, Sh::Varyings<S>) {
        self.draw.shader.vertex(self.draw.attributes(index))
    }

    #[cold]
    #[inline(never)]
    fn clip(&mut self, indices: [u32; 3]) {
        let [a, b, c] = indices.map(|index| self.shade(index));
        let viewport = self.viewport;
        let polygon = Polygon::clipped([a.0, b.0, c.0], &viewport);
        let mut vertices = polygon.corners(&viewport).map(|new| Shaded {
            corner: new.corner,
            varyings: build(|index| {
                let values = [a.1.component(index), b.1.component(index), c.1.component(index)];
                new.varying(<Sh::Varyings<S>>::LAYOUT, index, values)
            }),
        });
        let (Some(first), Some(mut previous)) = (vertices.next(), vertices.next()) else { return };
        for next in vertices {
            self.cull(&[first, previous, next]);
            previous = next;
        }
    }

    #[inline(always)]
    fn cull(&mut self, [a, b, c]: &[Vertex<Sh>; 3]) {
        let corners = [a.corner, b.corner, c.corner];
        let orientation = Orientation::of(&corners, self.draw.state.borrow());
        if !orientation.kept.any() {
            return;
        }
        let whole = Bounds::of(&corners);
        let bounds = whole.within(self.viewport.visible);
        if !bounds.has_pixels().any() {
            return;
        }
        let bounds = bounds.lane(0);
        self.touched = self.touched.union(bounds);
        let (b, c) = if orientation.reversed.any() { (c, b) } else { (b, c) };
        let triangle = Triangle { corners, inverse_area: orientation.inverse_area };
        let fill = match is_shallow(&triangle, [&a.varyings, &b.varyings, &c.varyings]) {
            true => Self::fill::<true>,
            false => Self::fill::<false>,
        };
        fill(self.target, self.draw, [a, b, c], triangle.inverse_area, [whole.lane(0), bounds]);
    }

    #[inline(never)]
    fn fill<const SHALLOW: bool>(
        target: &mut Target<'_, C, D>,
        draw: &Draw<'_, Sh, V, St>,
        [a, b, c]: [&Vertex<Sh>; 3],
        inverse_area: S,
        [whole, bounds]: [Rect; 2],
    ) {
        let triangle = Triangle { corners: [a.corner, b.corner, c.corner], inverse_area };
        let interpolator =
            Interpolator::knowing(SHALLOW, &triangle, [&a.varyings, &b.varyings, &c.varyings]);
        let window = target.window();
        for_each_span(
            triangle.points(0),
            whole,
            bounds.top..bounds.bottom,
            #[inline(always)]
            |y, span| {
                let (start, end) = (span.start.max(bounds.left), span.end.min(bounds.right));
                if start >= end {
                    return;
                }
                let [start, end] = [start, end].map(|x| x.wrapping_sub(window.left) as u32);
                target.with_row(
                    y.wrapping_sub(window.top) as u32,
                    end,
                    #[inline(always)]
                    |row, end| {
                        for x in start..end {
                            Self::pixel(row, draw, &interpolator, x as i32);
                        }
                    },
                );
            },
        );
    }

    #[inline(always)]
    fn pixel(
        row: &mut Target<'_, C, D>,
        draw: &Draw<'_, Sh, V, St>,
        interpolator: &Interpolator<S, Sh::Varyings<S>>,
        x: i32,
    ) {
        let (state, effects) = (draw.state.borrow(), <Sh::Output<S>>::EFFECTS);
        let (test, window, block) = (DepthTest::new::<D>(state), row.window(), Block { x, y: 0 });
        let pixel = [Int::splat(window.left) + x, Int::splat(window.top)];
        let depth = interpolator.depth.at(pixel);
        if !effects.tests_late()
            && !test.apply(&mut row.depth, block, Mask::splat(true), depth).any()
        {
            return;
        }
        let output = draw.shader.fragment(&interpolator.at(pixel));
        if effects.tests_late() {
            let depth = output.depth().map_or(depth, to_depth);
            if !test.apply(&mut row.depth, block, output.kept(), depth).any() {
                return;
            }
        }
        if writes_colour::<C>(state) {
            write_colours(row, state, Place::Whole(block), effects.colours, |index| {
                output.colour(index)
            });
        }
    }
}
