//! Depth and fragments along a span, which is a triangle's run of pixels on one scanline.
//!
//! Fixed point steps its planes through a [`PlaneTable`]. Floats would round differently if they
//! were stepped, so they ignore the table and evaluate each pixel from the triangle's anchor.

use super::plane_table::PlaneTable;
use crate::geometry::{ScreenVertex, Triangle};
use crate::lanes::{Int, Scalar};
use crate::math::Components;
use crate::raster::{FixedSetUp, FloatInterpolator, Fragment, Interpolator, Perspective, PlaneId};

/// A pixel of the current scanline.
#[derive(Clone, Copy)]
pub(super) struct SpanPixel<S: Scalar> {
    /// Counted from the window's left edge.
    pub column: i32,
    pub in_frame: [Int<S>; 2],
}

/// An interpolator as the scanline loop uses it.
pub(super) trait SpanInterpolator<S: Scalar, V> {
    /// Whether its table has more planes than a small chip has registers for.
    const HAS_MANY_PLANES: bool;

    /// Takes the parts of a [`Triangle`], and its varyings, where they lie.
    fn set_up(vertices: [&ScreenVertex<S>; 3], inverse_area: S, varyings: [&V; 3]) -> Self;

    /// Makes the table for a window whose top left pixel is `origin`.
    fn table(&self, origin: [i32; 2]) -> PlaneTable;

    /// Moves the table to row `y` of the window.
    fn go_to_scanline(&self, table: &mut PlaneTable, y: i32);

    /// The depth, for the depth test. Fixed point leaves its clamping to the depth format.
    fn depth_at(&self, table: &PlaneTable, pixel: SpanPixel<S>) -> S;

    fn fragment_at(&self, table: &PlaneTable, pixel: SpanPixel<S>) -> Fragment<S, V>;
}

impl<S: Scalar, V: Components<S>> SpanInterpolator<S, V> for FloatInterpolator<S, V> {
    const HAS_MANY_PLANES: bool = false;

    #[inline(always)]
    fn set_up([a, b, c]: [&ScreenVertex<S>; 3], inverse_area: S, [p, q, r]: [&V; 3]) -> Self {
        Self::new(&Triangle { corners: [*a, *b, *c], inverse_area }, &[*p, *q, *r])
    }

    #[inline(always)]
    fn table(&self, origin: [i32; 2]) -> PlaneTable {
        PlaneTable::unset(origin)
    }

    #[inline(always)]
    fn go_to_scanline(&self, _: &mut PlaneTable, _: i32) {}

    #[inline(always)]
    fn depth_at(&self, _: &PlaneTable, pixel: SpanPixel<S>) -> S {
        self.depth().at(pixel.in_frame)
    }

    #[inline(always)]
    fn fragment_at(&self, _: &PlaneTable, pixel: SpanPixel<S>) -> Fragment<S, V> {
        self.at(pixel.in_frame)
    }
}

impl<S: Scalar, V: Components<S>, P: Perspective> SpanInterpolator<S, V> for FixedSetUp<S, V, P> {
    const HAS_MANY_PLANES: bool = V::LAYOUT.has_smooth() || V::LAYOUT.count() > 3;

    #[inline(always)]
    fn set_up(vertices: [&ScreenVertex<S>; 3], inverse_area: S, varyings: [&V; 3]) -> Self {
        Self::new(vertices, varyings, inverse_area.greater(S::ZERO))
    }

    #[inline(always)]
    fn table(&self, origin: [i32; 2]) -> PlaneTable {
        let (mut table, offset) = (PlaneTable::unset(origin), self.offset(origin.map(Int::splat)));
        self.for_each_plane(
            #[inline(always)]
            |id, plane| table.set(id, plane, offset),
        );
        table
    }

    #[inline(always)]
    fn go_to_scanline(&self, table: &mut PlaneTable, y: i32) {
        self.for_each_plane(
            #[inline(always)]
            |id, _| table.go_to_scanline(id, y),
        );
    }

    #[inline(always)]
    fn depth_at(&self, table: &PlaneTable, pixel: SpanPixel<S>) -> S {
        let depth = table.value(PlaneId::Depth, pixel.column);
        debug_assert!(depth.is_some(), "depth has a slot");
        S::from_word(depth.unwrap_or(0) as u32)
    }

    #[inline(always)]
    fn fragment_at(&self, table: &PlaneTable, pixel: SpanPixel<S>) -> Fragment<S, V> {
        self.fragment(
            pixel.in_frame,
            #[inline(always)]
            |id| table.value(id, pixel.column),
        )
    }
}
