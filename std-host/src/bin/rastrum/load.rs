//! Loading models to render, and telling the user what their picture will lack.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rastrum::{Loader, Material, Model};

/// The sizes whose squares, which cameras and lights need, are far from the limits of `f32`.
const SIZES: RangeInclusive<f64> = 1e-15..=1e15;

#[derive(clap::Args)]
pub struct Strictness {
    /// Fail on any warning
    #[arg(long)]
    pub strict: bool,
}

impl Strictness {
    /// Prints the warnings, and then does what [`check`](Self::check) does.
    pub fn report(&self, warnings: &[String]) -> Result<()> {
        warnings.iter().for_each(|warning| crate::say(format_args!("warning: {warning}")));
        self.check(warnings)
    }

    pub fn check<T>(&self, warnings: &[T]) -> Result<()> {
        ensure!(!self.strict || warnings.is_empty(), "--strict allows no warning");
        Ok(())
    }
}

/// One model of all the files, each where its coordinates put it. `is_mapped` says that
/// the caller has maps to lay on them.
pub fn load(
    loader: &mut Loader,
    paths: &[PathBuf],
    is_mapped: bool,
    strictness: &Strictness,
) -> Result<Model> {
    let (mut whole, mut warnings) = (None::<Model>, Vec::new());
    for path in paths {
        let model = loader.model(path)?;
        warnings.extend(model.warnings.iter().map(ToString::to_string));
        if is_mapped && model.vertices.iter().all(|vertex| vertex.uv == [0.0; 2]) {
            warnings.push(format!("{path:?}: there are no texture coordinates to place a map by"));
        }
        warnings.extend(
            model.materials.iter().find_map(misplaced).map(|what| format!("{path:?}: {what}")),
        );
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

fn misplaced(material: &Material) -> Option<String> {
    let mut maps = material.surface_maps();
    let (leader, first) = maps.next()?;
    let (other, _) =
        maps.find(|(_, map)| (map.scale, map.offset) != (first.scale, first.offset))?;
    Some(format!(
        "in material {:?}, {other} is drawn with the -s and -o of {leader}",
        material.name
    ))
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
