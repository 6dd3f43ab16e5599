//! The flags that say how to search.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::RangedU64ValueParser;

use super::Failure;
use super::messages::warn;
use crate::analysis::Batch;
use crate::analysis::setup::Setup;
use crate::engine::Engine;
use crate::notation::time::parse_duration;
use crate::search::Limits;

const MOST_LINES: usize = 256;

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub(super) struct SearchFlags {
    /// Search each position to this depth, in plies
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many nodes in each position
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search each position for this long, such as 2s or 500ms
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Give this many of the best lines
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(MOST_LINES))]
    pub(super) multipv: usize,
    /// Threads for each search
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(*Engine::THREADS.end()))]
    threads: usize,
    /// Searches side by side [default: as many as fill the cores]
    #[arg(long, value_name = "N", value_parser = up_to(*Engine::THREADS.end()))]
    jobs: Option<usize>,
    /// Each job's hash table, or the one that they share, in megabytes [default: to suit the limits]
    #[arg(long, value_name = "MB", value_parser = up_to(*Engine::HASH_SIZES.end()))]
    hash: Option<usize>,
    /// A folder of Syzygy tablebases; may be repeated
    #[arg(long, value_name = "DIR")]
    syzygy: Vec<PathBuf>,
}

/// Reads the value of `--time`.
pub(super) fn parse_time(text: &str) -> Result<Duration, &'static str> {
    parse_duration(text, 1.0).ok_or("give a time such as 2s or 500ms")
}

/// Tells of a table that could not be read in the course of a job.
pub(super) fn warn_of_tablebase_fault(batch: &mut Batch) {
    // The engines share their tables.
    if let Some(fault) = batch.engines()[0].tablebases.take_fault() {
        warn("--syzygy", fault);
    }
}

fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    (1..=most as u64).into()
}

impl SearchFlags {
    pub(super) fn limits_or(&self, default: Limits) -> Limits {
        let limits = Limits { depth: self.depth, nodes: self.nodes, time: self.time, ..Limits::default() };
        if limits == Limits::default() { default } else { limits }
    }

    pub(super) fn describe(&self, limits: &Limits) -> String {
        self.setup().describe(limits)
    }

    /// All that shapes a search but its limits, with the names and sizes of the tablebases' files.
    pub(super) fn settings(&self) -> String {
        let files = self.syzygy.iter().flat_map(std::fs::read_dir).flatten().flatten();
        let mut tables: Vec<_> =
            files.map(|file| (file.file_name(), file.metadata().map(|data| data.len()).ok())).collect();
        tables.sort();
        format!("{} {} {:?} {tables:?}", self.multipv, self.threads, self.hash)
    }

    pub(super) fn jobs(&self) -> usize {
        self.jobs.unwrap_or_else(|| self.setup().jobs_to_fill_cores())
    }

    pub(super) fn batch(&self, jobs: usize, limits: &Limits, searches: u64) -> Result<Batch, Failure> {
        Ok(self.setup().batch(jobs, limits, searches)?)
    }

    pub(super) fn shared_batch(
        &self,
        jobs: usize,
        limits: &Limits,
        file: Option<&Path>,
    ) -> Result<Batch, Failure> {
        Ok(self.setup().shared_batch(jobs, limits, file)?)
    }

    fn setup(&self) -> Setup<'_> {
        let Self { threads, multipv, hash, ref syzygy, .. } = *self;
        Setup { threads, multipv, hash, syzygy, warn_of_tablebase: |doubt| warn("--syzygy", doubt) }
    }
}
