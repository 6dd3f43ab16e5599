//! Repetition, over a game's history and the search path that continues it.

use super::State;
use super::reversible::ReversibleMoves;
use crate::board::{Bitboard, Position, attacks, zobrist};

#[derive(Clone, Copy)]
struct Occurrence {
    key: u64,
    /// How many plies back the same position could have stood: to the last irreversible or null move.
    reach: u32,
    /// How many plies back it last did stand, or 0.
    period: u32,
    count: u32,
}

/// The keys of every position so far, the current one last.
#[derive(Clone)]
pub(crate) struct KeyHistory {
    positions: Vec<Occurrence>,
    reversible: &'static ReversibleMoves,
}

impl KeyHistory {
    pub(crate) fn new(start: &Position) -> Self {
        let first = Occurrence { key: start.key(), reach: 0, period: 0, count: 1 };
        Self { positions: vec![first], reversible: ReversibleMoves::get() }
    }

    /// A copy of just those positions that can still recur.
    pub(crate) fn recent(&self) -> Self {
        let first = self.positions.len() - 1 - self.now().reach as usize;
        Self { positions: self.positions[first..].to_vec(), reversible: self.reversible }
    }

    #[inline(always)]
    fn now(&self) -> &Occurrence {
        self.ago(0)
    }

    #[inline(always)]
    fn ago(&self, plies: u32) -> &Occurrence {
        &self.positions[self.positions.len() - 1 - plies as usize]
    }

    /// Adds the position that a move has led to.
    #[inline(always)]
    pub(crate) fn push(&mut self, position: &Position) {
        let reach = position.halfmove_clock().min(self.now().reach + 1);
        let mut occurrence = Occurrence { key: position.key(), reach, period: 0, count: 1 };
        let mut distance = 4;
        while distance <= reach {
            let earlier = self.ago(distance - 1);
            if earlier.key == occurrence.key {
                (occurrence.period, occurrence.count) = (distance, earlier.count + 1);
                break;
            }
            distance += 2;
        }
        self.positions.push(occurrence);
    }

    /// Adds the position after a null move. Nothing before it counts as repeated after it.
    #[inline(always)]
    pub(crate) fn push_null_move(&mut self, position: &Position) {
        self.positions.push(Occurrence { key: position.key(), reach: 0, period: 0, count: 1 });
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.positions.pop();
    }

    /// How often the current position has stood on the board, this time included.
    pub(crate) fn occurrences(&self) -> usize {
        self.now().count as usize
    }

    /// Whether any position that can still recur has occurred twice.
    pub(crate) fn has_repeated(&self) -> bool {
        (0..=self.now().reach).any(|plies| self.ago(plies).period != 0)
    }

    /// One number for the set of those positions, or 0 if there are none.
    pub(crate) fn repetitions_key(&self) -> u64 {
        let occurrences = (0..=self.now().reach).map(|plies| self.ago(plies));
        // A sum, as the keys of a cycle of moves cancel under XOR.
        occurrences
            .filter(|occurrence| occurrence.count == 2)
            .map(|second| second.key)
            .fold(0, u64::wrapping_add)
    }

    /// The verdict on the current position.
    pub(crate) fn state(&self, position: &Position) -> State {
        State::of(position, self.occurrences())
    }

    /// Whether a search scores the current position, `ply` plies below its root, as drawn. Stalemate is
    /// left to its move loop.
    ///
    /// One repetition inside the search is enough: the side that chose it can choose it again.
    #[inline(always)]
    pub(crate) fn is_drawn_in_search(&self, position: &Position, ply: usize) -> bool {
        let now = self.now();
        now.period != 0 && ((now.period as usize) < ply || now.count >= 3)
            || position.fifty_moves_have_passed()
            || position.has_insufficient_material()
    }

    /// Whether the side to move has a move that [`Self::is_drawn_in_search`] would call a repetition.
    #[inline(always)]
    pub(crate) fn can_repeat(&self, position: &Position, ply: usize) -> bool {
        let now = self.now();
        if now.reach < 3 {
            return false;
        }
        let move_made = |plies: u32| self.ago(plies).key ^ self.ago(plies + 1).key ^ zobrist::TURN;
        // Zero when the opponent's moves since then cancel out.
        let mut opponent_moves = move_made(0);
        let mut distance = 3;
        while distance <= now.reach {
            opponent_moves ^= move_made(distance - 1);
            let earlier = self.ago(distance);
            if opponent_moves == 0
                && ((distance as usize) < ply || earlier.count >= 2)
                && let Some((one, other)) = self.reversible.find(now.key ^ earlier.key)
                && (attacks::between(one, other) & position.occupied()).is_empty()
                && ((Bitboard::of(one) | Bitboard::of(other)) & position.side(position.turn())).any()
            {
                return true;
            }
            distance += 2;
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repetition_is_foreseen_exactly_when_a_move_makes_one() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut foreseen = 0;
        for _ in 0..300 {
            let mut position = Position::from_fen("k7/p7/P7/8/8/7p/7P/6BK w - -").unwrap();
            let mut history = KeyHistory::new(&position);
            for played in 0..30 {
                let ply = random.usize(..=played);
                let repeats = position.legal_moves().any(|mv| {
                    let (next, mut history) = (position.after(mv), history.clone());
                    history.push(&next);
                    history.is_drawn_in_search(&next, ply + 1)
                });
                assert_eq!(history.can_repeat(&position, ply), repeats, "{position:?}");
                foreseen += usize::from(repeats);
                let Some(mv) = random.choice(position.legal_moves()) else { break };
                position.make(mv);
                history.push(&position);
            }
        }
        assert!(foreseen > 10);
    }
}
