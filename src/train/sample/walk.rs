//! Random walks: a cheap likeness of the careless lines that fill a search tree.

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

/// A position one move on in which a capture wins material, if a few tries find one.
pub(super) fn unsettle(start: &Position, random: &mut Rng) -> Option<Position> {
    const TRIES: usize = 4;
    (0..TRIES)
        .filter_map(|_| Some(start.after(careless_move(start, random)?)))
        .find(|position| !position.in_check() && winning_capture(position).is_some())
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unsettled_position_is_one_move_on_and_has_material_to_win() {
        let mut random = Rng::with_seed(5);
        let mut found = 0;
        for _ in 0..200 {
            let settled = walk(&Position::start(), 20, &mut random);
            let Some(unsettled) = unsettle(&settled, &mut random) else { continue };
            assert!(settled.legal_moves().any(|mv| settled.after(mv) == unsettled));
            assert!(
                !unsettled.in_check() && unsettled.legal_moves().any(|mv| unsettled.see_at_least(mv, 50))
            );
            found += 1;
        }
        assert!(found > 50, "{found}");
    }
}
