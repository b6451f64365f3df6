//! The statements of an MTL file.

use std::path::Path;
use std::rc::Rc;

use super::map::MapStatement;
use crate::files::{Warnings, Words, read_statements, unquote};
use crate::material::CUBE_FACES;
use crate::{Cause, FileError, Map, Material, Warning};

/// Where a material keeps one of its maps.
type Slot = fn(&mut Material) -> &mut Option<Map>;

/// A material as its library has it. Its maps are read only if a model uses it.
pub(super) struct Definition {
    library: Rc<Path>,
    material: Material,
    diffuse: Option<[f32; 3]>,
    specular: Option<[f32; 3]>,
    emission: Option<[f32; 3]>,
    dissolve: Option<f32>,
    /// `Tr`, and its line.
    transparency: Option<(f32, u32)>,
    maps: Vec<(Slot, MapStatement)>,
    cube: Vec<MapStatement>,
}

/// A library's definitions, each with its name. A broken statement is a warning.
pub(super) fn parse(
    path: &Path,
    text: &[u8],
    warnings: &mut Warnings,
) -> Result<Vec<(Vec<u8>, Definition)>, FileError> {
    let library = Rc::<Path>::from(path);
    let mut definitions: Vec<(_, Definition)> = Vec::new();
    read_statements(path, text, |keyword, words| {
        let keyword = keyword.to_ascii_lowercase();
        if keyword == b"newmtl" {
            definitions.push((unquote(&words.name()).to_vec(), Definition::new(&library)));
        } else if let Some((_, definition)) = definitions.last_mut()
            && let Err(cause) = definition.statement(&keyword, words)
        {
            warnings.push(Warning::at(path, words.line(), cause));
        }
        Ok(())
    })?;
    for (_, definition) in &mut definitions {
        definition.settle_opacity(warnings);
        definition.settle_cube(warnings);
    }
    Ok(definitions)
}

impl Definition {
    fn new(library: &Rc<Path>) -> Self {
        Self {
            library: Rc::clone(library),
            material: Material::default(),
            diffuse: None,
            specular: None,
            emission: None,
            dissolve: None,
            transparency: None,
            maps: Vec::new(),
            cube: Vec::new(),
        }
    }

    /// Every exporter adds statements of its own, so an unknown one is not worth a warning.
    fn statement(&mut self, keyword: &[u8], words: &mut Words<'_>) -> Result<(), Cause> {
        match keyword {
            b"ka" => self.material.ambient = Some(colour(words)?),
            b"kd" => self.diffuse = Some(colour(words)?),
            b"ks" => self.specular = Some(colour(words)?),
            b"ke" => self.emission = Some(colour(words)?),
            b"ns" => self.material.shininess = scalar(words)?,
            b"d" => self.dissolve = Some(dissolve(words)?),
            b"tr" => self.transparency = Some((scalar(words)?, words.line())),
            b"illum" => self.material.illum = scalar(words)? as u8,
            _ if let Some(slot) = map_slot(keyword) => match MapStatement::parse(words)? {
                Some(map) if map.face.is_some() && keyword.ends_with(b"refl") => {
                    self.cube.push(map)
                }
                map => self.maps.extend(map.map(|map| (slot, map))),
            },
            _ => {}
        }
        Ok(())
    }

    fn settle_opacity(&mut self, warnings: &mut Warnings) {
        self.material.opacity = match (self.dissolve, self.transparency) {
            (Some(dissolve), _) => dissolve.min(1.0),
            (None, Some((1.0.., line))) => {
                warnings.push(Warning::at(&self.library, line, Cause::InvisibleMaterial));
                1.0
            }
            (None, Some((transparency, _))) => 1.0 - transparency,
            (None, None) => 1.0,
        };
    }

