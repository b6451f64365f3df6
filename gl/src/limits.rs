//! The limits that OpenGL leaves to its implementation.

/// The greatest side of a framebuffer, a viewport or a flat texture.
pub const MAX_SIZE: u32 = 8192;
pub const MAX_3D_SIZE: u32 = 512;
pub const MAX_LEVELS: usize = MAX_SIZE.ilog2() as usize + 1;
pub const MAX_LOD_BIAS: f32 = 16.0;
pub const UNITS: usize = 4;
pub const LIGHTS: usize = 8;
pub const CLIP_PLANES: usize = 6;
pub const MATRIX_STACK_DEPTH: usize = 32;
pub const ATTRIBUTE_STACK_DEPTH: usize = 16;
pub const NAME_STACK_DEPTH: usize = 64;
pub const LIST_NESTING: usize = 64;
pub const MAX_EVALUATOR_ORDER: usize = 30;
pub const MAX_PIXEL_MAP_LEN: usize = 256;
/// Of points and of lines.
pub const MAX_WIDTH: f32 = 255.0;
/// The least change of depth that is sure to count, which is polygon offset's unit.
pub const DEPTH_STEP: f32 = 1.0 / (1 << 23) as f32;
