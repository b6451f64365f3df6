//! The textures that a model's pictures become. Each is made once, however many maps name it.

use std::borrow::Cow;

use foldhash::HashMap;
use rastrum_core::Error;
use rastrum_core::texture::{Sampler, Texture, Wrap};

use super::SceneError;
use super::environment::EnvironmentMap;
use crate::texels::{Mipmaps, Recipe};
use crate::{Map, Material, Picture};

pub(super) struct Textures {
    flat: Vec<(Recipe, Mipmaps)>,
    pub reflections: Vec<EnvironmentMap>,
}

impl Textures {
    pub fn get(&self, slot: Option<Slot>, sampler: Sampler) -> Option<Texture<'_>> {
        let Slot { index, wrap } = slot?;
        self.flat.get(index)?.1.texture(sampler.with_wrap(wrap, wrap))
    }

    /// Readies those of colours for samplers that do, or do not, decode sRGB.
    pub fn prepare(&self, srgb: bool) -> Result<(), Error> {
        let colours =
            self.flat.iter().filter(|(recipe, _)| matches!(recipe, Recipe::Colours { .. }));
        let mut all =
            colours.map(|own| &own.1).chain(self.reflections.iter().map(|own| &own.texels));
        all.try_for_each(|texels| texels.prepare(srgb))
    }
}

/// One of the [`Textures`], and how it wraps.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Slot {
    index: usize,
    wrap: Wrap,
}

/// Collects what the materials ask for. The textures are made at the end, when it is known which is
/// the last to need each picture, and so may take its memory.
pub(super) struct TexturePlan<'a> {
    pictures: Vec<Cow<'a, Picture>>,
    srgb: bool,
    /// Each with the name of its file.
    recipes: Vec<(Recipe, String)>,
    recipe_indices: HashMap<Recipe, usize>,
    reflections: Vec<EnvironmentMap>,
    reflection_indices: HashMap<Vec<usize>, usize>,
}

impl<'a> TexturePlan<'a> {
    pub fn new(pictures: Vec<Cow<'a, Picture>>, srgb: bool) -> Self {
        let (recipes, recipe_indices, reflections, reflection_indices) = Default::default();
        Self { pictures, srgb, recipes, recipe_indices, reflections, reflection_indices }
    }

    pub fn picture(&self, map: &Map) -> Option<&Picture> {
        self.pictures.get(map.picture).map(Cow::as_ref)
    }

    /// Gives nothing if there is no map, or the model lacks its picture.
    pub fn add(&mut self, map: Option<&Map>, recipe: impl FnOnce(&Map) -> Recipe) -> Option<Slot> {
        let map = map.filter(|map| self.picture(map).is_some())?;
        let index = *self.recipe_indices.entry(recipe(map)).or_insert_with_key(|&recipe| {
            self.recipes.push((recipe, map.name.clone()));
            self.recipes.len() - 1
        });
        Some(Slot { index, wrap: if map.clamp { Wrap::ClampToEdge } else { Wrap::Repeat } })
    }

    /// An index into [`Textures::reflections`]. A cube wins over a sphere map.
    pub fn reflection(&mut self, material: &Material) -> Result<Option<usize>, SceneError> {
        let cube = material.reflection_cube.as_deref().map(|faces| faces.as_slice());
        let maps = cube.unwrap_or(material.reflection_map.as_slice());
        let key: Vec<_> = maps.iter().map(|map| map.picture).collect();
        if let Some(&index) = self.reflection_indices.get(&key) {
            return Ok(Some(index));
        }
        let pictures: Option<Vec<_>> = maps.iter().map(|map| self.picture(map)).collect();
        let environment = match pictures.as_deref() {
            Some(&[sphere]) => EnvironmentMap::sphere(sphere, self.srgb),
            Some(&[a, b, c, d, e, f]) => EnvironmentMap::cube([a, b, c, d, e, f], self.srgb),
            _ => return Ok(None),
        };
        let index = self.reflections.len();
        self.reflections
            .push(environment.map_err(|error| SceneError::in_picture(&maps[0].name, error))?);
        self.reflection_indices.insert(key, index);
        Ok(Some(index))
    }

    pub fn finish(self) -> Result<Textures, SceneError> {
        let mut last_uses = vec![None; self.pictures.len()];
        for (index, (recipe, _)) in self.recipes.iter().enumerate() {
            for picture in recipe.mask().into_iter().chain([recipe.picture()]) {
                last_uses[picture] = Some(index);
            }
        }
        let used = self.pictures.into_iter().zip(&last_uses);
        let mut pictures: Vec<_> = used.map(|(picture, last)| last.map(|_| picture)).collect();

        let mut flat = Vec::new();
        for (index, (recipe, name)) in self.recipes.into_iter().enumerate() {
            let mut take = |at: usize| pictures[at].take_if(|_| last_uses[at] == Some(index));
            let (taken, taken_mask) = (take(recipe.picture()), recipe.mask().and_then(take));
            let lend = |at: usize| pictures[at].as_deref().expect("it stays until its last use");
            let picture = taken.unwrap_or_else(|| Cow::Borrowed(lend(recipe.picture())));
            let mask = taken_mask.as_deref().or_else(|| recipe.mask().map(lend));
            let texels = recipe.make(picture, mask, self.srgb);
            flat.push((recipe, texels.map_err(|error| SceneError::in_picture(&name, error))?));
        }
        Ok(Textures { flat, reflections: self.reflections })
    }
}
