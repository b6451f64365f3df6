//! A stack of matrices, for walking a hierarchy of parts.

use core::fmt;

use super::{Mat4, Vec3};
use crate::lanes::Scalar;

/// A current matrix, and room to save `N` others, as OpenGL's matrix stacks have.
///
/// Each transformation multiplies the current matrix from the right, so it acts on vertices before
/// those that came earlier.
///
/// ```
/// use rastrum_core::math::{MatrixStack, Vec3};
///
/// let mut stack = MatrixStack::<f32, 4>::new();
/// stack.translate(Vec3::new(10.0, 0.0, 0.0));
/// stack.push()?;
/// stack.scale(Vec3::all(2.0));
/// assert_eq!(stack.top().transform_point(Vec3::all(1.0)).x, 12.0);
/// stack.pop()?;
/// assert_eq!(stack.top().transform_point(Vec3::all(1.0)).x, 11.0);
/// # Ok::<(), rastrum_core::math::StackError>(())
/// ```
#[doc(alias = "glPushMatrix")]
#[derive(Clone, Debug, PartialEq)]
pub struct MatrixStack<S = f32, const N: usize = 32> {
    top: Mat4<S>,
    saved: heapless::Vec<Mat4<S>, N>,
}

/// Why a [`MatrixStack`] refused. It is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum StackError {
    /// A push found no room.
    Overflow,
    /// A pop found no saved matrix.
    Underflow,
}

impl<S: Scalar, const N: usize> MatrixStack<S, N> {
    /// The identity, with nothing saved.
    pub const fn new() -> Self {
        Self { top: Mat4::IDENTITY, saved: heapless::Vec::new() }
    }

    /// The current matrix.
    pub const fn top(&self) -> Mat4<S> {
        self.top
    }

    /// The number of saved matrices.
    pub fn depth(&self) -> usize {
        self.saved.len()
    }

    /// Saves the current matrix, which stays current.
    pub fn push(&mut self) -> Result<(), StackError> {
        self.saved.push(self.top).map_err(|_| StackError::Overflow)
    }

    /// Goes back to the matrix that was saved last.
    pub fn pop(&mut self) -> Result<(), StackError> {
        self.top = self.saved.pop().ok_or(StackError::Underflow)?;
        Ok(())
    }

    /// Replaces the current matrix.
    pub fn load(&mut self, matrix: Mat4<S>) -> &mut Self {
        self.top = matrix;
        self
    }

    /// Multiplies the current matrix by another, from the right.
    pub fn multiply(&mut self, matrix: Mat4<S>) -> &mut Self {
        self.load(self.top * matrix)
    }

    /// Multiplies by [`Mat4::translation`].
    pub fn translate(&mut self, offset: Vec3<S>) -> &mut Self {
        self.multiply(Mat4::translation(offset))
    }

    /// Multiplies by [`Mat4::rotation`].
    pub fn rotate(&mut self, axis: Vec3<S>, radians: S) -> &mut Self {
        self.multiply(Mat4::rotation(axis, radians))
    }

    /// Multiplies by [`Mat4::scaling`].
    pub fn scale(&mut self, factors: Vec3<S>) -> &mut Self {
        self.multiply(Mat4::scaling(factors))
    }
}

impl<S: Scalar, const N: usize> Default for MatrixStack<S, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Display for StackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Overflow => "the matrix stack has no room for another push",
            Self::Underflow => "the matrix stack was popped more often than pushed",
        })
    }
}

impl core::error::Error for StackError {}
