//! The engines of a batch, set up alike, with hash tables that suit their limits.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use thiserror::Error;

use super::Batch;
use crate::engine::{Engine, SettingError};
use crate::files::{OverwriteError, refuse_input};
use crate::search::Limits;

/// The largest hash table that is chosen, in megabytes, for a search with limits and for one without.
const DEFAULT_HASH_CEILING: u64 = 64;
const UNLIMITED_HASH: u64 = 256;
/// A shared hash table is sized for this many searches.
const SHARED_SEARCHES: u64 = 64;

pub(crate) struct Setup<'a> {
    /// For each search.
    pub(crate) threads: usize,
    pub(crate) multipv: usize,
    /// In megabytes. With none, the size suits the limits.
    pub(crate) hash: Option<usize>,
    pub(crate) syzygy: &'a [PathBuf],
    pub(crate) warn_of_tablebase: fn(&str),
}

#[derive(Debug, Error)]
pub(crate) enum SetupError {
    #[error("{0}")]
    Jobs(SettingError),
    #[error("{0}")]
    Threads(SettingError),
    #[error("{0}")]
    Hash(SettingError),
    #[error("found no tables (.rtbw files)")]
    NoTablebases,
    #[error("{0}")]
    HashFile(String),
    #[error(transparent)]
    Overwrite(#[from] OverwriteError),
}

impl Setup<'_> {
    /// What decides the results, as a job records it: `depth 20, multipv 3`.
    pub(crate) fn describe(&self, limits: &Limits) -> String {
        let parts = [
            limits.depth.map(|depth| format!("depth {depth}")),
            limits.nodes.map(|nodes| format!("nodes {nodes}")),
            limits.time.map(|time| format!("time {}ms", time.as_millis())),
            (*limits == Limits::default()).then(|| "infinite".to_owned()),
            (self.multipv > 1).then(|| format!("multipv {}", self.multipv)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn jobs_to_fill_cores(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        (cores / self.threads).clamp(1, *Engine::THREADS.end())
    }

    /// Engines whose hash tables have room for `searches` searches within `limits`.
    pub(crate) fn batch(&self, jobs: usize, limits: &Limits, searches: u64) -> Result<Batch, SetupError> {
        self.engines(jobs, self.hash.unwrap_or_else(|| fitting_hash_size(limits, self.threads, searches)))
    }

    /// Engines with one hash table among them, which starts as that of `file`.
    pub(crate) fn shared_batch(
        &self,
        jobs: usize,
        limits: &Limits,
        file: Option<&Path>,
    ) -> Result<Batch, SetupError> {
        file.iter().try_for_each(|path| refuse_input(path, &[""; 0]))?;
        let mut batch = self.engines(jobs, 1)?;
        let least = fitting_hash_size(limits, self.threads, SHARED_SEARCHES);
        batch.open_hash(file, self.hash, least)?;
        Ok(batch)
    }

    fn engines(&self, jobs: usize, megabytes: usize) -> Result<Batch, SetupError> {
        let mut batch = Batch::new(jobs).map_err(SetupError::Jobs)?;
        self.open_tablebases(&mut batch.engines()[0])?;
        let tablebases = batch.engines()[0].tablebases.clone();
        for engine in batch.engines() {
            engine.set_threads(self.threads).map_err(SetupError::Threads)?;
            engine.set_hash_size(megabytes).map_err(SetupError::Hash)?;
            engine.set_lines(self.multipv);
            engine.set_move_overhead(Duration::ZERO);
            engine.tablebases = tablebases.clone();
        }
        Ok(batch)
    }

    fn open_tablebases(&self, engine: &mut Engine) -> Result<(), SetupError> {
        let found = engine.set_tablebases(self.syzygy);
        found.warnings.iter().for_each(|warning| (self.warn_of_tablebase)(warning));
        if found.wdl_tables == 0 && !self.syzygy.is_empty() {
            return Err(SetupError::NoTablebases);
        }
        Ok(())
    }
}

/// Megabytes for `searches` searches within `limits`.
///
/// The table is cleared for every item, so a larger one than the search can fill only costs time.
fn fitting_hash_size(limits: &Limits, threads: usize, searches: u64) -> usize {
    const NODES_PER_MEGABYTE: u64 = 100_000;
    // Rough rules: a node a microsecond, and three times the nodes for two more plies.
    let by_time = limits.time.map(|time| (time.as_secs_f64() * 1e6 * threads as f64) as u64);
    let by_depth = limits.depth.map(|depth| 3_u64.saturating_pow(depth / 2).saturating_mul(100));
    let megabytes = match [limits.nodes, by_time, by_depth].into_iter().flatten().min() {
        Some(nodes) => (nodes.saturating_mul(searches) / NODES_PER_MEGABYTE).clamp(1, DEFAULT_HASH_CEILING),
        None => UNLIMITED_HASH,
    };
    megabytes as usize
}
