//! From one triangle to its pixels.

use core::borrow::Borrow;

use super::Vertex;
use super::edge_walker::{Outline, Shape};
use super::plane_table::loop_barrier;
use super::span::{SpanInterpolator, SpanPixel};
use crate::format::{DepthFormat, to_depth};
use crate::geometry::{Bounds, Orientation, ScreenVertex, Triangle, centres_between};
use crate::lanes::{Int, Mask, Scalar};
use crate::math::{Block, Rect};
use crate::merge::{Candidates, test, write_colours, write_rgb565, writes_colour};
use crate::program::{Draw, Output, Shader};
use crate::raster::{FixedSetUp, FloatInterpolator, MildPerspective, StrongPerspective};
use crate::state::State;
use crate::target::{Colours, Place, Target};

/// A triangle that has pixels to draw.
pub(super) struct Visible<S> {
    inverse_area: S,
    reversed: bool,
    /// Its bounds, within what the draw may touch.
    pub bounds: Rect,
    /// Whether that has taken columns off them.
    is_cut: bool,
}

impl<S: Scalar> Visible<S> {
    #[inline(always)]
    pub fn of(corners: &[ScreenVertex<S>; 3], state: &State, within: Rect) -> Option<Self> {
        // In a strip, most triangles miss the rows.
        let [top, bottom] = centres_between(corners.map(|corner| corner.y)).map(|y| y.lane(0));
        let (top, bottom) = (top.max(within.top), bottom.min(within.bottom));
        if top >= bottom {
            return None;
        }
        let Orientation { kept, reversed, inverse_area } =
            Orientation::of(corners, state.front_face, state.cull);
        if !kept.any() {
            return None;
        }
        let [left, right] = centres_between(corners.map(|corner| corner.x)).map(|x| x.lane(0));
        let is_cut = left < within.left || right > within.right;
        let mut bounds = Rect { left, top, right, bottom };
        if is_cut {
            core::hint::cold_path();
            (bounds.left, bounds.right) = (left.max(within.left), right.min(within.right));
        }
        if bounds.left >= bounds.right {
            return None;
        }
        Some(Self { inverse_area, reversed: reversed.any(), bounds, is_cut })
    }

    /// For a triangle that has been through culling.
    pub fn of_piece(triangle: &Triangle<S>, within: Rect) -> Option<Self> {
        let whole = Bounds::of(&triangle.corners).lane(0);
        let (bounds, inverse_area) = (whole.intersection(within), triangle.inverse_area);
        let is_cut = (bounds.left, bounds.right) != (whole.left, whole.right);
        (!bounds.is_empty()).then_some(Self { inverse_area, reversed: false, bounds, is_cut })
    }

    #[inline(always)]
    pub fn fill<C: Colours, D: DepthFormat, Sh: Shader<Scalar = S>, V, St: Borrow<State>, A>(
        &self,
        target: &mut Target<'_, C, D>,
        draw: &Draw<'_, Sh, V, St, A>,
        [a, b, c]: [&Vertex<Sh>; 3],
    ) {
        let [b, c] = if self.reversed { [c, b] } else { [b, c] };
        let (vertices, varyings) =
            ([&a.corner, &b.corner, &c.corner], [&a.varyings, &b.varyings, &c.varyings]);
        // The loop is compiled for each interpolator, so that it has no choice to make at a pixel.
        if !S::FIXED {
            scan::<FloatInterpolator<S, _>, _, _, _, _, _, _, _>(target, draw, self, a, b, c);
        } else if MildPerspective::suits(vertices, varyings) {
            scan::<FixedSetUp<S, _, MildPerspective>, _, _, _, _, _, _, _>(
                target, draw, self, a, b, c,
            );
        } else {
            scan::<FixedSetUp<S, _, StrongPerspective>, _, _, _, _, _, _, _>(
                target, draw, self, a, b, c,
            );
        }
    }
}

/// Takes the vertices clockwise, from the provoking one.
#[inline(never)]
fn scan<I, S, C, D, Sh, V, St, A>(
    target: &mut Target<'_, C, D>,
    draw: &Draw<'_, Sh, V, St, A>,
    visible: &Visible<S>,
    a: &Vertex<Sh>,
    b: &Vertex<Sh>,
    c: &Vertex<Sh>,
) where
    I: SpanInterpolator<S, Sh::Varyings<S>>,
    S: Scalar,
    C: Colours,
    D: DepthFormat,
    Sh: Shader<Scalar = S>,
    St: Borrow<State>,
{
    let shape = Shape {
        corners: [&a.corner, &b.corner, &c.corner],
        window: &target.window(),
        bounds: &visible.bounds,
    };
    let mut outline = Outline::new(&shape, visible.is_cut);
    let varyings = [&a.varyings, &b.varyings, &c.varyings];
    let interpolator = I::set_up(shape.corners, visible.inverse_area, varyings);
    let window = target.window();
    let mut table = interpolator.table([window.left, window.top]);
    let table = if I::HAS_MANY_PLANES { table.pinned_in_memory() } else { &mut table };
    let Rect { top, bottom, .. } = visible.bounds.relative_to(window);
    for y in top as u32..target.height().min(bottom as u32) {
        loop_barrier();
        let columns = outline.columns(&shape, y);
        if columns.is_empty() {
            continue;
        }
        interpolator.go_to_scanline(table, y as i32);
        target.with_row(
            y,
            columns.end,
            #[inline(always)]
            |row| {
                for x in columns {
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
                    shade(
                        row,
                        draw.state.borrow(),
                        candidate,
                        #[inline(always)]
                        || draw.shader.fragment(&interpolator.fragment_at(table, pixel)),
                    );
                }
            },
        );
    }
}

/// Tests, shades and merges one fragment, and says whether it passed. What the shader does not read
/// of it is never computed.
#[inline(always)]
pub(super) fn shade<S: Scalar, C: Colours, D: DepthFormat, O: Output<S>>(
    target: &mut Target<'_, C, D>,
    state: &State,
    mut candidate: Candidates<S>,
    shader: impl FnOnce() -> O,
) -> bool {
    let (tests_late, pixel) = (O::EFFECTS.tests_late(state), candidate.block);
    if !tests_late && !test(target, state, candidate).any() {
        return false;
    }
    let output = shader();
    if tests_late {
        candidate.depth = output.depth().map_or(candidate.depth, to_depth);
        candidate.live = output.kept();
        if let Some(alpha_test) = O::EFFECTS.alpha_test(state) {
            candidate.live = candidate.live & alpha_test.passes(output.colour(0).a);
        }
        if !test(target, state, candidate).any() {
            return false;
        }
    }
    let is_written = |word| write_rgb565(&mut target.colours, state, pixel, word);
    if writes_colour::<C>(state) && !output.rgb565().is_some_and(is_written) {
        let colour = |index| output.colour(index);
        write_colours(target, state, Place::Whole(pixel), O::EFFECTS.colours, colour);
    }
    true
}
