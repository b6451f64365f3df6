//! From what a library says of a material to what its exporter meant.

use std::path::Path;
use std::rc::Rc;

use super::map::MapStatement;
use crate::{FileError, Map, Material};

/// Where a material keeps one of its maps.
pub(super) type Slot = fn(&mut Material) -> &mut Option<Map>;

/// A material as its library has it. Its maps are read only if a model uses it.
pub(super) struct Definition {
    pub library: Rc<Path>,
    pub is_from_blender: bool,
    /// The statements that mean the same whatever stands beside them.
    pub material: Material,
    pub diffuse: Option<[f32; 3]>,
    pub specular: Option<[f32; 3]>,
    pub emission: Option<[f32; 3]>,
    pub shininess: Option<f32>,
    pub dissolve: Option<f32>,
    /// `Tr`, and its line.
    pub transparency: Option<(f32, u32)>,
    pub maps: Vec<(Slot, MapStatement)>,
    /// A `refl` that is no face of a cube, and whether it is spelt `map_refl`.
    pub reflection: Option<(MapStatement, bool)>,
    pub cube: Vec<MapStatement>,
}

impl Definition {
    pub fn new(library: &Rc<Path>) -> Self {
        Self {
            library: Rc::clone(library),
            is_from_blender: false,
            material: Material::default(),
            diffuse: None,
            specular: None,
            emission: None,
            shininess: None,
            dissolve: None,
            transparency: None,
            maps: Vec::new(),
            reflection: None,
            cube: Vec::new(),
        }
    }

    /// The material, with each map that `load` can supply from its statement and its library.
    pub fn finish(
        mut self,
        mut load: impl FnMut(MapStatement, &Path) -> Result<Option<Map>, FileError>,
    ) -> Result<Material, FileError> {
        self.drop_metalness();
        let Self { library, material, maps, reflection, cube, .. } = &mut self;
        for (slot, statement) in maps.drain(..) {
            *slot(material) = load(statement, library)?;
        }
        if let Some((statement, _)) = reflection.take() {
            material.reflection_map = load(statement, library)?;
        }
        let faces = cube.drain(..).filter_map(|face| load(face, library).transpose());
        material.reflection_cube = faces.collect::<Result<Vec<_>, _>>()?.try_into().ok();
        self.settle_shininess();
        self.settle_factors();
        Ok(self.material)
    }

    /// Blender writes its metallic value as `Ka`, with an `illum` of 3, 6 or 9 if it is not zero. It
    /// writes a metallic map as a reflection map with no `-type`. The shaders have no use for either.
    fn drop_metalness(&mut self) {
        let Self { is_from_blender, material, reflection, .. } = self;
        let is_mirror = (3..=9).contains(&material.illum);
        reflection.take_if(|(map, is_map_refl)| {
            !map.has_type && (*is_from_blender || *is_map_refl && !is_mirror)
        });
        let is_metallic = *is_from_blender || [3, 6, 9].contains(&material.illum);
        material.ambient.take_if(|[red, green, blue]| is_metallic && red == green && green == blue);
    }

    /// Blender writes a roughness map as `map_Ns`, and since version 3 no `Ns` beside it.
    fn settle_shininess(&mut self) {
        let material = &mut self.material;
        if self.is_from_blender || self.shininess.is_none() {
            material.roughness_map = material.shininess_map.take();
        }
        let stated = self.shininess.filter(|&own| own > 0.0 || material.shininess_map.is_none());
        material.shininess = stated.unwrap_or(material.shininess);
    }

    /// A map multiplies its colour, so it needs white where that is absent. Exporters also write
    /// zero beside a map that is meant to take the colour's place.
    fn settle_factors(&mut self) {
        let material = &mut self.material;
        let under = |stated: Option<[f32; 3]>, has_map: bool, default| match stated {
            None | Some([0.0, 0.0, 0.0]) if has_map => [1.0; 3],
            _ => stated.unwrap_or(default),
        };
        let is_mirror = material.reflection_map.is_some() || material.reflection_cube.is_some();
        let has_specular_map = material.specular_map.is_some() || is_mirror;
        material.diffuse = under(self.diffuse, material.diffuse_map.is_some(), material.diffuse);
        material.specular = under(self.specular, has_specular_map, [0.0; 3]);
        material.emission = under(self.emission, material.emission_map.is_some(), [0.0; 3]);
        if material.opacity == 0.0 && material.opacity_map.is_some() {
            material.opacity = 1.0;
        }
    }
}
