//! Where results go: a stream, or a file that may hold some of them already.

#[cfg(feature = "cli")]
use std::ffi::OsString;
#[cfg(feature = "cli")]
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::earlier::{Earlier, Found};
use super::{Format, JobError, NOT_THIS_JOBS};
use crate::files::{self, GrowingFile, file_name};
#[cfg(feature = "cli")]
use crate::files::{OverwriteError, may_write, refuse_input};
use crate::notation::excerpt;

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

#[cfg(feature = "cli")]
impl Existing {
    /// What may be done with `path`, for the results of `sources`, where this is what was asked for.
    pub(crate) fn permitted<T, R>(
        mut self,
        path: &Path,
        sources: &[OsString],
        format: &impl Format<T, R>,
        warn: impl FnOnce(&str),
    ) -> Result<Self, OverwriteError> {
        refuse_input(path, sources)?;
        let head = || Earlier::new(File::open(path)?).pass_head(format.head());
        let has_other_head = self == Self::Continue && path.is_file() && matches!(head(), Ok(None));
        if self == Self::Replace {
            // A kill may have left no more than a part of the head.
            may_write(path, sources, |all| {
                format.head().as_bytes().starts_with(all) || format.is_replaceable(all)
            })?;
        } else if has_other_head && may_write(path, sources, |all| format.is_replaceable(all)).is_ok() {
            // A page of another release has another viewer, so it is made anew.
            self = Self::Replace;
            warn("it is a page of another release or language, so its games are reviewed again");
        }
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
                let mut earlier = Earlier::new(earlier);
                match earlier.pass_head(destination.format.head()).map_err(failed)? {
                    Some(true) => (destination.earlier, destination.is_head_due) = (Some(earlier), false),
                    Some(false) => destination.stale_end = Some(0),
                    None => return Err(destination.foreign()),
                }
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
            let Some(text) = self.recall(task)? else { return Ok(false) };
            let recorded =
                self.format.parse(task, &text).map_err(|why| JobError::Foreign(self.name.clone(), why))?;
            match (recorded, &self.limits) {
                (Some(recorded), Some(limits)) if recorded != *limits => {
                    return Err(JobError::OtherLimits(
                        self.name.clone(),
                        excerpt(&recorded),
                        excerpt(limits),
                    ));
                }
                (recorded, limits) => self.has_unknown_limits |= recorded.is_none() && limits.is_some(),
            }
            self.held = Some(text);
        }
        Ok(self.held.is_some())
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
        let text = match &self.limits {
            Some(limits) => self.format.text_with_limits(task, result, limits),
            None => self.format.text(task, result),
        };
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

    /// Reads back the next result, unless the file ends with a part of that of `task`.
    fn recall(&mut self, task: &T) -> Result<Option<String>, JobError> {
        let Some(mut earlier) = self.earlier.take() else { return Ok(None) };
        let is_cut_short = |part: &[u8]| {
            let opening = self.format.opening(task);
            opening.as_bytes().starts_with(part)
                || part.starts_with(opening.as_bytes())
                    && self.format.is_cut_short(task, &String::from_utf8_lossy(part))
        };
        match earlier.read(|text| self.format.is_whole(text)).map_err(|error| self.unreadable(error))? {
            Found::Whole(text) => {
                self.earlier = Some(earlier);
                return Ok(Some(text));
            }
            Found::Part(part) if is_cut_short(&part) => {}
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
