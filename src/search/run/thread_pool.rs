//! Lazy SMP: all threads search the same position, and help each other through the table and the corrections.
//!
//! The caller's thread is the main one. The helpers live as long as the pool, each with its own histories. A
//! search does not wait for them to stop, as the system may not run them for a long time.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::best_thread;
use super::job::{Job, Request};
use super::root::RootLine;
use crate::board::Position;
use crate::cpu::{self, Backend, dispatch};
use crate::eval::Network;
use crate::memory::Buffer;
use crate::search::report::{Bound, Event, Report};
use crate::search::score::{DRAW, MATE};
use crate::search::table::{Entry, HashFileError, SavedTable, Table};
use crate::search::tree::searcher::{MainThread, Searcher, SharedCorrections, ThreadData};

/// The threads that share one set of corrections. Each of their writes takes a cache line from all the others.
const SHARERS: usize = 8;

type Task = Box<dyn FnOnce(&mut ThreadData) + Send>;

struct Helper {
    tasks: Sender<Task>,
    thread: JoinHandle<()>,
    corrections: SharedCorrections,
}

/// Stops the helpers when the main thread is done, even if the caller's observer panics.
struct Finish<'a>(&'a Job);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.finished.set();
    }
}

pub(crate) struct ThreadPool {
    network: Arc<Network>,
    table: Arc<Table>,
    data: ThreadData,
    helpers: Vec<Helper>,
    /// Whether nothing has been searched since the last clearing.
    is_clear: bool,
    /// Where the last search got to. It goes into a table that is kept or saved.
    root_entry: Option<(Position, u64, Entry)>,
}

impl ThreadPool {
    /// One thread, with a table whose pages are touched when they are first used.
    pub(crate) fn new(network: Arc<Network>, megabytes: usize) -> io::Result<Self> {
        let table = Arc::new(Table::new(megabytes)?);
        let data = ThreadData::new(Arc::clone(&network), Arc::new(Buffer::zeroed(1)));
        Ok(Self { network, table, data, helpers: Vec::new(), is_clear: false, root_entry: None })
    }

    pub(crate) fn network(&self) -> &Arc<Network> {
        &self.network
    }

    /// The main thread's evaluator.
    #[cfg(feature = "train")]
    pub(crate) fn evaluator(&mut self) -> &mut crate::eval::Evaluator {
        &mut self.data.evaluator
    }

    pub(crate) fn set_network(&mut self, network: Arc<Network>) {
        self.network = Arc::clone(&network);
        self.on_every_thread(move |data, _| {
            *data = ThreadData::new(Arc::clone(&network), Arc::clone(&data.corrections));
        });
        self.clear();
    }

    /// On failure the old table stays.
    pub(crate) fn resize_table(&mut self, megabytes: usize) -> io::Result<()> {
        if megabytes != self.table.megabytes() {
            self.table = Arc::new(Table::new(megabytes)?);
            self.is_clear = false;
            self.clear();
        }
        Ok(())
    }

    /// On failure the old threads stay, and no others.
    pub(crate) fn set_threads(&mut self, threads: usize) -> io::Result<()> {
        let (before, wanted) = (self.helpers.len(), threads.saturating_sub(1));
        let outcome = (before..wanted).try_for_each(|_| self.add_helper());
        for helper in self.helpers.drain(if outcome.is_ok() { wanted } else { before }..) {
            drop(helper.tasks);
            let _ = helper.thread.join();
        }
        outcome
    }

    fn add_helper(&mut self) -> io::Result<()> {
        // A thread's many small allocations would end the process if refused, so ask for more than all of them.
        const HEADROOM: usize = 256 << 20;
        drop(Buffer::<u8>::try_zeroed(HEADROOM)?);
        let (tasks, inbox) = mpsc::channel::<Task>();
        let (ready, wait) = mpsc::channel::<()>();
        let (network, number) = (Arc::clone(&self.network), self.helpers.len() + 1);
        let corrections = if number.is_multiple_of(SHARERS) {
            Arc::new(Buffer::try_zeroed(1)?)
        } else {
            Arc::clone(self.helpers.last().map_or(&self.data.corrections, |last| &last.corrections))
        };
        let shared = Arc::clone(&corrections);
        let thread = thread::Builder::new().name("search helper".to_owned()).spawn(move || {
            cpu::choose_processor_group(number);
            let mut data = ThreadData::new(network, shared);
            drop(ready);
            inbox.into_iter().for_each(|task| task(&mut data));
        })?;
        wait.into_iter().for_each(drop);
        self.helpers.push(Helper { tasks, thread, corrections });
        self.is_clear = false;
        Ok(())
    }

