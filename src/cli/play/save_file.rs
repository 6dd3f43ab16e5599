//! The file that a game is kept in. At every moment it holds a whole game.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::table::Table;
use crate::cli::Failure;
use crate::cli::messages::{file_name, warn};
use crate::notation::Notation;
use crate::notation::pgn::{Reader, Record};

pub(super) struct SaveFile {
    /// With links followed, so that saving replaces the file and not a link to it.
    path: PathBuf,
    pub(super) name: String,
}

impl SaveFile {
    /// Claims a file that is new or empty.
    pub(super) fn create(path: &Path) -> Result<Self, Failure> {
        match fs::metadata(path) {
            Ok(file) if file.is_file() && file.len() > 0 => Err(Failure::of_file(
                path,
                "the file exists; add --resume to continue its game, or name another",
            )),
            Ok(_) => Self::at(path),
            Err(_) => {
                File::create(path).map_err(|error| Failure::of_file(path, error)).and_then(|_| Self::at(path))
            }
        }
    }

    /// Reads the game in `source`, to be kept there or in `target`.
    pub(super) fn resume(source: &Path, target: Option<&Path>) -> Result<(Record, Self), Failure> {
        let own = Self::at(source)?;
        let mut reader = Reader::new(File::open(source).map_err(|error| Failure::of_file(source, error))?);
        let record = reader.next().ok_or_else(|| Failure::of_file(source, "the file holds no game"))?;
        let record = record.map_err(|problem| Failure::of_file(source, problem))?;
        Table::check_version(&record).map_err(|reason| Failure::of_file(source, reason))?;
        reader.warnings().iter().for_each(|warning| warn(&own.name, warning));
        if reader.next().is_some() {
            return Err(Failure::of_file(source, "the file holds more than one game"));
        }
        let elsewhere = target.filter(|target| !target.canonicalize().is_ok_and(|path| path == own.path));
        Ok((record, elsewhere.map_or(Ok(own), Self::create)?))
    }

    fn at(path: &Path) -> Result<Self, Failure> {
        let real = path.canonicalize().map_err(|error| Failure::of_file(path, error))?;
        if !real.is_file() {
            return Err(Failure::of_file(path, "this is not a plain file"));
        }
        Ok(Self { path: real, name: file_name(path) })
    }

    /// Writes beside the file and then takes its place, so that no interruption leaves half a game.
    pub(super) fn write(&self, record: &Record) -> io::Result<()> {
        let text = record.to_text(Notation::San).map_err(io::Error::other)?;
        let permissions = fs::metadata(&self.path).map(|file| file.permissions()).ok();
        if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        let draft = self.path.with_added_extension("ferz-draft");
        // A game that was killed while it saved has left its draft behind.
        let _ = fs::remove_file(&draft);
        let mut file = File::create_new(&draft)?;
        let written = permissions
            .map_or(Ok(()), |permissions| file.set_permissions(permissions))
            .and_then(|()| file.write_all(text.as_bytes()))
            .and_then(|()| file.sync_all());
        drop(file);
        written.and_then(|()| fs::rename(&draft, &self.path)).inspect_err(|_| drop(fs::remove_file(&draft)))
    }
}
