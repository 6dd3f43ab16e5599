//! How often people play each reply: by the policy, and by the user's own games where those have come.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::Exploration;
use super::graph::NodeId;
use super::tree::Tree;
use crate::board::{Color, Move};
use crate::engine::policy::{Inputs, Policy, ShallowSearch};
use crate::eval::Network;
use crate::notation::pgn::Record;

/// So much of each game is its opening.
const OPENING_PLIES: usize = 30;
/// In a position that games have reached, the policy counts as this many more of them.
const POLICY_GAMES: f32 = 3.0;

/// Each legal move with the chance that it is played, the likeliest first.
pub(super) type Replies = Arc<[(Move, f32)]>;

pub(super) struct Opponents {
    elo: u32,
    /// How many games had a move in the position with a key.
    played: HashMap<(u64, Move), u32>,
}

/// The replies in a tree's positions, each worked out once.
pub(super) struct Forecast<'a> {
    opponents: &'a Opponents,
    known: RefCell<HashMap<NodeId, Replies>>,
    search: RefCell<ShallowSearch>,
}

impl Exploration {
    /// Makes a repertoire grow by how often people of this rating play each reply, sound or not.
    pub fn expect_rating(&mut self, elo: u32) {
        self.opponents = Some(Arc::new(Opponents { elo, played: HashMap::new() }));
    }

    /// The same, going first by the moves that were made against the `owner`'s colour in `games`. A player who
    /// is in most of them is taken for the owner, whose games with the other colour are left out.
    pub fn expect_games(&mut self, elo: u32, owner: Color, games: impl IntoIterator<Item = Record>) {
        let mut games_of: HashMap<String, usize> = HashMap::new();
        let mut openings: Vec<(Option<String>, Vec<_>)> = Vec::new();
        for game in games {
            let name = |side: Color| game.known_tag(&side.to_string()).map(str::to_lowercase);
            Color::ALL.into_iter().filter_map(name).for_each(|name| *games_of.entry(name).or_default() += 1);
            openings.push((name(!owner), replies_in(&game, owner)));
        }
        let is_owner = |name: &String| games_of[name] > 1 && 2 * games_of[name] > openings.len();
        let is_against_owner = |(replier, _): &&(Option<String>, _)| !replier.as_ref().is_some_and(is_owner);
        // One who never has the owner's colour is an opponent to prepare for.
        let takes_all = !openings.iter().any(|opening| is_against_owner(&opening));
        let mut played = HashMap::new();
        for &reply in openings
            .iter()
            .filter(|opening| takes_all || is_against_owner(opening))
            .flat_map(|(_, replies)| replies)
        {
            *played.entry(reply).or_default() += 1;
        }
        self.opponents = Some(Arc::new(Opponents { elo, played }));
    }
}

/// The opening moves against `owner`, each with the key of its position.
fn replies_in(game: &Record, owner: Color) -> Vec<(u64, Move)> {
    let moves: Vec<Move> = game.main_line.plies.iter().take(OPENING_PLIES).map_while(|ply| ply.mv).collect();
    let steps = moves.into_iter().scan(*game.start(), |position, mv| {
        let next = position.play(mv)?;
        Some((std::mem::replace(position, next), mv))
    });
    steps
        .filter(|(position, _)| position.turn() != owner)
        .map(|(position, mv)| (position.key(), mv))
        .collect()
}

impl<'a> Forecast<'a> {
    pub(super) fn new(opponents: &'a Opponents) -> Self {
        Self {
            opponents,
            known: RefCell::default(),
            search: RefCell::new(ShallowSearch::new(Network::embedded())),
        }
    }

    pub(super) fn replies(&self, tree: &Tree, node: NodeId) -> Replies {
        Arc::clone(self.known.borrow_mut().entry(node).or_insert_with(|| self.work_out(tree, node)))
    }

    fn work_out(&self, tree: &Tree, node: NodeId) -> Replies {
        let (game, key) = (tree.game_with_last_moves(node), tree.graph.nodes[node].key);
        if tree.graph.nodes[node].verdict().is_some() {
            return Arc::new([]);
        }
        let inputs = Inputs::new(&game, &mut self.search.borrow_mut());
        let logits = Policy::embedded().logits(&inputs, self.opponents.elo);
        let highest = logits.iter().copied().fold(f32::MIN, f32::max);
        let odds: f32 = logits.iter().map(|logit| (logit - highest).exp()).sum();
        let games = |mv, logit: f32| {
            let seen = self.opponents.played.get(&(key, mv)).map_or(0.0, |&count| count as f32);
            (mv, seen + POLICY_GAMES * (logit - highest).exp() / odds)
        };
        let mut replies: Vec<_> =
            inputs.moves.into_iter().zip(logits).map(|(mv, logit)| games(mv, logit)).collect();
        let all: f32 = replies.iter().map(|(_, games)| games).sum();
        replies.sort_by(|one, other| other.1.total_cmp(&one.1));
        replies.into_iter().map(|(mv, games)| (mv, games / all)).collect()
    }
}
