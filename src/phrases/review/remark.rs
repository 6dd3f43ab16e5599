//! What a review says about a move.

use super::{english, russian};
use crate::board::{Color, Move, Position};
use crate::notation::{Judgement, Language};
use crate::rules::Claim;
use crate::tactics::{Explanation, Reason};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Remark {
    /// The name of the move's mark.
    Mark(Judgement),
    Book,
    NothingElseHolds,
    SoundSacrifice,
    /// With the mate's length in moves.
    MissedMate(u32),
    AllowedMate(u32),
    MissedClaim(Claim),
    /// What should have been played in the position.
    Best(Box<Position>, Move),
    /// With the moves that the repertoire has in the position. With none, it ends there.
    LeftRepertoire(Box<Position>, Vec<Move>),
}

/// One sentence of a move's explanation.
#[derive(Clone, Debug)]
pub(crate) enum Sentence {
    Misses(Explanation),
    Allows(Explanation),
    Reason(Reason),
    /// How the player stood after the best move, and stands after this one.
    Swing(Color, [Standing; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Lost,
    Worse,
    SlightlyWorse,
    Level,
    SlightlyBetter,
    Better,
    Winning,
}

impl Remark {
    /// A clause, with no capital and no full stop.
    pub(crate) fn text(&self, language: Language) -> String {
        if language == Language::Russian { russian::remark(self) } else { english::remark(self) }
    }
}

impl Sentence {
    pub(crate) fn text(&self, language: Language) -> String {
        match (self, language == Language::Russian) {
            (Self::Misses(line), _) => line.as_missed_win(language),
            (Self::Allows(line), _) => line.as_refutation(language),
            (Self::Reason(reason), false) => english::reason(reason),
            (Self::Reason(reason), true) => russian::reason(reason),
            (&Self::Swing(side, standings), false) => english::swing(side, standings),
            (&Self::Swing(side, standings), true) => russian::swing(side, standings),
        }
    }

    pub(crate) fn paragraph(sentences: impl Iterator<Item = Self>, language: Language) -> Option<String> {
        sentences.map(|sentence| sentence.text(language)).reduce(|all, next| all + " " + &next)
    }

    pub(crate) fn names_best_move(&self) -> bool {
        matches!(self, Self::Misses(_) | Self::Reason(Reason::Misses(..)))
    }
}
