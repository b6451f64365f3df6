//! What the statements of an MTL file mean to the shaders.

use std::cell::LazyCell;

use rastrum_core::math::Vec3;
use rastrum_core::shading::{self, AnyTexture, Displacement, Maps, Relief};
use rastrum_core::texture::{Sampler, Texture};

use super::SceneError;
use super::opacity::{AlphaMode, OpacityMaps};
use super::textures::{Slot, TexturePlan, Textures};
use crate::texels::{Range, Recipe, SMOOTHEST_SHININESS, Values};
use crate::{Channel, Map, Material, NormalSpace};

/// How high a bump map's white stands over its black, as a fraction of the map's side on the
/// surface. The format has no unit for it, and this one does not depend on the model's scale.
const BUMP_HEIGHT: f32 = 0.02;

/// A material whose maps have become textures.
pub(super) struct SurfaceMaterial {
    pub colours: shading::Material,
    pub is_lit: bool,
    /// Whether it mirrors the scene's environment.
    pub is_mirror: bool,
    /// What it mirrors is multiplied by this.
    pub reflectance: Vec3,
    /// An index into [`Textures::reflections`].
    pub reflection: Option<usize>,
    pub alpha_mode: AlphaMode,
    pub diffuse: Option<Slot>,
    /// The texture whose alpha multiplies the opacity. It is often the diffuse one.
    opacity: Option<Slot>,
    ambient: Option<Slot>,
    specular: Option<Slot>,
    emission: Option<Slot>,
    shininess: Option<Slot>,
    normal_map: Option<(Slot, NormalMapKind)>,
    /// With the height of black, and of white over black.
    displacement: Option<(Slot, [f32; 2])>,
}

/// What a normal or bump map holds: the variants of [`Relief`], without their texture.
#[derive(Clone, Copy)]
enum NormalMapKind {
    Tangent { strength: f32 },
    Object,
    Heights { scale: f32 },
}

impl SurfaceMaterial {
    /// `uv_scale` gives the length on the surface of one unit of texture coordinates.
    pub fn new(
        material: &Material,
        plan: &mut TexturePlan<'_>,
        opacity_maps: &mut OpacityMaps,
        uv_scale: impl FnOnce() -> f32,
    ) -> Result<Self, SceneError> {
        let Material { diffuse_map, ambient_map, roughness_map, displacement_map, .. } = material;
        let colour_map = |map: &Map| Recipe::colours(map, None);
        let luminance = |map: &Map| Values::of(map, Channel::Luminance);
        let mut colours = lit_material(material).with_opacity(material.opacity);

        let opacity_map = opacity_maps.of(material, plan);
        let joined = opacity_map.filter(|own| own.joins_diffuse).map(|own| own.values);
        let diffuse = plan.add(diffuse_map.as_ref(), |map| Recipe::colours(map, joined));
        let opacity = opacity_map.and_then(|own| match own.joins_diffuse {
            true => diffuse,
            false => plan.add(material.opacity_map.as_ref(), |_| Recipe::Values(own.values)),
        });
        let alpha_mode = opacity_map.map_or(Some(AlphaMode::Opaque), |own| own.mode);
        if alpha_mode.is_none() {
            colours.opacity = 0.0;
        }

        // Without a map of its own, ambient light shows the diffuse one.
        let is_own = |map: &&Map| diffuse_map.as_ref().map(colour_map) != Some(colour_map(map));
        let ambient = plan.add(ambient_map.as_ref().filter(is_own), colour_map);
        if ambient.is_some() {
            colours.ambient = stated_ambient(material).unwrap_or(Vec3::all(1.0));
        }
        let from_roughness = |map: &Map| Recipe::Shininess { roughness: luminance(map) };
        let shininess = match plan.add(roughness_map.as_ref(), from_roughness) {
            None => plan.add(material.shininess_map.as_ref(), |map| Recipe::Values(luminance(map))),
            slot => {
                (colours.specular, colours.shininess) =
                    (reflectance(material), SMOOTHEST_SHININESS);
                slot
            }
        };

        let bump_height = LazyCell::new(|| BUMP_HEIGHT * uv_scale());
        let displacement = displacement_map.as_ref().and_then(|map| {
            let unit = if material.relative_displacement { *bump_height } else { 1.0 };
            Some((plan.add(Some(map), heights)?, [map.base * unit, map.gain * unit]))
        });
        // A displacement moves only vertices, so the normals have to follow it here.
        let following =
            displacement.map(|(slot, [_, scale])| (slot, NormalMapKind::Heights { scale }));
        Ok(Self {
            colours,
            is_lit: material.illum != 0,
            is_mirror: (3..=9).contains(&material.illum),
            reflectance: reflectance(material),
            reflection: plan.reflection(material)?,
            alpha_mode: alpha_mode.filter(|_| colours.opacity >= 1.0).unwrap_or(AlphaMode::Blend),
            diffuse,
            opacity,
            ambient,
            specular: plan.add(material.specular_map.as_ref(), colour_map),
            emission: plan.add(material.emission_map.as_ref(), colour_map),
            shininess,
            normal_map: normal_map(material, plan, || *bump_height).or(following),
            displacement,
        })
    }

