//! Branches: lines of plausible moves off a game, with a label every few plies.
//!
//! They need no search, and stray as far from the game as the leaves of a deep one do. So their positions are
//! cheaper than those of a shallow search, and less like each other.

use fastrand::Rng;

use super::quiet::{is_evaluated, is_wanted, winning_capture};
use crate::board::{Bitboard, Move, Position, Role, Square, Wanted};

/// Walks `legs` legs from `start`, unless its `score` is lopsided. `label` gets the end of each, and scores it.
///
/// A leg that ends lopsided is taken back, but it is labelled all the same. Choosing positions by their own labels
/// would teach the network that lost material always has its compensation.
pub(super) fn branch(
    start: &Position,
    score: i32,
    legs: u32,
    random: &mut Rng,
    mut label: impl FnMut(&Position) -> i32,
) {
    if legs == 0 || score.abs() > random.i32(300..1000) {
        return;
    }
    let mut base = *start;
    for leg in 0..legs {
        let plies = if leg == 0 { random.u32(3..=5) } else { random.u32(1..=3) };
        if let Some(end) = walk_leg(&base, plies, random).filter(is_evaluated)
            && label(&end).abs() < random.i32(300..800)
        {
            base = end;
        }
    }
}

/// Plays at least `plies` moves, and mostly the captures that are then pending.
fn walk_leg(start: &Position, plies: u32, random: &mut Rng) -> Option<Position> {
    const MOST_PLIES: u32 = 20;
    let mut position = *start;
    for ply in 0..MOST_PLIES {
        if ply >= plies && !position.in_check() && is_wanted(&position, random) {
            return Some(position);
        }
        let capture = winning_capture(&position).filter(|_| random.u8(..10) > 0);
        position.make(capture.or_else(|| plausible_move(&position, random))?);
    }
    None
}

/// A random move, with a taste for the centre, for trades and for keeping its men.
fn plausible_move(position: &Position, random: &mut Rng) -> Option<Move> {
    let (us, attacked) = (position.turn(), position.threats());
    let guarded = Role::ALL.iter().fold(Bitboard::EMPTY, |all, &role| all | position.attacks_by(us, role));
    let by_pawns = position.attacks_by(!us, Role::Pawn);
    let by_minors = position.attacks_by(!us, Role::Knight) | position.attacks_by(!us, Role::Bishop);
    let loose = attacked & !guarded;
    // For each role, the squares to flee and the squares to shun.
    let flee = [loose, loose | by_pawns, loose | by_pawns, loose | by_pawns | by_minors, attacked, loose];
    let shun = |role: Role| if role == Role::Pawn { loose } else { attacked };
    let centre = |square: Square| {
        i32::from(square.file().min(7 - square.file()) + square.relative_to(us).rank().min(4))
    };
    position.moves(Wanted::All).into_iter().max_by_key(|&mv| {
        let role = position.mover(mv).role();
        i32::from(random.u8(..64))
            + 2 * (centre(mv.to()) - centre(mv.from()))
            + 12 * i32::from(mv.is_noisy())
            + 40 * i32::from(flee[role.index()].contains(mv.from()))
            - 16 * i32::from(shun(role).contains(mv.to()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The move numbers in a branch of 12 legs whose positions all get `label`.
    fn reach(score: i32, label: i32) -> Vec<u32> {
        let mut move_numbers = Vec::new();
        branch(&Position::start(), score, 12, &mut Rng::with_seed(1), |position| {
            assert!(is_evaluated(position));
            move_numbers.push(position.move_number());
            label
        });
        move_numbers
    }

    #[test]
    fn a_level_line_goes_on_and_a_lopsided_leg_is_labelled_and_taken_back() {
        let (level, lopsided) = (reach(0, 0), reach(0, -2000));
        assert_eq!((level.len(), lopsided.len()), (12, 12));
        assert!(level.is_sorted() && level[11] > 10, "{level:?}");
        assert!(lopsided.iter().all(|&number| number < 6), "{lopsided:?}");
    }

    #[test]
    fn a_lopsided_position_has_no_branch() {
        assert!(reach(-1500, 0).is_empty());
    }

    #[test]
    fn an_attacked_queen_mostly_moves() {
        let position =
            Position::from_fen("rnbqkb1r/pppp1ppp/5n2/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR w KQkq -").unwrap();
        let mut random = Rng::with_seed(1);
        let moves = (0..100).filter_map(|_| plausible_move(&position, &mut random));
        assert!(moves.filter(|&mv| position.mover(mv).role() == Role::Queen).count() > 90);
    }
}
