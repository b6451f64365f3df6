//! Error codes.

use core::ffi::c_char;
use core::mem::MaybeUninit;

use rastrum_core::Error;

use crate::caller::{Caller, choices};

/// cbindgen:ignore
pub(crate) type Result<T = ()> = core::result::Result<T, Status>;

/// How a call ended. After any but `RASTRUM_STATUS_OK`, no pixel has been written.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Status {
    /// It did its work.
    Ok = 0,
    /// A pointer that is needed is null.
    NullPointer = 1,
    /// A value is not one of its enum's.
    InvalidEnum = 2,
    /// A struct's `size` is not set, or differs within an array.
    InvalidStructSize = 3,
    /// This build, this CPU or this version lacks what was asked for.
    Unsupported = 4,
    /// A number is outside the range that its field or parameter states.
    OutOfRange = 5,
    /// A width or height is zero or above 16384.
    SizeOutOfRange = 6,
    /// Memory is shorter than what it has to hold.
    BufferTooShort = 7,
    /// Rows would overlap.
    StrideTooShort = 8,
    /// Memory, or a stride, is not aligned for its elements.
    Misaligned = 9,
    /// A target does not lie inside its frame.
    WindowOutsideFrame = 10,
    /// An index names a vertex that the mesh does not have.
    IndexOutOfRange = 11,
    /// There are more than eight lights.
    TooManyLights = 12,
}

choices! {
    Status => &'static core::ffi::CStr {
        Ok => c"no error",
        NullPointer => c"a pointer that is needed is null",
        InvalidEnum => c"a value is not one of its enum's",
        InvalidStructSize => c"a struct's size field is not set, or differs within an array",
        Unsupported => c"this build, CPU or version of rastrum lacks what was asked for",
        OutOfRange => c"a number is outside its range",
        SizeOutOfRange => c"a width or height is zero or above 16384",
        BufferTooShort => c"a buffer is too short",
        StrideTooShort => c"a stride is shorter than a row",
        Misaligned => c"a buffer or its stride is not aligned for its elements",
        WindowOutsideFrame => c"the target does not lie inside its frame",
        IndexOutOfRange => c"an index names a vertex that the mesh does not have",
        TooManyLights => c"there are more than eight lights",
    }
}

impl Status {
    pub(crate) fn of(work: impl FnOnce() -> Result) -> Self {
        work().err().unwrap_or(Self::Ok)
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        match error {
            Error::SizeOutOfRange { .. } => Self::SizeOutOfRange,
            Error::BufferTooShort { .. } => Self::BufferTooShort,
            Error::StrideTooShort { .. } => Self::StrideTooShort,
            Error::Misaligned => Self::Misaligned,
            Error::WindowOutsideFrame => Self::WindowOutsideFrame,
            Error::IndexOutOfRange { .. } => Self::IndexOutOfRange,
            Error::TooManyLights => Self::TooManyLights,
            _ => Self::OutOfRange,
        }
    }
}

/// A sentence in English about a status. It is never null, and lives as long as the library.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rastrum_status_text(status: MaybeUninit<Status>) -> *const c_char {
    // SAFETY: C keeps the header's rules.
    let caller = unsafe { Caller::vouches() };
    caller.choice(status).unwrap_or(c"an unknown status").as_ptr()
}
