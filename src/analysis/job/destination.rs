//! Where results go: a stream, or a file that may hold some of them already.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use super::earlier::{Earlier, Found};
use super::{Format, JobError};
use crate::files::{self, GrowingFile, OverwriteError, file_name, may_write, refuse_input};
use crate::notation::excerpt;

const NOT_THIS_JOBS: &str = "something other than this job's results";

/// What to do with a file that is not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Existing {
    /// Fail, and leave it as it is.
    Refuse,
    /// Write over it, once there is a result.
    Replace,
    /// Keep the results that it holds, and add the others.
    Continue,
}

impl Existing {
    /// What may be done with `path`, for the results of `sources`, where this is what was asked for.
    pub(crate) fn permitted<T, R>(
        mut self,
        path: &Path,
        sources: &[OsString],
        format: &impl Format<T, R>,
        warn: impl FnOnce(&str),
    ) -> Result<Self, OverwriteError> {
        // Such a destination keeps what it finds.
        if self != Self::Replace && format.head().is_empty() {
            return refuse_input(path, sources).map(|()| self);
        }
        may_write(path, sources, |start| {
            // A page of another release has another viewer, so it is made anew.
            let has_other_head =
                start.iter().zip(format.head().as_bytes()).any(|(own, wanted)| own != wanted);
            if self == Self::Continue && has_other_head && format.is_replaceable(start) {
                self = Self::Replace;
                warn("it is a page of another release or language, so its games are reviewed again");
            }
            // Otherwise the destination keeps what it finds.
            self != Self::Replace || format.is_replaceable(start)
        })?;
        Ok(self)
    }
}

/// Where the results `R` of tasks `T` go, and in what format.
pub struct Destination<T, R> {
    pub(super) name: String,
    format: Box<dyn Format<T, R>>,
    out: Out,
    /// The part of the file that is still to be matched with tasks.
    earlier: Option<Earlier>,
    /// What an earlier run wrote for the task in hand.
    held: Option<String>,
    /// Where the file's end starts, if that is to give way. It waits for the first new result, so that a job
    /// that is refused or fails has changed nothing.
    stale_end: Option<u64>,
    is_head_due: bool,
    pub(super) limits: Option<String>,
    /// Whether a held result comes from a release that did not record its limits.
    pub(super) has_unknown_limits: bool,
}

enum Out {
    Stream(Box<dyn Write>),
    File(GrowingFile),
}

impl<T, R> Destination<T, R> {
    /// Writes to a stream, which errors call by `name`.
    pub fn stream(
        name: &str,
        out: impl Write + 'static,
        format: impl Format<T, R> + 'static,
    ) -> Result<Self, JobError> {
        let mut destination = Self::new(name.to_owned(), Out::Stream(Box::new(out)), Box::new(format));
        destination.write("").map(|()| destination)
    }

    /// Writes to a file, which is locked against other jobs.
    pub fn file(
        path: &Path,
        existing: Existing,
        format: impl Format<T, R> + 'static,
    ) -> Result<Self, JobError> {
        let failed = |error| match files::is_busy(&error) {
            true => JobError::Busy(file_name(path)),
            false => JobError::Open(file_name(path), error),
        };
        let file = GrowingFile::open(path, existing == Existing::Continue).map_err(failed)?;
        let earlier = (!file.was_empty()).then(|| file.reader()).transpose().map_err(failed)?;
        let mut destination = Self::new(file_name(path), Out::File(file), Box::new(format));
        match (earlier, existing) {
            (None, _) => destination.write("")?,
            (Some(_), Existing::Refuse) => return Err(JobError::NotEmpty(destination.name)),
            (Some(_), Existing::Replace) => destination.stale_end = Some(0),
            (Some(earlier), Existing::Continue) => {
                destination.earlier = Some(Earlier::new(earlier));
                let head = destination.format.head();
                destination.is_head_due = !head.is_empty() && destination.recall(head, None)?.is_none();
            }
        }
        Ok(destination)
    }

    fn new(name: String, out: Out, format: Box<dyn Format<T, R>>) -> Self {
        let (earlier, held, stale_end, limits) = (None, None, None, None);
        Self {
            name,
            format,
            out,
            earlier,
            held,
            stale_end,
            is_head_due: true,
            limits,
            has_unknown_limits: false,
        }
    }

