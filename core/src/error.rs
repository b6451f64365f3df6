//! What can go wrong.

use core::fmt;

use crate::limits::{MAX_LIGHTS, MAX_REDUCTION, MAX_SIZE};

/// Why an input was refused. Nothing has been written when one of these is returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// A width or height is zero or above [`MAX_SIZE`].
    SizeOutOfRange {
        /// The width that was given.
        width: u32,
        /// The height that was given.
        height: u32,
    },
    /// A side of a 3D texture is zero or above [`MAX_SIZE`], or it has more than 2³⁰ texels.
    VolumeOutOfRange,
    /// A region does not lie inside its texture.
    RegionOutsideTexture,
    /// A slice is shorter than what it has to hold.
    BufferTooShort {
        /// The least length that would do.
        needed: usize,
        /// The slice's length.
        len: usize,
    },
    /// Rows would overlap.
    StrideTooShort {
        /// The length of a row.
        needed: usize,
        /// The stride that was given.
        stride: usize,
    },
    /// The bytes, or their stride, are not aligned as the format's pixels must be.
    Misaligned,
    /// Buffers that belong together differ in size, or one lacks a row for each sample.
    SizeMismatch,
    /// A window does not lie inside its frame.
    WindowOutsideFrame,
    /// A viewport is larger than [`MAX_SIZE`], or starts farther than that from the origin.
    ViewportOutOfRange,
    /// An index names a vertex that the mesh does not have.
    IndexOutOfRange {
        /// The least or the greatest index, before any base vertex is added.
        index: u32,
        /// The number of vertices.
        vertices: usize,
    },
    /// A mesh, with all its instances, has more vertices or indices than a `u32` can count.
    MeshTooLarge,
    /// A mesh has more vertices or triangles than a sort's `u16` scratch can count.
    IndicesTooNarrow,
    /// There are more lights than [`MAX_LIGHTS`].
    TooManyLights,
    /// A shader gives an integer for a buffer of colours, or a colour for a buffer of integers.
    OutputMismatch,
    /// Integers would have to become colours or depths, or the other way round.
    NotConvertible,
    /// A picture is not a whole number of times, up to [`MAX_REDUCTION`], the size of its reduction.
    NoWholeFactor,
    /// A crate that allocates for the core, such as `rastrum`, could not get the memory.
    OutOfMemory,
    /// A model or its matrix is beyond the range of fixed point.
    BeyondFixedPoint,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::SizeOutOfRange { width, height } => {
                write!(f, "the size {width}x{height} is not within 1x1 to {MAX_SIZE}x{MAX_SIZE}")
            }
            Self::VolumeOutOfRange => {
                write!(f, "a 3D texture needs sides of 1 to {MAX_SIZE}, and at most 2³⁰ texels")
            }
            Self::RegionOutsideTexture => f.write_str("the region does not lie inside its texture"),
            Self::BufferTooShort { needed, len } => {
                write!(f, "a buffer has {len} elements, but needs {needed}")
            }
            Self::StrideTooShort { needed, stride } => {
                write!(f, "the stride is {stride}, but a row takes {needed}")
            }
            Self::Misaligned => f.write_str("a buffer or its stride is not aligned for its format"),
            Self::SizeMismatch => f.write_str("buffers that belong together differ in size"),
            Self::WindowOutsideFrame => f.write_str("the window does not lie inside its frame"),
            Self::ViewportOutOfRange => {
                write!(f, "the viewport's size or distance from the origin is above {MAX_SIZE}")
            }
            Self::IndexOutOfRange { index, vertices } => {
                write!(f, "index {index} is out of range for {vertices} vertices")
            }
            Self::IndicesTooNarrow => {
                f.write_str("sorting more than 65536 vertices or triangles takes a `u32` scratch")
            }
            Self::TooManyLights => write!(f, "there are more than {MAX_LIGHTS} lights"),
            Self::OutputMismatch => {
                f.write_str("integer outputs and integer buffers must go together")
            }
            Self::NotConvertible => f.write_str("integers convert only to and from integers"),
            Self::NoWholeFactor => {
                write!(
                    f,
                    "a reduction needs one whole factor of 1 to {MAX_REDUCTION} for both sides"
                )
            }
            Self::OutOfMemory => f.write_str("there is not enough memory"),
            Self::BeyondFixedPoint => {
                f.write_str("the model or its matrix is too large for fixed point; normalise it")
            }
            Self::MeshTooLarge => f.write_str("a mesh has 2³² or more vertices or indices"),
        }
    }
}

impl core::error::Error for Error {}

impl Error {
    /// Refuses a size that is empty or past the limit.
    pub(crate) const fn check_size(width: u32, height: u32) -> Result<(), Self> {
        match (width, height) {
            (1..=MAX_SIZE, 1..=MAX_SIZE) => Ok(()),
            _ => Err(Self::SizeOutOfRange { width, height }),
        }
    }
}
