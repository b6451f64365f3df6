//! Varyings that mean something to the rasterizer when it draws a point.

use super::{Components, Layout, Vec2};
use crate::lanes::Lanes;

/// A varying that gives a point its own side in pixels, in place of the state's. It is flat.
#[doc(alias = "gl_PointSize")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointSize<L = f32>(pub L);

/// A varying that runs across a point, from zero at its top left to one at its bottom right.
///
/// Such a point is a *sprite*, whose side is not rounded to whole pixels. On other primitives this
/// is interpolated as any [`Vec2`] is.
#[doc(alias("gl_PointCoord", "point sprite"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointCoordinates<L = f32>(pub Vec2<L>);

macro_rules! wrappers {
    ($($name:ident: $layout:ident),*) => {$(
        impl<L: Lanes> Components<L> for $name<L> {
            type With<M: Lanes> = $name<M>;
            const LAYOUT: Layout = Layout::$layout;

            #[inline(always)]
            fn component(&self, index: usize) -> L {
                self.0.component(index)
            }

            #[inline(always)]
            fn from_components(first: usize, component: &mut impl FnMut(usize) -> L) -> Self {
                Self(Components::from_components(first, component))
            }
        }
    )*};
}
wrappers!(PointSize: POINT_SIZE, PointCoordinates: POINT_COORDINATES);
