//! Random walks: careless moves, which make the games' openings differ.

use fastrand::Rng;

use super::quiet::winning_capture;
use crate::board::{Move, Position, Wanted};

/// Plays `plies` random moves, then the captures and evasions that they call for.
pub(super) fn walk(start: &Position, plies: u32, random: &mut Rng) -> Position {
    const MOST_PLIES_TO_SETTLE: u32 = 8;
    let mut position = *start;
    for ply in 0..plies + MOST_PLIES_TO_SETTLE {
        let capture = winning_capture(&position);
        if capture.is_none() && ply >= plies && !position.in_check() {
            break;
        }
        let Some(mv) = capture.or_else(|| careless_move(&position, random)) else { break };
        position.make(mv);
    }
    position
}

/// A random move that seldom hangs the moved piece, and is a trade more often than by chance.
fn careless_move(position: &Position, random: &mut Rng) -> Option<Move> {
    let trades = if random.u8(..4) == 0 { position.moves(Wanted::Noisy) } else { Default::default() };
    if let Some(trade) =
        random.choice(trades).filter(|&mv| position.see_at_least(mv, -50) || random.u8(..4) == 0)
    {
        return Some(trade);
    }
    let moves = position.moves(Wanted::All);
    loop {
        let mv = *random.choice(&moves)?;
        if position.see_at_least(mv, -50) || random.u8(..6) == 0 {
            return Some(mv);
        }
    }
}
