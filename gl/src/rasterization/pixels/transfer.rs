//! Pixel transfer modes and operations (sections 3.6.3 and 3.6.5).

use alloc::vec::Vec;

use super::layout::{Content, Pixel};
use crate::api::{Parameters, Sink, Source, rounded};
use crate::error::{Error, Result, numbered};
use crate::limits::MAX_PIXEL_MAP_LEN;
use crate::{Context, gl, heap};

/// The scale and the bias of red, green, blue, alpha and depth.
const LINEAR_NAMES: [[u32; 2]; 5] = [
    [gl::RED_SCALE, gl::RED_BIAS],
    [gl::GREEN_SCALE, gl::GREEN_BIAS],
    [gl::BLUE_SCALE, gl::BLUE_BIAS],
    [gl::ALPHA_SCALE, gl::ALPHA_BIAS],
    [gl::DEPTH_SCALE, gl::DEPTH_BIAS],
];
const DEPTH: usize = 4;

// The maps, in the order of their names.
const STENCIL_TO_STENCIL: usize = 1;
const INDEX_TO_RED: usize = 2;
const RED_TO_RED: usize = 6;
const MAPS: usize = 10;

#[derive(Clone, Copy)]
pub struct PixelMode {
    linear: [[f32; 2]; 5],
    pub index_shift: i32,
    pub index_offset: i32,
    pub maps_colours: bool,
    pub maps_stencil: bool,
    pub zoom: [f32; 2],
    pub read_buffer: u32,
}

impl Default for PixelMode {
    fn default() -> Self {
        Self {
            linear: [[1.0, 0.0]; 5],
            index_shift: 0,
            index_offset: 0,
            maps_colours: false,
            maps_stencil: false,
            zoom: [1.0; 2],
            read_buffer: gl::FRONT,
        }
    }
}

impl PixelMode {
    pub fn scale_or_bias(&mut self, name: u32) -> Result<&mut f32> {
        let place = LINEAR_NAMES
            .as_flattened()
            .iter()
            .position(|&own| own == name)
            .ok_or(Error::InvalidEnum)?;
        Ok(&mut self.linear.as_flattened_mut()[place])
    }
}

/// One that is empty stands for a single zero.
#[derive(Default)]
pub struct PixelMaps([Vec<f32>; MAPS]);

impl PixelMaps {
    pub fn map(&self, number: usize) -> &[f32] {
        if self.0[number].is_empty() { &[0.0] } else { &self.0[number] }
    }
}

#[derive(Clone, Copy)]
pub struct Transfer<'a> {
    pub mode: &'a PixelMode,
    pub maps: &'a PixelMaps,
}

impl Transfer<'_> {
    pub fn keeps_colours(self) -> bool {
        self.mode.linear[..DEPTH] == [[1.0, 0.0]; 4] && !self.mode.maps_colours
    }

    /// A colour index becomes a colour.
    pub fn apply(self, content: Content, pixel: Pixel) -> Pixel {
        let linear = |channel: usize, value: f64| {
            let [scale, bias] = self.mode.linear[channel].map(f64::from);
            // Unlike `clamp`, this turns NaN into zero.
            0f64.max(value * scale + bias).min(1.0)
        };
        let index = || {
            let shift = self.mode.index_shift.clamp(-63, 63);
            let shifted = if shift < 0 {
                pixel[0] as i64 >> -shift
            } else {
                (pixel[0] * (1u64 << shift) as f64) as i64
            };
            shifted.wrapping_add(self.mode.index_offset.into())
        };
        let look_up =
            |map: usize| f64::from(self.maps.map(map)[index() as usize % self.maps.map(map).len()]);
        match content {
            Content::Depth => [linear(DEPTH, pixel[0]); 4],
            Content::DepthStencil => {
                [linear(DEPTH, pixel[0]), self.apply(Content::Stencil, [pixel[1]; 4])[0], 0.0, 0.0]
            }
            Content::Stencil if self.mode.maps_stencil => {
                [rounded(look_up(STENCIL_TO_STENCIL)).into(); 4]
            }
            Content::Stencil => [f64::from(index() as u32); 4],
            Content::ColourIndex => core::array::from_fn(|channel| look_up(INDEX_TO_RED + channel)),
            Content::Colour => core::array::from_fn(|channel| {
                let (value, map) =
                    (linear(channel, pixel[channel]), self.maps.map(RED_TO_RED + channel));
                if self.mode.maps_colours {
                    map[(value * (map.len() - 1) as f64 + 0.5) as usize].into()
                } else {
                    value
                }
            }),
        }
    }
}

impl Context {
    pub(crate) fn transfer(&self) -> Transfer<'_> {
        Transfer { mode: &self.state.pixel_mode, maps: &self.pixel_maps }
    }

    pub(crate) fn pixel_transfer(&mut self, name: u32, value: Parameters) -> Result {
        let mode = &mut self.state.pixel_mode;
        match name {
            gl::MAP_COLOR => mode.maps_colours = value.boolean(),
            gl::MAP_STENCIL => mode.maps_stencil = value.boolean(),
            gl::INDEX_SHIFT => mode.index_shift = value.integer(),
            gl::INDEX_OFFSET => mode.index_offset = value.integer(),
            _ => *mode.scale_or_bias(name)? = value.float(),
        }
        Ok(())
    }

    pub(crate) fn pixel_zoom(&mut self, x: f32, y: f32) -> Result {
        self.state.pixel_mode.zoom = [x, y];
        Ok(())
    }

    pub(crate) fn pixel_map(&mut self, name: u32, len: i32, values: Source) -> Result {
        let (len, kind) = (len as usize, values.kind);
        let checked = numbered(name, gl::PIXEL_MAP_I_TO_I, MAPS).and_then(|number| {
            let fits = (1..=MAX_PIXEL_MAP_LEN).contains(&len)
                && (number >= RED_TO_RED || len.is_power_of_two());
            Error::InvalidValue.unless(fits).map(|()| number)
        });
        self.compile_with(
            values.numbers(if checked.is_ok() { len } else { 0 }),
            move |context, bytes| {
                context.outside_primitive()?;
                let number = checked?;
                let entry = |at| match kind.read(bytes, at) {
                    index if number < INDEX_TO_RED => index as f32,
                    colour => 0f64.max(kind.to_fraction(colour)).min(1.0) as f32,
                };
                context.pixel_maps.0[number] = heap::collected((0..len).map(entry))?;
                Ok(())
            },
        )
    }

    pub(crate) fn get_pixel_map(&mut self, name: u32, out: Sink) -> Result {
        let number = numbered(name, gl::PIXEL_MAP_I_TO_I, MAPS)?;
        let map = self.pixel_maps.map(number);
        if number < INDEX_TO_RED { out.floats(map) } else { out.fractions(map) }
    }
}
