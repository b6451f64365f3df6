//! Setting and reading lights and materials (sections 2.14.2 to 2.14.7).

use core::ops::Range;

use super::lighting::colours_named;
use crate::api::{Parameters, Sink};
use crate::error::{Error, Result, numbered, one_of};
use crate::limits::LIGHTS;
use crate::{Context, gl};

/// The sides that a face's name stands for: 0 is the front.
pub fn sides(face: u32) -> Result<Range<usize>> {
    match face {
        gl::FRONT => Ok(0..1),
        gl::BACK => Ok(1..2),
        gl::FRONT_AND_BACK => Ok(0..2),
        _ => Err(Error::InvalidEnum),
    }
}

impl Context {
    pub(crate) fn light_len(name: u32) -> usize {
        match name {
            gl::AMBIENT..=gl::POSITION => 4,
            gl::SPOT_DIRECTION => 3,
            _ => 1,
        }
    }

    pub(crate) fn light(&mut self, light: u32, name: u32, values: Parameters) -> Result {
        let (light, to_eye) = (
            &mut self.state.lighting.lights[numbered(light, gl::LIGHT0, LIGHTS)?],
            self.matrices.model_view.top(),
        );
        match name {
            gl::AMBIENT..=gl::SPECULAR => {
                light.colours[(name - gl::AMBIENT) as usize] = values.colour()?
            }
            gl::POSITION => light.position = to_eye * values.vector()?,
            gl::SPOT_DIRECTION => light.spot_direction = to_eye.linear() * values.vector()?.xyz(),
            gl::SPOT_EXPONENT => light.spot_exponent = values.within(0.0..=128.0)?,
            gl::SPOT_CUTOFF => {
                light.spot_cutoff = values.within(0.0..=90.0).or(values.within(180.0..=180.0))?
            }
            _ => {
                light.attenuation[numbered(name, gl::CONSTANT_ATTENUATION, 3)?] =
                    values.within(0.0..)?
            }
        }
        Ok(())
    }

    pub(crate) fn get_light(&mut self, light: u32, name: u32, out: Sink) -> Result {
        let light = &self.state.lighting.lights[numbered(light, gl::LIGHT0, LIGHTS)?];
        match name {
            gl::AMBIENT..=gl::SPECULAR => {
                out.fractions(&light.colours[(name - gl::AMBIENT) as usize].to_array())
            }
            gl::POSITION => out.floats(&light.position.to_array()),
            gl::SPOT_DIRECTION => out.floats(&light.spot_direction.to_array()),
            gl::SPOT_EXPONENT => out.floats(&[light.spot_exponent]),
            gl::SPOT_CUTOFF => out.floats(&[light.spot_cutoff]),
            _ => out.floats(&[light.attenuation[numbered(name, gl::CONSTANT_ATTENUATION, 3)?]]),
        }
    }

    pub(crate) fn light_model_len(name: u32) -> usize {
        if name == gl::LIGHT_MODEL_AMBIENT { 4 } else { 1 }
    }

    pub(crate) fn light_model(&mut self, name: u32, values: Parameters) -> Result {
        let lighting = &mut self.state.lighting;
        match name {
            gl::LIGHT_MODEL_AMBIENT => lighting.ambient = values.colour()?,
            gl::LIGHT_MODEL_LOCAL_VIEWER => lighting.has_local_viewer = values.boolean(),
            gl::LIGHT_MODEL_TWO_SIDE => lighting.is_two_sided = values.boolean(),
            gl::LIGHT_MODEL_COLOR_CONTROL => {
                lighting.colour_control =
                    one_of(values.name(), &[gl::SINGLE_COLOR, gl::SEPARATE_SPECULAR_COLOR])?;
            }
            _ => return Err(Error::InvalidEnum),
        }
        Ok(())
    }

    pub(crate) fn material_len(name: u32) -> usize {
        match name {
            gl::COLOR_INDEXES => 3,
            _ if colours_named(name).is_empty() => 1,
            _ => 4,
        }
    }

    pub(crate) fn material(&mut self, face: u32, name: u32, values: Parameters) -> Result {
        for material in &mut self.state.lighting.materials[sides(face)?] {
            match (name, colours_named(name)) {
                (gl::SHININESS, _) => material.shininess = values.within(0.0..=128.0)?,
                (gl::COLOR_INDEXES, _) => material.colour_indices = values.vector()?.xyz(),
                (_, []) => return Err(Error::InvalidEnum),
                (_, colours) => {
                    let colour = values.colour()?;
                    colours.iter().for_each(|&which| material.colours[which] = colour);
                }
            }
        }
        self.state.track_colour();
        Ok(())
    }

    pub(crate) fn get_material(&mut self, face: u32, name: u32, out: Sink) -> Result {
        let material = &self.state.lighting.materials[numbered(face, gl::FRONT, 2)?];
        match (name, colours_named(name)) {
            (gl::SHININESS, _) => out.floats(&[material.shininess]),
            (gl::COLOR_INDEXES, _) => out.floats(&material.colour_indices.to_array()),
            (_, &[which]) => out.fractions(&material.colours[which].to_array()),
            _ => Err(Error::InvalidEnum),
        }
    }

    pub(crate) fn color_material(&mut self, face: u32, name: u32) -> Result {
        sides(face)?;
        Error::InvalidEnum.unless(!colours_named(name).is_empty())?;
        self.state.lighting.colour_material = [face, name];
        self.state.track_colour();
        Ok(())
    }

    pub(crate) fn shade_model(&mut self, model: u32) -> Result {
        self.state.lighting.shade_model = one_of(model, &[gl::FLAT, gl::SMOOTH])?;
        Ok(())
    }
}
