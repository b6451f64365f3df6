//! Finds a side file from a name that was written on someone else's machine.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use bstr::ByteSlice;
use foldhash::{HashMap, HashSet};

use super::source::tidy;
use super::{FileError, SideFiles};

/// No system opens a longer path.
const LONGEST_NAME: usize = 4096;

/// How many of a path's last components may have travelled with the model.
const LONGEST_TAIL: usize = 4;

/// The outcome of a search that came upon something.
pub(crate) enum Found<'a> {
    /// A file not seen before, with its contents.
    New(PathBuf, Cow<'a, [u8]>),
    /// A file that an earlier search gave, under the path that it had then.
    Again(PathBuf),
}

/// Searches a source, and reads each of its files at most once.
pub(crate) struct Finder<'a> {
    files: &'a dyn SideFiles,
    seen: HashSet<PathBuf>,
    /// Each listed folder's names, by their lower case.
    folders: HashMap<PathBuf, HashMap<String, OsString>>,
}

impl<'a> Finder<'a> {
    pub fn new(files: &'a dyn SideFiles) -> Self {
        Self { files, seen: HashSet::default(), folders: HashMap::default() }
    }

    /// Looks in each folder for `name`, then for ever shorter tails of it down to the bare file
    /// name; each as written and then in any letter case. Either slash separates folders, but a
    /// backslash before a blank escapes it.
    ///
    /// The error is that of something which is there but cannot be read, if nothing else fits.
    pub fn find(&mut self, name: &[u8], folders: &[&Path]) -> Result<Option<Found<'a>>, FileError> {
        if name.len() > LONGEST_NAME {
            return Ok(None);
        }
        let name = name.replace("\\ ", " ").replace("\\", "/");
        let tails = name.rfind_iter("/").take(LONGEST_TAIL).map(|slash| &name[slash + 1..]);
        let mut names: Vec<_> = tails.chain([&name[..]]).filter(|name| !name.is_empty()).collect();
        names.reverse();

        let mut outcome = Ok(None);
        for name in names.iter().map(|name| name.to_path_lossy()) {
            for folder in folders {
                let found = match self.read(&folder.join(&name)) {
                    Ok(None) => self.respell(folder, &name).map_or(Ok(None), |p| self.read(&p)),
                    found => found,
                };
                match found {
                    Ok(Some(_)) => return found,
                    Err(_) => outcome = outcome.and(found),
                    Ok(None) => {}
                }
            }
        }
        outcome
    }

    fn read(&mut self, path: &Path) -> Result<Option<Found<'a>>, FileError> {
        use ErrorKind::{InvalidFilename, NotADirectory, NotFound};
        let tidy = tidy(path);
        if self.seen.contains(&tidy) {
            return Ok(Some(Found::Again(tidy)));
        }
        match self.files.read(path) {
            Ok(bytes) => {
                self.seen.insert(tidy.clone());
                Ok(Some(Found::New(tidy, bytes)))
            }
            Err(error) if matches!(error.kind(), NotFound | NotADirectory | InvalidFilename) => {
                Ok(None)
            }
            Err(error) => Err(FileError::new(path, error)),
        }
    }

    /// The path of `name` in the letter case that the source has it in.
    fn respell(&mut self, folder: &Path, name: &Path) -> Option<PathBuf> {
        let lower = |name: &OsStr| name.to_string_lossy().to_lowercase();
        name.components().try_fold(folder.to_owned(), |path, component| {
            let Component::Normal(name) = component else {
                return Some(path.join(component));
            };
            let names = self.folders.entry(tidy(&path)).or_insert_with(|| {
                let mut names = self.files.list(&path);
                names.sort(); // So that the choice between twins is the same everywhere.
                names.into_iter().map(|name| (lower(&name), name)).collect()
            });
            Some(path.join(names.get(&lower(name))?))
        })
    }
}
