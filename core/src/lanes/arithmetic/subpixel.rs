//! The sub-pixel grid that both kinds of arithmetic snap vertices to.

/// The fraction bits of a position on the grid.
pub(crate) const SUBPIXEL_BITS: u32 = 8;
/// One pixel, in sub-pixels.
pub(crate) const PIXEL: i32 = 1 << SUBPIXEL_BITS;

/// How far past the viewport a vertex may lie before its triangle is clipped, in sub-pixels.
pub(crate) const GUARD_BAND: i32 = 2048 * PIXEL;
/// How far past the viewport a snapped vertex can ever be, whatever clipping's rounding does. With
/// the largest viewport, two vertices are then under 2²³ sub-pixels apart.
pub(crate) const SNAP_LIMIT: i32 = GUARD_BAND + GUARD_BAND / 2;

/// From normalised device coordinates to sub-pixels: `centre + half_size * ndc`, with `y` negated.
#[derive(Clone, Copy)]
pub struct ViewportTransform {
    pub centre: [i32; 2],
    pub half_size: [i32; 2],
}
