//! What `glEnable` turns on.

use crate::error::{Error, Result, numbered};
use crate::rasterization::texture::Target;
use crate::{Context, gl};

/// A bit for each capability that does not belong to a texture unit.
#[derive(Clone, Copy)]
pub struct Enabled(u128);

/// Takes the capabilities of each attribute group.
macro_rules! capabilities {
    ($($group:ident: $($name:ident)*;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Place { $($($name,)*)* }

        #[inline(always)]
        const fn bit(name: u32) -> u128 {
            match name {
                $($(gl::$name => 1 << Place::$name as u32,)*)*
                _ => 0,
            }
        }

        const GROUPS: &[(u32, u128)] = &[$((gl::$group, 0 $(| bit(gl::$name))*)),*];
    };
}

capabilities! {
    TRANSFORM_BIT: NORMALIZE RESCALE_NORMAL CLIP_PLANE0 CLIP_PLANE1 CLIP_PLANE2 CLIP_PLANE3 CLIP_PLANE4 CLIP_PLANE5;
    LIGHTING_BIT: LIGHTING COLOR_MATERIAL LIGHT0 LIGHT1 LIGHT2 LIGHT3 LIGHT4 LIGHT5 LIGHT6 LIGHT7;
    POINT_BIT: POINT_SMOOTH POINT_SPRITE_ARB;
    LINE_BIT: LINE_SMOOTH LINE_STIPPLE;
    POLYGON_BIT: CULL_FACE POLYGON_SMOOTH POLYGON_STIPPLE POLYGON_OFFSET_POINT POLYGON_OFFSET_LINE POLYGON_OFFSET_FILL;
    FOG_BIT: FOG COLOR_SUM;
    SCISSOR_BIT: SCISSOR_TEST;
    MULTISAMPLE_BIT: MULTISAMPLE SAMPLE_ALPHA_TO_COVERAGE SAMPLE_ALPHA_TO_ONE SAMPLE_COVERAGE;
    STENCIL_BUFFER_BIT: STENCIL_TEST;
    DEPTH_BUFFER_BIT: DEPTH_TEST;
    COLOR_BUFFER_BIT: ALPHA_TEST BLEND DITHER INDEX_LOGIC_OP COLOR_LOGIC_OP;
    EVAL_BIT: AUTO_NORMAL
        MAP1_COLOR_4 MAP1_INDEX MAP1_NORMAL MAP1_VERTEX_3 MAP1_VERTEX_4
        MAP1_TEXTURE_COORD_1 MAP1_TEXTURE_COORD_2 MAP1_TEXTURE_COORD_3 MAP1_TEXTURE_COORD_4
        MAP2_COLOR_4 MAP2_INDEX MAP2_NORMAL MAP2_VERTEX_3 MAP2_VERTEX_4
        MAP2_TEXTURE_COORD_1 MAP2_TEXTURE_COORD_2 MAP2_TEXTURE_COORD_3 MAP2_TEXTURE_COORD_4;
}

impl Default for Enabled {
    fn default() -> Self {
        Self(bit(gl::DITHER) | bit(gl::MULTISAMPLE))
    }
}

impl Enabled {
    #[inline(always)]
    pub fn has(self, name: u32) -> bool {
        self.0 & bit(name) != 0
    }

    /// Takes from `saved` those of the groups in `mask`.
    pub fn restore(&mut self, saved: Self, mask: u32) {
        let groups = GROUPS.iter().filter(|group| mask & (group.0 | gl::ENABLE_BIT) != 0);
        let bits = groups.fold(0, |all, group| all | group.1);
        self.0 = self.0 & !bits | saved.0 & bits;
    }
}

impl Context {
    /// A capability of the active texture unit.
    fn unit_switch(&mut self, name: u32) -> Result<&mut bool> {
        let unit = self.state.texturing.unit_mut();
        match Target::named(name) {
            Ok(target) => Ok(&mut unit.enabled[target as usize]),
            Err(_) => Ok(&mut unit.generators.enabled[numbered(name, gl::TEXTURE_GEN_S, 4)?]),
        }
    }

    fn switch(&mut self, name: u32, is_on: bool) -> Result {
        match bit(name) {
            0 => match self.unit_switch(name) {
                Ok(switch) => *switch = is_on,
                // `EXT_vertex_array` turns its arrays on in this way.
                Err(_) => self.switch_array(name, is_on)?,
            },
            bit if is_on => self.state.enabled.0 |= bit,
            bit => self.state.enabled.0 &= !bit,
        }
        if name == gl::COLOR_MATERIAL {
            self.state.track_colour();
        }
        Ok(())
    }

    pub(crate) fn enable(&mut self, name: u32) -> Result {
        self.switch(name, true)
    }

    pub(crate) fn disable(&mut self, name: u32) -> Result {
        self.switch(name, false)
    }

    pub(crate) fn is_enabled(&mut self, name: u32) -> Result<bool> {
        match bit(name) {
            0 => self.unit_switch(name).copied().or_else(|_: Error| self.arrays.is_enabled(name)),
            bit => Ok(self.state.enabled.0 & bit != 0),
        }
    }
}
