//! A triangle's integer planes, laid out for a loop over scanlines and their spans.
//!
//! Each plane's value is worked out once for each scanline. A pixel then takes one multiply-add,
//! which the compiler may turn into an addition. Integers wrap exactly, so the values are those that
//! the plane itself gives.

use crate::lanes::arithmetic::Plane;
use crate::raster::PlaneId;

/// Depth, `1 / w` and the first six varyings. Later ones are evaluated in full at each pixel.
const SLOTS: usize = 8;

/// A function of one coordinate. Its alignment lets Arm load both words with one instruction.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
struct Linear {
    at_zero: i32,
    slope: i32,
}

impl Linear {
    #[inline(always)]
    fn at(self, distance: i32) -> i32 {
        self.at_zero.wrapping_add(self.slope.wrapping_mul(distance))
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Entry {
    /// The plane down the window's first column.
    column: Linear,
    /// The plane along the current scanline.
    scanline: Linear,
}

/// Rows and columns count from the window's top left pixel.
pub(super) struct PlaneTable([Entry; SLOTS]);

impl PlaneTable {
    /// A table whose entries are all `filler`, which is never read. Any value that is not a constant
    /// will do: zeros would be written by a call to `memset`.
    #[inline(always)]
    pub fn unset([at_zero, slope]: [i32; 2]) -> Self {
        let filler = Linear { at_zero, slope };
        Self([Entry { column: filler, scanline: filler }; SLOTS])
    }

    /// Enters a plane, if it has a slot. `origin` is the offset of the window's top left pixel from
    /// the plane's anchor.
    #[inline(always)]
    pub fn set(&mut self, id: PlaneId, plane: &Plane<i32>, origin: [i32; 2]) {
        if let Some(entry) = self.0.get_mut(slot(id)) {
            let at_zero = plane.value_at(origin);
            entry.column = Linear { at_zero, slope: plane.per_y };
            entry.scanline = Linear { at_zero, slope: plane.per_x };
        }
    }

    /// Moves a plane that has been entered to scanline `y`.
    #[inline(always)]
    pub fn go_to_scanline(&mut self, id: PlaneId, y: i32) {
        if let Some(entry) = self.0.get_mut(slot(id)) {
            entry.scanline.at_zero = entry.column.at(y);
        }
    }

    /// The value in column `x` of a plane that has been entered, if it has a slot.
    #[inline(always)]
    pub fn value(&self, id: PlaneId, x: i32) -> Option<i32> {
        self.0.get(slot(id)).map(|entry| entry.scanline.at(x))
    }
}

#[inline(always)]
fn slot(id: PlaneId) -> usize {
    match id {
        PlaneId::Depth => 0,
        PlaneId::InverseW => 1,
        PlaneId::Varying(index) => 2 + index,
    }
}
