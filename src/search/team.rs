//! Lazy SMP: all threads search the same position, and help each other only through the table.
//!
//! The caller's thread leads. The helpers live as long as the team, each with its own histories.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::choice;
use super::clock::Budget;
use super::job::{Job, Request};
use super::report::{Bound, Event, Report};
use super::root::Finding;
use super::score::{DRAW, MATE};
use super::searcher::{Lead, Memory, Searcher};
use super::table::{Entry, HashFileError, SavedTable, Table};
use crate::board::Position;
use crate::cpu::{Backend, dispatch};
use crate::eval::Network;
use crate::memory::Buffer;

type Task = Box<dyn FnOnce(&mut Memory) + Send>;

struct Helper {
    tasks: Sender<Task>,
    thread: JoinHandle<()>,
}

/// Stops the helpers when the lead is done, even if the caller's observer panics.
struct Finish<'a>(&'a Job);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.finished.store(true, Relaxed);
    }
}

pub(crate) struct Team {
    network: Arc<Network>,
    table: Arc<Table>,
    memory: Memory,
    helpers: Vec<Helper>,
    /// Whether nothing has been searched since the last clearing.
    is_clear: bool,
    /// Where the last search got to. It goes into a table that is kept or saved.
    bookmark: Option<(Position, Entry)>,
    /// Whether the table's draws are scored with contempt.
    holds_contempt: bool,
}

impl Team {
    /// One thread, with a table whose pages are touched when they are first used.
    pub(crate) fn new(network: Arc<Network>, megabytes: usize) -> io::Result<Self> {
        let (table, memory) = (Arc::new(Table::new(megabytes)?), Memory::new(Arc::clone(&network)));
        Ok(Self {
            network,
            table,
            memory,
            helpers: Vec::new(),
            is_clear: false,
            bookmark: None,
            holds_contempt: false,
        })
    }

    pub(crate) fn network(&self) -> &Arc<Network> {
        &self.network
    }

    /// The leading thread's evaluator.
    #[cfg(feature = "train")]
    pub(crate) fn evaluator(&mut self) -> &mut crate::eval::Evaluator {
        &mut self.memory.evaluator
    }

    pub(crate) fn set_network(&mut self, network: Arc<Network>) {
        self.network = Arc::clone(&network);
        self.on_every_thread(move |memory, _| *memory = Memory::new(Arc::clone(&network)));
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
        let network = Arc::clone(&self.network);
        let thread = thread::Builder::new().name("search helper".to_owned()).spawn(move || {
            let mut memory = Memory::new(network);
            drop(ready);
            inbox.into_iter().for_each(|task| task(&mut memory));
        })?;
        wait.into_iter().for_each(drop);
        self.helpers.push(Helper { tasks, thread });
        self.is_clear = false;
        Ok(())
    }

    pub(crate) fn save_table(&self, path: &Path) -> Result<(), HashFileError> {
        self.store_bookmark();
        self.table.save(path, self.network.checksum())
    }

    pub(crate) fn open_table(&self, path: &Path) -> Result<SavedTable, HashFileError> {
        SavedTable::open(path, self.network.checksum())
    }

    pub(crate) fn load_table(&mut self, saved: &mut SavedTable) -> Result<(), HashFileError> {
        self.bookmark = None;
        self.table.load(saved).map(|()| self.keep_table())
    }

    fn store_bookmark(&self) {
        let Some((root, entry)) = &self.bookmark else { return };
        let is_outdone = |own: Entry| own.bound == Some(Bound::Exact) && own.depth > entry.depth;
        if !self.table.probe(root, 0).is_some_and(is_outdone) {
            self.table.store(root, 0, *entry);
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
        if self.table.is_kept() { self.on_every_thread(|memory, _| memory.forget()) } else { self.clear() }
    }

    /// Forgets all earlier searches. This also touches every page, so that no search has to wait for one.
    pub(crate) fn clear(&mut self) {
        self.table.set_kept(false);
        self.bookmark = None;
        if std::mem::replace(&mut self.is_clear, true) {
            return;
        }
        let (table, threads) = (Arc::clone(&self.table), self.helpers.len() + 1);
        self.on_every_thread(move |memory, index| {
            table.clear(index, threads);
            memory.forget();
        });
    }

    pub(crate) fn search(&mut self, request: &Request, observer: &mut dyn FnMut(Event)) -> Report {
        let job = Arc::new(Job::new(request, Arc::clone(&self.table)));
        if job.moves.is_empty() {
            let score = if job.root.in_check() { -MATE } else { DRAW };
            return job.report(&[Finding {
                moves: Vec::new(),
                score,
                bound: Bound::Exact,
                depth: 0,
                selective_depth: 0,
            }]);
        }
        if std::mem::replace(&mut self.holds_contempt, request.contempt != 0) && !self.holds_contempt {
            self.new_game();
        }
        self.is_clear = false;
        self.table.begin_search();
        let shared = Arc::clone(&job);
        let helpers = self.start_helpers(move |memory, _| run(&shared, memory, None));
        let mut bookmark = None;
        let mut lines = {
            let _finish = Finish(&job);
            run(
                &job,
                &mut self.memory,
                Some(Lead { budget: Budget::new(&job), observer, bookmark: &mut bookmark }),
            )
        };

        let helpers: Vec<Finding> = helpers.into_iter().flatten().collect();
        self.bookmark = bookmark.filter(|_| !job.is_restricted).map(|entry| (job.root, entry));
        if self.table.is_kept() {
            self.store_bookmark();
        }
        if job.lines == 1 && job.limits.depth.is_none() && job.limits.mate.is_none() {
            lines = choice::most_trusted(&[lines, helpers].concat()).into_iter().cloned().collect();
        }
        self.memory.last_score = lines.first().map(|best| best.score);
        job.report(&lines)
    }

    fn on_every_thread(&mut self, work: impl Fn(&mut Memory, usize) + Clone + Send + 'static) {
        let helpers = self.start_helpers(work.clone());
        work(&mut self.memory, 0);
        helpers.into_iter().for_each(drop);
    }

    /// Gives each helper `work` and its number from 1. The results end when all helpers have.
    fn start_helpers<T: Send + 'static>(
        &self,
        work: impl Fn(&mut Memory, usize) -> T + Clone + Send + 'static,
    ) -> mpsc::Receiver<T> {
        let (results, receiver) = mpsc::channel();
        for (index, helper) in self.helpers.iter().enumerate() {
            let (work, results) = (work.clone(), results.clone());
            // Sending fails only if the other side has panicked.
            let _ = helper.tasks.send(Box::new(move |memory| drop(results.send(work(memory, index + 1)))));
        }
        receiver
    }
}

fn run<'a>(job: &'a Job, memory: &'a mut Memory, lead: Option<Lead<'a>>) -> Vec<Finding> {
    let last_score = memory.last_score;
    dispatch!(Backend::best(), |simd| Searcher::new(simd, job, memory, lead).deepen(last_score))
}
