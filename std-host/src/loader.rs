//! Loading several files as the parts of one job.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashSet;

use crate::files::{Disk, check_size, destination};
use crate::mtl::Pictures;
use crate::picture::PixelBudget;
use crate::{Cause, FileError, Model, Picture, SideFiles, limits, obj};

/// Loads models and pictures from the disk. All their pictures together are held to
/// [`limits::TOTAL_PIXELS`], and it knows which files an output must not replace.
///
/// ```no_run
/// let mut loader = rastrum::Loader::new();
/// let model = loader.model("teapot.obj")?;
/// loader.check_output("teapot.png")?; // Fails if that is the teapot's texture.
/// # Ok::<(), rastrum::FileError>(())
/// ```
#[derive(Default)]
pub struct Loader {
    inputs: Inputs,
    budget: PixelBudget,
}

/// A model without the pixels of its pictures.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// Its [`pictures`](Model::pictures) are empty.
    pub model: Model,
    /// The width and height of each picture that its maps name.
    pub picture_sizes: Vec<[u32; 2]>,
}

impl Loader {
    /// One that has read nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Does what [`Model::load`] does.
    pub fn model(&mut self, path: impl AsRef<Path>) -> Result<Model, FileError> {
        let path = path.as_ref();
        load_model(path, self.inputs.open_model(path)?, &self.inputs, &mut self.budget)
    }

    /// Does what [`Picture::load`] does.
    pub fn picture(&mut self, path: impl AsRef<Path>) -> Result<Picture, FileError> {
        let path = path.as_ref();
        let bytes = self.inputs.read(path).map_err(|error| FileError::new(path, error))?;
        self.budget.decode(&bytes).map_err(|cause| FileError::new(path, cause))
    }

    /// Loads a model with only the sizes of its pictures, so damage past a picture's header goes
    /// unnoticed. Bump and displacement maps are decoded for a moment, to tell if they hold normals.
    pub fn survey(&mut self, path: impl AsRef<Path>) -> Result<Survey, FileError> {
        let (path, mut pictures) = (path.as_ref(), Pictures::new(&self.inputs, None));
        let model = obj::load(path, self.inputs.open_model(path)?, &mut pictures)?;
        Ok(Survey { model, picture_sizes: pictures.sizes() })
    }

    /// Fails if writing to `path` would replace a file that has been read, under any of its names,
    /// or plainly cannot work.
    pub fn check_output(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        let path = path.as_ref();
        let replaced = destination(path).map_err(|error| FileError::new(path, error))?;
        if self.inputs.paths().contains(&replaced) {
            return Err(FileError::new(path, Cause::OutputIsInput));
        }
        Ok(())
    }
}

impl From<Model> for Survey {
    fn from(mut model: Model) -> Self {
        let pictures = model.pictures.drain(..);
        let picture_sizes = pictures.map(|picture| [picture.width(), picture.height()]).collect();
        Self { model, picture_sizes }
    }
}

pub(crate) fn load_model(
    path: &Path,
    text: impl Read,
    files: &dyn SideFiles,
    budget: &mut PixelBudget,
) -> Result<Model, FileError> {
    let mut pictures = Pictures::new(files, Some(budget));
    let model = obj::load(path, text, &mut pictures)?;
    Ok(Model { pictures: pictures.into_decoded(), ..model })
}

/// The disk, and the canonical path of each file that has been asked of it.
#[derive(Default)]
struct Inputs(Mutex<HashSet<PathBuf>>);

impl Inputs {
    fn paths(&self) -> MutexGuard<'_, HashSet<PathBuf>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, path: &Path) {
        self.paths().extend(fs::canonicalize(path));
    }

    fn open_model(&self, path: &Path) -> Result<File, FileError> {
        self.note(path);
        let file = File::open(path).map_err(|error| FileError::new(path, error))?;
        let size = file.metadata().map_err(|error| FileError::new(path, error))?.len();
        check_size(size, limits::MODEL_BYTES).map_err(|cause| FileError::new(path, cause))?;
        Ok(file)
    }
}

impl SideFiles for Inputs {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        self.note(path);
        Disk.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        Disk.list(folder)
    }
}
