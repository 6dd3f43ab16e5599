//! A tree's PGN file, which at every moment holds a whole tree and every word of the user's.

use std::path::Path;
use std::time::{Duration, Instant};

use thiserror::Error;

use super::notes::ROOT;
use super::writing::Writing;
use super::{Exploration, ExploreError};
use crate::files::{GameFile, HeldFile, Own, RewriteError};
use crate::notation::Notation;
use crate::notation::pgn::Record;
use crate::notation::pgn::tree_notes::{self, VERSION_TAG};
use crate::rules::{Game, GameResult};

/// The longest that a result stays unsaved, unless saving itself is slow.
const LONGEST_INTERVAL: Duration = Duration::from_secs(30);
/// More than a tree of the most moves takes.
const MAX_FILE_BYTES: u64 = 256 << 20;

const OWN: Own = Own { is_tag: |name, _| name == VERSION_TAG, users_part: tree_notes::users_part };

#[derive(Debug, Error)]
#[error("it is larger than the limit of {} MiB; split it", MAX_FILE_BYTES >> 20)]
pub(crate) struct FileTooLarge;

pub(crate) struct TreeFile {
    file: GameFile,
    opened: Instant,
    due: Instant,
    /// The searches that the file has the results of.
    saved_searches: u64,
}

impl TreeFile {
    /// Refuses a source before any of it is read.
    pub(crate) fn check_size(source: &Path) -> Result<(), FileTooLarge> {
        let bytes = source.metadata().map_or(0, |file| file.len());
        if bytes > MAX_FILE_BYTES { Err(FileTooLarge) } else { Ok(()) }
    }

    /// Fails unless `exploration` has all that `file` holds.
    pub(crate) fn new(file: HeldFile, exploration: &Exploration) -> Result<Self, RewriteError> {
        let (file, now) = (GameFile::new(file, OWN)?, Instant::now());
        if !file.is_empty() {
            file.check(texts(exploration))?;
        }
        Ok(Self { file, opened: now, due: now, saved_searches: 0 })
    }

    /// Saves so often that a kill loses a tenth of a short run at most, and so seldom that saving takes a
    /// twentieth of the time at most.
    pub(crate) fn save_if_due(&mut self, exploration: &Exploration) -> Result<(), RewriteError> {
        let (started, is_news) = (Instant::now(), exploration.work.searches > self.saved_searches);
        if started >= self.due && (is_news || self.file.is_empty()) {
            self.save(exploration)?;
            let interval = (self.opened.elapsed() / 10).min(LONGEST_INTERVAL).max(started.elapsed() * 20);
            self.due = started + interval;
        }
        Ok(())
    }

    pub(crate) fn save(&mut self, exploration: &Exploration) -> Result<(), RewriteError> {
        self.saved_searches = exploration.work.searches;
        self.file.replace(texts(exploration))
    }
}

impl Exploration {
    /// A new tree, which grows from the end of `root`.
    pub(crate) fn starting_with(root: &Game) -> Result<Self, ExploreError> {
        let mut record = Record::from(root);
        record.set_result(GameResult::Undecided);
        if !root.moves().is_empty() {
            record.main_line.push_comment(ROOT.to_owned());
        }
        Self::new([record])
    }

    /// The keys of the positions that it grows from.
    pub(crate) fn root_keys(&self) -> Vec<u64> {
        self.roots.iter().map(|&root| self.tree.graph.nodes[root].key).collect()
    }
}

fn texts(exploration: &Exploration) -> impl Iterator<Item = String> {
    let text = |game: Record| game.to_text(Notation::San).expect("the tree's moves are legal");
    Writing::new(&exploration.tree).games().map(text)
}
