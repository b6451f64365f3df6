//! A model from files in memory, which may arrive in several lots.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use rastrum::{MemoryFiles, Model, SideFiles};

use crate::stage::Stage;

#[derive(Default)]
pub struct Viewer {
    /// What the next load takes.
    added: BTreeMap<PathBuf, Vec<u8>>,
    /// The path of the model that is shown, and the files that have come with it or after it.
    path: PathBuf,
    lots: Lots,
    pub stage: Option<Stage>,
}

impl Viewer {
    pub fn add_file(&mut self, path: &str, contents: Vec<u8>) {
        self.added.insert(path.into(), contents);
    }

    /// Shows the first OBJ file among those added. If there is none, they are side files for the
    /// model that is shown. Gives whether the model is a new one, and a report.
    ///
    /// After an error, the model from before stays.
    pub fn load(&mut self) -> Result<(bool, String), Box<dyn Error>> {
        let added = std::mem::take(&mut self.added);
        let mut models = added.keys().filter(|path| is_model(path)).cloned();
        if let Some(path) = models.next() {
            let others: String =
                models.map(|other| format!("\n{} is not shown", other.display())).collect();
            let lots = Lots(vec![MemoryFiles::from_iter(added)]);
            let (stage, report) = open(&path, &lots)?;
            (self.path, self.lots, self.stage) = (path, lots, Some(stage));
            return Ok((true, report + &others));
        }
        let folder = self.path.parent().ok_or("none of those is an .obj file")?;
        let paths: Vec<_> = added.keys().map(|path| path.display().to_string()).collect();
        let moved = added.into_iter().map(|(path, contents)| (folder.join(path), contents));
        self.lots.0.insert(0, moved.collect());
        let (stage, report) = open(&self.path, &self.lots)?;
        self.stage = Some(stage);
        Ok((false, format!("No .obj file, so taken as side files: {}\n{report}", paths.join(", "))))
    }
}

/// macOS puts a hidden `._name.obj` beside each file on some disks and in archives.
fn is_model(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.ends_with(".obj") && !name.starts_with("._")
}

fn open(path: &Path, files: &Lots) -> Result<(Stage, String), Box<dyn Error>> {
    let model = Model::from_bytes(path, &files.read(path)?, files)?;
    let warnings: String = model.warnings.iter().map(|own| format!("\nwarning: {own}")).collect();
    let stage = Stage::new(model)?;
    let report = format!("{}: {} triangles{warnings}", path.display(), stage.triangle_count());
    Ok((stage, report))
}

/// The files of each drop, the latest first.
#[derive(Default)]
struct Lots(Vec<MemoryFiles>);

impl SideFiles for Lots {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        self.0.iter().find_map(|lot| lot.read(path).ok()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        self.0.iter().flat_map(|lot| lot.list(folder)).collect()
    }
}
