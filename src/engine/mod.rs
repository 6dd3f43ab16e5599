//! The engine: the one way to a search, for UCI, the command line and the library alike.

#[cfg(feature = "cli")]
pub(crate) mod bench;
pub(crate) mod book;
#[cfg(feature = "cli")]
mod openings;
pub(crate) mod policy;
mod weakening;

use std::io;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use thiserror::Error;

#[cfg(feature = "cli")]
use crate::board::Position;
#[cfg(feature = "cli")]
use crate::cpu::{Backend, dispatch};
#[cfg(feature = "cli")]
use crate::eval::Evaluator;
use crate::eval::{Network, NetworkError};
use crate::rules::Game;
use crate::search::{Control, Event, HashFileError, Limits, Report, Request, ThreadPool};
use crate::tablebase::{TablebaseSummary, Tablebases};
#[cfg(feature = "cli")]
pub(crate) use book::Book;
#[cfg(feature = "cli")]
pub(crate) use openings::random_openings;
use weakening::Level;

/// Why a setting was refused.
///
/// ```
/// let error = ferz::Engine::new().set_threads(0).unwrap_err();
/// assert_eq!(error.to_string(), "0 is not between 1 and 1024");
/// ```
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum SettingError {
    /// The value is outside the setting's range.
    #[error("{0} is not between {least} and {most}", least = .1.start(), most = .1.end())]
    Range(usize, RangeInclusive<usize>),
    /// The system did not give the memory or the threads.
    #[error("the system refused: {0}")]
    System(#[from] io::Error),
}

/// A chess engine. It remembers earlier searches until [`Engine::new_game`].
///
/// ```
/// use ferz::{Engine, Game, Limits};
/// let mut game = Game::default();
/// let report = Engine::new().search(&game, &Limits::depth(6));
/// game.play(report.best_move().unwrap()).unwrap();
/// ```
pub struct Engine {
    pub(crate) pool: ThreadPool,
    pub(crate) tablebases: Tablebases,
    lines: usize,
    overhead: Duration,
    contempt: i32,
    elo: Option<u32>,
    /// The limited levels search apart, so that threads, hash and earlier analysis do not change their strength.
    limited_pool: Option<ThreadPool>,
    random: fastrand::Rng,
}

impl Engine {
    /// The sizes of the hash table, in megabytes.
    pub const HASH_SIZES: RangeInclusive<usize> = 1..=1 << 20;
    /// The size of a new engine's hash table.
    pub const DEFAULT_HASH_SIZE: usize = 16;
    /// The numbers of threads.
    pub const THREADS: RangeInclusive<usize> = 1..=1024;
    /// The ratings that [`Engine::set_elo`] can imitate.
    pub const ELOS: RangeInclusive<u32> = weakening::ELOS;
    /// The values of [`Engine::set_contempt`].
    pub const CONTEMPTS: RangeInclusive<i32> = -100..=100;
    pub(crate) const DEFAULT_OVERHEAD: Duration = Duration::from_millis(10);

    /// An engine at full strength, on one thread.
    pub fn new() -> Self {
        Self {
            pool: small_pool(Network::embedded(), Self::DEFAULT_HASH_SIZE),
            tablebases: Tablebases::NONE,
            lines: 1,
            overhead: Self::DEFAULT_OVERHEAD,
            contempt: 0,
            elo: None,
            limited_pool: None,
            random: fastrand::Rng::new(),
        }
    }

    /// Gives the engine an empty hash table of this size, unless it has that size. On failure the old
    /// table stays.
    pub fn set_hash_size(&mut self, megabytes: usize) -> Result<(), SettingError> {
        Ok(self.pool.resize_table(within(megabytes, Self::HASH_SIZES)?)?)
    }

    /// Sets the number of threads for each search. Only one thread gives repeatable results.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), SettingError> {
        Ok(self.pool.set_threads(within(threads, Self::THREADS)?)?)
    }

    /// Asks for the best `lines` moves, each with its own line and score (MultiPV).
    pub fn set_lines(&mut self, lines: usize) {
        self.lines = lines.max(1);
    }

    /// Sets the time that is lost between the engine's move and the clock.
    pub fn set_move_overhead(&mut self, overhead: Duration) {
        self.overhead = overhead;
    }

    /// Makes a draw count as this many centipawns lost, brought within [`Engine::CONTEMPTS`].
    pub fn set_contempt(&mut self, centipawns: i32) {
        self.contempt = centipawns.clamp(*Self::CONTEMPTS.start(), *Self::CONTEMPTS.end());
    }

    /// Plays like a person of this rating, brought within [`Engine::ELOS`]. `None` is full strength.
    pub fn set_elo(&mut self, elo: Option<u32>) {
        self.elo = elo;
    }

    /// Uses the Syzygy tablebases in these folders from now on, and no others.
    pub fn set_tablebases(&mut self, folders: &[impl AsRef<Path>]) -> TablebaseSummary {
        self.tablebases.open(folders)
    }

    /// Replaces the network with one from a file. On failure the old one stays.
    pub fn load_network(&mut self, path: &Path) -> Result<(), NetworkError> {
        self.set_network(Arc::new(Network::open(path)?));
        Ok(())
    }

    pub(crate) fn set_network(&mut self, network: Arc<Network>) {
        if !Arc::ptr_eq(&network, self.pool.network()) {
            self.pool.set_network(network);
            self.limited_pool = None;
        }
    }

    /// From the first call on, this list receives each position that the network scores, with its score.
    #[cfg(feature = "train")]
    pub(crate) fn scored_positions(&mut self) -> &mut Vec<(Position, i32)> {
        self.pool.evaluator().scored.get_or_insert_default()
    }

    /// Forgets all earlier searches, so that the next goes as it would in a new engine. Only a table from
    /// [`Engine::load_hash`] stays.
    pub fn new_game(&mut self) {
        self.pool.new_game();
        self.limited_pool = None;
    }

    /// Like [`Engine::new_game`], but a loaded table goes too.
    pub fn clear_hash(&mut self) {
        self.pool.clear();
        self.limited_pool = None;
    }

    /// Writes the hash table to a file, which is replaced whole. One that holds anything else is refused.
    pub fn save_hash(&self, path: &Path) -> Result<(), HashFileError> {
        self.pool.save_table(path)
    }

    /// Fills the hash table from a saved one of any size. A file that is refused changes nothing.
    ///
    /// The entries stay until [`Engine::clear_hash`], or a change of the table's size or of the network.
    pub fn load_hash(&mut self, path: &Path) -> Result<(), HashFileError> {
        let mut saved = self.pool.open_table(path)?;
        self.pool.load_table(&mut saved)
    }

    /// Searches the game's current position on this thread, until a limit is reached.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.search_with(game, limits, &Control::new(), |_| {})
    }

    /// Like [`Engine::search`], but `control` can end the search and `observer` hears of its progress.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: &Control,
        mut observer: impl FnMut(Event),
    ) -> Report {
        self.search_since(Instant::now(), game, limits, control, &mut observer)
    }

    pub(crate) fn search_since(
        &mut self,
        started: Instant,
        game: &Game,
        limits: &Limits,
        control: &Control,
        observer: &mut dyn FnMut(Event),
    ) -> Report {
        let request = Request {
            game,
            limits,
            control,
            started,
            overhead: self.overhead,
            lines: self.lines,
            tablebases: &self.tablebases,
            contempt: self.contempt,
        };
        match self.elo {
            Some(elo) => {
                let pool =
                    self.limited_pool.get_or_insert_with(|| small_pool(Arc::clone(self.pool.network()), 1));
                // The depths on the way would show a better move than the one that is played.
                let report = Level::new(elo).search(pool, &request, &mut self.random);
                observer(Event::Progress(&report));
                report
            }
            None => self.pool.search(&request, observer),
        }
    }

    /// The static evaluation for the side to move: in the network's units, and in centipawns.
    #[cfg(feature = "cli")]
    pub(crate) fn evaluate(&self, position: &Position) -> (i32, i32) {
        let mut evaluator = Evaluator::new(Arc::clone(self.pool.network()), 0);
        let score = dispatch!(Backend::best(), |simd| {
            evaluator.start_at(simd, position);
            evaluator.evaluate(simd, position)
        });
        (score, crate::search::centipawns(score, position))
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

/// A refusal of so little memory ends the process, as that of any other allocation does.
fn small_pool(network: Arc<Network>, megabytes: usize) -> ThreadPool {
    ThreadPool::new(network, megabytes)
        .unwrap_or_else(|_| std::alloc::handle_alloc_error(std::alloc::Layout::new::<ThreadPool>()))
}

fn within(value: usize, range: RangeInclusive<usize>) -> Result<usize, SettingError> {
    if range.contains(&value) { Ok(value) } else { Err(SettingError::Range(value, range)) }
}
