//! What a run has found: the lines from each root, and the changes of mind.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::iter;

use super::graph::{Edge, NodeId};
use super::minimax::Minimax;
use super::opponents::Forecast;
use super::value::{Value, before_move, white_score};
use super::{Exploration, Work, repertoire};
use crate::board::{Color, Move, Position};
use crate::search::Score;

/// The numbers of moves after which a repertoire's coverage is told.
const COVERED_MOVES: [usize; 4] = [2, 4, 6, 8];
/// How many changes of mind below the roots are named.
const NAMED_CHANGES: usize = 5;

/// All its scores are for White.
pub(crate) struct Summary {
    pub(super) roots: Vec<Root>,
    pub(super) changes: Vec<Change>,
    pub(super) further_changes: usize,
    pub(super) positions: usize,
    pub(super) work: Work,
}

pub(super) struct Root {
    pub(super) position: Position,
    pub(super) is_over: bool,
    /// `None` until all its lines are scored.
    pub(super) verdict: Option<Verdict>,
    pub(super) lines: Vec<ScoredLine>,
    /// Against people: numbers of moves, each with the share of games that stay in the tree for so long.
    pub(super) coverage: Vec<(usize, f32)>,
}

pub(super) struct ScoredLine {
    pub(super) score: Score,
    pub(super) moves: Vec<Move>,
    /// Against people: the chance of its first reply.
    pub(super) chance: Option<f32>,
}

/// A position's best move and score, now and when the tree was read.
pub(super) struct Verdict {
    pub(super) now: (Move, Score),
    pub(super) earlier: Option<(Move, Score)>,
}

pub(super) struct Change {
    pub(super) position: Position,
    /// The way there from the start of a game.
    pub(super) line: Option<(Position, Vec<Move>)>,
    pub(super) verdict: Verdict,
}

struct Summing<'a> {
    exploration: &'a Exploration,
    minimax: Minimax,
    owner: Option<Color>,
    forecast: Option<Forecast<'a>>,
}

impl Exploration {
    /// With up to `lines` lines for each root. Those of a `repertoire` keep to its moves.
    pub(crate) fn summary(&self, lines: usize, repertoire: Option<Color>) -> Summary {
        let forecast = repertoire.and(self.opponents.as_deref()).map(Forecast::new);
        let summing = Summing {
            exploration: self,
            minimax: Minimax::of(&self.tree.graph),
            owner: repertoire,
            forecast,
        };
        let has_changed = |&id: &NodeId| {
            let (earlier, now) = (self.earlier.best_moves[id], summing.minimax.best_moves[id]);
            earlier.is_some() && now.is_some() && earlier != now && self.roots.binary_search(&id).is_err()
        };
        let mut changed: Vec<NodeId> =
            self.tree.graph.ids().take(self.earlier.values.len()).filter(has_changed).collect();
        changed.sort_by_cached_key(|&id| self.tree.position_of(id).move_number());
        let change = |&id: &NodeId| {
            let line = self.tree.line_to(id).filter(|(_, moves)| !moves.is_empty());
            Some(Change { position: self.tree.position_of(id), line, verdict: summing.verdict(id)? })
        };
        Summary {
            roots: self.roots.iter().map(|&root| summing.root(root, lines)).collect(),
            changes: changed.iter().take(NAMED_CHANGES).filter_map(change).collect(),
            further_changes: changed.len().saturating_sub(NAMED_CHANGES),
            positions: self.tree.graph.nodes.len(),
            work: self.work,
        }
    }
}

