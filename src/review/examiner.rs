//! The searches of a review.

use super::chances::{centipawns, for_mover, for_white, percent};
use super::explaining::{Case, is_recapture};
use super::judgement::{self, Comparison};
use super::replay::Replay;
use super::{Alternative, Judgement, Opening, ReviewedMove, Verdict};
use crate::board::{Move, Position, Role};
use crate::engine::Engine;
use crate::notation::pgn::Record;
use crate::rules::{Claim, Game, GameResult, IllegalMove, State};
use crate::search::{Control, Limits, Line, Report, Score};

const DRAWN: Score = Score::Centipawns(0);
/// A move that a search of this depth chooses is not hard to find.
const GLANCE_DEPTH: u32 = 2;
/// The end of a long line is guesswork, unless it is a mate.
const SHOWN_PLIES: usize = 10;
/// With less than this, a search finds no mate in two.
const LEAST_NODES: u64 = 2000;
const LEAST_DEPTH: u32 = 4;

pub(super) struct Examiner<'a> {
    engine: &'a mut Engine,
    pub(super) limits: Limits,
    control: &'a Control,
}

/// What the engine makes of a position.
struct Opinion {
    /// Best first. There are none once the rules have ended the game.
    lines: Vec<Line>,
    /// For the side to move, if it plays on.
    score: Score,
    can_claim: bool,
}

impl Opinion {
    /// The best line.
    fn moves(&self) -> &[Move] {
        self.lines.first().map_or(&[], |line| &line.moves)
    }

    /// The answer to the move that led here. Where a draw can be claimed, none is needed.
    fn reply(&self) -> &[Move] {
        if self.can_claim { &[] } else { self.moves() }
    }

    /// The score if the side to move claims any draw that suits it.
    fn value(&self) -> Score {
        let is_behind = matches!(self.score, Score::Centipawns(..0) | Score::Mate(..0));
        if self.can_claim && is_behind { DRAWN } else { self.score }
    }

    /// What the move that led here was worth to its player, who could claim the same draw.
    fn worth_of_last_move(&self) -> Score {
        if self.can_claim { DRAWN } else { for_mover(self.score) }
    }
}

impl<'a> Examiner<'a> {
    pub(super) fn new(engine: &'a mut Engine, limits: &Limits, control: &'a Control) -> Self {
        engine.new_game();
        Self { engine, limits: Limits { moves: Vec::new(), ..limits.clone() }, control }
    }

    /// The score at the start, and the moves. They are examined from last to first, so that the hash table
    /// tells each search how the game went on.
    pub(super) fn examine(
        mut self,
        record: &Record,
        progress: &dyn Fn(f64),
    ) -> Result<(Score, Vec<ReviewedMove>), IllegalMove> {
        let replay = Replay::of(record)?;
        let plies = &record.main_line.plies;
        // These come first, while the hash table can tell them nothing.
        let glance = |index| self.search(&replay.game_at(index), &Limits::depth(GLANCE_DEPTH)).best_move();
        let glances: Vec<Option<Move>> = (0..plies.len()).map(glance).collect();

        let mut after = self.consider(&replay.game_at(plies.len()));
        if after.can_claim && record.result() == GameResult::Draw {
            after.score = DRAWN;
        }
        let mut moves = Vec::new();
        for (index, glance) in glances.into_iter().enumerate().rev() {
            let game = replay.game_at(index);
            let mut before = self.consider(&game);
            moves.push(self.judge(&game, plies[index].mv, glance, &mut before, &after)?);
            progress(moves.len() as f64 / plies.len() as f64);
            after = before;
        }
        moves.reverse();
        Ok((for_white(after.value(), record.start().turn()), moves))
    }

    /// Judges one move as [`Self::examine`] would, had the game ended with it.
    pub(super) fn examine_move(mut self, game: &Game, played: Move) -> Result<Verdict, IllegalMove> {
        let glance = self.search(game, &Limits::depth(GLANCE_DEPTH)).best_move();
        let after = self.consider_after(game, played)?;
        let mut before = self.consider(game);
        let mut reviewed = self.judge(game, Some(played), glance, &mut before, &after)?;
        if Opening::at(&game.position().after(played)).is_some() {
            reviewed.set_book();
        }
        let scores = Comparison { best: before.score, other: after.worth_of_last_move() };
        let case = Case::new(game, played, [after.reply(), before.moves()], scores);
        Ok(Verdict {
            reviewed,
            line: [&[played], after.reply()].concat(),
            score: scores.other,
            reply: case.of_reply().explain(case.gains().lost),
            chances: [scores.best, scores.other].map(percent),
        })
    }

