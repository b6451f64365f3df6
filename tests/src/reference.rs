//! A rasterizer that is too slow to use and too short to be wrong.

/// Sub-pixels to a pixel.
pub const PIXEL: i64 = 256;

/// A point in sub-pixels from the frame's top left.
pub type Point = [i64; 2];

/// Twice the area, positive if the corners run clockwise in the picture.
pub fn doubled_area([a, b, c]: [Point; 3]) -> i64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Whether a pixel's centre is inside a triangle, or on its top or left edge.
pub fn covers([a, b, c]: [Point; 3], [x, y]: [i32; 2]) -> bool {
    let centre = [x, y].map(|pixel| i64::from(pixel) * PIXEL + PIXEL / 2);
    let edges = match doubled_area([a, b, c]) {
        0 => return false,
        1.. => [[a, b], [b, c], [c, a]],
        _ => [[a, c], [c, b], [b, a]],
    };
    edges.into_iter().all(|[from, to]| {
        let is_left = to[1] < from[1];
        let is_top = to[1] == from[1] && to[0] > from[0];
        let side = doubled_area([from, to, centre]);
        side > 0 || (side == 0 && (is_left || is_top))
    })
}

/// The weights that mix three clip positions into the point at `x / w`, `y / w`, divided by its `w`.
///
/// This is Cramer's rule on the homogeneous coordinates, so it needs no clipping.
pub fn weights_over_w(corners: [[f64; 4]; 3], [x, y]: [f64; 2]) -> [f64; 3] {
    let determinant = |[a, b, c]: [[f64; 4]; 3]| {
        a[0] * (b[1] * c[3] - b[3] * c[1]) - a[1] * (b[0] * c[3] - b[3] * c[0])
            + a[3] * (b[0] * c[1] - b[1] * c[0])
    };
    [0, 1, 2].map(|corner| {
        let mut replaced = corners;
        replaced[corner] = [x, y, 0.0, 1.0];
        determinant(replaced) / determinant(corners)
    })
}
