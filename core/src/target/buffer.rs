//! A borrowed rectangle of pixels.
//!
//! It keeps a pointer where a slice would do for one thread, because the rows of side-by-side tiles
//! interleave in memory. A buffer has sole use of its own rows, and never touches the bytes between
//! them.

#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::ptr::NonNull;
use core::slice;

use crate::error::Error;
use crate::format::Format;
use crate::invariant::below;
use crate::lanes::prefetch;
use crate::limits::SAMPLES;
use crate::math::{Block, Rect};

/// The caller's memory, seen as rows of pixels in one format. Rows run from top to bottom.
#[doc(alias("attachment", "renderbuffer", "surface"))]
pub struct Buffer<'a, F: Format> {
    format: F,
    first: NonNull<F::Unit>,
    width: u32,
    height: u32,
    /// In bytes. It wraps around if the rows run upwards in memory.
    stride: usize,
    memory: PhantomData<&'a mut [F::Unit]>,
}

// SAFETY: a buffer is as good as a `&mut` to each of its rows, which hold plain data.
unsafe impl<F: Format> Send for Buffer<'_, F> {}
// SAFETY: as above; `&self` only reads.
unsafe impl<F: Format> Sync for Buffer<'_, F> {}

impl<'a, F: Format> Buffer<'a, F> {
    /// Rows that follow each other with no gap.
    pub fn new(
        format: F,
        pixels: &'a mut [F::Unit],
        width: u32,
        height: u32,
    ) -> Result<Self, Error> {
        Self::with_stride(format, pixels, width, height, Self::len_for(width, 1))
    }

    /// Rows that start `stride` elements apart. What lies between them is left alone.
    pub fn with_stride(
        format: F,
        pixels: &'a mut [F::Unit],
        width: u32,
        height: u32,
        stride: usize,
    ) -> Result<Self, Error> {
        check_extent(pixels.len(), Self::len_for(width, 1), [width, height], stride)?;
        let stride = stride.wrapping_mul(size_of::<F::Unit>());
        let first = NonNull::from(pixels).cast();
        Ok(Self { format, first, width, height, stride, memory: PhantomData })
    }

    /// Rows that start `stride` bytes apart, as a framebuffer is usually described.
    pub fn from_bytes(
        format: F,
        bytes: &'a mut [u8],
        width: u32,
        height: u32,
        stride: usize,
    ) -> Result<Self, Error> {
        // SAFETY: all the bytes are borrowed.
        unsafe { Self::from_raw_bytes(format, NonNull::from(bytes), width, height, stride) }
    }

    /// [`from_bytes`](Self::from_bytes) where something else may use what lies between the rows, as
    /// another thread does with the other half of a frame.
    ///
    /// # Safety
    /// `bytes` must lie in one allocation. For `'a`, those in the rows must be initialised, and
    /// nothing else may read or write them.
    pub unsafe fn from_raw_bytes(
        format: F,
        bytes: NonNull<[u8]>,
        width: u32,
        height: u32,
        stride: usize,
    ) -> Result<Self, Error> {
        let row = Self::len_for(width, 1).saturating_mul(size_of::<F::Unit>());
        check_extent(bytes.len(), row, [width, height], stride)?;
        let first = bytes.cast::<F::Unit>();
        if !first.is_aligned() || !stride.is_multiple_of(align_of::<F::Unit>()) {
            return Err(Error::Misaligned);
        }
        Ok(Self { format, first, width, height, stride, memory: PhantomData })
    }

    /// The same pixels with the rows in the other order, for memory whose first row is the picture's
    /// lowest. Drawing is no slower.
    #[doc(alias("flip", "bottom-up", "OSMESA_Y_UP"))]
    #[must_use]
    pub fn upside_down(self) -> Self {
        let first =
            NonNull::new(self.row_start(self.height.saturating_sub(1))).unwrap_or(self.first);
        Self { first, stride: self.stride.wrapping_neg(), ..self }
    }