    fn judge(
        &mut self,
        game: &Game,
        played: Option<Move>,
        glance: Option<Move>,
        before: &mut Opinion,
        after: &Opinion,
    ) -> Result<ReviewedMove, IllegalMove> {
        let score = for_white(after.value(), !game.position().turn());
        let mut reviewed =
            ReviewedMove::unjudged(game.position(), played, before.moves().first().copied(), score);
        let Some((played, best)) = played.zip(reviewed.best) else { return Ok(reviewed) };
        if played != best {
            self.find_fault(game, played, before, after, &mut reviewed)?;
        } else {
            reviewed.judgement = self.praise(game, best, glance, before, after);
        }
        reviewed.missed_claim = missed_claim(game, after.value());
        let scores = Comparison { best: before.score, other: after.worth_of_last_move() };
        let mut case = Case::new(game, played, [after.reply(), before.moves()], scores);
        let gains = if reviewed.is_bad() { self.prove(&mut case) } else { case.gains() };
        if let Some(better) = reviewed.better.first_mut() {
            *better = alternative(game.position(), &case.best, scores.best);
        }
        case.explain(gains, &mut reviewed);
        Ok(reviewed)
    }

    /// Judges a move that was not the engine's choice.
    fn find_fault(
        &mut self,
        game: &Game,
        played: Move,
        before: &mut Opinion,
        after: &Opinion,
        reviewed: &mut ReviewedMove,
    ) -> Result<(), IllegalMove> {
        let other = after.worth_of_last_move();
        let against = |best| Comparison { best, other };
        if against(before.score).fault().is_some() && !matches!(before.score, Score::Mate(_)) {
            // The move played has had a search to itself. The engine's move must stand the same test.
            self.look_again(game, &mut before.lines[0])?;
            if centipawns(before.lines[0].score) < centipawns(other) {
                continue_line(&mut before.lines[0], played, after);
            }
            before.score = before.lines[0].score;
        }
        reviewed.set_verdict(against(before.score));
        let is_better = |line: &&Line| {
            let comparison = against(line.score);
            line.moves.first().copied() != reviewed.played
                && (comparison.fault().is_some() || comparison.missed_mate().is_some())
        };
        let better = before.lines.iter().take_while(is_better);
        reviewed.better = better.map(|line| alternative(game.position(), &line.moves, line.score)).collect();
        Ok(())
    }

    /// Replaces the score and the rest of `line` with those of a search after its first move.
    fn look_again(&mut self, game: &Game, line: &mut Line) -> Result<(), IllegalMove> {
        continue_line(line, line.moves[0], &self.consider_after(game, line.moves[0])?);
        Ok(())
    }

    /// Holds `mv` against the best move that `known` found in its place. Whatever the mark, the result has
    /// a refutation.
    pub(super) fn try_instead(
        &mut self,
        game: &Game,
        known: &Alternative,
        mv: Move,
    ) -> Result<ReviewedMove, IllegalMove> {
        let (position, after) = (game.position(), self.consider_after(game, mv)?);
        let scores =
            Comparison { best: for_white(known.score, position.turn()), other: after.worth_of_last_move() };
        let score = for_white(after.value(), !position.turn());
        let mut tried = ReviewedMove::unjudged(position, Some(mv), known.moves.first().copied(), score);
        tried.set_verdict(scores);
        let case = Case::new(game, mv, [after.reply(), &known.moves], scores);
        tried.refutation = Some(case.of_reply().explain(case.gains().lost));
        tried.better = vec![known.clone()];
        tried.find_reasons(game);
        Ok(tried)
    }

    fn consider_after(&mut self, game: &Game, mv: Move) -> Result<Opinion, IllegalMove> {
        let mut game = game.clone();
        game.play(mv).map(|()| self.consider(&game))
    }

