//! Geometry in `f64`, for a file's coordinates and wherever `f32` would lose small differences.

pub(crate) type Vector = [f64; 3];

pub(crate) fn add(a: Vector, b: Vector) -> Vector {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

pub(crate) fn sub(a: Vector, b: Vector) -> Vector {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

pub(crate) fn scale(v: Vector, factor: f64) -> Vector {
    v.map(|x| x * factor)
}

pub(crate) fn widen(v: impl Into<[f32; 3]>) -> Vector {
    v.into().map(f64::from)
}

pub(crate) fn length(v: Vector) -> f64 {
    dot(v, v).sqrt()
}

pub(crate) fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(crate) fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// The direction of `v`, unless it has none.
pub(crate) fn normalize(v: Vector) -> Option<[f32; 3]> {
    let square = dot(v, v);
    let scale = square.sqrt().recip();
    square.is_normal().then(|| v.map(|x| (x * scale) as f32))
}

/// A polygon's normal, with twice its area for a length. It need be neither convex nor flat.
pub(crate) fn area_normal(mut outline: impl Iterator<Item = Vector>) -> Vector {
    let first = outline.next().unwrap_or_default();
    let (mut sum, mut previous) = ([0.0; 3], [0.0; 3]);
    for spoke in outline.map(|point| sub(point, first)) {
        (sum, previous) = (add(sum, cross(previous, spoke)), spoke);
    }
    sum
}
