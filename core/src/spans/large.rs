//! Triangles of any size and slant, and of any surface.
//!
//! Each row is cut into affine spans, from its first pixel in the frame. The window has no say in
//! that, so a strip gets the bytes of the whole frame.

use core::hint::cold_path;
use core::ops::Range;

use super::config::Config;
use super::edge::LongEdge;
use super::mip;
use super::modulate::LIGHT_BITS;
use super::outline::Outline;
use super::paint::{Interpolants, Painter, Span};
use super::perspective::{Perspective, Point, per_pixel, plane_through};
use super::surface::Surface;
use super::vertex::{FULL_LIGHT, LitVertex, each};
use super::wrap::Edges;
use crate::lanes::arithmetic::{Gradients, Plane};
use crate::registers::{loop_barrier, pinned};

/// From a vertex's light to an interpolant.
const LIGHT_SHIFT: u32 = LIGHT_BITS - FULL_LIGHT.count_ones();

pub(super) struct SpanCutter<'s, 'a, K: Config> {
    pub painter: &'s mut Painter<'a, K>,
    pub surface: &'s Surface<'a, K::Texels>,
    pub paint_span: fn(&mut Painter<'a, K>, &mut Span),
}

impl<K: Config> SpanCutter<'_, '_, K> {
    /// Paints some `rows` of the frame. The corners run clockwise from the top one.
    #[inline(never)]
    pub fn fill(&mut self, corners: [LitVertex<'_>; 3], rows: Range<i32>) {
        // Two calls, so that the stack holds the temporaries of only one at a time.
        let mut planes = Planes::new(
            corners,
            self.surface.is_grey,
            self.surface.texture.is_some(),
            self.surface.log_of_texels,
        );
        self.paint_rows(corners, rows, &mut planes);
    }

    #[inline(never)]
    fn paint_rows(&mut self, corners: [LitVertex<'_>; 3], rows: Range<i32>, planes: &mut Planes) {
        let Planes { anchor, linear, perspective } = &*pinned(planes);
        let (frame, window) = (self.painter.target.frame(), self.painter.target.window());
        let mut span = Span { y: 0, columns: 0..0, start: Interpolants::default() };
        *self.painter.step() = linear.step();
        let mut outline = Outline::<LongEdge>::default();
        outline.set(corners, rows.clone(), [0; 2]);
        for y in rows {
            loop_barrier();
            let Range { start, end } = outline.next(y);
            let columns = start.max(0)..end.min(frame.right);
            if columns.start.max(window.left) >= columns.end.min(window.right) {
                continue;
            }
            let offset = [columns.start - anchor[0], y - anchor[1]];
            span.y = (y - window.top) as u32;
            linear.start(&mut span.start, offset);
            let columns = columns.start - window.left..columns.end - window.left;
            match perspective {
                Some(perspective) => self.cut(&mut span, columns, perspective, offset),
                None => self.paint(&mut span, columns),
            }
        }
    }

    /// Paints a textured row, whose first pixel is at `offset` from the planes' anchor.
    #[inline(always)]
    fn cut(
        &mut self,
        span: &mut Span,
        columns: Range<i32>,
        perspective: &Perspective,
        offset: [i32; 2],
    ) {
        let (mut x, last) = (columns.start, columns.end - 1);
        let mut values = perspective.values_at(offset);
        let mut from = Point::of(values);
        loop {
            let level = self.choose_level(perspective, &from);
            // Both ends are pixels of the triangle, since `q` may reach zero outside it.
            let mut length = perspective.span_length(&from).min((last - x) as u32);
            if let Some(edges) = self.surface.edges {
                cold_path();
                (span.start.uv, self.painter.step().uv, length) =
                    fold(edges.on_level(level), perspective, values, length);
            }
            values = perspective.values_after(values, length);
            let to = Point::of(values);
            if self.surface.edges.is_none() {
                let step = |axis: usize| {
                    per_pixel(to.quotients[axis].wrapping_sub(from.quotients[axis]), length)
                };
                span.start.uv = perspective.repeated(from.quotients);
                self.painter.step().uv = perspective.change([step(0), step(1)]);
            }
            let next = x + length as i32;
            self.paint(span, x..if next == last { columns.end } else { next });
            if next == last {
                return;
            }
            (x, from) = (next, to);
        }
    }

    #[inline(always)]
    fn choose_level(&mut self, perspective: &Perspective, point: &Point) -> u32 {
        let (Some(texture), Some(_)) = (self.surface.texture, self.surface.log_of_texels) else {
            return 0;
        };
        let level = mip::level_for(perspective.density_at(point), texture.last_level());
        self.painter.choose_level(texture, level);
        level
    }

    /// Paints columns that count from the window's left edge, and may lie outside it.
    #[inline(always)]
    fn paint(&mut self, span: &mut Span, columns: Range<i32>) {
        let window = self.painter.target.window();
        if columns.start >= 0
            && columns.end <= window.right - window.left
            && self.surface.is_opaque()
        {
            span.columns = columns.start as u32..columns.end as u32;
            (self.paint_span)(self.painter, span);
        } else {
            self.paint_in_part(span, columns);
        }
    }

    /// The same where the window or transparency leaves out some pixels.
    #[cold]
    #[inline(never)]
    fn paint_in_part(&mut self, span: &mut Span, columns: Range<i32>) {
        let (window, start) = (self.painter.target.window(), span.start);
        let (mut x, end) = (columns.start.max(0), columns.end.min(window.right - window.left));
        while x < end {
            let next = if self.surface.is_opaque() { end } else { x + 1 };
            if self.surface.shows_at([(window.left + x) as u32, window.top as u32 + span.y]) {
                span.start = start.after(self.painter.step(), (x - columns.start) as u32);
                span.columns = x as u32..next as u32;
                (self.paint_span)(self.painter, span);
            }
            x = next;
        }
        span.start = start.after(self.painter.step(), (columns.end - columns.start) as u32);
    }
}

/// For a texture that does not repeat: a span's first coordinate, its step, and its length, which is
/// halved until it lies in one linear piece.
#[inline(never)]
fn fold(
    edges: Edges,
    perspective: &Perspective,
    values: [i32; 3],
    mut length: u32,
) -> ([u32; 2], [u32; 2], u32) {
    let fold_after = |pixels: u32| {
        edges.fold(perspective.whole(Point::of(perspective.values_after(values, pixels)).quotients))
    };
    let (from, pieces) = fold_after(0);
    loop {
        let (to, end_pieces) = fold_after(length);
        if end_pieces == pieces || length <= 1 {
            let step = |axis: usize| (per_pixel((to[axis] - from[axis]) << 13, length) as u32) << 3;
            return (from.map(|own| (own as u32) << 16), [step(0), step(1)], length);
        }
        length /= 2;
    }
}

struct Planes {
    /// The pixel of the frame that they count from.
    anchor: [i32; 2],
    linear: LinearPlanes,
    perspective: Option<Perspective>,
}

impl Planes {
    #[inline(never)]
    fn new(
        corners: [LitVertex<'_>; 3],
        is_grey: bool,
        is_textured: bool,
        log_of_texels: Option<i32>,
    ) -> Self {
        let [[ax, ay], [bx, by], [cx, cy]] = each(corners, LitVertex::place);
        let gradients = Gradients::of_points(ax, ay, bx, by, cx, cy);
        Self {
            anchor: gradients.anchor,
            linear: LinearPlanes::new(&gradients, corners, is_grey),
            perspective: is_textured.then(|| Perspective::new(&gradients, corners, log_of_texels)),
        }
    }
}

/// Depth and light, which are linear on the screen.
struct LinearPlanes {
    /// In Q30.
    depth: Plane<i32>,
    light: [Plane<i32>; 3],
}

impl LinearPlanes {
    #[inline(always)]
    fn new(gradients: &Gradients<i32>, corners: [LitVertex<'_>; 3], is_grey: bool) -> Self {
        let light = |channel: usize| {
            plane_through(gradients, each(corners, |own| own.light()[channel] << LIGHT_SHIFT))
        };
        let red = light(0);
        let light = if is_grey { [red; 3] } else { [red, light(1), light(2)] };
        Self { depth: plane_through(gradients, each(corners, LitVertex::depth)), light }
    }

    #[inline(always)]
    fn step(&self) -> Interpolants {
        let light = self.light.map(|plane| plane.per_x as u32);
        Interpolants { depth: (self.depth.per_x as u32) << 1, uv: [0; 2], light }
    }

    /// Clamps, since the planes of a long sliver can be far out.
    #[inline(always)]
    fn start(&self, start: &mut Interpolants, offset: [i32; 2]) {
        start.depth = (self.depth.value_at(offset).clamp(0, (1 << 30) - 1) as u32) << 1;
        for channel in 0..3 {
            start.light[channel] =
                self.light[channel].value_at(offset).clamp(0, (1 << LIGHT_BITS) - 1) as u32;
        }
    }
}
