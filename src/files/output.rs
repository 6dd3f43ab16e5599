//! A file that a command makes afresh from its input, such as a page, a book or a study.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::ownership::names_a_stream;
use super::{HeldFile, OverwriteError, file_name, may_write, refuse_special};

/// It is claimed before the work, so that a refusal comes at once, and held until it is written.
pub(crate) struct Output {
    path: PathBuf,
    /// `None` for a pipe or a device.
    file: Option<HeldFile>,
}

impl Output {
    /// Takes `path` for a command that reads `inputs`, if [`may_write`] allows it and no other run holds it.
    pub(crate) fn claim(
        path: &Path,
        inputs: &[impl AsRef<OsStr>],
        is_own: impl FnOnce(&[u8]) -> bool,
    ) -> Result<Self, OverwriteError> {
        let failed = |error| OverwriteError::System(file_name(path), error);
        let is_stream = names_a_stream(path) || refuse_special(path).is_err() && !path.is_dir();
        let file = (!is_stream).then(|| HeldFile::open(path)).transpose().map_err(failed)?;
        may_write(path, inputs, is_own)?;
        file.iter().try_for_each(HeldFile::check_replaceable).map_err(failed)?;
        Ok(Self { path: path.to_owned(), file })
    }

    pub(crate) fn write(self, contents: impl AsRef<[u8]>) -> Result<(), OverwriteError> {
        let written = match self.file {
            Some(mut file) => file.replace(contents.as_ref()),
            None => fs::write(&self.path, contents),
        };
        written.map_err(|error| OverwriteError::System(file_name(&self.path), error))
    }
}
