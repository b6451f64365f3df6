//! Reading what C hands over: pointers, enums, and structs of any version.

use core::ffi::c_void;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr::NonNull;
use core::slice;

use crate::status::{Result, Status};

/// The caller's word, for the length of one call, on all that it passed.
#[derive(Clone, Copy)]
pub(crate) struct Caller<'a>(PhantomData<&'a ()>);

/// A struct that may have been compiled against an older or a newer header.
///
/// `layouts.rs` says how to grow one.
///
/// # Safety
/// It is `repr(C)`, starts with its size as a `usize`, and is valid with any bits in its fields.
pub(crate) unsafe trait Growing: Copy {}

/// A C enum. C may store any number in one, so fields hold it as `MaybeUninit`.
pub(crate) trait Choice: Copy {
    type Value;

    fn value(number: u32) -> Option<Self::Value>;
}

/// Implements [`Choice`]. A variant with no value stands for its namesake in the Rust type.
macro_rules! choices {
    ($($name:ident => $kind:ty { $($variant:ident $(=> $value:expr)?),* $(,)? })*) => {$(
        impl $crate::caller::Choice for $name {
            type Value = $kind;

            fn value(number: u32) -> Option<$kind> {
                // This fails to compile if a variant is left out.
                let _ = |own: Self| match own { $(Self::$variant => ()),* };
                $(if number == Self::$variant as u32 {
                    return Some(choices!(@value $kind, $variant $(, $value)?));
                })*
                None
            }
        }
    )*};
    (@value $kind:ty, $variant:ident) => { <$kind>::$variant };
    (@value $kind:ty, $variant:ident, $value:expr) => { $value };
}
pub(crate) use choices;

impl<'a> Caller<'a> {
    /// # Safety
    /// The methods are used only on what C passed to the current call. There, each enum has been
    /// given a value, and each pointer is null or leads to as much as the header says. Memory that
    /// the library writes is used by nothing else, and the rest does not change.
    pub const unsafe fn vouches() -> Self {
        Self(PhantomData)
    }

    pub fn choice<T: Choice>(self, own: MaybeUninit<T>) -> Result<T::Value> {
        const { assert!(size_of::<T>() == size_of::<u32>()) };
        // SAFETY: the caller gave it a value, and it is as large as a `u32`.
        T::value(unsafe { own.as_ptr().cast::<u32>().read() }).ok_or(Status::InvalidEnum)
    }

    pub fn slice<T>(self, first: *const T, len: usize) -> Result<&'a [T]> {
        if len == 0 {
            return Ok(&[]);
        }
        check(first, len)?;
        // SAFETY: the caller's word, and the checks.
        Ok(unsafe { slice::from_raw_parts(first, len) })
    }

    pub fn slice_mut<T>(self, first: *mut T, len: usize) -> Result<&'a mut [T]> {
        if len == 0 {
            return Ok(&mut []);
        }
        check(first, len)?;
        // SAFETY: as above; each such pointer is turned into a slice once.
        Ok(unsafe { slice::from_raw_parts_mut(first, len) })
    }

    /// Memory of which only parts are the library's, so that no reference may cover it.
    pub fn raw_bytes(self, first: *mut c_void, len: usize) -> Result<NonNull<[u8]>> {
        check(first.cast::<u8>(), len)?;
        let first = NonNull::new(first.cast()).ok_or(Status::NullPointer)?;
        Ok(NonNull::slice_from_raw_parts(first, len))
    }

    /// Fills memory that the caller need not have set.
    pub fn filled<T: Copy>(self, first: *mut T, len: usize, value: T) -> Result<&'a mut [T]> {
        let room = self.slice_mut(first.cast::<MaybeUninit<T>>(), len)?;
        room.fill(MaybeUninit::new(value));
        // SAFETY: each has just been written.
        Ok(unsafe { room.assume_init_mut() })
    }

    pub fn array<T: Copy, const N: usize>(self, first: *const T) -> Result<[T; N]> {
        Ok(self.slice(first.cast::<[T; N]>(), 1)?[0])
    }

    /// Fields that the caller's version lacks are zero. Fields that ours lacks must be.
    pub fn read<T: Growing>(self, own: *const T) -> Result<T> {
        let theirs = self.slice(own.cast::<MaybeUninit<u8>>(), self.size_of(own)?)?;
        let (known, unknown) = theirs.split_at(theirs.len().min(size_of::<T>()));
        // SAFETY: what is added beyond a release's size has no padding, so the caller set these bytes.
        if unknown.iter().any(|byte| unsafe { byte.assume_init() } != 0) {
            return Err(Status::Unsupported);
        }
        let mut ours = MaybeUninit::<T>::zeroed();
        // SAFETY: `known` is at most as long as a `T`, which is valid with any bits.
        unsafe {
            known.as_ptr().copy_to_nonoverlapping(ours.as_mut_ptr().cast(), known.len());
            Ok(ours.assume_init())
        }
    }

    /// Null gives `None`.
    pub fn read_optional<T: Growing>(self, own: *const T) -> Result<Option<T>> {
        (!own.is_null()).then(|| self.read(own)).transpose()
    }

    /// Null gives the defaults.
    pub fn read_or_default<T: Growing>(self, own: *const T) -> Result<T> {
        // SAFETY: a `T` is valid with any bits.
        Ok(self.read_optional(own)?.unwrap_or(unsafe { core::mem::zeroed() }))
    }

    /// An element of an array, whose stride is the size that the caller was compiled with.
    pub fn element<T: Growing>(self, first: *const T, index: usize) -> Result<T> {
        let size = self.size_of(first)?;
        let own = first.wrapping_byte_add(index.wrapping_mul(size));
        if self.size_of(own)? == size { self.read(own) } else { Err(Status::InvalidStructSize) }
    }

    fn size_of<T: Growing>(self, own: *const T) -> Result<usize> {
        let [size] = self.array(own.cast::<usize>())?;
        let is_plausible = (1..=MAX_STRUCT_SIZE).contains(&size);
        if is_plausible && size.is_multiple_of(align_of::<usize>()) {
            Ok(size)
        } else {
            Err(Status::InvalidStructSize)
        }
    }
}

/// A greater `size` is taken for one that was never set.
const MAX_STRUCT_SIZE: usize = 4096;

fn check<T>(first: *const T, len: usize) -> Result {
    if first.is_null() {
        Err(Status::NullPointer)
    } else if !first.is_aligned() {
        Err(Status::Misaligned)
    } else if len.saturating_mul(size_of::<T>()) > isize::MAX as usize {
        Err(Status::OutOfRange)
    } else {
        Ok(())
    }
}
