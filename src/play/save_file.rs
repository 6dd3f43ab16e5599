//! The file that a game is kept in. At every moment it holds a whole game.

use std::path::Path;
use std::{io, iter};

use thiserror::Error;

use super::state::{GameState, VERSION};
use crate::files::{self, GameFile, HeldFile, Own, RewriteError, file_name};
use crate::notation::pgn::{Problem, Reader, Record};
use crate::notation::{Notation, excerpt};

/// Why a game could not be resumed or saved. It names the file.
#[derive(Debug, Error)]
#[error("{file}: {cause}")]
pub struct SaveError {
    file: String,
    cause: Cause,
}

impl SaveError {
    /// Whether a new game was refused because the file holds something.
    #[cfg(feature = "cli")]
    pub(crate) fn is_occupied(&self) -> bool {
        matches!(self.cause, Cause::Exists)
    }

    /// Whether the game could go on in a new file.
    #[cfg(feature = "cli")]
    pub(crate) fn needs_new_file(&self) -> bool {
        matches!(self.cause, Cause::Doubtful(_) | Cause::Rewrite(RewriteError::Loss(_)))
    }
}

#[derive(Debug, Error)]
pub(super) enum Cause {
    #[error(transparent)]
    System(#[from] io::Error),
    #[error(transparent)]
    Rewrite(#[from] RewriteError),
    #[error(transparent)]
    Unreadable(#[from] Box<Problem>),
    #[error("the file exists")]
    Exists,
    #[error("another Ferz is playing this game")]
    Busy,
    /// Saving would make a guess of the reader's final.
    #[error("{0}. Ferz did not write this file, and leaves it as it is")]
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

/// A file that has been taken, and not yet written to.
pub(super) struct TakenFile {
    file: HeldFile,
    name: String,
}

pub(super) struct SaveFile {
    /// `None` if the game in it had ended, and so is left as it is.
    file: Option<GameFile>,
    pub(super) name: String,
}

impl TakenFile {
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

    /// Saves the game for the first time, unless it had ended.
    pub(super) fn keep(self, state: &GameState) -> Result<SaveFile, SaveError> {
        let Self { file, name } = self;
        let mut kept = SaveFile { file: None, name };
        if state.earlier_result().is_none() {
            let own = Own { is_tag: GameState::is_own_tag, users_part: |text| text.into() };
            // The moves are proved once. From then on the player may take them back.
            let text = text_of(&state.record());
            let file = GameFile::new(file, own).and_then(|mut file| file.replace(text).map(|()| file));
            kept.file = Some(file.map_err(|error| kept.error(error))?.allowing_take_backs());
        }
        Ok(kept)
    }

    pub(super) fn error(&self, cause: impl Into<Cause>) -> SaveError {
        SaveError { file: self.name.clone(), cause: cause.into() }
    }
}

impl SaveFile {
    pub(super) fn write(&mut self, record: &Record) -> Result<(), RewriteError> {
        self.file.as_mut().map_or(Ok(()), |file| file.replace(text_of(record)))
    }

    pub(super) fn error(&self, cause: impl Into<Cause>) -> SaveError {
        SaveError { file: self.name.clone(), cause: cause.into() }
    }
}

fn text_of(record: &Record) -> impl Iterator<Item = String> + use<> {
    iter::once(record.to_text(Notation::San).expect("the arbiter admits only legal moves"))
}
