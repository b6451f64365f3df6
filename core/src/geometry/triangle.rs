//! Triangles on the sub-pixel grid: their facing and their bounds.

use crate::lanes::arithmetic::{ProjectionArithmetic, SUBPIXEL_BITS};
use crate::lanes::{Int, Lanes, Mask};
use crate::math::Rect;
use crate::state::{Cull, Winding};

/// A vertex after projection.
///
/// One that has to be clipped first has no place on the screen. Its `x` is then [`NEEDS_CLIPPING`],
/// and its `y` holds its [outcodes](Self::outcodes), which keeps every vertex to four words. So
/// [`any_outside`](Self::any_outside) must be asked before any field is read.
#[derive(Clone, Copy)]
pub(crate) struct ScreenVertex<L: Lanes> {
    /// Sub-pixels from the frame's left edge.
    pub x: Int<L>,
    /// Sub-pixels from the frame's top edge.
    pub y: Int<L>,
    /// Depth from 0 to 1, in the form that [`to_depth`](crate::format::to_depth) gives.
    pub z: L,
    /// For perspective correction: clip `w` in fixed point, and `1 / w` in floating point.
    pub w_or_inverse: L,
}

/// The `x` of a vertex that is outside the guard band or the view volume. No real `x` is so low.
const NEEDS_CLIPPING: i32 = i32::MIN;

impl<L: Lanes> ScreenVertex<L> {
    #[inline(always)]
    pub fn from_words([x, y, z, w]: [Int<L>; 4]) -> Self {
        Self { x, y, z: L::from_bits(z), w_or_inverse: L::from_bits(w) }
    }

    #[inline(always)]
    pub fn to_words(self) -> [Int<L>; 4] {
        [self.x, self.y, self.z.to_bits(), self.w_or_inverse.to_bits()]
    }

    /// Keeps the lanes that are `inside`, and marks the others as needing to be clipped.
    #[inline(always)]
    pub(super) fn or_outcodes(self, inside: Mask<L>, outcodes: Int<L>) -> Self {
        let (x, y) =
            (inside.select_int(self.x, NEEDS_CLIPPING), inside.select_int(self.y, outcodes));
        Self { x, y, ..self }
    }

    /// For a vertex that needs clipping, a bit for each plane that it is outside of.
    #[inline(always)]
    fn outcodes(&self) -> Int<L> {
        self.y
    }

    /// The triangles with a vertex that needs clipping.
    #[inline(always)]
    pub fn any_outside([a, b, c]: &[Self; 3]) -> Mask<L> {
        a.x.min(b.x).min(c.x).equals(NEEDS_CLIPPING)
    }

    /// The triangles that lie wholly outside one plane, and can be rejected without clipping.
    #[inline(always)]
    pub fn all_outside([a, b, c]: &[Self; 3]) -> Mask<L> {
        a.x.max(b.x).max(c.x).equals(NEEDS_CLIPPING)
            & (a.outcodes() & b.outcodes() & c.outcodes()).greater(0)
    }
}

/// The range of pixels, along one axis, whose centres a triangle can cover.
#[inline(always)]
pub(crate) fn centres_between<L: Lanes>(positions: [Int<L>; 3]) -> [Int<L>; 2] {
    samples_between(positions, 0)
}

/// The same for samples that are up to `reach` from the centres.
#[inline(always)]
fn samples_between<L: Lanes>([a, b, c]: [Int<L>; 3], reach: i32) -> [Int<L>; 2] {
    // The first centre at or past a position. One on the right or bottom edge is not covered.
    const ROUND: i32 = (1 << (SUBPIXEL_BITS - 1)) - 1;
    let (least, greatest) = (a.min(b).min(c), a.max(b).max(c));
    [
        (least + ROUND.wrapping_sub(reach)) >> SUBPIXEL_BITS,
        (greatest + ROUND.wrapping_add(reach)) >> SUBPIXEL_BITS,
    ]
}

