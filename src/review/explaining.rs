//! Which of the engine's lines explain a move, and what may be laid at its door.

use super::chances::{centipawns, negated};
use super::judgement::Comparison;
use super::{Judgement, ReviewedMove};
use crate::board::{Move, Position};
use crate::rules::Game;
use crate::search::Score;
use crate::tactics::{Contrast, Evidence, worth};

/// A move that wins material at a lower score has only limited the damage.
const WORTH_PLAYING: i32 = -50;

/// A move, with the engine's lines around it.
pub(super) struct Case<'a> {
    /// The game before the move.
    game: &'a Game,
    played: Move,
    after: Position,
    /// The opponent's best line after it.
    pub(super) reply: Vec<Move>,
    /// The best line in its place.
    pub(super) best: Vec<Move>,
    pub(super) scores: Comparison,
}

/// The plies after which the reply and the best line have won material, where they have.
#[derive(Clone, Copy)]
pub(super) struct Gains {
    pub(super) lost: Option<usize>,
    pub(super) missed: Option<usize>,
}

impl<'a> Case<'a> {
    pub(super) fn new(game: &'a Game, played: Move, [reply, best]: [&[Move]; 2], scores: Comparison) -> Self {
        let after = game.position().after(played);
        Self { game, played, after, reply: reply.to_vec(), best: best.to_vec(), scores }
    }

    pub(super) fn game(&self) -> &'a Game {
        self.game
    }

    pub(super) fn game_after(&self) -> Game {
        let mut game = self.game.clone();
        game.play(self.played).expect("the move has been judged");
        game
    }

    pub(super) fn gains(&self) -> Gains {
        Gains { lost: self.lost(), missed: self.missed() }
    }

    /// Gives a judged move the explanations that are due to it.
    pub(super) fn explain(&self, gains: Gains, reviewed: &mut ReviewedMove) {
        let (is_bad, had_choice) = (reviewed.is_bad(), self.game.position().count_moves() > 1);
        reviewed.refutation =
            (is_bad || had_choice && self.scores.hastens_mate()).then(|| self.of_reply().explain(gains.lost));
        let is_unaccounted = self.scores.lets_win_go()
            && reviewed.refutation.as_ref().is_some_and(|line| line.payoff.is_none());
        if reviewed.missed_mate.is_some() || is_bad && (gains.missed.is_some() || is_unaccounted) {
            reviewed.missed_win = Some(self.of_best().explain(gains.missed));
        }
        reviewed.find_reasons(self.game);
    }

    pub(super) fn of_reply(&self) -> Evidence<'_> {
        self.answering(self.played, &self.after, &self.reply, self.scores.other)
    }

    pub(super) fn of_best(&self) -> Evidence<'_> {
        let position = self.game.position();
        Evidence { position, moves: &self.best, score: self.scores.best, baseline: position }
    }

    /// Material that the best move would have lost too is not this move's fault.
    fn lost(&self) -> Option<usize> {
        let unavoidable = self.best.split_first().and_then(|(&best, reply)| {
            let after = self.game.position().after(best);
            self.answering(best, &after, reply, self.scores.best).material_won()
        });
        beyond(self.of_reply().material_won(), unavoidable.map(|(_, worth)| worth).max(self.traded()))
    }

    /// The worth of a man that the move takes back, if that man had taken a lesser one. To lose as much is a trade.
    fn traded(&self) -> Option<i32> {
        let taken =
            self.game.position().victim(self.played).filter(|_| is_recapture(self.game, self.played))?;
        let mut earlier = self.game.clone();
        let last = earlier.undo()?;
        (worth(earlier.position().victim(last)?) < worth(taken)).then(|| worth(taken))
    }

    /// Nor has the move missed what it takes too. To take back what was just taken wins nothing.
    fn missed(&self) -> Option<usize> {
        let (position, best) = (self.game.position(), *self.best.first()?);
        let played = [&[self.played], &self.reply[..]].concat();
        let won_too = Evidence { moves: &played, ..self.of_best() }.material_won().map(|(_, worth)| worth);
        let taken_too = position.victim(self.played).filter(|_| self.played.to() == best.to());
        let owed = position.victim(best).filter(|_| is_recapture(self.game, best));
        let least = won_too.max(taken_too.or(owed).map(worth));
        beyond(self.of_best().material_won(), least).filter(|_| centipawns(self.scores.best) >= WORTH_PLAYING)
    }

    /// The opponent's line after `mv`, which is worth `score` to its player.
    fn answering<'b>(
        &'b self,
        mv: Move,
        after: &'b Position,
        moves: &'b [Move],
        score: Score,
    ) -> Evidence<'b> {
        // What a recapture takes was already paid for.
        let baseline = if is_recapture(self.game, mv) { after } else { self.game.position() };
        Evidence { position: after, moves, score: negated(score), baseline }
    }
}

impl ReviewedMove {
    /// Whether it is marked `?` or `??`.
    pub(crate) fn is_bad(&self) -> bool {
        matches!(self.judgement, Some(Judgement::Mistake | Judgement::Blunder))
    }

    /// It uses only the lines that a review's PGN holds, so that a stored review gets the same reasons.
    pub(super) fn find_reasons(&mut self, game: &Game) {
        let (Some(played), Some(refutation), Some(best)) =
            (self.played, &self.refutation, self.better.first())
        else {
            return;
        };
        let played = [&[played], &refutation.moves[..]].concat();
        let contrast = Contrast::new(&self.position, &played, &best.moves, game.moves().last().copied());
        self.reasons = contrast.reasons(Some(refutation), self.missed_win.as_ref());
    }
}

pub(crate) fn is_recapture(game: &Game, mv: Move) -> bool {
    game.moves().last().is_some_and(|last| last.is_capture() && last.to() == mv.to())
}

/// The plies of a gain of material, if it is worth more than `least`.
fn beyond(gain: Option<(usize, i32)>, least: Option<i32>) -> Option<usize> {
    gain.filter(|&(_, worth)| Some(worth) > least).map(|(plies, _)| plies)
}
