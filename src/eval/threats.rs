//! The men that each piece attacks or defends, found with no branch and no table.

use super::simd::{Simd, lanes};
use crate::board::{Bitboard, Color, Piece, Role, attacks};

/// White's and Black's bishops, rooks, queens as bishops, and queens as rooks. They slide side by side in a vector.
type Sliding = [u64; 8];

/// A line for each of the `Sliding`: the step up the board, and the squares that a step up or down can land on.
struct Lines {
    steps: Sliding,
    up: Sliding,
    down: Sliding,
}

const NOT_A: u64 = !Bitboard::file(0).0;
const NOT_H: u64 = !Bitboard::file(7).0;

const fn by_slider(diagonal: u64, straight: u64) -> Sliding {
    [diagonal, diagonal, straight, straight, diagonal, diagonal, straight, straight]
}

const LINES: [Lines; 2] = [
    Lines { steps: by_slider(9, 1), up: by_slider(NOT_A, NOT_A), down: by_slider(NOT_H, NOT_H) },
    Lines { steps: by_slider(7, 8), up: by_slider(NOT_H, !0), down: by_slider(NOT_A, !0) },
];

/// The targets of each piece. Kings are none; nor are pawns of pawns, if `pawn_pairs` already say that.
#[inline(always)]
pub(super) fn targets(
    simd: impl Simd,
    pieces: &[Bitboard; 12],
    occupied: Bitboard,
    pawn_pairs: bool,
) -> [Bitboard; 12] {
    let of = |color: Color, role: Role| pieces[Piece::new(color, role).index()];
    let both = |role: Role| of(Color::White, role) | of(Color::Black, role);
    let men = occupied & !both(Role::King);
    let pawn_targets = if pawn_pairs { men & !both(Role::Pawn) } else { men };

    let bishops = Piece::WhiteBishop.index();
    let slid = slide(simd, lanes(|i| pieces[bishops + if i < 6 { i } else { i - 2 }].0), !occupied.0);
    let mut targets = [Bitboard::EMPTY; 12];
    for side in Color::ALL {
        let slid = |lane: usize| Bitboard(slid[lane + side.index()]);
        let mut set = |role: Role, squares: Bitboard| targets[Piece::new(side, role).index()] = squares & men;
        set(Role::Pawn, attacks::pawns(side, of(side, Role::Pawn) & !Bitboard::BACK_RANKS) & pawn_targets);
        set(Role::Knight, attacks::knights(of(side, Role::Knight)));
        set(Role::Bishop, slid(0));
        set(Role::Rook, slid(2));
        set(Role::Queen, slid(4) | slid(6));
        set(Role::King, attacks::king(of(side, Role::King).first()));
    }
    targets
}

#[inline(always)]
fn slide(simd: impl Simd, sliders: Sliding, empty: u64) -> Sliding {
    let mut attacked = [0; _];
    for Lines { steps, up, down } in &LINES {
        attacked = union(attacked, fill::<true>(simd, sliders, empty, *steps, *up));
        attacked = union(attacked, fill::<false>(simd, sliders, empty, *steps, *down));
    }
    attacked
}

/// A Kogge-Stone fill: the attacks in one direction, by strides of one, two and four steps.
#[inline(always)]
fn fill<const UP: bool>(
    simd: impl Simd,
    mut reached: Sliding,
    empty: u64,
    steps: Sliding,
    landings: Sliding,
) -> Sliding {
    let mut open = common([empty; _], landings);
    for stride in [1, 2, 4] {
        let counts = lanes(|i| stride * steps[i]);
        reached = union(reached, common(open, simd.shift::<UP>(reached, counts)));
        open = common(open, simd.shift::<UP>(open, counts));
    }
    common(simd.shift::<UP>(reached, steps), landings)
}

#[inline(always)]
fn union(a: Sliding, b: Sliding) -> Sliding {
    lanes(|i| a[i] | b[i])
}

#[inline(always)]
fn common(a: Sliding, b: Sliding) -> Sliding {
    lanes(|i| a[i] & b[i])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::{Backend, dispatch};

    #[test]
    fn the_fills_agree_with_walking_square_by_square() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..2000 {
            let occupied = (0..=round % 4).fold(!0, |squares, _| squares & random.u64(..));
            let sliders: Sliding = lanes(|_| occupied & random.u64(..) & random.u64(..));
            let expected: Sliding = lanes(|lane| {
                let lines = if lane % 4 < 2 { attacks::diagonals } else { attacks::straights };
                let seen_from = |from| {
                    lines(from).into_iter().filter(move |&to| attacks::between(from, to).0 & occupied == 0)
                };
                Bitboard(sliders[lane]).into_iter().flat_map(seen_from).collect::<Bitboard>().0
            });
            for backend in Backend::available() {
                dispatch!(backend, |simd| assert_eq!(slide(simd, sliders, !occupied), expected));
            }
        }
    }
}
