//! The pixels that one vector holds.

use super::Rect;
use crate::lanes::{Int, Lanes, Mask};

/// The pixels of one vector, named by the top left one: rows of four, or one pixel for one lane.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub x: i32,
    pub y: i32,
}

impl Block {
    pub const fn width<L: Lanes>() -> i32 {
        if L::WIDTH == 1 { 1 } else { 4 }
    }

    pub const fn height<L: Lanes>() -> i32 {
        L::WIDTH.div_ceil(4) as i32
    }

    /// Each lane's column and row.
    #[inline(always)]
    pub fn pixels<L: Lanes>(self) -> [Int<L>; 2] {
        [(Int::lane_numbers() & 3) + self.x, (Int::lane_numbers() >> 2) + self.y]
    }

    /// The lanes whose pixels a rectangle holds.
    #[inline(always)]
    pub fn within<L: Lanes>(self, Rect { left, top, right, bottom }: Rect) -> Mask<L> {
        let [x, y] = self.pixels::<L>();
        x.less(right) & y.less(bottom) & !(x.less(left) | y.less(top))
    }

    #[inline(always)]
    pub fn pixel(self, lane: usize) -> (u32, u32) {
        (
            (self.x as u32).wrapping_add(lane as u32 % 4),
            (self.y as u32).wrapping_add(lane as u32 / 4),
        )
    }
}
