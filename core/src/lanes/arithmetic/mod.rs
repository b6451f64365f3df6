//! All that the pipeline does differently in floating and in fixed point.
//!
//! Each file here holds the trait for one topic, and its floating-point form: the textbook's
//! formulas, for any number of lanes. The file of the same name in `lanes/fixed/` holds the
//! fixed-point form, on plain integers. Generic code imports a topic's trait and calls
//! `L::Arithmetic::method(..)`, so it has no branch on the number type.

mod angles;
mod clipping;
mod colour;
mod conversion;
mod depth;
mod planes;
mod projection;
mod subpixel;
mod texels;

pub(crate) use angles::AngleArithmetic;
pub(crate) use clipping::{ClipArithmetic, Fraction};
pub(crate) use colour::{ColourArithmetic, RGB565_MAXIMA};
pub(crate) use conversion::Conversion;
pub(crate) use depth::{DepthArithmetic, DepthStep};
pub(crate) use planes::{Gradients, Plane, PlaneArithmetic};
pub(crate) use projection::ProjectionArithmetic;
pub(crate) use subpixel::{GUARD_BAND, PIXEL, SNAP_LIMIT, SUBPIXEL_BITS, ViewportTransform};
pub(crate) use texels::TexelArithmetic;

use super::Lanes;

/// Every topic, for the lane type `L`.
pub trait Arithmetic<L: Lanes>:
    Conversion<L>
    + AngleArithmetic<L>
    + ClipArithmetic<L>
    + ProjectionArithmetic<L>
    + PlaneArithmetic<L>
    + DepthArithmetic<L>
    + TexelArithmetic<L>
    + ColourArithmetic<L>
{
}

/// The arithmetic of `f32` and of its vectors.
pub enum FloatingPoint {}

impl<L: Lanes<Scalar = f32>> Arithmetic<L> for FloatingPoint {}
