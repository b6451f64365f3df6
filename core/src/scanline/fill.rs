//! From one triangle to its pixels: culling, set-up, and the loop over scanlines.

use core::borrow::Borrow;

use super::edge_walker::{EdgeWalker, WindowedTriangle};
use super::fragment::draw_fragment;
use super::span::{SpanInterpolator, SpanPixel};
use super::vertex::VertexOf;
use crate::format::DepthFormat;
use crate::geometry::{Bounds, Orientation, ScreenVertex, Triangle, centres_between};
use crate::lanes::{Int, Mask, Scalar};
use crate::math::{Block, Rect};
use crate::merge::Candidates;
use crate::program::{Draw, Shader};
use crate::raster::{FixedSetUp, FloatInterpolator, MildPerspective, StrongPerspective};
use crate::registers::{loop_barrier, pinned};
use crate::state::State;
use crate::target::{Colours, Target};

/// A triangle that has pixels to draw.
pub(super) struct VisibleTriangle<S> {
    inverse_area: S,
    /// Whether its last two vertices must change places to run clockwise.
    reversed: bool,
    /// Its bounds, within what the draw may touch.
    pub bounds: Rect,
    /// Whether the viewport, the scissor or the window has taken columns off the bounds.
    is_scissored: bool,
}

impl<S: Scalar> VisibleTriangle<S> {
    /// Culls a triangle by its facing, and by whether its bounds hold a pixel centre `within`.
    #[inline(always)]
    pub fn of(vertices: &[ScreenVertex<S>; 3], state: &State, within: Rect) -> Option<Self> {
        // In a strip, most triangles miss the rows, so that test comes first.
        let [top, bottom] = centres_between(vertices.map(|vertex| vertex.y)).map(|y| y.lane(0));
        let (top, bottom) = (top.max(within.top), bottom.min(within.bottom));
        if top >= bottom {
            return None;
        }
        let Orientation { kept, reversed, inverse_area } =
            Orientation::of(vertices, state.front_face, state.cull);
        if !kept.any() {
            return None;
        }
        let [left, right] = centres_between(vertices.map(|vertex| vertex.x)).map(|x| x.lane(0));
        let is_scissored = left < within.left || right > within.right;
        let mut bounds = Rect { left, top, right, bottom };
        if is_scissored {
            core::hint::cold_path();
            (bounds.left, bounds.right) = (left.max(within.left), right.min(within.right));
        }
        if bounds.left >= bounds.right {
            return None;
        }
        Some(Self { inverse_area, reversed: reversed.any(), bounds, is_scissored })
    }

    /// For a triangle that has been through culling.
    pub fn of_piece(triangle: &Triangle<S>, within: Rect) -> Option<Self> {
        let whole = Bounds::of(&triangle.corners).lane(0);
        let (bounds, inverse_area) = (whole.intersection(within), triangle.inverse_area);
        let is_scissored = (bounds.left, bounds.right) != (whole.left, whole.right);
        (!bounds.is_empty()).then_some(Self { inverse_area, reversed: false, bounds, is_scissored })
    }

    /// Draws it. The provoking vertex comes first.
    #[inline(always)]
    pub fn fill<C: Colours, D: DepthFormat, Sh: Shader<Scalar = S>, V, St: Borrow<State>, A, R>(
        &self,
        target: &mut Target<'_, C, D>,
        draw: &Draw<'_, Sh, V, St, A, R>,
        [a, b, c]: [&VertexOf<Sh>; 3],
    ) {
        let [b, c] = if self.reversed { [c, b] } else { [b, c] };
        let (vertices, varyings) =
            ([&a.screen, &b.screen, &c.screen], [&a.varyings, &b.varyings, &c.varyings]);
        // The loop is compiled for each interpolator, so that it has no choice to make at a pixel.
        if !S::FIXED {
            scan::<FloatInterpolator<S, _>, _, _, _, _, _, _, _, _>(target, draw, self, a, b, c);
        } else if MildPerspective::suits(vertices, varyings) {
            scan::<FixedSetUp<S, _, MildPerspective>, _, _, _, _, _, _, _, _>(
                target, draw, self, a, b, c,
            );
        } else {
            scan::<FixedSetUp<S, _, StrongPerspective>, _, _, _, _, _, _, _, _>(
                target, draw, self, a, b, c,
            );
        }
    }
}

/// The scanline loop. Takes the vertices clockwise, from the provoking one.
///
/// Out of line, so that the loop has the registers to itself, and clipped triangles share it.
#[inline(never)]
fn scan<I, S, C, D, Sh, V, St, A, R>(
    target: &mut Target<'_, C, D>,
    draw: &Draw<'_, Sh, V, St, A, R>,
    visible: &VisibleTriangle<S>,
    a: &VertexOf<Sh>,
    b: &VertexOf<Sh>,
    c: &VertexOf<Sh>,
) where
    I: SpanInterpolator<S, Sh::Varyings<S>>,
    S: Scalar,
    C: Colours,
    D: DepthFormat,
    Sh: Shader<Scalar = S>,
    St: Borrow<State>,
{
    let triangle = WindowedTriangle {
        vertices: [&a.screen, &b.screen, &c.screen],
        window: &target.window(),
        bounds: &visible.bounds,
    };
    let mut walker = EdgeWalker::new(&triangle, visible.is_scissored);
    let varyings = [&a.varyings, &b.varyings, &c.varyings];
    let interpolator = I::set_up(triangle.vertices, visible.inverse_area, varyings);
    let window = target.window();
    let mut table = interpolator.table([window.left, window.top]);
    let table = if I::HAS_MANY_PLANES { pinned(&mut table) } else { &mut table };
    let Rect { top, bottom, .. } = visible.bounds.relative_to(window);
    for y in top as u32..target.height().min(bottom as u32) {
        loop_barrier();
        let span = walker.span(&triangle, y);
        if span.is_empty() {
            continue;
        }
        interpolator.go_to_scanline(table, y as i32);
        target.with_row(
            y,
            span.end,
            #[inline(always)]
            |row| {
                for x in span {
                    loop_barrier();
                    let (x, window) = (x as i32, row.window());
                    let in_frame = [Int::splat(window.left) + x, Int::splat(window.top)];
                    let pixel = SpanPixel { column: x, in_frame };
                    let candidate = Candidates {
                        block: Block { x, y: 0 },
                        live: Mask::splat(true),
                        depth: interpolator.depth_at(table, pixel),
                        is_front: visible.inverse_area > S::ZERO,
                    };
                    draw_fragment(
                        row,
                        draw.state.borrow(),
                        candidate,
                        false,
                        #[inline(always)]
                        || draw.shader.fragment(&interpolator.fragment_at(table, pixel)),
                    );
                }
            },
        );
    }
}
