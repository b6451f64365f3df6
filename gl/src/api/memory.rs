//! The caller's memory. Making one of these types is unsafe, and stands for the caller's promise that
//! the pointer leads to as much as its command says. A null one reads as nothing and ignores writes.

use core::ffi::c_void;
use core::ptr::{null, null_mut};
use core::slice;

use super::numbers::{Number, Type, from_fraction, rounded};
use crate::error::Result;

/// # Safety
/// It is null, or leads to so many.
#[inline(always)]
pub(super) unsafe fn read_array<T: Number, const N: usize>(first: *const T) -> [T; N] {
    if first.is_null() {
        return [T::default(); N];
    }
    // SAFETY: the caller's promise.
    unsafe { first.cast::<[T; N]>().read_unaligned() }
}

/// Memory to read. For a buffer object, it is an offset.
#[derive(Clone, Copy)]
pub struct Source {
    first: *const u8,
    pub kind: Type,
}

impl Source {
    pub const NULL: Self = Self { first: null(), kind: Type::UnsignedByte };

    pub(super) unsafe fn new<T: Number>(first: *const T) -> Self {
        Self { first: first.cast(), kind: T::TYPE }
    }

    pub fn is_null(self) -> bool {
        self.first.is_null()
    }

    pub fn address(self) -> *const c_void {
        self.first.cast()
    }

    /// The same from a later byte on.
    pub fn offset(self, bytes: usize) -> Self {
        Self { first: self.first.wrapping_add(bytes), ..self }
    }

    /// So many bytes from `start` on. They must not be kept beyond the call.
    pub fn bytes<'a>(self, start: usize, len: usize) -> &'a [u8] {
        if self.is_null() || start.saturating_add(len) > isize::MAX as usize {
            return &[];
        }
        // SAFETY: the promise that made this.
        unsafe { slice::from_raw_parts(self.first.add(start), len) }
    }

    /// The bytes of so many numbers.
    pub fn numbers<'a>(self, count: usize) -> &'a [u8] {
        self.bytes(0, count.saturating_mul(self.kind.size()))
    }

    pub fn number(self, index: usize) -> f64 {
        self.kind.read(self.bytes(index.saturating_mul(self.kind.size()), self.kind.size()), 0)
    }

    pub fn names(self, count: usize) -> impl Iterator<Item = u32> {
        (0..if self.is_null() { 0 } else { count }).map(move |index| self.number(index) as u32)
    }

    /// An element of an array of pointers.
    pub fn pointer(self, index: usize) -> Self {
        if self.is_null() {
            return self;
        }
        // SAFETY: the promise that made this, which takes in what the pointers lead to.
        let first = unsafe { self.first.cast::<*const u8>().add(index).read_unaligned() };
        Self { first, ..self }
    }
}

/// Memory to write. Numbers are converted to its type as section 6.1.2 says.
#[derive(Clone, Copy)]
pub struct Sink {
    first: *mut u8,
    pub kind: Type,
    is_boolean: bool,
}

impl Default for Sink {
    fn default() -> Self {
        Self { first: null_mut(), kind: Type::UnsignedByte, is_boolean: false }
    }
}

impl Sink {
    pub(super) unsafe fn new<T: Number>(first: *mut T) -> Self {
        Self { first: first.cast(), kind: T::TYPE, is_boolean: false }
    }

    pub(super) unsafe fn of_booleans(first: *mut u8) -> Self {
        Self { first, kind: Type::UnsignedByte, is_boolean: true }
    }

    pub fn address(self) -> *mut c_void {
        self.first.cast()
    }

    /// Writes bytes from `start` on.
    #[inline(always)]
    pub fn write(self, start: usize, bytes: &[u8]) {
        if !self.first.is_null() {
            // SAFETY: the promise that made this.
            unsafe { bytes.as_ptr().copy_to(self.first.add(start), bytes.len()) }
        }
    }

    /// Changes some bits of a byte.
    pub fn write_bits(self, at: usize, bits: u8, mask: u8) {
        if !self.first.is_null() {
            // SAFETY: the promise that made this. The byte may never have been set, which a volatile
            // read keeps the compiler from relying on.
            self.write(at, &[unsafe { self.first.add(at).read_volatile() } & !mask | bits & mask]);
        }
    }

    pub fn pointer(self, pointer: *const c_void) -> Result {
        if !self.first.is_null() {
            // SAFETY: the promise that made this.
            unsafe { self.first.cast::<*const c_void>().write_unaligned(pointer) }
        }
        Ok(())
    }

    /// Writes one number, as it is but for its type.
    #[inline(never)]
    pub fn set(self, index: usize, value: f64) {
        let value = if self.is_boolean { f64::from(value != 0.0) } else { value };
        self.write(index * self.kind.size(), &self.kind.encode(value)[..self.kind.size()]);
    }

    /// Also for names and for booleans. Those that the type cannot hold keep their low bits.
    pub fn integers(self, values: impl IntoIterator<Item = impl Into<f64>>) -> Result {
        values.into_iter().enumerate().for_each(|(index, value)| self.set(index, value.into()));
        Ok(())
    }

    pub fn integer(self, value: impl Into<f64>) -> Result {
        self.set(0, value.into());
        Ok(())
    }

    pub fn count(self, value: usize) -> Result {
        self.integer(value as f64)
    }

    #[inline(never)]
    pub fn floats(self, values: &[f32]) -> Result {
        let is_exact = self.is_boolean || self.kind.is_float();
        self.integers(
            values.iter().map(|&value| {
                if is_exact { value.into() } else { f64::from(rounded(value.into())) }
            }),
        )
    }

    /// For colours, normals and depths, whose -1 to 1 is the whole range of an integer.
    #[inline(never)]
    pub fn fractions(self, values: &[f32]) -> Result {
        let kind = if self.is_boolean { Type::Double } else { self.kind };
        self.integers(values.iter().map(|&value| from_fraction(kind, value.into())))
    }
}
