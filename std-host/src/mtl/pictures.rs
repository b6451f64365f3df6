//! The pictures that a model's maps name. Each file is read once.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::{Name, bump};
use crate::files::{Finder, Found, excerpt};
use crate::picture::{PixelBudget, size_in};
use crate::{Cause, FileError, Picture, SideFiles};

pub(crate) struct Pictures<'a> {
    pub(super) files: &'a dyn SideFiles,
    finder: Finder<'a>,
    /// Without one, only sizes are read.
    budget: Option<&'a mut PixelBudget>,
    entries: Vec<Entry>,
    /// Where each file that is not broken is in `entries`.
    indices: HashMap<PathBuf, usize>,
}

struct Entry {
    path: PathBuf,
    size: [u32; 2],
    picture: Option<Picture>,
    /// Known once a bump or displacement map has named it.
    holds_normals: Option<bool>,
}

impl<'a> Pictures<'a> {
    pub fn new(files: &'a dyn SideFiles, budget: Option<&'a mut PixelBudget>) -> Self {
        let (entries, indices) = Default::default();
        Self { files, finder: Finder::new(files), budget, entries, indices }
    }

    pub fn sizes(&self) -> Vec<[u32; 2]> {
        self.entries.iter().map(|entry| entry.size).collect()
    }

    pub fn into_decoded(self) -> Vec<Picture> {
        self.entries.into_iter().filter_map(|entry| entry.picture).collect()
    }

    /// The index of the picture that `library` names; `None` for one that has been reported as
    /// broken.
    pub(super) fn find(
        &mut self,
        name: &Name,
        library: &Path,
        folders: &[&Path],
    ) -> Result<Option<usize>, FileError> {
        match self.finder.find(&name.bytes, folders)? {
            None => {
                Err(FileError::at(library, name.line, Cause::MissingFile(excerpt(&name.bytes))))
            }
            Some(Found::Again(path)) => Ok(self.indices.get(&path).copied()),
            Some(Found::New(path, bytes)) => {
                let fail = |cause| FileError::new(&path, cause);
                let size = size_in(&bytes).map_err(fail)?;
                let picture = self.budget.as_mut().map(|budget| budget.decode(&bytes));
                let (picture, index) = (picture.transpose().map_err(fail)?, self.entries.len());
                self.indices.insert(path.clone(), index);
                self.entries.push(Entry { path, size, picture, holds_normals: None });
                Ok(Some(index))
            }
        }
    }

    pub(super) fn holds_normals(&mut self, index: usize) -> Result<bool, FileError> {
        let Entry { path, picture, holds_normals, .. } = &mut self.entries[index];
        let verdict = match (*holds_normals, picture) {
            (Some(verdict), _) => verdict,
            (None, Some(picture)) => bump::holds_normals(picture),
            (None, None) => {
                let bytes = self.files.read(path).map_err(|error| FileError::new(path, error))?;
                bump::holds_normals(&Picture::from_bytes(path, &bytes)?)
            }
        };
        Ok(*holds_normals.insert(verdict))
    }
}

/// Whether a fault is in the job as a whole, and not in one picture. To go on without that picture
/// would make the result depend on the order of the maps, or on the machine.
pub(super) fn ends_the_load(error: &FileError) -> bool {
    matches!(error.cause, Cause::Io(ErrorKind::OutOfMemory, _)) || error.cause == PixelBudget::SPENT
}
