//! A proof of a short mate, with every defence tried.
//!
//! The main search reduces quiet sacrifices and assumes that moving is no harm, so it can miss the key of a
//! problem at any depth. When a mate is asked for, this proof takes turns with it.

use super::root::RootLine;
use crate::board::{Move, Position, Wanted};
use crate::eval::simd::Simd;
use crate::rules::KeyHistory;
use crate::search::score::mate_at;
use crate::search::tree::searcher::{Searched, Searcher, Stopped};

/// A longer proof would not end in any useful time.
const MOST_MOVES: u32 = 7;
const SLOTS: usize = 1 << 19;

/// Attacker's positions with no mate in so many moves. They let a proof that was put aside go on.
#[derive(Default)]
pub(crate) struct Disproofs(Vec<(u64, u32)>);

struct Proof<'a, F> {
    disproofs: &'a mut Disproofs,
    keys: KeyHistory,
    /// Counts a node, unless the proof has to stop.
    count_node: F,
    /// For each number of moves left, the defence that last held.
    killers: [Option<Move>; MOST_MOVES as usize],
}

impl<S: Simd> Searcher<'_, S> {
    /// The shortest mate that the limits ask for, if about `nodes` more prove it.
    pub(crate) fn prove_mate(&mut self, disproofs: &mut Disproofs, nodes: u64) -> Option<RootLine> {
        let job = self.job;
        let most = job.limits.mate.filter(|&moves| moves <= MOST_MOVES && job.lines == 1)?;
        disproofs.0.resize(SLOTS, (0, 0));
        let (last_node, depth) = (self.nodes + nodes, self.root_depth);
        let count_node = || if self.nodes < last_node { self.count_node() } else { Err(Stopped) };
        let mut proof = Proof { disproofs, keys: job.keys.clone(), count_node, killers: Default::default() };
        let first_moves: Vec<Move> = job.moves.iter().map(|ranked| ranked.mv).collect();
        let (key, moves) = proof.shortest(&job.root, &first_moves, most).ok()??;
        let moves = proof.line(&job.root, key, moves).ok()?;
        let score = mate_at(moves.len());
        Some(RootLine::exact(moves, score, depth))
    }
}

impl<F: FnMut() -> Searched<()>> Proof<'_, F> {
    /// The one of `candidates` that mates soonest, and in how many moves.
    fn shortest(
        &mut self,
        position: &Position,
        candidates: &[Move],
        most: u32,
    ) -> Searched<Option<(Move, u32)>> {
        for moves in 1..=most {
            for &mv in candidates {
                if self.mates_by(position, mv, moves)? {
                    return Ok(Some((mv, moves)));
                }
            }
        }
        Ok(None)
    }

    /// A proven mate in `moves` that starts with `key`, against the longest defence.
    fn line(&mut self, position: &Position, key: Move, moves: u32) -> Searched<Vec<Move>> {
        let (defender, mut longest) = (position.after(key), None);
        self.keys.push(&defender);
        for defence in defender.moves(Wanted::All) {
            let attacker = defender.after(defence);
            self.keys.push(&attacker);
            let (next, left) =
                self.shortest(&attacker, &attacker.moves(Wanted::All), moves - 1)?.ok_or(Stopped)?;
            self.keys.pop();
            if longest.is_none_or(|(_, _, most)| left > most) {
                longest = Some((defence, next, left));
            }
        }
        let Some((defence, next, left)) = longest else { return Ok(vec![key]) };
        let attacker = defender.after(defence);
        self.keys.push(&attacker);
        Ok([vec![key, defence], self.line(&attacker, next, left)?].concat())
    }

    /// Whether `mv` forces mate within `moves`, itself included.
    fn mates_by(&mut self, position: &Position, mv: Move, moves: u32) -> Searched<bool> {
        (self.count_node)()?;
        let defender = position.after(mv);
        if moves == 1 {
            return Ok(defender.is_checkmate());
        }
        let mut defences = defender.moves(Wanted::All);
        if defences.is_empty() {
            return Ok(defender.in_check());
        }
        let killer = self.killers[moves as usize - 1];
        defences.sort_by_key(|&defence| {
            (Some(defence) != killer, !defender.gives_direct_check(defence), -defender.gain(defence))
        });
        self.keys.push(&defender);
        let mut holds = self.keys.is_drawn_in_search(&defender, 0);
        for defence in defences {
            if !holds && !self.has_mate(&defender.after(defence), moves - 1)? {
                (holds, self.killers[moves as usize - 1]) = (true, Some(defence));
            }
        }
        self.keys.pop();
        Ok(!holds)
    }

    fn has_mate(&mut self, position: &Position, moves: u32) -> Searched<bool> {
        (self.count_node)()?;
        let slot = position.key() as usize % SLOTS;
        if matches!(self.disproofs.0[slot], (key, within) if key == position.key() && within >= moves) {
            return Ok(false);
        }
        self.keys.push(position);
        let mut attempts = position.moves(Wanted::All);
        if self.keys.is_drawn_in_search(position, 0) {
            attempts.clear();
        }
        attempts.sort_by_key(|&mv| !position.gives_direct_check(mv));
        let mut found = false;
        for mv in attempts {
            found = found
                || (moves > 1 || position.after(mv).in_check()) && self.mates_by(position, mv, moves)?;
        }
        self.keys.pop();
        if !found {
            self.disproofs.0[slot] = (position.key(), moves);
        }
        Ok(found)
    }
}