    /// The mark of the engine's own choice: `!!` for a sound sacrifice that no other move equals, and `!` if it
    /// was not plain to see and every other move bad.
    fn praise(
        &mut self,
        game: &Game,
        best: Move,
        glance: Option<Move>,
        before: &Opinion,
        after: &Opinion,
    ) -> Option<Judgement> {
        let (position, worth) = (game.position(), after.worth_of_last_move());
        let others: Vec<Move> = position.legal_moves().filter(|&mv| mv != best).collect();
        let is_plain = glance == Some(best)
            || is_recapture(game, best)
            || position.see_at_least(best, 1)
            || before.score == Score::Mate(1);
        let is_sacrifice = is_sacrifice(position, best);
        if others.is_empty() || is_plain && !is_sacrifice || judgement::is_worse(worth) {
            return None;
        }
        let second = self.search(game, &Limits { moves: others, ..self.limits.clone() });
        let scores = Comparison { best: worth, other: second.score() };
        if is_sacrifice {
            scores.is_clear().then_some(Judgement::Brilliant)
        } else {
            scores.leaves_one_move().then_some(Judgement::OnlyMove)
        }
    }

    fn consider(&mut self, game: &Game) -> Opinion {
        let over = |score| Opinion { lines: Vec::new(), score, can_claim: false };
        match game.plain_state() {
            State::Checkmate => over(Score::Mate(0)),
            state if state.is_over() => over(DRAWN),
            state => {
                let report = self.search(game, &self.limits.clone());
                Opinion { score: report.score(), lines: report.lines, can_claim: state != State::Ongoing }
            }
        }
    }

    /// There is none once the game is over, or a draw can be claimed.
    pub(super) fn best_line(&mut self, game: &Game, limits: &Limits) -> Option<Line> {
        (game.state() == State::Ongoing).then(|| self.search(game, limits))?.lines.into_iter().next()
    }

    fn search(&mut self, game: &Game, limits: &Limits) -> Report {
        self.engine.search_with(game, limits, self.control, |_| {})
    }
}

/// Makes `line` that of `first` and the opponent's best reply.
fn continue_line(line: &mut Line, first: Move, after: &Opinion) {
    line.score = after.worth_of_last_move();
    line.moves = [&[first], after.reply()].concat();
}

fn alternative(position: &Position, moves: &[Move], score: Score) -> Alternative {
    let shown = if matches!(score, Score::Mate(_)) { usize::MAX } else { SHOWN_PLIES };
    Alternative {
        moves: moves.iter().copied().take(shown).collect(),
        score: for_white(score, position.turn()),
    }
}

/// Whether `mv` puts a piece where it can be taken, for less than its worth by two pawns or so.
pub(super) fn is_sacrifice(position: &Position, mv: Move) -> bool {
    let (after, price) = (position.after(mv), position.gain(mv) + Role::Pawn.value() * 3 / 2);
    let takes = |reply: Move| reply.to() == mv.to() && after.see_at_least(reply, price);
    position.mover(mv).role() != Role::Pawn && after.legal_moves().any(takes)
}

/// About one in `parts` of the effort of `limits`. Two plies take three times the nodes.
pub(super) fn share(limits: &Limits, parts: u32) -> Limits {
    Limits {
        nodes: limits.nodes.map(|nodes| (nodes / u64::from(parts)).max(nodes.min(LEAST_NODES))),
        depth: limits.depth.map(|depth| depth.saturating_sub(2 * parts.ilog(3)).max(depth.min(LEAST_DEPTH))),
        time: limits.time.map(|time| time / parts),
        moves: Vec::new(),
        ..limits.clone()
    }
}

/// A draw on the board, or one that announcing a move would have given, for a player who is now worse.
/// `reply` is the opponent's score after the move.
pub(super) fn missed_claim(game: &Game, reply: Score) -> Option<Claim> {
    if !judgement::is_worse(for_mover(reply)) {
        return None;
    }
    let by_announcing = |mv| {
        let mut game = game.clone();
        game.play(mv).ok().and_then(|()| game.claims().first().copied())
    };
    game.claims().first().copied().or_else(|| game.position().legal_moves().find_map(by_announcing))
}
