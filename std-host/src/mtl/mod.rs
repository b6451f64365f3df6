//! Wavefront MTL files: finds a model's libraries, and the materials and maps that it uses.
//!
//! Nothing here fails. What is missing or broken is a warning, and is left out.

mod bump;
mod map;
mod parse;

use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use foldhash::HashMap;

use self::map::MapStatement;
use self::parse::Definition;
use crate::files::{Finder, Found, Warnings, excerpt, unquote};
use crate::{Cause, FileError, Map, Material, Model, Picture, SideFiles, Warning};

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
    files: &dyn SideFiles,
    warnings: &mut Warnings,
) {
    let mut loader = Loader {
        model: path,
        warnings,
        libraries: Finder::new(files),
        definitions: HashMap::default(),
        maps: Finder::new(files),
        pictures: Vec::new(),
        picture_indices: HashMap::default(),
        holds_normals: HashMap::default(),
    };
    for list in &references.libraries {
        for name in split_library_names(&list.bytes) {
            loader
                .read_library(name, list.line)
                .unwrap_or_else(|error| loader.warnings.push(error));
        }
    }
    // Vertex colours are tints, and show true only on white.
    let mut default = Material::default();
    if !model.colours.is_empty() {
        default.diffuse = [1.0; 3];
    }
    for (index, part) in model.parts.iter_mut().enumerate() {
        model.materials.push(loader.material(&references.materials[part.material], &default));
        part.material = index;
    }
    model.pictures = loader.pictures;
}

struct Loader<'a> {
    model: &'a Path,
    warnings: &'a mut Warnings,
    libraries: Finder<'a>,
    definitions: HashMap<Vec<u8>, Definition>,
    maps: Finder<'a>,
    pictures: Vec<Picture>,
    /// Where each file that could be decoded is in `pictures`.
    picture_indices: HashMap<PathBuf, usize>,
    /// The verdict on each picture that a bump map has named.
    holds_normals: HashMap<usize, bool>,
}

impl Loader<'_> {
    fn read_library(&mut self, name: &[u8], line: u32) -> Result<(), FileError> {
        match self.libraries.find(name, &[folder_of(self.model)])? {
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

    fn material(&mut self, Name { bytes, line }: &Name, default: &Material) -> Material {
        let mut material = match self.definitions.remove(bytes) {
            Some(definition) => definition.finish(|map, library| self.map(map, library)),
            None if bytes.is_empty() => default.clone(),
            None => {
                self.warn(*line, Cause::UndefinedMaterial(excerpt(bytes)));
                default.clone()
            }
        };
        let normals = material.bump_map.take_if(|map| {
            let verdict = self.holds_normals.entry(map.picture);
            *verdict.or_insert_with(|| bump::holds_normals(&self.pictures[map.picture]))
        });
        material.normal_map = material.normal_map.or(normals);
        Material { name: bytes.to_str_lossy().into_owned(), ..material }
    }

    fn map(&mut self, statement: MapStatement, library: &Path) -> Option<Map> {
        let picture = self.picture(&statement.file, library);
        let picture = picture.map_err(|error| self.warnings.push(error)).ok()??;
        Some(Map { picture, ..statement.map })
    }

    /// The index of a picture; `None` for one that has been reported as broken.
    fn picture(&mut self, name: &Name, library: &Path) -> Result<Option<usize>, FileError> {
        let mut folders = vec![folder_of(library), folder_of(self.model)];
        folders.dedup();
        match self.maps.find(&name.bytes, &folders)? {
            None => Err(Warning::at(library, name.line, Cause::MissingFile(excerpt(&name.bytes)))),
            Some(Found::Again(path)) => Ok(self.picture_indices.get(&path).copied()),
            Some(Found::New(path, bytes)) => {
                let index = self.pictures.len();
                self.pictures.push(Picture::from_bytes(&path, &bytes)?);
                self.picture_indices.insert(path, index);
                Ok(Some(index))
            }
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
