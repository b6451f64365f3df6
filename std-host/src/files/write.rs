//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::FileError;
use super::source::not_a_file;

/// Gives `path` the bytes that `write` produces. On any failure the path stays as it was.
///
/// A file that is replaced keeps its permissions, and a symbolic link keeps pointing to it.
pub fn write_whole(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    Draft::write(path, write)?.commit()
}

/// A whole file that waits beside its path, and is removed if it is dropped.
///
/// It is [`write_whole`] in two steps, for files that are to appear together or not at all.
#[must_use = "the file appears only on `commit`"]
#[doc(alias("atomic write", "temporary file"))]
pub struct Draft {
    file: TempPath,
    destination: PathBuf,
}

impl Draft {
    /// Stores the bytes that `write` produces, and leaves `path` as it is.
    pub fn write(
        path: impl AsRef<Path>,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self, FileError> {
        let path = path.as_ref();
        draft(path, write).map_err(|error| FileError::new(path, error))
    }

    /// Puts the file in its place.
    pub fn commit(self) -> Result<(), FileError> {
        let Self { file, destination } = self;
        file.persist(&destination).map_err(|failure| FileError::new(&destination, failure.error))
    }
}

fn draft(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Draft> {
    let path = destination(path)?;
    // `File::create_new` gives ordinary permissions, where `tempfile`'s own are private.
    let mut draft =
        tempfile::Builder::new().make_in(folder_of(&path), |draft| File::create_new(draft))?;
    if let Ok(old) = fs::metadata(&path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let mut out = BufWriter::with_capacity(1 << 16, draft.as_file_mut());
    write(&mut out)?;
    out.into_inner()?.sync_all()?;
    Ok(Draft { file: draft.into_temp_path(), destination: path })
}

/// The file that writing to `path` would make or replace, if it is plain that it could.
pub(crate) fn destination(path: &Path) -> io::Result<PathBuf> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(not_a_file()),
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"))
        }
        Ok(_) => fs::canonicalize(path),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        Err(_) if folder_of(path).is_dir() => Ok(path.to_owned()),
        Err(_) => Err(io::Error::new(ErrorKind::NotFound, "its folder does not exist")),
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
