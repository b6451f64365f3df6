//! Matrices, the viewport and clip planes (sections 2.11 and 2.12).

use rastrum_core::math::{Mat4, MatrixStack, Vec3, Vec4};

use crate::api::{Sink, Source};
use crate::error::{Error, Result, numbered, one_of, size};
use crate::limits::{CLIP_PLANES, MATRIX_STACK_DEPTH, MAX_SIZE, UNITS};
use crate::{Context, gl};

pub type Stack = MatrixStack<f32, { MATRIX_STACK_DEPTH - 1 }>;

#[derive(Default)]
pub struct Matrices {
    pub model_view: Stack,
    pub projection: Stack,
    pub texture: [Stack; UNITS],
}

#[derive(Clone, Copy)]
pub struct Transform {
    pub matrix_mode: u32,
    /// In eye space.
    pub clip_planes: [Vec4; CLIP_PLANES],
}

impl Default for Transform {
    fn default() -> Self {
        Self { matrix_mode: gl::MODELVIEW, clip_planes: [Vec4::all(0.0); _] }
    }
}

#[derive(Clone, Copy)]
pub struct Viewport {
    /// The lower left corner, and the size.
    pub area: [i32; 4],
    pub depth_range: [f32; 2],
}

impl Default for Viewport {
    fn default() -> Self {
        Self { area: [0; 4], depth_range: [0.0, 1.0] }
    }
}

impl Viewport {
    /// Window coordinates, with `w` as it is.
    pub fn project(&self, clip: Vec4) -> Vec4 {
        let ([x, y, width, height], [near, far]) =
            (self.area.map(|own| own as f32), self.depth_range);
        let share = clip.xyz() / clip.w * 0.5 + 0.5;
        (Vec3::new(x, y, near) + share * Vec3::new(width, height, far - near)).extend(clip.w)
    }
}

impl Context {
    fn stack(&mut self) -> &mut Stack {
        match self.state.transform.matrix_mode {
            gl::MODELVIEW => &mut self.matrices.model_view,
            gl::PROJECTION => &mut self.matrices.projection,
            _ => &mut self.matrices.texture[self.state.texturing.active],
        }
    }

    pub(crate) fn matrix_mode(&mut self, mode: u32) -> Result {
        self.state.transform.matrix_mode =
            one_of(mode, &[gl::MODELVIEW, gl::PROJECTION, gl::TEXTURE])?;
        Ok(())
    }

    pub(crate) fn load_matrix(&mut self, matrix: Mat4) -> Result {
        self.stack().load(matrix);
        Ok(())
    }

    pub(crate) fn mult_matrix(&mut self, matrix: Mat4) -> Result {
        let top = self.stack().top();
        self.load_matrix(Mat4 {
            columns: matrix.columns.map(|column| super::vertex::transform(&top, column)),
        })
    }

    pub(crate) fn load_identity(&mut self) -> Result {
        self.load_matrix(Mat4::IDENTITY)
    }

    pub(crate) fn rotate(&mut self, degrees: f32, x: f32, y: f32, z: f32) -> Result {
        let axis = Vec3::new(x, y, z);
        if axis == Vec3::all(0.0) {
            return Ok(());
        }
        self.mult_matrix(Mat4::rotation(axis, degrees.to_radians()))
    }

    pub(crate) fn translate(&mut self, x: f32, y: f32, z: f32) -> Result {
        self.mult_matrix(Mat4::translation(Vec3::new(x, y, z)))
    }

    pub(crate) fn scale(&mut self, x: f32, y: f32, z: f32) -> Result {
        self.mult_matrix(Mat4::scaling(Vec3::new(x, y, z)))
    }

    pub(crate) fn frustum(
        &mut self,
        left: f64,
        right: f64,
        bottom: f64,
        top: f64,
        near: f64,
        far: f64,
    ) -> Result {
        Error::InvalidValue
            .unless(near > 0.0 && far > 0.0 && left != right && bottom != top && near != far)?;
        self.mult_matrix(Mat4::frustum(
            left as f32,
            right as f32,
            bottom as f32,
            top as f32,
            near as f32,
            far as f32,
        ))
    }

    pub(crate) fn ortho(
        &mut self,
        left: f64,
        right: f64,
        bottom: f64,
        top: f64,
        near: f64,
        far: f64,
    ) -> Result {
        Error::InvalidValue.unless(left != right && bottom != top && near != far)?;
        self.mult_matrix(Mat4::orthographic(
            left as f32,
            right as f32,
            bottom as f32,
            top as f32,
            near as f32,
            far as f32,
        ))
    }

    pub(crate) fn push_matrix(&mut self) -> Result {
        self.stack().push().map_err(|_| Error::StackOverflow)
    }

    pub(crate) fn pop_matrix(&mut self) -> Result {
        self.stack().pop().map_err(|_| Error::StackUnderflow)
    }

    pub(crate) fn viewport(&mut self, x: i32, y: i32, width: i32, height: i32) -> Result {
        size(width.min(height))?;
        self.state.viewport.area = [x, y, width.min(MAX_SIZE as i32), height.min(MAX_SIZE as i32)];
        Ok(())
    }

    pub(crate) fn depth_range(&mut self, near: f64, far: f64) -> Result {
        self.state.viewport.depth_range =
            [near, far].map(|own| rastrum_core::lanes::Lanes::saturate(own as f32));
        Ok(())
    }

    /// A plane of the object's space, in the eye's.
    pub(crate) fn plane_to_eye(&self, plane: Vec4) -> Vec4 {
        self.matrices.model_view.top().transform_plane(plane).unwrap_or(plane)
    }

    pub(crate) fn clip_plane(&mut self, name: u32, equation: Source) -> Result {
        let plane = Vec4::from([0, 1, 2, 3].map(|at| equation.number(at) as f32));
        self.compile(move |context| {
            context.outside_primitive()?;
            let number = numbered(name, gl::CLIP_PLANE0, CLIP_PLANES)?;
            context.state.transform.clip_planes[number] = context.plane_to_eye(plane);
            Ok(())
        })
    }

    pub(crate) fn get_clip_plane(&mut self, name: u32, out: Sink) -> Result {
        out.floats(
            &self.state.transform.clip_planes[numbered(name, gl::CLIP_PLANE0, CLIP_PLANES)?]
                .to_array(),
        )
    }
}
