//! Why a move is worse than the best one, beyond what either line proves by itself.
//!
//! Every reason is a difference between the two lines, so none blames a move for what the best one does too.

use super::material::{self, worth};
use super::motifs::{capture_of, opening_tactic};
use super::weakness::{FINDERS, Finder, Scene};
use super::{Explanation, Motif, Payoff, Step, Weakness};
use crate::board::{Color, Move, Position, Role, Square};
use crate::rules::Man;

/// The lines are compared over this many plies.
const COMPARED_PLIES: usize = 8;
const SOON: usize = 4;
/// A difference that weighs less is not named.
const LEAST_WEIGHT: i32 = 15;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// The best move in this position, and what it does.
    Misses(Box<Position>, Move, Effect),
    /// The reply in this position, and what it does.
    Allows(Box<Position>, Move, Effect),
    /// What the move itself does to its side.
    Causes(Color, Weakness),
    /// The man that the reply takes could be taken before the move too.
    WasHanging(Man),
    /// So could the mate be given.
    WasThreatened,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Takes(Role),
    TakesBack(Role),
    /// One that the line cashes in, though the other side wins the material back.
    Tactic(Motif),
    Weakens(Color, Weakness),
}

impl Reason {
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn effect(&self) -> Option<Effect> {
        match *self {
            Self::Misses(.., effect) | Self::Allows(.., effect) => Some(effect),
            Self::Causes(side, weakness) => Some(Effect::Weakens(side, weakness)),
            Self::WasHanging(_) | Self::WasThreatened => None,
        }
    }
}

/// A bad move's line and the best line, from one position.
pub(crate) struct Contrast {
    played: Vec<Step>,
    best: Vec<Step>,
    /// The opponent's move before them.
    last: Option<Move>,
}

impl Contrast {
    /// Neither line may be empty.
    pub(crate) fn new(position: &Position, played: &[Move], best: &[Move], last: Option<Move>) -> Self {
        Self { played: Step::all(position, played), best: Step::all(position, best), last }
    }

    /// What there is to add to `refutation` and `missed`, as far as these prove anything.
    pub(crate) fn reasons(
        &self,
        refutation: Option<&Explanation>,
        missed: Option<&Explanation>,
    ) -> Vec<Reason> {
        let [lost, missed] = [refutation, missed].map(|line| line.and_then(|line| line.payoff));
        let is_mate = [lost, missed].iter().any(|payoff| matches!(payoff, Some(Payoff::Mate(_))));
        let not_taken = self.not_taken().filter(|_| missed.is_none() && !is_mate);
        let taken = self.taken().filter(|_| lost.is_none() && !is_mate);
        let threat = match lost {
            Some(Payoff::Mate(1)) => self.was_mate_threatened().then_some(Reason::WasThreatened),
            Some(Payoff::Material(_)) => self.was_hanging(),
            _ => taken.as_ref().and_then(|_| self.was_hanging()),
        };
        let mut reasons: Vec<Reason> = [not_taken, taken, threat].into_iter().flatten().collect();
        if reasons.is_empty() && lost.or(missed).is_none() {
            reasons.extend(self.tactic().or_else(|| self.weakness()));
        }
        reasons
    }

    /// Whether the best line ends with more material than the one played.
    fn costs_material(&self) -> bool {
        let us = self.best[0].before.turn();
        material::lasting(&self.best, us) > material::lasting(&self.played, us)
    }

    /// The best move takes a man, whom the line played leaves.
    fn not_taken(&self) -> Option<Reason> {
        let (step, victim) = (&self.best[0], self.free_victim(&self.best[0])?);
        let took_as_much = self.played[0].victim().is_some_and(|role| worth(role) >= worth(victim));
        let is_recapture = self.last.is_some_and(|last| last.is_capture() && last.to() == step.mv.to());
        let effect = if is_recapture { Effect::TakesBack(victim) } else { Effect::Takes(victim) };
        (!took_as_much && !self.falls_anyway(&self.played, step.mv.victim_square()))
            .then(|| Reason::Misses(Box::new(step.before), step.mv, effect))
    }

    /// The reply takes a man, whom the best line keeps.
    fn taken(&self) -> Option<Reason> {
        let [first, reply, ..] = &self.played[..] else { return None };
        let (victim, square) = (self.free_victim(reply)?, reply.mv.victim_square());
        let is_trade = first.victim().is_some_and(|role| worth(role) >= worth(victim));
        let origin = if square == first.mv.destination() { first.mv.from() } else { square };
        let is_traded_off =
            self.best[0].mv.from() == origin && self.best[0].victim().map(worth) >= Some(worth(victim));
        (!is_trade && (is_traded_off || !self.falls_anyway(&self.best, origin)))
            .then(|| Reason::Allows(Box::new(reply.before), reply.mv, Effect::Takes(victim)))
    }