    /// Whether an earlier run wrote the result of `task`, which must be the next one.
    pub(super) fn holds(&mut self, task: &T) -> Result<bool, JobError> {
        if self.held.is_none() && self.has_earlier_results()? {
            let opening = self.format.opening(task);
            let Some(text) = self.recall(&opening, Some(task))? else { return Ok(false) };
            if let Some(objection) = self.format.objection(task, &text) {
                return Err(JobError::Foreign(self.name.clone(), objection));
            }
            self.check_limits(&text[opening.len()..])?;
            self.held = Some(text);
        }
        Ok(self.held.is_some())
    }

    /// Compares the job's limits with any that `text` starts with.
    fn check_limits(&mut self, text: &str) -> Result<(), JobError> {
        let Some((limits, [before, after])) = self.limits.as_ref().zip(self.format.around_limits()) else {
            return Ok(());
        };
        match text.strip_prefix(before).and_then(|rest| rest.split_once(after)) {
            Some((recorded, _)) if recorded != limits => {
                return Err(JobError::OtherLimits(self.name.clone(), excerpt(recorded), excerpt(limits)));
            }
            Some(_) => {}
            None => self.has_unknown_limits = true,
        }
        Ok(())
    }

    /// Moves on from a result that is held, and returns it.
    pub(super) fn pass(&mut self) -> Option<String> {
        self.held.take()
    }

    /// Writes the next result unless it is held, and returns its text.
    pub(super) fn put(&mut self, task: &T, result: &R) -> Result<String, JobError> {
        self.holds(task)?;
        if let Some(text) = self.pass() {
            return Ok(text);
        }
        let mut text = self.format.text(task, result);
        if let Some((limits, [before, after])) = self.limits.as_ref().zip(self.format.around_limits()) {
            text.insert_str(self.format.opening(task).len(), &[before, limits, after].concat());
        }
        self.write(&text).map(|()| text)
    }

    /// Fails if the file holds more results than there were tasks.
    pub(super) fn finish(mut self) -> Result<(), JobError> {
        if self.has_earlier_results()? { Err(self.foreign()) } else { self.write(&self.format.tail()) }
    }

    /// Once there are none left, any tail of the earlier run's is due to give way.
    fn has_earlier_results(&mut self) -> Result<bool, JobError> {
        let Some(earlier) = &mut self.earlier else { return Ok(false) };
        if earlier.is_exhausted(self.format.tail_opening()).map_err(|error| self.unreadable(error))? {
            self.stale_end = self.earlier.take().map(|earlier| earlier.sound_bytes());
        }
        Ok(self.earlier.is_some())
    }

    /// Reads back the result of `task`, or with none the head, which is all `opening`.
    fn recall(&mut self, opening: &str, task: Option<&T>) -> Result<Option<String>, JobError> {
        let Some(mut earlier) = self.earlier.take() else { return Ok(None) };
        let found = earlier.read(opening, |text| task.is_none() || self.format.is_whole(text));
        match found.map_err(|error| self.unreadable(error))? {
            Found::Whole(text) => {
                self.earlier = Some(earlier);
                return Ok(Some(text));
            }
            Found::End => {}
            Found::Part(part) if task.is_some_and(|task| self.format.is_cut_short(task, &part)) => {}
            Found::Part(_) | Found::Foreign => return Err(self.foreign()),
        }
        self.stale_end = Some(earlier.sound_bytes());
        Ok(None)
    }

    fn write(&mut self, text: &str) -> Result<(), JobError> {
        let head = if std::mem::take(&mut self.is_head_due) { self.format.head() } else { "" };
        let (cut, out): (_, &mut dyn Write) = match &mut self.out {
            Out::Stream(stream) => (Ok(()), stream),
            Out::File(file) => (self.stale_end.take().map_or(Ok(()), |bytes| file.cut(bytes)), file),
        };
        let written = cut.and_then(|()| out.write_all([head, text].concat().as_bytes()));
        written.and_then(|()| out.flush()).map_err(|error| JobError::Write(self.name.clone(), error))
    }

    fn unreadable(&self, error: io::Error) -> JobError {
        JobError::Open(self.name.clone(), error)
    }

    fn foreign(&self) -> JobError {
        JobError::Foreign(self.name.clone(), NOT_THIS_JOBS)
    }
}
