//! Test suites: what an EPD's `bm`, `am` and `dm` ask of a search.

use crate::board::{Move, Position};
use crate::notation::settle::LanguageDoubt;
use crate::notation::typed_moves::TypedMoves;
use crate::notation::{Language, excerpt};

#[derive(Default, PartialEq)]
pub(super) struct Solution {
    best: Vec<Move>,
    avoided: Vec<Move>,
    /// In moves; negative if the side to move is mated.
    mate: Option<i32>,
}

impl Solution {
    /// `None` if the operations set no task.
    pub(super) fn read(
        position: &Position,
        operations: &[(String, String)],
        language: Option<Language>,
        doubts: &mut Vec<LanguageDoubt>,
    ) -> Result<Option<Self>, String> {
        let mut solution = Self::default();
        for (code, operands) in operations.iter().filter(|(code, _)| matches!(&**code, "bm" | "am" | "dm")) {
            let words = TypedMoves(operands.clone());
            // Collections of mate problems write `bm #3` for `dm 3`.
            let (mates, moves): (Vec<&str>, Vec<&str>) =
                words.words().partition(|word| code == "dm" || code == "bm" && word.starts_with('#'));
            for word in mates {
                solution.mate =
                    Some(read_mate(word).map_err(|cause| format!("{code} '{}': {cause}", excerpt(word)))?);
            }
            let (moves, doubt) = (TypedMoves(moves.join(" ")).choices(position, language))
                .map_err(|error| format!("{code} '{}': {}", error.written, error.cause))?;
            let list = if code == "bm" { &mut solution.best } else { &mut solution.avoided };
            list.extend(moves);
            doubts.extend(doubt);
        }
        Ok((solution != Self::default()).then_some(solution))
    }

    /// The moves within which to mate, if any such mate solves the problem.
    pub(super) fn mate_wanted(&self) -> Option<u32> {
        let moves = self.mate.filter(|&moves| moves > 0 && self.best.is_empty() && self.avoided.is_empty());
        moves.map(i32::unsigned_abs)
    }

    /// Whether a search has solved it, which found the move `best` and perhaps a `mate`.
    pub(super) fn is_found_by(&self, best: Option<Move>, mate: Option<i32>) -> bool {
        let is_among = |moves: &[Move]| best.is_some_and(|mv| moves.contains(&mv));
        let mates_in_time = |asked: i32| {
            mate.is_some_and(|found| found.signum() == asked.signum() && found.abs() <= asked.abs())
        };
        (self.best.is_empty() || is_among(&self.best))
            && !is_among(&self.avoided)
            && self.mate.is_none_or(mates_in_time)
    }
}

fn read_mate(word: &str) -> Result<i32, &'static str> {
    word.trim_start_matches('#').parse::<i16>().map(i32::from).map_err(|_| "this is not a number of moves")
}

/// The score of a test suite.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) solved: u64,
    pub(crate) problems: u64,
}

impl Tally {
    /// Counts a position, unless it is no test.
    pub(crate) fn add(&mut self, solved: Option<bool>) {
        self.solved += u64::from(solved == Some(true));
        self.problems += u64::from(solved.is_some());
    }
}
