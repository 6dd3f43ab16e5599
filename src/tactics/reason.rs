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

/// A line's first move, and the later one that has the effect if that is another, each with its position.
pub(crate) type KeyMoves = Vec<(Position, Move)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// The best move, and what it does.
    Misses(KeyMoves, Effect),
    /// The reply, and what it does.
    Allows(KeyMoves, Effect),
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
            .then(|| Reason::Misses(key_moves(&self.best, 0), effect))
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
            .then(|| Reason::Allows(key_moves(&self.played[1..], 0), Effect::Takes(victim)))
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
            Some((key_moves(&line[ply..], 0), Effect::Tactic(motif)))
        };
        let allowed = only_in(&self.played, &self.best, 1).map(|(moves, done)| Reason::Allows(moves, done));
        allowed
            .or_else(|| only_in(&self.best, &self.played, 0).map(|(moves, done)| Reason::Misses(moves, done)))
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
            let allowed = difference(finder, us, &self.played, &self.best).map(|found| {
                let effect = Effect::Weakens(us, found.weakness);
                let allows = |ply| Reason::Allows(key_moves(&self.played[1..], ply), effect);
                (found.ply.checked_sub(1).map_or(Reason::Causes(us, found.weakness), allows), found.weight)
            });
            let missed = difference(finder, !us, &self.best, &self.played).map(|found| {
                let effect = Effect::Weakens(!us, found.weakness);
                (Reason::Misses(key_moves(&self.best, found.ply), effect), found.weight)
            });
            [missed, allowed]
        });
        found.flatten().max_by_key(|&(_, weight)| weight).map(|(reason, _)| reason)
    }
}

/// The first move of `line`, and its player's last one up to `ply`.
fn key_moves(line: &[Step], ply: usize) -> KeyMoves {
    let later = Some(ply - ply % 2).filter(|&ply| ply > 0);
    [0].into_iter().chain(later).map(|ply| (line[ply].before, line[ply].mv)).collect()
}

struct Difference {
    weakness: Weakness,
    /// From this ply of its line on, it is on the board.
    ply: usize,
    /// By how much it outweighs its like in the other line: at the end, and on the way there.
    weight: i32,
}

/// A weakness of `side` at the end of `line`, which `other` does not end with.
fn difference(finder: Finder, side: Color, line: &[Step], other: &[Step]) -> Option<Difference> {
    let plies = line.len().min(other.len()).min(COMPARED_PLIES);
    let at = |steps: &[Step], plies: usize| finder(Scene::new(&steps[..plies], side));
    let find = |steps: &[Step], plies: usize| at(steps, material::first_lull(steps, plies));
    let weight = |steps: &[Step], plies: usize| find(steps, plies).map_or(0, |(_, weight)| weight);
    let excess = |plies: usize| weight(line, plies) - weight(other, plies);
    let (weakness, _) = find(line, plies)?;
    let is_it = |found: Option<(Weakness, i32)>| found.is_some_and(|(found, _)| found == weakness);
    let ply = (1..material::first_lull(line, plies)).rfind(|&plies| !is_it(at(line, plies))).unwrap_or(0);
    let on_the_way = (1..=plies).map(excess).sum::<i32>() / plies as i32;
    let weight = excess(plies).midpoint(on_the_way);
    (excess(plies).min(weight) >= LEAST_WEIGHT && !is_it(find(other, plies))).then_some(Difference {
        weakness,
        ply,
        weight,
    })
}
