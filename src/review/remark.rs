//! What there is to say about a move.

use super::{Judgement, ReviewedMove};
use crate::notation::Language;
use crate::phrases::Remark;
use crate::tactics::Explanation;

impl ReviewedMove {
    /// All but the mark itself, in the order in which they are said.
    pub(crate) fn remarks(&self) -> Vec<Remark> {
        let best = self.best.filter(|_| !self.better.is_empty());
        let remarks = [
            (self.judgement == Some(Judgement::OnlyMove)).then_some(Remark::NothingElseHolds),
            self.missed_mate.map(Remark::MissedMate),
            self.allowed_mate.map(Remark::AllowedMate),
            self.missed_claim.map(Remark::MissedClaim),
            best.map(|best| Remark::Best(Box::new(self.position), best)),
        ];
        remarks.into_iter().flatten().collect()
    }

    /// A sentence on what the move missed, and one on what it allows.
    pub(crate) fn sentences(&self, language: Language) -> impl Iterator<Item = String> {
        let missed = self.missed_win.iter().map(move |line| line.as_missed_win(language));
        missed.chain(self.telling_refutation().map(|line| line.as_refutation(language)))
    }

    /// Beside a missed win, a reply that proves nothing is not worth a sentence.
    pub(crate) fn telling_refutation(&self) -> Option<&Explanation> {
        self.refutation.as_ref().filter(|line| line.payoff.is_some() || self.missed_win.is_none())
    }

    /// Why the move was bad, in a sentence or two.
    pub fn explanation(&self, language: Language) -> Option<String> {
        self.sentences(language).reduce(|first, second| format!("{first} {second}"))
    }
}
