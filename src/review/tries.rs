//! The judge of practice: every move in the place of a mistake, and the answer that each gets.
//!
//! It compares scores in centipawns, since in a won or a lost position winning chances hardly move.

use super::chances::{for_white, unbounded};
use super::examiner::{Examiner, is_sacrifice, share};
use super::judgement::WINNING;
use super::{Alternative, Replay, Review, ReviewedMove};
use crate::board::Move;
use crate::engine::Engine;
use crate::notation::Language;
use crate::phrases::{self, AnswerPhrase, Sentence};
use crate::rules::Game;
use crate::search::{Control, Limits, Score};
use crate::tactics::{Explanation, FINDABLE_MATE, Gain, Payoff};

/// Each round takes this many times less than a position, and passes on the moves that are within this many
/// centipawns of the best.
const ROUNDS: [(u32, Option<i32>); 3] = [(50, Some(200)), (10, Some(70)), (3, None)];
/// In centipawns below the best move. Between the two, a move is neither right nor refuted.
const AS_GOOD: i32 = 40;
const WRONG: i32 = 100;
/// A move that keeps this score, and gives no piece away, wins as surely as the best.
const SURE_WIN: i32 = 700;
/// Below this score, all moves lose.
const HOPELESS: i32 = -500;

#[derive(Clone, Copy)]
pub(crate) enum Answer<'a> {
    Best,
    /// With the best move.
    AsGood(Move),
    /// It spoils little, but there is better.
    Inferior,
    SlowerMate,
    /// It keeps the win, and so has no refutation worth showing.
    MissesMate,
    Wrong(&'a ReviewedMove),
}

impl<'a> Answer<'a> {
    pub(crate) fn is_right(self) -> bool {
        matches!(self, Self::Best | Self::AsGood(_))
    }

    pub(crate) fn refutation(self) -> Option<&'a Explanation> {
        if let Self::Wrong(tried) = self { tried.refutation.as_ref() } else { None }
    }

    pub(crate) fn text(self, mistake: &ReviewedMove, language: Language) -> String {
        match self {
            Self::Best => AnswerPhrase::Right.text(language),
            Self::AsGood(best) => {
                let best = phrases::numbered_move(&mistake.position, best, phrases::notation(language));
                AnswerPhrase::AsGood(&best).text(language)
            }
            Self::Inferior => AnswerPhrase::Inferior.text(language),
            Self::SlowerMate => AnswerPhrase::SlowerMate.text(language),
            Self::MissesMate => AnswerPhrase::MissesMate.text(language),
            Self::Wrong(tried) => {
                let reply = || Some(Sentence::Allows(tried.refutation.clone()?).text(language));
                AnswerPhrase::Wrong(&tried.objection(language).or_else(reply).unwrap_or_default())
                    .text(language)
            }
        }
    }
}

impl Review {
    /// Prepares every mistake for a puzzle that has no engine behind it.
    pub(crate) fn try_every_move(&mut self, engine: &mut Engine, limits: &Limits, control: &Control) {
        let replay = Replay::of(&self.record).expect("the review has played these moves");
        for (ply, reviewed) in self.moves.iter_mut().enumerate().filter(|(_, one)| one.is_mistake()) {
            reviewed.try_every_move(engine, &replay.game_at(ply), limits, control);
        }
    }
}

impl ReviewedMove {
    /// Finds the answer to every move in the place of this mistake, and whether it is a puzzle. `game` leads up
    /// to it, and `limits` are the review's.
    pub(crate) fn try_every_move(
        &mut self,
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
        control: &Control,
    ) {
        if !self.is_puzzle() {
            return;
        }
        let legal: Vec<Move> = game.position().legal_moves().collect();
        self.try_moves(engine, game, &legal, limits, control);
        let right = legal.iter().filter(|&&mv| self.known_answer(mv).is_some_and(Answer::is_right)).count();
        let best = &self.better[0];
        let is_outdone =
            !self.is_sure_win(best.score) && self.tries.iter().any(|tried| self.margin(best, tried) < -WRONG);
        // Where most moves will do, there is nothing to find.
        self.is_unclear = 2 * right > legal.len() + 1 || is_outdone;
    }