    #[inline(always)]
    fn row_start(&self, y: u32) -> *mut F::Unit {
        self.first.as_ptr().wrapping_byte_add((y as usize).wrapping_mul(self.stride))
    }

    /// # Safety
    /// The buffer must have row `y`, unless that is zero.
    #[inline(always)]
    unsafe fn own_row_start(&self, y: usize) -> NonNull<F::Unit> {
        // SAFETY: the caller's promise.
        unsafe { self.first.byte_offset(y.wrapping_mul(self.stride).cast_signed()) }
    }

    /// A buffer with no pixels, in the place of one that a target does not have.
    pub(super) const fn absent(format: F) -> Self {
        let first = NonNull::dangling();
        Self { format, first, width: 0, height: 0, stride: 0, memory: PhantomData }
    }

    /// The number of elements that [`new`](Self::new) needs.
    pub const fn len_for(width: u32, height: u32) -> usize {
        (width.div_ceil(F::PIXELS_PER_UNIT) as usize).saturating_mul(height as usize)
    }

    /// The format of the pixels.
    #[inline(always)]
    pub fn format(&self) -> F {
        self.format
    }

    /// All the pixels, with the top left one at the origin.
    #[inline(always)]
    pub fn bounds(&self) -> Rect {
        Rect { left: 0, top: 0, right: self.width as i32, bottom: self.height as i32 }
    }

    /// One row, which is empty below the last.
    #[inline(always)]
    pub fn row(&self, y: u32) -> &[F::Unit] {
        let (start, len) = self.row_extent(y);
        // SAFETY: the constructor checked that each row is aligned and lies in the borrowed memory.
        unsafe { slice::from_raw_parts(start, len) }
    }

    /// [`row`](Self::row), to write.
    #[inline(always)]
    pub fn row_mut(&mut self, y: u32) -> &mut [F::Unit] {
        let (start, len) = self.row_extent(y);
        // SAFETY: as in `row`, and no other buffer has any of this one's pixels.
        unsafe { slice::from_raw_parts_mut(start, len) }
    }

    /// All the pixels as one row, if nothing lies between them.
    #[inline(always)]
    pub(super) fn gapless(&mut self) -> Option<&mut [F::Unit]> {
        let (width, height) = (self.width as usize, self.height as usize);
        let is_gapless = F::PIXELS_PER_UNIT == 1 && self.stride == width * size_of::<F::Unit>();
        // SAFETY: as in `row_mut`, for rows that follow each other directly.
        is_gapless
            .then(|| unsafe { slice::from_raw_parts_mut(self.first.as_ptr(), width * height) })
    }

    #[inline(always)]
    fn row_extent(&self, y: u32) -> (*mut F::Unit, usize) {
        if y < self.height {
            (self.row_start(y), Self::len_for(self.width, 1))
        } else {
            (self.first.as_ptr(), 0)
        }
    }

