//! Which of the engine's lines explain a move, and what may be laid at its door.

use super::chances::{centipawns, negated};
use super::judgement::Comparison;
use super::{Judgement, ReviewedMove};
use crate::board::Move;
use crate::rules::Game;
use crate::search::Score;
use crate::tactics::{Evidence, Explanation};

/// A move that wins material at a lower score has only limited the damage.
const WORTH_PLAYING: i32 = -50;

/// A move, with the engine's lines around it.
pub(super) struct Case<'a> {
    /// The game before the move.
    pub(super) game: &'a Game,
    pub(super) played: Move,
    /// The opponent's best line after it.
    pub(super) reply: &'a [Move],
    /// The best line in its place.
    pub(super) best: &'a [Move],
    pub(super) scores: Comparison,
}

impl Case<'_> {
    /// Gives a judged move the explanations that are due to it.
    pub(super) fn explain(&self, reviewed: &mut ReviewedMove) {
        let is_bad = matches!(reviewed.judgement, Some(Judgement::Mistake | Judgement::Blunder));
        let had_choice = self.game.position().count_moves() > 1;
        reviewed.refutation = (is_bad || had_choice && self.scores.hastens_mate()).then(|| self.refutation());
        if is_bad || reviewed.missed_mate.is_some() {
            reviewed.missed_win = self.missed_win(reviewed.refutation.as_ref());
        }
    }

    /// The reply, explained. Material that the best move would have lost too is not this move's fault.
    pub(super) fn refutation(&self) -> Explanation {
        let unavoidable = self.best.split_first().and_then(|(&best, reply)| {
            self.after(best, reply, self.scores.best, |evidence| evidence.material_won())
        });
        let lost = self.after(self.played, self.reply, self.scores.other, |evidence| evidence.material_won());
        self.refutation_at(beyond(lost, unavoidable))
    }

    /// `material_plies` is where the reply has won material, if it has.
    pub(super) fn refutation_at(&self, material_plies: Option<usize>) -> Explanation {
        self.after(self.played, self.reply, self.scores.other, |evidence| evidence.explain(material_plies))
    }

    /// The best line, explained, if it was a mate, a gain of material, or a win that `refutation` leaves
    /// unaccounted for.
    fn missed_win(&self, refutation: Option<&Explanation>) -> Option<Explanation> {
        if self.scores.missed_mate().is_some() {
            return Some(self.missed_win_at(None));
        }
        let played = [&[self.played], self.reply].concat();
        let won = beyond(self.instead(self.best).material_won(), self.instead(&played).material_won());
        let won = won.filter(|_| centipawns(self.scores.best) >= WORTH_PLAYING);
        let is_unaccounted =
            self.scores.lets_win_go() && refutation.is_some_and(|line| line.payoff.is_none());
        (won.is_some() || is_unaccounted).then(|| self.missed_win_at(won))
    }

    pub(super) fn missed_win_at(&self, material_plies: Option<usize>) -> Explanation {
        self.instead(self.best).explain(material_plies)
    }

    fn instead<'a>(&'a self, moves: &'a [Move]) -> Evidence<'a> {
        let position = self.game.position();
        Evidence { position, moves, score: self.scores.best, baseline: position }
    }

    /// Looks at the opponent's line after `mv`, which is worth `score` to its player.
    fn after<T>(&self, mv: Move, moves: &[Move], score: Score, look: impl Fn(Evidence) -> T) -> T {
        let position = self.game.position().after(mv);
        // What a recapture takes was already paid for.
        let baseline = if is_recapture(self.game, mv) { &position } else { self.game.position() };
        look(Evidence { position: &position, moves, score: negated(score), baseline })
    }
}

pub(crate) fn is_recapture(game: &Game, mv: Move) -> bool {
    game.moves().last().is_some_and(|last| last.is_capture() && last.to() == mv.to())
}

/// The plies of one gain of material, if it is greater than the other.
fn beyond(gain: Option<(usize, i32)>, other: Option<(usize, i32)>) -> Option<usize> {
    gain.filter(|&(_, worth)| other.is_none_or(|(_, other)| worth > other)).map(|(plies, _)| plies)
}