    /// Whether any map is read at its fragments.
    pub fn is_textured(&self) -> bool {
        self.diffuse.is_some() || self.opacity.is_some() || self.has_lit_maps()
    }

    /// The texture whose alpha multiplies the opacity.
    pub fn opacities<'a>(&self, textures: &'a Textures, sampler: Sampler) -> Option<Texture<'a>> {
        textures.get(self.opacity, sampler.with_srgb(false))
    }

    pub fn displacement<'a>(&self, textures: &'a Textures) -> Option<Displacement<'a>> {
        let (slot, [base, gain]) = self.displacement?;
        Some(Displacement::new(textures.get(Some(slot), Sampler::BILINEAR)?, base, gain))
    }

    /// Whether any map but the diffuse one changes how light falls on it.
    pub fn has_lit_maps(&self) -> bool {
        let maps = [self.ambient, self.specular, self.emission, self.shininess];
        maps.iter().any(Option::is_some) || self.normal_map.is_some()
    }

    /// `sampler` is for colours. Other maps are never decoded from sRGB.
    pub fn maps<'a>(&self, textures: &'a Textures, sampler: Sampler) -> Maps<'a> {
        let colours = |slot| textures.get(slot, sampler).map(AnyTexture::from);
        let values = |slot| textures.get(slot, sampler.with_srgb(false)).map(AnyTexture::from);
        let mut maps = Maps::NONE;
        (maps.diffuse, maps.ambient) = (colours(self.diffuse), colours(self.ambient));
        (maps.specular, maps.emission) = (colours(self.specular), colours(self.emission));
        maps.shininess = values(self.shininess);
        maps.opacity = values(self.opacity.filter(|_| self.opacity != self.diffuse));
        maps.relief = self.normal_map.and_then(|(slot, kind)| {
            let map = values(Some(slot))?;
            Some(match kind {
                NormalMapKind::Tangent { strength } => Relief::TangentNormals { map, strength },
                NormalMapKind::Object => Relief::ObjectNormals(map),
                NormalMapKind::Heights { scale } => Relief::Heights { map, scale },
            })
        });
        maps
    }
}

/// A material's colours, but for its opacity.
pub(crate) fn lit_material(material: &Material) -> shading::Material {
    let mut lit = shading::Material::matte(material.diffuse.into());
    lit.ambient = stated_ambient(material).unwrap_or(lit.diffuse);
    lit.emission = material.emission.into();
    // Exporters write `Ns 0` for a matte surface. As an exponent, it would spread the highlight over
    // all that is lit.
    if material.illum < 2 || material.shininess < 1.0 {
        return lit;
    }
    lit.with_highlights(material.specular.into(), material.shininess)
}

fn reflectance(material: &Material) -> Vec3 {
    if material.illum < 2 { Vec3::all(0.0) } else { material.specular.into() }
}

/// Exporters that have no ambient colour write black or white, which would leave the shade black
/// or bleach it.
fn stated_ambient(material: &Material) -> Option<Vec3> {
    material.ambient.filter(|colour| ![[0.0; 3], [1.0; 3]].contains(colour)).map(Vec3::from)
}

/// The range of heights is applied after filtering, as it need not lie within 0 to 1.
fn heights(map: &Map) -> Recipe {
    Recipe::Values(Values { range: Range::WHOLE, ..Values::of(map, Channel::Luminance) })
}

/// The normal map, or else the bump map.
fn normal_map(
    material: &Material,
    plan: &mut TexturePlan<'_>,
    bump_height: impl FnOnce() -> f32,
) -> Option<(Slot, NormalMapKind)> {
    if let Some(map) = &material.normal_map {
        let kind = match material.normal_space {
            NormalSpace::Object => NormalMapKind::Object,
            NormalSpace::Tangent => NormalMapKind::Tangent { strength: map.bump_multiplier },
        };
        return Some((plan.add(Some(map), |map| Recipe::Normals { picture: map.picture })?, kind));
    }
    let map = material.bump_map.as_ref()?;
    let scale = map.bump_multiplier * map.gain * bump_height();
    Some((plan.add(Some(map), heights)?, NormalMapKind::Heights { scale }))
}
