//! A tree of variations that is scored, and grows, in the user's own games.
//!
//! `tree` holds the games as they are written, and `graph` their positions, each once. A position gets one
//! search, of the moves that are not in the tree; `minimax` backs the results up, and `growth` picks the next.

mod book;
mod finding;
mod graph;
mod growth;
mod minimax;
mod notes;
mod reading;
mod searching;
mod sitting;
mod summary;
mod tree;
mod value;
mod writing;

use thiserror::Error;

use crate::board::Color;
use crate::notation::pgn::{MAX_GAME_BYTES, Record};
use crate::search::Limits;
use graph::NodeId;
use minimax::Minimax;
pub(crate) use sitting::{Files, Sitting, TreeFileError};
use summary::Tally;
use tree::Tree;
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
    earlier: Minimax,
    tally: Tally,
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
    /// How many positions to add.
    pub growth: u64,
    /// The side that gets one move in each position, while the other gets every sound one.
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
}

impl Exploration {
    /// The games with their scores and new variations. All else in them stays as it was.
    pub fn games(&self) -> Vec<Record> {
        let writing = Writing::new(&self.tree);
        self.tree.sheets.iter().map(|sheet| writing.game(sheet)).collect()
    }
}