/// A [`Rect`] in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Bounds<L: Lanes> {
    pub left: Int<L>,
    pub top: Int<L>,
    pub right: Int<L>,
    pub bottom: Int<L>,
}

impl<L: Lanes> Bounds<L> {
    /// The pixels whose centres a triangle can cover.
    #[inline(always)]
    pub fn of(corners: &[ScreenVertex<L>; 3]) -> Self {
        Self::of_samples(corners, 0)
    }

    /// The same for samples that are up to `reach` from the centres.
    #[inline(always)]
    pub fn of_samples([a, b, c]: &[ScreenVertex<L>; 3], reach: i32) -> Self {
        let [left, right] = samples_between([a.x, b.x, c.x], reach);
        let [top, bottom] = samples_between([a.y, b.y, c.y], reach);
        Self { left, top, right, bottom }
    }

    #[inline(always)]
    pub fn longer_side(&self) -> Int<L> {
        (self.right - self.left).max(self.bottom - self.top)
    }

    #[inline(always)]
    pub fn within(self, rect: Rect) -> Self {
        Self {
            left: self.left.max(rect.left),
            top: self.top.max(rect.top),
            right: self.right.min(rect.right),
            bottom: self.bottom.min(rect.bottom),
        }
    }

    #[inline(always)]
    pub fn has_pixels(&self) -> Mask<L> {
        self.left.less(self.right) & self.top.less(self.bottom)
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Rect {
        Rect {
            left: self.left.lane(lane),
            top: self.top.lane(lane),
            right: self.right.lane(lane),
            bottom: self.bottom.lane(lane),
        }
    }
}

/// What three corners' winding means for their triangle.
pub(crate) struct Orientation<L: Lanes> {
    /// It has area, and is not culled.
    pub kept: Mask<L>,
    /// Its last two corners must change places for it to be a [`Triangle`].
    pub reversed: Mask<L>,
    /// For [`Triangle::inverse_area`].
    pub inverse_area: L,
}

impl<L: Lanes> Orientation<L> {
    #[inline(always)]
    pub fn of(corners: &[ScreenVertex<L>; 3], front_face: Winding, cull: Cull) -> Self {
        let [a, b, c] = corners;
        let area = L::Arithmetic::doubled_area([b.x - a.x, b.y - a.y], [c.x - a.x, c.y - a.y]);
        let (clockwise, reversed) = (area.greater(L::zero()), area.less(L::zero()));
        let (front, back) = match front_face {
            Winding::Clockwise => (clockwise, reversed),
            Winding::CounterClockwise => (reversed, clockwise),
        };
        let kept = match cull {
            Cull::None => front | back,
            Cull::Front => back,
            Cull::Back => front,
            Cull::FrontAndBack => Mask::splat(false),
        };
        let magnitude = L::Arithmetic::inverse_area(area);
        Self { kept, reversed, inverse_area: front.select(magnitude, -magnitude) }
    }
}

/// A triangle whose corners run clockwise in the picture, from its provoking vertex.
#[derive(Clone, Copy)]
pub(crate) struct Triangle<L: Lanes> {
    pub corners: [ScreenVertex<L>; 3],
    /// One over twice the area in pixels, negated for a back face. Fixed point keeps only the sign.
    pub inverse_area: L,
}

impl<L: Lanes> Triangle<L> {
    #[inline(always)]
    pub fn is_front(&self) -> Mask<L> {
        self.inverse_area.greater(L::zero())
    }

    /// One lane's corners, in sub-pixels.
    #[inline(always)]
    pub fn points(&self, lane: usize) -> [[i32; 2]; 3] {
        let [a, b, c] = &self.corners;
        [
            [a.x.lane(lane), a.y.lane(lane)],
            [b.x.lane(lane), b.y.lane(lane)],
            [c.x.lane(lane), c.y.lane(lane)],
        ]
    }
}
