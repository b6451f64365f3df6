//! The largest input that is read. Anything larger is refused before memory is taken for it.

/// Bytes in an OBJ file. Whatever such a file counts fits in 32 bits.
pub const MODEL_BYTES: u64 = 4 << 30;

/// Bytes in a picture file or a material library.
pub const SIDE_FILE_BYTES: u64 = 2 << 30;

/// Bytes in one line of an OBJ or MTL file, with its continuations.
pub const LINE_BYTES: usize = 64 << 20;

/// Corners of one polygon.
pub const POLYGON_CORNERS: usize = 250_000;

/// Pixels along either side of a picture.
pub const PICTURE_SIDE: u32 = 16_384;

/// Pixels in all the pictures of one model, or of one [`Loader`](crate::Loader): four of the largest.
/// They take 4 GiB, and a third more as textures.
pub const TOTAL_PIXELS: u64 = 1 << 30;

/// Warnings listed for one model. One more then counts the rest.
pub const WARNINGS: usize = 100;
