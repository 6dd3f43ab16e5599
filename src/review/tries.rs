//! Moves tried in the place of a mistake, and the answer that each gets.

use super::examiner::Examiner;
use super::{Judgement, Replay, Review, ReviewedMove};
use crate::board::Move;
use crate::engine::Engine;
use crate::notation::Language;
use crate::phrases::{self, DrillPhrase};
use crate::rules::Game;
use crate::search::{Control, Limits, Score};
use crate::tactics::Explanation;

/// Every move gets a glance, and all but the blunders a second look: this many times less than a position.
const GLANCE: u32 = 50;
const SECOND_LOOK: u32 = 10;
/// Less than this finds no mate in two.
const LEAST_NODES: u64 = 2000;
const LEAST_DEPTH: u32 = 4;

#[derive(Clone, Copy)]
pub(crate) enum Answer<'a> {
    Best,
    /// With the best move.
    AsGood(Move),
    SlowerMate,
    /// It keeps the win, and so has no refutation worth showing.
    MissesMate,
    Wrong(&'a Explanation),
}

impl Answer<'_> {
    pub(crate) fn is_right(self) -> bool {
        matches!(self, Self::Best | Self::AsGood(_))
    }

    pub(crate) fn text(self, mistake: &ReviewedMove, language: Language) -> String {
        match self {
            Self::Best => DrillPhrase::Right.text(language),
            Self::AsGood(best) => {
                let best = phrases::numbered_move(&mistake.position, best, phrases::notation(language));
                DrillPhrase::AsGood(&best).text(language)
            }
            Self::SlowerMate => DrillPhrase::SlowerMate.text(language),
            Self::MissesMate => DrillPhrase::MissesMate.text(language),
            Self::Wrong(line) => DrillPhrase::Wrong(&line.as_refutation(language)).text(language),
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
    /// `game` leads up to this mistake, and `limits` are the review's.
    pub(crate) fn try_every_move(
        &mut self,
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
        control: &Control,
    ) {
        let Some(best) = self.better.first() else { return };
        let others =
            game.position().legal_moves().filter(|&mv| ![self.played, self.best].contains(&Some(mv)));
        let mut examiner = Examiner::new(engine, &share(limits, GLANCE), control);
        let mut tries: Vec<Self> =
            others.filter_map(|mv| examiner.try_instead(game, best, mv).ok()).collect();
        let mut examiner = Examiner::new(engine, &share(limits, SECOND_LOOK), control);
        for tried in tries.iter_mut().filter(|tried| tried.judgement != Some(Judgement::Blunder)) {
            if let Some(Ok(again)) = tried.played.map(|mv| examiner.try_instead(game, best, mv)) {
                *tried = again;
            }
        }
        self.tries = tries;
    }

    /// Searches `mv` in the place of this mistake, so that its answer is known. `game` leads up to the mistake.
    pub(crate) fn try_move(&mut self, engine: &mut Engine, game: &Game, mv: Move, limits: &Limits) {
        if let (None, Some(best)) = (self.known_answer(mv), self.better.first()) {
            self.tries.extend(best.try_instead(engine, game, mv, limits));
        }
    }

    /// The answer to `mv` in the place of this mistake, if it takes no new search.
    pub(crate) fn known_answer(&self, mv: Move) -> Option<Answer<'_>> {
        let best = self.better.first()?.moves[0];
        if mv == best {
            return Some(Answer::Best);
        }
        // A second search must not acquit the very move that the review blamed.
        if Some(mv) == self.played {
            return Some(self.objection());
        }
        let tried = self.tries.iter().find(|tried| tried.played == Some(mv));
        let mates = self.position.after(mv).is_checkmate();
        tried.map(|tried| self.answer(tried)).or(mates.then_some(Answer::AsGood(best)))
    }

    /// The answer to another move that has been `tried` in the place of this mistake.
    pub(crate) fn answer<'a>(&self, tried: &'a Self) -> Answer<'a> {
        let best = &self.better[0];
        match (tried.score, best.score) {
            _ if tried.judgement.is_some() => tried.objection(),
            // The first is the score after the move, and the second that before it.
            (Score::Mate(left), Score::Mate(least)) if left.abs() >= least.abs() => Answer::SlowerMate,
            _ => Answer::AsGood(best.moves[0]),
        }
    }

    fn objection(&self) -> Answer<'_> {
        self.refutation.as_ref().filter(|_| self.loss > 0.0).map_or(Answer::MissesMate, Answer::Wrong)
    }
}

/// About one in `parts` of the effort of `limits`. Two plies take three times the nodes.
fn share(limits: &Limits, parts: u32) -> Limits {
    Limits {
        nodes: limits.nodes.map(|nodes| (nodes / u64::from(parts)).max(nodes.min(LEAST_NODES))),
        depth: limits.depth.map(|depth| depth.saturating_sub(2 * parts.ilog(3)).max(depth.min(LEAST_DEPTH))),
        time: limits.time.map(|time| time / parts),
        ..limits.clone()
    }
}
