//! From games to a tree, with what earlier runs found.

use std::mem;

use super::finding::Finding;
use super::graph::NodeId;
use super::notes::{self, EVAL, FINDING, ROOT, VERSION, VERSION_TAG};
use super::tree::{Aside, PlaceId, Tree};
use super::{Exploration, ExploreError, Minimax, Tally};
use crate::notation::excerpt;
use crate::notation::pgn::{Line, MAX_GAME_BYTES, Note, Record};
use crate::rules::IllegalMove;

#[derive(Default)]
struct Reading {
    tree: Tree,
    findings: Vec<(NodeId, Finding)>,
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
        }

        let Reading { mut tree, mut findings, marked_roots: mut roots } = reading;
        let nodes = &mut tree.graph.nodes;
        // Where transpositions disagree, the last one counts.
        findings.sort_by_cached_key(|&(id, finding)| (nodes[id].is_current(&finding), finding.effort.nodes));
        findings.into_iter().for_each(|(id, finding)| nodes[id].finding = Some(finding));
        let earlier = Minimax::of_searched_part(&tree.graph);
        tree.graph.nodes.iter_mut().for_each(|node| node.finding = node.current_finding());

        if roots.is_empty() {
            roots = tree.sheets.iter().map(|sheet| tree.places[sheet.start].node).collect();
        }
        roots.sort_unstable();
        roots.dedup();
        Ok(Self { tree, roots, earlier, tally: Tally::default() })
    }
}

impl Reading {
    fn game(&mut self, mut record: Record) -> Result<(), IllegalMove> {
        let mut line = mem::take(&mut record.main_line);
        let start = self.tree.add_sheet(record);
        mem::take(&mut line.comments).into_iter().for_each(|comment| self.comment(start, comment));
        self.line(line, start, None)
    }

    /// Reads a line that starts after `parent`, and is a variation if it has a `rival`.
    fn line(
        &mut self,
        mut line: Line,
        mut parent: PlaceId,
        mut rival: Option<PlaceId>,
    ) -> Result<(), IllegalMove> {
        for ply in line.plies {
            let position = ply.play(&self.tree.places[parent].position).ok_or(IllegalMove)?;
            let place = self.tree.add_move(parent, rival.take(), ply.mv, position);
            self.tree.count_text(place, line.comments.iter().map(|comment| comment_bytes(comment)).sum());
            self.tree.places[place].preface = mem::take(&mut line.comments);
            for note in ply.notes {
                match note {
                    Note::Variation(line) if !line.plies.is_empty() => {
                        self.line(line, parent, Some(place))?
                    }
                    Note::Variation(line) => {
                        line.comments.into_iter().for_each(|text| self.comment(place, text))
                    }
                    Note::Comment(comment) => self.comment(place, comment),
                    Note::Nag(_) => self.keep(place, note, " $255".len()),
                }
            }
            parent = place;
        }
        Ok(())
    }

    fn comment(&mut self, id: PlaceId, mut comment: String) {
        let (place, was_empty) = (&mut self.tree.places[id], comment.is_empty());
        // A few at most are real, and each one costs a pass over the comment.
        for _ in 0..4 {
            let (eval, finding) =
                (notes::take_command(&mut comment, EVAL), notes::take_command(&mut comment, FINDING));
            place.earlier_eval = place.earlier_eval.take().or(eval);
            let finding = finding.and_then(|arguments| notes::read_finding(&arguments, &place.position));
            self.findings.extend(finding.map(|finding| (place.node, finding)));
        }
        self.marked_roots.extend(comment.contains(ROOT).then_some(place.node));
        if was_empty || !comment.is_empty() {
            let bytes = comment_bytes(&comment);
            self.keep(id, Note::Comment(comment), bytes);
        }
    }

    fn keep(&mut self, place: PlaceId, note: Note, bytes: usize) {
        self.tree.count_text(place, bytes);
        self.tree.places[place].asides.push(Aside::Note(note));
    }
}

/// The writer may pad a line, or widen a brace.
fn comment_bytes(comment: &str) -> usize {
    comment.len() + 2 * comment.matches(['\n', '{', '}']).count() + " {}".len()
}
