//! What the statements of an MTL file mean to the shaders.

use rastrum_core::Error;
use rastrum_core::math::Vec3;
use rastrum_core::shading::{self, AnyTexture, Maps, Relief};
use rastrum_core::texture::Sampler;

use super::textures::{AlphaMode, Loader, Slot, Swizzle, Textures};
use crate::{Channel, Material, NormalSpace};

/// How high a bump map's white stands over its black, as a fraction of the map's side on the
/// surface. The format has no unit for it, and this one does not depend on the model's scale.
const BUMP_HEIGHT: f32 = 0.02;

pub(super) const HEIGHTS: Swizzle = Swizzle::Value(Channel::Luminance);

/// A material whose maps have become textures.
pub(super) struct SurfaceMaterial {
    pub colours: shading::Material,
    pub is_lit: bool,
    /// Whether it mirrors the scene's environment.
    pub is_mirror: bool,
    /// An index into [`Textures::reflections`].
    pub reflection: Option<usize>,
    pub alpha_mode: AlphaMode,
    pub diffuse: Option<Slot>,
    pub opacity: Option<Slot>,
    ambient: Option<Slot>,
    specular: Option<Slot>,
    emission: Option<Slot>,
    shininess: Option<Slot>,
    normal_map: Option<(Slot, NormalMapKind)>,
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
        loader: &mut Loader<'_>,
        uv_scale: impl FnOnce() -> f32,
    ) -> Result<Self, Error> {
        let diffuse = loader.load(&material.diffuse_map, Swizzle::Colour)?;
        let ambient = loader.load(&material.ambient_map, Swizzle::Colour)?;
        // Without a map of its own, ambient light shows the diffuse one.
        let ambient = ambient.filter(|&own| Some(own) != diffuse);
        let mut colours = lit_material(material).with_opacity(material.opacity);
        if ambient.is_some() {
            colours.ambient = stated_ambient(material).unwrap_or(Vec3::all(1.0));
        }
        let opacity = loader.load(&material.opacity_map, opacity_swizzle(material))?;
        let alpha_mode = opacity.map_or(AlphaMode::Opaque, |slot| loader.alpha_mode(slot));
        Ok(Self {
            colours,
            is_lit: material.illum != 0,
            is_mirror: (3..=9).contains(&material.illum),
            reflection: loader.reflection(material)?,
            alpha_mode: if material.opacity < 1.0 { AlphaMode::Blend } else { alpha_mode },
            diffuse,
            opacity: opacity.filter(|_| alpha_mode != AlphaMode::Opaque),
            ambient,
            specular: loader.load(&material.specular_map, Swizzle::Colour)?,
            emission: loader.load(&material.emission_map, Swizzle::Colour)?,
            shininess: loader.load(&material.shininess_map, Swizzle::Value(Channel::Luminance))?,
            normal_map: normal_map(material, loader, uv_scale)?,
        })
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
        (maps.shininess, maps.opacity) = (values(self.shininess), values(self.opacity));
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
    match material.illum {
        0 | 1 => lit,
        _ => lit.with_highlights(material.specular.into(), material.shininess),
    }
}

/// Exporters that have no ambient colour write black or white, which would leave the shade black
/// or bleach it.
fn stated_ambient(material: &Material) -> Option<Vec3> {
    material.ambient.filter(|colour| ![[0.0; 3], [1.0; 3]].contains(colour)).map(Vec3::from)
}

/// The diffuse picture is named as `map_d` for its alpha, even if that is full everywhere.
fn opacity_swizzle(material: &Material) -> Swizzle {
    match (&material.diffuse_map, &material.opacity_map) {
        (Some(one), Some(other)) if one.picture == other.picture => Swizzle::Value(Channel::Alpha),
        _ => Swizzle::Opacity,
    }
}

/// The first of the normal, bump and displacement maps. The last moves only vertices, so the
/// normals have to follow it here.
fn normal_map(
    material: &Material,
    loader: &mut Loader<'_>,
    uv_scale: impl FnOnce() -> f32,
) -> Result<Option<(Slot, NormalMapKind)>, Error> {
    let Material { normal_map, bump_map, displacement_map, .. } = material;
    let (map, swizzle, kind) = match (normal_map, bump_map, displacement_map) {
        (Some(_), ..) if material.normal_space == NormalSpace::Object => {
            (normal_map, Swizzle::Colour, NormalMapKind::Object)
        }
        (Some(map), ..) => {
            (normal_map, Swizzle::Colour, NormalMapKind::Tangent { strength: map.bump_multiplier })
        }
        (_, Some(map), _) => {
            let scale = map.bump_multiplier * map.gain * BUMP_HEIGHT * uv_scale();
            (bump_map, HEIGHTS, NormalMapKind::Heights { scale })
        }
        (.., Some(map)) => (displacement_map, HEIGHTS, NormalMapKind::Heights { scale: map.gain }),
        _ => return Ok(None),
    };
    Ok(loader.load(map, swizzle)?.map(|slot| (slot, kind)))
}
