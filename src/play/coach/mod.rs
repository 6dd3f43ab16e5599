//! The coach: what there is to say about a move, a position or a whole game.
//!
//! Verdicts and their explanations are the review's. The coach has an engine of its own, so the opponent's
//! level does not touch it, and the opponent learns nothing from its searches.

mod gain;
mod lesson;
mod purpose;
mod threats;

use std::ops::Range;

use crate::board::{Color, Move, Role};
use crate::engine::Engine;
use crate::notation::pgn::Record;
use crate::phrases::{Advice, Idea, Purpose, Sentence};
use crate::review::Verdict;
use crate::review::{Judgement, Review, ReviewedMove};
use crate::rules::Game;
use crate::search::{Limits, Score};
use crate::tactics::{Explanation, Gain, Payoff};
use gain::{gain, is_forcing, wins_material};
pub(super) use lesson::lesson;
use purpose::{purposes, winning_captures};

/// Outside these winning chances, in percent, even the loss of a piece may earn no mark.
const UNDECIDED: Range<f64> = 15.0..85.0;

/// Sentences that are said together.
pub(super) type Paragraph = Vec<Advice>;

pub(super) struct Coach {
    engine: Engine,
    nodes: u64,
}

/// The best move, in two steps.
#[derive(Clone)]
pub(super) struct Hint {
    pub(super) mv: Move,
    /// The idea and the piece, without the move.
    pub(super) nudge: Paragraph,
    /// What the move does.
    pub(super) reasons: Paragraph,
}

impl Coach {
    pub(super) fn new(nodes: u64) -> Self {
        Self { engine: Engine::new(), nodes }
    }

    /// What the last move of `game` allows, if it is a blunder or a gift.
    pub(super) fn objection(&mut self, game: &Game) -> Option<Paragraph> {
        let (before, mv) = last_move(game)?;
        if before.position().count_moves() == 1 || game.position().is_checkmate() {
            return None;
        }
        let verdict = self.verdict(&before, mv)?;
        if verdict.reviewed.judgement == Some(Judgement::Blunder) {
            return Some([vec![Advice::Blunder(*before.position(), mv)], fault(&verdict)].concat());
        }
        let careless = vec![Advice::Careless(*before.position(), mv)];
        let line = gift(&verdict).or_else(|| self.spurned_gift(game, mv, &verdict))?;
        Some([careless, proven(Advice::Allows, line)].concat())
    }

    /// The capture of a piece that `mv` has put en prise in a lost game, where the best reply may play for mate.
    fn spurned_gift(&mut self, game: &Game, mv: Move, verdict: &Verdict) -> Option<Explanation> {
        let is_needless = verdict.chances[1] < UNDECIDED.start && verdict.reviewed.best != Some(mv);
        let captures = if is_needless { winning_captures(game.position()) } else { Vec::new() };
        let capture = captures.into_iter().find(|capture| capture.to() == mv.to())?;
        let (line, _) = self.best_line(game, vec![capture], self.nodes)?;
        gain(game, &line, Score::Centipawns(0))
            .filter(|line| matches!(line.payoff, Some(Payoff::Material(Gain::Piece(_)))))
    }

    /// What the last move of `game` does, and how good it is.
    pub(super) fn explain(&mut self, game: &Game) -> Option<Paragraph> {
        let (before, mv) = last_move(game)?;
        let (position, mut purposes) = (*before.position(), purposes(&before, mv));
        if game.position().is_checkmate() {
            return Some(vec![Advice::Does(position, mv, purposes)]);
        }
        let verdict = self.verdict(&before, mv)?;
        let reviewed = &verdict.reviewed;
        if reviewed.is_mistake() {
            // What a mistake seems to save may be just what it loses.
            purposes.retain(|purpose| !purpose.is_defence());
        } else {
            self.add_threat_met(&mut purposes, &before, &verdict.line, verdict.score);
        }
        let mut threat = || {
            let threat = if game.state().is_over() { None } else { self.main_threat(game.position()) };
            Vec::from_iter(threat.filter(|line| !is_just_attack(line, &purposes)).map(Advice::Prepares))
        };
        let mut said;
        if let Some(mark) = reviewed.judgement.filter(|mark| !mark.is_praise()) {
            // A bad move's threat must be met all the same.
            said = [threat(), vec![Advice::Mark(mark)], fault(&verdict)].concat();
            said.extend(better_move(reviewed));
        } else {
            said = match (cost(&verdict), gain(&before, &verdict.line, verdict.score)) {
                (Some(cost), _) => vec![Advice::Allows(cost)],
                (None, Some(line)) => proven(Advice::Wins, line),
                (None, None) => threat(),
            };
            said.push(approval(reviewed));
        }
        said.insert(0, Advice::Does(position, mv, purposes));
        Some(said)
    }

