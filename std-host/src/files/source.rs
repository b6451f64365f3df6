//! Where a model's material libraries and maps come from: the disk, memory, or the caller.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use super::{Cause, limits};

/// A source of the material libraries and maps that a model names.
///
/// Paths begin with the folder of the model's own name. A file that is not found is asked for
/// under other likely paths.
#[doc(alias("resolver", "file system"))]
pub trait SideFiles {
    /// The contents of a file, or an error of the kind [`ErrorKind::NotFound`].
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>>;

    /// The names in a folder, among which to look for one written in another letter case.
    fn list(&self, _folder: &Path) -> Vec<OsString> {
        Vec::new()
    }
}

/// Side files held in memory, by path. The default holds none.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Vec<u8>>);

impl<P: AsRef<Path>, B: Into<Vec<u8>>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        Self(files.into_iter().map(|(path, bytes)| (tidy(path.as_ref()), bytes.into())).collect())
    }
}

impl SideFiles for MemoryFiles {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        self.0.get(&tidy(path)).map(Cow::from).ok_or(ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let folder = tidy(folder);
        let within = self.0.range(folder.clone()..);
        let below = within.map_while(|(path, _)| path.strip_prefix(&folder).ok());
        let names: BTreeSet<_> = below.filter_map(|path| path.iter().next()).collect();
        names.into_iter().map(OsString::from).collect()
    }
}

/// The file system.
pub(crate) struct Disk;

impl SideFiles for Disk {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        // Look before opening: to open a pipe is to wait for its writer.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(not_a_file());
        }
        check_size(metadata.len(), limits::SIDE_FILE_BYTES)
            .map_err(|cause| io::Error::new(ErrorKind::FileTooLarge, cause))?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(metadata.len() as usize)?;
        File::open(path)?.take(metadata.len()).read_to_end(&mut bytes)?;
        Ok(bytes.into())
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten();
        entries.flatten().map(|entry| entry.file_name()).collect()
    }
}

pub(super) fn not_a_file() -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, "a folder, a device or a pipe, not a file")
}

pub(crate) fn check_size(bytes: u64, limit: u64) -> Result<(), Cause> {
    if bytes > limit { Err(Cause::TooLarge { limit, unit: "bytes in a file" }) } else { Ok(()) }
}

pub(crate) fn is_lfs_pointer(bytes: &[u8]) -> bool {
    bytes.starts_with(b"version https://git-lfs.")
}

/// One spelling for a path: without `.`, and without `..` where it follows a folder's name.
pub(super) fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            _ => tidy.push(component),
        }
    }
    tidy
}
