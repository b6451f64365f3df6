//! The statements of an OBJ file.

use std::io::Read;
use std::path::Path;

use foldhash::HashMap;

use super::corner::CornerReader;
use super::mesh::{ABSENT, Corner, Mesh, Shape, Smoothing, Style};
use crate::files::{Warnings, Words, excerpt, read_statements, unquote};
use crate::mtl::{Name, References};
use crate::vector::normalize;
use crate::{Cause, FileError, Warning, limits};

/// Statements that do not bear on the picture, and so are skipped without a warning.
const WITHOUT_EFFECT: [&str; 11] = [
    "o",
    "g",
    "mg",
    "lod",
    "bevel",
    "c_interp",
    "d_interp",
    "maplib",
    "usemap",
    "shadow_obj",
    "trace_obj",
];

/// The colour of a position that has none, until the scale of the others is known.
const UNCOLOURED: [f32; 3] = [f32::NAN; 3];

/// Reads a whole file. Every index in the mesh is in range or [`ABSENT`].
pub(super) fn parse(
    path: &Path,
    text: impl Read,
    warnings: &mut Warnings,
) -> Result<(Mesh, References), FileError> {
    let mut parser = Parser {
        path,
        warnings,
        mesh: Mesh::default(),
        corners: CornerReader::new(),
        references: References { libraries: Vec::new(), materials: vec![Name::default()] },
        material_indices: HashMap::from_iter([(Vec::new(), 0)]),
        style: Style { material: 0, smoothing: Smoothing::UNSTATED },
    };
    read_statements(path, text, |keyword, words| parser.statement(keyword, words))?;
    parser.finish()
}

struct Parser<'a> {
    path: &'a Path,
    warnings: &'a mut Warnings,
    mesh: Mesh,
    corners: CornerReader,
    references: References,
    /// Where each name is in `references.materials`.
    material_indices: HashMap<Vec<u8>, u32>,
    style: Style,
}

