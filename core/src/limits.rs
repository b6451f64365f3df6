//! The sizes that the stages are built around, and that errors name.

/// The greatest width and height of a frame, a viewport or a texture.
pub const MAX_SIZE: u32 = 16384;
/// The samples in a pixel of a [multisampled](crate::Target::with_samples) target.
pub const SAMPLES: u32 = 4;
/// The width and height of a tile.
pub const TILE_SIZE: u32 = 64;
/// The most lights that a [`Lighting`](crate::shading::Lighting) holds.
pub const MAX_LIGHTS: usize = 8;
/// The greatest factor of [`Buffer::reduce_from`](crate::Buffer::reduce_from).
pub const MAX_REDUCTION: u32 = 16;
/// The most colour buffers in a target.
pub(crate) const MAX_COLOUR_BUFFERS: usize = 4;

pub(crate) const TILE_PIXELS: usize = (TILE_SIZE * TILE_SIZE) as usize;
