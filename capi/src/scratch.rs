//! Values of any type, placed one after another in the caller's memory. None is ever dropped.

use core::mem::MaybeUninit;
use core::slice;

use crate::status::{Result, Status};

pub(crate) struct Scratch<'a>(&'a mut [MaybeUninit<u8>]);

impl<'a> Scratch<'a> {
    pub const fn new(bytes: &'a mut [MaybeUninit<u8>]) -> Self {
        Self(bytes)
    }

    /// The number of bytes that have not been given out.
    pub const fn remaining(&self) -> usize {
        self.0.len()
    }

    /// The most bytes that so many values take, wherever they start.
    pub const fn len_for<T>(count: usize) -> usize {
        count.saturating_mul(size_of::<T>()).saturating_add(align_of::<T>())
    }

    pub fn room<T>(&mut self, count: usize) -> Result<&'a mut [MaybeUninit<T>]> {
        let start = self.0.as_ptr().addr().wrapping_neg() % align_of::<T>();
        let end = count.saturating_mul(size_of::<T>()).saturating_add(start);
        let bytes = self.0.split_off_mut(..end).ok_or(Status::BufferTooShort)?;
        // SAFETY: from `start` on, these bytes are aligned for that many, and are lent only here.
        Ok(unsafe { slice::from_raw_parts_mut(bytes.as_mut_ptr().add(start).cast(), count) })
    }

    pub fn place<T>(&mut self, value: T) -> Result<&'a T> {
        Ok(self.room(1)?[0].write(value))
    }

    pub fn fill<T>(
        &mut self,
        count: usize,
        mut make: impl FnMut(&mut Self, usize) -> Result<T>,
    ) -> Result<&'a mut [T]> {
        let room = self.room(count)?;
        for (index, place) in room.iter_mut().enumerate() {
            place.write(make(self, index)?);
        }
        // SAFETY: each has just been written.
        Ok(unsafe { room.assume_init_mut() })
    }

    /// Lends all that is left.
    ///
    /// # Safety
    /// Those bytes must be initialised, which the padding of a value that once lay there is not.
    pub unsafe fn rest_as_words(&mut self) -> &mut [u32] {
        // SAFETY: any four initialised bytes are a `u32`.
        unsafe { self.0.align_to_mut() }.1
    }
}
