//! Writing a command's files: all of them whole, or none.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use rastrum::{Draft, Loader};

use crate::interrupt;

/// Whether a path stands for the standard output.
pub fn is_stdout(path: &Path) -> bool {
    path == "-"
}

/// Fails if `path` cannot be written, or is one of the files that `loader` has read.
pub fn check(loader: &Loader, path: &Path) -> Result<()> {
    if is_stdout(path) {
        ensure!(
            !io::stdout().is_terminal(),
            "a picture cannot go to a terminal; pipe or redirect it"
        );
        return Ok(());
    }
    Ok(loader.check_output(path)?)
}

/// Files that are written, and wait to be put in their places. They are removed if this is dropped.
#[derive(Default)]
pub struct Drafts(Vec<Draft>);

impl Drafts {
    /// The standard output gets its bytes at once.
    pub fn write(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        if is_stdout(path) {
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
            let outcome = write(&mut out).and_then(|()| out.flush());
            return outcome.map_err(|error| anyhow!("the standard output: {error}"));
        }
        if self.0.is_empty() {
            interrupt::defer()?;
        }
        self.0.push(Draft::write(path, |out| write(&mut Interruptible(out)))?);
        Ok(())
    }

    pub fn commit(self) -> Result<()> {
        interrupt::check()?;
        Ok(self.0.into_iter().try_for_each(Draft::commit)?)
    }
}

/// Writes one file.
pub fn write(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut drafts = Drafts::default();
    drafts.write(path, write)?;
    drafts.commit()
}

struct Interruptible<'a>(&'a mut dyn Write);

impl Write for Interruptible<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        interrupt::check()?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
