//! Culling a triangle, and choosing its path.

use core::ops::Range;

use super::config::{ColouredLight, Config, GreyLight, Screen, Shading, Untextured};
use super::edge::first_centre;
use super::large::SpanCutter;
use super::mip;
use super::paint::{Painter, Span};
use super::small::{self, Needs, SmallTriangle};
use super::surface::Surface;
use super::vertex::{LitVertex, each, sides};
use super::wrap::Edges;
use crate::lanes::arithmetic::PIXEL;
use crate::lanes::multiply::product;
use crate::state::Cull;

/// What [`Rasterizer::draw`] gives for a triangle that has nothing to draw below the window.
pub(crate) const FINISHED: i32 = i32::MAX;

/// A triangle whose corners are this near its first has an area that fits in a word.
const REACH: i32 = 64 * PIXEL;

/// The pixel loops for one [`Shading`].
struct Kernels<'a, K: Config> {
    needs: Needs,
    paint_rows: fn(&mut Painter<'a, K>),
    paint_span: fn(&mut Painter<'a, K>, &mut Span),
}

impl<K: Config> Kernels<'_, K> {
    fn of<S: Shading>() -> Self {
        Self {
            needs: Needs::of::<S>(),
            paint_rows: small::paint_rows::<K, S>,
            paint_span: Painter::paint_span::<S>,
        }
    }
}

/// Draws the triangles of one part.
pub(crate) struct Rasterizer<'a, K: Config> {
    painter: Painter<'a, K>,
    surface: Surface<'a, K::Texels>,
    kernels: Kernels<'a, K>,
    keeps_front: bool,
    keeps_back: bool,
}

impl<'a, K: Config> Rasterizer<'a, K> {
    #[inline(never)]
    pub fn new(target: Screen<'a, K>, surface: Surface<'a, K::Texels>, cull: Cull) -> Self {
        let kernels = match surface.texture {
            None => Kernels::of::<Untextured>(),
            Some(_) if surface.is_grey && K::is_rgb565() => Kernels::of::<GreyLight>(),
            Some(_) => Kernels::of::<ColouredLight>(),
        };
        Self {
            painter: Painter::new(target, surface.texture),
            surface,
            kernels,
            keeps_front: matches!(cull, Cull::None | Cull::Back),
            keeps_back: matches!(cull, Cull::None | Cull::Front),
        }
    }

    /// Draws a triangle that needs no clipping. Gives its top row in the frame if it goes on below the
    /// window, and otherwise [`FINISHED`].
    #[inline(never)]
    pub fn draw(&mut self, corners: [LitVertex<'_>; 3]) -> i32 {
        self.draw_if_near(corners).unwrap_or_else(|| {
            let [[x1, y1], [x2, y2]] = sides(each(corners, LitVertex::place));
            // The sign stands for the area, and is too little for the small path.
            self.cull_and_draw(corners, (product(x1, y2) - product(x2, y1)).signum() as i32)
        })
    }

    /// The same for most triangles: those whose corners are near each other, and not in one line. It
    /// does nothing with any other, nor with one that needs clipping, whose `x` are far apart or equal.
    #[inline(always)]
    pub fn draw_if_near(&mut self, corners: [LitVertex<'_>; 3]) -> Option<i32> {
        let [[x1, y1], [x2, y2]] = sides(each(corners, LitVertex::place));
        let biased = |length: i32| length.wrapping_add(REACH) as u32;
        if biased(x1) | biased(y1) | biased(x2) | biased(y2) >= 2 * REACH as u32 {
            return None;
        }
        let area = x1 * y2 - x2 * y1;
        (area != 0).then(|| self.cull_and_draw(corners, area))
    }

    /// Rows run downwards, so the area of a front face is negative.
    #[inline(always)]
    fn cull_and_draw(&mut self, [a, b, c]: [LitVertex<'_>; 3], area: i32) -> i32 {
        if area < 0 && self.keeps_front {
            self.draw_clockwise(a, c, b, area.unsigned_abs())
        } else if area > 0 && self.keeps_back {
            self.draw_clockwise(a, b, c, area.unsigned_abs())
        } else {
            FINISHED
        }
    }

    #[inline(never)]
    fn draw_clockwise(
        &mut self,
        a: LitVertex<'_>,
        b: LitVertex<'_>,
        c: LitVertex<'_>,
        area: u32,
    ) -> i32 {
        let [a_y, b_y, c_y] = each([a, b, c], |own| own.place()[1]);
        let (corners, top, bottom) = if a_y <= b_y && a_y <= c_y {
            ([a, b, c], a_y, b_y.max(c_y))
        } else if b_y <= c_y {
            ([b, c, a], b_y, a_y.max(c_y))
        } else {
            ([c, a, b], c_y, a_y.max(b_y))
        };
        let (top, bottom, window) =
            (first_centre(top), first_centre(bottom), self.painter.target.window());
        let rows = top.max(window.top)..bottom.min(window.bottom);
        if !rows.is_empty() {
            self.fill(corners, area, bottom - top, rows);
        }
        if bottom > window.bottom { top } else { FINISHED }
    }

    /// `rows` are those in the window. That must not change how the triangle is drawn, so its whole
    /// `height` decides that.
    #[inline(always)]
    fn fill(
        &mut self,
        corners @ [a, b, c]: [LitVertex<'_>; 3],
        area: u32,
        height: i32,
        rows: Range<i32>,
    ) {
        let [left, right] = centres_between(each(corners, |own| own.place()[0]));
        let (size, window) = (height.max(right - left), self.painter.target.window());
        if left >= right || left >= window.right || right <= window.left {
            return;
        }
        if small::is_small(area, size) && self.prepare_affine(corners, size) {
            SmallTriangle { corners, area, rows, left }
                .set_up(&mut self.painter, &self.kernels.needs);
            (self.kernels.paint_rows)(&mut self.painter);
        } else {
            let Self { painter, surface, kernels: Kernels { paint_span, .. }, .. } = self;
            SpanCutter { painter, surface, paint_span: *paint_span }.fill([a, b, c], rows);
        }
    }

    /// Says whether the small path can paint the surface on a triangle, and chooses its mip level.
    #[inline(always)]
    fn prepare_affine(&mut self, corners @ [a, b, c]: [LitVertex<'_>; 3], size: i32) -> bool {
        (self.surface.texture.is_none() || small::is_flat(corners, size))
            && (self.surface.is_plain || self.prepare_special(a, b, c))
    }

    #[inline(never)]
    fn prepare_special(&mut self, a: LitVertex<'_>, b: LitVertex<'_>, c: LitVertex<'_>) -> bool {
        let mut level = 0;
        if let (Some(texture), Some(log_of_texels)) =
            (self.surface.texture, self.surface.log_of_texels)
        {
            level = mip::level_for(mip::density([a, b, c], log_of_texels), texture.last_level());
            self.painter.choose_level(texture, level);
        }
        let stays_inside =
            |edges: Edges| edges.on_level(level).contain(&each([a, b, c], LitVertex::uv));
        self.surface.is_opaque() && self.surface.edges.is_none_or(stays_inside)
    }
}

/// The range of pixels, along one axis, whose centres a triangle can cover.
#[inline(always)]
fn centres_between([a, b, c]: [i32; 3]) -> [i32; 2] {
    let (least, greatest) = if a < b { (a, b) } else { (b, a) };
    [first_centre(least.min(c)), first_centre(greatest.max(c))]
}
