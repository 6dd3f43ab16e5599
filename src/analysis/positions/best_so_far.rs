//! The result of an endless search, kept on disk as it improves.

use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::{Json, Table, Task};
use crate::analysis::job::{Format, JobError};
use crate::files::{self, HeldFile, file_name};
use crate::search::{Bound, Event, Report};

/// A file that always holds one whole result.
pub(crate) struct BestSoFar {
    name: String,
    file: Mutex<HeldFile>,
    format: Box<dyn Format<Task, Report> + Sync>,
    /// As a job records them.
    limits: String,
}

impl BestSoFar {
    /// Whether `path` can be replaced, as a pipe or a device cannot.
    pub(crate) fn suits(path: &Path) -> bool {
        files::refuse_special(path).is_ok()
    }

    pub(crate) fn create(path: &Path, is_json: bool, table: Table, limits: &str) -> Result<Self, JobError> {
        let file = HeldFile::open(path).and_then(|file| match file.is_empty() {
            true => file.check_replaceable().map(|()| file),
            false => Err(io::Error::other("it is not empty; name another file, or remove it")),
        });
        let file = file.map_err(|error| JobError::Open(file_name(path), error))?;
        let format: Box<dyn Format<Task, Report> + Sync> =
            if is_json { Box::new(Json) } else { Box::new(table) };
        Ok(Self { name: file_name(path), file: Mutex::new(file), format, limits: limits.to_owned() })
    }

    /// Keeps each finished depth.
    pub(crate) fn observe(&self, task: &Task, event: Event) -> io::Result<()> {
        match event {
            Event::Progress(report) if report.lines.iter().all(|line| line.bound == Bound::Exact) => {
                self.write(task, report)
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn finish(&self, task: &Task, report: &Report) -> Result<(), JobError> {
        self.write(task, report).map_err(|error| JobError::Write(self.name.clone(), error))
    }

    fn write(&self, task: &Task, report: &Report) -> io::Result<()> {
        let text = self.format.text_with_limits(task, report, &self.limits);
        self.file.lock().unwrap_or_else(PoisonError::into_inner).replace(text.as_bytes())
    }
}
