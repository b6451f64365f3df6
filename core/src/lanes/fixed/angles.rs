//! Sines and cosines in Q16.16.

use super::{Fixed, FixedPoint};
use crate::lanes::Scalar;
use crate::lanes::arithmetic::AngleArithmetic;

impl AngleArithmetic<Fixed> for FixedPoint {
    #[inline(always)]
    fn sin(radians: Fixed) -> Fixed {
        radians.sin_cos().0
    }

    #[inline(always)]
    fn cos(radians: Fixed) -> Fixed {
        radians.sin_cos().1
    }
}
