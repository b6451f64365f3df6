//! Loading a model to render, and telling the user what its picture will lack.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Result, ensure};
use rastrum::Model;

/// The sizes whose squares, which cameras and lights need, are far from the limits of `f32`.
const SIZES: RangeInclusive<f64> = 1e-15..=1e15;

pub fn load(path: &Path) -> Result<Model> {
    let model = Model::load(path)?;
    let size = model.bounds().map_or(0.0, |bounds| {
        let side = |axis: usize| f64::from(bounds.max[axis]) - f64::from(bounds.min[axis]);
        side(0).max(side(1)).max(side(2))
    });
    ensure!(
        size == 0.0 || SIZES.contains(&size),
        "{path:?}: the model is {size:.1e} across; scale it to between {:e} and {:e}",
        SIZES.start(),
        SIZES.end(),
    );
    for warning in &model.warnings {
        eprintln!("warning: {warning}");
    }
    if model.parts.iter().any(|part| !part.lines.is_empty() || !part.points.is_empty()) {
        eprintln!("warning: {path:?}: lines and points are not drawn");
    }
    if !model.colours.is_empty() {
        eprintln!("warning: {path:?}: vertex colours are not drawn");
    }
    Ok(model)
}
