//! Texture parameters (section 3.8.4).

use core::ops::Range;

use rastrum_core::lanes::Lanes;
use rastrum_core::math::Rgba;
use rastrum_core::texture::{Filter, Mipmaps, Sampler, Wrap};

use super::{Base, Target};
use crate::api::{Parameters, Sink};
use crate::error::{Error, Result, numbered, one_of, size};
use crate::limits::MAX_LOD_BIAS;
use crate::{Context, gl};

const WRAP_NAMES: [u32; 3] = [gl::TEXTURE_WRAP_S, gl::TEXTURE_WRAP_T, gl::TEXTURE_WRAP_R];
const WRAPS: [u32; 5] =
    [gl::REPEAT, gl::CLAMP_TO_EDGE, gl::CLAMP, gl::CLAMP_TO_BORDER, gl::MIRRORED_REPEAT];
const FILTERS: [u32; 6] = [
    gl::NEAREST,
    gl::LINEAR,
    gl::NEAREST_MIPMAP_NEAREST,
    gl::LINEAR_MIPMAP_NEAREST,
    gl::NEAREST_MIPMAP_LINEAR,
    gl::LINEAR_MIPMAP_LINEAR,
];

#[derive(Clone, Copy)]
pub struct TextureParameters {
    wrap: [u32; 3],
    pub minify: u32,
    magnify: u32,
    border: Rgba,
    pub priority: f32,
    lod_limits: [f32; 2],
    lod_bias: f32,
    base_level: usize,
    max_level: usize,
    pub generates_mipmaps: bool,
    pub depth_mode: u32,
    pub compare_mode: u32,
    pub compare_function: u32,
}

impl Default for TextureParameters {
    fn default() -> Self {
        Self {
            wrap: [gl::REPEAT; 3],
            minify: gl::NEAREST_MIPMAP_LINEAR,
            magnify: gl::LINEAR,
            border: Rgba::all(0.0),
            priority: 1.0,
            lod_limits: [-1000.0, 1000.0],
            lod_bias: 0.0,
            base_level: 0,
            max_level: 1000,
            generates_mipmaps: false,
            depth_mode: gl::LUMINANCE,
            compare_mode: gl::NONE,
            compare_function: gl::LEQUAL,
        }
    }
}

impl TextureParameters {
    pub fn levels(&self) -> Range<usize> {
        self.base_level..self.max_level + 1
    }

    /// The core's sampler, and the axes whose coordinates must first be limited to 0..=1.
    ///
    /// That and a border make `GL_CLAMP`. A nearest filter never reaches the border, and then the edge
    /// serves for both filters.
    pub fn sampler(&self, target: Target, base: Base, unit_bias: f32) -> (Sampler, [bool; 3]) {
        // The linear filters have odd names.
        let filter = |name: u32| if name % 2 == 1 { Filter::Linear } else { Filter::Nearest };
        let mipmaps = match self.minify {
            gl::NEAREST | gl::LINEAR => Mipmaps::Off,
            gl::NEAREST_MIPMAP_NEAREST | gl::LINEAR_MIPMAP_NEAREST => Mipmaps::Nearest,
            _ => Mipmaps::Linear,
        };
        let is_linear = [self.magnify, self.minify].map(filter) == [Filter::Linear; 2];
        let wraps = [0, 1, 2].map(|axis| {
            if axis < target.dimensions() && target != Target::Cube {
                self.wrap[axis]
            } else {
                gl::CLAMP_TO_EDGE
            }
        });
        let [u, v, w] = wraps.map(|name| match name {
            gl::REPEAT => Wrap::Repeat,
            gl::MIRRORED_REPEAT => Wrap::Mirror,
            gl::CLAMP_TO_BORDER => Wrap::ClampToBorder,
            gl::CLAMP if is_linear => Wrap::ClampToBorder,
            _ => Wrap::ClampToEdge,
        });
        let sampler = Sampler::NEAREST
            .with_filters(filter(self.magnify), filter(self.minify))
            .with_mipmaps(mipmaps)
            .with_wrap_3d(u, v, w)
            .with_border(base.keep(self.border.to_array(), [0.0, 1.0]).into())
            .with_level_bias(Lanes::clamp(self.lod_bias + unit_bias, -MAX_LOD_BIAS, MAX_LOD_BIAS))
            .with_level_limits(self.lod_limits[0], self.lod_limits[1]);
        (sampler, wraps.map(|name| name == gl::CLAMP && is_linear))
    }
}