    /// The pixels of one vector, in so many `rows` of four, if all are there.
    #[inline(always)]
    pub(super) fn block_rows(&mut self, block: Block, rows: u32) -> Option<BlockRows<'_, F::Unit>> {
        let (x, y) = (block.x as u32, block.y as u32);
        let inside =
            |at: u32, count: u32, size: u32| u64::from(at) + u64::from(count) <= size.into();
        if F::PIXELS_PER_UNIT != 1 || !inside(x, 4, self.width) || !inside(y, rows, self.height) {
            return None;
        }
        let next = self.row_start(y).wrapping_add(x as usize).cast();
        Some(BlockRows { next, stride: self.stride, rows, memory: PhantomData })
    }

    /// Asks for the cache lines of a block of so many `rows`.
    #[inline(always)]
    pub(crate) fn prefetch(&self, block: Block, rows: usize) {
        let top = self.first.as_ptr().wrapping_add(block.x as usize);
        for row in 0..rows {
            let y = (block.y as usize).wrapping_add(row);
            prefetch(top.wrapping_byte_add(y.wrapping_mul(self.stride)));
        }
    }

    /// Asks for the cache lines of a row, if the buffer has it.
    #[inline(always)]
    pub(crate) fn prefetch_row(&self, y: u32) {
        for line in self.row(y).chunks((64 / size_of::<F::Unit>()).max(1)) {
            prefetch(line.as_ptr());
        }
    }

    /// The same memory in another format, whose pixels must be of the same size and need no more
    /// alignment.
    #[inline(always)]
    pub(super) fn reinterpret<G: Format>(&mut self, format: G) -> Buffer<'_, G> {
        let fits = size_of::<G::Unit>() == size_of::<F::Unit>()
            && align_of::<G::Unit>() <= align_of::<F::Unit>()
            && G::PIXELS_PER_UNIT == F::PIXELS_PER_UNIT;
        debug_assert!(fits, "the formats differ in size");
        if !fits {
            return Buffer::absent(format);
        }
        // Units are plain data, so any bytes are a value of either.
        let Self { first, width, height, stride, .. } = *self;
        Buffer { format, first: first.cast(), width, height, stride, memory: PhantomData }
    }

    /// A buffer for the pixels that this one has within `part`.
    ///
    /// # Safety
    /// While the result lives, nothing else may use those pixels, or pixels that share a
    /// [`Unit`](Format::Unit) with them. `part` must start at a whole unit.
    pub(super) unsafe fn alias(&self, part: Rect) -> Self {
        let part = part.intersection(self.bounds());
        if part.is_empty() {
            return Self::absent(self.format);
        }
        let column = part.left as usize / F::PIXELS_PER_UNIT as usize;
        // SAFETY: that pixel is one of this buffer's.
        let first = unsafe { self.own_row_start(part.top as usize).add(column) };
        Self { first, width: part.width(), height: part.height(), ..*self }
    }

    /// A buffer for one of every [`SAMPLES`] rows, from row `sample` on.
    ///
    /// # Safety
    /// Nothing else may use those rows while the result lives.
    #[inline(always)]
    pub(super) unsafe fn alias_sample(&self, sample: usize) -> Self {
        let height = self.height / SAMPLES;
        let row = if height > 0 { below(sample, SAMPLES as usize) } else { 0 };
        // SAFETY: that is the first row, or one of this buffer's.
        let first = unsafe { self.own_row_start(row) };
        Self { first, height, stride: self.stride.wrapping_mul(SAMPLES as usize), ..*self }
    }

    /// A buffer for the first `width` pixels of row `y`.
    ///
    /// # Safety
    /// This buffer must have those pixels, and nothing else may use the row while the result lives.
    #[inline(always)]
    pub(super) unsafe fn alias_row(&self, y: u32, width: u32) -> Self {
        // SAFETY: that row is one of this buffer's.
        let first = unsafe { self.own_row_start(y as usize) };
        Self { first, width, height: 1, ..*self }
    }
}

/// Four pixels from each of a few rows.
pub(super) struct BlockRows<'a, Unit> {
    next: *mut [Unit; 4],
    stride: usize,
    rows: u32,
    memory: PhantomData<&'a mut Unit>,
}

impl<'a, Unit> Iterator for BlockRows<'a, Unit> {
    type Item = &'a mut [Unit; 4];

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.rows = self.rows.checked_sub(1)?;
        // SAFETY: `Buffer::block_rows` checked these rows, which do not overlap, and lent them to us.
        // Saying that the pointer is not null spares a test for each row.
        let pixels = unsafe { NonNull::new_unchecked(self.next).as_mut() };
        self.next = self.next.wrapping_byte_add(self.stride);
        Some(pixels)
    }
}

/// `len`, `row` and `stride` are all in the same unit.
pub(crate) fn check_extent(
    len: usize,
    row: usize,
    size: [u32; 2],
    stride: usize,
) -> Result<(), Error> {
    Error::check_size(size[0], size[1])?;
    let needed = stride.saturating_mul(size[1] as usize - 1).saturating_add(row);
    if stride < row {
        Err(Error::StrideTooShort { needed: row, stride })
    } else if len < needed {
        Err(Error::BufferTooShort { needed, len })
    } else {
        Ok(())
    }
}
