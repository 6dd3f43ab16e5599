//! The words of a review.

mod english;
mod remark;
mod russian;

use super::notation;
use crate::board::{Color, Move, Position, Role};
use crate::notation::{Language, Notation};
use crate::tactics::{Explanation, Gain, Motif, Payoff, worth};
pub(crate) use remark::{Remark, Sentence, Standing};

/// How a line stands to the player.
#[derive(Clone, Copy, PartialEq)]
enum Stance {
    /// It is the opponent's.
    Allowed,
    Missed,
    /// It is still to come.
    Planned,
}

/// What a sentence says of a line.
struct Gist {
    stance: Stance,
    /// The first move, and the one that makes the tactic if that is another.
    moves: Vec<String>,
    motif: Option<Motif>,
    payoff: Option<Payoff>,
    /// Whether the motif says all that the payoff would.
    is_payoff_plain: bool,
}

impl Explanation {
    /// One sentence on the move that allowed this line.
    pub fn as_refutation(&self, language: Language) -> String {
        self.sentence(Stance::Allowed, language)
    }

    /// One sentence on the move that was played instead of this line.
    pub fn as_missed_win(&self, language: Language) -> String {
        self.sentence(Stance::Missed, language)
    }

    /// The object of "threatens", for a line that mates or wins material.
    pub(super) fn as_plan(&self, language: Language) -> String {
        let gist = self.gist(Stance::Planned, language);
        if language == Language::Russian { russian::point(&gist) } else { english::point(&gist) }
    }

    /// One sentence on the first move of such a line.
    pub(super) fn as_gain(&self, language: Language) -> String {
        let gist = self.gist(Stance::Planned, language);
        if language == Language::Russian { russian::reward(&gist) } else { english::reward(&gist) }
    }

    fn sentence(&self, stance: Stance, language: Language) -> String {
        let gist = self.gist(stance, language);
        if language == Language::Russian { russian::explanation(&gist) } else { english::explanation(&gist) }
    }

    fn gist(&self, stance: Stance, language: Language) -> Gist {
        let tactic = self.main_tactic();
        let is_material = matches!(self.payoff, Some(Payoff::Material(_)));
        let later = tactic.map(|tactic| tactic.ply).filter(|&ply| ply > 0 && is_material);
        let written = |ply: usize| {
            let position =
                self.moves.iter().take(ply).fold(self.position, |position, &mv| position.after(mv));
            self.moves.get(ply).map(|&mv| numbered_move(&position, mv, notation(language)))
        };
        let motif = tactic.map(|tactic| tactic.motif);
        let is_payoff_plain = match (motif, self.payoff) {
            (Some(Motif::HangingPiece(role) | Motif::TrappedPiece(role)), Some(Payoff::Material(gain))) => {
                // A knight and a bishop may be traded on the way.
                matches!(gain, Gain::Piece(won) if worth(won) == worth(role))
            }
            (Some(Motif::Promotion), payoff) => matches!(payoff, Some(Payoff::Material(Gain::Promotion(_)))),
            _ => false,
        };
        let moves = [0].into_iter().chain(later).filter_map(written).collect();
        Gist { stance, moves, motif, payoff: self.payoff, is_payoff_plain }
    }
}

/// `14.Nc7+` or `14…Nc2+`, as a move stands in a sentence.
pub(crate) fn numbered_move(position: &Position, mv: Move, notation: Notation) -> String {
    let dots = if position.turn() == Color::White { '.' } else { '…' };
    format!("{}{dots}{}", position.move_number(), position.write_move(mv, notation).unwrap_or_default())
}

fn numbered_moves(moves: &[(Position, Move)], notation: Notation) -> Vec<String> {
    moves.iter().map(|(position, mv)| numbered_move(position, *mv, notation)).collect()
}

/// The roles and counts of the men that a gain wins, the greatest first, and of those that it gives.
fn won_and_given(leads: [i32; 5]) -> [Vec<(Role, u32)>; 2] {
    [1, -1].map(|sign| {
        let counts = Role::ALL.into_iter().zip(leads).rev().filter(|&(_, lead)| lead.signum() == sign);
        counts.map(|(role, lead)| (role, lead.unsigned_abs())).collect()
    })
}