    /// The best of `moves`.
    pub(super) fn hint(&mut self, game: &Game, moves: Vec<Move>) -> Option<Hint> {
        let position = *game.position();
        let (line, score) = self.best_line(game, moves, self.nodes)?;
        let mv = *line.first()?;
        let (gain, mut purposes) = (gain(game, &line, score), purposes(game, mv));
        if gain.is_none() {
            self.add_threat_met(&mut purposes, game, &line, score);
        }
        let idea = match gain.as_ref().map(|line| (line.payoff, line.main_tactic())) {
            Some((Some(Payoff::Mate(moves)), _)) => Some(Idea::Mate(moves)),
            Some((_, tactic)) => Some(Idea::Material(tactic.map(|tactic| tactic.motif))),
            None => purposes.first().copied().map(Idea::Purpose),
        };
        let nudge = idea.map(Advice::Idea).into_iter().chain([Advice::LookAt(position.man(mv.from()))]);
        let gain = gain.filter(|_| !position.after(mv).is_checkmate());
        let reasons = [Advice::Does(position, mv, purposes)]
            .into_iter()
            .chain(gain.into_iter().flat_map(|line| proven(Advice::Wins, line)));
        Some(Hint { mv, nudge: nudge.collect(), reasons: reasons.collect() })
    }

    /// How both sides played, and what can be learnt from the moves of `pupils`.
    pub(super) fn review(&mut self, record: &Record, pupils: &[Color]) -> Vec<Paragraph> {
        let Ok(review) = Review::new(&mut self.engine, record, &Limits::nodes(self.nodes)) else {
            return Vec::new();
        };
        let summaries = Color::ALL.into_iter().filter_map(|side| {
            let played = review.performance(side)?;
            let marks = [played.inaccuracies, played.mistakes, played.blunders];
            Some(vec![Advice::Performance { side, accuracy: played.accuracy, marks }])
        });
        let own = review.moves().iter().filter(|reviewed| pupils.contains(&reviewed.position.turn()));
        let mut highlights: Vec<Paragraph> = own.clone().filter_map(highlight).collect();
        if !own.clone().any(ReviewedMove::is_mistake) {
            highlights.push(vec![Advice::NoMistakes]);
        }
        summaries.chain(highlights).collect()
    }

    fn verdict(&mut self, game: &Game, mv: Move) -> Option<Verdict> {
        Verdict::new(&mut self.engine, game, mv, &Limits::nodes(self.nodes)).ok()
    }

    /// The best line that starts with one of `moves`, or with any if there are none.
    fn best_line(&mut self, game: &Game, moves: Vec<Move>, nodes: u64) -> Option<(Vec<Move>, Score)> {
        if game.state().is_over() {
            return None;
        }
        self.engine.new_game();
        let report = self.engine.search(game, &Limits { moves, ..Limits::nodes(nodes) });
        report.lines.into_iter().next().map(|line| (line.moves, line.score))
    }

    /// Puts first the threat that the first move of `line` meets, unless its `purposes` say so already.
    fn add_threat_met(&mut self, purposes: &mut Vec<Purpose>, game: &Game, line: &[Move], score: Score) {
        let mut after = game.clone();
        // A check only puts a threat off.
        let is_met = after.play(line[0]).is_ok()
            && !after.position().in_check()
            && !matches!(score, Score::Mate(..=0));
        let Some(threat) = is_met.then(|| self.main_threat(game.position())).flatten() else { return };
        let is_mate = matches!(threat.payoff, Some(Payoff::Mate(_)));
        let is_said = line[0].is_capture() || purposes.iter().any(|purpose| purpose.is_defence());
        let stands = line.get(1) == threat.moves.first() || wins_material(&after, &line[1..]);
        if is_mate || !(is_said || stands) {
            purposes.retain(|purpose| !purpose.is_defence());
            purposes.insert(0, Purpose::MeetsThreat { is_mate });
        }
    }
}

/// The game before its last move, and that move.
fn last_move(game: &Game) -> Option<(Game, Move)> {
    let mut before = game.clone();
    before.undo().map(|mv| (before, mv))
}

