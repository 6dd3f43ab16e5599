//! The flags that say which positions are sampled, and how they are labelled and stored.

use std::path::{Path, PathBuf};

use clap::value_parser;

use crate::train::TrainError;
use crate::train::sample::{Openings, Settings, Shards};
use crate::train::teacher::Teacher;

/// The nodes of each search, where its only job is to find positions.
pub(super) const QUICK_NODES: u64 = 60;

#[derive(clap::Args)]
pub(super) struct SampleFlags {
    /// About how many of the positions that each search evaluates go to the teacher; fewer in lopsided games
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u16).range(1..))]
    keep: u16,
    /// Branch off from each of those positions, and give it this many more along the way
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u8).range(..=16))]
    branch: u8,
    /// Start most games in this Polyglot book
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
}

impl SampleFlags {
    pub(super) fn settings(self, seed: u32, nodes: u64) -> Result<Settings, TrainError> {
        let open_book =
            |path: &Path| Openings::from_book(path).map_err(|error| TrainError::file(path, error));
        Ok(Settings {
            seed,
            openings: self.book.as_deref().map(open_book).transpose()?.unwrap_or_default(),
            nodes,
            positions_per_search: self.keep.into(),
            legs: self.branch.into(),
        })
    }
}

#[derive(clap::Args)]
#[command(mut_arg("branch", |branch| branch.requires("teacher")))]
pub(super) struct ShardFlags {
    /// Label with this teacher network, not with the search's scores
    #[arg(long, value_name = "FILE")]
    pub(super) teacher: Option<PathBuf>,
    #[command(flatten)]
    sample: SampleFlags,
    /// The games in each shard
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u32).range(1..=100_000))]
    games: u32,
}

impl ShardFlags {
    pub(super) fn shards(self, directory: PathBuf, seed: u32, nodes: u64) -> Result<Shards, TrainError> {
        Ok(Shards {
            settings: self.sample.settings(seed, nodes)?,
            teacher: self.teacher.as_deref().map(Teacher::open).transpose()?,
            directory,
            games_each: self.games,
        })
    }
}
