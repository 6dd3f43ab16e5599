//! Decided positions, where more material no longer matters and only the mate is left to find.

use crate::board::{Position, Role, attacks};
use crate::eval::{KNOWN_WIN, MAX_EVALUATION};
use crate::search::params;

/// Whether a root with this score calls for a mating attack. Where a piece or two must drive a bare king, depth
/// pays better until a mate is in sight.
pub(crate) fn calls_for_attack(root: &Position, score: i32) -> bool {
    let is_drive = root.occupied().count() <= 4 && (KNOWN_WIN + 1..=MAX_EVALUATION).contains(&score.abs());
    score.abs() > params::decided_lead() && !is_drive
}

/// Whether a root with this score is won with few men on the board.
pub(crate) fn is_won_ending(root: &Position, score: i32) -> bool {
    const FEW_MEN: u32 = 12;
    score.abs() > params::decided_lead() && root.occupied().count() <= FEW_MEN
}

/// Doubles the steps of a known win, so that they stand out from the margins of pruning.
pub(crate) fn sharpened(known_win: i32) -> i32 {
    known_win.signum() * (2 * known_win.abs() - KNOWN_WIN).min(MAX_EVALUATION)
}

/// The part of a lead beyond what surely wins counts for less, so that a sacrifice does not look ruinous.
#[inline(always)]
pub(crate) fn flattened(score: i32) -> i32 {
    let winning = score.clamp(-params::decided_lead(), params::decided_lead());
    winning + (score - winning) * params::decided_slope() / 16
}

/// Undoes `flattened`, for a score on the network's scale.
pub(crate) fn restored(score: i32) -> i32 {
    if score.abs() >= KNOWN_WIN {
        return score;
    }
    let winning = score.clamp(-params::decided_lead(), params::decided_lead());
    (winning + (score - winning) * 16 / params::decided_slope()).clamp(-KNOWN_WIN, KNOWN_WIN)
}

/// Adds to a large lead for hemming in the losing king. The network has no reason to learn that. With no queen
/// or rook on the board the way to the mate is a promotion, from which this would only distract.
#[inline(always)]
pub(crate) fn with_mating_net(score: i32, position: &Position) -> i32 {
    const USUAL_FLIGHTS: i32 = 3;
    const FADE_IN: i32 = 256;
    let surplus = score.abs() - params::decided_lead();
    if surplus <= 0 || (position.role(Role::Rook) | position.role(Role::Queen)).is_empty() {
        return score;
    }
    let loser = if score > 0 { !position.turn() } else { position.turn() };
    let mut flights = attacks::king(position.king(loser)) & !position.side(loser);
    for role in Role::ALL {
        flights &= !position.attacks_by(!loser, role);
    }
    let net = params::decided_flight() * (USUAL_FLIGHTS - flights.count() as i32).max(-2);
    score + score.signum() * net * surplus.min(FADE_IN) / FADE_IN
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::score::mate_at;

    #[test]
    fn a_flattened_score_is_restored_but_for_rounding() {
        for score in -KNOWN_WIN..=KNOWN_WIN {
            assert!((restored(flattened(score)) - score).abs() <= 5, "{score}");
        }
        assert_eq!(restored(KNOWN_WIN + 700), KNOWN_WIN + 700);
    }

    #[test]
    fn a_bare_king_is_driven_by_sharp_steps_and_attacked_only_for_the_mate() {
        assert_eq!(sharpened(-KNOWN_WIN - 150), -KNOWN_WIN - 300);
        assert_eq!(sharpened(MAX_EVALUATION), MAX_EVALUATION);
        let scores = [500, -2000, KNOWN_WIN + 900, -KNOWN_WIN - 900, mate_at(9)];
        let attacks =
            |fen: &str| scores.map(|score| calls_for_attack(&Position::from_fen(fen).unwrap(), score));
        assert_eq!(attacks("8/8/8/4k3/8/8/8/KNB5 w - -"), [false, true, false, false, true]);
        assert_eq!(attacks("8/8/8/4k3/7p/8/8/KNB5 w - -"), [false, true, true, true, true]);
    }

    #[test]
    fn a_hemmed_in_king_adds_only_to_a_decided_lead() {
        let [hemmed, free] = ["7k/8/5K2/8/8/8/p7/6R1 w - -", "8/8/2k2K2/8/8/8/p7/6R1 w - -"]
            .map(|fen| Position::from_fen(fen).unwrap());
        assert!(with_mating_net(2000, &hemmed) > 2000 && with_mating_net(2000, &free) < 2000);
        assert_eq!(with_mating_net(500, &hemmed), 500);
    }
}
