//! The further searches that a bad move gets, where the lines in hand prove nothing or too much.

use super::chances::{negated, unbounded};
use super::examiner::{Examiner, share};
use super::explaining::{Case, Gains};
use super::judgement::Comparison;
use crate::board::Move;
use crate::rules::Game;
use crate::search::{Limits, Score};
use crate::tactics::{Evidence, HORIZON};

/// Each search here takes this many times less than a position.
const ECONOMY: u32 = 8;
/// A capture and a recapture leave the defender no say.
const PLAIN_PLIES: usize = 2;
/// A defence that keeps the material is a real choice if it scores at most this many centipawns less.
const PLAYABLE: i32 = 100;

impl Examiner<'_> {
    /// Makes the lines of `case` firm, and finds the material that they win by force.
    pub(super) fn prove(&mut self, case: &mut Case) -> Gains {
        let Gains { lost, missed } = case.gains();
        let is_mate = matches!(case.scores.other, Score::Mate(..0)) || case.scores.missed_mate().is_some();
        let is_plain =
            [lost, missed].into_iter().flatten().map(|plies| plies <= PLAIN_PLIES).reduce(|a, b| a && b);
        let after = case.game_after();
        let mut is_borne_out = true;
        if !is_mate && is_plain != Some(true) {
            let (reply, other) = self.retrace(&after, &case.reply, negated(case.scores.other));
            let (best_line, best) = self.retrace(case.game(), &case.best, case.scores.best);
            // The best move may only have put the same end off, beyond the first search's sight.
            let scores = Comparison { best, other: negated(other) };
            is_borne_out = scores.fault().is_some() || scores.missed_mate().is_some();
            (case.reply, case.best) = (reply, best_line);
        }
        let Gains { lost, missed } = case.gains();
        if !is_borne_out {
            let plain = |plies: Option<usize>| plies.filter(|&plies| plies <= PLAIN_PLIES);
            return Gains { lost: plain(lost), missed: plain(missed) };
        }
        // Where material is given by choice, the line takes the defence instead, which may still lose some.
        let reply = lost.and_then(|plies| self.defence(&after, case.of_reply(), plies));
        let best = missed.and_then(|plies| self.defence(case.game(), case.of_best(), plies));
        let proven =
            Gains { lost: lost.filter(|_| reply.is_none()), missed: missed.filter(|_| best.is_none()) };
        for (line, defended) in [(&mut case.reply, reply), (&mut case.best, best)] {
            defended.into_iter().for_each(|moves| *line = moves);
        }
        let Gains { lost, missed } = case.gains();
        let mut holds =
            |start, line, plies, proven| proven == Some(plies) || self.defence(start, line, plies).is_none();
        Gains {
            lost: lost.filter(|&plies| holds(&after, case.of_reply(), plies, proven.lost)),
            missed: missed.filter(|&plies| holds(case.game(), case.of_best(), plies, proven.missed)),
        }
    }

    /// A line's later moves had little of its search, and it may be cut short. Here each pair of them gets a
    /// search of its own. The `score` of the side that starts it becomes that of the last search.
    fn retrace(&mut self, start: &Game, line: &[Move], mut score: Score) -> (Vec<Move>, Score) {
        let (mut game, mut next) = (start.clone(), line.to_vec());
        let (limits, first) = (share(&self.limits, ECONOMY), start.moves().len());
        while next.len() >= 2 && game.moves().len() + 2 < first + HORIZON {
            next.drain(..2).for_each(|mv| game.play(mv).expect("the search gives legal moves"));
            if let Some(found) = self.best_line(&game, &limits) {
                (next, score) = (found.moves, found.score);
            }
        }
        ([&game.moves()[first..], &next].concat(), score)
    }

    /// `line` with a defence that is about as good, and keeps most of the material that falls within `plies`.
    fn defence(&mut self, start: &Game, line: Evidence, plies: usize) -> Option<Vec<Move>> {
        let allowance = line.material_won().map_or(0, |(_, worth)| (worth - 1) / 2);
        let (ply, moves) = line.last_defences(plies, allowance).filter(|_| plies > PLAIN_PLIES)?;
        let mut game = start.clone();
        line.moves[..ply].iter().for_each(|&mv| game.play(mv).expect("the search gives legal moves"));
        let defence = self.best_line(&game, &Limits { moves, ..share(&self.limits, ECONOMY) })?;
        let moves = [&line.moves[..ply], &defence.moves].concat();
        let is_playable = unbounded(negated(defence.score)) <= unbounded(line.score) + PLAYABLE;
        (is_playable && Evidence { moves: &moves, ..line }.lasting_gain() <= allowance).then_some(moves)
    }
}
