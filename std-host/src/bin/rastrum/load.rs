//! Loading models to render, and telling the user what their picture will lack.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rastrum::Model;

/// The sizes whose squares, which cameras and lights need, are far from the limits of `f32`.
const SIZES: RangeInclusive<f64> = 1e-15..=1e15;

#[derive(clap::Args)]
pub struct Strictness {
    /// Fail on any warning
    #[arg(long)]
    strict: bool,
}

impl Strictness {
    /// Prints the warnings, and then does what [`check`](Self::check) does.
    pub fn report(&self, warnings: &[String]) -> Result<()> {
        warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        self.check(warnings)
    }

    pub fn check<T>(&self, warnings: &[T]) -> Result<()> {
        ensure!(!self.strict || warnings.is_empty(), "--strict allows no warning");
        Ok(())
    }
}

/// One model of all the files, each where its coordinates put it.
pub fn load(paths: &[PathBuf], strictness: &Strictness) -> Result<Model> {
    let (mut whole, mut warnings) = (None::<Model>, Vec::new());
    for path in paths {
        let model = Model::load(path)?;
        warnings.extend(model.warnings.iter().map(ToString::to_string));
        warnings.extend(undrawn(&model).map(|what| format!("{path:?}: {what} are not drawn")));
        check_size(path, "the model is", &model)?;
        if let Some(whole) = &mut whole {
            whole.append(model);
            check_size(path, "with it the scene is", whole)?;
        } else {
            whole = Some(model);
        }
    }
    strictness.report(&warnings)?;
    Ok(whole.unwrap_or_default())
}

fn undrawn(model: &Model) -> impl Iterator<Item = &'static str> {
    let has_lines = model.parts.iter().any(|part| part.lines.len() + part.points.len() > 0);
    let kinds = [("lines and points", has_lines), ("vertex colours", !model.colours.is_empty())];
    kinds.into_iter().filter_map(|(kind, is_there)| is_there.then_some(kind))
}

fn check_size(path: &Path, subject: &str, model: &Model) -> Result<()> {
    let size = model.bounds().map_or(0.0, |bounds| {
        let side = |axis: usize| f64::from(bounds.max[axis]) - f64::from(bounds.min[axis]);
        side(0).max(side(1)).max(side(2))
    });
    ensure!(
        size == 0.0 || SIZES.contains(&size),
        "{path:?}: {subject} {size:.1e} across; scale it to between {:e} and {:e}",
        SIZES.start(),
        SIZES.end(),
    );
    Ok(())
}
