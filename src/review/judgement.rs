//! The rules by which a move earns its mark.

use super::chances::{self, centipawns};
use crate::notation::Judgement;
use crate::search::Score;
use crate::tactics::FINDABLE_MATE;

/// The least loss of winning chances for each mark, in percentage points.
const INACCURACY: f64 = 5.0;
const MISTAKE: f64 = 10.0;
const BLUNDER: f64 = 15.0;

/// Anybody can be expected to see a mate of this many moves.
const SHORT_MATE: i32 = 5;

/// Scores in centipawns.
const HOPELESS: i32 = -700;
const WORSE: i32 = -100;
const CLEAR_GAP: i32 = 50;
pub(super) const WINNING: i32 = 300;

/// The best move against another, both scored for the player.
#[derive(Clone, Copy)]
pub(super) struct Comparison {
    pub(super) best: Score,
    pub(super) other: Score,
}

impl Comparison {
    pub(super) fn loss(self) -> f64 {
        if self.may_be_slower_mate() { 0.0 } else { chances::loss(self.best, self.other) }
    }

    pub(super) fn centipawn_loss(self) -> u32 {
        if self.loss() > 0.0 { centipawns(self.best).abs_diff(centipawns(self.other)) } else { 0 }
    }

    /// The mark of the other move. Walking into a short mate is a blunder, whatever it loses.
    pub(super) fn fault(self) -> Option<Judgement> {
        match self.loss() {
            _ if self.allowed_mate().is_some_and(|moves| moves.cast_signed() <= SHORT_MATE) => {
                Some(Judgement::Blunder)
            }
            BLUNDER.. => Some(Judgement::Blunder),
            MISTAKE.. => Some(Judgement::Mistake),
            INACCURACY.. => Some(Judgement::Inaccuracy),
            _ => None,
        }
    }

    /// The mate that the other move walks into, unless the position was hopeless.
    pub(super) fn allowed_mate(self) -> Option<u32> {
        let Score::Mate(moves @ ..0) = self.other else { return None };
        (centipawns(self.best) > HOPELESS).then_some(moves.unsigned_abs())
    }

    /// Whether the other move is mated soon, and sooner than need be. This holds in a lost game too.
    pub(super) fn hastens_mate(self) -> bool {
        let Score::Mate(moves @ ..0) = self.other else { return false };
        -moves <= SHORT_MATE && !matches!(self.best, Score::Mate(least @ ..0) if least >= moves)
    }

    pub(super) fn missed_mate(self) -> Option<u32> {
        let Score::Mate(moves @ 1..=FINDABLE_MATE) = self.best else { return None };
        (!matches!(self.other, Score::Mate(1..))).then_some(moves.unsigned_abs())
    }

    /// Whether the best move holds or wins, while the other is a blunder that does not win as well.
    pub(super) fn leaves_one_move(self) -> bool {
        !is_worse(self.best) && self.loss() >= BLUNDER && !is_winning(self.other)
    }

    /// Whether the other move is worse than the best, by more than the search's doubt.
    pub(super) fn is_clear(self) -> bool {
        match (self.best, self.other) {
            (Score::Mate(least @ 1..), Score::Mate(moves @ 1..)) => moves > least + 1,
            (Score::Mate(1..), _) => true,
            (best, other) => centipawns(best) - centipawns(other) >= CLEAR_GAP,
        }
    }

    pub(super) fn lets_win_go(self) -> bool {
        is_winning(self.best) && !is_winning(self.other)
    }

    /// A slower mate often lies beyond the search's horizon, where it looks like any other win.
    fn may_be_slower_mate(self) -> bool {
        matches!(self.best, Score::Mate(1..)) && is_winning(self.other)
    }
}

pub(super) fn is_winning(score: Score) -> bool {
    centipawns(score) >= WINNING
}

/// Whether a player with this score would be glad of a draw.
pub(super) fn is_worse(score: Score) -> bool {
    centipawns(score) <= WORSE
}

#[cfg(test)]
mod tests {
    use super::Judgement::{Blunder, Inaccuracy, Mistake};
    use super::*;
    use Score::{Centipawns, Mate};

    #[test]
    fn marks_follow_the_loss_of_chances_and_the_rules_for_mates() {
        let cases = [
            (Centipawns(0), Centipawns(-54), None),
            (Centipawns(0), Centipawns(-55), Some(Inaccuracy)),
            (Centipawns(0), Centipawns(-111), Some(Mistake)),
            (Centipawns(0), Centipawns(-169), Some(Blunder)),
            (Centipawns(900), Centipawns(700), None),
            (Centipawns(-50), Centipawns(200), None),
            (Centipawns(-650), Mate(-5), Some(Blunder)),
            (Centipawns(-650), Mate(-6), Some(Inaccuracy)),
            (Centipawns(-900), Mate(-1), None),
            (Mate(-9), Mate(-1), None),
            (Mate(1), Mate(12), None),
            (Mate(1), Centipawns(400), None),
            (Mate(1), Centipawns(0), Some(Blunder)),
        ];
        for (best, other, mark) in cases {
            assert_eq!(Comparison { best, other }.fault(), mark, "{best:?} to {other:?}");
        }
    }
}
