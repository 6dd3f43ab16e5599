//! The flags of a job that may take days: `--output`, `--resume` and `--shard`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::Failure;
use super::messages::warn;
use super::progress::Bar;
use crate::analysis::job::{Destination, Existing, Format, Shard};
use crate::files::file_name;

#[derive(clap::Args)]
#[command(next_help_heading = "Long jobs")]
pub(super) struct JobFlags {
    /// Write each result to this new file as soon as it is finished
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Continue the file of --output where an earlier run stopped
    #[arg(long, requires = "output")]
    pub(super) resume: bool,
    /// Take only every Nth item, starting with the Kth
    #[arg(long, value_name = "K/N", default_value = "1/1", hide_default_value = true)]
    pub(super) shard: Shard,
}

impl JobFlags {
    pub(super) fn output(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    /// Where the results of `sources` go: the file of `--output`, or standard output.
    pub(super) fn destination<T, R>(
        &self,
        sources: &[OsString],
        bar: &Bar,
        format: impl Format<T, R> + 'static,
    ) -> Result<Destination<T, R>, Failure> {
        match self.output() {
            Some(path) if self.resume => file_destination(path, sources, Existing::Continue, format),
            Some(path) => file_destination(path, sources, Existing::Refuse, format),
            None if self.resume => Err(Failure::Usage("--resume needs a file to continue".to_owned())),
            None => Ok(Destination::stream("standard output", bar.output(), format)?),
        }
    }
}

/// Opens `path` for the results of `sources`.
pub(super) fn file_destination<T, R>(
    path: &Path,
    sources: &[OsString],
    existing: Existing,
    format: impl Format<T, R> + 'static,
) -> Result<Destination<T, R>, Failure> {
    let existing = existing.permitted(path, sources, &format, |doubt| warn(&file_name(path), doubt))?;
    Ok(Destination::file(path, existing, format)?)
}
