//! Positions in which a side, or both, can never mate.

use std::collections::{HashSet, VecDeque};

use ferz::Color::{Black, White};
use ferz::{Arbiter, Color, Game, Outcome, Position, Refusal, State};

const WALL: &str = "8/8/4k3/1p1p1p1p/1P1P1P1P/4K3/8/8 w - - 0 1";

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

#[test]
fn a_position_is_dead_if_no_series_of_legal_moves_mates() {
    let dead = [
        WALL,
        // The bishop runs on the colour of its own pawns.
        "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4KB2 w - - 0 1",
        // The only move takes the last rook.
        "7k/6R1/8/8/8/8/8/K7 b - -",
        // Black is shut in, and whatever White plays is stalemate.
        "k7/Pp6/1P6/8/8/8/8/7K w - -",
    ];
    for fen in dead {
        assert_eq!(Game::new(position(fen)).state(), State::DeadPosition, "{fen}");
    }
    let alive = [
        // The bishop can take a pawn.
        "8/8/4k3/1p1p1p1p/1P1P1P1P/4K3/4B3/8 w - - 0 1",
        // A gap in the wall, and a capture en passant that opens one.
        "8/8/4k3/1p1p1p2/1P1P1P2/4K3/8/8 w - -",
        "4k3/8/1p1p1p1p/1P1P1PpP/6P1/8/8/4K3 w - g6",
        // The king may leave the rook alone.
        "8/6Rk/8/8/8/8/8/K7 b - -",
    ];
    for fen in alive {
        assert_eq!(Game::new(position(fen)).state(), State::Ongoing, "{fen}");
    }
    assert!(position("4k3/8/1p1p1p1p/1P1P1PpP/6P1/8/8/4K3 w - -").is_dead());
}

#[test]
fn the_move_that_closes_a_wall_ends_the_game() {
    let mut arbiter = Arbiter::new(Game::new(position("8/8/4k3/1p1p1p1p/1P1P1P2/4K2P/8/8 w - -")));
    assert_eq!(arbiter.outcome(), None);
    arbiter.play(arbiter.game().position().parse_move("h4").unwrap()).unwrap();
    assert_eq!(arbiter.outcome(), Some(Outcome::DeadPosition));
    assert_eq!(arbiter.flag_falls(Black), Err(Refusal::GameOver));
    arbiter.undo().unwrap();
    assert_eq!(arbiter.outcome(), None);
}

#[test]
fn a_side_that_can_never_mate_wins_neither_on_time_nor_by_resignation() {
    // Black's only move takes the queen, which leaves White a bare king.
    let arbiter = Arbiter::new(Game::new(position("7k/p5Q1/8/8/8/8/8/K7 b - -")));
    assert_eq!(arbiter.outcome(), None);
    assert_eq!(arbiter.clone().flag_falls(Black), Ok(Outcome::TimeWithoutMaterial));
    assert_eq!(arbiter.clone().resign(Black), Ok(Outcome::ResignationWithoutMaterial));
    assert_eq!(arbiter.clone().flag_falls(White), Ok(Outcome::Time { winner: Black }));
}

/// A wall of pawns, with each side's men mostly behind its own, and a few of them anywhere.
fn locked_position(random: &mut fastrand::Rng) -> Option<Position> {
    let mut board = [['1'; 8]; 8];
    let (row, parity) = (random.usize(1..6), random.usize(..2));
    for file in (parity..8).step_by(2) {
        (board[row][file], board[row + 1][file]) = ('p', 'P');
    }
    let extras: Vec<u8> = (0..random.usize(..5)).filter_map(|_| random.choice(*b"BbBbBbPpNnRr")).collect();
    for man in extras.into_iter().chain(*b"Kk") {
        let home = if man.is_ascii_uppercase() { row + 2..8 } else { 0..row };
        let rows = if random.u8(..8) == 0 { 0..8 } else { home };
        board[random.usize(rows)][random.usize(..8)] = char::from(man);
    }
    let ranks = board.map(String::from_iter).join("/");
    format!("{ranks} {} - -", if random.bool() { 'w' } else { 'b' }).parse().ok()
}

/// Whether `side` mates within the first positions that can arise.
fn finds_mate(root: Position, side: Color) -> bool {
    let identity = |position: &Position| position.fen().rsplitn(3, ' ').last().map(str::to_owned);
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([root]));
    while let Some(position) = queue.pop_front().filter(|_| seen.len() < 1_500) {
        if position.is_checkmate() && position.turn() != side {
            return true;
        }
        let next = position.legal_moves().filter_map(|mv| position.play(mv));
        queue.extend(next.filter(|next| seen.insert(identity(next))));
    }
    false
}

#[test]
fn no_mate_is_found_where_one_was_ruled_out() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut ruled_out, mut mates) = (0, 0);
    for position in (0..300).filter_map(|_| locked_position(&mut random)) {
        for side in [White, Black] {
            let (cannot_mate, mate) = (position.cannot_mate(side), finds_mate(position, side));
            assert!(!(cannot_mate && mate), "{side} mates from {position}");
            (ruled_out, mates) = (ruled_out + u32::from(cannot_mate), mates + u32::from(mate));
        }
    }
    assert!(ruled_out > 20 && mates > 5, "{ruled_out} proofs and {mates} mates");
}
