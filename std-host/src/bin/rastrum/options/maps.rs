//! The flags that name pictures for a scene.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use rastrum::{Loader, Map, Material, Model, SceneBuilder};

use super::choices::{Choice, SpaceChoice};

#[derive(Args)]
#[command(next_help_heading = "Maps (each replaces that of every material)")]
pub struct MapOptions {
    /// The diffuse colours
    #[arg(long, value_name = "PICTURE")]
    texture: Option<PathBuf>,
    /// Take diffuse maps as opaque, where their alpha holds something else, such as gloss
    #[arg(long)]
    ignore_alpha: bool,
    /// The colours of highlights
    #[arg(long, value_name = "PICTURE")]
    specular_map: Option<PathBuf>,
    /// Normals, in red, green and blue
    #[arg(long, value_name = "PICTURE")]
    normal_map: Option<PathBuf>,
    /// The axes of the normal maps
    #[arg(long, value_name = "SPACE", default_value = "tangent")]
    normal_space: SpaceChoice,
    /// Heights, from black to white
    #[arg(long, value_name = "PICTURE", conflicts_with = "normal_map")]
    bump_map: Option<PathBuf>,
    /// A panorama, or a strip of a cube's six faces: behind the model, and in materials of illum 3 to 9
    #[arg(long, value_name = "PICTURE", help_heading = "Look")]
    environment: Option<PathBuf>,
}

/// Gives a material a map.
type Dress = fn(&mut Material, Map);

impl MapOptions {
    pub fn apply(&self, loader: &mut Loader, model: &mut Model) -> Result<()> {
        let flags: [(_, Dress); _] = [
            (&self.texture, |material, map| {
                (material.diffuse, material.ambient) = ([1.0; 3], None);
                (material.diffuse_map, material.ambient_map) = (Some(map), None);
            }),
            (&self.specular_map, |material, map| {
                (material.specular, material.specular_map) = ([1.0; 3], Some(map));
                material.illum = material.illum.max(2);
                if material.shininess < 1.0 {
                    material.shininess = Material::default().shininess;
                }
            }),
            (&self.normal_map, |material, map| material.normal_map = Some(map)),
            (&self.bump_map, |material, map| {
                (material.bump_map, material.normal_map) = (Some(map), None);
            }),
        ];
        for (path, dress) in flags {
            let Some(path) = path else { continue };
            let picture = model.pictures.len();
            model.pictures.push(loader.picture(path)?);
            for material in &mut model.materials {
                let mut map = Map::new(picture);
                map.name = path.display().to_string();
                if let Some((_, first)) = material.surface_maps().next() {
                    (map.scale, map.offset) = (first.scale, first.offset);
                }
                dress(material, map);
            }
        }
        for material in &mut model.materials {
            material.normal_space = self.normal_space.value();
            material.diffuse_alpha = !self.ignore_alpha;
        }
        Ok(())
    }

    /// Whether a map is to be laid on the model.
    pub fn needs_coordinates(&self) -> bool {
        let maps = [&self.texture, &self.specular_map, &self.normal_map, &self.bump_map];
        maps.iter().any(|map| map.is_some())
    }

    pub fn surround(&self, loader: &mut Loader, scene: SceneBuilder) -> Result<SceneBuilder> {
        Ok(match &self.environment {
            Some(path) => scene.with_environment(path.to_string_lossy(), loader.picture(path)?),
            None => scene,
        })
    }
}
