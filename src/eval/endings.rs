//! Endings that the network misjudges: proved draws, and wins in which it does not know the way to the mate.

use crate::board::{Bitboard, Color, Position, Role, Square, attacks};

/// Above any score of the network, so that the search heads for these endings.
pub(crate) const KNOWN_WIN: i32 = 10_000;

/// The score for the side to move, if one king is bare and the other side can force mate.
#[inline(always)]
pub(super) fn known_score(position: &Position) -> Option<i32> {
    let bare = Color::ALL.into_iter().find(|&side| !position.side(side).several())?;
    against_bare_king(position, bare)
}

fn against_bare_king(position: &Position, bare: Color) -> Option<i32> {
    let (knights, bishops) = (position.role(Role::Knight), position.role(Role::Bishop));
    let light_bishops = bishops & Bitboard::LIGHT_SQUARES;
    let (king, hunter) = (position.king(bare), position.king(!bare));
    let cornered = if (position.role(Role::Rook) | position.role(Role::Queen)).any()
        || light_bishops.any() && light_bishops != bishops
    {
        40 * distance_from_centre(king)
    } else if bishops.any() && knights.any() {
        150 * nearness_to_mating_corner(king, light_bishops.any())
    } else {
        return None;
    };
    if position.turn() == bare && position.count_moves() == 0 {
        return Some(0);
    }
    let material: i32 = Role::ALL.iter().map(|&role| role.value() * position.role(role).count() as i32).sum();
    let score = KNOWN_WIN + material.min(8000) + cornered + 25 * (7 - i32::from(king.distance(hunter)));
    Some(if position.turn() == bare { -score } else { score })
}

/// The score for the side to move, if a lone queen faces a lone rook. The rook falls once its king is cornered
/// and it has to stray. This stays on the network's scale, as the search should not head for so hard a win.
#[inline(always)]
pub(crate) fn queen_against_rook(position: &Position) -> Option<i32> {
    if position.occupied().count() != 4 {
        return None;
    }
    let defender = Color::ALL
        .into_iter()
        .find(|&side| position.pieces(side, Role::Rook).any() && position.pieces(!side, Role::Queen).any())?;
    let (king, hunter) = (position.king(defender), position.king(!defender));
    let strayed = king.distance(position.role(Role::Rook).first());
    let score = 1000 + 100 * distance_from_centre(king) + 40 * i32::from(7 - king.distance(hunter) + strayed);
    Some(if position.turn() == defender { -score } else { score })
}

/// Whether it is proved that neither side can force a win.
#[inline(always)]
pub(crate) fn is_known_draw(position: &Position) -> bool {
    (position.role(Role::Knight) | position.role(Role::Rook) | position.role(Role::Queen)).is_empty()
        && Color::ALL.into_iter().any(|side| holds_the_corner(position, side))
}

/// A bare king at the corner of a rook's pawn draws, against any number of such pawns and of wrong bishops. Nothing
/// can attack the corner or defend a pawn on it, so the king always has that square, a way back to it, or stalemate.
#[inline(always)]
fn holds_the_corner(position: &Position, defender: Color) -> bool {
    if position.side(defender).several() {
        return false;
    }
    let king = position.king(defender);
    let corner = Square::at(if king.file() < 4 { 0 } else { 7 }, defender.rank(0));
    let is_light = Bitboard::LIGHT_SQUARES.contains(corner);
    let its_colour = if is_light { Bitboard::LIGHT_SQUARES } else { !Bitboard::LIGHT_SQUARES };
    (attacks::king(corner) | Bitboard::of(corner)).contains(king)
        && (position.role(Role::Pawn) & !Bitboard::file(corner.file())).is_empty()
        && (position.role(Role::Bishop) & its_colour).is_empty()
}

/// From 0 in the centre to 6 in a corner.
fn distance_from_centre(square: Square) -> i32 {
    let outward = |line: u8| i32::from(line.max(7 - line)) - 4;
    outward(square.file()) + outward(square.rank())
}

/// Bishop and knight mate only in a corner of the bishop's colour. From 0 to 7.
fn nearness_to_mating_corner(square: Square, light: bool) -> i32 {
    let file = if light { square.file() } else { 7 - square.file() };
    file.abs_diff(square.rank()).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guidance(fen: &str) -> Option<i32> {
        queen_against_rook(&Position::from_fen(fen).unwrap())
    }

    #[test]
    fn a_queen_gains_with_each_step_against_a_rook() {
        let steps = [
            "8/8/4r3/3k4/8/8/8/K5Q1 w - -",
            "8/8/4r3/3k4/8/3K4/8/6Q1 w - -",
            "1k6/1r6/3K4/8/8/8/8/6Q1 w - -",
            "1k6/8/3K4/8/7r/8/8/6Q1 w - -",
        ];
        let scores = steps.map(|fen| guidance(fen).unwrap());
        assert!(scores[0] > 0 && scores.is_sorted_by(|a, b| a < b) && scores[3] < KNOWN_WIN, "{scores:?}");
        assert_eq!(guidance("1k6/8/3K4/8/7r/8/8/6Q1 b - -"), Some(-scores[3]));
        assert_eq!(guidance("6q1/8/8/7R/8/3k4/8/1K6 b - -"), Some(scores[3]));
    }

    #[test]
    fn other_men_leave_the_score_to_the_network() {
        for fen in
            ["1k6/8/3K4/8/7R/8/8/6Q1 w - -", "1k6/8/3K4/8/7r/8/P7/6Q1 w - -", "1k6/8/3K4/8/7r/8/8/6R1 w - -"]
        {
            assert_eq!(guidance(fen), None, "{fen}");
        }
    }
}
