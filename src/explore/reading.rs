//! From games to a tree, with what earlier runs found.

use std::mem;

use super::finding::Finding;
use super::graph::NodeId;
use super::notes::{self, ROOT, VERSION};
use super::tree::{Aside, MAX_MOVES, PlaceId, Tree};
use super::{Exploration, ExploreError, Minimax, Work};
use crate::board::Position;
use crate::notation::excerpt;
use crate::notation::pgn::tree_notes::{self, VERSION_TAG};
use crate::notation::pgn::{Line, MAX_GAME_BYTES, Note, Record};
use crate::rules::IllegalMove;

#[derive(Default)]
struct Reading {
    tree: Tree,
    /// Each node holds the first finding for it. These are the others, where transpositions disagree.
    rival_findings: Vec<(NodeId, Finding)>,
    marked_roots: Vec<NodeId>,
}

impl Exploration {
    /// Takes in games, with whatever earlier runs have found in them.
    pub fn new(games: impl IntoIterator<Item = Record>) -> Result<Self, ExploreError> {
        let mut reading = Reading::default();
        for (number, record) in (1..).zip(games) {
            if let Some(version) = record.tag(VERSION_TAG).filter(|&version| version != VERSION) {
                return Err(ExploreError::Version(number, excerpt(version)));
            }
            reading.game(record).map_err(|_| ExploreError::IllegalMove(number))?;
            if reading.tree.sheets[number - 1].bytes > MAX_GAME_BYTES {
                return Err(ExploreError::TooLarge(number));
            }
            // A game takes as much memory as several moves, even if it has none.
            if reading.tree.moves().max(10 * number) > MAX_MOVES {
                return Err(ExploreError::TooManyMoves(number));
            }
        }

        let Reading { mut tree, rival_findings, marked_roots: mut roots } = reading;
        let is_current = |tree: &Tree, id: NodeId, finding: &Finding| {
            tree.graph.nodes[id].is_current(&tree.position_of(id), finding)
        };
        for (id, rival) in rival_findings {
            let worth = |finding: &Finding| (is_current(&tree, id, finding), finding.effort.nodes);
            tree.graph.nodes[id].finding =
                tree.graph.nodes[id].finding.into_iter().chain([rival]).max_by_key(worth);
        }
        let earlier = Minimax::of_searched_part(&tree.graph);
        for id in tree.graph.ids() {
            tree.graph.nodes[id].finding =
                tree.graph.nodes[id].finding.filter(|finding| is_current(&tree, id, finding));
        }

        if roots.is_empty() {
            roots = tree.sheets.iter().map(|sheet| tree.places[sheet.start].node).collect();
        }
        roots.sort_unstable();
        roots.dedup();
        Ok(Self { tree, roots, earlier, work: Work::default(), opponents: None })
    }
}

impl Reading {
    fn game(&mut self, mut record: Record) -> Result<(), IllegalMove> {
        let (mut line, position) = (mem::take(&mut record.main_line), *record.start());
        let start = self.tree.add_sheet(record);
        mem::take(&mut line.comments)
            .into_iter()
            .for_each(|comment| self.comment(start, &position, &comment));
        self.line(line, start, position, None)
    }

    /// Reads a line that starts after `parent`, and is a variation if it has a `rival`.
    fn line(
        &mut self,
        mut line: Line,
        mut parent: PlaceId,
        mut before: Position,
        mut rival: Option<PlaceId>,
    ) -> Result<(), IllegalMove> {
        for ply in line.plies {
            let position = ply.play(&before).ok_or(IllegalMove)?;
            let place = self.tree.add_move(parent, rival.take(), ply.mv, &position);
            if !line.comments.is_empty() {
                self.tree.count_text(place, line.comments.iter().map(|comment| comment_bytes(comment)).sum());
                self.tree.places[place].text_mut().preface = mem::take(&mut line.comments);
            }
            for note in ply.notes {
                match note {
                    Note::Variation(line) if !line.plies.is_empty() => {
                        self.line(line, parent, before, Some(place))?
                    }
                    Note::Variation(line) => {
                        line.comments.iter().for_each(|text| self.comment(place, &position, text))
                    }
                    Note::Comment(comment) => self.comment(place, &position, &comment),
                    Note::Nag(_) => self.keep(place, note, " $255".len()),
                }
            }
            (parent, before) = (place, position);
        }
        Ok(())
    }

    fn comment(&mut self, id: PlaceId, position: &Position, comment: &str) {
        let (place, turn) = (&mut self.tree.places[id], position.turn());
        let node = &mut self.tree.graph.nodes[place.node];
        let rest = tree_notes::cut(comment, |note| {
            place.earlier_value =
                place.earlier_value.or(note.eval.and_then(|score| notes::read_score(score, turn)));
            match (note.search.and_then(|fields| notes::read_finding(fields, position)), node.finding) {
                (Some(new), Some(old)) if new != old => self.rival_findings.push((place.node, new)),
                (new, old) => node.finding = old.or(new),
            }
        });
        self.marked_roots.extend(rest.contains(ROOT).then_some(place.node));
        // The score of a mate or a draw will be written again, whoever wrote it first.
        let is_verdict = node.verdict().is_some_and(|value| rest == notes::eval_text(value, turn));
        if !is_verdict && (comment.is_empty() || !rest.is_empty()) {
            self.keep(id, Note::Comment(rest.to_string()), comment_bytes(&rest));
        }
    }

    fn keep(&mut self, place: PlaceId, note: Note, bytes: usize) {
        self.tree.count_text(place, bytes);
        self.tree.places[place].text_mut().push(Aside::Note(note));
    }
}

/// The writer may pad a line, or widen a brace.
fn comment_bytes(comment: &str) -> usize {
    comment.len() + 2 * comment.matches(['\n', '{', '}']).count() + " {}".len()
}
