//! Wavefront MTL files: finds a model's libraries, and the materials and maps that it uses.
//!
//! What is missing or broken is a warning, and is left out.

mod bump;
mod definition;
mod map;
mod parse;
mod pictures;

use std::path::Path;

use bstr::ByteSlice;
use foldhash::HashMap;

use self::definition::Definition;
use self::map::MapStatement;
pub(crate) use self::pictures::Pictures;
use crate::files::{Finder, Found, Warnings, excerpt, unquote};
use crate::{Cause, FileError, Map, Material, Model, Warning};

/// A name as a file has it, in no known encoding, and the line where it first appears.
#[derive(Default)]
pub(crate) struct Name {
    bytes: Vec<u8>,
    line: u32,
}

impl Name {
    pub fn new(bytes: &[u8], line: u32) -> Self {
        Self { bytes: bytes.to_vec(), line }
    }
}

/// What an OBJ file says of materials.
pub(crate) struct References {
    /// The text after each `mtllib`.
    pub libraries: Vec<Name>,
    /// Each distinct name after `usemtl`. The empty name stands for no material.
    pub materials: Vec<Name>,
}

/// Gives each part its material. Until now a part's `material` indexes `references.materials`.
pub(crate) fn attach_materials(
    model: &mut Model,
    path: &Path,
    references: &References,
    pictures: &mut Pictures<'_>,
    warnings: &mut Warnings,
) -> Result<(), FileError> {
    let (finder, definitions) = (Finder::new(pictures.files), HashMap::default());
    let mut libraries = Libraries { model: path, warnings, finder, definitions, pictures };
    for list in &references.libraries {
        for name in split_library_names(&list.bytes) {
            let outcome = libraries.read_library(name, list.line);
            libraries.or_warn(outcome)?;
        }
    }
    // Vertex colours are tints, and show true only on white.
    let mut default = Material::default();
    if !model.colours.is_empty() {
        default.diffuse = [1.0; 3];
    }
    for (index, part) in model.parts.iter_mut().enumerate() {
        model.materials.push(libraries.material(&references.materials[part.material], &default)?);
        part.material = index;
    }
    replace_placeholders(model, path, warnings);
    Ok(())
}

/// Some exporters write zero in every material for what they do not know. No model is meant to be
/// invisible, or a silhouette.
fn replace_placeholders(model: &mut Model, path: &Path, warnings: &mut Warnings) {
    let materials = &mut model.materials;
    if materials.iter().all(|material| material.opacity == 0.0) {
        warnings.push(Warning::new(path, Cause::InvisibleModel));
        materials.iter_mut().for_each(|material| material.opacity = 1.0);
    }
    // A texture or vertex colours may well hold the light, as those of a scan do.
    let is_flat_colour =
        |material: &Material| material.illum == 0 && material.diffuse_map.is_none();
    if model.colours.is_empty() && materials.iter().all(is_flat_colour) {
        materials.iter_mut().for_each(|material| material.illum = 1);
    }
}

struct Libraries<'a, 'p> {
    model: &'a Path,
    warnings: &'a mut Warnings,
    finder: Finder<'p>,
    definitions: HashMap<Vec<u8>, Definition>,
    pictures: &'a mut Pictures<'p>,
}

impl Libraries<'_, '_> {
    fn read_library(&mut self, name: &[u8], line: u32) -> Result<(), FileError> {
        match self.finder.find(name, &[folder_of(self.model)])? {
            None => self.warn(line, Cause::MissingFile(excerpt(name))),
            Some(Found::Again(_)) => {}
            Some(Found::New(path, text)) => {
                for (name, definition) in parse::parse(&path, &text, self.warnings)? {
                    // The format searches libraries in order, so the first definition stands.
                    self.definitions.entry(name).or_insert(definition);
                }
            }
        }
        Ok(())
    }

    fn material(
        &mut self,
        Name { bytes, line }: &Name,
        default: &Material,
    ) -> Result<Material, FileError> {
        let mut material = match self.definitions.remove(bytes) {
            Some(definition) => definition.finish(|map, library| self.map(map, library))?,
            None if bytes.is_empty() => default.clone(),
            None => {
                self.warn(*line, Cause::UndefinedMaterial(excerpt(bytes)));
                default.clone()
            }
        };
        for heights in [&mut material.bump_map, &mut material.displacement_map] {
            let Some(map) = heights else { continue };
            let verdict = self.pictures.holds_normals(map.picture);
            if self.or_warn(verdict)? {
                material.normal_map = material.normal_map.or(heights.take());
            }
        }
        Ok(Material { name: bytes.to_str_lossy().into_owned(), ..material })
    }

    fn map(&mut self, statement: MapStatement, library: &Path) -> Result<Option<Map>, FileError> {
        let mut folders = vec![folder_of(library), folder_of(self.model)];
        folders.dedup();
        let picture = self.pictures.find(&statement.file, library, &folders);
        Ok(self.or_warn(picture)?.map(|picture| Map { picture, ..statement.map }))
    }

    /// Turns a fault into a warning and the default value, if the load can go on.
    fn or_warn<T: Default>(&mut self, outcome: Result<T, FileError>) -> Result<T, FileError> {
        match outcome {
            Err(error) if !pictures::ends_the_load(&error) => {
                self.warnings.push(error);
                Ok(T::default())
            }
            outcome => outcome,
        }
    }

    fn warn(&mut self, line: u32, cause: Cause) {
        self.warnings.push(Warning::at(self.model, line, cause));
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// The names after one `mtllib`. The format says that blanks separate names, but more often they
/// are part of one, so only a blank after `.mtl` or a closing quote does.
fn split_library_names(list: &[u8]) -> Vec<&[u8]> {
    let mut names = Vec::new();
    let (mut start, mut end) = (0, 0);
    for word in list.split_inclusive(u8::is_ascii_whitespace) {
        end += word.len();
        let word = word.trim_ascii_end().to_ascii_lowercase();
        let ends_name = word.ends_with(b".mtl") || word.ends_with(b"\"");
        if ends_name || end == list.len() {
            names.push(unquote(list[start..end].trim_ascii()));
            start = end;
        }
    }
    names
}
