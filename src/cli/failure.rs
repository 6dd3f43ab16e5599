//! How a command fails, and the exit status that says so.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use super::messages::advised;
use super::terminal::printable;
use crate::analysis::input::InputError;
use crate::analysis::job::JobError;
use crate::analysis::setup::SetupError;
use crate::files::{OverwriteError, file_name};
use crate::play::SaveError;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The flags do not go together.
    Usage(String),
    /// Bad input stopped the command.
    Input(String),
    /// Some input was bad, and the user has been told which.
    Reported,
    /// The results could not be written.
    Output(io::Error),
}

impl Failure {
    pub(super) fn of_file(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("{}: {cause}", file_name(path)))
    }

    pub(crate) fn report(self) -> ExitCode {
        let status = if matches!(self, Self::Usage(_)) { 2 } else { 1 };
        let message = match self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Output(error) => format!("cannot write the output: {error}"),
            Self::Reported => return ExitCode::FAILURE,
            Self::Input(message) | Self::Usage(message) => message,
        };
        let _ = writeln!(io::stderr(), "error: {}", printable(&message));
        ExitCode::from(status)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<JobError> for Failure {
    fn from(error: JobError) -> Self {
        match &error {
            JobError::Write(_, cause) => Self::Output(io::Error::new(cause.kind(), error)),
            JobError::NotEmpty(_) => {
                Self::Input(format!("{error}; add --resume to continue it, or remove it"))
            }
            JobError::Foreign(..) => {
                Self::Input(format!("{error}; give the same input, --shard and format as before"))
            }
            _ => Self::Input(error.to_string()),
        }
    }
}

impl From<OverwriteError> for Failure {
    fn from(error: OverwriteError) -> Self {
        match error {
            OverwriteError::Foreign(_) | OverwriteError::TooLarge(_) | OverwriteError::System(..) => {
                Self::Input(error.to_string())
            }
            _ => Self::Usage(error.to_string()),
        }
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        match error {
            InputError::Overwrite(error) => error.into(),
            InputError::Reported => Self::Reported,
            InputError::NoGames(_) => Self::Input(format!("{error}; try ferz analyse")),
            _ => Self::Input(advised(&error)),
        }
    }
}

impl From<SetupError> for Failure {
    fn from(error: SetupError) -> Self {
        match error {
            SetupError::Overwrite(error) => error.into(),
            SetupError::Jobs(_) => Self::Input(format!("--jobs: {error}")),
            SetupError::Threads(_) => Self::Input(format!("--threads: {error}")),
            SetupError::Hash(_) => Self::Input(format!("--hash: {error}")),
            SetupError::NoTablebases => Self::Input(format!("--syzygy: {error}")),
            SetupError::HashFile(_) => Self::Input(format!("{error}; name another file, or remove it")),
        }
    }
}

impl From<SaveError> for Failure {
    fn from(error: SaveError) -> Self {
        Self::Input(match error {
            _ if error.is_occupied() => {
                format!("{error}; add --resume to continue its game, or name another")
            }
            _ if error.needs_new_file() => format!("{error}; --save names a new one for the game"),
            _ => error.to_string(),
        })
    }
}
