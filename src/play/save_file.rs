//! The file that a game is kept in. At every moment it holds a whole game.

use std::io;
use std::path::Path;

use thiserror::Error;

use super::state::{GameState, VERSION};
use crate::files::{self, HeldFile, file_name};
use crate::notation::pgn::{Problem, Reader, Record};
use crate::notation::{Notation, excerpt};

/// Why a game could not be resumed or saved. It names the file.
#[derive(Debug, Error)]
#[error("{file}: {cause}")]
pub struct SaveError {
    file: String,
    cause: Cause,
}

#[derive(Debug, Error)]
pub(super) enum Cause {
    #[error(transparent)]
    System(#[from] io::Error),
    #[error(transparent)]
    Unreadable(#[from] Box<Problem>),
    #[error("the file exists; add --resume to continue its game, or name another")]
    Exists,
    #[error("another Ferz is playing this game")]
    Busy,
    /// Saving would make a guess of the reader's final.
    #[error("{0}. Ferz did not write this file, and leaves it as it is; --save names a new one for the game")]
    Doubtful(Box<Problem>),
    #[error("the file holds no game")]
    NoGame,
    #[error("the file holds more than one game")]
    SeveralGames,
    /// Resuming rewrites the file, which would lose whatever a later version's tags mean.
    #[error("a game of version {0}, and this Ferz reads version {VERSION}")]
    Version(String),
    #[error("the game could not be saved, and is printed above")]
    NotSaved,
}

pub(super) struct SaveFile {
    file: HeldFile,
    pub(super) name: String,
}

impl SaveFile {
    /// Takes a file that is new or empty. A new one appears only with a whole game in it.
    pub(super) fn create(path: &Path) -> Result<Self, SaveError> {
        let taken = Self::open(path)?;
        if taken.file.is_empty() { Ok(taken) } else { Err(taken.error(Cause::Exists)) }
    }

    pub(super) fn open(path: &Path) -> Result<Self, SaveError> {
        let name = file_name(path);
        match HeldFile::open(path) {
            Ok(file) => Ok(Self { file, name }),
            Err(error) if files::is_busy(&error) => Err(SaveError { file: name, cause: Cause::Busy }),
            Err(error) => Err(SaveError { file: name, cause: error.into() }),
        }
    }

    pub(super) fn is_at(&self, path: &Path) -> bool {
        self.file.is_at(path)
    }

    /// The file's one game, and what is doubtful in it.
    pub(super) fn read(&self) -> Result<(Record, Vec<Problem>), Cause> {
        let mut reader = Reader::new(self.file.reader()?);
        let record = reader.next().ok_or(Cause::NoGame)?.map_err(Box::new)?;
        if let Some(version) = GameState::unknown_version(&record) {
            return Err(Cause::Version(excerpt(version)));
        }
        let warnings = reader.warnings().to_vec();
        if reader.next().is_some() { Err(Cause::SeveralGames) } else { Ok((record, warnings)) }
    }

    pub(super) fn write(&mut self, record: &Record) -> io::Result<()> {
        self.file.replace(record.to_text(Notation::San).map_err(io::Error::other)?.as_bytes())
    }

    pub(super) fn error(&self, cause: impl Into<Cause>) -> SaveError {
        SaveError { file: self.name.clone(), cause: cause.into() }
    }
}
