//! A player that uses Ferz's own search.

use std::ops::RangeInclusive;
use std::sync::Arc;

use fastrand::Rng;

use super::quiet::{is_evaluated, is_quiet, is_wanted};
use super::{DECIDED, is_going_on};
use crate::board::Position;
use crate::engine::Engine;
use crate::eval::Network;
use crate::rules::Game;
use crate::search::{Limits, Line};

/// Games count for more than positions, so one search pays for up to this many plies of its best line.
const MOST_PLIES_PER_SEARCH: usize = 3;
/// A score beyond this is likely to win, and the position says less about close games.
const WINNING: i32 = 500;
/// A score that jumps by this much into a win shows a blunder, which is mostly taken back.
const BLUNDER: i32 = 200;
/// An ending begins at about this many men.
const ENDING_MEN: RangeInclusive<u32> = 10..=20;

pub(super) struct SearchPlayer {
    engine: Engine,
    nodes: u64,
}

impl SearchPlayer {
    pub(super) fn new(network: Arc<Network>, nodes: u64) -> Self {
        let mut engine = Engine::new();
        engine.set_network(network);
        // A small table stays in the cache. Should the system refuse it, the usual one serves.
        let _ = engine.set_hash_size((nodes as usize / 2000).clamp(1, Engine::DEFAULT_HASH_SIZE));
        Self { engine, nodes }
    }

    fn best_line(&mut self, game: &Game, nodes: u64) -> Line {
        self.engine.search(game, &Limits::nodes(nodes)).lines.swap_remove(0)
    }

    /// Plays a game, and returns its quiet positions with the search's scores.
    pub(super) fn scored_game(&mut self, mut game: Game) -> Vec<(Position, i32)> {
        let mut scored = Vec::new();
        while is_going_on(&game) {
            let line = self.best_line(&game, self.nodes);
            let (position, best, score) = (*game.position(), line.moves[0], line.network_score);
            if score.abs() > DECIDED || game.play(best).is_err() {
                break;
            }
            if !best.is_noisy() && is_quiet(&position) {
                scored.push((position, score));
            }
        }
        scored
    }

    /// Plays a game, and returns about `per_search` of the positions that each search evaluated.
    pub(super) fn evaluated_in_game(
        &mut self,
        mut game: Game,
        per_search: usize,
        random: &mut Rng,
    ) -> Vec<Position> {
        let mut positions = Vec::new();
        // The game and the size of its score at the last search, unless that has been returned to already.
        let mut earlier: Option<(Game, i32)> = None;
        let mut has_returned = false;
        // Endings are long, and decide fewer games than middlegames do, so half of those reached are left out.
        let fewest_men = Some(random.u32(ENDING_MEN))
            .filter(|&men| men < game.position().occupied().count() && random.bool())
            .unwrap_or(0);
        while is_going_on(&game) && game.position().occupied().count() >= fewest_men {
            self.engine.scored_positions().clear();
            let line =
                self.best_line(&game, random.u64(self.nodes.div_ceil(2)..=self.nodes + self.nodes / 2));
            keep_some(self.engine.scored_positions(), per_search, random, &mut positions);

            let lead = line.network_score.abs();
            let is_blunder = |(_, before): &(Game, i32)| lead > WINNING && lead > before + BLUNDER;
            if let Some((before, _)) = earlier.take().filter(is_blunder).filter(|_| random.u8(..8) > 0) {
                (game, has_returned) = (before, true);
                continue;
            }
            // The larger the lead, the sooner the game is given up.
            if lead > random.i32(WINNING + BLUNDER..=DECIDED) {
                break;
            }
            earlier = (!std::mem::take(&mut has_returned)).then(|| (game.clone(), lead));
            let plies = if earlier.is_some() { random.usize(2..=MOST_PLIES_PER_SEARCH) } else { 1 };
            if line.moves.iter().take(plies).try_for_each(|&mv| game.play(mv)).is_err() {
                break;
            }
        }
        positions
    }
}

/// Draws about `count` positions, in the search's order, which keeps the teacher's sums incremental.
///
/// It favours quiet positions with close scores, as an error there costs the most games.
fn keep_some(scored: &[(Position, i32)], count: usize, random: &mut Rng, kept: &mut Vec<Position>) {
    let share = count as f32 / scored.len() as f32;
    for (position, score) in scored {
        if random.f32() < share * interest(*score) && is_evaluated(position) && is_wanted(position, random) {
            kept.push(*position);
        }
    }
}

/// Never nothing, since the search needs large scores in order to convert a win.
fn interest(score: i32) -> f32 {
    const LEVEL: f32 = 2.5;
    const LOPSIDED: f32 = 0.2;
    const HALVED_AT: f32 = 300.0;
    (LEVEL / (1.0 + (score as f32 / HALVED_AT).powi(2))).max(LOPSIDED)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quiet_and_level_positions_are_kept_most_and_no_kind_is_left_out() {
        let kept = |fen: &str, score: i32| {
            let (scored, mut kept) = (vec![(Position::from_fen(fen).unwrap(), score); 10_000], Vec::new());
            keep_some(&scored, 1000, &mut Rng::with_seed(1), &mut kept);
            kept.len()
        };
        let (quiet, hanging) = ("4k3/7p/8/3n4/8/8/7P/2B1K3 w - -", "4k3/7p/8/6n1/8/8/7P/2B1K3 w - -");
        let counts = [kept(quiet, 0), kept(quiet, -300), kept(hanging, 0), kept(quiet, 5000)];
        for (count, expected) in counts.into_iter().zip([2500, 1250, 500, 200]) {
            assert!(count.abs_diff(expected) < expected / 5, "{counts:?}");
        }
    }

    #[test]
    fn a_game_yields_positions_from_inside_its_searches() {
        let mut player = SearchPlayer::new(Network::embedded(), 100);
        let positions = player.evaluated_in_game(Game::default(), 8, &mut Rng::with_seed(1));
        assert!(positions.len() > 40 && positions.iter().all(is_evaluated), "{}", positions.len());
        // A game has one position for each ply; its searches have several.
        let same_ply =
            |a: &Position, b: &Position| (a.move_number(), a.turn()) == (b.move_number(), b.turn());
        assert!(positions.windows(2).any(|pair| same_ply(&pair[0], &pair[1]) && pair[0] != pair[1]));
    }
}