impl Parser<'_> {
    fn statement(&mut self, keyword: &[u8], words: &mut Words<'_>) -> Result<(), Cause> {
        match keyword {
            b"v" => self.position(words)?,
            b"vt" => self.uv(words)?,
            b"vn" => self.normal(words)?,
            b"f" | b"fo" => self.element(Shape::Face, words)?,
            b"l" => self.element(Shape::Line, words)?,
            b"p" => self.element(Shape::Points, words)?,
            b"s" => self.style.smoothing = smoothing(words.word().unwrap_or_default()),
            b"usemtl" => self.use_material(words),
            b"mtllib" => self.references.libraries.push(Name::new(&words.name(), words.line())),
            // A name may end in a backslash, which must not swallow the next line.
            _ if WITHOUT_EFFECT.iter().any(|known| known.as_bytes() == keyword) => _ = words.name(),
            _ if keyword.iter().any(u8::is_ascii_uppercase) => {
                self.statement(&keyword.to_ascii_lowercase(), words)?;
            }
            _ => self.warn(words, Cause::SkippedStatement(excerpt(keyword))),
        }
        Ok(())
    }

    /// `x y z`, then a weight that only curves use, or a colour.
    fn position(&mut self, words: &mut Words<'_>) -> Result<(), Cause> {
        let mut numbers = [0.0; 6];
        let count = words.numbers(&mut numbers, 3)?;
        if !numbers.iter().all(|&number| (number as f32).is_finite()) {
            return Err(Cause::NotFinite);
        }
        let [x, y, z, colour @ ..] = numbers;
        if count == 6 {
            self.mesh.colours.resize(self.mesh.positions.len(), UNCOLOURED);
            self.mesh.colours.push(colour.map(|channel| channel as f32));
        }
        self.mesh.positions.push([x, y, z]);
        Ok(())
    }

    fn uv(&mut self, words: &mut Words<'_>) -> Result<(), Cause> {
        let mut uv = [0.0; 2];
        words.numbers(&mut uv, 1)?;
        // Unwrapping tools write NaN for faces without area, which are not seen anyway.
        self.mesh.uvs.push(uv.map(|x| x as f32).map(|x| if x.is_finite() { x } else { 0.0 }));
        Ok(())
    }

    fn normal(&mut self, words: &mut Words<'_>) -> Result<(), Cause> {
        let mut normal = [0.0; 3];
        words.numbers(&mut normal, 3)?;
        self.mesh.normals.push(normalize(normal));
        Ok(())
    }

    fn element(&mut self, shape: Shape, words: &mut Words<'_>) -> Result<(), Cause> {
        let start = self.mesh.corners.len();
        while words.has_more() {
            if self.mesh.corners.len() - start == limits::POLYGON_CORNERS && shape == Shape::Face {
                let limit = limits::POLYGON_CORNERS as u64;
                return Err(Cause::TooLarge { limit, unit: "corners in a polygon" });
            }
            let corner = self.corners.read(words, &self.mesh)?;
            self.mesh.corners.push(corner);
        }
        match (shape, self.mesh.corners.len() - start) {
            (Shape::Face, 3..) | (Shape::Line, 2..) | (Shape::Points, 1..) => {
                self.mesh.push_element(start, shape, self.style);
            }
            _ => self.warn(words, Cause::TooFewCorners),
        }
        Ok(())
    }

    fn use_material(&mut self, words: &mut Words<'_>) {
        let name = words.name();
        let name = match unquote(&name) {
            // Blender's word for no material.
            b"(null)" => &[],
            name => name,
        };
        let materials = &mut self.references.materials;
        self.style.material = *self.material_indices.entry(name.to_vec()).or_insert_with(|| {
            materials.push(Name::new(name, words.line()));
            materials.len() as u32 - 1
        });
    }

    #[cold]
    fn warn(&mut self, words: &Words<'_>, cause: Cause) {
        self.warnings.push(Warning::at(self.path, words.line(), cause));
    }

    fn finish(mut self) -> Result<(Mesh, References), FileError> {
        let warn = |line, cause| self.warnings.push(Warning::at(self.path, line, cause));
        let checked = self.corners.finish(&mut self.mesh, warn);
        checked.map_err(|(line, cause)| FileError::at(self.path, line, cause))?;
        if self.mesh.corners.is_empty() && !self.mesh.positions.is_empty() {
            self.make_point_cloud();
        }
        if !self.mesh.colours.is_empty() {
            self.mesh.colours.resize(self.mesh.positions.len(), UNCOLOURED);
            scale_colours(&mut self.mesh.colours);
        }
        Ok((self.mesh, self.references))
    }

    /// Makes a point of every position. Scanners give each its normal, in the same order.
    fn make_point_cloud(&mut self) {
        let count = self.mesh.positions.len();
        let has_normals = self.mesh.normals.len() == count;
        self.mesh.corners.extend((0..count as u32).map(|position| Corner {
            position,
            uv: ABSENT,
            normal: if has_normals { position } else { ABSENT },
        }));
        self.mesh.push_element(0, Shape::Points, self.style);
    }
}

fn smoothing(word: &[u8]) -> Smoothing {
    match String::from_utf8_lossy(word).parse() {
        Ok(group) => Smoothing(group),
        Err(_) if word.eq_ignore_ascii_case(b"on") => Smoothing(1),
        Err(_) => Smoothing::OFF,
    }
}

/// Brings colours to the range 0 to 1. A file's colours run either to 1, which rounding may
/// overshoot a little, or to 255.
fn scale_colours(colours: &mut [[f32; 3]]) {
    let channels = colours.as_flattened_mut();
    let full = if channels.iter().any(|&channel| channel >= 2.0) { 255.0 } else { 1.0 };
    for channel in channels {
        *channel = if channel.is_nan() { 1.0 } else { (*channel / full).clamp(0.0, 1.0) };
    }
}
