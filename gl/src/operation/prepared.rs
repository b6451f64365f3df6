//! What follows from the state, worked out once for any number of draws.

use rastrum_core::lanes::Lanes;
use rastrum_core::math::{Mat4, Vec4};

use super::lighting::ActiveLights;
use crate::backend::Program;
use crate::error::Result;
use crate::limits::{CLIP_PLANES, UNITS};
use crate::{Context, gl};

pub struct Prepared {
    pub is_valid: bool,
    pub to_clip: Mat4,
    pub to_eye: Mat4,
    pub normal_to_eye: Mat4,
    pub needs_eye: bool,
    pub needs_normal: bool,
    pub lights: ActiveLights,
    /// The units whose coordinates are wanted.
    pub units: heapless::Vec<usize, UNITS>,
    pub has_texture_matrix: [bool; UNITS],
    /// The enabled ones, in eye space.
    pub clip_planes: heapless::Vec<Vec4, CLIP_PLANES>,
    pub program: Program,
}

impl Default for Prepared {
    fn default() -> Self {
        Self {
            is_valid: false,
            to_clip: Mat4::IDENTITY,
            to_eye: Mat4::IDENTITY,
            normal_to_eye: Mat4::IDENTITY,
            needs_eye: false,
            needs_normal: false,
            lights: ActiveLights::default(),
            units: heapless::Vec::new(),
            has_texture_matrix: [false; _],
            clip_planes: heapless::Vec::new(),
            program: Program::default(),
        }
    }
}

impl Context {
    /// Comes before each draw.
    #[inline(always)]
    pub(crate) fn prepare(&mut self) -> Result {
        if self.recording.is_full() {
            self.flush()?;
        }
        if !self.prepared.is_valid {
            self.prepare_program()?;
            self.prepare_vertices(self.render_mode == gl::FEEDBACK);
            self.recording.note_new_state();
            self.prepared.is_valid = true;
        }
        Ok(())
    }

    /// With `is_complete`, vertices get also what no fragment would read.
    pub(crate) fn prepare_vertices(&mut self, is_complete: bool) {
        let Self { prepared, state, matrices, .. } = self;
        prepared.to_eye = matrices.model_view.top();
        prepared.to_clip = Mat4 {
            columns: prepared
                .to_eye
                .columns
                .map(|own| super::vertex::transform(&matrices.projection.top(), own)),
        };

        let is_wanted = |&unit: &usize| {
            is_complete || prepared.program.stages.iter().any(|stage| stage.unit == unit)
        };
        prepared.units = (0..UNITS).filter(is_wanted).collect();
        for &unit in &prepared.units {
            prepared.has_texture_matrix[unit] = matrices.texture[unit].top() != Mat4::IDENTITY;
        }
        let planes = (gl::CLIP_PLANE0..).zip(state.transform.clip_planes);
        prepared.clip_planes =
            planes.filter(|own| state.enabled.has(own.0)).map(|own| own.1).collect();

        let is_lit = state.enabled.has(gl::LIGHTING);
        if is_lit {
            prepared.lights.update(state);
        }
        prepared.needs_normal = is_lit
            || prepared.units.iter().any(|&unit| state.texturing.units[unit].generators.any());
        prepared.needs_eye = is_complete
            || prepared.needs_normal
            || state.enabled.has(gl::FOG)
            || state.point.is_attenuated()
            || !prepared.clip_planes.is_empty();
        if prepared.needs_normal {
            prepared.normal_to_eye =
                normal_matrix(&prepared.to_eye, state.enabled.has(gl::RESCALE_NORMAL));
        }
    }
}

/// The inverse transpose, as section 2.11.3 has it. A matrix with no inverse keeps its cofactors.
fn normal_matrix(to_eye: &Mat4, rescales: bool) -> Mat4 {
    let [x, y, z] = to_eye.linear().columns;
    let cofactors = [y.cross(z), z.cross(x), x.cross(y)];
    let determinant = x.dot(cofactors[0]);
    let divisor = if rescales { cofactors[2].length().copysign(determinant) } else { determinant };
    let scale = if Lanes::abs(divisor) > 0.0 { 1.0 / divisor } else { 1.0 };
    let [x, y, z] = cofactors.map(|column| (column * scale).extend(0.0));
    Mat4 { columns: [x, y, z, Vec4::all(0.0)] }
}
