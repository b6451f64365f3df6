//! Generated texture coordinates (section 2.11.4).

use rastrum_core::math::{Vec3, Vec4};

use crate::api::{Parameters, Sink};
use crate::error::{Error, Result, numbered, one_of};
use crate::{Context, gl};

/// For `s`, `t`, `r` and `q`.
#[derive(Clone, Copy)]
pub struct Generators {
    pub enabled: [bool; 4],
    modes: [u32; 4],
    object_planes: [Vec4; 4],
    eye_planes: [Vec4; 4],
}

impl Default for Generators {
    fn default() -> Self {
        let planes = [
            Vec4::new(1.0, 0.0, 0.0, 0.0),
            Vec4::new(0.0, 1.0, 0.0, 0.0),
            Vec4::all(0.0),
            Vec4::all(0.0),
        ];
        Self {
            enabled: [false; 4],
            modes: [gl::EYE_LINEAR; 4],
            object_planes: planes,
            eye_planes: planes,
        }
    }
}

impl Generators {
    #[inline(always)]
    pub fn any(&self) -> bool {
        self.enabled != [false; 4]
    }

    pub fn apply(&self, given: Vec4, object: Vec4, eye: Vec4, normal: Vec3) -> Vec4 {
        let (mut coordinates, mut known) = (given.to_array(), None);
        let mut reflection = || *known.get_or_insert_with(|| eye.xyz().normalize().reflect(normal));
        for axis in (0..4).filter(|&axis| self.enabled[axis]) {
            let along = |direction: Vec3| direction.extend(0.0).to_array()[axis];
            coordinates[axis] = match self.modes[axis] {
                gl::OBJECT_LINEAR => self.object_planes[axis].dot(object),
                gl::EYE_LINEAR => self.eye_planes[axis].dot(eye),
                gl::SPHERE_MAP => {
                    along((reflection() + Vec3::new(0.0, 0.0, 1.0)).normalize()) * 0.5 + 0.5
                }
                gl::REFLECTION_MAP => along(reflection()),
                _ => along(normal),
            };
        }
        coordinates.into()
    }
}

impl Context {
    pub(crate) fn tex_gen_len(name: u32) -> usize {
        if matches!(name, gl::OBJECT_PLANE | gl::EYE_PLANE) { 4 } else { 1 }
    }

    pub(crate) fn tex_gen(&mut self, coordinate: u32, name: u32, values: Parameters) -> Result {
        const MODES: [u32; 5] =
            [gl::OBJECT_LINEAR, gl::EYE_LINEAR, gl::REFLECTION_MAP, gl::NORMAL_MAP, gl::SPHERE_MAP];
        let axis = numbered(coordinate, gl::S, 4)?;
        let mut own = self.state.texturing.unit().generators;
        match name {
            gl::TEXTURE_GEN_MODE => {
                own.modes[axis] = one_of(values.name(), &MODES[..[5, 5, 4, 2][axis]])?
            }
            gl::OBJECT_PLANE => own.object_planes[axis] = values.vector()?,
            gl::EYE_PLANE => own.eye_planes[axis] = self.plane_to_eye(values.vector()?),
            _ => return Err(Error::InvalidEnum),
        }
        self.state.texturing.unit_mut().generators = own;
        Ok(())
    }

    pub(crate) fn get_tex_gen(&mut self, coordinate: u32, name: u32, out: Sink) -> Result {
        let (own, axis) =
            (&self.state.texturing.unit().generators, numbered(coordinate, gl::S, 4)?);
        match name {
            gl::TEXTURE_GEN_MODE => out.integer(own.modes[axis]),
            gl::OBJECT_PLANE => out.floats(&own.object_planes[axis].to_array()),
            gl::EYE_PLANE => out.floats(&own.eye_planes[axis].to_array()),
            _ => Err(Error::InvalidEnum),
        }
    }
}
