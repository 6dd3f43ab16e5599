//! What there is to say about a move.

use super::chances::{centipawns, for_white};
use super::judgement::WINNING;
use super::{Judgement, ReviewedMove};
use crate::notation::Language;
use crate::phrases::{Remark, Sentence, Standing};
use crate::search::Score;
use crate::tactics::Explanation;
#[cfg(feature = "cli")]
use crate::tactics::{Effect, Payoff};

impl ReviewedMove {
    /// All but the mark itself, in the order in which they are said.
    pub(crate) fn remarks(&self) -> Vec<Remark> {
        let best = self.best.filter(|_| !self.better.is_empty());
        let remarks = [
            (self.judgement == Some(Judgement::OnlyMove)).then_some(Remark::NothingElseHolds),
            (self.judgement == Some(Judgement::Brilliant)).then_some(Remark::SoundSacrifice),
            self.missed_mate.map(Remark::MissedMate),
            self.allowed_mate.map(Remark::AllowedMate),
            self.missed_claim.map(Remark::MissedClaim),
            best.map(|best| Remark::Best(Box::new(self.position), best)),
            self.repertoire_moves.clone().map(|moves| Remark::LeftRepertoire(Box::new(self.position), moves)),
        ];
        remarks.into_iter().flatten().collect()
    }

    /// What the move missed, and then what it allows. A line that proves nothing is named only for want of a
    /// reason.
    pub(crate) fn causes(&self) -> Vec<Sentence> {
        let proven = |line: &Option<Explanation>| line.clone().filter(|line| line.payoff.is_some());
        let reasons = self.reasons.iter().cloned().map(Sentence::Reason);
        let (missed, others): (Vec<_>, Vec<_>) = reasons.partition(Sentence::names_best_move);
        let missed = proven(&self.missed_win).map(Sentence::Misses).into_iter().chain(missed);
        let mut causes: Vec<_> =
            missed.chain(proven(&self.refutation).map(Sentence::Allows)).chain(others).collect();
        if causes.is_empty() {
            let missed = self.missed_win.clone().map(Sentence::Misses);
            causes.extend(missed.or_else(|| self.refutation.clone().map(Sentence::Allows)));
        }
        causes
    }

    /// The kinds of cause that [`Self::causes`] names, for programs.
    #[cfg(feature = "cli")]
    pub(super) fn cause_names(&self) -> Vec<&'static str> {
        let name = |sentence: &Sentence| match sentence {
            Sentence::Misses(line) | Sentence::Allows(line) => line.payoff.map(|payoff| match payoff {
                Payoff::Mate(_) => "mate",
                Payoff::Material(_) => "material",
                Payoff::Stalemate | Payoff::Draw => "draw",
            }),
            Sentence::Reason(reason) => Some(match reason.effect() {
                Some(Effect::Takes(_) | Effect::TakesBack(_)) => "capture",
                Some(Effect::Tactic(_)) => "tactic",
                Some(Effect::Weakens(_, weakness)) => weakness.subject().name(),
                None => "threat",
            }),
            Sentence::Swing(..) => None,
        };
        let mut names: Vec<_> = self.causes().iter().filter_map(name).collect();
        names.dedup();
        names
    }

    /// What a `?` or `??` did to the game.
    pub(crate) fn swing(&self) -> Option<Sentence> {
        let (side, best) = (self.position.turn(), self.better.first().filter(|_| self.is_bad())?);
        Some(Sentence::Swing(side, [best.score, self.score].map(|score| standing(for_white(score, side)))))
    }

    /// Why the move was bad, and what it did to the game.
    pub fn explanation(&self, language: Language) -> Option<String> {
        Sentence::paragraph(self.causes().into_iter().chain(self.swing()), language)
    }

    /// As much of the explanation as does not give the best move away.
    pub(crate) fn objection(&self, language: Language) -> Option<String> {
        let causes = self.causes().into_iter().filter(|sentence| !sentence.names_best_move());
        Sentence::paragraph(causes.chain(self.swing()), language)
    }
}

fn standing(score: Score) -> Standing {
    const CLEARLY: i32 = 150;
    const SLIGHTLY: i32 = 50;
    let [behind, ahead] = match centipawns(score).abs() {
        WINNING.. => [Standing::Lost, Standing::Winning],
        CLEARLY.. => [Standing::Worse, Standing::Better],
        SLIGHTLY.. => [Standing::SlightlyWorse, Standing::SlightlyBetter],
        _ => [Standing::Level; 2],
    };
    if centipawns(score) < 0 { behind } else { ahead }
}
