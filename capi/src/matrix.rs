//! Matrices, which unlike the C library's sines give the same bits on every machine.

use rastrum_core::math::Mat4;

/// A 4 x 4 matrix, column by column, as OpenGL has it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Matrix {
    /// `columns[3]` holds the translation.
    pub columns: [[f32; 4]; 4],
}

/// A point or a direction.
#[derive(Clone, Copy)]
#[repr(C)]
#[expect(missing_docs)]
pub struct Vector {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl From<Matrix> for Mat4 {
    fn from(matrix: Matrix) -> Self {
        matrix.columns.into()
    }
}

impl From<Mat4> for Matrix {
    fn from(matrix: Mat4) -> Self {
        Self { columns: matrix.into() }
    }
}

impl From<Vector> for rastrum_core::math::Vec3 {
    fn from(Vector { x, y, z }: Vector) -> Self {
        Self::new(x, y, z)
    }
}

/// The matrix that does `right`, and then `left`.
#[unsafe(no_mangle)]
pub extern "C" fn rastrum_multiply(left: Matrix, right: Matrix) -> Matrix {
    (Mat4::from(left) * Mat4::from(right)).into()
}

/// Moves by an offset.
#[unsafe(no_mangle)]
pub extern "C" fn rastrum_translation(offset: Vector) -> Matrix {
    Mat4::translation(offset.into()).into()
}

/// Multiplies each axis by its factor.
#[unsafe(no_mangle)]
pub extern "C" fn rastrum_scaling(factors: Vector) -> Matrix {
    Mat4::scaling(factors.into()).into()
}

/// Turns counter-clockwise, as seen from the axis's tip.
#[unsafe(no_mangle)]
pub extern "C" fn rastrum_rotation(axis: Vector, radians: f32) -> Matrix {
    Mat4::rotation(axis.into(), radians).into()
}

/// As `gluLookAt`.
#[unsafe(no_mangle)]
pub extern "C" fn rastrum_look_at(eye: Vector, target: Vector, up: Vector) -> Matrix {
    Mat4::look_at(eye.into(), target.into(), up.into()).into()
}

/// As `gluPerspective`, but the vertical field of view is in radians.
#[unsafe(no_mangle)]
pub extern "C" fn rastrum_perspective(fov: f32, aspect: f32, z_near: f32, z_far: f32) -> Matrix {
    Mat4::perspective(fov, aspect, z_near, z_far).into()
}

/// As `glOrtho`.
#[unsafe(no_mangle)]
pub extern "C" fn rastrum_orthographic(
    left: f32,
    right: f32,
    bottom: f32,
    top: f32,
    z_near: f32,
    z_far: f32,
) -> Matrix {
    Mat4::orthographic(left, right, bottom, top, z_near, z_far).into()
}