    /// Searches those of `moves` whose answers are not known yet.
    fn try_moves(
        &mut self,
        engine: &mut Engine,
        game: &Game,
        moves: &[Move],
        limits: &Limits,
        control: &Control,
    ) {
        let Some(best) = self.better.first().cloned() else { return };
        let mut waiting: Vec<Move> =
            moves.iter().copied().filter(|&mv| self.known_answer(mv).is_none()).collect();
        let mut examiner = Examiner::new(engine, limits, control);
        for (parts, margin) in ROUNDS {
            examiner.limits = share(limits, parts);
            let tried = waiting.iter().filter_map(|&mv| examiner.try_instead(game, &best, mv).ok());
            let (open, settled): (Vec<Self>, _) =
                tried.partition(|tried| Some(self.shortfall(&best, tried)) <= margin);
            waiting = open.iter().filter_map(|tried| tried.played).collect();
            self.tries.extend(settled);
        }
    }

    /// Whether this is a mistake with a clear answer, as far as its moves have been tried.
    pub(crate) fn is_puzzle(&self) -> bool {
        let has_way_out = self.better.first().is_some_and(|best| self.for_player(best.score) > HOPELESS);
        self.is_mistake() && has_way_out && !self.is_unclear
    }

    /// Searches `mv` in the place of this mistake, so that its answer is known. `game` leads up to the mistake.
    #[cfg(feature = "cli")]
    pub(crate) fn try_move(&mut self, engine: &mut Engine, game: &Game, mv: Move, limits: &Limits) {
        self.try_moves(engine, game, &[mv], limits, &Control::new());
    }

    /// The answer to `mv` in the place of this mistake, if it takes no new search.
    pub(crate) fn known_answer(&self, mv: Move) -> Option<Answer<'_>> {
        if mv == self.better.first()?.moves[0] {
            return Some(Answer::Best);
        }
        // A second search must not acquit the very move that the review blamed.
        if Some(mv) == self.played {
            return Some(if self.is_bad() { Answer::Wrong(self) } else { Answer::MissesMate });
        }
        self.tries.iter().find(|tried| tried.played == Some(mv)).map(|tried| self.answer(tried))
    }

    fn answer<'a>(&self, tried: &'a Self) -> Answer<'a> {
        let best = &self.better[0];
        match (self.shortfall(best, tried), tried.score) {
            (1.., Score::Mate(_)) if self.is_sure_win(tried.score) => Answer::SlowerMate,
            (..=AS_GOOD, _) if !self.adds_to_loss(tried) => Answer::AsGood(best.moves[0]),
            _ if tried.missed_mate.is_some() && !tried.is_bad() && !tried.gives_piece() => Answer::MissesMate,
            (..WRONG, _) => Answer::Inferior,
            _ if tried.is_bad() || tried.gives_piece() => Answer::Wrong(tried),
            _ => Answer::Inferior,
        }
    }

    /// By how much `tried` falls short as an answer.
    fn shortfall(&self, best: &Alternative, tried: &Self) -> i32 {
        let has_short_mate = matches!(best.score, Score::Mate(moves) if moves.abs() <= FINDABLE_MATE);
        let wins_too = self.is_sure_win(tried.score) && !has_short_mate && !tried.gives_piece();
        if wins_too { 0 } else { self.margin(best, tried) }
    }

    fn margin(&self, best: &Alternative, tried: &Self) -> i32 {
        // The one is the score before the move, and the other that after it.
        let has_mate = matches!(tried.score, Score::Mate(_)) && self.is_sure_win(tried.score);
        self.for_player(best.score) - self.for_player(tried.score) + i32::from(has_mate)
    }

    /// Whether `tried` is lost and puts a piece en prise. There the network may score a piece less much the same.
    fn adds_to_loss(&self, tried: &Self) -> bool {
        self.for_player(tried.score) <= -WINNING
            && tried.played.is_some_and(|mv| is_sacrifice(&self.position, mv))
    }

    fn is_sure_win(&self, score: Score) -> bool {
        self.for_player(score) >= SURE_WIN
    }

    /// A score before or after this move, for its player.
    fn for_player(&self, score: Score) -> i32 {
        unbounded(for_white(score, self.position.turn()))
    }

    fn gives_piece(&self) -> bool {
        let payoff = self.refutation.as_ref().and_then(|line| line.payoff);
        matches!(payoff, Some(Payoff::Material(gain)) if !matches!(gain, Gain::Pawns(_)))
    }
}
