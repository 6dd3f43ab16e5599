//! How far a job has come.

use std::cell::Cell;

use crate::search::Control;

/// Hears of a job's progress, from any of its threads.
pub(crate) trait Progress: Sync {
    /// The tasks that an earlier run did have been counted, and the work begins.
    fn start(&self) {}

    /// Tasks are counted in thousandths, as one game can take minutes.
    fn advance(&self, _thousandths: u64) {}

    /// Something about a destination is doubtful.
    fn warn(&self, _name: &str, _doubt: &str) {}
}

impl Progress for () {}

/// What the work on one task knows of its job.
pub struct Tracker<'a> {
    progress: &'a dyn Progress,
    control: &'a Control,
    thousandths: Cell<u64>,
}

impl<'a> Tracker<'a> {
    pub(crate) fn new(progress: &'a dyn Progress, control: &'a Control) -> Self {
        Self { progress, control, thousandths: Cell::new(0) }
    }

    /// A search under this control ends when the job fails.
    pub fn control(&self) -> &Control {
        self.control
    }

    /// Says what fraction of the task is done.
    pub(crate) fn report(&self, fraction: f64) {
        let done = (fraction * 1000.0) as u64;
        self.progress.advance(done.saturating_sub(self.thousandths.replace(done)));
    }
}
