//! Why a job stops.

use std::io;

use thiserror::Error;

/// Why a job could not use a destination, whose name each variant holds.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum JobError {
    /// It could not be opened, or read back.
    #[error("{0}: {1}")]
    Open(String, io::Error),
    /// A result could not be written.
    #[error("{0}: {1}")]
    Write(String, io::Error),
    /// Another job has it open.
    #[error("{0}: other results are being written to it")]
    Busy(String),
    /// It holds something, and was neither to be replaced nor continued.
    #[error("{0}: it is not empty")]
    NotEmpty(String),
    /// What it holds is not the start of this job's results.
    #[error("{0}: cannot resume, as it holds {1}")]
    Foreign(String, &'static str),
    /// It was made with the first search limits, and the job has the second.
    #[error("{0}: cannot resume, as it was made with other search limits: {1}, not {2}")]
    OtherLimits(String, String, String),
}
