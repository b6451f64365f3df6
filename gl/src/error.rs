//! OpenGL's errors (section 2.5).

use alloc::collections::TryReserveError;
use core::fmt;

use crate::gl;

pub(crate) type Result<T = ()> = core::result::Result<T, Error>;

/// Why a command did nothing. Each value is that of `glGetError`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
#[expect(missing_docs)]
pub enum Error {
    InvalidEnum = gl::INVALID_ENUM,
    InvalidValue = gl::INVALID_VALUE,
    InvalidOperation = gl::INVALID_OPERATION,
    StackOverflow = gl::STACK_OVERFLOW,
    StackUnderflow = gl::STACK_UNDERFLOW,
    OutOfMemory = gl::OUT_OF_MEMORY,
}

impl Error {
    #[inline(always)]
    pub(crate) fn unless(self, condition: bool) -> Result {
        if condition { Ok(()) } else { Err(self) }
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "OpenGL error {self:?}")
    }
}

impl core::error::Error for Error {}

/// The name, if it is one of those allowed.
pub(crate) fn one_of(name: u32, allowed: &[u32]) -> Result<u32> {
    Error::InvalidEnum.unless(allowed.contains(&name)).map(|()| name)
}

/// Which of a run of names it is, such as the lights.
pub(crate) fn numbered(name: u32, first: u32, count: usize) -> Result<usize> {
    let number = name.wrapping_sub(first) as usize;
    Error::InvalidEnum.unless(number < count).map(|()| number)
}

/// A count or a size, which must not be negative.
pub(crate) fn size(value: impl TryInto<usize>) -> Result<usize> {
    value.try_into().map_err(|_| Error::InvalidValue)
}
