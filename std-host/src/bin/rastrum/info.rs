//! `rastrum info`.

use std::fmt::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use rastrum::{Loader, Model, Part, Survey};
use serde_json::{Value, json};

use crate::load::Strictness;

const EXAMPLES: &str = "\
Examples:
  rastrum info teapot.obj
  rastrum info teapot.obj --json | jq .triangles
  rastrum info teapot.obj --strict > /dev/null && echo sound";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Info {
    /// The OBJ file
    #[arg(value_name = "MODEL.obj")]
    model: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    strictness: Strictness,
}

impl Info {
    pub fn run(&self) -> Result<()> {
        // Only decoding finds damage past a picture's header.
        let survey = if self.strictness.strict {
            Model::load(&self.model)?.into()
        } else {
            Loader::new().survey(&self.model)?
        };
        crate::print(if self.json {
            format!("{}\n", as_json(&survey))
        } else {
            as_text(&survey)?
        })?;
        self.strictness.check(&survey.model.warnings)
    }
}

fn as_text(Survey { model, picture_sizes, .. }: &Survey) -> Result<String, fmt::Error> {
    let mut out = String::new();
    let coloured = if model.colours.is_empty() { "" } else { ", with colours" };
    writeln!(out, "vertices   {}{coloured}", model.vertices.len())?;
    for (name, count) in ["triangles", "lines", "points"].iter().zip(counts(&model.parts)) {
        writeln!(out, "{name:10} {count}")?;
    }
    let [min, max] = bounds(model).map(|[x, y, z]| format!("{x},{y},{z}"));
    writeln!(out, "bounds     {min} to {max}")?;
    for part in &model.parts {
        let material = &model.materials[part.material];
        // `Debug` escapes what a file's names might do to a terminal.
        let name = match material.name.as_str() {
            "" => "(default)".to_owned(),
            name => format!("{name:?}"),
        };
        let ([r, g, b], triangles) = (material.diffuse, part.triangles.len());
        writeln!(out, "material   {name}: Kd {r} {g} {b}, triangles {triangles}")?;
        for (statement, map) in material.maps() {
            let [width, height] = picture_sizes[map.picture];
            writeln!(out, "             {statement} {:?}, {width} x {height}", map.name)?;
        }
    }
    model.warnings.iter().try_for_each(|warning| writeln!(out, "warning    {warning}"))?;
    Ok(out)
}

fn as_json(survey @ Survey { model, .. }: &Survey) -> Value {
    let ([triangles, lines, points], [min, max]) = (counts(&model.parts), bounds(model));
    let warnings = model.warnings.iter().map(|warning| {
        let (file, message) = (warning.path.to_string_lossy(), warning.cause.to_string());
        json!({ "file": file, "line": warning.line, "message": message })
    });
    json!({
        "vertices": model.vertices.len(),
        "vertex_colours": !model.colours.is_empty(),
        "triangles": triangles,
        "lines": lines,
        "points": points,
        "bounds": { "min": min, "max": max },
        "materials": Value::from_iter(model.parts.iter().map(|part| material_json(survey, part))),
        "warnings": Value::from_iter(warnings),
    })
}

fn material_json(Survey { model, picture_sizes, .. }: &Survey, part: &Part) -> Value {
    let material = &model.materials[part.material];
    let maps = material.maps().map(|(statement, map)| {
        let [width, height] = picture_sizes[map.picture];
        json!({ "statement": statement, "file": map.name, "width": width, "height": height })
    });
    json!({
        "name": material.name,
        "triangles": part.triangles.len(),
        "ambient": material.ambient.map(|colour| colour.map(decimal)),
        "diffuse": material.diffuse.map(decimal),
        "specular": material.specular.map(decimal),
        "emission": material.emission.map(decimal),
        "shininess": decimal(material.shininess),
        "opacity": decimal(material.opacity),
        "illum": material.illum,
        "maps": Value::from_iter(maps),
    })
}

/// Triangles, lines and points.
fn counts(parts: &[Part]) -> [usize; 3] {
    parts.iter().fold([0; 3], |[triangles, lines, points], part| {
        [triangles + part.triangles.len(), lines + part.lines.len(), points + part.points.len()]
    })
}

/// The least and the greatest corner, in the file's coordinates.
fn bounds(model: &Model) -> [[f64; 3]; 2] {
    let corners = model.bounds().map(|bounds| [bounds.min, bounds.max]).unwrap_or_default();
    corners.map(|corner| [0, 1, 2].map(|axis| model.origin[axis] + decimal(corner[axis])))
}

/// The number that a file would have written: 0.8, where a cast gives 0.800000011920929.
fn decimal(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}