impl Context {
    pub(crate) fn tex_parameter_len(name: u32) -> usize {
        if name == gl::TEXTURE_BORDER_COLOR { 4 } else { 1 }
    }

    pub(crate) fn tex_parameter(&mut self, target: u32, name: u32, values: Parameters) -> Result {
        let own = &mut self.bound_texture(Target::named(target)?).parameters;
        match name {
            gl::TEXTURE_MIN_FILTER => own.minify = one_of(values.name(), &FILTERS)?,
            gl::TEXTURE_MAG_FILTER => own.magnify = one_of(values.name(), &FILTERS[..2])?,
            gl::TEXTURE_BORDER_COLOR => own.border = values.colour()?.saturate(),
            gl::TEXTURE_PRIORITY => own.priority = values.float().saturate(),
            gl::TEXTURE_MIN_LOD => own.lod_limits[0] = values.float(),
            gl::TEXTURE_MAX_LOD => own.lod_limits[1] = values.float(),
            gl::TEXTURE_LOD_BIAS => own.lod_bias = values.float(),
            gl::TEXTURE_BASE_LEVEL => own.base_level = size(values.integer())?,
            gl::TEXTURE_MAX_LEVEL => own.max_level = size(values.integer())?,
            gl::GENERATE_MIPMAP => own.generates_mipmaps = values.boolean(),
            gl::DEPTH_TEXTURE_MODE => {
                own.depth_mode = one_of(values.name(), &[gl::LUMINANCE, gl::INTENSITY, gl::ALPHA])?
            }
            gl::TEXTURE_COMPARE_MODE => {
                own.compare_mode = one_of(values.name(), &[gl::NONE, gl::COMPARE_R_TO_TEXTURE])?
            }
            gl::TEXTURE_COMPARE_FUNC => {
                own.compare_function = gl::NEVER + numbered(values.name(), gl::NEVER, 8)? as u32
            }
            _ => own.wrap[wrap_axis(name)?] = one_of(values.name(), &WRAPS)?,
        }
        Ok(())
    }

    pub(crate) fn get_tex_parameter(&mut self, target: u32, name: u32, out: Sink) -> Result {
        let own = &self.bound_texture(Target::named(target)?).parameters;
        match name {
            gl::TEXTURE_MIN_FILTER => out.integer(own.minify),
            gl::TEXTURE_MAG_FILTER => out.integer(own.magnify),
            gl::TEXTURE_BORDER_COLOR => out.fractions(&own.border.to_array()),
            gl::TEXTURE_PRIORITY => out.fractions(&[own.priority]),
            gl::TEXTURE_RESIDENT => out.integer(true),
            gl::TEXTURE_MIN_LOD => out.floats(&[own.lod_limits[0]]),
            gl::TEXTURE_MAX_LOD => out.floats(&[own.lod_limits[1]]),
            gl::TEXTURE_LOD_BIAS => out.floats(&[own.lod_bias]),
            gl::TEXTURE_BASE_LEVEL => out.count(own.base_level),
            gl::TEXTURE_MAX_LEVEL => out.count(own.max_level),
            gl::GENERATE_MIPMAP => out.integer(own.generates_mipmaps),
            gl::DEPTH_TEXTURE_MODE => out.integer(own.depth_mode),
            gl::TEXTURE_COMPARE_MODE => out.integer(own.compare_mode),
            gl::TEXTURE_COMPARE_FUNC => out.integer(own.compare_function),
            _ => out.integer(own.wrap[wrap_axis(name)?]),
        }
    }
}

fn wrap_axis(name: u32) -> Result<usize> {
    WRAP_NAMES.iter().position(|&own| own == name).ok_or(Error::InvalidEnum)
}