    pub(crate) fn save_table(&self, path: &Path) -> Result<(), HashFileError> {
        self.wait_for_helpers();
        self.store_root_entry();
        self.table.save(path, self.network.checksum())
    }

    pub(crate) fn open_table(&self, path: &Path) -> Result<SavedTable, HashFileError> {
        SavedTable::open(path, self.network.checksum())
    }

    pub(crate) fn load_table(&mut self, saved: &mut SavedTable) -> Result<(), HashFileError> {
        self.wait_for_helpers();
        self.root_entry = None;
        self.table.load(saved).map(|()| self.keep_table())
    }

    fn store_root_entry(&self) {
        let Some((root, key, entry)) = &self.root_entry else { return };
        let is_outdone = |own: Entry| own.bound == Some(Bound::Exact) && own.depth > entry.depth;
        if !self.table.probe(*key, root, 0).is_some_and(is_outdone) {
            self.table.store(*key, 0, *entry);
        }
    }

    pub(crate) fn keep_table(&mut self) {
        self.table.set_kept(true);
        self.is_clear = false;
    }

    /// Searches with the table of `other` from now on.
    pub(crate) fn share_table(&mut self, other: &Self) {
        self.table = Arc::clone(&other.table);
        self.is_clear = false;
    }

    /// Forgets all earlier searches, but for what a kept table holds.
    pub(crate) fn new_game(&mut self) {
        if self.table.is_kept() { self.on_every_thread(|data, _| data.forget()) } else { self.clear() }
    }

    /// Forgets all earlier searches. This also touches every page, so that no search has to wait for one.
    pub(crate) fn clear(&mut self) {
        self.table.set_kept(false);
        self.root_entry = None;
        if std::mem::replace(&mut self.is_clear, true) {
            return;
        }
        self.wait_for_helpers();
        let (table, threads) = (Arc::clone(&self.table), self.helpers.len() + 1);
        self.on_every_thread(move |data, index| {
            table.clear(index, threads);
            data.forget();
        });
    }

    pub(crate) fn search(&mut self, request: &Request, observer: &mut dyn FnMut(Event)) -> Report {
        let (sender, helper_lines) = mpsc::channel();
        let job = Arc::new(Job::new(request, Arc::clone(&self.table), sender));
        if job.moves.is_empty() {
            let score = if job.root.in_check() { -MATE } else { DRAW };
            return job.report(&[RootLine::exact(Vec::new(), score, 0)]);
        }
        self.is_clear = false;
        self.table.begin_search();
        let shared = Arc::clone(&job);
        self.start_helpers(move |data, _| {
            if !shared.finish_if_due() {
                run(&shared, data, None);
            }
        });
        let mut root_entry = None;
        let mut lines = {
            let _finish = Finish(&job);
            run(
                &job,
                &mut self.data,
                Some(MainThread { time: job.time, observer, root_entry: &mut root_entry }),
            )
        };

        let key = job.context.key(&job.root, 0);
        self.root_entry = root_entry.filter(|_| !job.is_restricted).map(|entry| (job.root, key, entry));
        if self.table.is_kept() {
            self.store_root_entry();
        }
        if job.lines == 1 && job.limits.depth.is_none() && job.limits.mate.is_none() {
            lines.extend(helper_lines.try_iter());
            lines = best_thread::most_trusted(&lines).into_iter().cloned().collect();
        }
        self.data.last_score = lines.first().map(|best| best.score);
        job.report(&lines)
    }

    fn on_every_thread(&mut self, work: impl Fn(&mut ThreadData, usize) + Clone + Send + 'static) {
        let helpers = self.start_helpers(work.clone());
        work(&mut self.data, 0);
        helpers.into_iter().for_each(drop);
    }

    /// Helpers of the last search may still be writing to the table.
    fn wait_for_helpers(&self) {
        self.start_helpers(|_, _| {}).into_iter().for_each(drop);
    }

    /// Gives each helper `work` and its number from 1. The channel closes when all have done it.
    fn start_helpers(
        &self,
        work: impl Fn(&mut ThreadData, usize) + Clone + Send + 'static,
    ) -> mpsc::Receiver<()> {
        let (working, receiver) = mpsc::channel();
        for (index, helper) in self.helpers.iter().enumerate() {
            let (work, working) = (work.clone(), working.clone());
            // Sending fails only if the helper has panicked.
            let _ = helper.tasks.send(Box::new(move |data| {
                work(data, index + 1);
                drop(working);
            }));
        }
        receiver
    }
}

fn run<'a>(job: &'a Job, data: &'a mut ThreadData, main: Option<MainThread<'a>>) -> Vec<RootLine> {
    let last_score = data.last_score;
    dispatch!(Backend::best(), |simd| Searcher::new(simd, job, data, main).deepen(last_score))
}