impl Summing<'_> {
    fn root(&self, root: NodeId, lines: usize) -> Root {
        let (tree, verdict) = (&self.exploration.tree, self.verdict(root));
        let lines = match self.owner {
            _ if verdict.is_none() => Vec::new(),
            Some(owner) => self.repertoire_lines(root, owner, lines),
            None => self.best_lines(root, lines),
        };
        let coverage = self.owner.zip(self.forecast.as_ref()).map(|(owner, forecast)| {
            let plies = (1..).zip(repertoire::coverage(tree, &self.minimax, root, owner, forecast));
            let shares = plies.filter(|(plies, _)| COVERED_MOVES.iter().any(|moves| 2 * moves == *plies));
            shares.map(|(plies, share)| (plies / 2, share)).take(COVERED_MOVES.len()).collect()
        });
        let is_over = tree.graph.nodes[root].verdict().is_some();
        Root {
            position: tree.position_of(root),
            is_over,
            verdict,
            lines,
            coverage: coverage.unwrap_or_default(),
        }
    }

    /// Each runs on with best play, to the first move outside the tree or to a repetition.
    fn best_lines(&self, root: NodeId, count: usize) -> Vec<ScoredLine> {
        let (graph, minimax) = (&self.exploration.tree.graph, &self.minimax);
        let mut moves: Vec<_> = minimax.moves(graph, root).collect();
        moves.sort_by_key(|&(mv, value)| (Reverse(value), Some(mv) != minimax.best_moves[root]));
        let line = |(first, value): (Move, Value)| {
            let mut seen = HashSet::from([root]);
            let path = graph.nodes[root].after(first).into_iter().flat_map(|next| minimax.path(graph, next));
            let rest = path.take_while(|&id| seen.insert(id)).filter_map(|id| minimax.best_moves[id]);
            let score = white_score(value, graph.nodes[root].turn);
            ScoredLine { score, moves: iter::once(first).chain(rest).collect(), chance: None }
        };
        moves.into_iter().take(count).map(line).collect()
    }

    /// One for each of the first replies. It runs on with the owner's moves and the main replies.
    fn repertoire_lines(&self, root: NodeId, owner: Color, count: usize) -> Vec<ScoredLine> {
        let nodes = &self.exploration.tree.graph.nodes;
        let own = self.choices(root).first().map(|&(edge, _)| edge).filter(|_| nodes[root].turn == owner);
        let mut starts: Vec<(Vec<Edge>, Option<f32>)> =
            (self.choices(own.map_or(root, |edge| edge.to)).into_iter())
                .map(|(reply, chance)| (own.into_iter().chain([reply]).collect(), chance))
                .collect();
        if starts.is_empty() {
            starts.extend(own.map(|edge| (vec![edge], None)));
        }
        let line = |(mut edges, chance): (Vec<Edge>, _)| {
            let (mut end, mut seen) = (edges.last()?.to, HashSet::from([root]));
            let score = white_score(self.minimax.values[end]?, nodes[end].turn);
            while seen.insert(end)
                && let Some(&(edge, _)) = self.choices(end).first()
            {
                edges.push(edge);
                end = edge.to;
            }
            Some(ScoredLine { score, moves: edges.iter().map(|edge| edge.mv).collect(), chance })
        };
        starts.into_iter().take(count).filter_map(line).collect()
    }

    /// A repertoire's moves at a node: the owner's one, or the replies by their chances or else by their scores.
    fn choices(&self, id: NodeId) -> Vec<(Edge, Option<f32>)> {
        let (tree, minimax) = (&self.exploration.tree, &self.minimax);
        if self.owner == Some(tree.graph.nodes[id].turn) {
            return Vec::from_iter(repertoire::owners_move(tree, minimax, id).map(|edge| (edge, None)));
        }
        if let Some(forecast) = &self.forecast {
            let replies = repertoire::replies_in_tree(tree, forecast, id);
            return replies.into_iter().map(|(edge, chance)| (edge, Some(chance))).collect();
        }
        let mut replies: Vec<_> = tree.graph.nodes[id].edges.iter().map(|&edge| (edge, None)).collect();
        replies.sort_by_key(|(edge, _)| Reverse(minimax.values[edge.to].map(before_move)));
        replies
    }

    fn verdict(&self, id: NodeId) -> Option<Verdict> {
        let turn = self.exploration.tree.graph.nodes[id].turn;
        let choice =
            |minimax: &Minimax| Some((minimax.best_moves[id]?, white_score(minimax.values[id]?, turn)));
        Some(Verdict { now: choice(&self.minimax)?, earlier: choice(&self.exploration.earlier) })
    }
}
