//! The best lines of a tree, and what a run has changed.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::iter;

use thousands::Separable;

use super::Exploration;
use super::graph::NodeId;
use super::minimax::Minimax;
use super::value::white_score;
use crate::board::Move;
use crate::notation::{Notation, move_list};

/// How many changes of mind below the roots are named.
const NAMED_CHANGES: usize = 5;

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) searches: u64,
    pub(super) nodes: u64,
    pub(super) added: u64,
    /// Searches that are waiting or under way.
    pub(super) waiting: usize,
}

impl Exploration {
    /// `12 searches (1,200 nodes), 5 positions added, 40 in the tree`.
    pub(crate) fn status(&self) -> String {
        let Tally { searches, nodes, added, waiting } = self.tally;
        let [searches, nodes, added, waiting, all] =
            [searches, nodes, added, waiting as u64, self.tree.graph.nodes.len() as u64]
                .map(|n| n.separate_with_commas());
        let rest = if self.tally.waiting > 0 { format!(", {waiting} to do") } else { String::new() };
        format!("Positions: {all} ({added} added). Searches: {searches} ({nodes} nodes){rest}")
    }

    /// Up to `lines` lines for each root, the changes, and the status.
    pub(crate) fn summary(&self, lines: usize) -> String {
        let minimax = Minimax::of(&self.tree.graph);
        let mut rows: Vec<String> =
            self.roots.iter().flat_map(|&root| self.root_rows(&minimax, root, lines)).collect();
        let has_changed = |&id: &NodeId| {
            let (earlier, now) = (self.earlier.best_moves[id], minimax.best_moves[id]);
            earlier.is_some() && now.is_some() && earlier != now && self.roots.binary_search(&id).is_err()
        };
        let mut changed: Vec<NodeId> = (0..self.earlier.values.len()).filter(has_changed).collect();
        changed.sort_by_key(|&id| self.tree.graph.nodes[id].position.move_number());
        for &id in changed.iter().take(NAMED_CHANGES) {
            let line = self.tree.line_to(id).filter(|(_, moves)| !moves.is_empty());
            let line = line.map(|(start, moves)| {
                format!("After {}", move_list::numbered(&start, &moves, Notation::San))
            });
            let place = line.unwrap_or_else(|| format!("In {}", self.tree.graph.nodes[id].position.fen()));
            rows.extend(self.verdict(&minimax, id).map(|verdict| format!("{place}: {verdict}")));
        }
        if changed.len() > NAMED_CHANGES {
            rows.push(format!(
                "Further changes of the best move: {}",
                (changed.len() - NAMED_CHANGES).separate_with_commas()
            ));
        }
        rows.push(self.status());
        rows.join("\n") + "\n"
    }

    fn root_rows(&self, minimax: &Minimax, root: NodeId, lines: usize) -> Vec<String> {
        let (graph, position) = (&self.tree.graph, &self.tree.graph.nodes[root].position);
        let mut rows = vec![format!("Position: {}", position.fen())];
        if let Some(verdict) = self.verdict(minimax, root) {
            let mut moves: Vec<_> = minimax.moves(graph, root).collect();
            moves.sort_by_key(|&(mv, value)| (Reverse(value), Some(mv) != minimax.best_moves[root]));
            rows.push(format!("{:>7}  Line (scores are for White)", "Score"));
            rows.extend(moves.into_iter().take(lines).map(|(mv, value)| {
                let line = move_list::numbered(position, &self.best_line(minimax, root, mv), Notation::San);
                format!("{:>7}  {line}", white_score(value, position.turn()))
            }));
            rows.push(format!("Best move: {verdict}"));
        } else {
            let is_over = graph.nodes[root].verdict.is_some();
            rows.push(if is_over { "The game is over" } else { "Not all lines are scored yet" }.to_owned());
        }
        rows.push(String::new());
        rows
    }

    /// `first` and the best play after it, to the first move outside the tree or to a repetition.
    fn best_line(&self, minimax: &Minimax, root: NodeId, first: Move) -> Vec<Move> {
        let (graph, mut seen) = (&self.tree.graph, HashSet::from([root]));
        let path = graph.nodes[root].after(first).into_iter().flat_map(|next| minimax.path(graph, next));
        iter::once(first)
            .chain(path.take_while(|&id| seen.insert(id)).filter_map(|id| minimax.best_moves[id]))
            .collect()
    }

    /// `e4 (+0.31), was d4 (+0.25)`.
    fn verdict(&self, minimax: &Minimax, id: NodeId) -> Option<String> {
        let position = &self.tree.graph.nodes[id].position;
        let choice = |minimax: &Minimax| {
            let score = white_score(minimax.values[id]?, position.turn());
            Some(format!("{} ({score})", move_list::san(position, minimax.best_moves[id]?)))
        };
        let now = choice(minimax)?;
        Some(match choice(&self.earlier) {
            Some(earlier) if earlier == now => format!("{now}, as before"),
            Some(earlier) => format!("{now}, was {earlier}"),
            None => now,
        })
    }
}
