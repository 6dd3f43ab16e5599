//! What a line of play proves: the mate or the material that it wins, and the tactics on the way.
//!
//! Nothing here searches. The side that moves first in a line is the attacker, the other the defender.

mod material;
mod mates;
mod motifs;
mod reason;
mod step;
#[cfg(test)]
mod tests;
mod theme;
mod weakness;

use crate::board::{Move, Position};
use crate::search::Score;
pub(crate) use material::{Gain, HORIZON, is_profitable, worth};
pub(crate) use motifs::{Motif, Tactic};
pub(crate) use reason::{Contrast, Effect, Reason};
use step::Step;
pub use theme::Theme;
#[cfg(feature = "cli")]
pub(crate) use weakness::Subject;
pub(crate) use weakness::{Weakness, is_endgame, is_passed};

/// Nobody is expected to see a longer mate, and it teaches less than the material that falls on the way.
pub(crate) const FINDABLE_MATE: i32 = 10;
/// How much of a line is shown when it proves nothing.
const PLAIN_PLIES: usize = 7;

/// A line of play, cut where its point is made.
///
/// ```
/// # use ferz::{Engine, Limits, pgn};
/// use ferz::analysis::{Review, Theme};
/// let game = pgn::Reader::new("1. f3 e5 2. g4".as_bytes()).next().unwrap()?;
/// let review = Review::new(&mut Engine::new(), &game, &Limits::depth(6))?;
/// let refutation = review.moves()[2].refutation.as_ref().unwrap();
/// assert_eq!(refutation.themes(), [Theme::MateIn1, Theme::Mate]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Where the line starts.
    pub position: Position,
    /// There are none where the game is drawn on the spot.
    pub moves: Vec<Move>,
    pub(crate) payoff: Option<Payoff>,
    /// The most telling first.
    pub(crate) tactics: Vec<Tactic>,
}

/// What the attacker gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Payoff {
    /// In this many moves.
    Mate(u32),
    Material(Gain),
    Stalemate,
    /// Any other draw that the rules give at once.
    Draw,
}

/// An engine's line, with what led up to it.
#[derive(Clone, Copy)]
pub(crate) struct Evidence<'a> {
    pub(crate) position: &'a Position,
    /// Legal, and empty only in a drawn position.
    pub(crate) moves: &'a [Move],
    /// For the attacker.
    pub(crate) score: Score,
    /// The position that material is counted from. It lies a move back if that move opened an exchange.
    pub(crate) baseline: &'a Position,
}

impl Evidence<'_> {
    /// The plies after which the attacker has won material for good, and its worth in pawns.
    pub(crate) fn material_won(&self) -> Option<(usize, i32)> {
        material::won(self.baseline, &Step::all(self.position, self.moves))
    }

    /// The pawns' worth that the attacker has gained, once the line's exchanges are over.
    pub(crate) fn lasting_gain(&self) -> i32 {
        let (attacker, steps) = (self.position.turn(), Step::all(self.position, self.moves));
        material::lasting(&steps, attacker) - material::balance(self.baseline, attacker)
    }

    /// The last of the first `plies` at which the defender had other moves that lose at most `allowance` pawns on
    /// the spot, and those moves.
    pub(crate) fn last_defences(&self, plies: usize, allowance: i32) -> Option<(usize, Vec<Move>)> {
        let steps = Step::all(self.position, &self.moves[..plies]);
        let defences = |ply: usize| (ply, material::defences(self.baseline, &steps[ply], allowance));
        (1..plies).step_by(2).rev().map(defences).find(|(_, moves)| !moves.is_empty())
    }

    /// `material_plies` is where the line has won material, if it has.
    pub(crate) fn explain(&self, material_plies: Option<usize>) -> Explanation {
        let mut steps = Step::all(self.position, self.moves);
        let end = steps.last().map_or(self.position, |step| &step.after);
        let is_stalemate = !end.in_check() && end.count_moves() == 0;
        let (plies, payoff) = match (self.score, material_plies) {
            _ if is_stalemate => (steps.len(), Some(Payoff::Stalemate)),
            _ if steps.is_empty() => (0, Some(Payoff::Draw)),
            (Score::Mate(moves @ 1..=FINDABLE_MATE), _) | (Score::Mate(moves @ 1..), None) => {
                (steps.len(), Some(Payoff::Mate(moves.unsigned_abs())))
            }
            (_, Some(plies)) => (plies, Some(Payoff::Material(Gain::of(self.baseline, &steps[..plies])))),
            (_, None) => (material::first_lull(&steps, PLAIN_PLIES), None),
        };
        steps.truncate(plies);
        let tactics = match payoff {
            Some(Payoff::Mate(_) | Payoff::Material(_)) => motifs::find(self.baseline, &steps),
            _ => Vec::new(),
        };
        Explanation { position: *self.position, moves: self.moves[..plies].to_vec(), payoff, tactics }
    }
}

impl Explanation {
    /// What the line shows, the most telling first. It may be nothing.
    pub fn themes(&self) -> Vec<Theme> {
        let mut themes: Vec<Theme> = self.tactics.iter().map(|tactic| tactic.motif.theme()).collect();
        if let Some(Payoff::Mate(moves)) = self.payoff {
            themes.extend([Theme::mate_in(moves), Theme::Mate]);
        }
        themes
    }

    /// The one tactic that is worth naming. On the way to a mate, that is only the mate's own pattern.
    pub(crate) fn main_tactic(&self) -> Option<Tactic> {
        let is_mate = matches!(self.payoff, Some(Payoff::Mate(_)));
        let is_pattern = |motif| matches!(motif, Motif::BackRankMate | Motif::SmotheredMate);
        self.tactics.first().copied().filter(|tactic| !is_mate || is_pattern(tactic.motif))
    }

    /// The one theme that sums the line up.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn main_theme(&self) -> Option<Theme> {
        let mate = matches!(self.payoff, Some(Payoff::Mate(_))).then_some(Theme::Mate);
        self.main_tactic().map(|tactic| tactic.motif.theme()).or(mate)
    }
}
