//! Hints (section 5.6). They are kept, and each thing is done in one way whatever they say.

use crate::error::{Error, Result, numbered};
use crate::{Context, gl};

const NAMES: [u32; 7] = [
    gl::PERSPECTIVE_CORRECTION_HINT,
    gl::POINT_SMOOTH_HINT,
    gl::LINE_SMOOTH_HINT,
    gl::POLYGON_SMOOTH_HINT,
    gl::FOG_HINT,
    gl::GENERATE_MIPMAP_HINT,
    gl::TEXTURE_COMPRESSION_HINT,
];

#[derive(Clone, Copy)]
pub struct Hints([u32; NAMES.len()]);

impl Default for Hints {
    fn default() -> Self {
        Self([gl::DONT_CARE; _])
    }
}

impl Hints {
    pub fn named(&mut self, name: u32) -> Result<&mut u32> {
        Ok(&mut self.0[NAMES.iter().position(|&own| own == name).ok_or(Error::InvalidEnum)?])
    }
}

impl Context {
    pub(crate) fn hint(&mut self, name: u32, mode: u32) -> Result {
        numbered(mode, gl::DONT_CARE, 3)?;
        *self.state.hints.named(name)? = mode;
        Ok(())
    }
}
