//! The exact distance to mate with a queen or a rook against a bare king, by retrograde analysis.
//!
//! A table is worked out when it is first wanted. That takes a few milliseconds, as each step handles all squares of
//! the bare king at once.

use once_cell::sync::Lazy;

use crate::board::{Bitboard, Color, Piece, Position, Role, Square, attacks};

/// By the attacker's king and piece.
type ByAttackers<T> = [[T; 64]; 64];

/// By whether the attacker is to move, its men, and the bare king's square: the plies to mate, or `NO_MATE`.
struct Distances(Vec<ByAttackers<[u8; 64]>>);

const NO_MATE: u8 = u8::MAX;

static ROOK: Lazy<Distances> = Lazy::new(|| Distances::new(Piece::WhiteRook));
static QUEEN: Lazy<Distances> = Lazy::new(|| Distances::new(Piece::WhiteQueen));

/// Works both tables out now, so that no search has to while its clock runs.
#[cfg(feature = "cli")]
pub(crate) fn prepare() {
    Lazy::force(&ROOK);
    Lazy::force(&QUEEN);
}

/// Whether the board holds just the kings and one queen or rook.
#[inline(always)]
pub(crate) fn applies_to(position: &Position) -> bool {
    position.occupied().count() == 3 && (position.role(Role::Rook) | position.role(Role::Queen)).any()
}

/// The plies to mate with best play: odd if the side to move gives it, even if it suffers it. `None` is a draw, or
/// another ending. The fifty-move rule is left to the caller.
pub(crate) fn plies_to_mate(position: &Position) -> Option<u32> {
    let attacker =
        Color::ALL.into_iter().find(|&side| applies_to(position) && position.side(side).several())?;
    let distances = if position.role(Role::Rook).any() { &ROOK } else { &QUEEN };
    let (king, piece, bare) =
        (position.king(attacker), position.non_pawns(attacker).first(), position.king(!attacker));
    let plies =
        distances.0[usize::from(position.turn() == attacker)][king.index()][piece.index()][bare.index()];
    (plies != NO_MATE).then_some(plies.into())
}

impl Distances {
    fn new(mover: Piece) -> Self {
        let mut distances: Vec<ByAttackers<[u8; 64]>> = bytemuck::zeroed_vec(2);
        bytemuck::cast_slice_mut::<_, u8>(&mut distances).fill(NO_MATE);
        // The bare king's squares from which it is known to be mated, for each side to move.
        let mut mated: Vec<ByAttackers<Bitboard>> = vec![[[Bitboard::EMPTY; 64]; 64]; 2];
        for plies in 0.. {
            let (turn, mut has_grown) = (usize::from(plies % 2), false);
            for king in Square::all() {
                for piece in Square::all().filter(|&piece| piece != king) {
                    let squares = mated_a_ply_earlier(&mated[1 - turn], turn == 1, mover, king, piece);
                    let known = std::mem::replace(&mut mated[turn][king.index()][piece.index()], squares);
                    for bare in squares & !known {
                        distances[turn][king.index()][piece.index()][bare.index()] = plies;
                        has_grown = true;
                    }
                }
            }
            if !has_grown {
                break;
            }
        }
        Self(distances)
    }
}

/// The bare king's squares from which some move of the attacker, or else every move of its own, leads into `mated`.
#[inline(always)]
fn mated_a_ply_earlier(
    mated: &ByAttackers<Bitboard>,
    is_attacker_to_move: bool,
    mover: Piece,
    king: Square,
    piece: Square,
) -> Bitboard {
    let (checks, near_king) =
        (mover.attacks(piece, Bitboard::of(king)), attacks::king(king) | Bitboard::of(king));
    let legal = !(near_king | Bitboard::of(piece));
    if is_attacker_to_move {
        let by_king = (attacks::king(king) & !Bitboard::of(piece)).into_iter().map(|to| (to, piece));
        let by_piece = (checks & !Bitboard::of(king)).into_iter().map(|to| (king, to));
        let wins = by_king.chain(by_piece).map(|(king, piece)| mated[king.index()][piece.index()]);
        return wins.fold(Bitboard::EMPTY, |all, squares| all | squares) & legal & !checks;
    }
    // The piece's own square is a flight unless its king defends it.
    let flights = !(checks | near_king);
    let escapes = attacks::kings(flights & !mated[king.index()][piece.index()]);
    legal & !escapes & (checks | attacks::kings(flights))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_mates_take_sixteen_and_ten_moves() {
        for (distances, moves) in [(&ROOK, 16), (&QUEEN, 10)] {
            let attacker_to_move = distances.0[1].as_flattened().as_flattened();
            assert_eq!(
                attacker_to_move.iter().filter(|&&plies| plies != NO_MATE).max(),
                Some(&(2 * moves - 1))
            );
        }
    }

    #[test]
    fn each_distance_follows_from_those_after_the_legal_moves() {
        let mut random = fastrand::Rng::with_seed(3);
        for fen in ["8/8/8/4k3/8/8/R7/4K3 w - -", "7K/8/8/8/8/2k5/8/1q6 w - -"].iter().cycle().take(200) {
            let mut position = Position::from_fen(fen).unwrap();
            while applies_to(&position) && position.halfmove_clock() < 100 {
                let after: Vec<_> =
                    position.legal_moves().map(|mv| plies_to_mate(&position.after(mv))).collect();
                let best = if position.side(position.turn()).several() {
                    after.iter().flatten().min()
                } else {
                    after.iter().flatten().max().filter(|_| !after.contains(&None))
                };
                let expected = if position.is_checkmate() { Some(0) } else { best.map(|plies| plies + 1) };
                assert_eq!(plies_to_mate(&position), expected, "{position:?}");
                let Some(mv) = random.choice(position.legal_moves()) else { break };
                position.make(mv);
            }
        }
    }
}
