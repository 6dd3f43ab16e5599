//! One position to analyse.

use thiserror::Error;

use super::suite::Solution;
use crate::board::Move;
use crate::notation::items::Item;
use crate::notation::settle::LanguageDoubt;
use crate::notation::typed_moves::{ListError, TypedMoves};
use crate::notation::{CastlingStyle, Language};
use crate::rules::Game;
use crate::search::{Limits, Report, Score};

pub(crate) struct Task {
    pub(super) index: u64,
    pub(super) id: Option<String>,
    /// With its history, which repetitions depend on.
    pub(crate) game: Game,
    pub(super) castling_style: CastlingStyle,
    /// The moves to consider; all if there are none.
    candidates: Vec<Move>,
    solution: Option<Solution>,
    /// About the letters of its lists of moves.
    pub(crate) doubts: Vec<LanguageDoubt>,
}

/// The moves that the user gives for every position.
pub(crate) struct TaskMoves {
    /// Played before the search.
    pub(crate) played: TypedMoves,
    pub(crate) candidates: TypedMoves,
    /// Of these moves and of a problem's, if it was named.
    pub(crate) language: Option<Language>,
}

/// Why an item gives no task.
#[derive(Debug, Error)]
pub(crate) enum TaskError {
    #[error(transparent)]
    Played(ListError),
    #[error(transparent)]
    Candidates(ListError),
    #[error("{0}")]
    Item(String),
}

impl Task {
    pub(crate) fn new(item: &Item, moves: &TaskMoves) -> Result<Self, TaskError> {
        let &TaskMoves { ref played, ref candidates, language } = moves;
        let mut game = item.record.to_game().map_err(|error| TaskError::Item(error.to_string()))?;
        let mut doubts = Vec::from_iter(played.play(&mut game, language).map_err(TaskError::Played)?);
        let (candidates, doubt) =
            candidates.choices(game.position(), language).map_err(TaskError::Candidates)?;
        doubts.extend(doubt);
        // After other moves, the problem is gone.
        let operations = if played.words().next().is_some() { &[][..] } else { &item.operations };
        Ok(Self {
            index: item.index,
            id: item.id.clone(),
            castling_style: item.record.castling_style(),
            candidates,
            solution: Solution::read(game.position(), operations, language, &mut doubts)
                .map_err(TaskError::Item)?,
            doubts,
            game,
        })
    }

    /// The job's `limits` for this position. A mate problem gets a search for that mate, unless none is to end.
    pub(crate) fn limits(&self, limits: &Limits) -> Limits {
        let mate =
            self.solution.as_ref().and_then(Solution::mate_wanted).filter(|_| *limits != Limits::default());
        Limits { moves: self.candidates.clone(), mate, ..limits.clone() }
    }

    /// `None` if the position is no test.
    pub(super) fn is_solved_by(&self, report: &Report) -> Option<bool> {
        let mate = if let Score::Mate(moves) = report.score() { Some(moves) } else { None };
        self.solution.as_ref().map(|solution| solution.is_found_by(report.best_move(), mate))
    }

    /// Holds a stored verdict against the one that the stored move and mate earn now.
    pub(super) fn check_verdict(
        &self,
        solved: Option<bool>,
        best: Option<Move>,
        mate: Option<i32>,
    ) -> Result<(), &'static str> {
        let earned = self.solution.as_ref().map(|solution| solution.is_found_by(best, mate));
        (earned == solved).then_some(()).ok_or("the verdict for another problem")
    }
}
