//! A batch that may take days: in shards, with progress, into files that can be continued.
//!
//! ```
//! use ferz::analysis::Batch;
//! use ferz::analysis::job::{Destination, Existing, Format, Job, JobError};
//! use ferz::{Game, Limits, Position, Score};
//!
//! struct Scores;
//!
//! impl Format<Position, Score> for Scores {
//!     fn opening(&self, position: &Position) -> String {
//!         format!("{position}; ")
//!     }
//!
//!     fn text(&self, position: &Position, score: &Score) -> String {
//!         format!("{position}; {score}\n")
//!     }
//! }
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("scores.txt");
//! let positions = ["6k1/8/6K1/8/8/8/8/R7 w - - 0 1".parse::<Position>()?];
//! // A second run would find the result in the file, and search nothing.
//! Job::new(vec![Destination::file(&path, Existing::Continue, Scores)?]).run(
//!     &mut Batch::new(2)?,
//!     positions,
//!     |engine, &position, _| Ok::<_, JobError>(engine.search(&Game::new(position), &Limits::depth(4)).score()),
//!     |_| {},
//! )?;
//! assert_eq!(std::fs::read_to_string(&path)?, "6k1/8/6K1/8/8/8/8/R7 w - - 0 1; #1\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod destination;
mod earlier;
mod error;
mod format;
mod progress;
#[cfg(feature = "cli")]
mod shard;

use super::Batch;
use crate::engine::Engine;
use crate::search::Control;
pub use destination::{Destination, Existing};
pub use error::JobError;
pub use format::Format;
pub(crate) use format::{NOT_THIS_JOBS, json_line};
#[cfg(feature = "cli")]
pub(crate) use format::{has_fields, json_opening, limits_in, parse_json};
pub(crate) use progress::Progress;
pub use progress::Tracker;
#[cfg(feature = "cli")]
pub(crate) use shard::Shard;

/// Tasks of type `T`, each with a result of type `R` that goes to every destination.
pub struct Job<'a, T, R> {
    destinations: Vec<Destination<T, R>>,
    pub(crate) progress: &'a dyn Progress,
    /// Stopped when the job fails, so that no search outlives a closed pipe or a full disk.
    pub(crate) control: Control,
    /// Recorded with each result, and held against those of an earlier run.
    pub(crate) limits: Option<String>,
}

impl<T: Send, R: Send> Job<'_, T, R> {
    /// A job that writes to these destinations.
    pub fn new(destinations: Vec<Destination<T, R>>) -> Self {
        Self { destinations, progress: &(), control: Control::new(), limits: None }
    }

    /// Does `work` on each task whose result some destination lacks, and writes the results in the tasks'
    /// order. `observer` sees the text of every result, those of earlier runs included.
    pub fn run<E: From<JobError> + Send>(
        self,
        batch: &mut Batch,
        tasks: impl IntoIterator<Item = T, IntoIter: Send>,
        work: impl Fn(&mut Engine, &T, &Tracker) -> Result<R, E> + Sync,
        mut observer: impl FnMut(&str),
    ) -> Result<(), E> {
        let Self { mut destinations, progress, control, limits } = self;
        destinations.iter_mut().for_each(|destination| destination.limits.clone_from(&limits));
        let mut tasks = tasks.into_iter().peekable();
        while let Some(task) = tasks.peek()
            && all_hold(&mut destinations, task)?
        {
            destinations.iter_mut().filter_map(Destination::pass).for_each(|text| observer(&text));
            Tracker::new(progress, &control).report(1.0);
            tasks.next();
        }

        for destination in destinations.iter().filter(|destination| destination.has_unknown_limits) {
            progress.warn(&destination.name, "it does not record its search limits, so they are not checked");
        }

        let mut deliver = |task: T, result: Result<R, E>| {
            let result = result?;
            for destination in &mut destinations {
                observer(&destination.put(&task, &result)?);
            }
            Ok(())
        };
        progress.start();
        batch.run(
            tasks,
            |engine, task| {
                let tracker = Tracker::new(progress, &control);
                let result = work(engine, &task, &tracker);
                tracker.report(1.0);
                (task, result)
            },
            |(task, result)| deliver(task, result).inspect_err(|_: &E| control.stop()),
        )?;
        Ok(destinations.into_iter().try_for_each(Destination::finish)?)
    }
}

fn all_hold<T, R>(destinations: &mut [Destination<T, R>], task: &T) -> Result<bool, JobError> {
    destinations.iter_mut().try_fold(true, |all, destination| Ok(destination.holds(task)? && all))
}
