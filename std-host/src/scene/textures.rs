//! The textures that a model's pictures become. Each is made once, however many maps name it.

use foldhash::HashMap;
use rastrum_core::Error;
use rastrum_core::texture::{Sampler, Texture, Wrap};

use super::environment::EnvironmentMap;
use super::mipmaps::Mipmaps;
use crate::{Channel, Map, Material, Picture};

#[derive(Default)]
pub(super) struct Textures {
    flat: Vec<Mipmaps>,
    pub reflections: Vec<EnvironmentMap>,
}

impl Textures {
    pub fn get(&self, slot: Option<Slot>, sampler: Sampler) -> Option<Texture<'_>> {
        let Slot { index, wrap } = slot?;
        self.flat.get(index)?.texture(sampler.with_wrap(wrap, wrap))
    }
}

/// One of the [`Textures`], and how it wraps.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Slot {
    index: usize,
    wrap: Wrap,
}

/// What a texture takes from a picture's pixels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Swizzle {
    /// Red, green and blue, made opaque.
    Colour,
    /// One value, in every channel.
    Value(Channel),
    /// Alpha, or the luminance if the picture is opaque.
    Opacity,
}

/// How a surface's opacity is drawn, as glTF's `alphaMode` has it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AlphaMode {
    Opaque,
    /// Alpha-tested: each fragment is kept whole or discarded, so the surface needs no sorting.
    Mask,
    Blend,
}

/// Makes [`Textures`] as they are asked for.
pub(super) struct Loader<'a> {
    pub textures: Textures,
    pictures: &'a [Picture],
    known: HashMap<(usize, Swizzle), usize>,
    alpha_modes: HashMap<usize, AlphaMode>,
    reflections: HashMap<Vec<usize>, usize>,
}

impl<'a> Loader<'a> {
    pub fn new(pictures: &'a [Picture]) -> Self {
        let (textures, known, alpha_modes, reflections) = Default::default();
        Self { textures, pictures, known, alpha_modes, reflections }
    }

    /// Flips the picture, as `v = 0` is its bottom row. A map's own channel wins over any
    /// single value that `swizzle` names.
    pub fn load(&mut self, map: &Option<Map>, swizzle: Swizzle) -> Result<Option<Slot>, Error> {
        let Some(map) = map else { return Ok(None) };
        let Some(picture) = self.pictures.get(map.picture) else { return Ok(None) };
        let channel = map.channel.filter(|_| swizzle != Swizzle::Colour);
        let swizzle = channel.map_or(swizzle, Swizzle::Value);
        let next = self.textures.flat.len();
        let index = *self.known.entry((map.picture, swizzle)).or_insert(next);
        if index == next {
            self.textures.flat.push(read(picture, swizzle)?);
        }
        Ok(Some(Slot { index, wrap: if map.clamp { Wrap::ClampToEdge } else { Wrap::Repeat } }))
    }

    /// An opacity map counts as a mask if under a quarter of its visible texels are translucent.
    pub fn alpha_mode(&mut self, opacities: Slot) -> AlphaMode {
        *self.alpha_modes.entry(opacities.index).or_insert_with(|| {
            let texels = self.textures.flat[opacities.index].first_level();
            let above = |threshold: u8| texels.iter().filter(|texel| texel[0] > threshold).count();
            match (above(8), above(246)) {
                _ if above(254) == texels.len() => AlphaMode::Opaque,
                (visible, opaque) if opaque * 4 > visible * 3 => AlphaMode::Mask,
                _ => AlphaMode::Blend,
            }
        })
    }

    /// An index into [`Textures::reflections`]. A cube wins over a sphere map.
    pub fn reflection(&mut self, material: &Material) -> Result<Option<usize>, Error> {
        let cube = material.reflection_cube.as_deref().map(|faces| faces.as_slice());
        let maps = cube.unwrap_or(material.reflection_map.as_slice());
        let key: Vec<_> = maps.iter().map(|map| map.picture).collect();
        if let Some(&index) = self.reflections.get(&key) {
            return Ok(Some(index));
        }
        let pictures: Option<Vec<_>> = key.iter().map(|&own| self.pictures.get(own)).collect();
        let environment = match pictures.as_deref() {
            Some(&[sphere]) => EnvironmentMap::sphere(sphere)?,
            Some(&[a, b, c, d, e, f]) => EnvironmentMap::cube([a, b, c, d, e, f])?,
            _ => return Ok(None),
        };
        let index = self.textures.reflections.len();
        self.textures.reflections.push(environment);
        self.reflections.insert(key, index);
        Ok(Some(index))
    }
}

fn read(picture: &Picture, swizzle: Swizzle) -> Result<Mipmaps, Error> {
    let channel = match swizzle {
        Swizzle::Colour => None,
        Swizzle::Value(channel) => Some(channel),
        Swizzle::Opacity if picture.is_opaque() => Some(Channel::Luminance),
        Swizzle::Opacity => Some(Channel::Alpha),
    };
    let rows = picture.pixels().chunks(picture.width() as usize).rev();
    let texels = rows.flatten().map(|&pixel @ [red, green, blue, _]| match channel {
        Some(channel) => [value(pixel, channel); 4],
        None => [red, green, blue, u8::MAX],
    });
    Mipmaps::new([picture.width(), picture.height()], [texels].into_iter())
}

fn value([red, green, blue, alpha]: [u8; 4], channel: Channel) -> u8 {
    match channel {
        Channel::Red => red,
        Channel::Green => green,
        Channel::Blue => blue,
        Channel::Alpha => alpha,
        // The weights of Rec. 709 in 256ths, which leave a grey as it is.
        Channel::Luminance => {
            ((54 * u32::from(red) + 183 * u32::from(green) + 19 * u32::from(blue)) >> 8) as u8
        }
    }
}
