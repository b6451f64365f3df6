//! Where a material's opacity comes from, and how it is drawn.

use foldhash::HashMap;

use super::textures::TexturePlan;
use crate::texels::{Alpha, CLEAR, Values};
use crate::{Channel, Material, Picture};

/// How a surface's opacity is drawn, as glTF's `alphaMode` has it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AlphaMode {
    Opaque,
    /// A cut-out: each sample is kept whole or discarded, so the surface needs no sorting.
    Mask,
    Blend,
}

/// The part of a picture that multiplies a material's opacity.
#[derive(Clone, Copy)]
pub(super) struct OpacityMap {
    pub values: Values,
    /// `None` if it is clear throughout.
    pub mode: Option<AlphaMode>,
    /// Whether it fits into the alpha of the diffuse texture.
    pub joins_diffuse: bool,
}

/// Looks at each picture only once, however many materials name it.
#[derive(Default)]
pub(super) struct OpacityMaps {
    alphas: HashMap<usize, Alpha>,
    modes: HashMap<Values, Option<AlphaMode>>,
}

impl OpacityMaps {
    /// A material's `map_d`, or else the alpha of its `map_Kd`, unless that changes nothing.
    pub fn of(&mut self, material: &Material, plan: &TexturePlan<'_>) -> Option<OpacityMap> {
        let with_picture = |map| Some((map, plan.picture(map)?));
        let diffuse = material.diffuse_map.as_ref().and_then(with_picture);
        let stated = material.opacity_map.as_ref().and_then(with_picture);
        let (map, picture) = stated.or(diffuse.filter(|_| material.diffuse_alpha))?;
        let alpha = *self.alphas.entry(map.picture).or_insert_with(|| Alpha::of(picture));
        // The diffuse picture is named as `map_d` for its alpha, even if that is full everywhere.
        let is_diffuse = diffuse.is_some_and(|(own, _)| own.picture == map.picture);
        let values = match (stated, alpha) {
            (Some(_), Alpha::Full) if !is_diffuse => Values::of(map, Channel::Luminance),
            (Some(_), _) => Values::of(map, Channel::Alpha),
            (None, Alpha::Shape) => Values::alpha(map.picture),
            (None, _) => return None,
        };
        let mode = *self.modes.entry(values).or_insert_with(|| mode_of(picture, values));
        let joins_diffuse = diffuse.is_some_and(|(own, colours)| {
            own.clamp == map.clamp
                && colours.width() >= picture.width()
                && colours.height() >= picture.height()
        });
        (mode != Some(AlphaMode::Opaque)).then_some(OpacityMap { values, mode, joins_diffuse })
    }
}

/// A map counts as a mask if under a quarter of its visible texels are translucent.
fn mode_of(picture: &Picture, values: Values) -> Option<AlphaMode> {
    let (read, mut counts) = (values.reader(), [0; 256]);
    picture.pixels().iter().for_each(|&pixel| counts[usize::from(read(pixel))] += 1);
    let from = |least: u8| counts[usize::from(least)..].iter().sum::<usize>();
    match (from(CLEAR + 1), from(u8::MAX - CLEAR)) {
        _ if from(1) == 0 => None,
        _ if from(u8::MAX) == from(0) => Some(AlphaMode::Opaque),
        (visible, opaque) if opaque * 4 > visible * 3 => Some(AlphaMode::Mask),
        _ => Some(AlphaMode::Blend),
    }
}