    /// Leaves six faces in order, of each the last one stated, or else none.
    fn settle_cube(&mut self, warnings: &mut Warnings) {
        let Some(line) = self.cube.first().map(|map| map.file.line) else { return };
        self.cube.reverse();
        self.cube.sort_by_key(|map| map.face);
        self.cube.dedup_by_key(|map| map.face);
        let is_missing = |&face: &usize| self.cube.iter().all(|map| map.face != Some(face));
        if let Some(face) = (0..CUBE_FACES.len()).find(is_missing) {
            let cause = Cause::IncompleteCube(CUBE_FACES[face]);
            warnings.push(Warning::at(&self.library, line, cause));
            self.cube.clear();
        }
    }

    /// The material, with each map that `load` can supply from its statement and its library.
    pub fn finish(self, mut load: impl FnMut(MapStatement, &Path) -> Option<Map>) -> Material {
        let mut material = self.material;
        let mut diffuse = self.diffuse;
        for (slot, statement) in self.maps {
            *slot(&mut material) = load(statement, &self.library);
        }
        let faces = self.cube.into_iter().filter_map(|face| load(face, &self.library));
        material.reflection_cube = faces.collect::<Vec<_>>().try_into().ok();
        // Maya writes `Kd 0 0 0` beside a map that is meant to take the colour's place.
        if material.diffuse_map.is_some() && diffuse == Some([0.0; 3]) {
            diffuse = None;
        }
        // A map multiplies its colour, so a map without one needs white.
        let white_under = |map: &Option<Map>| map.is_some().then_some([1.0; 3]);
        let mirror = material.reflection_cube.as_ref().map(|_| [1.0; 3]);
        let mirror = mirror.or(white_under(&material.reflection_map));
        Material {
            diffuse: diffuse.or(white_under(&material.diffuse_map)).unwrap_or(material.diffuse),
            specular: self
                .specular
                .or(white_under(&material.specular_map))
                .or(mirror)
                .unwrap_or_default(),
            emission: self.emission.or(white_under(&material.emission_map)).unwrap_or_default(),
            ..material
        }
    }
}

fn map_slot(keyword: &[u8]) -> Option<Slot> {
    Some(match keyword {
        b"map_ka" => |material| &mut material.ambient_map,
        b"map_kd" => |material| &mut material.diffuse_map,
        b"map_ks" => |material| &mut material.specular_map,
        b"map_ke" => |material| &mut material.emission_map,
        b"map_ns" => |material| &mut material.shininess_map,
        b"map_d" | b"map_opacity" => |material| &mut material.opacity_map,
        b"bump" | b"map_bump" => |material| &mut material.bump_map,
        b"norm" | b"map_norm" | b"map_kn" => |material| &mut material.normal_map,
        b"disp" | b"map_disp" => |material| &mut material.displacement_map,
        b"refl" | b"map_refl" => |material| &mut material.reflection_map,
        _ => return None,
    })
}

/// `r g b`, or one number for a grey.
fn colour(words: &mut Words<'_>) -> Result<[f32; 3], Cause> {
    let mut rgb = [0.0; 3];
    match words.numbers(&mut rgb, 1)? {
        1 => rgb = [rgb[0]; 3],
        2 => return Err(Cause::MissingNumbers { expected: 3, found: 2 }),
        _ => {}
    }
    let [red, green, blue] = rgb.map(amount);
    Ok([red?, green?, blue?])
}

/// `-halo`, which fades a surface where it faces the viewer, is passed over.
fn dissolve(words: &mut Words<'_>) -> Result<f32, Cause> {
    if words.clone().word() == Some(b"-halo") {
        words.word();
    }
    scalar(words)
}

fn scalar(words: &mut Words<'_>) -> Result<f32, Cause> {
    amount(words.number()?.ok_or(Cause::MissingNumbers { expected: 1, found: 0 })?)
}

/// A number that cannot be negative.
fn amount(number: f64) -> Result<f32, Cause> {
    let number = number as f32;
    if number.is_finite() { Ok(number.max(0.0)) } else { Err(Cause::NotFinite) }
}
