//! Whose a file is. Ferz replaces only what it can tell is its own, and never its input.

use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::Path;

use same_file::Handle;
use thiserror::Error;

use super::file_name;

/// A larger file is not read to see whose it is, but left alone.
const MAX_OWN_BYTES: u64 = 256 << 20;

/// Why a file, given by its name, is left alone.
#[derive(Debug, Error)]
pub(crate) enum OverwriteError {
    #[error("{0} is the input; name another file")]
    Input(String),
    #[error("{0} is also the standard output; name another file")]
    StandardOutput(String),
    #[error("the standard output is the input; send the results to another file")]
    OutputIntoInput,
    #[error("{0}: it holds something that Ferz did not write; name another file, or remove it")]
    Foreign(String),
    #[error("{0}: it is larger than the {limit} MiB that Ferz writes over; name another file, or remove it", limit = MAX_OWN_BYTES >> 20)]
    TooLarge(String),
    #[error("{0}: {1}")]
    System(String, io::Error),
}

/// Decides whether a command that reads `inputs` may write to `path`, and touches nothing.
///
/// A file that is not empty must pass `is_own`, which sees all of it, and [`refuse_input`].
pub(crate) fn may_write(
    path: &Path,
    inputs: &[impl AsRef<OsStr>],
    is_own: impl FnOnce(&[u8]) -> bool,
) -> Result<(), OverwriteError> {
    refuse_input(path, inputs)?;
    let length = path.metadata().ok().filter(|file| file.is_file()).map_or(0, |file| file.len());
    if length > MAX_OWN_BYTES {
        return Err(OverwriteError::TooLarge(file_name(path)));
    }
    let read = || fs::read(path).map_err(|error| OverwriteError::System(file_name(path), error));
    if length == 0 || is_own(&read()?) { Ok(()) } else { Err(OverwriteError::Foreign(file_name(path))) }
}

/// A file that is written may be neither an input nor the standard output, under any name.
pub(crate) fn refuse_input(path: &Path, inputs: &[impl AsRef<OsStr>]) -> Result<(), OverwriteError> {
    let Some(target) = plain_file(path) else { return Ok(()) };
    if inputs.iter().any(|input| input_file(input.as_ref()).as_ref() == Some(&target)) {
        return Err(OverwriteError::Input(file_name(path)));
    }
    if !names_a_stream(path) && Handle::stdout().is_ok_and(|out| out == target) {
        return Err(OverwriteError::StandardOutput(file_name(path)));
    }
    Ok(())
}

/// Whether `path` asks on purpose for a stream that the program was given.
pub(super) fn names_a_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| path.starts_with(name))
}

/// The same rule for a shell's `>>`, after which a command would read its own results.
pub(crate) fn refuse_output_into(input: &OsStr) -> Result<(), OverwriteError> {
    match (input_file(input), Handle::stdout()) {
        (Some(file), Ok(out)) if file == out => Err(OverwriteError::OutputIntoInput),
        _ => Ok(()),
    }
}

fn input_file(input: &OsStr) -> Option<Handle> {
    let is_plain = |handle: &Handle| handle.as_file().metadata().is_ok_and(|file| file.is_file());
    if input == "-" { Handle::stdin().ok().filter(is_plain) } else { plain_file(Path::new(input)) }
}

fn plain_file(path: &Path) -> Option<Handle> {
    // Opening a named pipe to compare it could wait for ever.
    path.is_file().then(|| Handle::from_path(path).ok())?
}
