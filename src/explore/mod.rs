//! A tree of variations that is scored, and grows, in the user's own games.
//!
//! `tree` holds the games as they are written, and `graph` their positions, each once. A position gets one
//! search, of the moves that are not in the tree; `minimax` backs the results up, and `growth` picks the next.
//! Against people, `repertoire` picks it, by the replies that `opponents` expects.

mod book;
mod finding;
#[cfg(feature = "cli")]
mod formats;
mod graph;
mod growth;
mod id;
mod minimax;
mod notes;
mod opponents;
mod reading;
mod repertoire;
mod searching;
#[cfg(feature = "cli")]
mod summary;
mod tree;
#[cfg(feature = "cli")]
mod tree_file;
mod value;
mod writing;

use std::sync::Arc;

use thiserror::Error;

use crate::board::Color;
use crate::notation::pgn::{MAX_GAME_BYTES, Record};
use crate::search::Limits;
use graph::NodeId;
use minimax::Minimax;
use opponents::Opponents;
use tree::{MAX_MOVES, Tree};
#[cfg(feature = "cli")]
pub(crate) use tree_file::TreeFile;
use writing::Writing;

/// Games whose variations are scored by minimax, and grow where that matters most.
///
/// ```
/// use ferz::analysis::{Batch, Exploration, Plan};
/// use ferz::{Control, Limits, Notation, pgn};
///
/// let games = pgn::Reader::new("1. f3 e5 2. g4 *".as_bytes()).flatten();
/// let mut exploration = Exploration::new(games)?;
/// let mut plan = Plan::new(Limits::depth(4));
/// plan.growth = 5;
/// exploration.run(&mut Batch::new(2)?, &plan, &Control::new(), |_| std::io::Result::Ok(()))?;
/// let text = exploration.games()[0].to_text(Notation::San)?;
/// assert!(text.contains("[%eval #-1]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Exploration {
    tree: Tree,
    /// The nodes that the tree grows from, in rising order: those that are marked, or else every start.
    roots: Vec<NodeId>,
    /// What the games said when they were read.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the summary of a run reads it"))]
    earlier: Minimax,
    work: Work,
    opponents: Option<Arc<Opponents>>,
}

/// What [`Exploration::run`] is to do.
///
/// ```
/// let mut plan = ferz::analysis::Plan::new(ferz::Limits::nodes(1_000_000));
/// (plan.growth, plan.repertoire) = (500, Some(ferz::Color::Black));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// The depth, nodes or time for each position.
    pub limits: Limits,
    /// How many moves to add.
    pub growth: u64,
    /// The side that gets one move in each position, while the other gets every sound one, or those that
    /// [people play](Exploration::expect_rating).
    pub repertoire: Option<Color>,
}

impl Plan {
    /// A plan that scores the tree and adds nothing.
    pub fn new(limits: Limits) -> Self {
        Self { limits, growth: 0, repertoire: None }
    }
}

/// Why games cannot be explored. Each variant holds the number of the game, from 1.
///
/// ```
/// let games = ferz::pgn::Reader::new("[FerzExplore \"9\"]\n\n1. e4 *".as_bytes()).flatten();
/// assert!(ferz::analysis::Exploration::new(games).is_err());
/// ```
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum ExploreError {
    /// A later release wrote it, in this version of the format.
    #[error("game {0}: a tree of version {1}, and this Ferz reads version {version}", version = notes::VERSION)]
    Version(usize, String),
    /// An edit has left an illegal move in it.
    #[error("game {0}: it holds an illegal move")]
    IllegalMove(usize),
    /// With its scores, it might be too long to be read again.
    #[error("game {0}: with its scores it could pass the limit of {limit} MiB; split it", limit = MAX_GAME_BYTES >> 20)]
    TooLarge(usize),
    /// With it, the tree would take too much memory.
    #[error("game {0}: with it, the tree passes the limit of {MAX_MOVES} moves or {games} games; split the file", games = MAX_MOVES / 10)]
    TooManyMoves(usize),
}

/// What a run has done so far.
#[derive(Clone, Copy, Default)]
struct Work {
    searches: u64,
    nodes: u64,
    /// New positions.
    added: u64,
    /// New moves that lead to a position which the tree had.
    transpositions: u64,
    /// Searches that are waiting or under way.
    waiting: usize,
}

impl Exploration {
    /// The games with their scores and new variations. All else in them stays as it was.
    pub fn games(&self) -> Vec<Record> {
        Writing::new(&self.tree).games().collect()
    }

    /// The moves in all its games and variations.
    #[cfg(feature = "cli")]
    pub(crate) fn moves(&self) -> usize {
        self.tree.moves()
    }
}
