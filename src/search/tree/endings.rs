//! Interior node recognisers: endings whose score is proved without a search.

use super::node::NodeType;
use super::searcher::Searcher;
use crate::board::{Color, Move, Position, Role};
use crate::eval::is_known_draw;
use crate::eval::simd::Simd;
use crate::search::score::{MAX_PLY, mate_at};
use crate::tablebase::basic_mates::{self, plies_to_mate};

impl<S: Simd> Searcher<'_, S> {
    #[inline(always)]
    pub(super) fn recognise<N: NodeType>(&mut self, position: &Position, ply: usize) -> Option<i32> {
        if self.job.is_dead || is_known_draw(position) || has_just_locked_for_good(position) {
            Some(self.job.draw_at(ply))
        } else if basic_mates::applies_to(position) {
            self.basic_mate(position, ply, N::PV)
        } else {
            None
        }
    }

    #[cold]
    fn basic_mate(&mut self, position: &Position, ply: usize, wants_line: bool) -> Option<i32> {
        // The table knows nothing of castling.
        if position.castling_rights().any() {
            return None;
        }
        let in_time = plies_to_mate(position).filter(|&plies| plies <= position.plies_until_fifty_moves());
        let Some(plies) = in_time else { return Some(self.job.draw_at(ply)) };
        let end = ply + plies as usize;
        // In a game with repetitions, the shortest way may lead through a position for the third time.
        if end >= MAX_PLY || self.job.keys.has_repeated() && self.keys.has_repeated() {
            return None;
        }
        if wants_line {
            self.lines[ply].extend(mating_line(*position, plies));
        }
        Some(if plies % 2 == 1 { mate_at(end) } else { -mate_at(end) })
    }
}

/// Whether the last move has left a wall of pawns that makes the position dead. The proof is too slow to try
/// unless every pawn is blocked by another, and only bishops could break through.
#[inline(always)]
fn has_just_locked_for_good(position: &Position) -> bool {
    const BUDGET: usize = 8;
    let [white, black] = Color::ALL.map(|side| position.pieces(side, Role::Pawn));
    white.shifted(Color::White.forward()) == black
        && white.count() >= 3
        && position.halfmove_clock() == 0
        && (position.role(Role::Knight) | position.role(Role::Rook) | position.role(Role::Queen)).is_empty()
        && position.is_proved_dead(|seen| seen <= BUDGET)
}

fn mating_line(mut position: Position, plies: u32) -> impl Iterator<Item = Move> {
    (0..plies).rev().map_while(move |left| {
        let mv = position.legal_moves().find(|&mv| plies_to_mate(&position.after(mv)) == Some(left))?;
        position.make(mv);
        Some(mv)
    })
}
