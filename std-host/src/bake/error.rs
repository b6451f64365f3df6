//! Why a model cannot be baked.

/// Why a model cannot be baked with the given [`Options`](super::Options).
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// The model has only lines and points, or nothing.
    #[error("the model has no triangles")]
    NoTriangles,
    /// A position is too far out for the number type. Normalising cures this.
    #[error("the model reaches {reach:?}, but these numbers allow ±{limit:?}")]
    TooLarge {
        /// The greatest magnitude of a coordinate.
        reach: f32,
        /// The most that is allowed.
        limit: f32,
    },
    /// The model is so small, or so far from the origin for its size, that rounding would deform
    /// it. Normalising cures this.
    #[error("the model is {size:?} across, and rounding would move a vertex by {shift:?}")]
    TooFine {
        /// The longest side of its box.
        size: f32,
        /// The most that a coordinate would change.
        shift: f32,
    },
    /// A texture coordinate is too large for fixed point or for compact vertices.
    #[error("a texture coordinate reaches {reach:?}, but these numbers allow ±{limit:?}")]
    TextureCoordinate {
        /// Its magnitude.
        reach: f32,
        /// The most that is allowed.
        limit: f32,
    },
    /// A vertex or a material has a NaN or an infinity.
    #[error("the model has a number that is not finite")]
    NotFinite,
    /// An index is out of range, or a mesh or a picture is too large to draw.
    #[error(transparent)]
    Undrawable(#[from] rastrum_core::Error),
}

impl BakeError {
    pub(super) fn check_finite(numbers: impl IntoIterator<Item = f32>) -> Result<(), Self> {
        if numbers.into_iter().all(f32::is_finite) { Ok(()) } else { Err(Self::NotFinite) }
    }
}
