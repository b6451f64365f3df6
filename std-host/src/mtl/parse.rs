//! The statements of an MTL file.

use std::path::Path;
use std::rc::Rc;

use super::definition::{Definition, Slot};
use super::map::MapStatement;
use crate::files::{Warnings, Words, read_statements, unquote};
use crate::material::CUBE_FACES;
use crate::{Cause, FileError, Warning};

/// A library's definitions, each with its name. A broken statement is a warning.
pub(super) fn parse(
    path: &Path,
    text: &[u8],
    warnings: &mut Warnings,
) -> Result<Vec<(Vec<u8>, Definition)>, FileError> {
    let library = Rc::<Path>::from(path);
    let mut definitions: Vec<(_, Definition)> = Vec::new();
    let heading = read_statements(path, text, |keyword, words| {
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
        definition.is_from_blender = heading.starts_with("# Blender");
        definition.settle_opacity(warnings);
        definition.settle_cube(warnings);
    }
    Ok(definitions)
}

impl Definition {
    /// Every exporter adds statements of its own, so an unknown one is not worth a warning.
    fn statement(&mut self, keyword: &[u8], words: &mut Words<'_>) -> Result<(), Cause> {
        match keyword {
            b"ka" => self.material.ambient = Some(colour(words)?),
            b"kd" => self.diffuse = Some(colour(words)?),
            b"ks" => self.specular = Some(colour(words)?),
            b"ke" => self.emission = Some(colour(words)?),
            b"ns" => self.shininess = Some(scalar(words)?),
            b"d" => self.dissolve = Some(dissolve(words)?),
            b"tr" => self.transparency = Some((scalar(words)?, words.line())),
            b"illum" => self.material.illum = scalar(words)? as u8,
            b"refl" | b"map_refl" => match MapStatement::parse(words)? {
                Some(map) if map.face.is_some() => self.cube.push(map),
                Some(map) => self.reflection = Some((map, keyword == b"map_refl")),
                None => {}
            },
            b"disp" | b"map_disp" => {
                if let Some(map) = MapStatement::parse(words)? {
                    self.material.relative_displacement = !map.has_range;
                    self.maps.push((|material| &mut material.displacement_map, map));
                }
            }
            _ if let Some(slot) = map_slot(keyword) => {
                self.maps.extend(MapStatement::parse(words)?.map(|map| (slot, map)));
            }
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