/// Whether a threat is just to take the man whom `purposes` name as attacked.
fn is_just_attack(threat: &Explanation, purposes: &[Purpose]) -> bool {
    let attack = Purpose::Attacks(threat.position.man(threat.moves[0].to()));
    matches!(threat.payoff, Some(Payoff::Material(_))) && purposes.contains(&attack)
}

/// A claim about `line`, and its moves if there is more than one.
fn proven(claim: impl FnOnce(Explanation) -> Advice, line: Explanation) -> Paragraph {
    let proof = (line.moves.len() > 1).then(|| Advice::Line(line.clone()));
    [claim(line)].into_iter().chain(proof).collect()
}

/// What a bad move missed, and what it allows.
fn reasons(reviewed: &ReviewedMove) -> Paragraph {
    reviewed.causes().into_iter().map(Advice::Cause).collect()
}

/// The best move, unless a reason has named it.
fn better_move(reviewed: &ReviewedMove) -> Option<Advice> {
    let is_named = reviewed.causes().iter().any(Sentence::names_best_move);
    let best = reviewed.best.filter(|&best| Some(best) != reviewed.played && !is_named);
    best.map(|best| Advice::Best(reviewed.position, best))
}

/// The reasons against a move, with the line that proves them.
fn fault(verdict: &Verdict) -> Paragraph {
    let reviewed = &verdict.reviewed;
    // Where no mate or piece shows how bad the move is, the chances do.
    let is_grave = |line: &Explanation| !matches!(line.payoff, None | Some(Payoff::Material(Gain::Pawns(_))));
    let is_plain = reviewed.missed_win.iter().chain(&reviewed.refutation).any(is_grave);
    let chances = (!is_plain).then_some(Advice::Chances(reviewed.position.turn(), verdict.chances));
    let is_told = !reviewed.causes().iter().all(Sentence::names_best_move);
    let proof = reviewed.refutation.clone().filter(|line| is_told && line.moves.len() > 1).map(Advice::Line);
    let is_stalemate = |line: &Explanation| matches!(line.payoff, Some(Payoff::Stalemate));
    let draw = reviewed.refutation.iter().any(is_stalemate).then_some(Advice::StalemateDraws);
    chances.into_iter().chain(reasons(reviewed)).chain(proof).chain(draw).collect()
}

/// A needless mate in one or loss of a piece. In a decided game it is no blunder, but between beginners no game is
/// decided.
fn gift(verdict: &Verdict) -> Option<Explanation> {
    let is_unsound = verdict.reviewed.is_mistake() || !UNDECIDED.contains(&verdict.chances[1]);
    cost(verdict).filter(|line| match line.payoff {
        Some(Payoff::Mate(1)) => true,
        Some(Payoff::Material(Gain::Piece(_) | Gain::Trade(Role::Queen, _))) => {
            is_unsound && is_forcing(line)
        }
        _ => false,
    })
}

/// In a decided game, a move with no bad mark may still hasten mate or give a piece away.
fn cost(verdict: &Verdict) -> Option<Explanation> {
    let Verdict { reviewed, reply, .. } = verdict;
    let loses_piece = matches!(reply.payoff, Some(Payoff::Material(won)) if !matches!(won, Gain::Pawns(_)));
    let is_needless = reviewed.played != reviewed.best && !matches!(verdict.score, Score::Mate(1..));
    reviewed
        .refutation
        .clone()
        .or_else(|| (loses_piece && is_needless && is_forcing(reply)).then(|| reply.clone()))
}

/// The coach's opinion of a move with no bad mark.
fn approval(reviewed: &ReviewedMove) -> Advice {
    match reviewed.best.filter(|&best| Some(best) != reviewed.played) {
        _ if reviewed.position.count_moves() == 1 => Advice::Forced,
        _ if let Some(praise) = reviewed.judgement => Advice::Mark(praise),
        _ if reviewed.is_book => Advice::Book,
        Some(best) => Advice::CoachPrefers(reviewed.position, best),
        None => Advice::CoachAgrees,
    }
}

/// A reviewed move that is worth a look after the game: a mistake, or a find.
fn highlight(reviewed: &ReviewedMove) -> Option<Paragraph> {
    let mark = reviewed.judgement.filter(|&mark| mark != Judgement::Inaccuracy)?;
    let marked = Advice::Marked(reviewed.position, reviewed.played?, mark);
    Some([marked].into_iter().chain(reasons(reviewed)).chain(better_move(reviewed)).collect())
}
