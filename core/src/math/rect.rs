//! Rectangles of pixels.

/// The pixels from `left` and `top` up to, and not including, `right` and `bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Rect {
    /// The first column.
    pub left: i32,
    /// The first row. Rows run from top to bottom.
    pub top: i32,
    /// The column after the last.
    pub right: i32,
    /// The row after the last.
    pub bottom: i32,
}

impl Rect {
    /// No pixels.
    pub const EMPTY: Self = Self::new(0, 0, 0, 0);

    /// The rectangle with its top left pixel at `x`, `y`.
    #[inline]
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        let (right, bottom) = (x.saturating_add_unsigned(width), y.saturating_add_unsigned(height));
        Self { left: x, top: y, right, bottom }
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> u32 {
        if self.right > self.left { self.right.abs_diff(self.left) } else { 0 }
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> u32 {
        if self.bottom > self.top { self.bottom.abs_diff(self.top) } else { 0 }
    }

    /// Whether there are no pixels.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    /// The pixels that are in both.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The least rectangle that holds the pixels of both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        if other.is_empty() {
            return self;
        } else if self.is_empty() {
            return other;
        }
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The same pixels, counted from the top left of `origin`.
    #[inline]
    pub(crate) const fn relative_to(self, origin: Self) -> Self {
        Self {
            left: self.left.wrapping_sub(origin.left),
            top: self.top.wrapping_sub(origin.top),
            right: self.right.wrapping_sub(origin.left),
            bottom: self.bottom.wrapping_sub(origin.top),
        }
    }
}