    /// Whether the man on `square` is soon taken in the `other` line too, and at no greater price.
    fn falls_anyway(&self, other: &[Step], square: Square) -> bool {
        capture_of(other, square).is_some_and(|ply| ply < SOON) && !self.costs_material()
    }

    /// A tactic that the reply or the best move starts, and that the other line lacks.
    fn tactic(&self) -> Option<Reason> {
        let only_in = |line: &[Step], other: &[Step], ply: usize| {
            let find = |steps: &[Step]| opening_tactic(steps.get(ply..).filter(|rest| !rest.is_empty())?);
            let motif = find(line).filter(|&motif| find(other) != Some(motif))?;
            Some((Box::new(line[ply].before), line[ply].mv, Effect::Tactic(motif)))
        };
        let allowed = only_in(&self.played, &self.best, 1).map(|(at, mv, done)| Reason::Allows(at, mv, done));
        allowed.or_else(|| {
            only_in(&self.best, &self.played, 0).map(|(at, mv, done)| Reason::Misses(at, mv, done))
        })
    }

    /// Whom `step` takes at a profit. A pawn counts only if the lines end with a difference in material.
    fn free_victim(&self, step: &Step) -> Option<Role> {
        let victim = step.victim().filter(|_| material::is_profitable(&step.before, step.mv))?;
        (victim != Role::Pawn || self.costs_material()).then_some(victim)
    }

    fn was_hanging(&self) -> Option<Reason> {
        let (threatening, reply) = self.threat()?;
        let is_same_man = reply.is_capture() && self.played[0].mv.from() != reply.to();
        (is_same_man && material::is_profitable(&threatening, reply))
            .then(|| Reason::WasHanging(threatening.man(reply.victim_square())))
    }

    fn was_mate_threatened(&self) -> bool {
        self.threat().is_some_and(|(threatening, reply)| threatening.after(reply).is_checkmate())
    }

    /// The position had the player passed, and the reply, if it could be played there.
    fn threat(&self) -> Option<(Position, Move)> {
        let (mut passed, reply) = (self.played[0].before, self.played.get(1)?.mv);
        (!passed.in_check()).then(|| passed.pass())?;
        passed.legal_moves().any(|mv| mv == reply).then_some((passed, reply))
    }

    /// The weightiest weakness that the line played gives its own side, or that the best line gives the other.
    fn weakness(&self) -> Option<Reason> {
        let us = self.best[0].before.turn();
        let found = FINDERS.into_iter().flat_map(|finder| {
            let allowed = difference(finder, us, &self.played, &self.best);
            let missed = difference(finder, !us, &self.best, &self.played);
            let allowed = allowed.map(|(weakness, weight)| (self.allowing(finder, weakness), weight));
            let Step { before, mv, .. } = self.best[0];
            let missing = |weakness| Reason::Misses(Box::new(before), mv, Effect::Weakens(!us, weakness));
            [missed.map(|(weakness, weight)| (missing(weakness), weight)), allowed]
        });
        found.flatten().max_by_key(|&(_, weight)| weight).map(|(reason, _)| reason)
    }

    fn allowing(&self, finder: Finder, weakness: Weakness) -> Reason {
        let us = self.played[0].before.turn();
        let is_at_once =
            finder(Scene::new(&self.played[..1], us)).is_some_and(|(first, _)| first == weakness);
        match self.played.get(1).filter(|_| !is_at_once) {
            Some(reply) => Reason::Allows(Box::new(reply.before), reply.mv, Effect::Weakens(us, weakness)),
            None => Reason::Causes(us, weakness),
        }
    }
}

/// A weakness of `side` at the end of `line`, and by how much it outweighs its like in `other`: at the end,
/// and on the way there.
fn difference(finder: Finder, side: Color, line: &[Step], other: &[Step]) -> Option<(Weakness, i32)> {
    let plies = line.len().min(other.len()).min(COMPARED_PLIES);
    let find =
        |steps: &[Step], plies: usize| finder(Scene::new(&steps[..material::first_lull(steps, plies)], side));
    let weight = |steps: &[Step], plies: usize| find(steps, plies).map_or(0, |(_, weight)| weight);
    let excess = |plies: usize| weight(line, plies) - weight(other, plies);
    let (weakness, _) = find(line, plies)?;
    let on_the_way = (1..=plies).map(excess).sum::<i32>() / plies as i32;
    Some((weakness, excess(plies).midpoint(on_the_way)))
        .filter(|&(_, weight)| excess(plies) >= LEAST_WEIGHT && weight >= LEAST_WEIGHT)
}
