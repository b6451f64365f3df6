//! The state of fog (section 3.10).

use rastrum_core::math::Rgba;

use crate::api::Parameters;
use crate::error::{Error, Result, one_of};
use crate::{Context, gl};

#[derive(Clone, Copy, PartialEq)]
pub struct Fog {
    pub mode: u32,
    pub source: u32,
    pub colour: Rgba,
    pub density: f32,
    pub start: f32,
    pub end: f32,
    pub index: f32,
}

impl Default for Fog {
    fn default() -> Self {
        Self {
            mode: gl::EXP,
            source: gl::FRAGMENT_DEPTH,
            colour: Rgba::all(0.0),
            density: 1.0,
            start: 0.0,
            end: 1.0,
            index: 0.0,
        }
    }
}

impl Context {
    pub(crate) fn fog_len(name: u32) -> usize {
        if name == gl::FOG_COLOR { 4 } else { 1 }
    }

    pub(crate) fn fog(&mut self, name: u32, values: Parameters) -> Result {
        let fog = &mut self.state.fog;
        match name {
            gl::FOG_MODE => fog.mode = one_of(values.name(), &[gl::LINEAR, gl::EXP, gl::EXP2])?,
            gl::FOG_COORD_SRC => {
                fog.source = one_of(values.name(), &[gl::FOG_COORD, gl::FRAGMENT_DEPTH])?
            }
            gl::FOG_COLOR => fog.colour = values.colour()?.saturate(),
            gl::FOG_DENSITY => fog.density = values.within(0.0..)?,
            gl::FOG_START => fog.start = values.float(),
            gl::FOG_END => fog.end = values.float(),
            gl::FOG_INDEX => fog.index = values.float(),
            _ => return Err(Error::InvalidEnum),
        }
        Ok(())
    }
}
