//! Engines side by side, with their results in the order of the input.

use std::io;
#[cfg(feature = "cli")]
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};

use rayon::{ThreadPool, ThreadPoolBuilder};

#[cfg(feature = "cli")]
use super::setup::SetupError;
use crate::engine::{Engine, SettingError};
#[cfg(feature = "cli")]
use crate::files::{self, file_name};
#[cfg(feature = "cli")]
use crate::search::{HashFileError, SavedTable};

/// How far each engine may run ahead of a slow item. This is what keeps memory flat.
const WAITING_PER_ENGINE: usize = 32;

/// Several engines that share out a stream of work.
///
/// ```
/// use ferz::analysis::Batch;
/// use ferz::{Game, Limits, Score};
/// use std::sync::mpsc;
///
/// let fens = ["6k1/8/6K1/8/8/8/8/R7 w - -", "7k/5Q2/6K1/8/8/8/8/8 b - -"];
/// let games = fens.map(|fen| Game::new(fen.parse().unwrap()));
/// let (sender, scores) = mpsc::channel();
/// Batch::new(2)?.run(
///     games,
///     |engine, game| engine.search(&game, &Limits::depth(4)),
///     |report| sender.send(report.score()),
/// )?;
/// assert!(scores.try_iter().eq([Score::Mate(1), Score::Centipawns(0)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Batch {
    pool: ThreadPool,
    engines: Vec<Engine>,
}

impl Batch {
    /// `jobs` new engines, each with a thread of its own.
    pub fn new(jobs: usize) -> Result<Self, SettingError> {
        if !Engine::THREADS.contains(&jobs) {
            return Err(SettingError::Range(jobs, Engine::THREADS));
        }
        let pool = ThreadPoolBuilder::new().num_threads(jobs).build().map_err(io::Error::other)?;
        Ok(Self { pool, engines: (0..jobs).map(|_| Engine::new()).collect() })
    }

    /// The engines, for their settings. A small hash table is quick to clear between items.
    pub fn engines(&mut self) -> &mut [Engine] {
        &mut self.engines
    }

    /// Gives all engines the first one's hash table, and keeps it from item to item.
    pub(crate) fn share_hash(&mut self) {
        if let [first, others @ ..] = &mut self.engines[..] {
            first.pool.keep_table();
            others.iter_mut().for_each(|other| other.pool.share_table(&first.pool));
        }
    }

    /// Shares a table that starts with the entries of `file`, unless that is missing or empty. With no
    /// `megabytes`, it has the file's size, or the `least` if that is more.
    #[cfg(feature = "cli")]
    pub(crate) fn open_hash(
        &mut self,
        file: Option<&Path>,
        megabytes: Option<usize>,
        least: usize,
    ) -> Result<(), SetupError> {
        let (first, name) = (&mut self.engines[0], file.map(file_name).unwrap_or_default());
        let refusal = |error: HashFileError| SetupError::HashFile(format!("{name}: {error}"));
        file.map(files::draft).transpose().map_err(|error| refusal(error.into()))?;
        let file = file.filter(|path| path.metadata().is_ok_and(|file| file.len() > 0));
        let saved = file.map(|path| first.pool.open_table(path)).transpose().map_err(refusal)?;
        let megabytes = megabytes.unwrap_or(least.max(saved.as_ref().map_or(0, SavedTable::megabytes)));
        first.set_hash_size(megabytes).map_err(SetupError::Hash)?;
        saved.map_or(Ok(()), |mut saved| first.pool.load_table(&mut saved)).map_err(refusal)?;
        self.share_hash();
        Ok(())
    }

    /// Saves the shared table, if it has a file.
    #[cfg(feature = "cli")]
    pub(crate) fn save_hash(&self, file: Option<&Path>) -> Result<(), String> {
        let Some(path) = file else { return Ok(()) };
        self.engines[0].save_hash(path).map_err(|error| format!("{}: {error}", file_name(path)))
    }

    /// Does `work` on each item, and hands each result to `deliver` as soon as all earlier ones are out.
    /// An error from `deliver` ends the run.
    ///
    /// An engine forgets everything between items, so no result depends on which engine took the item.
    pub fn run<T, R: Send, E>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        work: impl Fn(&mut Engine, T) -> R + Sync,
        deliver: impl FnMut(R) -> Result<(), E>,
    ) -> Result<(), E> {
        let (items, work) = (&Mutex::new(items.into_iter().fuse()), &work);
        let (queue, places) = mpsc::sync_channel(self.engines.len() * WAITING_PER_ENGINE);
        self.pool.in_place_scope(|scope| {
            for engine in &mut self.engines {
                let queue = queue.clone();
                scope.spawn(move |_| {
                    while let Some((item, place)) = take(items, &queue) {
                        engine.new_game();
                        // Nobody waits for the result once `deliver` has failed.
                        let _ = place.send(work(engine, item));
                    }
                });
            }
            drop(queue);
            places.into_iter().flatten().try_for_each(deliver)
        })
    }
}

/// The next item, and the place in the queue for its result. One lock covers both, which fixes the order.
fn take<T, R>(
    items: &Mutex<impl Iterator<Item = T>>,
    queue: &SyncSender<Receiver<R>>,
) -> Option<(T, SyncSender<R>)> {
    let mut items = items.lock().ok()?;
    let item = items.next()?;
    let (place, result) = mpsc::sync_channel(1);
    queue.send(result).ok()?;
    Some((item, place))
}
